// Shrinking dimensions: all that have one size, which keeps most shapes in
// agreement, or a single one of a parameter, which parts those that were equal
// by chance.

#include <cstdint>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/passes/reduce/internal/resizer.h"
#include "hlo/passes/reduce/internal/step.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal::reduce {
namespace {

using Shrink = int64_t (*)(int64_t size);

int64_t ToOne(int64_t) { return 1; }
int64_t ToHalf(int64_t size) { return size - size / 2; }

// The largest first.
std::vector<Change> ListSizes(const Module& module) {
  std::set<int64_t, std::greater<>> sizes;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      ForEachLeaf(instruction.shape(), [&](const Shape& leaf, ShapeIndexView) {
        sizes.insert(leaf.dimensions().begin(), leaf.dimensions().end());
      });
    }
  }
  std::vector<Change> changes;
  for (const int64_t size : sizes) {
    if (size > 1) changes.push_back({module.entry().root(), size});
  }
  return changes;
}

template <Shrink kShrink>
absl::StatusOr<Module> ShrinkSizes(const Module& module, Changes changes) {
  SizeMap sizes;
  for (const Change& change : changes)
    sizes[change.which] = kShrink(change.which);
  Workbench bench(module);
  Resize(bench.module(), sizes, bench.composer());
  return bench.Finish();
}

std::vector<Change> ListParameterDimensions(const Module& module) {
  std::vector<Change> changes;
  for (const Instruction parameter : module.entry().parameters()) {
    for (int64_t i = 0; i < parameter.shape().rank(); ++i) {
      if (parameter.shape().dimensions()[i] > 1)
        changes.push_back({parameter, i});
    }
  }
  return changes;
}

template <Shrink kShrink>
absl::StatusOr<Module> ShrinkParameters(const Module& module, Changes changes) {
  Workbench bench(module);
  ForEachInstruction(bench, changes, [&](Instruction at, const IntList& which) {
    const Shape& shape = at.shape();
    DimensionVector sizes(shape.dimensions().begin(), shape.dimensions().end());
    for (const int64_t i : which) sizes[i] = kShrink(sizes[i]);
    bench.composer().Check(
        bench.editor().SetShape(at, WithDimensions(shape, std::move(sizes))));
  });
  Resize(bench.module(), {}, bench.composer());
  return bench.Finish();
}

}  // namespace

constinit const Step kCollapseSizes = {
    .name = "shrink dimensions to 1",
    .list = ListSizes,
    .make = ShrinkSizes<ToOne>,
};

constinit const Step kHalveSizes = {
    .name = "halve dimensions",
    .list = ListSizes,
    .make = ShrinkSizes<ToHalf>,
};

constinit const Step kCollapseParameters = {
    .name = "shrink parameters' dimensions to 1",
    .list = ListParameterDimensions,
    .make = ShrinkParameters<ToOne>,
};

constinit const Step kHalveParameters = {
    .name = "halve parameters' dimensions",
    .list = ListParameterDimensions,
    .make = ShrinkParameters<ToHalf>,
};

}  // namespace hlo::internal::reduce
