// Folders, companions and pastes, as a user has them.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::real_dumps_test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(SeveralModules, GetOneTableUnlessMoreIsAsked) {
  for (const std::string command :
       {"hlo cost dump", "hlo memory dump", "hlo collectives dump"}) {
    EXPECT_THAT(RunShell(command).out,
                HasSubstr("2 modules, the largest first"));
    EXPECT_EQ(RunShell(command + " --full | grep -c ^Module").out, "7\n");
    EXPECT_EQ(
        RunShell(command + " --module=step --stage=after | grep -c ^Module")
            .out,
        "1\n");
    EXPECT_EQ(RunShell(command + " --json | wc -l").out, "7\n");
  }
}

TEST(Companions, GiveTheAllocationAndTheNamesOfTheMesh) {
  const Outcome outcome = RunShell(R"sh(
    stem=module_0001.f
    body='ENTRY e { x = f32[4] parameter(0) r = f32[8] all-gather(x), replica_groups={{0,1},{2,3}}, dimensions={0} }'
    echo "HloModule f, is_scheduled=true $body" >$stem.gpu_after_optimizations.txt
    echo "HloModule f, frontend_attributes={xla.sdy.meshes={mesh = #sdy.mesh<[\"data\"=2, \"model\"=2]>}} $body" >$stem.before_optimizations.txt
    echo 'allocation 0: size 2048, maybe-live-out:' | gzip >$stem.gpu_after_optimizations-buffer-assignment.txt.gz
    hlo memory $stem.gpu*ions.txt; hlo collectives $stem.gpu*ions.txt)sh");
  EXPECT_THAT(outcome.out, HasSubstr("XLA allocated 2.0 KiB"));
  EXPECT_THAT(outcome.out, HasSubstr("Mesh: data=2, model=2"));
}

TEST(Protos, AreReadWithAConfigOrAfterTheirLength) {
  const std::string set_up = R"sh(
    hlo convert --to=proto tiny.hlo >m; size=$(wc -c <m)
    varint() { printf "$(printf '\\%03o\\%03o' $(($1 % 128 + 128)) $(($1 / 128)))"; }
    wrapped() { printf '\n'; varint $size; cat m; }
    mkdir folder
    { wrapped; printf '\022\002\050\010'; } >folder/config
    { varint $((size + 3)); wrapped; printf 'raw arrays'; } >folder/snapshot
    { cat m; printf '\112\000'; } >folder/retired
  )sh";
  EXPECT_THAT(RunShell(set_up + "hlo fmt folder/config").out,
              HasSubstr("num_partitions=8"));
  const Outcome outcome =
      RunShell(set_up + "hlo ls --json folder | wc -l; hlo check folder");
  EXPECT_EQ(outcome.out, "3\n");
  EXPECT_EQ(outcome.err, "");
}

TEST(OtherFiles, AreCalledWhatTheyAre) {
  EXPECT_THAT(RunShell("tar czf d.tgz dump; hlo ls d.tgz").err,
              HasSubstr("an archive"));
  EXPECT_THAT(RunShell(R"(echo '{"traceEvents":[]}' | hlo check -)").err,
              HasSubstr(".xplane.pb"));
  // Only its start is unpacked, so it does not matter that the end is missing.
  EXPECT_THAT(
      RunShell("head -c 9000000 /dev/zero | gzip | head -c 4000 | hlo check -")
          .err,
      HasSubstr("[not-text]"));
}

std::string Printed(const std::string& text, const std::string& flags = "") {
  const Outcome outcome =
      RunShell("cat >t <<'END'\n" + text + "\nEND\nhlo fmt " + flags + " t");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return outcome.out;
}

TEST(Pastes, MayLackNamesOrTheShapesOfOperands) {
  const std::string warning =
      "[rank0]: W0101 alarm.cc:1] Trying eng0{} for conv (f32[2]{0}, u8[0]{0}) "
      "custom-call(f32[3]{0}), custom_call_target=\"";
  const std::string two =
      Printed(warning + "a\" is slow...\n" + warning + "b\" is slow...");
  EXPECT_THAT(two, HasSubstr("target=\"a\""));
  EXPECT_THAT(two, HasSubstr("target=\"b\""));
  const std::string copied =
      Printed("%a = f32[4]{0} add(%p, %q)\n%b = f32[4]{0} abs(%a)");
  EXPECT_THAT(copied, HasSubstr("a = f32[4]{0} parameter(0)"));
  EXPECT_THAT(copied, HasSubstr("abs(%a)"));
}

TEST(Pastes, MaySpanPrograms) {
  const std::string text = Printed(
      "f\t1.5\t%r = f32[4] abs(f32[4] %x)\ng\t0.5\t%r = s32[] abs(s32[] %x)");
  EXPECT_THAT(text, HasSubstr("f32[4]{0} abs(%x)"));
  EXPECT_THAT(text, HasSubstr("s32[] abs(%x.1)"));
}

TEST(Pastes, MayBeShortenedByHandOnlyIfPartial) {
  for (const std::string elided :
       {", metadata=...", ", backend_config={...}", ", ...", ", sharding=?",
        ", metadata={op_name=...}", ", metadata={op_name=\"o\" ...}",
        "\n  ..."}) {
    const std::string text =
        "ENTRY e {\n  x = f32[2] constant({...})\n  y = f32[2] abs(x)" +
        elided + "\n}";
    const Outcome outcome = RunShell(
        "cat >t <<'END'\n" + text + "\nEND\nhlo find --partial --opcode=abs t");
    EXPECT_EQ(outcome.exit_code, 0) << elided << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("abs(x)")) << elided;
    EXPECT_THAT(outcome.err, Not(HasSubstr("'x'"))) << elided;
  }
  EXPECT_EQ(
      RunShell("echo 'y = f32[2] abs(f32[2] x), metadata=...' | hlo check -")
          .exit_code,
      1);
  EXPECT_THAT(RunShell("printf 'c {\\n x = f32[] parameter(0)\\n r = f32[] "
                       "call(x), to_apply=lost\\n}\\n' | hlo cost --partial -")
                  .out,
              HasSubstr("callee is missing"));
}

}  // namespace
}  // namespace hlo::cli::real_dumps_test
