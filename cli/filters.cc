#include "hlo/cli/filters.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

bool CompileGraphPattern(const Arguments& arguments, Console& console,
                         std::optional<Pattern>& pattern) {
  const auto text = arguments.Text(kPatternFilter);
  if (!text) return true;
  const absl::StatusOr<Pattern> parsed = Pattern::Parse(*text);
  if (!parsed.ok()) {
    // It is rendered as a diagnostic already.
    console.WriteError(internal::Cat(parsed.status().message(), "\n"));
    return false;
  }
  pattern = *parsed;
  return true;
}

}  // namespace

std::vector<std::string_view> OpcodeNames() {
  std::vector<std::string_view> names;
  for (const Opcode opcode : AllOpcodes()) names.push_back(OpcodeName(opcode));
  return names;
}

std::optional<FindOptions> ReadFilters(const Arguments& arguments,
                                       Console& console) {
  FindOptions options = {
      .opcode = arguments.Get(kOpcodeFilter).value_or(nullptr),
      .name = arguments.Get(kNameFilter).value_or(nullptr),
      .op_name = arguments.Get(kOpNameFilter).value_or(nullptr),
      .shape = arguments.Get(kShapeFilter).value_or(nullptr),
      .min_bytes = arguments.Get(kMinBytesFilter).value_or(0),
      .matrix_products = arguments.Has(kMatmulFilter),
      .source = std::string(arguments.Text(kSourceFilter).value_or(""))};
  if (!CompileGraphPattern(arguments, console, options.pattern))
    return std::nullopt;
  return options;
}

}  // namespace hlo::cli
