#include "hlo/cli/output.h"

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/cli/console.h"
#include "hlo/ir/module.h"
#include "hlo/printer/as_written/internal/whole_file.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {

void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  absl::FunctionRef<void(std::string_view)> sink) {
  for (const Module& module : modules) {
    if (&module != modules.data()) sink(internal::kSeparatorLine);
    Print(module, options, sink);
  }
}

void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console) {
  PrintModules(modules, options,
               [&](std::string_view piece) { console.Write(piece); });
}

}  // namespace hlo::cli
