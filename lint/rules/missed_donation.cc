// An argument whose donation would lower the peak.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/figures.h"

namespace hlo::internal {
namespace {

// Eager code runs JAX's own functions, such as `jit_add`, to which the user
// cannot donate.
bool IsEagerOperation(const Module& module) {
  constexpr size_t kMostInstructions = 100;
  if (!module.name().starts_with("jit_") ||
      module.instruction_count() > kMostInstructions ||
      !PlaceOfFunction(module).empty())
    return false;
  std::set<int32_t> lines;
  for (const Instruction each : module.entry().instructions()) {
    if (const std::optional<StackFrame> frame = InnermostFrame(each))
      lines.insert(frame->line);
  }
  return lines.size() <= 1 && HasAny(module, [](Instruction each) {
           return !each.op_name().empty();
         });
}

}  // namespace

std::vector<Finding> FindMissedDonations(Subject& subject, Subject*) {
  constexpr int64_t kLeastPercent = 5;
  const MemoryUse* memory =
      IsEagerOperation(subject.module()) ? nullptr : subject.memory();
  if (memory == nullptr) return {};
  const int64_t saving = memory->donation_saving_bytes;
  const int64_t peak = memory->spaces[0].peak_bytes;
  if (saving < std::max(kMebibyte, peak / 100 * kLeastPercent)) return {};
  const size_t count = memory->donations.size();
  Finding finding = FindingAt(
      memory->donations[0].parameter, saving,
      Cat("donating ", ArgumentName(memory->donations[0].parameter),
          count == 1 ? "" : Cat(" and ", count - 1, " more"), " would take ",
          PercentFigure(100.0 * static_cast<double>(saving) /
                        static_cast<double>(peak)),
          " off the ", memory->is_scheduled ? "" : "roughly ",
          "estimated peak"));
  finding.count = std::ssize(memory->donations);
  finding.label = ArgumentName(memory->donations[0].parameter);
  return {finding};
}

}  // namespace hlo::internal
