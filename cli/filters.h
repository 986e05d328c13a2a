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
inline constexpr Flag kOpcodeFilter = {.name = "opcode",
                                       .value = "RE",
                                       .help = "match the opcode",
                                       .usual_values = OpcodeNames};
inline constexpr Flag kNameFilter = {"name", "RE",
                                     "match the instruction's name, without %"};
inline constexpr Flag kOpNameFilter = {"op-name", "RE",
                                       "match op_name in the metadata"};
inline constexpr Flag kShapeFilter = {
    "shape", "RE", "match the result's shape, with its layout"};
inline constexpr Flag kMinBytesFilter = {
    "min-bytes", "SIZE", "match results at least this large, such as 64MiB"};
inline constexpr Flag kMatmulFilter = {
    "matmul", "", "match dots, convolutions and library calls for them"};
inline constexpr Flag kSourceFilter = {"source", "FILE[:LINE]",
                                       "match any frame of the Python stack"};

// For a command's table: all of the above, and then its own flags.
template <typename... Flags>
constexpr auto FiltersAnd(Flags... own) {
  return std::array{&kPatternFilter, &kOpcodeFilter, &kNameFilter,
                    &kOpNameFilter,  &kShapeFilter,  &kMinBytesFilter,
                    &kMatmulFilter,  &kSourceFilter, own...};
}

// Absent once it has reported a bad pattern or regular expression.
std::optional<FindOptions> ReadFilters(const Arguments& arguments,
                                       Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_FILTERS_H_
