// tests/cli/outputs_test.cc has the rules for replacing a file.

#include "hlo/io/write_file.h"

#include <csignal>
#include <cstdio>
#include <string>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "hlo/io/internal/held_signals.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

TEST(WriteFileTest, ProtectsAModuleByDefault) {
  const std::string path = testing::TempDir() + "/protected";
  const std::string module = "e { x = f32[] parameter(0) }";
  ASSERT_TRUE(WriteFile(path, module).ok());
  EXPECT_TRUE(absl::IsAlreadyExists(WriteFile(path, "other")));
  EXPECT_EQ(test::ReadFile(path), module);
  EXPECT_TRUE(WriteFile(path, "other", {MayReplace::kAnyFile}).ok());
  EXPECT_EQ(test::ReadFile(path), "other");
}

void InterruptAWrite() {
  std::signal(SIGTERM, SIG_DFL);
  const internal::HeldSignals write_in_progress;
  std::raise(SIGTERM);
  if (!WriteFile(testing::TempDir() + "/never", "text").ok())
    std::fputs("finished, and began no other", stderr);
}

TEST(WriteFileDeathTest, ASignalWaitsForTheWriteAndThenEndsTheProcess) {
  EXPECT_EXIT(InterruptAWrite(), testing::KilledBySignal(SIGTERM),
              "finished, and began no other");
}

}  // namespace
}  // namespace hlo
