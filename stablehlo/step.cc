#include "hlo/stablehlo/internal/step.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::stablehlo {
namespace {

// Its fields are the operation's own by now.
void TakeAccuracy(Step& step) {
  const Node* mode = step.attributes.Take("mode");
  ResultAccuracy accuracy = {.ulps = step.Integer("ulps", 0)};
  if (const Node* node = step.attributes.Take("atol"))
    accuracy.absolute_tolerance = RealOf(*node, step.faults);
  if (const Node* node = step.attributes.Take("rtol"))
    accuracy.relative_tolerance = RealOf(*node, step.faults);
  if (mode == nullptr || mode->value == "DEFAULT") return;
  if (mode->value == "HIGHEST")
    return step.Set(attr::kResultAccuracy, {ResultAccuracy::Mode::kHighest});
  accuracy.mode = ResultAccuracy::Mode::kTolerance;
  step.Set(attr::kResultAccuracy, accuracy);
}

void FailCount(Step& step, DiagnosticCode code, size_t count,
               std::string_view noun) {
  step.faults.Fail(code, step.operation.text,
                   Cat(Quoted(step.operation.name), " needs ",
                       Counted(static_cast<int64_t>(count), noun)));
}

}  // namespace

Step::Step(Translator& translator, const Operation& operation)
    : translator(translator),
      faults(translator.faults()),
      operation(operation),
      attributes(operation.attributes) {
  for (const ValueId id : operation.operands)
    operands.push_back(translator.ValueOf(id));
}

void Step::Lower() {
  const OperationInfo* info = operation.info;
  if (info == nullptr) return LowerForeign(*this);
  if (info->opcode == Opcode::kUnknown && info->lower == nullptr)
    return Fail("this cannot stand inside a function");
  const size_t region_count = ApplyRules();
  if (!faults.ok()) return;
  if (info->lower != nullptr) {
    info->lower(*this);
  } else if (NeedsRegions(region_count)) {
    Finish();
  }
  attributes.WarnOfRest(faults);
}

size_t Step::ApplyRules() {
  size_t region_count = 0;
  for (const AttributeRule& rule : operation.info->attributes) {
    if (rule.id == AttributeId::kUnknown) break;
    if (AttributeKind(rule.id) != ValueKind::kComputation) {
      ApplyRule(rule);
    } else if (region_count < operation.regions.size() ||
               NeedsRegions(region_count + 1)) {
      kept.push_back(translator.MakeAttribute(
          rule.id,
          translator.LowerRegion(operation.regions[region_count++], {})));
    }
  }
  if (!operation.attributes.empty() &&
      InfoOf(operation.info->opcode).Has(kApproximate))
    TakeAccuracy(*this);
  return region_count;
}

void Step::ApplyRule(const AttributeRule& rule) {
  const ValueKind kind = AttributeKind(rule.id);
  const Node* node = attributes.Take(rule.name, rule.keyword);
  if (node == nullptr) {
    if (rule.defaults_to_zero)
      kept.push_back(translator.MakeAttribute(
          rule.id,
          kind == ValueKind::kInt ? AttributeValue(int64_t{0}) : IntList()));
    return;
  }
  if (rule.id == attr::kChannelId) {
    // A channel's type follows from `is_host_transfer`, and a channel of 0 is
    // none.
    attributes.Take("type");
    if (IntegerOf(*node, faults) <= 0) return;
  }
  if (const auto attribute = translator.Shared(rule.id, node->text, [&] {
        if (kind == ValueKind::kReplicaGroups &&
            node->kind == Node::Kind::kOpaque)
          return std::optional<AttributeValue>(
              translator.meshes().GroupsOf(*node, faults));
        return ValueOfKind(kind, *node, faults);
      }))
    kept.push_back(*attribute);
}

void Step::Fail(std::string message) {
  faults.Fail(DiagnosticCode::kMalformedInstruction, operation.text,
              std::move(message));
}

bool Step::Needs(size_t least_operands, size_t results) {
  if (operands.size() < least_operands)
    FailCount(*this, DiagnosticCode::kOperandCount, least_operands, "operand");
  if (operation.result_count != results)
    FailCount(*this, DiagnosticCode::kMalformedInstruction, results, "result");
  return faults.ok();
}

bool Step::NeedsRegions(size_t count) {
  if (operation.regions.size() != count)
    FailCount(*this, DiagnosticCode::kMalformedInstruction, count, "region");
  return faults.ok();
}

const Node& Step::Required(std::string_view name, std::string_view keyword) {
  static constexpr Node kMissing;
  const Node* node = attributes.Take(name, keyword);
  if (node == nullptr)
    faults.Fail(
        DiagnosticCode::kMissingAttribute, operation.text,
        Cat(Quoted(operation.name), " needs the attribute ", Quoted(name)));
  return node == nullptr ? kMissing : *node;
}

IntList Step::Integers(std::string_view name, std::string_view keyword,
                       IntList fallback) {
  const Node* node = attributes.Take(name, keyword);
  return node == nullptr ? std::move(fallback) : IntegersOf(*node, faults);
}

int64_t Step::Integer(std::string_view name, int64_t fallback) {
  const Node* node = attributes.Take(name);
  return node == nullptr ? fallback : IntegerOf(*node, faults);
}

Shape Step::ResultShape() {
  if (operation.result_count == 1) return result();
  std::vector<Shape> all;
  for (size_t i = 0; i < operation.result_count; ++i) all.push_back(result(i));
  return translator.Checked(MakeTupleShape(std::move(all)));
}

void Step::Set(Attribute attribute) {
  Unset(attribute.id());
  kept.push_back(attribute);
}

void Step::Unset(AttributeId id) {
  std::erase_if(kept, [id](Attribute each) { return each.id() == id; });
}

Instruction Step::EmitMain(Opcode opcode, const Shape& shape) {
  if (!operation.attributes.empty() || !frontend.empty()) {
    Unset(attr::kSharding);
    Unset(attr::kFrontendAttributes);
    translator.TakeAnnotations(attributes, shape.is_tuple(), kept, frontend);
  }
  std::erase_if(kept, [&](Attribute each) {
    return !SchemaOf(opcode).allowed().Contains(each.id());
  });
  return translator.Emit(opcode, shape, operands, kept);
}

void Step::Yield(Instruction value) {
  if (operation.result_count == 1)
    return translator.Bind(operation.first_result, value);
  for (uint32_t i = 0; i < operation.result_count; ++i)
    translator.Bind(operation.first_result + i,
                    translator.EmitElement(value, i));
}

Shape Step::ArrayLike(Instruction value, absl::Span<const int64_t> sizes) {
  return translator.Checked(
      MakeArrayShape(value.shape().element_type(), sizes));
}

Instruction Step::Reshaped(Instruction value, absl::Span<const int64_t> sizes) {
  return translator.Emit(Opcode::kReshape, ArrayLike(value, sizes), {value});
}

// `permutation` must be one of the value's dimensions.
Instruction Step::Transposed(Instruction value, IntList permutation) {
  if (std::ranges::is_sorted(permutation) || !faults.ok()) return value;
  IntList sizes;
  for (const int64_t dimension : permutation)
    sizes.push_back(value.shape().dimensions()[dimension]);
  return translator.Emit(
      Opcode::kTranspose, ArrayLike(value, sizes), {value},
      {translator.MakeAttribute(attr::kDimensions, std::move(permutation))});
}

Instruction Step::Broadcast(Instruction value, const Shape& like,
                            IntList dimensions) {
  if (!like.is_array() || !value.shape().is_array()) {
    Fail("this takes only tensors");
    return value;
  }
  return translator.Emit(
      Opcode::kBroadcast, like.WithElementType(value.shape().element_type()),
      {value},
      {translator.MakeAttribute(attr::kDimensions, std::move(dimensions))});
}

}  // namespace hlo::internal::stablehlo
