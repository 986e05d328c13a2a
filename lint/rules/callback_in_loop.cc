// A trip to the host on every trip of a loop.

#include <cstdint>
#include <vector>

#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"

namespace hlo::internal {
namespace {

// A TPU's callback is a send to the host and a receive.
bool CallsTheHost(Instruction instruction) {
  const bool* is_to_host = instruction.Get(attr::kIsHostTransfer);
  return RoutineOf(instruction) == Routine::kHostCallback ||
         (instruction.opcode() == Opcode::kSend && is_to_host != nullptr &&
          *is_to_host);
}

// Returns, for each computation's id, whether a loop runs it with no branch
// between.
std::vector<bool> FindRunOnEveryTrip(const CallContexts& contexts) {
  return contexts.HandDown([](Instruction caller, bool runs_on_every_trip) {
    return caller.opcode() == Opcode::kWhile ||
           (runs_on_every_trip && caller.opcode() != Opcode::kConditional);
  });
}

}  // namespace

std::vector<Finding> FindCallbacksInLoops(Subject& subject, Subject*) {
  constexpr int64_t kLeastTrips = 8;
  const std::vector<bool> on_every_trip =
      FindRunOnEveryTrip(subject.contexts());
  std::vector<Waste> wastes;
  for (const Instruction call : subject.Where(CallsTheHost)) {
    const Amount trips = subject.contexts().Around(call).executions;
    if (on_every_trip[call.parent().id()] &&
        (trips.is_lower_bound() || trips.value() >= kLeastTrips))
      wastes.push_back({call, trips, "every trip of a loop calls the host"});
  }
  return Joined(wastes, 1);
}

}  // namespace hlo::internal
