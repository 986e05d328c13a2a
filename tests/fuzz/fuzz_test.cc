// Runs the fuzzers' properties over every input in testdata/, which includes
// those on which they once failed.

#include <cstddef>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/fuzz/properties.h"
#include "hlo/tests/support/files.h"

namespace hlo::test {
namespace {

TEST(FuzzTest, PropertiesHoldForStoredInputs) {
  for (const char* folder :
       {"testdata/fuzz", "testdata/round_trip", "testdata/diagnostics"}) {
    for (const std::string& path : ListFiles(folder, ".hlo")) {
      EXPECT_EQ(CheckModuleProperties(ReadFile(path)), "") << path;
      EXPECT_EQ(CheckShapeProperties(ReadFile(path)), "") << path;
    }
  }
}

TEST(FuzzTest, PropertiesHoldWhereverAFileIsCut) {
  const std::string text = ReadFile("testdata/round_trip/annotations.hlo");
  for (size_t size = 0; size < text.size(); size += 13) {
    EXPECT_EQ(CheckModuleProperties(text.substr(0, size)), "") << size;
  }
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
      EXPECT_EQ(CheckShortcuts(text + last + ") }"), "") << type << last;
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
    ASSERT_EQ(CheckShortcuts(edited.erase(at, 1)), "") << edited;
    // A few bytes at each place, so that neighbours try the others.
    for (size_t i = at % 9; i < kBytes.size(); i += 9) {
      edited = text;
      ASSERT_EQ(CheckShortcuts(edited.insert(at, 1, kBytes[i])), "") << edited;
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
  for (const char* path : {"testdata/round_trip/answers/shardings.pb",
                           "testdata/forms/two_programs.xplane.pb"}) {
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
