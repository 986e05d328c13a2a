// Since August 2026 an async-start may leave operands to its updates, and its
// result to those or to its done. The done is where all must be known.

#include <algorithm>
#include <optional>
#include <vector>

#include "hlo/infer/internal/exactness.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

// IsImplied(), or a copy of such a computation, which has a number in its name.
bool IsMadeBySugar(Computation computation) {
  return computation.name().starts_with(kHiddenComputationName) &&
         !computation.source_range();
}

// The operands of the operation that `link` begins or continues.
absl::Span<const Shape> BoundOperands(Instruction link) {
  const auto state = link.shape().tuple_shapes();
  return state.empty() ? state : state[0].tuple_shapes();
}

// Sugar makes its computation of what the start has, so the operation in it is
// judged afresh with what the done has.
Finding CheckImpliedOperation(Instruction done, Instruction wrapped,
                              const VerifyOptions& options) {
  std::vector<const Shape*> operands;
  for (const Shape& shape : BoundOperands(done.operands()[0]))
    operands.push_back(&shape);
  const Part part = Part::OpcodeWord();
  if (!InfoOf(wrapped.opcode()).arity.Allows(operands.size())) {
    return FaultAt(DiagnosticCode::kOperandCount, part,
                   "{} cannot take the {} that it has been given",
                   wrapped.opcode(), Count(operands.size(), "operand"));
  }
  Operation operation({.opcode = wrapped.opcode(),
                       .operands = operands,
                       .written = wrapped.attributes(),
                       .declared = &done.shape(),
                       .layout_sensitive = options.layout_sensitive});
  Inferred unused;
  Finding finding = CheckOperation(operation, options, unused);
  if (!finding) {
    return AsWarning(FaultAt(DiagnosticCode::kNewSyntax, part,
                             "until August 2026, an async start declares all "
                             "its operands and its result"));
  }
  if (finding->part.kind != Part::Kind::kShape) finding->part = part;
  // Nothing else can ever be bound, so XLA's leniency with a start ends here.
  finding->severity = Severity::kError;
  return finding;
}

}  // namespace

bool IsCompletedLater(Instruction wrapped) {
  if (!wrapped.is_root() || !IsMadeBySugar(wrapped.parent())) return false;
  const auto next = [](Instruction link) -> std::optional<Instruction> {
    for (const Instruction user : link.users()) {
      if (StartOf(user.opcode()) == Opcode::kAsyncStart &&
          user.operands()[0] == link)
        return user;
    }
    return std::nullopt;
  };
  const auto callers = wrapped.parent().callers();
  for (auto link = callers.empty() ? std::nullopt : next(callers[0]); link;
       link = next(*link)) {
    if (link->opcode() == Opcode::kAsyncDone)
      return !Compatible(link->shape(), wrapped.shape());
    if (link->operands().size() > 1) return true;
  }
  return false;
}

Finding CheckAllBound(Instruction done, Computation wrapped,
                      const VerifyOptions& options) {
  const auto same = [&](Instruction value, const Shape& shape) {
    return options.layout_sensitive
               ? EqualBut(value.shape(), shape, OptionalDetailsOf(value))
               : Compatible(value.shape(), shape);
  };
  const auto bound = BoundOperands(done.operands()[0]);
  const bool has_operands =
      std::ranges::equal(wrapped.parameters(), bound, same);
  if (has_operands && same(wrapped.root(), done.shape())) return std::nullopt;
  if (IsMadeBySugar(wrapped))
    return CheckImpliedOperation(done, wrapped.root(), options);
  if (!has_operands) {
    return FaultAt(DiagnosticCode::kCalleeSignature, Part::Operand(0),
                   "{} takes {}, but by its async-done has been given {}",
                   wrapped, UncheckedTuple(wrapped.signature().parameters),
                   UncheckedTuple({bound.begin(), bound.end()}));
  }
  const Shape& result = wrapped.root().shape();
  return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                 "this async-done gives {}, but its result is declared {}{}",
                 result, done.shape(), Difference(result, done.shape()));
}

}  // namespace hlo::internal
