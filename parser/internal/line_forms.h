// Tells from one line alone whether it is HLO, a log prefix or prose. Each
// function takes time linear in the line.

#ifndef HLO_PARSER_INTERNAL_LINE_FORMS_H_
#define HLO_PARSER_INTERNAL_LINE_FORMS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace hlo::internal {

// The lines of `text`, without their line feeds.
std::vector<std::string_view> SplitLines(std::string_view text);

// Without the white space, non-breaking spaces and byte-order mark around it.
std::string_view TrimLine(std::string_view line);

// The size of the prefix that a logging library put on `line`, or 0.
size_t LogPrefixSize(std::string_view line);

// The size of the title in a line like `After fusion: HloModule m`, or 0.
size_t HeaderTitleSize(std::string_view line);

enum class LineForm : uint8_t {
  kEmpty,
  kComment,
  kHeader,    // `HloModule m`
  kHlo,       // An instruction with its shape, or the start of the entry.
  kMaybeHlo,  // Could be a part of a module, whole or damaged.
  kLoneName,  // Prose, or what is left of a header or a computation's start.
  kProse,
};

// `line` is trimmed.
LineForm FormOfLine(std::string_view line);

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_LINE_FORMS_H_
