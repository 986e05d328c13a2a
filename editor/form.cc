#include "hlo/editor/internal/form.h"

#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

bool ContinuesAsync(Opcode opcode) {
  return opcode == Opcode::kAsyncUpdate || opcode == Opcode::kAsyncDone;
}

// What an instruction asks of its operands.
struct Demands {
  template <typename WithGet>
  Demands(Opcode opcode, const WithGet& attributes)
      : opcode(opcode),
        layouts(attributes.Get(attr::kOperandLayoutConstraints)),
        has_branch_list(attributes.Find(attr::kBranchComputations)) {}

  absl::Status Check(size_t index, Opcode operand, const Shape& shape) const {
    if (layouts != nullptr && index < layouts->size() &&
        !Compatible((*layouts)[index], shape)) {
      return Refusal("operand ", index, " does not fit its layout constraint, ",
                     (*layouts)[index].ToString());
    }
    if (index > 0) return absl::OkStatus();
    if (ContinuesAsync(opcode) && operand != Opcode::kAsyncStart &&
        operand != Opcode::kAsyncUpdate) {
      return Refusal(OpcodeName(opcode),
                     " must follow an async-start or async-update");
    }
    if ((opcode == Opcode::kRecvDone || opcode == Opcode::kSendDone) &&
        (shape.tuple_shapes().empty() || operand == Opcode::kUnknown)) {
      return Refusal(OpcodeName(opcode), " takes the tuple of a transfer");
    }
    const auto selector =
        has_branch_list ? ElementType::kS32 : ElementType::kPred;
    if (opcode == Opcode::kConditional &&
        !(shape.is_scalar() && shape.element_type() == selector)) {
      return Refusal("these branches are chosen by a scalar ",
                     ElementTypeName(selector));
    }
    return absl::OkStatus();
  }

  Opcode opcode;
  const ShapeList* layouts;
  bool has_branch_list;
};

absl::Status CheckBranches(const Attributes& attributes) {
  const bool has_true = attributes.Find(attr::kTrueComputation) != nullptr;
  const bool has_false = attributes.Find(attr::kFalseComputation) != nullptr;
  const bool has_list = attributes.Find(attr::kBranchComputations) != nullptr;
  if (has_true == has_false && has_true != has_list) return absl::OkStatus();
  return Refusal(
      "conditional takes either true_computation and false_computation, or "
      "branch_computations");
}

absl::Status CheckUnknownNames(const Attributes& attributes) {
  std::set<std::string_view> names;
  for (const auto& [id, value] : attributes.entries()) {
    if (id != AttributeId::kUnknown) continue;
    const std::string_view name = value.As<RawText>()->name;
    if (!names.insert(name).second) {
      return Refusal(Quoted(name), " is given twice");
    }
  }
  if (names.size() <= kMostAttributes) return absl::OkStatus();
  return Refusal("the limit is ", kMostAttributes, " unknown attributes");
}

absl::Status CountRefusal(std::string_view what, size_t count, size_t needed) {
  return Refusal("there must be ", Counted(static_cast<int64_t>(needed), what),
                 ", not ", count);
}

}  // namespace

absl::Status CheckAttributeSet(Opcode opcode, const Attributes& attributes) {
  for (const AttributeUse& use : SchemaOf(opcode).uses()) {
    if (use.is_required() && attributes.Find(use.id) == nullptr) {
      return Refusal(OpcodeName(opcode), " needs the attribute ",
                     Quoted(AttributeName(use.id)));
    }
  }
  if (ContinuesAsync(opcode) &&
      (attributes.Find(attr::kCalls) ||
       attributes.Find(attr::kAsyncExecutionThread))) {
    return Refusal(OpcodeName(opcode),
                   " has its callee and thread from its async-start");
  }
  HLO_REFUSE_UNLESS(CheckUnknownNames(attributes));
  return opcode == Opcode::kConditional ? CheckBranches(attributes)
                                        : absl::OkStatus();
}

absl::Status Form::Check() const {
  HLO_REFUSE_UNLESS(CheckAttributeSet(opcode_, attributes_));
  HLO_REFUSE_UNLESS(CheckCounts());
  const Demands demands(opcode_, attributes_);
  for (size_t i = 0; i < operands_.size(); ++i) {
    HLO_REFUSE_UNLESS(
        demands.Check(i, operands_[i].opcode(), operands_[i].shape()));
  }
  return CheckResult();
}

absl::Status Form::CheckCounts() const {
  const ShapeList* layouts = attributes_.Get(attr::kOperandLayoutConstraints);
  if (layouts != nullptr && layouts->size() != operands_.size()) {
    return CountRefusal("layout constraint", layouts->size(), operands_.size());
  }
  const BoolList* flags = attributes_.Get(attr::kParameterReplication);
  if (flags != nullptr && std::ssize(*flags) != shape_.leaf_count()) {
    return CountRefusal("replication flag", flags->size(), shape_.leaf_count());
  }
  const ComputationList* list = attributes_.Get(attr::kBranchComputations);
  const size_t branches = list == nullptr ? 2 : list->size();
  if (opcode_ == Opcode::kConditional && operands_.size() != branches + 1) {
    return CountRefusal("operand", operands_.size(), branches + 1);
  }
  return absl::OkStatus();
}

absl::Status Form::CheckResult() const {
  const absl::Span<const Shape> parts = shape_.tuple_shapes();
  if (opcode_ == Opcode::kAsyncStart &&
      (parts.size() < 2 || !parts[0].is_tuple())) {
    return Refusal("async-start gives ((operands...), result, context...)");
  }
  if ((opcode_ == Opcode::kRecv || opcode_ == Opcode::kInfeed) &&
      parts.empty()) {
    return Refusal(OpcodeName(opcode_), " gives a tuple of its data and more");
  }
  const Literal* literal = attributes_.Get(attr::kLiteral);
  if (opcode_ == Opcode::kConstant && literal != nullptr &&
      !EqualIgnoringLayout(literal->shape(), shape_)) {
    return Refusal("a constant of shape ", shape_.ToString(),
                   " cannot hold a value of ", literal->shape().ToString());
  }
  return absl::OkStatus();
}

absl::Status CheckUserTakes(Instruction user, size_t index,
                            Instruction operand) {
  return Demands(user.opcode(), user)
      .Check(index, operand.opcode(), operand.shape());
}

absl::Status CheckUsersTake(absl::Span<const Instruction> users,
                            Instruction old, Opcode opcode,
                            const Shape& shape) {
  for (const Instruction user : users) {
    const Demands demands(user.opcode(), user);
    // Only layout constraints reach beyond the first operand.
    const auto operands =
        demands.layouts ? user.operands() : user.operands().first(1);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (operands[i] == old)
        HLO_REFUSE_UNLESS(demands.Check(i, opcode, shape));
    }
  }
  return absl::OkStatus();
}

}  // namespace hlo::internal
