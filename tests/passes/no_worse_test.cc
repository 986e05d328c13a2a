#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

using ::testing::HasSubstr;

Diagnostics CheckText(const std::string& text, bool strict) {
  return Check(Source::FromText(text).value(), {.strict = strict});
}

// Returns how many parts were not refused.
int ExpectExtractsNoWorse(const Module& module) {
  const bool was_valid = Verify(module).ok();
  int made = 0;
  const auto expect_no_worse = [&](const absl::StatusOr<Module>& part) {
    if (!part.ok()) return;
    ++made;
    const std::string text = Print(*part);
    EXPECT_TRUE(was_valid ? CheckText(text, false).ok()
                          : ParseModule(text).ok())
        << text;
  };
  for (const Computation computation : module.computations()) {
    expect_no_worse(ExtractComputation(computation));
    for (const Instruction instruction : computation.instructions()) {
      expect_no_worse(ExtractInstruction(instruction, instruction.id() % 3));
    }
  }
  return made;
}

TEST(NoWorseTest, HoldsForEveryPartOfEveryInput) {
  int parts = 0;
  int upgrades = 0;
  for (const std::string& path :
       test::ListFiles("testdata/round_trip", ".hlo")) {
    SCOPED_TRACE(path);
    for (Module& module : Parse(Source::FromFile(path).value()).modules) {
      parts += ExpectExtractsNoWorse(module);
      const bool was_valid = Verify(module).ok();
      if (!Upgrade(module).ok()) continue;
      ++upgrades;
      const std::string text = Print(module);
      EXPECT_TRUE(was_valid ? CheckText(text, true).ok()
                            : ParseModule(text, {.strict = true}).ok())
          << text;
    }
  }
  EXPECT_GT(parts, 200);
  EXPECT_GT(upgrades, 5);
}

// The text of the result, or why there is none.
std::string AfterUpgrade(std::string_view text) {
  Module module = ParseModule(text).value();
  const Diagnostics diagnostics = Upgrade(module);
  return diagnostics.ok() ? Print(module) : diagnostics.ToString();
}

std::string RootAlone(std::string_view text, int64_t depth = 0) {
  const Module module = ParseModule(text).value();
  const auto part = ExtractInstruction(module.entry().root(), depth);
  return part.ok() ? Print(*part) : part.status().ToString();
}

// Lines after which `t21` holds two million arrays.
std::string Doublings() {
  std::string lines = "t0 = s32[] parameter(0)\n";
  for (int i = 0; i < 21; ++i) {
    absl::StrAppend(&lines, "t", i + 1, " = tuple(t", i, ", t", i, ")\n");
  }
  return lines;
}

TEST(NoWorseTest, UpgradeLeavesWhatIsValidOnlyAsItIs) {
  for (const std::string_view text : {R"(e {
  low = s32[] parameter(0)
  x = s32[3] parameter(1)
  s = ((s32[], s32[3], s32[]), s32[3]) clamp-start(low, x, low)
  ROOT d = s32[3] clamp-done(s) })",
                                      R"(f {
  a = s32[] parameter(0)
  b = s32[] parameter(1)
  none = s32[0] parameter(2)
  ROOT u = s32[] dynamic-update-slice(a, b, none) }
e {
  x = s32[] parameter(0)
  y = s32[0] parameter(1)
  ROOT r = s32[] fusion(x, x, y), kind=kLoop, calls=f })"}) {
    EXPECT_EQ(AfterUpgrade(text), Print(ParseModule(text).value()));
  }
}

TEST(NoWorseTest, UpgradeRefusesWhatXlaCouldNotRead) {
  EXPECT_THAT(
      AfterUpgrade("e { gone = s32[] constant({...}) }"),
      HasSubstr("1:5: error: cannot upgrade 'gone': its value was left out"));
}

TEST(NoWorseTest, UpgradeListsOnlyFewGroups) {
  const auto with = [](std::string_view size) {
    return AfterUpgrade(
        absl::StrCat("e { x = f32[2] parameter(0) y = f32[2] all-gather(x), "
                     "dimensions={0}, replica_groups=mesh['u'=1,'v'=",
                     std::string(size), "] {'u'} }"));
  };
  EXPECT_THAT(with("3"), HasSubstr("replica_groups={{0},{1},{2}}"));
  EXPECT_THAT(with("9000000"),
              HasSubstr("replica_groups=[9000000,1]<=[9000000]"));
}

TEST(NoWorseTest, VastTuplesAreRefused) {
  const std::string text = "e {" + Doublings() + "}";
  EXPECT_THAT(RootAlone(text, 1), HasSubstr("RESOURCE_EXHAUSTED"));
  EXPECT_THAT(AfterUpgrade(text), HasSubstr("would be written out as over"));
}

TEST(NoWorseTest, VastTuplesAreBriefInErrors) {
  const Diagnostics found = CheckText(
      "e {" + Doublings() + "a = copy(s32[] t21)\n b = copy(t21#7) }", false);
  EXPECT_EQ(found.error_count(), 2);
  for (const Diagnostic& each : found) EXPECT_LT(each.message.size(), 1000);
}

TEST(NoWorseTest, ExtractKeepsAnOldPairWhole) {
  EXPECT_THAT(RootAlone(R"(e {
  x = s32[2] parameter(0)
  s = (s32[2], u32[]) send(x), channel_id=4
  ROOT d = () send-done(s), channel_id=4 })"),
              HasSubstr(" send(%x)"));
}

TEST(NoWorseTest, ExtractTellsApartOperandsOfOneName) {
  EXPECT_THAT(RootAlone(R"(e {
  x = s32[] parameter(0)
  ROOT r = s32[] add(s32[] negate(x), s32[] negate(x)) })"),
              HasSubstr("parameter(1)"));
}

TEST(NoWorseTest, ExtractRefusesWhatOnlyAnEntryGetsWrong) {
  EXPECT_THAT(RootAlone(R"(e {
  x = s32[4,5] parameter(0)
  odd = s32[4,5]{0,9} copy(x)
  ROOT r = s32[4,5] copy(odd) })"),
              HasSubstr("the result would be invalid"));
}

TEST(NoWorseTest, UpgradeLeavesAStartWhoseDoneMustStay) {
  for (const char* done :
       {"f32[2] recv-done(s)", "f32[] recv-done(s), odd=1"}) {
    Module module =
        ParseModule(
            absl::StrCat(
                "e { s = (f32[], u32[]) recv(), channel_id=1 d = ", done, " }"))
            .value();
    const std::string before = Print(module);
    EXPECT_THAT(Upgrade(module).ToString(),
                HasSubstr("'d' cannot be upgraded with it"));
    EXPECT_EQ(Print(module), before);
  }
}

TEST(NoWorseTest, AnInstructionFromAProfilerStillReadsBack) {
  const char* text = "%r = f32[] fusion(f32[] %x), kind=kLoop, calls=%gone";
  EXPECT_THAT(RootAlone(text), testing::StartsWith("HloModule _,"));
  const auto anonymous = Anonymize(ParseModule(text).value());
  ASSERT_EQ(anonymous.status(), absl::OkStatus());
  EXPECT_EQ(anonymous->module.name(), "_");
}

TEST(NoWorseTest, AnonymizedSugarMayStillBindLate) {
  const Module module = ParseModule(R"(
sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }
e { x = f32[] parameter(0)
    s = ((f32[]), ()) call-start(x), to_apply=sum
    u = ((f32[], f32[]), ()) call-update(s, x)
    r = f32[] call-done(u) })")
                            .value();
  EXPECT_TRUE(Verify(Anonymize(module).value().module).ok());
}

}  // namespace

}  // namespace hlo
