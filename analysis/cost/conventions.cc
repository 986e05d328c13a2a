// Names the rules of counting that a reader would not expect.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

bool IsComplexProduct(const ModuleCost::Part& part) {
  return part.cost.matrix_flops != 0 &&
         IsComplex(FirstArray(part.instruction.shape()).element_type());
}

// JAX writes one as a window that spans a whole dimension, and is padded to
// slide over it.
bool IsCumulativeSum(const ModuleCost::Part& part) {
  constexpr int64_t kShortWindow = 16;
  const Window* window = part.instruction.Get(attr::kWindow);
  return CostRulesOf(part.instruction).work == WorkRule::kReduceWindow &&
         window != nullptr &&
         std::ranges::any_of(*window, [](const WindowDimension& each) {
           return each.size > kShortWindow &&
                  std::max(each.padding_low, each.padding_high) ==
                      each.size - 1;
         });
}

bool IsAttention(const ModuleCost::Part& part) {
  return RoutineOf(part.instruction) >= Routine::kCudnnAttention;
}

constexpr struct {
  bool (*applies)(const ModuleCost::Part&);
  const char* explanation;
} kConventions[] = {
    {IsComplexProduct,
     "complex products, which count as real ones but take four times the work"},
    {IsCumulativeSum,
     "cumulative sums, which count a whole window for each element until the "
     "compiler makes them far cheaper"},
    {IsAttention,
     "fused attention, which counts in full even where a mask skips some"},
};

}  // namespace

std::vector<std::string> ConventionsIn(const ModuleCost& cost) {
  std::vector<std::string> sentences;
  for (const auto& [applies, explanation] : kConventions) {
    Quantity flops;
    for (const ModuleCost::Part& part : cost.parts) {
      if (applies(part)) flops += part.cost.flops;
    }
    if (flops != 0 && flops >= cost.total.flops / 100)
      sentences.push_back(
          Cat(CountFigure(flops), " FLOPs are in ", explanation, "."));
  }
  return sentences;
}

}  // namespace hlo::internal
