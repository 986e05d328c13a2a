// Printing several modules as one file, with `// -----` between them.

#ifndef HLO_CLI_OUTPUT_H_
#define HLO_CLI_OUTPUT_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/cli/console.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {

void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  absl::FunctionRef<void(std::string_view)> sink);
void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_OUTPUT_H_
