#include "hlo/passes/watch/internal/unfolder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/lower.h"
#include "hlo/passes/lower/internal/steps.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

std::vector<const Shape*> LeavesOf(const Shape& shape) {
  std::vector<const Shape*> leaves;
  ForEachLeaf(shape, [&](const Shape& leaf, ShapeIndexView) {
    leaves.push_back(&leaf);
  });
  return leaves;
}

}  // namespace

Unfolder::Unfolder(const Module& original)
    : original_root_(original.entry().root()), module_(Clone(original)) {
  for (size_t c = 0; c < original.computations().size(); ++c) {
    const absl::Span<const Instruction> all =
        original.computations()[c].instructions();
    for (size_t i = 0; i < all.size(); ++i)
      originals_.emplace(module_.computations()[c].instructions()[i], all[i]);
  }
}

absl::Status Unfolder::Build() {
  MakeSynchronous(module_, composer_);
  for (const auto& [convert, bitcast] : SpellOutBitcasts(module_, composer_))
    originals_.emplace(convert, Instruction(originals_.at(bitcast)));
  const Computation entry = module_.entry();
  into_ = *composer_.editor().AddComputation();
  std::vector<Shadowed> arguments;
  for (const Instruction parameter : entry.parameters())
    arguments.push_back(Copy(parameter, {}));
  threaded_ = {Number(0)};
  Begin();
  for (size_t i = 0; i < arguments.size(); ++i)
    Show(entry.parameters()[i], {}, arguments[i]);
  const Shadowed result = Unfold(entry, arguments);
  if (!composer_.status().ok()) return composer_.status();
  composer_.Check(composer_.editor().SetRoot(End(result)));
  composer_.Check(composer_.editor().SetEntry(*into_));
  return composer_.status();
}

absl::StatusOr<Module> Unfolder::Run() {
  if (absl::Status status = Build(); !status.ok()) return status;
  composer_.editor().RemoveDeadCode();
  return LowerForRun(module_);
}

Shadowed Unfolder::Unfold(Computation computation,
                          absl::Span<const Shadowed> arguments) {
  unfolded_count_ += computation.instructions().size();
  if (++depth_ > kMostDepth || unfolded_count_ > kMostInstructions)
    composer_.Check(
        Refusal("the module's calls are too many or too deep to watch"));
  absl::flat_hash_map<Instruction, Shadowed> values;
  for (const Instruction each : computation.instructions()) {
    if (!composer_.status().ok()) return {into_->root()};
    std::vector<Shadowed> operands;
    // A tuple may be wide, and one element is all that is wanted of it.
    if (each.opcode() == Opcode::kGetTupleElement) {
      values.emplace(each, ElementOf(values.at(each.operands()[0]),
                                     *each.Get(attr::kIndex)));
      continue;
    }
    for (const Instruction operand : each.operands())
      operands.push_back(values.at(operand));
    values.emplace(each, each.opcode() == Opcode::kParameter
                             ? arguments[*each.Get(attr::kParameterNumber)]
                             : UnfoldOne(each, operands));
  }
  --depth_;
  return values.at(computation.root());
}

Shadowed Unfolder::ElementOf(const Shadowed& tuple, int64_t index) {
  const absl::Span<const Shape> shapes = tuple.value.shape().tuple_shapes();
  auto first = tuple.shadows.begin();
  for (const Shape& earlier : shapes.first(index))
    first += earlier.leaf_count();
  const bool is_at_hand = tuple.value.opcode() == Opcode::kTuple;
  return {is_at_hand ? tuple.value.operands()[index]
                     : composer_.Element(tuple.value, index),
          {first, first + shapes[index].leaf_count()}};
}

Shadowed Unfolder::UnfoldOne(Instruction instruction,
                             absl::Span<const Shadowed> operands) {
  const Opcode opcode = instruction.opcode();
  if (opcode == Opcode::kWhile) return UnfoldLoop(instruction, operands[0]);
  if (opcode == Opcode::kConditional)
    return UnfoldBranches(instruction, operands);
  if (opcode == Opcode::kCall || opcode == Opcode::kFusion) {
    const auto original = originals_.find(instruction);
    const bool is_call =
        opcode == Opcode::kCall && original != originals_.end();
    const std::optional<Instruction> outer =
        std::exchange(caller_, is_call ? original->second : caller_);
    Shadowed result = Unfold(instruction.callees()[0], operands);
    caller_ = outer;
    return result;
  }
  Shadowed made = Copy(instruction, operands);
  if (opcode == Opcode::kTuple) {
    made.shadows.clear();
    for (const Shadowed& operand : operands)
      made.shadows.insert(made.shadows.end(), operand.shadows.begin(),
                          operand.shadows.end());
  } else if (opcode == Opcode::kCopy ||
             AsyncRoleOf(opcode) != AsyncRole::kNone ||
             AllocationOf(instruction) == Allocation::kAlias) {
    if (!operands.empty() && operands[0].shadows.size() == made.shadows.size())
      made.shadows = operands[0].shadows;
  } else {
    Show(instruction, operands, made);
  }
  return made;
}

Shadowed Unfolder::Copy(Instruction instruction,
                        absl::Span<const Shadowed> operands) {
  InstructionList values;
  for (const Shadowed& operand : operands) values.push_back(operand.value);
  Attributes attributes(instruction.attributes());
  attributes.Remove(attr::kControlPredecessors);
  Shadowed copy = {Emit(instruction.opcode(), values,
                        {std::move(attributes), instruction.shape()})};
  copy.shadows.resize(instruction.shape().leaf_count());
  return copy;
}

// What moves elements for a bitcast has no original, and is never an origin.
void Unfolder::Show(Instruction instruction,
                    absl::Span<const Shadowed> operands, Shadowed& made) {
  int64_t count = 0;
  for (const Shape* leaf : LeavesOf(instruction.shape())) {
    constexpr int64_t kMostElements = int64_t{1} << 38;
    const int64_t elements =
        leaf->is_array() ? ElementCount(*leaf).value_or(kMostElements) : 0;
    if (!leaf->is_static() || elements >= kMostElements - count)
      return composer_.Check(
          Refusal(Quoted(instruction.name()),
                  " cannot be watched, as its size is dynamic or vast"));
    count += elements;
  }
  const auto is_float = [](const Shape* leaf) { return HoldsFloats(*leaf); };
  if (count == 0 ||
      std::ranges::none_of(LeavesOf(instruction.shape()), is_float) ||
      !composer_.status().ok())
    return;
  const auto original = originals_.find(instruction);
  const ElementOrigin site = {
      original == originals_.end() ? original_root_ : original->second, caller_,
      element_count_, loop_count_};
  sites_.push_back(site);
  element_count_ += count;
  Observe(site, operands, made);
}

Shadowed Unfolder::UnfoldLoop(Instruction loop, const Shadowed& start) {
  threaded_.push_back(Number(0));
  ++loop_count_;
  const Instruction state = Pack(start);
  const Computation condition =
      NewComputation(state.shape(), [&](Instruction packed) {
        return Emit(
            Opcode::kCall, {composer_.Element(packed, 0)},
            {Attributes().Set(attr::kToApply, *loop.Get(attr::kCondition))});
      });
  const Computation body =
      NewComputation(state.shape(), [&](Instruction packed) {
        const Shadowed argument = Unpack(packed);
        threaded_[0] = Emit(Opcode::kAdd, {clock(), Number(1)});
        const Shadowed result = Unfold(*loop.Get(attr::kBody), {argument});
        threaded_.back() = Emit(Opcode::kAdd, {threaded_.back(), Number(1)});
        return Pack(result);
      });
  Shadowed end = Unpack(Emit(
      Opcode::kWhile, {state},
      {Attributes().Set(attr::kCondition, condition).Set(attr::kBody, body),
       state.shape()}));
  --loop_count_;
  threaded_.pop_back();
  return end;
}

Shadowed Unfolder::UnfoldBranches(Instruction conditional,
                                  absl::Span<const Shadowed> operands) {
  InstructionList packed = {operands[0].value};
  ComputationList branches;
  for (const Computation branch : conditional.callees()) {
    packed.push_back(Pack(operands[packed.size()]));
    branches.push_back(
        NewComputation(packed.back().shape(), [&](Instruction argument) {
          return Pack(Unfold(branch, {Unpack(argument)}));
        }));
  }
  InstructionOptions options = {.shape = branches[0].root().shape()};
  if (operands[0].value.shape().element_type() == ElementType::kPred) {
    options.attributes.Set(attr::kTrueComputation, branches[0])
        .Set(attr::kFalseComputation, branches[1]);
  } else {
    options.attributes.Set(attr::kBranchComputations, branches);
  }
  return Unpack(Emit(Opcode::kConditional, packed, options));
}

Instruction Unfolder::Pack(const Shadowed& value) {
  InstructionList all = {value.value};
  const std::vector<const Shape*> leaves = LeavesOf(value.value.shape());
  for (size_t i = 0;
       i < leaves.size() && has_shadows() && composer_.status().ok(); ++i) {
    if (HoldsFloats(*leaves[i]))
      all.push_back(ShadowOrNone(value.shadows[i], *leaves[i]));
  }
  all.insert(all.end(), threaded_.begin(), threaded_.end());
  return Emit(Opcode::kTuple, all);
}

Shadowed Unfolder::Unpack(Instruction tuple) {
  int64_t next = 0;
  Shadowed value = {composer_.Element(tuple, next++)};
  for (const Shape* leaf : LeavesOf(value.value.shape()))
    value.shadows.push_back(
        has_shadows() && HoldsFloats(*leaf)
            ? std::optional(composer_.Element(tuple, next++))
            : std::nullopt);
  for (Instruction& each : threaded_) each = composer_.Element(tuple, next++);
  return value;
}

Computation Unfolder::NewComputation(
    const Shape& parameter,
    absl::FunctionRef<Instruction(Instruction)> emit_root) {
  const InstructionList outer_threaded = threaded_;
  const Computation computation = *composer_.editor().AddComputation();
  const std::optional<Computation> outer = std::exchange(into_, computation);
  composer_.Check(composer_.editor().SetRoot(emit_root(Parameter(parameter))));
  into_ = outer;
  threaded_ = outer_threaded;
  return computation;
}

Instruction Unfolder::Parameter(const Shape& shape) {
  return Emit(Opcode::kParameter, {},
              {Attributes().Set(attr::kParameterNumber,
                                std::ssize(into_->parameters())),
               shape});
}

Instruction Unfolder::Constant(const Literal& value) {
  return Emit(Opcode::kConstant, {},
              {Attributes().Set(attr::kLiteral, value), value.shape()});
}

Instruction Unfolder::Number(int64_t value) {
  const auto known = numbers_.find(std::pair(*into_, value));
  if (known != numbers_.end()) return known->second;
  return numbers_
      .emplace(std::pair(*into_, value),
               Constant(*Literal::FromValues<int64_t>(
                   ArrayOf(ElementType::kS64, {}), {value})))
      .first->second;
}

Instruction Unfolder::Spread(Instruction scalar, const Shape& like) {
  if (like.is_scalar()) return scalar;
  return Emit(Opcode::kBroadcast, {scalar},
              {Attributes().Set(attr::kDimensions, {}),
               ArrayOf(scalar.shape().element_type(), like.dimensions())});
}

Instruction Unfolder::Compare(Instruction a, ComparisonDirection direction,
                              Instruction b) {
  return Emit(Opcode::kCompare, {a, b},
              {Attributes().Set(attr::kDirection, direction)});
}

Computation Unfolder::Combiner(Opcode opcode, ElementType type) {
  const auto known = combiners_.find(std::pair(opcode, type));
  if (known != combiners_.end()) return known->second;
  const Computation made =
      NewComputation(ArrayOf(type, {}), [&](Instruction first) {
        const Instruction second = Parameter(first.shape());
        return opcode == Opcode::kParameter ? second
                                            : Emit(opcode, {first, second});
      });
  return combiners_.emplace(std::pair(opcode, type), made).first->second;
}

Instruction Unfolder::Reduce(Instruction array, Opcode combiner,
                             Instruction start,
                             std::optional<IntList> dimensions) {
  if (!dimensions) {
    dimensions.emplace(array.shape().rank());
    std::iota(dimensions->begin(), dimensions->end(), 0);
  }
  if (dimensions->empty()) return array;
  return Emit(Opcode::kReduce, {array, start},
              {Attributes()
                   .Set(attr::kDimensions, *std::move(dimensions))
                   .Set(attr::kToApply,
                        Combiner(combiner, start.shape().element_type()))});
}

InstructionList Unfolder::ArraysOf(Instruction value) {
  if (!value.shape().is_tuple()) return {value};
  InstructionList arrays;
  for (int64_t i = 0; i < std::ssize(value.shape().tuple_shapes()); ++i)
    std::ranges::copy(ArraysOf(composer_.Element(value, i)),
                      std::back_inserter(arrays));
  return arrays;
}

}  // namespace hlo::internal
