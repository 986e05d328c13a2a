#include "hlo/cli/filters.h"

#include <memory>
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
#include "re2/re2.h"

namespace hlo::cli {
namespace {

// Empty if the flag was not given.
FindOptions::TextTest RegexTest(const Flag& flag, const Arguments& arguments) {
  const auto text = arguments.Text(flag);
  if (!text) return {};
  return [pattern = std::make_shared<const RE2>(std::string(*text))](
             std::string_view subject) {
    return RE2::PartialMatch({subject.data(), subject.size()}, *pattern);
  };
}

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
      .min_bytes = arguments.Count(kMinBytesFilter).value_or(0),
      .matrix_products = arguments.Has(kMatmulFilter),
      .source = std::string(arguments.Text(kSourceFilter).value_or(""))};
  options.opcode = RegexTest(kOpcodeFilter, arguments);
  options.name = RegexTest(kNameFilter, arguments);
  options.op_name = RegexTest(kOpNameFilter, arguments);
  options.shape = RegexTest(kShapeFilter, arguments);
  if (!CompileGraphPattern(arguments, console, options.pattern))
    return std::nullopt;
  return options;
}

}  // namespace hlo::cli
