// Which names HLO allows.

#ifndef HLO_IR_INTERNAL_NAMES_H_
#define HLO_IR_INTERNAL_NAMES_H_

#include <string>
#include <string_view>

namespace hlo::internal {

// Whether a name made of legal characters is one that XLA would rewrite: a type
// such as `f32`, or one that starts with `__` but not `__xla_`.
bool IsReservedName(std::string_view name);

// XLA's lexer takes these for keywords unless they have a `%`.
bool IsKeyword(std::string_view word);

// The nearest legal name; `name` itself if it is legal.
std::string SanitizeName(std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_NAMES_H_
