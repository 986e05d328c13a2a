#include "hlo/cli/test_runner.h"

#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/write_file.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

using Clock = std::chrono::steady_clock;

// Output is searched in windows that overlap by this much, so a test that never
// stops printing takes no more memory.
constexpr size_t kLongestMatch = size_t{8} << 20;

absl::StatusOr<std::filesystem::path> MakeScratchFolder() {
  std::error_code error;
  std::string name =
      std::filesystem::temp_directory_path(error) / "hlo-reduce-XXXXXX";
  if (!error && mkdtemp(name.data()) != nullptr)
    return std::filesystem::absolute(name, error);
  return absl::ErrnoToStatus(error ? error.value() : errno,
                             "cannot make a temporary folder");
}

}  // namespace

TestRunner::~TestRunner() {
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

// Each has an empty folder, where the test may leave files of its own.
absl::StatusOr<TestRunner::Test> TestRunner::Start(std::string_view text,
                                                   size_t slot) {
  if (folder_.empty()) {
    absl::StatusOr<std::filesystem::path> made = MakeScratchFolder();
    if (!made.ok()) return made.status();
    folder_ = *std::move(made);
  }
  const std::filesystem::path own = folder_ / std::to_string(slot);
  std::error_code ignored;  // Writing will say what is wrong.
  std::filesystem::remove_all(own, ignored);
  std::filesystem::create_directory(own, ignored);
  std::vector<std::string> words = command_;
  words.push_back(own / "candidate.hlo");
  if (absl::Status s = WriteFile(words.back(), text); !s.ok()) return s;
  absl::StatusOr<std::unique_ptr<Child>> child = Child::Start(std::move(words));
  if (!child.ok()) return child.status();
  return Test{*std::move(child)};
}

bool TestRunner::Matches(const std::string& output) const {
  return pattern_ != nullptr && RE2::PartialMatch(output, *pattern_);
}

void TestRunner::TakeOutput(Test& test) const {
  std::string& output = test.outcome.output;
  test.child->ReadInto(output);
  if (output.size() < 2 * kLongestMatch) return;
  test.outcome.passed |= Matches(output);
  output.erase(0, output.size() - kLongestMatch);
}

void TestRunner::Conclude(Test& test, bool timed_out) const {
  const int status = test.child->End();
  TakeOutput(test);
  test.child = nullptr;
  TestOutcome& outcome = test.outcome;
  outcome.passed |= pattern_ != nullptr ? Matches(outcome.output) : status == 0;
  outcome.passed &= !timed_out;
  outcome.timed_out = timed_out;
  outcome.ending = timed_out ? "ran out of time"
                   : WIFEXITED(status)
                       ? internal::Cat("exited with ", WEXITSTATUS(status))
                       : internal::Cat("died of signal ", WTERMSIG(status));
}

absl::StatusOr<std::vector<TestOutcome>> TestRunner::Run(
    absl::Span<const std::string_view> texts, std::optional<Seconds> timeout) {
  std::vector<Test> tests;
  for (const std::string_view text : texts) {
    absl::StatusOr<Test> test = Start(text, tests.size());
    if (!test.ok()) return test.status();
    tests.push_back(*std::move(test));
  }
  const Clock::time_point start = Clock::now();
  while (Signals::interruption() == 0) {
    const Seconds left =
        timeout ? *timeout - (Clock::now() - start) : std::chrono::hours(1);
    std::vector<const Child*> running;
    for (Test& test : tests) {
      if (test.child == nullptr) continue;
      TakeOutput(test);
      const bool has_exited = test.child->HasExited();
      if (has_exited || left <= Seconds(0)) {
        Conclude(test, /*timed_out=*/!has_exited);
      } else {
        running.push_back(test.child.get());
      }
    }
    if (running.empty()) break;
    Signals::Wait(running, left);
  }
  if (Signals::interruption() != 0) return absl::CancelledError("interrupted");
  std::vector<TestOutcome> outcomes;
  for (Test& test : tests) outcomes.push_back(std::move(test.outcome));
  return outcomes;
}

}  // namespace hlo::cli
