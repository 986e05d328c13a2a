// A loop's array that is copied on every trip, since it is updated while its
// old value is still to be read.

#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {
namespace {

// Some backends wrap a copy in a fusion. One that changes the layout has
// another cause.
bool IsPlainCopy(Instruction instruction) {
  const Computation* fused = instruction.Get(attr::kCalls);
  const bool copies = instruction.opcode() == Opcode::kCopy ||
                      (fused != nullptr && fused->instructions().size() == 2 &&
                       fused->root().opcode() == Opcode::kCopy);
  return copies && instruction.operands().size() == 1 &&
         instruction.shape() == instruction.operands()[0].shape();
}

// Some backends scatter with an inner loop, which gets the array in a tuple.
bool WritesInto(Instruction user, Instruction array) {
  if (user.opcode() == Opcode::kTuple)
    return !user.users().empty() &&
           user.users()[0].opcode() == Opcode::kWhile &&
           user.users()[0].op_name().find("/scatter") != std::string_view::npos;
  const Computation* fused = user.Get(attr::kCalls);
  const Instruction update = fused == nullptr ? user : Unaliased(fused->root());
  if (UpdatedOperandCount(update) == 0 || update.operands().empty())
    return false;
  const std::optional<size_t> position =
      fused == nullptr ? 0 : ParameterBehind(update.operands()[0]);
  return position && *position < user.operands().size() &&
         user.operands()[*position] == array;
}

std::optional<Waste> WasteOfCarried(Instruction carried, Subject& subject) {
  std::vector<Instruction> versions = {carried};
  std::optional<Instruction> writer;
  std::optional<Instruction> reader;
  for (size_t i = 0; i < versions.size(); ++i) {
    for (const Instruction user : versions[i].users()) {
      if (IsPlainCopy(user)) {
        versions.push_back(user);
      } else if (!writer && WritesInto(user, versions[i])) {
        writer = user;
      } else if (user != writer && !user.is_root()) {
        reader = user;
      }
    }
  }
  if (versions.size() == 1 || !writer || !reader) return std::nullopt;
  const std::string where = SourceLabel(*reader);
  return Waste{
      *writer,
      subject.BytesOf(carried.shape()) * (std::ssize(versions) - 1) *
          subject.contexts().Around(carried).executions,
      Cat(ShapeInMessage(carried.shape()), " is updated while ",
          where.empty() ? reader->name() : where, " reads its old value")};
}

}  // namespace

std::vector<Finding> FindCopiesInLoops(Subject& subject, Subject*) {
  const auto is_carried = [&](Instruction each) {
    return each.opcode() == Opcode::kGetTupleElement &&
           each.operands()[0].opcode() == Opcode::kParameter &&
           !subject.contexts().Around(each).loops.empty() &&
           subject.BytesOf(each.shape()).value() >= kMebibyte;
  };
  std::vector<Waste> wastes;
  for (const Instruction carried : subject.Where(is_carried)) {
    if (std::optional<Waste> waste = WasteOfCarried(carried, subject))
      wastes.push_back(*std::move(waste));
  }
  return Joined(wastes, kMebibyte);
}

}  // namespace hlo::internal
