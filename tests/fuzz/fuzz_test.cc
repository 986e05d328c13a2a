// Runs the fuzzers' properties over every input in testdata/, which includes
// those on which they once failed.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/fuzz/mutator.h"
#include "hlo/tests/fuzz/properties.h"
#include "hlo/tests/support/files.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::test {
namespace {

TEST(FuzzTest, EveryPropertyHoldsForStoredInputs) {
  for (const char* folder : {"testdata/fuzz", "testdata/round_trip"}) {
    for (const std::string& path : ListFiles(folder, ".hlo"))
      EXPECT_EQ(CheckModuleProperties(ReadFile(path)), "") << path;
  }
  for (const std::string& path : ListFiles("testdata/diagnostics", ".hlo")) {
    EXPECT_EQ(CheckTextProperties(ReadFile(path)), "") << path;
    EXPECT_EQ(CheckShapeProperties(ReadFile(path)), "") << path;
  }
}

TEST(FuzzTest, PropertiesHoldWhereverAFileIsCut) {
  const std::string text = ReadFile("testdata/round_trip/annotations.hlo");
  for (size_t size = 0; size < text.size(); size += 13) {
    EXPECT_EQ(CheckTextProperties(text.substr(0, size)), "") << size;
  }
}

TEST(FuzzTest, PropertiesHoldWhereverStablehloIsCutOrChanged) {
  for (const char* folder : {"testdata/stablehlo", "testdata/fuzz"}) {
    for (const std::string& path : ListFiles(folder, ".mlir")) {
      const std::string text = ReadFile(path);
      ASSERT_EQ(CheckStablehloProperties(text), "") << path;
      for (size_t at = 0; at < text.size(); at += 97) {
        ASSERT_EQ(CheckStablehloProperties(text.substr(0, at)), "")
            << path << " at " << at;
        ASSERT_EQ(CheckStablehloProperties(std::string(text).erase(at, 1)), "")
            << path << " at " << at;
      }
    }
  }
}

TEST(MutatorTest, MutantsDifferAndNearlyAllParse) {
  const std::string text = ModuleWith(
      "z = f32[] constant(0) r = f32[] reduce(x, z), dimensions={0}, "
      "to_apply=sum");
  constexpr size_t kCount = 100;
  Mutator mutator;
  std::set<std::string> mutants;
  size_t parsed = 0;
  size_t valid = 0;
  for (uint64_t seed = 1; seed <= kCount; ++seed) {
    const std::string mutant = mutator.Mutate(text, seed * 0x9e3779b9).value();
    EXPECT_NE(mutant, text);
    EXPECT_EQ(CheckOneModuleProperty(mutant), "") << mutant;
    mutants.insert(mutant);
    const absl::StatusOr<Module> module = ParseModule(mutant);
    parsed += module.ok();
    valid += module.ok() && Verify(*module).ok();
  }
  EXPECT_GE(mutants.size(), kCount / 2);
  EXPECT_GE(parsed, kCount * 85 / 100);
  EXPECT_GE(valid, kCount / 4);
  EXPECT_LT(valid, parsed);
  EXPECT_EQ(mutator.AnyDonor(1), text);
}

TEST(MutatorTest, GivesNothingForWhatIsNoModule) {
  Mutator mutator;
  EXPECT_EQ(mutator.Mutate("ENTRY e { x = ", 1), std::nullopt);
  EXPECT_EQ(mutator.AnyDonor(1), "");
}

TEST(FuzzTest, ShortcutsAgreeWithTheGrammarOnRepeatedNarrowFloats) {
  for (const std::string type : {"bf16", "f16", "f8e4m3fn", "f4e2m1fn"}) {
    constexpr int kRepeats = 2100;
    std::string text = "e { c = " + type + "[" +
                       std::to_string(8 * kRepeats + 1) + "] constant({";
    for (int i = 0; i < kRepeats; ++i)
      text += "1, -1, 1e+0, 1e-1, 1., 1.5, -0, nan, ";
    EXPECT_TRUE(ParseModule(text + "1}) }").ok()) << type;
    for (const std::string last : {"1}", "1e}", "1+1}", "1e99 }"}) {
      EXPECT_EQ(CheckShortcuts(text + last + ") }", false), "") << type << last;
    }
  }
}

// Every shortcut is taken somewhere in this file, so that among its
// misspellings are the cases in which each must give way to the grammar.
TEST(FuzzTest, ShortcutsAgreeWithTheGrammarWhateverByteIsChanged) {
  const std::string text = ReadFile("testdata/fuzz/every_shortcut.hlo");
  ASSERT_TRUE(ParseModule(text, {.strict = true}).ok());
  constexpr std::string_view kBytes = " ,\n%0.e-{}()[\"\\/=#";
  for (size_t at = 0; at < text.size(); ++at) {
    std::string edited = text;
    ASSERT_EQ(CheckShortcuts(edited.erase(at, 1), at % 2 == 0), "") << edited;
    // A few bytes at each place, so that neighbours try the others.
    for (size_t i = at % 9; i < kBytes.size(); i += 9) {
      edited = text;
      ASSERT_EQ(CheckShortcuts(edited.insert(at, 1, kBytes[i]), i / 9 == 0), "")
          << edited;
    }
  }
}

TEST(FuzzTest, PropertiesHoldForStoredProtos) {
  for (const char* folder : {"testdata/forms", "testdata/round_trip/answers"}) {
    for (const std::string& path : ListFiles(folder, ".pb")) {
      EXPECT_EQ(CheckBinaryProperties(ReadFile(path)), "") << path;
    }
  }
}

TEST(FuzzTest, PropertiesHoldWhereverAProtoIsChanged) {
  for (const char* path :
       {"testdata/round_trip/answers/shardings.pb",
        "testdata/forms/two_programs.xplane.pb", "testdata/forms/gpu.xplane.pb",
        "testdata/forms/tpu.xplane.pb"}) {
    const std::string bytes = ReadFile(path);
    for (size_t at = 0; at < bytes.size(); at += 3) {
      std::string edited = bytes;
      edited[at] = static_cast<char>(edited[at] ^ 1 << at % 8);
      ASSERT_EQ(CheckBinaryProperties(edited), "") << path << " at " << at;
    }
  }
}

}  // namespace
}  // namespace hlo::test
