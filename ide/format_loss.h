// What formatting would take out of a file, so that it is not done unasked.

#ifndef HLO_IDE_FORMAT_LOSS_H_
#define HLO_IDE_FORMAT_LOSS_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {

// Each function returns the first loss, as words that can follow "it would
// lose", or nothing if there is none.

// Finds a diagnostic which says that text was dropped.
std::optional<std::string> DroppedText(const Diagnostics& diagnostics);
// Finds text that the parser passed over, and that `rewritten` no longer has.
std::optional<std::string> LossOfIgnoredText(const ParseResult& file,
                                             std::string_view rewritten);
// Finds what no style can print, since it is in no module.
std::optional<std::string> LossOutsideModules(const ParseResult& file);
// Finds a comment in the file's source maps, other than a module separator.
std::optional<std::string> LossOfComments(const ParseResult& file);
// Finds what the modules have, and do not have again when `formatted` is read.
std::optional<std::string> LossInModules(const ParseResult& file,
                                         std::string_view formatted);

}  // namespace hlo::internal

#endif  // HLO_IDE_FORMAT_LOSS_H_
