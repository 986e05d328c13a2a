// Running a command over many files, on several threads.

#ifndef HLO_CLI_BATCH_H_
#define HLO_CLI_BATCH_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {

inline constexpr Flag kJobsFlag = {
    "jobs", "N", "use so many threads (default: one for each core)"};

// What the library's `jobs` is for the modules of a file. Where there are
// several files, they share the threads already.
inline size_t JobsOfModule(const Arguments& arguments, const Console& console) {
  if (console.is_deferred()) return 1;
  return static_cast<size_t>(arguments.Count(kJobsFlag).value_or(0));
}

using FileTask = absl::FunctionRef<ExitCode(const std::string& path, Console&)>;

// Which of the files in a folder count.
enum class Forms : uint8_t { kAny, kTextOnly };

// Runs `task` on each chosen file that the operands name or hold, and returns
// the highest exit code. Output is in the order of the files, however many
// threads there are, and a bad file does not stop the others.
ExitCode ForEachFile(const Arguments& arguments, Console& console,
                     FileTask task, Forms forms = Forms::kAny);

}  // namespace hlo::cli

#endif  // HLO_CLI_BATCH_H_
