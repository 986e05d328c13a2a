// Traffic with no work to hide behind.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "hlo/analysis/collectives/collectives.h"
#include "hlo/base/strings.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {

std::vector<Finding> FindExposedCollectives(Subject& subject, Subject*) {
  constexpr int64_t kLeastBytes = 64 * kMebibyte;
  const Communication& all = subject.communication();
  // A backend that overlaps nothing, as the CPU's, leaves the user no choice.
  if (std::ranges::none_of(all.collectives,
                           [](const Communication::Collective& each) {
                             return each.overlap.has_value();
                           }))
    return {};
  std::vector<Waste> wastes;
  for (const Communication::Collective& each : all.collectives) {
    if (each.exposed_bytes * 2 < each.wire_bytes) continue;
    wastes.push_back(
        {each.instruction,
         Amount::AtLeast(each.exposed_bytes * each.executions),
         Cat("little or no work runs beside the ", OpcodeName(each.kind),
             each.along.empty() ? "" : " along ", each.along)});
  }
  return Joined(wastes,
                std::max<Quantity>(kLeastBytes, all.total.wire_bytes / 20));
}

}  // namespace hlo::internal
