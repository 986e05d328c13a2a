// The collectives and transfers that are more than one instruction.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

// HLO joins the pieces along the dimension that it splits, so they are then
// moved.
Instruction AllToAllOf(Step& step, Instruction operand, int64_t split,
                       int64_t concat, int64_t count) {
  const Shape& shape = operand.shape();
  if (std::min(split, concat) < 0 || std::max(split, concat) >= shape.rank() ||
      count < 1 || shape.dimensions()[split] % count != 0) {
    step.Fail("its dimensions or its count do not fit the operand");
    return operand;
  }
  step.operands = {operand};
  step.Set(attr::kDimensions, {split});
  const Instruction exchanged = step.EmitMain(Opcode::kAllToAll, shape);
  if (split == concat) return exchanged;
  IntList sizes(shape.dimensions().begin(), shape.dimensions().end());
  sizes[split] /= count;
  sizes.insert(sizes.begin() + split, count);
  IntList permutation;
  for (int64_t i = 0; i < shape.rank(); ++i) {
    if (i == concat) permutation.push_back(split);
    permutation.push_back(i < split ? i : i + 1);
  }
  return step.Transposed(step.Reshaped(exchanged, sizes), permutation);
}

// The data of a transfer is all before its token, as a tuple unless
// `may_be_bare`.
Instruction TakeData(Step& step, bool may_be_bare) {
  const Instruction token = step.operands.back();
  step.operands.pop_back();
  const Instruction data = may_be_bare && step.operands.size() == 1
                               ? step.operands[0]
                               : step.translator.EmitTuple(step.operands);
  step.operands = {data, token};
  return data;
}

Shape DataOfResults(Step& step, bool may_be_bare) {
  std::vector<Shape> shapes;
  for (size_t i = 0; i + 1 < step.operation.result_count; ++i)
    shapes.push_back(step.result(i));
  return may_be_bare && shapes.size() == 1
             ? shapes[0]
             : step.translator.Checked(MakeTupleShape(std::move(shapes)));
}

// Binds the results to the parts of `(data, token)`.
void YieldTransferred(Step& step, Instruction pair, bool may_be_bare) {
  Translator& translator = step.translator;
  const uint32_t count = step.operation.result_count - 1;
  const Instruction data = translator.EmitElement(pair, 0);
  for (uint32_t i = 0; i < count; ++i)
    translator.Bind(
        step.operation.first_result + i,
        may_be_bare && count == 1 ? data : translator.EmitElement(data, i));
  translator.Bind(step.operation.first_result + count,
                  translator.EmitElement(pair, 1));
}

// The builder derives the shapes of both halves from the data.
Instruction EmitBothHalves(Step& step, Opcode done, const Shape& data) {
  const Shape stand_in = step.translator.Checked(MakeTupleShape({data}));
  if (const Node* pairs = step.attributes.Take("source_target_pairs")) {
    std::vector<std::string> rows;
    for (const IntList& row : RowsOf(*pairs, step.faults))
      rows.push_back(Cat("{", absl::StrJoin(row, ","), "}"));
    if (!rows.empty())
      step.frontend.emplace("_xla_send_recv_source_target_pairs",
                            Cat("{", absl::StrJoin(rows, ","), "}"));
  }
  step.translator.TakeAnnotations(step.attributes, /*is_tuple=*/true, step.kept,
                                  step.frontend);
  // A sharding for each result fits only the second half.
  std::vector<Attribute> of_start = step.kept;
  const Sharding* sharding = step.Get(attr::kSharding);
  if (sharding != nullptr && sharding->kind == Sharding::Kind::kTuple)
    std::erase_if(of_start,
                  [](Attribute each) { return each.id() == attr::kSharding; });
  const Instruction start = step.translator.Emit(
      step.operation.info->opcode, stand_in, step.operands, of_start);
  return step.translator.Emit(done, stand_in, {start}, step.kept);
}

}  // namespace

void LowerAllToAll(Step& step) {
  const int64_t split = step.Integer("split_dimension", -1);
  const int64_t concat = step.Integer("concat_dimension", -1);
  const int64_t count = step.Integer("split_count", 1);
  if (!step.Needs(1, step.operands.size())) return;
  // XLA takes several operands that keep their shapes for the pieces of one
  // exchange.
  if (split == concat &&
      (split < 0 || (count > 1 && std::ssize(step.operands) == count)))
    return step.Finish();
  const Instructions operands = step.operands;
  for (uint32_t i = 0; i < operands.size(); ++i) {
    const Instruction moved =
        AllToAllOf(step, operands[i], split, concat, count);
    step.translator.Bind(
        step.operation.first_result + i,
        split == concat
            ? moved
            : step.translator.Emit(Opcode::kReshape, step.result(i), {moved}));
  }
}

void LowerCrossReplicaSum(Step& step) {
  if (!step.Needs(1, 1)) return;
  step.Set(attr::kToApply,
           step.translator.MakeSum(step.ArrayLike(step.operands[0], {})));
  step.Finish();
}

void LowerInfeed(Step& step) {
  if (!step.Needs(1, std::max<uint32_t>(step.operation.result_count, 1)))
    return;
  Shape data = DataOfResults(step, /*may_be_bare=*/false);
  if (const Node* layouts = step.attributes.Take("layout")) {
    std::vector<Shape> shapes(data.tuple_shapes().begin(),
                              data.tuple_shapes().end());
    for (size_t i = 0; i < std::min(shapes.size(), layouts->items.size());
         ++i) {
      if (shapes[i].rank() > 0)
        shapes[i] = WithOrder(step, shapes[i], *layouts->items[i].node);
    }
    data = step.translator.Checked(MakeTupleShape(std::move(shapes)));
  }
  YieldTransferred(step,
                   step.EmitMain(Opcode::kInfeed, step.translator.Checked(
                                                      MakeTupleShape({data}))),
                   /*may_be_bare=*/false);
}

void LowerOutfeed(Step& step) {
  if (!step.Needs(1, 1)) return;
  TakeData(step, /*may_be_bare=*/false);
  step.Finish();
}

void LowerSend(Step& step) {
  if (step.Needs(1, 1))
    step.Yield(EmitBothHalves(step, Opcode::kSendDone,
                              TakeData(step, /*may_be_bare=*/true).shape()));
}

void LowerRecv(Step& step) {
  if (!step.Needs(1, std::max<uint32_t>(step.operation.result_count, 1)))
    return;
  YieldTransferred(step,
                   EmitBothHalves(step, Opcode::kRecvDone,
                                  DataOfResults(step, /*may_be_bare=*/true)),
                   /*may_be_bare=*/true);
}

}  // namespace hlo::internal::stablehlo
