// What formatting would take out of a file, so that it is not done unasked.

#ifndef HLO_IDE_FORMAT_LOSS_H_
#define HLO_IDE_FORMAT_LOSS_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {

// Each gives the first loss as words that can follow "it would lose", or
// nothing. `file` has all the modules of a text, and their maps.

// What the first diagnostic that drops text is about.
std::optional<std::string> DroppedText(const Diagnostics& diagnostics);
// The same for text that XLA passes over too, if `rewritten` no longer has it.
std::optional<std::string> LossOfIgnoredText(const ParseResult& file,
                                             std::string_view rewritten);
// What no style can print, since it is in no module.
std::optional<std::string> LossOutsideModules(const ParseResult& file);
// The comments, other than the lines that part modules.
std::optional<std::string> LossOfComments(const ParseResult& file);
// What the modules have, and do not have again when `formatted` is read.
std::optional<std::string> LossInModules(const ParseResult& file,
                                         std::string_view formatted);

}  // namespace hlo::internal

#endif  // HLO_IDE_FORMAT_LOSS_H_
