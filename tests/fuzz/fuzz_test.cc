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
  for (size_t size = 0; size < text.size(); size += 7) {
    EXPECT_EQ(CheckModuleProperties(text.substr(0, size)), "") << size;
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
    for (size_t i = at % 6; i < kBytes.size(); i += 6) {
      edited = text;
      ASSERT_EQ(CheckShortcuts(edited.insert(at, 1, kBytes[i])), "") << edited;
    }
  }
}

}  // namespace
}  // namespace hlo::test
