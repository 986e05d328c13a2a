// An array that was captured and baked into the program.

#include <algorithm>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {

std::vector<Finding> FindLargeConstants(Subject& subject, Subject*) {
  const bool is_compiled =
      ProgramStages::Of(subject.module()).compiled != nullptr;
  // What the compiler folded has the name of the operation that it stands for.
  const auto is_captured = [&](Instruction each) {
    return each.opcode() == Opcode::kConstant &&
           subject.BytesOf(each.shape()).value() >= kMebibyte &&
           !each.users().empty() && (!is_compiled || each.op_name().empty());
  };
  std::vector<Waste> wastes;
  for (const Instruction constant : subject.Where(is_captured)) {
    // A constant has no line, so its first user with one stands for it.
    const absl::Span<const Instruction> users = constant.users();
    const auto user = std::ranges::find_if(users, [](Instruction each) {
      return InnermostFrame(each).has_value();
    });
    wastes.push_back(
        {user == users.end() ? constant : *user,
         subject.BytesOf(constant.shape()),
         Cat(ShapeInMessage(constant.shape()), " is baked into the program")});
  }
  return Joined(wastes, kMebibyte);
}

}  // namespace hlo::internal
