// Prints a whole file, which may hold several modules.

#ifndef HLO_IDE_FORMATTING_H_
#define HLO_IDE_FORMATTING_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/as_written/as_written.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

using TextSink = absl::FunctionRef<void(std::string_view)>;

// Returns the lines that stand between two printed modules.
std::string SeparatorLines();

// Prints the modules one after another, with those lines between them.
void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  TextSink sink);
std::string PrintModules(absl::Span<const Module> modules,
                         const PrintOptions& options = {});

// Prints the modules as `hlo fmt` does, with their comments. `file` must have
// their source maps.
void PrintModulesWithComments(const ParseResult& file, TextSink sink);

// Returns the file's text, changed only where the modules of `chosen` were
// edited. `all_maps` are those of every module in it, chosen or not.
absl::StatusOr<std::string> PrintFileMinimal(
    const ParseResult& chosen, absl::Span<const SourceMap> all_maps,
    const MinimalPrintOptions& options = {});

// Returns `printed` with the line ends and the byte-order mark of `original`.
std::string SavedLike(std::string_view original, std::string_view printed);

}  // namespace hlo::internal

#endif  // HLO_IDE_FORMATTING_H_
