#include "hlo/passes/reduce.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/test_runner.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

using internal::Cat;
using internal::Counted;

constexpr PathFlag kReducedFlag = {"output", "FILE",
                                   "keep the smallest passing module in this "
                                   "file (default: a new NAME.reduced.hlo)"};
constexpr CountFlag kTestJobsFlag = {"jobs", "N",
                                     "run N tests at once (default 1)"};
constexpr SecondsFlag kTimeoutFlag = {
    "timeout", "SECONDS",
    "kill a test that takes longer (default: 10 times as long as the first, "
    "and at least 10)"};
constexpr RegexFlag kMatchesFlag = {
    "matches", "RE", "pass if the test prints a match, however it exits"};
constexpr const Flag* kReduceFlags[] = {&kReducedFlag, &kTestJobsFlag,
                                        &kTimeoutFlag, &kMatchesFlag,
                                        &kStrictFlag,  &kPartialFlag};

// Each takes a file descriptor, and a copy of the module.
constexpr int64_t kMostTestJobs = 256;

std::string LastLines(const std::string& output) {
  constexpr size_t kLines = 10;
  constexpr size_t kBytes = 4096;
  const std::vector<std::string> lines = absl::StrSplit(
      output.substr(output.size() - std::min(output.size(), kBytes)), '\n',
      absl::SkipWhitespace());
  std::string text;
  for (size_t i = lines.size() - std::min(lines.size(), kLines);
       i < lines.size(); ++i)
    internal::Append(&text, "  | ", internal::EscapeForTerminal(lines[i]),
                     "\n");
  return text;
}

class Reduction {
 public:
  Reduction(Reducer reducer, const RE2* pattern, Destination output,
            const Arguments& arguments, Console& console)
      : reducer_(std::move(reducer)),
        runner_({arguments.operands().begin() + 1, arguments.operands().end()},
                pattern),
        output_(std::move(output)),
        arguments_(arguments),
        console_(console) {
    if (const auto limit = arguments.Get(kTimeoutFlag))
      timeout_ = Seconds(*limit);
  }

  ExitCode Run() {
    const ExitCode first = TestInput();
    if (first != ExitCode::kSuccess) return first;
    const size_t before = reducer_.best().module.instruction_count();
    absl::Status status = SaveBest();
    if (!status.ok()) return console_.Fail(ExitCode::kTrouble, status);
    status = Search();
    if (IsPrinted())
      status.Update(output_.Write(reducer_.best().text, console_));
    if (!status.ok()) console_.Fail(ExitCode::kTrouble, status);
    console_.Note(Cat(
        IsPrinted() ? "the result" : output_.path, " has ", saved_size_, " of ",
        Counted(static_cast<int64_t>(before), "instruction"), ", after ",
        Counted(tests_, "test"),
        timeouts_ == 0 ? ""
                       : Cat(", of which ", timeouts_, " ran out of time")));
    return status.ok() ? ExitCode::kSuccess : ExitCode::kTrouble;
  }

 private:
  ExitCode TestInput() {
    console_.ShowProgress("testing the input");
    const auto start = std::chrono::steady_clock::now();
    const auto outcomes = runner_.Run({reducer_.best().text}, timeout_);
    if (!outcomes.ok())
      return console_.Fail(ExitCode::kTrouble, outcomes.status());
    const Seconds taken = std::chrono::steady_clock::now() - start;
    if (!timeout_) timeout_ = std::max(10 * taken, Seconds(10));
    ++tests_;
    const TestOutcome& outcome = outcomes->front();
    if (outcome.passed) return ExitCode::kSuccess;
    console_.Fail(
        ExitCode::kFailure,
        Cat("the input does not pass the test, which ", outcome.ending,
            outcome.timed_out ? ""
            : arguments_.Has(kMatchesFlag)
                ? " and printed no match"
                : "; it must exit with 0 while the fault shows"));
    console_.WriteError(LastLines(outcome.output));
    return ExitCode::kFailure;
  }

  absl::Status Search() {
    const auto jobs = std::clamp<size_t>(
        arguments_.Get(kTestJobsFlag).value_or(1), 1, kMostTestJobs);
    while (true) {
      const auto candidates = reducer_.Propose(jobs);
      absl::Status status = SaveIfBetter();
      if (candidates.empty() || !status.ok()) return status;
      status = Test(candidates);
      status.Update(SaveIfBetter());
      if (!status.ok()) return status;
    }
  }

  absl::Status Test(absl::Span<const Reducer::Candidate> candidates) {
    console_.ShowProgress(Cat("test ", tests_ + 1, ": ", candidates[0].step));
    std::vector<std::string_view> texts;
    for (const Reducer::Candidate& candidate : candidates)
      texts.push_back(candidate.text);
    const auto outcomes = runner_.Run(texts, timeout_);
    if (!outcomes.ok()) return outcomes.status();
    std::vector<bool> passed;
    for (const TestOutcome& outcome : *outcomes) {
      passed.push_back(outcome.passed);
      timeouts_ += outcome.timed_out;
      ++tests_;
    }
    reducer_.Judge(passed);
    return absl::OkStatus();
  }

  absl::Status SaveIfBetter() {
    if (reducer_.kept_count() == saved_count_) return absl::OkStatus();
    absl::Status status = SaveBest();
    if (status.ok()) {
      console_.WriteError(
          Cat("test ", tests_, ": ",
              Counted(static_cast<int64_t>(saved_size_), "instruction"), ", ",
              reducer_.best().text.size(), " bytes (", reducer_.best().step,
              ")\n"));
    }
    return status;
  }

  // A stream gets only the last result, as it cannot be taken back.
  bool IsPrinted() const { return IsStream(output_.path); }

  absl::Status SaveBest() {
    absl::Status status = IsPrinted()
                              ? absl::OkStatus()
                              : output_.Write(reducer_.best().text, console_);
    if (!status.ok()) return status;
    output_.options = {MayReplace::kAnyFile};  // It is ours from now on.
    saved_count_ = reducer_.kept_count();
    saved_size_ = reducer_.best().module.instruction_count();
    return status;
  }

  Reducer reducer_;
  TestRunner runner_;
  Destination output_;
  const Arguments& arguments_;
  Console& console_;
  std::optional<Seconds> timeout_;
  int64_t tests_ = 0;
  int64_t timeouts_ = 0;
  size_t saved_count_ = 0;  // As Reducer::kept_count().
  size_t saved_size_ = 0;
};

ExitCode ReduceFile(const std::string& file, const Module& module,
                    const RE2* pattern, const Arguments& arguments,
                    Console& console) {
  // An earlier result may have taken hours, so none is ever replaced unasked.
  const Destination output =
      arguments.Has(kReducedFlag)
          ? Destination{*arguments.Get(kReducedFlag), {MayReplace::kAnyFile}}
          : Destination{OutputStem(file, module, arguments) + ".reduced.hlo",
                        {MayReplace::kOwnOutput}};
  if (const absl::Status status = output.Check(file); !status.ok())
    return console.Fail(ExitCode::kTrouble, status);
  absl::StatusOr<Reducer> reducer = Reducer::For(module);
  if (!reducer.ok()) return console.Fail(ExitCode::kFailure, reducer.status());
  const ExitCode code =
      Reduction(*std::move(reducer), pattern, output, arguments, console).Run();
  // A shell that runs us in a loop stops only if we die of the signal.
  if (Signals::interruption() != 0) std::raise(Signals::interruption());
  return code;
}

ExitCode RunReduce(const Arguments& arguments, Console& console) {
  // As in grep, `^` and `$` are the ends of a line.
  const RE2 pattern(Cat("(?m)", arguments.Text(kMatchesFlag).value_or("")),
                    RE2::Quiet);
  return WithOneModule(arguments, console, [&](const LoadedFile& file) {
    return ReduceFile(file.stored[0].file, file.modules[0],
                      arguments.Has(kMatchesFlag) ? &pattern : nullptr,
                      arguments, console);
  });
}

}  // namespace

constinit const Command kReduceCommand = {
    .name = "reduce",
    .operands = "FILE -- COMMAND...",
    .min_operands = 2,
    .max_operands = Command::kAnyNumber,
    .summary = "shrink a module while a test still passes",
    .description =
        "Shrinks the module for as long as `COMMAND CANDIDATE` exits with 0, "
        "where\n"
        "CANDIDATE is the path of a smaller module. There is no shell. The "
        "best so\n"
        "far is always in the output file, so you may stop at any time.",
    .flags = kReduceFlags,
    .run = RunReduce,
};

}  // namespace hlo::cli
