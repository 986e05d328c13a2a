#include "hlo/analysis/stats/internal/tensors.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// Whether its result takes memory that no other instruction accounts for. Of an
// async pair, the `-done` has the result alone. An async-start's is counted in
// the computation that it runs.
bool MakesTensors(Instruction instruction) {
  const Allocation allocation = AllocationOf(instruction);
  if (allocation == Allocation::kParameter)
    return instruction.parent().is_entry();
  if (allocation == Allocation::kAsyncRest)
    return AsyncRoleOf(instruction.opcode()) == AsyncRole::kDone &&
           !instruction.async_wrapped();
  return allocation == Allocation::kOwn || allocation == Allocation::kConstant;
}

// Tuples may share their elements, so counts are handed down from the deepest
// tuples rather than by a walk over each one's leaves.
class TensorCounter {
 public:
  void Add(Instruction maker) { Add({&maker.shape(), 1, makers_++, maker}); }

  std::vector<Stats::Tensor> Finish() && {
    while (!tuples_.empty()) {
      const Uses tuple = tuples_.begin()->second;
      tuples_.erase(tuples_.begin());
      for (const Shape& element : tuple.shape->tuple_shapes()) {
        Add({&element, tuple.count, tuple.order, tuple.first});
      }
    }
    std::vector<Uses> arrays;
    for (const auto& [shape, uses] : arrays_) arrays.push_back(uses);
    std::ranges::sort(arrays, [](const Uses& a, const Uses& b) {
      if (a.order != b.order) return a.order < b.order;
      return a.shape->ToString() < b.shape->ToString();
    });
    std::vector<Stats::Tensor> tensors;
    for (const Uses& uses : arrays) {
      const absl::StatusOr<int64_t> bytes = ByteSize(*uses.shape);
      if (!bytes.ok()) continue;
      const int64_t count =
          uses.count.ToInt64().value_or(std::numeric_limits<int64_t>::max());
      tensors.push_back({*uses.shape, uses.first, count, *bytes,
                         AllocatedSize(*uses.shape).value_or(*bytes)});
    }
    return tensors;
  }

 private:
  struct Uses {
    const Shape* shape;
    Quantity count;
    size_t order;  // This is where `first` comes in the text.
    Instruction first;
  };

  template <typename Map, typename Key>
  static void Merge(const Uses& uses, const Key& key, Map& map) {
    const auto [entry, is_new] = map.try_emplace(key, uses);
    if (is_new) return;
    const Quantity count = entry->second.count + uses.count;
    if (uses.order < entry->second.order) entry->second = uses;
    entry->second.count = count;
  }

  void Add(const Uses& uses) {
    const Shape& shape = *uses.shape;
    if (shape.is_tuple()) {
      Merge(uses, std::pair(-shape.depth(), shape.identity()), tuples_);
    } else if (shape.buffer_shape().is_array()) {
      Merge(uses, shape, arrays_);
    }
  }

  size_t makers_ = 0;
  std::map<std::pair<int64_t, const void*>, Uses> tuples_;
  absl::flat_hash_map<Shape, Uses> arrays_;
};

}  // namespace

std::vector<Stats::Tensor> CollectTensors(const Module& module,
                                          const CallContexts& contexts) {
  TensorCounter counter;
  for (const Computation computation : module.computations()) {
    if (!contexts.of[computation.id()].holds_tensors) continue;
    for (const Instruction instruction : computation.instructions()) {
      if (MakesTensors(instruction)) counter.Add(instruction);
    }
  }
  return std::move(counter).Finish();
}

}  // namespace hlo::internal
