// One operation on its way to being instructions. A row of the table does the
// usual part, and the functions below the class do the rest.

#ifndef HLO_STABLEHLO_INTERNAL_STEP_H_
#define HLO_STABLEHLO_INTERNAL_STEP_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/decoding.h"
#include "hlo/stablehlo/internal/operations.h"
#include "hlo/stablehlo/internal/syntax.h"
#include "hlo/stablehlo/internal/translator.h"

namespace hlo::internal::stablehlo {

class Step {
 public:
  Step(Translator& translator, const Operation& operation);

  void Lower();
  // Takes the attributes that its row lists. Returns how many regions those
  // were.
  size_t ApplyRules();

  // Each fails unless there are so many, and returns whether all is still well.
  bool Needs(size_t least_operands, size_t results);
  bool NeedsRegions(size_t count);
  void Fail(std::string message);

  // These take an attribute by either name. A missing one is an error, or is
  // `fallback`.
  const Node& Required(std::string_view name, std::string_view keyword = {});
  IntList Integers(std::string_view name, std::string_view keyword = {},
                   IntList fallback = {});
  int64_t Integer(std::string_view name, int64_t fallback);

  const Shape& result(size_t index = 0) const {
    return *translator.parser().value(operation.first_result + index).type;
  }
  // Returns the type of the one result, or else the tuple of all.
  Shape ResultShape();

  // Gives the main instruction an attribute.
  template <typename T>
  void Set(AttributeKey<T> key, std::type_identity_t<T> value) {
    Set(translator.MakeAttribute(key, std::move(value)));
  }
  void Set(Attribute attribute);
  void Unset(AttributeId id);
  template <typename T>
  const T* Get(AttributeKey<T> key) const {
    const auto found = std::ranges::find(kept, key.id, &Attribute::id);
    return found == kept.end() ? nullptr : found->value().template As<T>();
  }

  // Emits the main instruction, with `operands` and the operation's
  // annotations.
  Instruction EmitMain(Opcode opcode, const Shape& shape);
  // Binds the result to `value`, or each of several to its element.
  void Yield(Instruction value);
  // Does both, with the row's opcode or the one that is given.
  void Finish() { Finish(operation.info->opcode); }
  void Finish(Opcode opcode) { Yield(EmitMain(opcode, ResultShape())); }

  // These emit helpers.
  Instruction Reshaped(Instruction value, absl::Span<const int64_t> sizes);
  Instruction Transposed(Instruction value, IntList permutation);
  Instruction Broadcast(Instruction value, const Shape& like,
                        IntList dimensions);
  Shape ArrayLike(Instruction value, absl::Span<const int64_t> sizes);

  Translator& translator;
  Faults& faults;
  const Operation& operation;
  Dictionary attributes;
  Instructions operands;
  // These go on the main instruction.
  std::vector<Attribute> kept;
  FrontendAttributes frontend;

 private:
  void ApplyRule(const AttributeRule& rule);
};

// arrays.cc
void LowerConstant(Step& step);
void LowerConstantLike(Step& step);
void LowerBroadcastInDim(Step& step);
void LowerBroadcast(Step& step);
void LowerWithScalars(Step& step);
void LowerWithBroadcasts(Step& step);
void LowerWithoutShapeOperand(Step& step);
void LowerCompare(Step& step);
void LowerSquare(Step& step);
void LowerReducePrecision(Step& step);
void LowerPad(Step& step);
void LowerSlice(Step& step);
void LowerSort(Step& step);
void LowerIndexSelect(Step& step);
void LowerSetDimensionSize(Step& step);
void LowerBarrier(Step& step);

// products.cc
void LowerDot(Step& step);
void LowerDotGeneral(Step& step);
void LowerEinsum(Step& step);
void LowerConvolution(Step& step);
void LowerWindowed(Step& step);

// control.cc
void LowerWhile(Step& step);
void LowerBranches(Step& step);
void LowerCall(Step& step);
void LowerComposite(Step& step);
void LowerAsyncStart(Step& step);
void LowerAsyncDone(Step& step);
void LowerManualComputation(Step& step);
void LowerNamedComputation(Step& step);

// custom_calls.cc
// Returns an array's shape with the layout of a list such as `[1, 0]`.
Shape WithOrder(Step& step, const Shape& shape, const Node& minor_to_major);
void LowerCustomCall(Step& step);
void LowerShardyMarker(Step& step);
// Keeps what HLO cannot express as a custom call.
void LowerForeign(Step& step);

// transfers.cc
void LowerAllToAll(Step& step);
void LowerCrossReplicaSum(Step& step);
void LowerInfeed(Step& step);
void LowerOutfeed(Step& step);
void LowerSend(Step& step);
void LowerRecv(Step& step);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_STEP_H_
