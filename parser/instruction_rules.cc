// What is settled once an instruction has been read: the rules that XLA's
// parser enforces, and the parts that the text may leave out.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

const Shape& OperandShape(const InstructionDraft& draft, size_t index) {
  return draft.operands[index].shape();
}

// The data in the tuple that a transfer yields.
const Shape* FirstElement(const Shape& shape) {
  return shape.tuple_shapes().empty() ? nullptr : shape.tuple_shapes().data();
}

// XLA builds these from their data, whatever shape the text gives them.
std::optional<Shape> DerivedShape(const InstructionDraft& draft) {
  Shape token = MakeTokenShape();
  const auto transfer = [&](const Shape* data,
                            bool has_context) -> std::optional<Shape> {
    if (data == nullptr) return std::nullopt;
    if (!has_context) return UncheckedTuple({*data, token});
    return UncheckedTuple(
        {*data, UncheckedArray(ElementType::kU32, {}), token});
  };
  switch (draft.opcode) {
    case Opcode::kAddDependency:
      return OperandShape(draft, 0);
    case Opcode::kSend:
      return transfer(&OperandShape(draft, 0), true);
    case Opcode::kRecv:
      return transfer(FirstElement(draft.shape->shape), true);
    case Opcode::kRecvDone:
      return transfer(FirstElement(OperandShape(draft, 0)), false);
    case Opcode::kInfeed:
      return transfer(FirstElement(draft.shape->shape), false);
    default:
      return token;
  }
}

// An element that is read straight back from a tuple came from where it did.
void InheritOrigin(InstructionDraft& draft) {
  const absl::Span<const Instruction> elements = draft.operands[0].operands();
  const int64_t* index = draft.Get(attr::kIndex);
  if (draft.Has(attr::kOrigin) || index == nullptr || *index < 0 ||
      *index >= std::ssize(elements)) {
    return;
  }
  for (const Attribute attribute : elements[*index].attributes()) {
    if (attribute.id() == attr::kOrigin) draft.Add(attribute);
  }
}

}  // namespace

bool ModuleParser::Refuse(const InstructionDraft& draft,
                          std::string_view message) {
  return reader_.Fail(kMalformedInstruction, draft.opcode_text, message);
}

bool ModuleParser::Complete(InstructionDraft& draft) {
  if (IsAsync(draft.opcode)) return CompleteAsync(draft);
  if (draft.opcode == Opcode::kBroadcast && !draft.Has(attr::kDimensions) &&
      draft.operands.size() == 1 && OperandShape(draft, 0).is_scalar()) {
    AddAttribute(draft, attr::kDimensions, IntList());
  }
  if (!InfoOf(draft.opcode).arity.Allows(draft.operands.size()) ||
      !draft.seen.ContainsAll(draft.schema->required())) {
    if (IsRetiredForm(draft)) return KeepRetiredForm(draft);
    return CheckOperandCount(draft) && CheckRequiredAttributes(draft);
  }
  return (draft.shape != nullptr || InferResultShape(draft)) &&
         ApplyOpcodeRules(draft);
}

bool ModuleParser::CheckOperandCount(const InstructionDraft& draft) {
  const Arity arity = InfoOf(draft.opcode).arity;
  return arity.Allows(draft.operands.size()) ||
         reader_.Fail(kOperandCount, draft.opcode_text,
                      Cat(Quoted(draft.opcode_text), " takes ",
                          arity.is_variadic ? "at least " : "",
                          Counted(arity.least, "operand"), ", but has ",
                          draft.operands.size()));
}

bool ModuleParser::CheckRequiredAttributes(const InstructionDraft& draft) {
  for (const AttributeUse& use : draft.schema->uses()) {
    if (use.presence != Presence::kRequired || draft.Has(use.id)) continue;
    std::string message =
        Cat(Quoted(draft.opcode_text), " needs the attribute ",
            Quoted(AttributeName(use.id)));
    if (draft.foreign.empty()) {
      return reader_.Fail(kMissingAttribute, draft.opcode_text, message);
    }
    const std::string_view misspelt = draft.foreign.front().name;
    Append(&message, ", and does not take ", Quoted(misspelt));
    return reader_.Fail(kMissingAttribute, misspelt, message);
  }
  return true;
}

bool ModuleParser::InferResultShape(InstructionDraft& draft) {
  std::vector<Shape> operands;
  operands.reserve(draft.operands.size());
  for (const Instruction operand : draft.operands) {
    operands.push_back(operand.shape());
  }
  const absl::StatusOr<Shape> shape =
      InferShape(draft.opcode, operands, Attributes(draft.attributes));
  if (!shape.ok()) {
    return reader_.Fail(kMissingShape, draft.opcode_text,
                        Cat("no shape is written, and none can be inferred: ",
                            shape.status().message()));
  }
  draft.shape = module_->AddShape(*shape);
  return true;
}

bool ModuleParser::ApplyOpcodeRules(InstructionDraft& draft) {
  switch (draft.opcode) {
    case Opcode::kSendDone:
    case Opcode::kRecvDone:
      if (Access::Record(draft.operands[0]).is_damaged) return false;
      return IsRetiredForm(draft) ? KeepRetiredForm(draft) : DeriveShape(draft);
    case Opcode::kOutfeed:
      if (!draft.Has(attr::kOutfeedShape)) {
        AddAttribute(draft, attr::kOutfeedShape, OperandShape(draft, 0));
      }
      return DeriveShape(draft);
    case Opcode::kAddDependency:
    case Opcode::kAfterAll:
    case Opcode::kInfeed:
    case Opcode::kRecv:
    case Opcode::kSend:
      return DeriveShape(draft);
    case Opcode::kMap:
      MapOverAllDimensions(draft);
      return true;
    case Opcode::kGetTupleElement:
      if (draft.operands[0].opcode() == Opcode::kTuple) InheritOrigin(draft);
      return true;
    case Opcode::kConditional:
      return CheckConditional(draft);
    case Opcode::kCustomCall:
      return CheckLayoutConstraints(draft);
    case Opcode::kParameter:
      return CheckReplication(draft);
    default:
      return true;
  }
}

// An empty list is as good as none.
void ModuleParser::MapOverAllDimensions(InstructionDraft& draft) {
  const IntList* written = draft.Get(attr::kDimensions);
  if (written != nullptr && !written->empty()) return;
  IntList all(draft.shape->shape.dimensions().size());
  std::iota(all.begin(), all.end(), 0);
  draft.Remove(attr::kDimensions);
  AddAttribute(draft, attr::kDimensions, std::move(all));
}

bool ModuleParser::DeriveShape(InstructionDraft& draft) {
  const std::optional<Shape> derived = DerivedShape(draft);
  if (!derived) {
    return Refuse(
        draft,
        Cat("the ", draft.opcode == Opcode::kRecvDone ? "operand" : "result",
            " of ", Quoted(draft.opcode_text),
            " must be a tuple that starts with the data"));
  }
  if (*derived == draft.shape->shape) return true;
  if (derived->depth() > Shape::kMaxDepth ||
      derived->subshape_count() > Shape::kMaxSubshapes) {
    return reader_.Fail(kLimitExceeded, draft.opcode_text,
                        "the result is over the limits on the size of a tuple");
  }
  if (!Compatible(*derived, draft.shape->shape)) {
    reader_.Warn(kIgnoredText, draft.shape_text,
                 Cat("the shape of ", Quoted(draft.opcode_text),
                     " follows from its data, and replaces the one written"));
  }
  draft.shape = module_->AddShape(*derived);
  return true;
}

// The type of the first operand says how the branches are given.
bool ModuleParser::CheckConditional(const InstructionDraft& draft) {
  const Shape& selector = OperandShape(draft, 0);
  const bool is_predicate = selector.element_type() == ElementType::kPred;
  if (!selector.is_scalar() ||
      (!is_predicate && selector.element_type() != ElementType::kS32)) {
    return Refuse(draft,
                  Cat("the first operand must be pred[] or s32[], but is ",
                      selector.ToStringWithoutLayout()));
  }
  if (draft.Has(attr::kTrueComputation) != is_predicate ||
      draft.Has(attr::kFalseComputation) != is_predicate ||
      draft.Has(attr::kBranchComputations) == is_predicate) {
    return Refuse(draft,
                  is_predicate
                      ? "a conditional on pred[] takes 'true_computation' "
                        "and 'false_computation'"
                      : "a conditional on s32[] takes 'branch_computations'");
  }
  const ComputationList* branches = draft.Get(attr::kBranchComputations);
  const size_t count = branches == nullptr ? 2 : branches->size();
  return draft.operands.size() == count + 1 ||
         reader_.Fail(kOperandCount, draft.opcode_text,
                      Cat("a conditional takes its selector and one operand a "
                          "branch, so ",
                          count + 1, ", but has ", draft.operands.size()));
}

bool ModuleParser::CheckLayoutConstraints(const InstructionDraft& draft) {
  const ShapeList* constraints = draft.Get(attr::kOperandLayoutConstraints);
  if (constraints == nullptr) return true;
  if (constraints->size() != draft.operands.size()) {
    return Refuse(draft, Cat("'operand_layout_constraints' has ",
                             Counted(constraints->size(), "shape"), " for ",
                             Counted(draft.operands.size(), "operand")));
  }
  for (size_t i = 0; i < constraints->size(); ++i) {
    if (Compatible((*constraints)[i], OperandShape(draft, i))) continue;
    return Refuse(draft, Cat("operand ", i, " is ",
                             OperandShape(draft, i).ToStringWithoutLayout(),
                             ", but its layout constraint is for ",
                             (*constraints)[i].ToStringWithoutLayout()));
  }
  return true;
}

bool ModuleParser::CheckReplication(const InstructionDraft& draft) {
  const BoolList* flags = draft.Get(attr::kParameterReplication);
  const int64_t leaves = draft.shape->shape.leaf_count();
  return flags == nullptr || std::ssize(*flags) == leaves ||
         Refuse(draft, Cat("'parameter_replication' has ",
                           Counted(std::ssize(*flags), "flag"), " for ",
                           Counted(leaves, "array")));
}

}  // namespace hlo::internal
