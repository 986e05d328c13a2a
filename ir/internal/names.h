// Which names HLO allows.

#ifndef HLO_IR_INTERNAL_NAMES_H_
#define HLO_IR_INTERNAL_NAMES_H_

#include <string>
#include <string_view>

namespace hlo::internal {

// The name of the module and the computation that are made around loose
// instructions. Only a module of this name may lack callees and async starts.
inline constexpr std::string_view kLoneName = "_";

// Returns whether a name made of legal characters is one that XLA would
// rewrite: a type such as `f32`, or one that starts with `__` but not `__xla_`.
bool IsReservedName(std::string_view name);

// XLA's lexer takes these for keywords unless they have a `%`.
inline constexpr std::string_view kKeywords[] = {
    "true",       "false",         "inf",
    "nan",        "HloModule",     "ENTRY",
    "ROOT",       "maximal",       "replicated",
    "manual",     "unknown",       "unreduced",
    "shard_as",   "shard_like",    "last_tile_dim_replicate",
    "FileNames",  "FunctionNames", "FileLocations",
    "StackFrames"};
bool IsKeyword(std::string_view word);

// Returns the nearest legal name, which is `name` itself if that is legal.
std::string SanitizeName(std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_NAMES_H_
