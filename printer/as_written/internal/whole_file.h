// Formatting a file, which may hold several modules.

#ifndef HLO_PRINTER_AS_WRITTEN_INTERNAL_WHOLE_FILE_H_
#define HLO_PRINTER_AS_WRITTEN_INTERNAL_WHOLE_FILE_H_

#include <string>
#include <string_view>

#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

inline constexpr std::string_view kSeparatorLine = "// -----\n\n";

// PrintWithComments(), after a separator unless it is the first module or its
// comments have one.
std::string FormatInFile(const Module& module, const SourceMap& map,
                         bool is_first);

// `printed` with the line ends and the byte-order mark of the file `original`.
std::string SavedLike(std::string_view original, std::string_view printed);

// Whether its file also holds a log or a program, which formatting would lose.
bool IsAmongOtherText(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_PRINTER_AS_WRITTEN_INTERNAL_WHOLE_FILE_H_
