// Printing several modules as one file, and writing files.

#ifndef HLO_CLI_OUTPUT_H_
#define HLO_CLI_OUTPUT_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {

void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  absl::FunctionRef<void(std::string_view)> sink);
void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console);

// `model` for `dumps/model.hlo.gz`, to name an output by. Where the name of
// `input` does not say which module it is, the module's does.
std::string OutputStem(const std::string& input, const Module& module,
                       const Arguments& arguments);

// An error if `path` is the file `input`, by whatever name.
absl::Status CheckNotInput(const std::string& path, const std::string& input);
// A file that exists is replaced all at once.
absl::Status SaveFile(const std::string& path, std::string_view contents);
// Both of those.
absl::Status SaveOutput(const std::string& path, std::string_view contents,
                        const std::string& input);

}  // namespace hlo::cli

#endif  // HLO_CLI_OUTPUT_H_
