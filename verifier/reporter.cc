#include "hlo/verifier/internal/reporter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/message.h"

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
  if (fault.part.kind == Part::Kind::kOperand) {
    AddNote(instruction.operands()[fault.part.operand]);
  }
  if (fault.other) AddNote(*fault.other);
}

void Reporter::Report(Computation computation, const Fault& fault) {
  if (HasRoomFor(fault)) Add(fault, computation.source_range());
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
      next.code = DiagnosticCode::kTooManyErrors;
      next.message =
          Say("stopping after {}", Count(result.error_count(), "error"));
      next.notes.clear();
    }
    result.Add(std::move(next));
    if (is_excess) break;
  }
  return result;
}

}  // namespace hlo::internal
