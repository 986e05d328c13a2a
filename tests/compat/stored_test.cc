// What release 0.1.0 made of stored.hlo. These files are never recorded again.

#include <string>

#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/support/files.h"

namespace hlo::test {
namespace {

Module StoredModule() {
  return ParseModule(ReadFile("tests/compat/stored.hlo")).value();
}

TEST(StoredTest, TheTextIsTheSame) {
  EXPECT_EQ(Print(StoredModule()), ReadFile("tests/compat/stored.txt"));
}

TEST(StoredTest, TheJsonIsTheSame) {
  EXPECT_EQ(PrintJson(StoredModule()) + "\n",
            ReadFile("tests/compat/stored.json"));
}

TEST(StoredTest, TheFingerprintsAreTheSame) {
  const Module module = StoredModule();
  std::string lines = Fingerprint(module) + "\n";
  for (const Computation computation : module.computations()) {
    lines += Fingerprint(computation) + "\n";
  }
  EXPECT_EQ(lines, ReadFile("tests/compat/stored.fingerprints"));
}

}  // namespace
}  // namespace hlo::test
