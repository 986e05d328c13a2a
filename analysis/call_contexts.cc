// Carries what is known about callers down to callees. Each call is visited
// once, however many paths lead to it.

#include "hlo/analysis/internal/call_contexts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <vector>

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo::internal {
namespace {

bool RunsCalleesOnWholeArrays(Opcode opcode) {
  return opcode == Opcode::kCall || opcode == Opcode::kWhile ||
         opcode == Opcode::kConditional || opcode == Opcode::kScan ||
         opcode == Opcode::kAsyncStart || opcode == Opcode::kUnknown;
}

void MergeLoops(const std::vector<uint32_t>& from, std::vector<uint32_t>& to) {
  if (from.empty()) return;
  std::vector<uint32_t> merged;
  std::ranges::set_union(from, to, std::back_inserter(merged));
  const size_t kept = std::min(merged.size(), CallContext::kMaxLoops);
  to.assign(merged.end() - static_cast<ptrdiff_t>(kept), merged.end());
}

// What never runs stays so, even in a loop of unknown length.
CheckedInt Repeated(CheckedInt executions, CheckedInt times) {
  return executions.value() == 0 || times.value() == 0 ? 0 : executions * times;
}

void TraceCall(Instruction caller, CallContexts& contexts) {
  const Opcode opcode = caller.opcode();
  // They may name again the computation that their async-start runs.
  if (opcode == Opcode::kAsyncUpdate || opcode == Opcode::kAsyncDone) return;
  const bool is_loop = opcode == Opcode::kWhile || opcode == Opcode::kScan;
  const bool wraps = opcode == Opcode::kFusion || opcode == Opcode::kAsyncStart;
  if (is_loop) contexts.loops.push_back({caller, TripCount(caller)});
  const CallContext& outer = contexts.of[caller.parent().id()];
  ForEachCallee(caller, [&](Computation callee) {
    CallContext& inner = contexts.of[callee.id()];
    MergeLoops(outer.loops, inner.loops);
    CheckedInt times = 1;
    if (is_loop) {
      MergeLoops({static_cast<uint32_t>(contexts.loops.size() - 1)},
                 inner.loops);
      times = contexts.loops.back().trip_count.value_or(kUnknownAmount);
      const Computation* condition = caller.Get(attr::kCondition);
      if (condition != nullptr && *condition == callee) times = times + 1;
    }
    inner.executions = inner.executions + Repeated(outer.executions, times);
    if (outer.wrapper || wraps) inner.wrapper = outer.wrapper.value_or(caller);
    inner.holds_tensors |=
        outer.holds_tensors && RunsCalleesOnWholeArrays(opcode);
  });
}

}  // namespace

CallContexts TraceCalls(const Module& module) {
  CallContexts contexts;
  contexts.of.resize(module.computation_id_limit());
  contexts.of[module.entry().id()] = {.executions = 1, .holds_tensors = true};
  // A computation follows those that it calls.
  for (const Computation computation :
       std::views::reverse(module.computations())) {
    for (const Instruction caller :
         std::views::reverse(computation.instructions())) {
      TraceCall(caller, contexts);
    }
  }
  return contexts;
}

}  // namespace hlo::internal
