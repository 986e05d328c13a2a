// An argument whose donation would lower the peak.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/figures.h"

namespace hlo::internal {

std::vector<Finding> FindMissedDonations(Subject& subject, Subject*) {
  constexpr int64_t kLeastPercent = 5;
  const MemoryUse* memory = subject.memory();
  if (memory == nullptr) return {};
  const int64_t saving = memory->donation_saving_bytes;
  const int64_t peak = memory->spaces[0].peak_bytes;
  if (saving < std::max(kMebibyte, peak / 100 * kLeastPercent)) return {};
  const size_t count = memory->donations.size();
  Finding finding = FindingAt(
      memory->donations[0].parameter, saving,
      Cat("donating ", count == 1 ? "it" : Cat("it and ", count - 1, " more"),
          " would take ",
          PercentFigure(100.0 * static_cast<double>(saving) /
                        static_cast<double>(peak)),
          " off the ", memory->is_scheduled ? "" : "roughly ",
          "estimated peak"));
  finding.count = std::ssize(memory->donations);
  finding.label = ArgumentName(memory->donations[0].parameter);
  return {finding};
}

}  // namespace hlo::internal
