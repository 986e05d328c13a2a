// Runs the user's test on candidate modules, several at once.

#ifndef HLO_CLI_TEST_RUNNER_H_
#define HLO_CLI_TEST_RUNNER_H_

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/cli/child.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace hlo::cli {

using Seconds = std::chrono::duration<double>;

struct TestOutcome {
  bool passed = false;
  bool timed_out = false;
  std::string ending;  // Such as "exited with 1".
  std::string output;  // The last of both streams.
};

class TestRunner {
 public:
  // The path of a candidate is added to `command`. It passes by exiting with 0
  // or, if there is a `pattern`, by printing a match.
  TestRunner(std::vector<std::string> command, const re2::RE2* pattern)
      : command_(std::move(command)), pattern_(pattern) {}
  TestRunner(const TestRunner&) = delete;
  // Removes the candidates' files.
  ~TestRunner();

  // Cancelled if the user interrupts. No test is left running, in any case.
  absl::StatusOr<std::vector<TestOutcome>> Run(
      absl::Span<const std::string_view> texts, std::optional<Seconds> timeout);

 private:
  struct Test {
    std::unique_ptr<Child> child;  // Null once it has ended.
    TestOutcome outcome;
  };

  absl::StatusOr<Test> Start(std::string_view text, size_t slot);
  void TakeOutput(Test& test) const;
  void Conclude(Test& test, bool timed_out) const;
  bool Matches(const std::string& output) const;

  std::vector<std::string> command_;
  const re2::RE2* pattern_;
  std::filesystem::path folder_;
  Signals signals_;
};

}  // namespace hlo::cli

#endif  // HLO_CLI_TEST_RUNNER_H_
