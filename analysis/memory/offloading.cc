#include "hlo/analysis/memory/internal/offloading.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// Holds the buffers of all plans, and which get their values from which.
class HostBuffers {
 public:
  using Node = std::pair<const Plan*, BufferId>;

  void Seed(Node node) {
    if (on_host_.insert(node).second) found_.push_back(node);
  }

  void AddLinksOf(const Plan& plan) {
    for (const auto& [kind, source_plan, source, target] : plan.flows) {
      if (kind == Flow::Kind::kToHost) Seed({&plan, target});
      if (kind == Flow::Kind::kSamePlace)
        Link({source_plan, source}, {&plan, target}, false);
    }
    for (const Offer& offer : plan.offers) {
      const Node giver = {&plan, offer.buffer};
      if (offer.kind == Offer::Kind::kInPlace)
        Link(giver, {&plan, offer.taker}, true);
      if (offer.kind != Offer::Kind::kToCallee) continue;
      const Plan* callee = plan.steps[offer.step].callee;
      Link(giver, {callee, offer.taker},
           callee->buffers[offer.taker].is_counted);
    }
    for (BufferId id = 0;
         plan.is_loop_body && plan.IsParameter(id) && id < plan.results.size();
         ++id)
      Link({&plan, plan.results[id]}, {&plan, id}, false);
  }

  // An array that is later filled on the host is made there. That does not go
  // forward again, since one array of zeros may also start others.
  void Spread(const Plan& entry) {
    for (const Links* links : {&forward_, &backward_}) {
      // Seed() lengthens the list.
      for (size_t i = 0; i < found_.size(); ++i) {  // NOLINT(*-loop-convert)
        const auto next = links->find(found_[i]);
        if (next == links->end()) continue;
        for (const Node& node : next->second) {
          // Only the header says where an argument is.
          if (node.first != &entry || !entry.IsParameter(node.second))
            Seed(node);
        }
      }
    }
  }

  bool Holds(Node node) const { return on_host_.contains(node); }

 private:
  using Links = absl::flat_hash_map<Node, std::vector<Node>>;

  void Link(Node from, Node to, bool shares_memory) {
    forward_[from].push_back(to);
    if (shares_memory) backward_[to].push_back(from);
  }

  Links forward_;
  Links backward_;
  absl::flat_hash_set<Node> on_host_;
  std::vector<Node> found_;
};

// Visits the number of each leaf of `shape` that is on the host, from `first`.
void ForEachHostLeaf(const Shape& shape, size_t first, ArrayTable& arrays,
                     absl::FunctionRef<void(size_t)> visit) {
  arrays.ForEach(shape, [&](const Array& array) {
    if (arrays.spaces()[array.space] == kHostSpace) visit(first);
    ++first;
  });
}

void SeedFromHeader(const Module& module, const Plan& entry, ArrayTable& arrays,
                    HostBuffers& host) {
  const ProgramShape* layout = module.Get(attr::kEntryComputationLayout);
  if (layout == nullptr ||
      layout->parameters.size() + 1 != entry.parameter_starts.size())
    return;
  for (size_t i = 0; i < layout->parameters.size(); ++i) {
    ForEachHostLeaf(layout->parameters[i], entry.parameter_starts[i], arrays,
                    [&](size_t id) {
                      if (id < entry.parameter_starts[i + 1])
                        host.Seed({&entry, id});
                    });
  }
}

// A move to the device of what is there already only names it again.
void UndoIdleMoves(const HostBuffers& host, Plan& plan) {
  for (const Flow& flow : std::views::reverse(plan.flows)) {
    if (flow.kind != Flow::Kind::kToDevice || host.Holds({&plan, flow.source}))
      continue;
    PlannedBuffer& source = plan.buffers[flow.source];
    PlannedBuffer& target = plan.buffers[flow.target];
    // A result needs a buffer, and the offer of its source's memory gives one.
    if (target.last_used == plan.end()) continue;
    source.last_used = std::max(source.last_used, target.last_used);
    target.is_counted = false;
  }
}

}  // namespace

bool Offloads(const Module& module) {
  if (IsScheduled(module)) return false;
  const ProgramShape* layout = module.Get(attr::kEntryComputationLayout);
  const auto is_on_host = [](const Shape& shape) {
    return shape.is_array() && shape.layout().memory_space == kHostSpace;
  };
  return (layout != nullptr &&
          std::ranges::any_of(layout->parameters, is_on_host)) ||
         HasAny(module, [](Instruction each) {
           return RoutineOf(each) == Routine::kMoveToHost;
         });
}

void MoveToHost(const Module& module, const std::vector<Plan*>& plans,
                ArrayTable& arrays) {
  HostBuffers host;
  SeedFromHeader(module, *plans.back(), arrays, host);
  for (const Plan* plan : plans) host.AddLinksOf(*plan);
  host.Spread(*plans.back());
  for (Plan* plan : plans) {
    UndoIdleMoves(host, *plan);
    for (BufferId id = 0; id < plan->buffers.size(); ++id) {
      const Array*& array = plan->buffers[id].array;
      if (host.Holds({plan, id})) array = &arrays.OnHost(*array);
    }
  }
}

}  // namespace hlo::internal
