#include "hlo/cli/filters.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

// Sets `test` if the flag was given. False if its expression is wrong.
bool CompileRegex(const Flag& flag, const Arguments& arguments,
                  Console& console, FindOptions::TextTest& test) {
  const auto text = arguments.Text(flag);
  if (!text) return true;
  const auto pattern =
      std::make_shared<const RE2>(std::string(*text), RE2::Quiet);
  if (!pattern->ok()) {
    console.Fail(
        ExitCode::kTrouble,
        internal::Cat("--", flag.name,
                      " is not a regular expression: ", pattern->error()));
    return false;
  }
  test = [pattern](std::string_view subject) {
    return RE2::PartialMatch({subject.data(), subject.size()}, *pattern);
  };
  return true;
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

std::optional<FindOptions> ReadFilters(const Arguments& arguments,
                                       Console& console) {
  FindOptions options = {
      .min_bytes = arguments.Count(kMinBytesFilter).value_or(0),
      .matrix_products = arguments.Has(kMatmulFilter),
      .source = std::string(arguments.Text(kSourceFilter).value_or(""))};
  if (CompileGraphPattern(arguments, console, options.pattern) &&
      CompileRegex(kOpcodeFilter, arguments, console, options.opcode) &&
      CompileRegex(kNameFilter, arguments, console, options.name) &&
      CompileRegex(kOpNameFilter, arguments, console, options.op_name) &&
      CompileRegex(kShapeFilter, arguments, console, options.shape)) {
    return options;
  }
  return std::nullopt;
}

}  // namespace hlo::cli
