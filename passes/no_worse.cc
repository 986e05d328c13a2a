#include "hlo/passes/internal/no_worse.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/verifier.h"

namespace hlo::internal {
namespace {

// The fault is in a text that the user has not seen, so its line is quoted.
absl::Status FirstFault(std::string_view what, const Diagnostics& diagnostics) {
  const Diagnostic& first =
      *std::ranges::find(diagnostics, Severity::kError, &Diagnostic::severity);
  std::string message = Cat(what, ": ", first.message);
  if (first.range) {
    const auto [begin, end] = first.source.LineAt(first.range->begin);
    const std::string_view line =
        first.source.text().substr(begin, end - begin);
    Append(&message, ", in ",
           Quoted(ToStd(absl::StripAsciiWhitespace(ToAbsl(line)))));
  }
  return absl::FailedPreconditionError(message);
}

}  // namespace

absl::Status CheckPrintable(absl::Span<const Instruction> instructions,
                            const Module& original) {
  const int64_t limit = (int64_t{1} << 20) +
                        std::ssize(original.source().text()) +
                        64 * int64_t{original.instruction_id_limit()};
  int64_t shapes = 0;
  for (const Instruction instruction : instructions) {
    shapes += std::min(instruction.shape().subshape_count(), limit + 1);
    if (shapes <= limit) continue;
    return absl::ResourceExhaustedError(
        Cat("inferred tuples, such as that of ", Quoted(instruction.name()),
            ", would be written out as over ", limit, " shapes"));
  }
  return absl::OkStatus();
}

absl::Status CheckPrintable(const Module& module, const Module& original) {
  std::vector<Instruction> all;
  for (const Computation computation : module.computations()) {
    all.insert(all.end(), computation.instructions().begin(),
               computation.instructions().end());
  }
  return CheckPrintable(all, original);
}

absl::Status CheckNoWorse(const Module& result, bool strict,
                          absl::FunctionRef<bool()> was_valid) {
  const absl::StatusOr<Source> text = Source::FromText(Print(result));
  if (!text.ok()) return text.status();
  const Diagnostics faults = Check(*text, {.strict = strict});
  if (faults.ok()) return absl::OkStatus();
  const ParseResult read = Parse(*text, {.strict = strict});
  if (!read.ok())
    return FirstFault("the result would not read back", read.diagnostics);
  if (!was_valid()) return absl::OkStatus();
  return FirstFault("the result would be invalid", faults);
}

absl::StatusOr<Module> IfNoWorse(absl::StatusOr<Module> result,
                                 const Module& original) {
  if (!result.ok()) return result;
  absl::Status status = CheckNoWorse(*result, /*strict=*/false,
                                     [&] { return Verify(original).ok(); });
  if (!status.ok()) return status;
  return result;
}

}  // namespace hlo::internal
