// The files in testdata/forms are XLA's proto of one small module, and the
// metadata plane of a profile of two JAX functions.

#include "hlo/io/read.h"

#include <cstddef>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/tests/io/wire_text.h"
#include "hlo/tests/support/files.h"

namespace hlo::test {
namespace {

using Form = ModuleFile::Form;
using testing::HasSubstr;

std::string Stored(const std::string& name) {
  return ReadFile("testdata/forms/" + name);
}

// A zstd frame of one block: `bytes` as they are, or their first `repeats`
// times.
std::string ZstdFrame(const std::string& bytes, size_t repeats = 0) {
  const size_t header =
      (repeats == 0 ? bytes.size() << 3 : repeats << 3 | 2) | 1;
  return std::string("\x28\xB5\x2F\xFD\0\x58", 6) + static_cast<char>(header) +
         static_cast<char>(header >> 8) + static_cast<char>(header >> 16) +
         bytes;
}

TEST(ReadTest, EveryFormGivesTheSameModule) {
  const std::string proto = Stored("small.pb");
  const std::string text = Outcome(proto);
  EXPECT_THAT(text,
              HasSubstr("reduce(%x, %zero), dimensions={0}, to_apply=%sum"));
  const std::pair<std::string, Form> cases[] = {
      {text, Form::kText},
      {ZstdFrame(text.substr(0, 9)) + ZstdFrame(text.substr(9)), Form::kText},
      {Stored("small.pb.gz"), Form::kModuleProto},
      {Stored("small.pb.zst"), Form::kModuleProto},
      {ZstdFrame(Stored("small.pb.gz")), Form::kModuleProto},
      {Sub(1, proto) + Sub(3, Sub(1, "")), Form::kHloProto},
      {Stored("small.snapshot.pb"), Form::kSnapshot},
  };
  for (const auto& [bytes, form] : cases) {
    const ModuleFile file(*Source::FromText(bytes));
    EXPECT_EQ(file.form(), form);
    EXPECT_EQ(file.entries().at(0).name, "small");
    EXPECT_EQ(Outcome(bytes), text);
  }
}

TEST(ReadTest, FindsTheModulesOfAProfile) {
  const Source source = *Source::FromText(Stored("two_programs.xplane.pb"));
  const ModuleFile file(source);
  ASSERT_EQ(file.entries().size(), size_t{2});
  EXPECT_EQ(file.entries()[0].name, "jit_double");
  EXPECT_LT(file.entries()[0].id, file.entries()[1].id);
  EXPECT_EQ(file.Read(file.entries()[1]).modules.at(0).name(), "jit_scale");
  EXPECT_EQ(ReadAndCheck(source).ToString(), "");
}

TEST(ReadTest, NamesTheModuleOfAProfileThatIsAtFault) {
  const auto program = [](const std::string& module) {
    return Sub(4, Sub(2, Sub(5, Int(1, 4) + Sub(6, Sub(1, module)))));
  };
  const ParseResult result = ReadBytes(Sub(
      1, Sub(2, "/host:metadata") +
             Sub(5, Int(1, 4) + Sub(2, Sub(2, "Hlo Proto"))) +
             program(EntryOf("", Int(5, 7))) + program(Stored("small.pb"))));
  EXPECT_THAT(result.diagnostics.ToString(),
              HasSubstr("f: error: module 7, 'm': 'main': the root"));
  EXPECT_EQ(result.modules.size(), size_t{1});
}

TEST(ReadTest, SaysWhatIsWrongWithAFile) {
  std::string flipped = Stored("small.pb.gz");
  flipped[flipped.size() - 6] ^= 1;
  std::string layers = "x";
  for (int i = 0; i < 5; ++i) layers = ZstdFrame(layers);
  const std::pair<std::string, const char*> cases[] = {
      {Stored("small.pb.gz").substr(0, 100),
       "gzip file: it is cut short [damaged-file]"},
      {Stored("small.pb.zst").substr(0, 100),
       "zstd file: it is cut short [damaged-file]"},
      {flipped, "incorrect data check"},
      {layers, "compressed more than 4 times over"},
      {Stored("two_programs.xplane.pb").substr(0, 900),
       "this profile is cut short"},
      {Sub(1, Sub(2, "/host:CPU")), "this profile holds no HLO"},
      {"name: \"m\"\nentry_computation_name: \"main\"\ncomputations {\n}\n",
       "a text proto"},
      {"hlo_module {\n  name: \"m\"\n  entry_computation_name: \"main\"\n}\n",
       "a text proto"},
      {"name: \"m\" entry_computation_name: \"main\" computations { name: "
       "\"main\" }",
       "a text proto"},
  };
  for (const auto& [bytes, message] : cases) {
    const Diagnostics found = ReadBytes(bytes).diagnostics;
    EXPECT_THAT(found.ToString(), HasSubstr(message));
    EXPECT_EQ(found.size(), size_t{1}) << message;
  }
}

TEST(ReadTest, DiagnosticsHaveSnapshots) {
  const auto source = [](const std::string& name) {
    return *Source::FromText(ReadFile("testdata/diagnostics/" + name), name);
  };
  ExpectSnapshot("testdata/diagnostics/damaged-file.txt",
                 Read(source("damaged-file.gz")).diagnostics.ToString());
  ExpectSnapshot("testdata/diagnostics/cannot-convert.txt",
                 ToProto(Read(source("cannot-convert.hlo")).modules.at(0))
                     .diagnostics.ToString());
}

TEST(ReadTest, ABombMeetsTheLimit) {
  std::string bomb;
  for (int i = 0; i < 40'000; ++i) bomb += ZstdFrame(" ", 1 << 17);
  EXPECT_THAT(
      Outcome(bomb, {.max_unpacked_size = 1 << 20}),
      HasSubstr("more than the limit of 1048576 bytes [limit-exceeded]"));
  EXPECT_THAT(Outcome(bomb), HasSubstr("more than the limit of 4 GiB"));
}

TEST(ReadTest, ReadModuleWantsExactlyOne) {
  EXPECT_EQ(ReadModule("testdata/forms/small.pb.gz").value().name(), "small");
  EXPECT_THAT(
      ReadModule("testdata/forms/two_programs.xplane.pb").status().ToString(),
      HasSubstr("holds 2 modules"));
  EXPECT_FALSE(ReadModule("testdata/forms/absent.pb").ok());
}

}  // namespace
}  // namespace hlo::test
