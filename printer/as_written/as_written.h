// Printing that keeps the text which a module was read from. Each function
// needs the module's own SourceMap, and the module may have been edited since.

#ifndef HLO_PRINTER_AS_WRITTEN_AS_WRITTEN_H_
#define HLO_PRINTER_AS_WRITTEN_AS_WRITTEN_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/printer.h"

namespace hlo {

// This is the style of `hlo fmt`, which keeps the order and the frame ids of
// the text.
inline constexpr PrintOptions kAsInText = {.keep_order = true,
                                           .keep_frame_ids = true};

// Returns what `hlo fmt` gives: Print() with kAsInText, and every comment
// beside what it belongs to. A comment inside an instruction goes above it.
// With the map of another module there are no comments.
std::string PrintWithComments(const Module& module, const SourceMap& map);
// Hands that to `sink` in pieces, each good until it returns.
void PrintWithComments(const Module& module, const SourceMap& map,
                       absl::FunctionRef<void(std::string_view)> sink);

struct MinimalPrintOptions {
  // Also prints anew whatever is written in another dialect.
  bool modernize = false;
};

// Returns the map's extent of the source, changed only where the module was.
// What was not touched comes out byte for byte, and no comment is dropped. What
// is new is spelt like its neighbours: `%`, indentation, operand shapes,
// layouts and line ends. Time is linear in the module.
//
// Gives InvalidArgument if the map is another module's, or if the module stood
// in a string with escapes.
absl::StatusOr<std::string> PrintMinimal(
    const Module& module, const SourceMap& map,
    const MinimalPrintOptions& options = {});

}  // namespace hlo

#endif  // HLO_PRINTER_AS_WRITTEN_AS_WRITTEN_H_
