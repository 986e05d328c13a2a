// Runs the fuzzers' properties over every input in testdata/, which includes
// those on which they once failed.

#include <string>

#include "gtest/gtest.h"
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

}  // namespace
}  // namespace hlo::test
