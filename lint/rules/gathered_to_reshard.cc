// An array that is gathered whole, only for each device to slice its own part
// out again.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {
namespace {

// Each search looks at so many instructions at most, which keeps the time
// linear.
constexpr size_t kMostSearched = 64;

// Searches through `fusion`, if the index is inside one.
bool DependsOnDevice(Instruction slice, std::optional<Instruction> fusion) {
  std::vector<Instruction> inputs(slice.operands().begin() + 1,
                                  slice.operands().end());
  for (size_t i = 0; i < std::min(inputs.size(), kMostSearched); ++i) {
    const Instruction input = inputs[i];
    if (input.opcode() == Opcode::kPartitionId ||
        input.opcode() == Opcode::kReplicaId)
      return true;
    const std::optional<size_t> number = ParameterBehind(input);
    if (fusion && number && input.parent() == slice.parent() &&
        *number < fusion->operands().size())
      inputs.push_back(fusion->operands()[*number]);
    for (const Instruction operand :
         input.operands().subspan(0, kMostSearched)) {
      if (!absl::c_linear_search(inputs, operand)) inputs.push_back(operand);
    }
  }
  return false;
}

bool OnlyRearranges(Instruction user) {
  const DataRule data = CostRulesOf(user).data;
  return data == DataRule::kAlias || data == DataRule::kCopy ||
         data == DataRule::kTranspose || user.opcode() == Opcode::kReshape ||
         user.opcode() == Opcode::kConvert ||
         AsyncRoleOf(user.opcode()) == AsyncRole::kDone;
}

bool IsOnlySlicedByDevice(Instruction gathered) {
  // Each value comes with the fusion that it is in.
  std::vector<std::pair<Instruction, std::optional<Instruction>>> values = {
      {gathered, std::nullopt}};
  for (size_t i = 0; i < values.size(); ++i) {
    const auto [value, fusion] = values[i];
    if (value.is_root() && fusion) {
      values.emplace_back(*fusion, std::nullopt);
      continue;
    }
    if (value.is_root() || value.users().empty() ||
        i + value.users().size() > kMostSearched)
      return false;
    for (const Instruction user : value.users()) {
      if (user.opcode() == Opcode::kFusion && user.Has(attr::kCalls)) {
        const auto parameters = user.Get(attr::kCalls)->parameters();
        const absl::Span<const Instruction> operands = user.operands();
        const auto number = static_cast<size_t>(
            std::ranges::find(operands, value) - operands.begin());
        if (number >= parameters.size()) return false;
        values.emplace_back(parameters[number], user);
      } else if (OnlyRearranges(user)) {
        values.emplace_back(user, fusion);
      } else if (user.opcode() != Opcode::kDynamicSlice ||
                 !DependsOnDevice(user, fusion)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<Finding> FindGathersToReshard(Subject& subject, Subject*) {
  std::vector<Waste> wastes;
  for (const Communication::Collective& each :
       subject.communication().collectives) {
    const Instruction outermost = subject.contexts()
                                      .Around(each.instruction)
                                      .wrapper.value_or(each.instruction);
    if (each.kind == Opcode::kAllGather && IsOnlySlicedByDevice(outermost))
      wastes.push_back(
          {each.instruction,
           Amount(each.wire_bytes * each.executions, each.is_lower_bound),
           Cat(ShapeInMessage(ProperResultShape(each.instruction)),
               " is gathered, and then each device slices it")});
  }
  return Joined(wastes, kMebibyte);
}

}  // namespace hlo::internal
