// Tells from one line alone whether it is HLO or prose. Each function takes
// time linear in the line.

#ifndef HLO_PARSER_PASTED_LINE_FORMS_H_
#define HLO_PARSER_PASTED_LINE_FORMS_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace hlo::internal {

inline constexpr std::string_view kHeaderKeyword = "HloModule";
// The comment that parts the modules of a test.
inline constexpr std::string_view kModuleSeparator = "// -----";

// The lines of `text`, without their line feeds.
std::vector<std::string_view> SplitLines(std::string_view text);
// From `start` to the end of its line, without the line break.
std::string_view LineFrom(std::string_view text, size_t start);

// Without the white space, non-breaking spaces and byte-order mark around it.
std::string_view TrimLine(std::string_view line);
// The same, at its start alone.
std::string_view SkipLineSpaces(std::string_view text);

// The size of the start of `line` that matches `pattern`, or 0. In a pattern
// `9` is digits, `w` a word, `n` a name, `p` anything up to a space or colon, a
// space any white space or none, and `$` the end. Runs never give characters
// back.
size_t MatchLineStart(std::string_view line, std::string_view pattern);
bool LineStartsLike(std::string_view line,
                    std::initializer_list<std::string_view> patterns);

// Whether it may follow kHeaderKeyword: a name, then attributes or nothing.
bool IsHeaderTail(std::string_view tail);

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

#endif  // HLO_PARSER_PASTED_LINE_FORMS_H_
