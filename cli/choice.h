// Choosing among the modules of a folder, a profile or a file.

#ifndef HLO_CLI_CHOICE_H_
#define HLO_CLI_CHOICE_H_

#include <optional>
#include <string>

#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/dump/dump.h"

namespace hlo::cli {

// From the flags of input.h and --jobs. Progress goes to `console`.
DumpOptions DumpOptionsOf(const Arguments& arguments, Console& console);

// Reports them, and returns their exit code.
ExitCode ReportFaults(const DumpFaults& faults, Console& console);

bool IsFolder(const std::string& path);

// The one file in a folder that the flags leave. Otherwise it says why there is
// none, or lists those that fit.
std::optional<std::string> ChooseOneFile(const std::string& folder,
                                         const Arguments& arguments,
                                         Console& console);

// Writes a line of JSON for each.
template <typename Rows>
void WriteJsonLines(const Rows& rows, Console& console) {
  std::string text;
  for (const auto& row : rows) text += row.ToJson() + "\n";
  console.Write(text);
}

}  // namespace hlo::cli

#endif  // HLO_CLI_CHOICE_H_
