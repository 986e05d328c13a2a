// Loops, branches and calls. HLO's computations capture nothing, so what a
// region uses from outside becomes an operand.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

Instructions ValuesOf(absl::Span<const ValueId> ids,
                      const Translator& translator) {
  Instructions values;
  for (const ValueId id : ids) values.push_back(translator.ValueOf(id));
  return values;
}

// Returns the computation of the one region, and adds its captures to the
// operands.
Computation LowerBody(Step& step, std::string_view name) {
  const std::vector<ValueId> captures =
      step.translator.CapturesOf(step.operation.regions);
  for (const ValueId id : captures)
    step.operands.push_back(step.translator.ValueOf(id));
  return step.translator.LowerRegion(step.operation.regions[0],
                                     {name, captures});
}

void FinishCall(Step& step, const Node& symbol) {
  const std::optional<Computation> callee =
      step.translator.FunctionNamed(symbol);
  if (!callee) {
    step.Set(attr::kCustomCallTarget, std::string(symbol.value));
    return LowerForeign(step);
  }
  step.Set(attr::kToApply, *callee);
  step.Finish();
}

// Emits one of the two custom calls with which XLA brackets the body of a
// shard_map.
Instruction EmitShapeMarker(Step& step, std::string target, const Shape& shape,
                            const Instructions& values,
                            FrontendAttributes frontend) {
  Translator& translator = step.translator;
  return translator.Emit(
      Opcode::kCustomCall, shape, values,
      {translator.MakeAttribute(attr::kCustomCallTarget, std::move(target)),
       translator.MakeAttribute(attr::kCustomCallHasSideEffect, true),
       translator.MakeAttribute(attr::kFrontendAttributes,
                                std::move(frontend))});
}

// A value that is no tuple is its own one element.
Instructions ElementsOf(Instruction value, size_t count,
                        Translator& translator) {
  Instructions elements;
  for (size_t i = 0; i < count; ++i)
    elements.push_back(count == 1 ? value : translator.EmitElement(value, i));
  return elements;
}

// Returns the opcode that HLO has for starting just what `region` does, if any.
std::optional<Opcode> OwnStartOf(const Region& region) {
  if (region.operations.size() != 2) return std::nullopt;
  const Operation& inner = *region.operations[0];
  if (inner.info == nullptr || inner.info->lower != nullptr ||
      inner.operands != region.arguments || inner.result_count == 0)
    return std::nullopt;
  for (const Opcode opcode : AllOpcodes()) {
    if (InfoOf(opcode).Has(kCollective) &&
        InfoOf(opcode).async.synchronous == inner.info->opcode)
      return opcode;
  }
  return std::nullopt;
}

void LowerOwnStart(Step& step, Opcode start) {
  const Region& region = step.operation.regions[0];
  for (size_t i = 0; i < region.arguments.size(); ++i)
    step.translator.Bind(region.arguments[i], step.operands[i]);
  Step inner(step.translator, *region.operations[0]);
  inner.ApplyRules();
  if (!inner.Needs(1, inner.operands.size())) return;
  std::vector<Shape> shapes;
  for (const Instruction operand : inner.operands)
    shapes.push_back(operand.shape());
  const Shape given = shapes.size() == 1
                          ? shapes[0]
                          : step.translator.Checked(MakeTupleShape(shapes));
  step.Yield(inner.EmitMain(
      start, InfoOf(start).cost.start == StartResult::kResultAlone
                 ? inner.ResultShape()
                 : step.translator.Checked(
                       MakeTupleShape({given, inner.ResultShape()}))));
  inner.attributes.WarnOfRest(step.faults);
}

}  // namespace

void LowerWhile(Step& step) {
  if (!step.NeedsRegions(2) || !step.Needs(0, step.operands.size())) return;
  Translator& translator = step.translator;
  const absl::Span<const Region> regions = step.operation.regions;
  const std::vector<ValueId> captures = translator.CapturesOf(regions);
  for (const ValueId id : captures)
    step.operands.push_back(translator.ValueOf(id));
  step.Set(attr::kCondition,
           translator.LowerRegion(
               regions[0], {"condition", captures, /*takes_tuple=*/true}));
  step.Set(attr::kBody, translator.LowerRegion(
                            regions[1], {"body", captures, /*takes_tuple=*/true,
                                         /*returns_tuple=*/true}));
  const Instruction state = translator.EmitTuple(step.operands);
  translator.TakeAnnotations(step.attributes, /*is_tuple=*/true, step.kept);
  // Its sharding must cover the captures too.
  if (const Sharding* written = step.Get(attr::kSharding)) {
    Sharding all = written->kind == Sharding::Kind::kTuple
                       ? *written
                       : Sharding{.kind = Sharding::Kind::kTuple,
                                  .elements = std::vector(
                                      step.operation.result_count, *written)};
    all.elements.resize(std::max<size_t>(state.shape().leaf_count(), 1),
                        {.kind = Sharding::Kind::kUnknown});
    step.Set(attr::kSharding, std::move(all));
  }
  const Instruction loop =
      translator.Emit(Opcode::kWhile, state.shape(), {state}, step.kept);
  for (uint32_t i = 0; i < step.operation.result_count; ++i)
    translator.Bind(step.operation.first_result + i,
                    translator.EmitElement(loop, i));
}

void LowerBranches(Step& step) {
  const bool is_if = step.operation.info->name == "if";
  if (!step.Needs(1, step.operation.result_count) ||
      (is_if && !step.NeedsRegions(2)))
    return;
  ComputationList branches;
  for (const Region& region : step.operation.regions) {
    const std::vector<ValueId> captures =
        step.translator.CapturesOf({&region, 1});
    branches.push_back(step.translator.LowerRegion(
        region, {"branch", captures, /*takes_tuple=*/true}));
    step.operands.push_back(
        step.translator.EmitTuple(ValuesOf(captures, step.translator)));
  }
  if (is_if) {
    step.Set(attr::kTrueComputation, branches[0]);
    step.Set(attr::kFalseComputation, branches[1]);
  } else {
    step.Set(attr::kBranchComputations, std::move(branches));
  }
  step.Finish();
}

void LowerCall(Step& step) { FinishCall(step, step.Required("callee")); }

void LowerComposite(Step& step) {
  const Node* fields = step.attributes.Take("composite_attributes");
  step.frontend = {{"composite.name", std::string(step.Required("name").value)},
                   {"composite.attributes",
                    std::string(fields == nullptr ? "{}" : fields->text)},
                   {"composite.version", Cat(step.Integer("version", 0))}};
  step.Set(attr::kIsComposite, true);
  FinishCall(step, step.Required("decomposition"));
}

// A future stands for the start, whose shape has the operands and the result.
void LowerAsyncStart(Step& step) {
  if (!step.NeedsRegions(1) ||
      !step.Needs(step.operation.regions[0].arguments.size(), 1))
    return;
  if (const std::optional<Opcode> start = OwnStartOf(step.operation.regions[0]))
    return LowerOwnStart(step, *start);
  const Computation body = LowerBody(step, "async");
  step.Set(attr::kCalls, body);
  const Shape operands =
      step.translator.Checked(MakeTupleShape(body.signature().parameters));
  step.Yield(step.EmitMain(Opcode::kAsyncStart,
                           step.translator.Checked(MakeTupleShape(
                               {operands, body.root().shape()}))));
}

void LowerAsyncDone(Step& step) {
  if (!step.Needs(1, step.operation.result_count)) return;
  const AsyncInfo& start = InfoOf(step.operands[0].opcode()).async;
  step.Finish(start.synchronous == Opcode::kUnknown ? Opcode::kAsyncDone
                                                    : start.done);
}

void LowerNamedComputation(Step& step) {
  if (!step.NeedsRegions(1)) return;
  step.Set(attr::kToApply, LowerBody(step, step.Required("name").value));
  step.Finish();
}

void LowerManualComputation(Step& step) {
  const auto text = [&](const char* name, const char* before,
                        const char* bracket) {
    return Cat(before,
               BracketedPartOf(step.Required(name), bracket, step.faults), ">");
  };
  const std::string axes = text("manual_axes", "#sdy<manual_axes", "{");
  const std::string in = text("in_shardings", "#sdy.sharding_per_value<", "[");
  const std::string out =
      text("out_shardings", "#sdy.sharding_per_value<", "[");
  if (!step.faults.ok() || !step.NeedsRegions(1)) return;
  Translator& translator = step.translator;
  const Region& region = step.operation.regions[0];
  const Computation body =
      translator.LowerRegion(region, {"xla.sdy.manual_computation_body"});
  const std::vector<Shape> local = body.signature().parameters;
  if (!step.operands.empty()) {
    const Shape shape = local.size() == 1
                            ? local[0]
                            : translator.Checked(MakeTupleShape(local));
    const Instruction marker = EmitShapeMarker(
        step, "xla.sdy.GlobalToLocalShape", shape, step.operands,
        {{"xla.sdy.in_shardings", in}, {"xla.sdy.manual_axes", axes}});
    step.operands = ElementsOf(marker, local.size(), translator);
  }
  step.Set(attr::kToApply, body);
  step.frontend = {{"inlineable", "false"}};
  const Instructions results =
      ElementsOf(step.EmitMain(Opcode::kCall, body.root().shape()),
                 step.operation.result_count, translator);
  if (results.empty()) return;
  step.Yield(EmitShapeMarker(
      step, "xla.sdy.LocalToGlobalShape", step.ResultShape(), results,
      {{"xla.sdy.manual_axes", axes}, {"xla.sdy.out_shardings", out}}));
}

}  // namespace hlo::internal::stablehlo
