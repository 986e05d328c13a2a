// Carries what is known about callers down to callees. Each call is visited
// once, however many paths lead to it.

#include "hlo/analysis/facts/calls.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/loops.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/ir/values.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

bool RunsCalleesOnWholeArrays(Opcode opcode) {
  const CalleeRole role = CalleeRoleOf(opcode);
  return role != CalleeRole::kNone && role != CalleeRole::kFused &&
         role != CalleeRole::kPerElement && opcode != Opcode::kCustomCall;
}

Quantity WindowSize(Instruction instruction) {
  Quantity size = 1;
  if (const Window* window = instruction.Get(attr::kWindow)) {
    for (const WindowDimension& dimension : *window) size *= dimension.size;
  }
  return size;
}

// Returns how often a caller that is no loop runs its callee at `position`.
Quantity Applications(Instruction caller, size_t position) {
  const absl::Span<const Instruction> operands = caller.operands();
  switch (CostRulesOf(caller).work) {
    case WorkRule::kMap:
      return ElementsIn(caller.shape());
    case WorkRule::kReduce:
      return ElementsIn(operands[0].shape()) - ElementsIn(caller.shape());
    case WorkRule::kReduceWindow:
      return ElementsIn(caller.shape()) * (WindowSize(caller) - 1);
    case WorkRule::kScatter:
      return ElementsIn(operands.back().shape());
    case WorkRule::kSelectAndScatter:
      return ElementsIn(operands[1].shape()) *
             (position == 0 ? WindowSize(caller) - 1 : 1);
    default:
      return 1;
  }
}

void MergeLoops(const std::vector<uint32_t>& from, std::vector<uint32_t>& to) {
  if (from.empty()) return;
  std::vector<uint32_t> merged;
  std::ranges::set_union(from, to, std::back_inserter(merged));
  const size_t kept = std::min(merged.size(), CallContext::kMaxLoops);
  to.assign(merged.end() - static_cast<ptrdiff_t>(kept), merged.end());
}

void TraceCall(Instruction caller, CallContexts& contexts) {
  const bool is_loop = CalleeRoleOf(caller.opcode()) == CalleeRole::kLoop;
  if (is_loop) contexts.loops.push_back({caller, TripCount(caller)});
  const CallContext& outer = contexts.Around(caller);
  ForEachCall(caller, [&](Computation callee, Amount runs) {
    contexts.calls.push_back({caller, callee, runs});
    CallContext& inner = contexts.of[callee.id()];
    MergeLoops(outer.loops, inner.loops);
    if (is_loop) {
      MergeLoops({static_cast<uint32_t>(contexts.loops.size() - 1)},
                 inner.loops);
    }
    inner.executions += outer.executions * runs;
    if (outer.wrapper || WrapsCallee(caller))
      inner.wrapper = outer.wrapper.value_or(caller);
    inner.holds_tensors |=
        outer.holds_tensors && RunsCalleesOnWholeArrays(caller.opcode());
  });
}

}  // namespace

bool WrapsCallee(Instruction caller) {
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  return role == CalleeRole::kFused || role == CalleeRole::kAsync;
}

void ForEachCall(Instruction caller,
                 absl::FunctionRef<void(Computation, Amount)> visit) {
  // An update or a done may name again the computation that its start runs.
  if (AsyncRoleOf(caller.opcode()) >= AsyncRole::kUpdate) return;
  const bool is_loop = CalleeRoleOf(caller.opcode()) == CalleeRole::kLoop;
  const std::optional<int64_t> trips =
      is_loop ? TripCount(caller) : std::nullopt;
  size_t position = 0;
  ForEachCallee(caller, [&](Computation callee) {
    if (!is_loop) {
      visit(callee, Applications(caller, position));
    } else if (!trips) {
      visit(callee, Amount::AtLeast(1));
    } else {
      // The condition, which comes second, runs once more than the body.
      visit(callee, Quantity(*trips) + (position == 1 ? 1 : 0));
    }
    ++position;
  });
}

absl::Span<const Instruction> ArgumentsOf(Instruction caller, size_t position) {
  const absl::Span<const Instruction> operands = caller.operands();
  if (CalleeRoleOf(caller.opcode()) != CalleeRole::kBranch) return operands;
  return operands.subspan(std::min(position + 1, operands.size()), 1);
}

void ForEachCalleeFirst(Computation top,
                        absl::FunctionRef<bool(Computation)> is_done,
                        absl::FunctionRef<void(Computation)> visit) {
  // The flag says that its callees have been dealt with.
  std::vector<std::pair<Computation, bool>> stack = {{top, false}};
  while (!stack.empty()) {
    const auto [next, is_ready] = stack.back();
    stack.pop_back();
    if (is_done(next)) continue;
    if (is_ready) {
      visit(next);
      continue;
    }
    stack.emplace_back(next, true);
    for (const Instruction caller : next.instructions()) {
      ForEachCallee(caller, [&](Computation callee) {
        stack.emplace_back(callee, false);
      });
    }
  }
}

std::vector<bool> FindCalled(const Module& module) {
  std::vector<bool> is_called(module.computation_id_limit());
  for (const Computation computation : module.computations()) {
    for (const Instruction caller : computation.instructions())
      ForEachCallee(caller,
                    [&](Computation callee) { is_called[callee.id()] = true; });
  }
  return is_called;
}

std::vector<bool> CallContexts::HandDown(
    absl::FunctionRef<bool(Instruction caller, bool is_marked)> marks) const {
  std::vector<bool> is_marked(of.size());
  for (const auto& [caller, callee, runs] : calls) {
    if (marks(caller, is_marked[caller.parent().id()]))
      is_marked[callee.id()] = true;
  }
  return is_marked;
}

CallContexts TraceCalls(const Module& module) {
  CallContexts contexts;
  contexts.of.resize(module.computation_id_limit());
  contexts.of[module.entry().id()] = {.executions = 1, .holds_tensors = true};
  // A computation follows those that it calls.
  for (const Computation computation :
       std::views::reverse(module.computations())) {
    for (const Instruction caller :
         std::views::reverse(computation.instructions())) {
      if (Access::Record(caller).has_references) TraceCall(caller, contexts);
    }
  }
  return contexts;
}

}  // namespace hlo::internal
