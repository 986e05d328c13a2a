// Custom calls, and what is kept as one.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/values.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

ShapeList WithOrders(Step& step, ShapeList shapes, const Node& layouts) {
  if (layouts.items.size() != shapes.size())
    step.faults.Fail(
        DiagnosticCode::kMalformedValue, layouts.text,
        Cat("this must have ", Counted(std::ssize(shapes), "layout")));
  for (size_t i = 0; i < shapes.size() && step.faults.ok(); ++i)
    shapes[i] = WithOrder(step, shapes[i], *layouts.items[i].node);
  return shapes;
}

// Returns the shape of the result.
Shape TakeLayouts(Step& step) {
  if (const Node* layouts = step.attributes.Take("operand_layouts")) {
    ShapeList shapes;
    for (const Instruction operand : step.operands)
      shapes.push_back(operand.shape());
    step.Set(attr::kOperandLayoutConstraints,
             WithOrders(step, shapes, *layouts));
  }
  Shape shape = step.ResultShape();
  const Node* layouts = step.attributes.Take("result_layouts");
  if (layouts == nullptr) return shape;
  if (!shape.is_tuple()) return WithOrders(step, {shape}, *layouts)[0];
  return step.translator.Checked(MakeTupleShape(WithOrders(
      step, {shape.tuple_shapes().begin(), shape.tuple_shapes().end()},
      *layouts)));
}

void TakeAliases(Step& step) {
  const Node* all = step.attributes.Take("output_operand_aliases");
  OperandAliases aliases;
  for (const Entry& item :
       all == nullptr ? absl::Span<const Entry>() : all->items) {
    Dictionary fields(item.node->items);
    Alias& alias = aliases.emplace_back();
    if (const Node* node = fields.Take("output_tuple_indices"))
      alias.output_index = IntegersOf(*node, step.faults);
    if (const Node* node = fields.Take("operand_index"))
      alias.operand = IntegerOf(*node, step.faults);
    if (const Node* node = fields.Take("operand_tuple_indices"))
      alias.operand_index = IntegersOf(*node, step.faults);
  }
  // HLO wants it said that a buffer is the array which it pins.
  const std::string& target = *step.Get(attr::kCustomCallTarget);
  if (aliases.empty() && (target == "Pin" || target == "Unpin"))
    aliases.emplace_back();
  if (!aliases.empty())
    step.Set(attr::kOutputToOperandAliasing, std::move(aliases));
}

void TakeCallees(Step& step) {
  const Node* symbols = step.attributes.Take("called_computations");
  if (symbols == nullptr) return;
  ComputationList callees;
  for (const Entry& item : symbols->items) {
    if (const std::optional<Computation> callee =
            step.translator.FunctionNamed(*item.node))
      callees.push_back(*callee);
  }
  step.Set(attr::kCalledComputations, std::move(callees));
}

// Returns the config. A dictionary means the typed interface, whatever version
// is written.
const Node* TakeConfig(Step& step) {
  const Node* config = step.attributes.Take("backend_config");
  if (config == nullptr || config->text == R"("")")
    config = step.attributes.Take("mhlo.backend_config");
  const bool is_typed =
      config != nullptr && config->kind == Node::Kind::kDictionary;
  const std::string_view text = config == nullptr ? ""
                                : is_typed        ? config->text
                                                  : config->value;
  if (!text.empty()) step.Set(attr::kBackendConfig, {std::string(text)});
  // StableHLO numbers the versions from 1, and has 0 for none.
  const int64_t version = step.Integer("api_version", 1);
  if (version < 0 || version > 4)
    step.Fail("its api_version must be from 0 to 4");
  if (is_typed || version > 1)
    step.Set(attr::kApiVersion, is_typed
                                    ? ApiVersion::kTypedFfi
                                    : static_cast<ApiVersion>(version - 1));
  return config;
}

// JAX writes this collective as a custom call, since StableHLO lacks it.
void LowerRaggedAllToAll(Step& step, const Node& config) {
  Dictionary fields(config.items);
  step.Unset(attr::kBackendConfig);
  for (const auto& [name, id] :
       {std::pair("channel_id", AttributeId::kChannelId),
        std::pair("replica_groups", AttributeId::kReplicaGroups)}) {
    if (const Node* node = fields.Take(name))
      step.Set(step.translator.MakeAttribute(
          id, *ValueOfKind(AttributeKind(id), *node, step.faults)));
  }
  step.Finish(Opcode::kRaggedAllToAll);
}

}  // namespace

Shape WithOrder(Step& step, const Shape& shape, const Node& minor_to_major) {
  if (!shape.is_array()) return shape;
  const IntList order = IntegersOf(minor_to_major, step.faults);
  Layout layout;
  layout.minor_to_major.assign(order.begin(), order.end());
  return step.translator.Checked(MakeArrayShape(shape.element_type(),
                                                shape.dimensions(), layout,
                                                shape.dynamic_dimensions()));
}

void LowerCustomCall(Step& step) {
  const std::string* target = step.Get(attr::kCustomCallTarget);
  if (target == nullptr) return step.Fail("a custom call needs a target");
  const Node* config = TakeConfig(step);
  if (*target == "ragged_all_to_all" && config != nullptr)
    return LowerRaggedAllToAll(step, *config);
  if (const Node* literal = step.attributes.Take("mhlo.literal"))
    step.Set(attr::kLiteral, LiteralOf(*literal, step.faults));
  TakeCallees(step);
  TakeAliases(step);
  step.Yield(step.EmitMain(Opcode::kCustomCall, TakeLayouts(step)));
}

// These are the custom calls that XLA has for them.
void LowerShardyMarker(Step& step) {
  const std::string_view name = step.operation.info->name;
  const bool is_group = name == "sharding_group";
  const bool is_barrier = name == "propagation_barrier";
  step.Set(attr::kCustomCallTarget, is_group     ? "xla.sdy.ShardingGroup"
                                    : is_barrier ? "xla.sdy.PropagationBarrier"
                                                 : "Sharding");
  if (is_group || is_barrier) step.Set(attr::kCustomCallHasSideEffect, true);
  if (is_group)
    step.frontend.emplace("xla.sdy.sharding_group_id",
                          Cat(step.Integer("group_id", 0), " : i64"));
  if (is_barrier) {
    const Node& direction = step.Required("allowed_direction");
    const std::string_view number = direction.value == "NONE"      ? "0"
                                    : direction.value == "FORWARD" ? "1"
                                    : direction.value == "BACKWARD"
                                        ? "2"
                                        : direction.value;
    step.frontend.emplace("xla.sdy.allowed_direction", Cat(number, " : i32"));
  }
  if (const Node* sharding =
          Dictionary(step.operation.attributes).Take("sdy.sharding"))
    step.frontend.emplace(
        "xla.sdy.sharding",
        Cat("#sdy.sharding_per_value<[",
            BracketedPartOf(*sharding, "<", step.faults), "]>"));
  step.Finish(Opcode::kCustomCall);
}

void LowerForeign(Step& step) {
  Translator& translator = step.translator;
  if (step.Get(attr::kCustomCallTarget) == nullptr)
    step.Set(attr::kCustomCallTarget, std::string(step.operation.name));
  const std::string& target = *step.Get(attr::kCustomCallTarget);
  step.faults.Warn(DiagnosticCode::kCannotConvert, step.operation.name,
                   step.operation.info != nullptr &&
                           step.operation.info->opcode == Opcode::kCall
                       ? Cat("the text has no body for ", Quoted(target),
                             ", so each call of it is kept as a custom call")
                       : Cat("HLO has no opcode for this ", Quoted(target),
                             ", so each is kept as a custom call"));
  const std::vector<ValueId> captures =
      translator.CapturesOf(step.operation.regions);
  for (const ValueId id : captures)
    step.operands.push_back(translator.ValueOf(id));
  ComputationList callees;
  for (const Region& region : step.operation.regions)
    callees.push_back(translator.LowerRegion(region, {"region", captures}));
  if (!callees.empty()) step.Set(attr::kCalledComputations, std::move(callees));
  // What gives nothing can only be there for its effect.
  if (step.operation.result_count == 0)
    step.Set(attr::kCustomCallHasSideEffect, true);
  const Shape shape = step.ResultShape();
  translator.TakeAnnotations(step.attributes, shape.is_tuple(), step.kept,
                             step.frontend);
  if (std::string rest = step.attributes.TakeRest(); !rest.empty())
    step.Set(attr::kBackendConfig, {std::move(rest)});
  step.Finish(Opcode::kCustomCall);
}

}  // namespace hlo::internal::stablehlo
