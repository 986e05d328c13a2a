// What particular opcodes demand of a draft, and fill in.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "hlo/base/strings.h"
#include "hlo/builder/builder.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

const Shape& OperandShape(const Draft& draft, size_t index) {
  return draft.operands[index].shape();
}

// The data in the tuple that a transfer yields.
const Shape* FirstElement(const Shape& shape) {
  return shape.tuple_shapes().empty() ? nullptr : shape.tuple_shapes().data();
}

// XLA builds these from their data, whatever shape the text gives them.
std::optional<Shape> DerivedShape(const Draft& draft) {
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

// Of two shapes that are nested alike. Sparse values are written another way.
bool AreSparseAlike(const Shape& a, const Shape& b) {
  const auto is_sparse = [](const Shape& shape) {
    return shape.layout().format == LayoutFormat::kSparse;
  };
  return is_sparse(a) == is_sparse(b) &&
         std::ranges::equal(a.tuple_shapes(), b.tuple_shapes(), AreSparseAlike);
}

// An element that is read straight back from a tuple came from where it did.
HLO_OUT_OF_LINE void InheritOrigin(Draft& draft) {
  const absl::Span<const Instruction> elements = draft.operands[0].operands();
  const int64_t* index = draft.Get(attr::kIndex);
  if (draft.original || draft.Has(attr::kOrigin) || index == nullptr ||
      *index < 0 || *index >= std::ssize(elements)) {
    return;
  }
  for (const Attribute attribute : elements[*index].attributes()) {
    if (attribute.id() == attr::kOrigin) draft.Add(attribute);
  }
}

}  // namespace

bool Builder::DependsOnOperands(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  return InfoOf(opcode).Has(kDerivedShape) || IsAsync(opcode) ||
         opcode == Opcode::kConditional ||
         instruction.Has(attr::kOperandLayoutConstraints);
}

bool Builder::ApplyOpcodeRules(Draft& draft) {
  switch (draft.opcode) {
    case Opcode::kAsyncStart:
      return CompleteAsyncStart(draft);
    case Opcode::kAsyncUpdate:
    case Opcode::kAsyncDone:
      return CompleteAsyncLink(draft);
    case Opcode::kMap:
      MapOverAllDimensions(draft);
      return true;
    case Opcode::kGetTupleElement:
      if (draft.operands[0].opcode() == Opcode::kTuple) InheritOrigin(draft);
      return true;
    case Opcode::kConditional:
      return CheckConditional(draft);
    case Opcode::kConstant:
      return CheckConstant(draft);
    case Opcode::kCustomCall:
      return CheckLayoutConstraints(draft);
    case Opcode::kParameter:
      return !draft.Has(attr::kParameterReplication) || CheckReplication(draft);
    default:
      return !InfoOf(draft.opcode).Has(kDerivedShape) || DeriveShape(draft);
  }
}

// An empty list is as good as none.
void Builder::MapOverAllDimensions(Draft& draft) {
  const IntList* written = draft.Get(attr::kDimensions);
  if (written != nullptr && !written->empty()) return;
  IntList all(draft.shape->shape.dimensions().size());
  std::iota(all.begin(), all.end(), 0);
  draft.Remove(attr::kDimensions);
  draft.Add(module_.AddAttribute(attr::kDimensions, std::move(all)));
}

bool Builder::DeriveShape(Draft& draft) {
  if (draft.opcode == Opcode::kOutfeed && !draft.Has(attr::kOutfeedShape)) {
    draft.Add(
        module_.AddAttribute(attr::kOutfeedShape, OperandShape(draft, 0)));
  }
  const bool is_done = AsyncRoleOf(draft.opcode) == AsyncRole::kDone;
  if (is_done && draft.operands[0].opcode() == Opcode::kUnknown) {
    return Malformed(Part::Operand(0), "the operand is of another dialect");
  }
  const std::optional<Shape> derived = DerivedShape(draft);
  if (!derived) {
    return Malformed(is_done ? Part::Operand(0) : Part::ResultShape(),
                     Cat("the ", is_done ? "operand" : "result", " of ",
                         Quoted(OpcodeName(draft.opcode)),
                         " must be a tuple that starts with the data"));
  }
  if (derived->depth() > Shape::kMaxDepth ||
      derived->subshape_count() > Shape::kMaxSubshapes) {
    return Refuse(kLimitExceeded, Part::ResultShape(),
                  "the result is over the limits on the size of a tuple");
  }
  if (*derived != draft.shape->shape) draft.shape = Intern(*derived);
  return true;
}

// The type of the first operand says how the branches are given.
bool Builder::CheckConditional(const Draft& draft) {
  const Shape& selector = OperandShape(draft, 0);
  const bool is_predicate = selector.element_type() == ElementType::kPred;
  if (!selector.is_scalar() ||
      (!is_predicate && selector.element_type() != ElementType::kS32)) {
    return Malformed(Part::Operand(0),
                     Cat("the first operand must be pred[] or s32[], but is ",
                         ShapeInMessage(selector)));
  }
  if (draft.Has(attr::kTrueComputation) != is_predicate ||
      draft.Has(attr::kFalseComputation) != is_predicate ||
      draft.Has(attr::kBranchComputations) == is_predicate) {
    return Malformed(
        Part::OpcodeWord(),
        is_predicate ? "a conditional on pred[] takes 'true_computation' "
                       "and 'false_computation'"
                     : "a conditional on s32[] takes 'branch_computations'");
  }
  const ComputationList* branches = draft.Get(attr::kBranchComputations);
  // Names that were kept as RawText cannot be counted.
  if (branches == nullptr && !is_predicate) return true;
  const size_t count = branches == nullptr ? 2 : branches->size();
  return draft.operands.size() == count + 1 ||
         Refuse(kOperandCount, Part::OpcodeWord(),
                Cat("a conditional takes its selector and one operand a "
                    "branch, so ",
                    count + 1, ", but has ", draft.operands.size()));
}

bool Builder::CheckLayoutConstraints(const Draft& draft) {
  const ShapeList* constraints = draft.Get(attr::kOperandLayoutConstraints);
  if (constraints == nullptr) return true;
  if (constraints->size() != draft.operands.size()) {
    return Malformed(Part::Of(attr::kOperandLayoutConstraints),
                     Cat("'operand_layout_constraints' has ",
                         Counted(constraints->size(), "shape"), " for ",
                         Counted(draft.operands.size(), "operand")));
  }
  for (size_t i = 0; i < constraints->size(); ++i) {
    if (Compatible((*constraints)[i], OperandShape(draft, i))) continue;
    return Malformed(
        Part::Operand(i),
        Cat("operand ", i, " is ", ShapeInMessage(OperandShape(draft, i)),
            ", but its layout constraint is for ",
            (*constraints)[i].ToStringWithoutLayout()));
  }
  return true;
}

bool Builder::CheckReplication(const Draft& draft) {
  const BoolList* flags = draft.Get(attr::kParameterReplication);
  const int64_t leaves = draft.shape->shape.leaf_count();
  return flags == nullptr || std::ssize(*flags) == leaves ||
         Malformed(Part::Of(attr::kParameterReplication),
                   Cat("'parameter_replication' has ",
                       Counted(std::ssize(*flags), "flag"), " for ",
                       Counted(leaves, "array")));
}

bool Builder::CheckConstant(const Draft& draft) {
  const Shape& held = draft.Get(attr::kLiteral)->shape();
  return held == draft.shape->shape ||
         (EqualIgnoringLayout(held, draft.shape->shape) &&
          AreSparseAlike(held, draft.shape->shape)) ||
         Malformed(Part::ResultShape(),
                   Cat("a constant of shape ", draft.shape->shape.ToString(),
                       " cannot hold a value of ", held.ToString()));
}

}  // namespace hlo::internal
