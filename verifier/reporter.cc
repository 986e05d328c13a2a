#include "hlo/verifier/internal/reporter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/message.h"
#include "hlo/lexer/lexer.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

// The parser makes some instructions that have no text of their own: those that
// async sugar wraps, and the parameters of an instruction that stands alone.
std::optional<SourceRange> TextOf(Instruction instruction) {
  if (const auto range = instruction.source_range()) return range;
  const auto callers = instruction.parent().callers();
  if (!callers.empty() && callers.front().opcode() == Opcode::kAsyncStart) {
    return callers.front().source_range();
  }
  if (instruction.opcode() != Opcode::kParameter || instruction.users().empty())
    return std::nullopt;
  return instruction.users().front().source_range();
}

uint32_t OffsetOf(const Diagnostic& diagnostic) {
  return diagnostic.range ? diagnostic.range->begin
                          : std::numeric_limits<uint32_t>::max();
}

// Finds the misspelt word among the tokens of the part at fault.
std::optional<TextEdit> Respelling(const Fault& fault, const Source& source,
                                   SourceRange part) {
  for (Lexer lexer(source.text(), part.begin); !lexer.AtEnd();) {
    const Token token = lexer.Next();
    if (token.range.end > part.end) break;
    if (token.text == fault.written)
      return TextEdit{token.range, std::string(fault.meant)};
  }
  return std::nullopt;
}

// The layout that was written stays, if it suits the right shape.
std::optional<TextEdit> Reshaping(const Shape& declared, Shape right,
                                  const Source& source, SourceRange part) {
  if (Compatible(right, declared)) return std::nullopt;
  if (declared.is_array() && right.is_array() &&
      declared.rank() == right.rank()) {
    right = right.WithLayout(declared.layout());
  }
  std::string text = ShapeInPlaceOf(
      source.text().substr(part.begin, part.end - part.begin), right);
  if (text.empty()) return std::nullopt;
  return TextEdit{part, std::move(text)};
}

}  // namespace

bool Reporter::HasRoomFor(const Fault& fault) const {
  if (fault.severity == Severity::kError) return !is_full();
  return max_errors_ == 0 || diagnostics_.size() - error_count_ < max_errors_;
}

void Reporter::Add(const Fault& fault, std::optional<SourceRange> range) {
  if (fault.severity == Severity::kError) ++error_count_;
  diagnostics_.push_back({.code = fault.code,
                          .severity = fault.severity,
                          .source = module_.source,
                          .range = range,
                          .message = fault.message});
  if (range && !fault.meant.empty())
    AddFix(Respelling(fault, module_.source, *range));
}

// In a string with escapes, ranges are a little off.
void Reporter::AddFix(std::optional<TextEdit> fix) {
  if (fix && !module_.is_unescaped && !module_.is_translated)
    diagnostics_.back().fixes.push_back(*std::move(fix));
}

void Reporter::AddNote(Instruction instruction) {
  std::optional<SourceRange> range = instruction.source_range();
  if (!range) return;
  diagnostics_.back().notes.push_back({locator_.Find(*range, Part::Name()),
                                       Say("{} is defined here", instruction)});
}

void Reporter::Report(Instruction instruction, const Fault& fault) {
  if (!HasRoomFor(fault)) return;
  if (const std::optional<SourceRange> range = TextOf(instruction)) {
    Add(fault, locator_.Find(*range, fault.part));
  } else {
    Add(fault, std::nullopt);
    diagnostics_.back().message.insert(
        0, Say("{} in {}: ", instruction, instruction.parent()));
  }
  Diagnostic& added = diagnostics_.back();
  added.computation = instruction.parent().name();
  added.instruction = instruction.name();
  if (fault.right_shape && instruction.source_range() &&
      added.range !=
          locator_.Find(*instruction.source_range(), Part::OpcodeWord())) {
    AddFix(Reshaping(instruction.shape(), *fault.right_shape, module_.source,
                     *added.range));
  }
  if (fault.part.kind == Part::Kind::kOperand) {
    AddNote(instruction.operands()[fault.part.operand]);
  }
  if (fault.other) AddNote(*fault.other);
}

void Reporter::Report(Computation computation, const Fault& fault) {
  if (!HasRoomFor(fault)) return;
  Add(fault, computation.source_range());
  diagnostics_.back().computation = computation.name();
}

void Reporter::ReportInHeader(const Fault& fault) {
  if (!HasRoomFor(fault)) return;
  std::optional<SourceRange> range;
  if (module_.range.end != 0) {
    range = locator_.Find(module_.range, Part::Of(fault.part.attribute));
  }
  Add(fault, range);
  if (fault.other) AddNote(*fault.other);
}

Diagnostics Reporter::Finish() && {
  return InTextOrder(std::move(diagnostics_), max_errors_);
}

Diagnostics InTextOrder(std::vector<Diagnostic> diagnostics,
                        size_t max_errors) {
  std::ranges::stable_sort(diagnostics, {}, OffsetOf);
  Diagnostics result;
  for (Diagnostic& next : diagnostics) {
    const bool is_excess =
        next.code == DiagnosticCode::kTooManyErrors ||
        (next.severity == Severity::kError && max_errors != 0 &&
         result.error_count() == max_errors);
    if (is_excess) {
      next = {.code = DiagnosticCode::kTooManyErrors,
              .source = next.source,
              .range = next.range,
              .message = Say("stopping after {}",
                             Count(result.error_count(), "error"))};
    }
    result.Add(std::move(next));
    if (is_excess) break;
  }
  return result;
}

}  // namespace hlo::internal
