// Lays the plans of a module's computations out in one schedule.

#include "hlo/analysis/memory/memory.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/entry.h"
#include "hlo/analysis/memory/internal/offloading.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/analysis/memory/internal/planner.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {
namespace {

// A body owns the state that it changes, and its caller goes on holding the
// rest. What the state holds is what the trip before computed.
void OwnLoopState(Plan& body) {
  body.is_loop_body = true;
  const size_t size =
      std::min<size_t>(body.parameter_starts.back(), body.results.size());
  for (BufferId id = 0; id < size; ++id) {
    if (body.results[id] == id) continue;
    body.buffers[id].is_counted = true;
    body.buffers[id].origin = body.buffers[body.results[id]].origin;
  }
}

// Plans callees first, so the entry's, which is left unsettled, is the last.
std::vector<Plan*> PlanAll(const Module& module, ArrayTable& arrays,
                           Planner& planner) {
  enum class Use : uint8_t { kNone, kCalled, kLoopBody };
  std::vector<Use> uses(module.computation_id_limit());
  uses[module.entry().id()] = Use::kCalled;
  const CallContexts contexts = TraceCalls(module);
  for (const auto& [caller, callee, runs] : contexts.calls) {
    if (uses[caller.parent().id()] == Use::kNone || !CalleesAllocate(caller))
      continue;
    const Computation* body = caller.Get(attr::kBody);
    const Use use =
        body != nullptr && *body == callee ? Use::kLoopBody : Use::kCalled;
    uses[callee.id()] = std::max(uses[callee.id()], use);
  }
  std::vector<Plan*> plans;
  for (const Computation computation : module.computations()) {
    if (uses[computation.id()] == Use::kNone) continue;
    plans.push_back(&planner.Make(computation));
    if (!arrays.status().ok() || computation.is_entry()) break;
    if (uses[computation.id()] == Use::kLoopBody) OwnLoopState(*plans.back());
    Settle(arrays.spaces().size(), *plans.back());
  }
  return plans;
}

// In a total for all devices, each shard has the buffers of a `shard_map`'s
// body.
void RepeatForShards(const std::vector<Plan*>& plans, ArrayTable& arrays) {
  ShardCounter counter;
  absl::flat_hash_map<const Plan*, Quantity> shards;
  for (Plan* plan : std::views::reverse(plans)) {
    const Quantity count = std::max<Quantity>(shards[plan], 1);
    for (const auto [caller, callee] : plan->steps) {
      if (callee != nullptr)
        shards[callee] =
            std::max(shards[callee], count * counter.Of(caller).value());
    }
    if (count == 1) continue;
    for (PlannedBuffer& buffer : plan->buffers)
      buffer.array = &arrays.Repeated(
          *buffer.array,
          count.ToInt64().value_or(std::numeric_limits<int64_t>::max()));
  }
}

class Timeline {
 public:
  Timeline(const std::vector<Plan*>& plans, MemoryUse& memory)
      : plans_(plans), memory_(memory) {}

  void LayOut() {
    placements_[plans_.back()].base = 0;
    for (const Plan* plan : std::views::reverse(plans_)) ChooseCalls(*plan);
    NumberSteps(*plans_.back());
    for (const Plan* plan : std::views::reverse(plans_)) AddBuffers(*plan);
    for (MemoryUse::Space& space : memory_.spaces) FindPeak(space);
  }

 private:
  struct Placement {
    // This is the call whose place the plan's steps take, and what is live
    // around it.
    const Step* call = nullptr;
    int64_t base = -1;
    // These say where each step begins in the schedule, and then where the last
    // ends.
    std::vector<size_t> starts;
  };

  void ChooseCalls(const Plan& plan) {
    const int64_t base = placements_[&plan].base;
    for (size_t i = 0; i < plan.steps.size(); ++i) {
      if (plan.steps[i].callee == nullptr) continue;
      Placement& callee = placements_[plan.steps[i].callee];
      if (base + plan.levels[i] <= callee.base) continue;
      callee = {&plan.steps[i], base + plan.levels[i]};
    }
  }

  bool IsListed(const Step& step) {
    return step.callee != nullptr && placements_[step.callee].call == &step;
  }

  void NumberSteps(const Plan& entry) {
    std::vector<std::pair<const Plan*, std::vector<size_t>*>> stack = {
        {&entry, &placements_[&entry].starts}};
    while (!stack.empty()) {
      const auto [plan, starts] = stack.back();
      const size_t next = starts->size();
      starts->push_back(memory_.schedule.size());
      if (next == plan->steps.size()) {
        stack.pop_back();
      } else if (const Step& step = plan->steps[next]; IsListed(step)) {
        stack.emplace_back(step.callee, &placements_[step.callee].starts);
      } else {
        if (step.callee != nullptr) AddCalleePeaks(step);
        is_summary_.push_back(step.callee != nullptr);
        memory_.schedule.push_back(step.instruction);
      }
    }
  }

  void AddCalleePeaks(const Step& step) {
    const size_t now = memory_.schedule.size();
    for (size_t space = 0; space < memory_.spaces.size(); ++space) {
      const int64_t bytes = step.callee->PeakIn(space);
      if (bytes == 0) continue;
      memory_.buffers.push_back({step.instruction, Shape(),
                                 MemoryUse::Buffer::Kind::kCallee,
                                 memory_.spaces[space].id, bytes, 0, now, now});
    }
  }

  void AddBuffers(const Plan& plan) {
    const std::vector<size_t>& starts = placements_[&plan].starts;
    for (const auto [id, first, last] : plan.stretches) {
      const PlannedBuffer& buffer = plan.buffers[id];
      const Array& array = *buffer.array;
      if (array.bytes == 0) continue;
      memory_.buffers.push_back({buffer.origin, *array.shape, buffer.kind,
                                 memory_.spaces[array.space].id, array.bytes,
                                 array.padding_bytes, starts[first],
                                 starts[last + 1] - 1});
    }
  }

  void FindPeak(MemoryUse::Space& space) const {
    std::vector<int64_t>& live = space.live_bytes;
    live.resize(memory_.schedule.size() + 1);
    for (const MemoryUse::Buffer& buffer : memory_.buffers) {
      if (buffer.space != space.id) continue;
      live[buffer.first_step] += buffer.bytes;
      live[buffer.last_step + 1] -= buffer.bytes;
    }
    live.pop_back();
    std::partial_sum(live.begin(), live.end(), live.begin());
    // Of equal steps, it takes the first at which every buffer can be named.
    const auto rank = [&](size_t step) {
      return std::pair(live[step], !is_summary_[step]);
    };
    for (size_t step = 0; step < live.size(); ++step) {
      if (rank(step) > rank(space.peak_step)) space.peak_step = step;
    }
    space.peak_bytes = live[space.peak_step];
    space.temporary_bytes = space.peak_bytes - space.argument_bytes -
                            space.output_bytes + space.aliased_bytes;
  }

  const std::vector<Plan*>& plans_;
  MemoryUse& memory_;
  absl::flat_hash_map<const Plan*, Placement> placements_;
  // This says of each step whether it stands for a callee that is listed
  // elsewhere.
  std::vector<bool> is_summary_;
};

// XLA has to allocate the arguments and the outputs. An assignment that does
// not is cut short, or is of another module.
bool HasRoomForInterface(const BufferAssignment& assignment,
                         const MemoryUse::Space& main) {
  Quantity allocated;
  for (const auto& [kind, bytes, space] : assignment.allocations) {
    if (kind == BufferAssignment::Allocation::Kind::kInterface)
      allocated += bytes;
  }
  const Quantity needed =
      Quantity(main.argument_bytes) + main.output_bytes - main.aliased_bytes;
  return allocated >= needed - needed / 10;
}

void AddAllocations(const BufferAssignment& assignment, MemoryUse& memory) {
  using enum BufferAssignment::Allocation::Kind;
  memory.spaces[0].allocated_bytes = 0;
  for (const auto& [kind, bytes, id] : assignment.allocations) {
    if (kind == kConstant || kind == kThreadLocal || bytes <= 0) continue;
    auto space = std::ranges::find(memory.spaces, id, &MemoryUse::Space::id);
    if (space == memory.spaces.end()) {
      if (memory.spaces.size() == MemoryUse::kMaxSpaces) continue;
      space = memory.spaces.insert(
          space, {.id = id,
                  .live_bytes = std::vector<int64_t>(memory.schedule.size())});
    }
    const auto add = [bytes = bytes](int64_t total) {
      return (Quantity(total) + bytes)
          .ToInt64()
          .value_or(std::numeric_limits<int64_t>::max());
    };
    space->allocated_bytes = add(space->allocated_bytes.value_or(0));
    if (kind == kInterface)
      space->allocated_interface_bytes = add(space->allocated_interface_bytes);
  }
}

}  // namespace
}  // namespace internal

absl::StatusOr<MemoryUse> ComputeMemory(
    const Module& module, const std::optional<BufferAssignment>& assignment,
    Donors donors) {
  MemoryUse memory = {
      .file = std::string(module.source().name()),
      .module = std::string(module.name()),
      .is_scheduled = internal::IsScheduled(module),
      .awaits_partitioning = internal::AwaitsPartitioning(module)};
  internal::ArrayTable arrays(module);
  internal::Planner planner(module, arrays);
  const std::vector<internal::Plan*> plans =
      internal::PlanAll(module, arrays, planner);
  if (arrays.status().ok() && planner.offloads())
    internal::MoveToHost(module, plans, arrays);
  if (arrays.status().ok() && memory.awaits_partitioning)
    internal::RepeatForShards(plans, arrays);
  if (arrays.status().ok())
    internal::SettleEntry(module, arrays, plans, donors, memory);
  if (!arrays.status().ok()) return arrays.status();

  size_t stretches = 0;
  for (const internal::Plan* plan : plans) stretches += plan->stretches.size();
  memory.buffers.reserve(stretches);
  internal::Timeline(plans, memory).LayOut();
  memory.has_unfit_assignment =
      assignment &&
      !internal::HasRoomForInterface(*assignment, memory.spaces[0]);
  if (assignment && !memory.has_unfit_assignment)
    internal::AddAllocations(*assignment, memory);
  std::ranges::sort(memory.spaces.begin() + 1, memory.spaces.end(), {},
                    &MemoryUse::Space::id);
  memory.has_unknown_sizes = arrays.has_unknown_sizes();
  memory.is_incomplete =
      planner.has_met_lost_callee() || internal::LacksInstructions(module);
  memory.constant_bytes = planner.constant_bytes();
  return memory;
}

const MemoryUse::Space* MemoryUse::FindSpace(int64_t id) const {
  const auto space = std::ranges::find(spaces, id, &Space::id);
  return space == spaces.end() ? nullptr : &*space;
}

std::optional<size_t> MemoryUse::StepOf(Instruction instruction) const {
  // A caller may have steps for its callees before its own.
  for (size_t step = schedule.size(); step-- > 0;) {
    if (schedule[step] == instruction) return step;
  }
  return std::nullopt;
}

absl::StatusOr<MemoryView> MemoryUse::ViewOf(
    int64_t space, std::optional<Instruction> at) const {
  if (FindSpace(space) == nullptr) {
    return absl::NotFoundError(
        internal::Cat("nothing is in memory space S(", space, ")"));
  }
  const MemoryView view = {space, at ? StepOf(*at) : std::nullopt};
  if (!at || view.step) return view;
  return absl::NotFoundError(internal::Cat(
      internal::Quoted(at->name()),
      " has no step of its own: it is fused, or in a reducer, or never runs"));
}

std::vector<MemoryUse::Buffer> MemoryUse::LiveAt(size_t step,
                                                 int64_t space) const {
  std::vector<Buffer> live;
  for (const Buffer& buffer : buffers) {
    if (buffer.space == space && buffer.first_step <= step &&
        step <= buffer.last_step) {
      live.push_back(buffer);
    }
  }
  std::ranges::stable_sort(live, std::greater<>(), &Buffer::bytes);
  return live;
}

}  // namespace hlo
