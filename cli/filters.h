// The flags that pick instructions, for `find` and the commands like it.

#ifndef HLO_CLI_FILTERS_H_
#define HLO_CLI_FILTERS_H_

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "hlo/analysis/find.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {

std::vector<std::string_view> OpcodeNames();

inline constexpr Flag kPatternFilter = {
    "pattern", "HLO", "match HLO with holes, such as 'add(multiply(x, x), _)'"};
inline constexpr RegexFlag kOpcodeFilter = {"opcode", "RE", "match the opcode",
                                            OpcodeNames};
inline constexpr RegexFlag kNameFilter = {
    "name", "RE", "match the instruction's name, without %"};
inline constexpr RegexFlag kOpNameFilter = {"op-name", "RE",
                                            "match op_name in the metadata"};
inline constexpr RegexFlag kShapeFilter = {
    "shape", "RE", "match the result's shape, with its layout"};
inline constexpr SizeFlag kMinBytesFilter = {
    "min-bytes", "SIZE", "match results at least this large, such as 64MiB"};
inline constexpr Flag kMatmulFilter = {
    "matmul", "", "match dots, convolutions and library calls for them"};
inline constexpr Flag kSourceFilter = {"source", "FILE[:LINE]",
                                       "match any frame of the Python stack"};

// Returns a command's flags: all of the above, and then its own.
template <typename... Flags>
constexpr auto FiltersAnd(Flags... own) {
  return std::array<const Flag*, 8 + sizeof...(own)>{
      &kPatternFilter, &kOpcodeFilter, &kNameFilter,
      &kOpNameFilter,  &kShapeFilter,  &kMinBytesFilter,
      &kMatmulFilter,  &kSourceFilter, own...};
}

// Returns nothing once it has reported a bad pattern.
std::optional<FindOptions> ReadFilters(const Arguments& arguments,
                                       Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_FILTERS_H_
