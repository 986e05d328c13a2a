#include "hlo/tests/editor/random_editor.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "hlo/base/strings.h"

namespace hlo::test {

Computation RandomEditor::AnyComputation() {
  return random_() % 2 == 0 ? module_.entry() : OneOf(module_.computations());
}

Shape RandomEditor::AnyShape() {
  constexpr const char* kOthers[] = {"s32[7]", "f32[2,3]{0,1}", "pred[]", "()"};
  return random_() % 2 == 0 ? AnyIn(AnyComputation()).shape()
                            : ParseShape(OneOf(kOthers)).value();
}

std::pair<AttributeId, AttributeValue> RandomEditor::AnyAttribute(
    Computation computation) {
  const std::pair<AttributeId, AttributeValue> choices[] = {
      {attr::kControlPredecessors, InstructionList{AnyIn(computation)}},
      {attr::kToApply, AnyComputation()},
      {attr::kCalls, AnyComputation()},
      {attr::kDimensions, IntList(random_() % 2)},
      {attr::kAsyncExecutionThread, std::string("side")},
      {attr::kOperandLayoutConstraints, ShapeList{AnyShape()}},
      {attr::kParameterReplication, BoolList{true}},
      {attr::kSharding, Sharding()},
      {attr::kBackendConfig, BackendConfig{"a \"quoted\"\nline"}},
  };
  const auto others = AnyIn(computation).attributes();
  if (others.empty() || random_() % 3 != 0) return OneOf(choices);
  const Attribute other = OneOf(others);
  return {other.id(), other.value()};
}

absl::Status RandomEditor::AddLike(Instruction model) {
  std::vector<Instruction> operands;
  for (const Instruction operand : model.operands()) {
    operands.push_back(random_() % 2 == 0 ? operand : AnyIn(model.parent()));
  }
  InstructionOptions options = {.attributes = Attributes(model.attributes())};
  if (random_() % 3 != 0)
    options.shape = random_() % 2 == 0 ? model.shape() : AnyShape();
  const Opcode opcode =
      random_() % 4 == 0 ? OneOf(AllOpcodes()) : model.opcode();
  return editor_.AddInstruction(model.parent(), opcode, operands, options)
      .status();
}

absl::Status RandomEditor::Edit() {
  const Computation computation = AnyComputation();
  const Instruction a = AnyIn(computation);
  const Instruction b = AnyIn(computation);
  const ShapeChange change =
      random_() % 2 == 0 ? ShapeChange::kAllow : ShapeChange::kRefuse;
  const auto [id, value] = AnyAttribute(computation);
  const std::string name = internal::Cat("name.", random_() % 8);
  const size_t kind = random_() % 25;
  last_edit_ = internal::Cat("edit ", kind, " of ", a.name(), " and ", b.name(),
                             " with ", AttributeName(id));
  switch (kind) {
    case 0:
    case 1:
      return AddLike(a);
    case 2:
      return editor_.AddParameter(computation, AnyShape()).status();
    case 3:
      return editor_.Clone(a).status();
    case 4:
      return editor_.Clone(computation).status();
    case 5:
      return editor_.ReplaceOperand(a, random_() % 2, b, change);
    case 6:
      return editor_.ReplaceAllUses(a, b, change);
    case 7:
      return editor_.Replace(a, b, change);
    case 8:
      return editor_.MoveBefore(a, b);
    case 9:
      return editor_.SetRoot(a);
    case 10:
      return editor_.Rename(a, name);
    case 11:
      return editor_.Rename(computation, name);
    case 12:
    case 13:
      return editor_.SetShape(a, AnyShape());
    case 14:
    case 15:
      return editor_.SetAttribute(a, id, value);
    case 16:
      return editor_.RemoveAttribute(
          a, a.attributes().empty() ? "k" : OneOf(a.attributes()).name());
    case 17:
      return editor_.SetAttribute(computation, attr::kExecutionThread, "other");
    case 18:
      return editor_.SetMetadata(a, {.op_name = name});
    case 19:
      return editor_.Erase(a);
    case 20:
      return editor_.Erase(computation);
    case 21:
      return editor_.Inline(a).status();
    case 22:
      return editor_.EraseParameters({a});
    case 23:
      return editor_.EraseTupleElements(a,
                                        {static_cast<int64_t>(random_() % 2)});
    default:
      if (random_() % 4 == 0) editor_.RemoveDeadCode();
      if (random_() % 4 == 0) editor_.RemoveDebugInformation();
      return editor_.SetModuleAttribute(attr::kIsScheduled, random_() % 2 == 0);
  }
}

}  // namespace hlo::test
