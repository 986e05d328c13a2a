// Inlining: a call or a fusion, one turn of a loop, or one branch.

#include "hlo/analysis/facts/calls.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hlo/ir/semantics.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {
namespace {

// How many of its first callees could stand for it.
size_t InlinableCallees(Instruction caller) {
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  const bool runs_whole = role == CalleeRole::kCalled ||
                          role == CalleeRole::kFused ||
                          caller.opcode() == Opcode::kWhile;
  if (!runs_whole && role != CalleeRole::kBranch) return 0;
  // An async computation has to stay one operation.
  const auto outer = caller.parent().callers();
  if (!outer.empty() && outer[0].opcode() == Opcode::kAsyncStart) return 0;
  const std::vector<Computation> callees = caller.callees();
  if (!runs_whole)
    return callees.size() < caller.operands().size() ? callees.size() : 0;
  // To copy a callee that others share would make the module larger.
  return !callees.empty() && callees[0].callers().size() == 1;
}

void InlineCallee(Workbench& bench, Instruction caller, int64_t which) {
  Composer& composer = bench.composer();
  const Instruction call =
      composer.Add(caller.parent(), Opcode::kCall, ArgumentsOf(caller, which),
                   {Attributes().Set(attr::kToApply, caller.callees()[which]),
                    caller.shape()});
  composer.Replace(caller, call);
  if (composer.status().ok())
    composer.Check(bench.editor().Inline(call).status());
}

}  // namespace

constinit const Step kInlineCallees = {
    .name = "inline callees",
    .list =
        [](const Module& module) {
          return ChoicesAtEach(module, InlinableCallees);
        },
    .make = OneByOne<InlineCallee>,
};

}  // namespace hlo::internal::reduce
