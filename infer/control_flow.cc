// The rules of tuples, tokens and operations that run other computations.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

bool RequireArgument(Operation& op, size_t operand, Computation callee,
                     size_t number) {
  const Instruction parameter = callee.parameters()[number];
  const Shape& argument = op.operand(operand);
  return op.Same(parameter.shape(), argument) ||
         op.BadCallee(Part::Operand(operand), parameter,
                      "parameter {} of {} is {}, but is passed {}{}", number,
                      callee, parameter.shape(), argument,
                      Difference(parameter.shape(), argument));
}

bool RequireSoleArgument(Operation& op, size_t operand, AttributeId id,
                         Computation callee) {
  return RequireParameterCount(op, id, callee, 1, "a tuple, to pass more") &&
         RequireArgument(op, operand, callee, 0);
}

// The branches in order, each with the attribute that names it.
using Branches = absl::InlinedVector<std::pair<AttributeId, Computation>, 2>;

bool CollectBranches(Operation& op, Branches& branches) {
  if (const ComputationList* list = op.Find(attr::kBranchComputations)) {
    for (const Computation branch : *list) {
      branches.emplace_back(attr::kBranchComputations, branch);
    }
  } else {
    for (const auto key : {attr::kTrueComputation, attr::kFalseComputation}) {
      const Computation* branch = op.Find(key);
      if (branch == nullptr) {
        return op.BadAttribute(key, "conditional needs {} or {}", key.id,
                               attr::kBranchComputations.id);
      }
      branches.emplace_back(key, *branch);
    }
  }
  if (branches.size() + 1 != op.operand_count()) {
    return op.BadOperandCount(
        "conditional takes a selector and an operand for each branch: {} "
        "operands, not {}",
        branches.size() + 1, op.operand_count());
  }
  const Shape& selector = op.operand(0);
  if (IsScalarOf(selector, ElementType::kS32)) return true;
  if (!IsScalarOf(selector, ElementType::kPred)) {
    return op.BadOperand(0, "a branch is selected by pred[] or s32[], not {}",
                         selector);
  }
  return branches.size() == 2 ||
         op.BadOperand(0, "pred[] selects between 2 branches, not {}",
                       branches.size());
}

// `shape`, made dynamic wherever the compatible `other` is.
Shape AsDynamicAs(const Shape& shape, const Shape& other) {
  if (other.is_static() || shape.is_buffer()) return shape;
  if (shape.is_tuple()) {
    std::vector<Shape> elements;
    for (size_t i = 0; i < shape.tuple_shapes().size(); ++i) {
      elements.push_back(
          AsDynamicAs(shape.tuple_shapes()[i], other.tuple_shapes()[i]));
    }
    return UncheckedTuple(std::move(elements));
  }
  Extents extents = ExtentsOf(shape);
  for (int64_t i = 0; i < shape.rank(); ++i) {
    extents[i].is_dynamic |= other.is_dynamic_dimension(i);
  }
  return Resized(shape, extents);
}

}  // namespace

bool RequireArguments(Operation& op, AttributeKey<Computation> key) {
  const Computation callee = op.Get(key);
  const size_t count = callee.parameters().size();
  if (!RequireParameterCount(op, key, callee, op.operand_count(),
                             "one for each operand")) {
    // A fusion may have operands to spare, and an async-start too few.
    const Opcode excused =
        op.operand_count() > count ? Opcode::kFusion : Opcode::kAsyncStart;
    if (op.opcode() != excused) return false;
    op.WarnUnless(false);
  }
  for (size_t i = 0; i < std::min(count, op.operand_count()); ++i) {
    if (!RequireArgument(op, i, callee, i)) return false;
  }
  return true;
}

Inferred InferDeclared(Operation& op) {
  if (!RequireDeclared(op)) return Failed();
  return *op.declared();
}

Inferred InferConstant(Operation& op) {
  const Literal* literal = op.Find(attr::kLiteral);
  if (literal == nullptr || op.declared() != nullptr) return InferDeclared(op);
  return literal->shape();
}

Inferred InferIdentity(Operation& op) { return op.operand(0); }

Inferred InferTuple(Operation& op) {
  // Making a tuple costs far more than comparing one.
  const Shape* declared = op.declared();
  bool is_declared = declared != nullptr && declared->is_tuple() &&
                     declared->tuple_shapes().size() == op.operand_count();
  for (size_t i = 0; is_declared && i < op.operand_count(); ++i) {
    is_declared = op.Same(declared->tuple_shapes()[i], op.operand(i));
  }
  return is_declared ? *declared : UncheckedTuple(OperandShapes(op));
}

Inferred InferGetTupleElement(Operation& op) {
  const Shape& tuple = op.operand(0);
  if (!tuple.is_tuple()) {
    return op.BadOperand(0, "get-tuple-element needs a tuple, not {}", tuple);
  }
  const int64_t index = op.Get(attr::kIndex);
  if (index < 0 || index >= std::ssize(tuple.tuple_shapes())) {
    return op.BadAttribute(attr::kIndex, "there is no element {}: {} has {}",
                           index, tuple,
                           Count(tuple.tuple_shapes().size(), "element"));
  }
  return tuple.tuple_shapes()[index];
}

// It may wait for any value, not only for tokens.
Inferred InferAfterAll(Operation& /*op*/) { return MakeTokenShape(); }

Inferred InferAddDependency(Operation& op) {
  if (op.declared() != nullptr && !RequireToken(op, 1)) return Failed();
  return op.operand(0);
}

Inferred InferCall(Operation& op) {
  const auto key =
      op.opcode() == Opcode::kFusion ? attr::kCalls : attr::kToApply;
  if (!RequireArguments(op, key)) return Failed();
  return op.Get(key).root().shape();
}

Inferred InferWhile(Operation& op) {
  const Computation body = op.Get(attr::kBody);
  const Computation condition = op.Get(attr::kCondition);
  if (!RequireSoleArgument(op, 0, attr::kBody, body) ||
      !RequireSoleArgument(op, 0, attr::kCondition, condition) ||
      !RequirePredicateRoot(op, attr::kCondition, condition)) {
    return Failed();
  }
  const Shape& state = op.operand(0);
  const Shape& next = body.root().shape();
  op.WarnUnless(
      op.Same(state, next) ||
      op.BadCallee(
          Part::Of(attr::kBody), body.root(),
          "the body {} must return the loop's state {}, but returns {}{}", body,
          state, next, Difference(state, next)));
  return op.declared() == nullptr ? state : next;
}

Inferred InferConditional(Operation& op) {
  Branches branches;
  if (!CollectBranches(op, branches)) return Failed();
  const Computation first = branches.front().second;
  Shape result = first.root().shape();
  for (size_t i = 0; i < branches.size(); ++i) {
    const auto [id, branch] = branches[i];
    if (!RequireSoleArgument(op, i + 1, id, branch)) return Failed();
    const Shape& returned = branch.root().shape();
    if (!op.Same(result, returned)) {
      return op.BadCallee(Part::Of(id), branch.root(),
                          "the branch {} returns {}, but {} returns {}{}",
                          first, result, branch, returned,
                          Difference(result, returned));
    }
    if (op.declared() == nullptr) result = AsDynamicAs(result, returned);
  }
  return result;
}

Inferred InferCustomCall(Operation& op) {
  const ShapeList* layouts = op.Find(attr::kOperandLayoutConstraints);
  if (layouts == nullptr) return InferDeclared(op);
  if (layouts->size() != op.operand_count()) {
    return op.BadAttribute(attr::kOperandLayoutConstraints,
                           "operand_layout_constraints lists {} for {}",
                           Count(layouts->size(), "shape"),
                           Count(op.operand_count(), "operand"));
  }
  for (size_t i = 0; i < op.operand_count(); ++i) {
    if (Compatible((*layouts)[i], op.operand(i))) continue;
    return op.BadOperand(i, "operand {} is constrained to {}, but is {}", i,
                         (*layouts)[i], op.operand(i));
  }
  return InferDeclared(op);
}

}  // namespace hlo::internal
