// One function for each old form that needs new instructions or shapes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/pruning.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/upgrade/internal/rewriter.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

bool IsOldForm(Instruction instruction) {
  return instruction.opcode() == Opcode::kUnknown;
}

bool HasOperands(Rewriter& rewriter, Instruction old, size_t count) {
  if (old.operands().size() == count) return true;
  rewriter.Fail(
      Cat("it needs ", Counted(static_cast<int64_t>(count), "operand")));
  return false;
}

// Returns the operands' element types. Unless there are operands and all are
// arrays, it reports a failure and returns none.
std::vector<ElementType> OperandTypes(Rewriter& rewriter, Instruction old) {
  std::vector<ElementType> types;
  for (const Instruction operand : old.operands()) {
    types.push_back(operand.shape().element_type());
  }
  if (!types.empty() && std::ranges::all_of(types, IsArrayType)) return types;
  rewriter.Fail("it needs operands that are arrays");
  return {};
}

// ---- Broadcasts ----

// Gives `value` the dimensions of `target` and keeps its element type.
Instruction AddBroadcast(Rewriter& rewriter, Instruction value,
                         const Shape& target, Attributes attributes = {}) {
  const Shape from = value.shape();
  bool fits = from.is_array() && target.is_array() &&
              (from.rank() == 0 || from.rank() == target.rank());
  IntList kept;
  IntList kept_sizes;
  for (int64_t d = 0; fits && d < from.rank(); ++d) {
    if (from.dimensions()[d] == target.dimensions()[d]) {
      kept.push_back(d);
      kept_sizes.push_back(from.dimensions()[d]);
    } else {
      fits = from.dimensions()[d] == 1;
    }
  }
  if (!fits) {
    rewriter.Fail(Cat(from.ToStringWithoutLayout(), " cannot be broadcast to ",
                      target.ToStringWithoutLayout()));
    return value;
  }
  const ElementType type = from.element_type();
  if (std::ssize(kept) != from.rank()) {
    value = rewriter.Add("reshape", Opcode::kReshape, {value},
                         rewriter.OrFail(MakeArrayShape(type, kept_sizes)));
  }
  // Tiles and element sizes belong to a type.
  const Shape shape =
      type == target.element_type()
          ? target
          : rewriter.OrFail(MakeDenseShape(type, target.dimensions(),
                                           target.layout().minor_to_major));
  return rewriter.Add("broadcast", Opcode::kBroadcast, {value}, shape,
                      attributes.Set(attr::kDimensions, std::move(kept)));
}

void MakeBroadcastsExplicit(Rewriter& rewriter, Instruction old) {
  const Shape& result = old.shape();
  // Dynamic dimensions came after implicit broadcasts had gone.
  if (!result.is_array() || !result.is_static()) return;
  std::vector<std::pair<size_t, Instruction>> broadcasts;
  for (size_t i = 0; i < old.operands().size(); ++i) {
    const Instruction operand = old.operands()[i];
    const Shape& shape = operand.shape();
    if (shape.is_array() && !SameDimensions(shape, result)) {
      broadcasts.emplace_back(i, AddBroadcast(rewriter, operand, result));
    }
  }
  for (const auto& [i, broadcast] : broadcasts)
    rewriter.SetOperand(i, broadcast);
}

void UpgradeBroadcastDimOne(Rewriter& rewriter, Instruction old) {
  if (!HasOperands(rewriter, old, 1)) return;
  rewriter.ReplaceWith(AddBroadcast(rewriter, old.operands()[0], old.shape(),
                                    rewriter.OldAttributes()));
}

// ---- Selects between tuples ----

Instruction AddLeafSelect(Rewriter& rewriter, Instruction predicate,
                          Instruction a, Instruction b, const Shape& shape) {
  if (shape.is_token()) {
    return rewriter.Add("token", Opcode::kAfterAll, {a, b}, shape);
  }
  if (!shape.is_array()) rewriter.Fail("only arrays can be selected today");
  if (shape.rank() > 0 && shape.is_static()) {
    predicate = AddBroadcast(rewriter, predicate, shape);
  }
  return rewriter.Add("select", Opcode::kSelect, {predicate, a, b}, shape);
}

// Recurses no deeper than a shape nests.
Instruction AddTupleSelect(Rewriter& rewriter, Instruction predicate,
                           Instruction a, Instruction b, const Shape& shape,
                           const Attributes& attributes) {
  std::vector<Instruction> elements;
  for (const Shape& element : shape.tuple_shapes()) {
    const Instruction x = rewriter.AddElement("true", a, std::ssize(elements));
    const Instruction y = rewriter.AddElement("false", b, std::ssize(elements));
    elements.push_back(
        element.is_tuple()
            ? AddTupleSelect(rewriter, predicate, x, y, element, {})
            : AddLeafSelect(rewriter, predicate, x, y, element));
  }
  return rewriter.Add("tuple", Opcode::kTuple, elements, shape, attributes);
}

void UpgradeSelect(Rewriter& rewriter, Instruction old) {
  if (!IsOldForm(old) && !old.shape().is_tuple()) {
    MakeBroadcastsExplicit(rewriter, old);
    return;
  }
  if (!HasOperands(rewriter, old, 3)) return;
  const Instruction predicate = old.operands()[0];
  const Instruction a = old.operands()[1];
  const Instruction b = old.operands()[2];
  const Shape& shape = old.shape();
  if (!predicate.shape().is_scalar() ||
      predicate.shape().element_type() != ElementType::kPred ||
      !shape.is_tuple() || !Compatible(a.shape(), shape) ||
      !Compatible(b.shape(), shape)) {
    rewriter.Fail("it needs a pred[] and two tuples of its own shape");
    return;
  }
  rewriter.ReplaceWith(AddTupleSelect(rewriter, predicate, a, b, shape,
                                      rewriter.OldAttributes()));
}

// ---- Invented computations ----

void UpgradeSort(Rewriter& rewriter, Instruction old) {
  if (!IsOldForm(old)) return;
  const std::vector<ElementType> types = OperandTypes(rewriter, old);
  if (types.empty()) return;
  Attributes attributes = rewriter.OldAttributes();
  if (!old.Has(attr::kDimensions)) {
    if (old.operands()[0].shape().rank() != 1) {
      rewriter.Fail("it does not say which dimension to sort");
    }
    attributes.Set(attr::kDimensions, {0});
  }
  if (!old.Has(attr::kToApply)) {
    if (IsComplex(types[0])) rewriter.Fail("complex keys have no order");
    Attributes less =
        Attributes().Set(attr::kDirection, ComparisonDirection::kLt);
    // A sort needs an order in which NaNs have a place.
    if (IsFloating(types[0]))
      less.Set(attr::kType, ComparisonType::kTotalOrder);
    attributes.Set(
        attr::kToApply,
        rewriter.ScalarFunction("ascending", types, Opcode::kCompare, less));
  }
  rewriter.ReplaceWith(rewriter.Add("new", Opcode::kSort, old.operands(),
                                    old.shape(), attributes));
}

void UpgradeCrossReplicaSum(Rewriter& rewriter, Instruction old) {
  const std::vector<ElementType> types = OperandTypes(rewriter, old);
  if (types.empty()) return;
  const auto add_sum = [&](absl::Span<const Instruction> operands,
                           const Shape& shape, Attributes attributes) {
    const ElementType type = operands[0].shape().element_type();
    const Opcode plus = type == ElementType::kPred ? Opcode::kOr : Opcode::kAdd;
    attributes.Set(attr::kToApply,
                   rewriter.ScalarFunction("sum", {type}, plus));
    return rewriter.Add("sum", Opcode::kAllReduce, operands, shape, attributes);
  };
  if (std::ranges::count(types, types[0]) == std::ssize(types)) {
    rewriter.ReplaceWith(
        add_sum(old.operands(), old.shape(), rewriter.OldAttributes()));
    return;
  }
  // A reducer has one type, so each operand gets its own all-reduce.
  if (old.Has(attr::kChannelId)) {
    rewriter.Fail("operands of several types cannot share its channel");
  }
  std::vector<Instruction> sums;
  for (const Instruction operand : old.operands()) {
    sums.push_back(add_sum({operand}, operand.shape(),
                           rewriter.OldAttributes().Remove(attr::kSharding)));
  }
  rewriter.ReplaceWith(
      rewriter.Add("tuple", Opcode::kTuple, sums, old.shape()));
}

// ---- Start indices in one vector ----

void SplitStartIndices(Rewriter& rewriter, Instruction old) {
  const size_t position = old.opcode() == Opcode::kDynamicSlice ? 1 : 2;
  if (old.operands().size() != position + 1) return;
  const Instruction vector = old.operands()[position];
  if (vector.shape().rank() != 1) return;
  const int64_t rank = old.operands()[0].shape().rank();
  if (vector.shape().dimensions()[0] != rank) {
    rewriter.Fail(Cat("it needs ", Counted(rank, "start position")));
    return;
  }
  // XLA still takes this, and a fusion must go on using the vector.
  if (rank == 0) return;
  const ElementType type = vector.shape().element_type();
  const Shape one = rewriter.OrFail(MakeArrayShape(type, {1}));
  const Shape scalar = rewriter.OrFail(MakeScalarShape(type));
  std::vector<Instruction> operands(old.operands().begin(),
                                    old.operands().end() - 1);
  for (int64_t d = 0; d < rank; ++d) {
    const Instruction slice = rewriter.Add(
        "slice", Opcode::kSlice, {vector}, one,
        Attributes().Set(attr::kSlice, {{.start = d, .limit = d + 1}}));
    operands.push_back(
        rewriter.Add("start", Opcode::kReshape, {slice}, scalar));
  }
  rewriter.ReplaceWith(rewriter.Add("new", old.opcode(), operands, old.shape(),
                                    rewriter.OldAttributes()));
}

// ---- Starts, whose shapes have changed ----

void RequireOnlyDones(Rewriter& rewriter, Instruction start) {
  const auto is_done = [](Instruction user) {
    // The opcode is found by name, since an old form has no opcode.
    const Opcode opcode =
        OpcodeFromName(user.opcode_name()).value_or(user.opcode());
    return AsyncRoleOf(opcode) == AsyncRole::kDone;
  };
  if (start.is_root() || !std::ranges::all_of(start.users(), is_done)) {
    rewriter.Fail("its shape has to change, but not only its -done uses it");
  }
}

void UpgradeCopyStart(Rewriter& rewriter, Instruction old) {
  const absl::Span<const Shape> parts = old.shape().tuple_shapes();
  if (parts.size() != 2) return;
  RequireOnlyDones(rewriter, old);
  rewriter.SetShape(rewriter.OrFail(
      MakeTupleShape({parts[0], old.operands()[0].shape(), parts[1]})));
}

void UpgradeAllReduceStart(Rewriter& rewriter, Instruction old) {
  const absl::Span<const Shape> parts = old.shape().tuple_shapes();
  if (parts.size() != 2) return;
  const bool is_pair = old.operands().size() == 1
                           ? old.operands()[0].shape().is_array()
                           : parts[1].is_tuple();
  if (!is_pair) return;
  RequireOnlyDones(rewriter, old);
  rewriter.SetShape(parts[1]);
}

// ---- Tokens ----

bool EndsInToken(const Shape& shape) {
  return !shape.tuple_shapes().empty() &&
         shape.tuple_shapes().back().is_token();
}

// Returns the attributes of `old`, with any sharding extended to a token at the
// end.
Attributes AttributesWithToken(const Rewriter& rewriter, Instruction old) {
  Attributes attributes = rewriter.OldAttributes();
  const Sharding* sharding = old.Get(attr::kSharding);
  if (sharding == nullptr || (sharding->kind != Sharding::Kind::kTuple &&
                              sharding->kind != Sharding::Kind::kTiled)) {
    return attributes;
  }
  Sharding extended = {.kind = Sharding::Kind::kTuple,
                       .elements = sharding->elements};
  extended.elements.resize(old.shape().leaf_count(), *sharding);
  extended.elements.emplace_back();
  return attributes.Set(attr::kSharding, std::move(extended));
}

// Returns the operands of `old`, which has `data_count` before its token, if
// any. Each gets a token of its own, since no order between them was ever
// promised.
std::vector<Instruction> OperandsWithToken(Rewriter& rewriter, Instruction old,
                                           size_t data_count) {
  std::vector<Instruction> operands(old.operands().begin(),
                                    old.operands().end());
  if (IsOldForm(old) && HasOperands(rewriter, old, data_count)) {
    operands.push_back(
        rewriter.Add("token", Opcode::kAfterAll, {}, MakeTokenShape()));
  }
  return operands;
}

std::vector<Instruction> OperandsOfDone(Rewriter& rewriter, Instruction done) {
  if (HasOperands(rewriter, done, 1) &&
      !EndsInToken(done.operands()[0].shape())) {
    rewriter.Fail("its operand is not a send or recv with a token");
  }
  return {done.operands().begin(), done.operands().end()};
}

// An old done after a new start would not read back as it is.
bool CanFollow(Instruction done, Instruction start, const Shape& result) {
  return done.opcode_name() == Cat(start.opcode_name(), "-done") &&
         !FindObstacle(done) &&
         (Compatible(done.shape(), result) ||
          (done.shape().is_token() && result == Shape()));
}

// (data, context) becomes (data, context, token).
void UpgradeSendOrRecv(Rewriter& rewriter, Instruction old) {
  if (!IsOldForm(old) && EndsInToken(old.shape())) return;
  const absl::Span<const Shape> parts = old.shape().tuple_shapes();
  if (parts.size() != 2) {
    rewriter.Fail("its shape is not a pair of data and a context");
    return;
  }
  RequireOnlyDones(rewriter, old);
  const bool sends = old.opcode_name() == "send";
  for (const Instruction done : old.users()) {
    if (IsOldForm(old) && !CanFollow(done, old, sends ? Shape() : parts[0]))
      rewriter.Fail(Cat(Quoted(done.name()), " cannot be upgraded with it"));
  }
  rewriter.ReplaceWith(rewriter.Add(
      "new", sends ? Opcode::kSend : Opcode::kRecv,
      OperandsWithToken(rewriter, old, sends ? 1 : 0),
      rewriter.OrFail(MakeTupleShape({parts[0], parts[1], MakeTokenShape()})),
      AttributesWithToken(rewriter, old)));
}

// Data becomes (data, token).
void UpgradeArrival(Rewriter& rewriter, Instruction old) {
  if (!IsOldForm(old) && EndsInToken(old.shape())) return;
  const bool feeds = old.opcode_name() == "infeed";
  const Instruction heir = rewriter.Add(
      "new", feeds ? Opcode::kInfeed : Opcode::kRecvDone,
      feeds ? OperandsWithToken(rewriter, old, 0)
            : OperandsOfDone(rewriter, old),
      rewriter.OrFail(MakeTupleShape({old.shape(), MakeTokenShape()})),
      AttributesWithToken(rewriter, old));
  if (!IsValueUnused(old))
    rewriter.SetUsesTo(rewriter.AddElement("data", heir, 0));
  rewriter.ReplaceWith(heir);
}

// `()` becomes a token.
void UpgradeDeparture(Rewriter& rewriter, Instruction old) {
  const bool yields_token = old.shape().is_token();
  if (!IsOldForm(old) && yields_token) return;
  if (!yields_token && old.shape() != Shape()) {
    rewriter.Fail("its shape is neither () nor a token");
  }
  const bool feeds = old.opcode_name() == "outfeed";
  const Instruction heir =
      rewriter.Add("new", feeds ? Opcode::kOutfeed : Opcode::kSendDone,
                   feeds ? OperandsWithToken(rewriter, old, 1)
                         : OperandsOfDone(rewriter, old),
                   MakeTokenShape(), rewriter.OldAttributes());
  if (!yields_token && !IsValueUnused(old)) {
    rewriter.SetUsesTo(
        rewriter.Add("result", Opcode::kTuple, {}, Shape(),
                     Attributes().Set(attr::kControlPredecessors, {heir})));
  }
  rewriter.ReplaceWith(heir);
}

constexpr std::pair<std::string_view, Rewrite> kRewrites[] = {
    {"all-reduce-start", UpgradeAllReduceStart},
    {"broadcast-dim-one", UpgradeBroadcastDimOne},
    {"copy-start", UpgradeCopyStart},
    {"cross-replica-sum", UpgradeCrossReplicaSum},
    {"dynamic-slice", SplitStartIndices},
    {"dynamic-update-slice", SplitStartIndices},
    {"infeed", UpgradeArrival},
    {"outfeed", UpgradeDeparture},
    {"recv", UpgradeSendOrRecv},
    {"recv-done", UpgradeArrival},
    {"select", UpgradeSelect},
    {"send", UpgradeSendOrRecv},
    {"send-done", UpgradeDeparture},
    {"sort", UpgradeSort},
    {"tuple-select", UpgradeSelect},
};

}  // namespace

Rewrite FindRewrite(Instruction instruction) {
  for (const auto& [name, rewrite] : kRewrites) {
    if (name == instruction.opcode_name()) return rewrite;
  }
  const bool could_broadcast =
      IsElementwise(instruction.opcode()) && instruction.operands().size() > 1;
  return could_broadcast ? MakeBroadcastsExplicit : nullptr;
}

}  // namespace hlo::internal
