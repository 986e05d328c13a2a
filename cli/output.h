// Printing several modules as one file, and writing files.

#ifndef HLO_CLI_OUTPUT_H_
#define HLO_CLI_OUTPUT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {

void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console);

// `model` for `dumps/model.hlo.gz`, to name an output by. Where the name of
// `input` does not say which module it is, the module's does.
std::string OutputStem(const std::string& input, const Module& module,
                       const Arguments& arguments);

// Where a command's result goes, which is standard output for `-`.
struct Destination {
  // An error, which says what to do, if it would replace `input` or a file that
  // `options` protect.
  absl::Status Check(const std::string& input) const;
  // Whether what is written to the two would end up together.
  bool IsSameFileAs(const Destination& other) const;
  // Checks the options again, and writes.
  absl::Status Write(std::string_view contents, Console& console) const;

  std::string path;
  WriteOptions options;
};

}  // namespace hlo::cli

#endif  // HLO_CLI_OUTPUT_H_
