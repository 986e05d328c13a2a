// Tells what each token of HLO text is, for colouring it. Only its neighbours
// decide, so this works as well on a fragment and on text with errors.

#ifndef HLO_IDE_HIGHLIGHT_H_
#define HLO_IDE_HIGHLIGHT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"

namespace hlo::internal {

enum class TokenRole : uint8_t {
  kPlain,  // Punctuation, and words that are none of these.
  kComment,
  kKeyword,
  kOpcode,
  kType,
  kInstruction,  // Its name, with any `%`.
  kComputation,
  kKey,  // Of an attribute or a field, without the `=`.
  kValue,
  kNumber,
  kString,
};

struct RoledToken {
  TokenRole role = TokenRole::kPlain;
  std::string_view text;
  SourceRange range;
};

// Returns the role of the words in a value of this kind.
TokenRole RoleOfWords(ValueKind kind);

// Visits the tokens that begin in `range`, which must not begin inside one.
void ForEachToken(const Source& source, SourceRange range,
                  absl::FunctionRef<void(const RoledToken&)> visit);

// Returns `text` with ANSI colours, none of which crosses a line break. Other
// control characters are escaped.
std::string HighlightForTerminal(std::string_view text);

}  // namespace hlo::internal

#endif  // HLO_IDE_HIGHLIGHT_H_
