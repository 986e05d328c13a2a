// Instructions and computations.

#include "hlo/stablehlo/internal/translator.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

// A region makes these anew, where a loop's counter or a reducer can see them.
bool IsSmallConstant(Instruction value) {
  if (value.opcode() == Opcode::kBroadcast) value = value.operands()[0];
  return value.opcode() == Opcode::kConstant && value.shape().is_scalar();
}

}  // namespace

Translator::Translator(Parser& parser, Faults& faults,
                       const StablehloOptions& options)
    : parser_(parser),
      faults_(faults),
      options_(options),
      values_(parser.value_count()) {}

std::optional<Attribute> Translator::Shared(
    AttributeId id, std::string_view text,
    absl::FunctionRef<std::optional<AttributeValue>()> make) {
  if (const auto known = shared_.find({id, text}); known != shared_.end())
    return known->second;
  const std::optional<AttributeValue> value = make();
  return shared_[{id, text}] =
             value ? std::optional(MakeAttribute(id, *value)) : std::nullopt;
}

void Translator::MoveTo(std::string_view text, std::string_view location) {
  place_ = {text, metadata_.Of(parser_.LocationOf(location))};
}

Shape Translator::Checked(absl::StatusOr<Shape> shape) {
  if (!shape.ok())
    faults_.Fail(DiagnosticCode::kMalformedShape, place_.text,
                 std::string(shape.status().message()));
  return std::move(shape).value_or(Shape());
}

Instruction Translator::Emit(Opcode opcode, const Shape& shape,
                             absl::Span<const Instruction> operands,
                             absl::Span<const Attribute> attributes) {
  draft_.SetOpcode(opcode);
  draft_.SetAttributes(attributes);
  draft_.operands.assign(operands.begin(), operands.end());
  draft_.shape = builder_.Intern(shape);
  draft_.metadata = place_.metadata;
  draft_.range = faults_.RangeOf(place_.text);
  // MLIR's names are mostly numbers, which start anew in each function.
  std::array<char, 2 * kShortTextSize> name;
  char* end = PaddedNameOf(opcode).CopyTo(name.data());
  *end++ = '.';
  draft_.name = module_->arena.CopyText(
      {name.data(),
       std::to_chars(end, name.end(), module_->instruction_id_limit).ptr});
  if (faults_.ok() && !builder_.Complete(draft_))
    faults_.Fail(builder_.fault().code, place_.text, builder_.fault().message);
  if (!faults_.ok()) draft_.SetOpcode(Opcode::kUnknown);
  return Access::Handle(builder_.Add(draft_, *computation_));
}

Instruction Translator::EmitTuple(absl::Span<const Instruction> elements,
                                  absl::Span<const Attribute> attributes) {
  std::vector<Shape> shapes;
  shapes.reserve(elements.size());
  for (const Instruction element : elements) shapes.push_back(element.shape());
  return Emit(Opcode::kTuple, Checked(MakeTupleShape(std::move(shapes))),
              elements, attributes);
}

Instruction Translator::EmitElement(Instruction tuple, size_t index) {
  while (indices_.size() <= index)
    indices_.push_back(MakeAttribute(attr::kIndex, std::ssize(indices_)));
  const absl::Span<const Shape> shapes = tuple.shape().tuple_shapes();
  if (index >= shapes.size())
    faults_.Fail(DiagnosticCode::kMalformedInstruction, place_.text,
                 "this has too many results");
  return Emit(Opcode::kGetTupleElement,
              index < shapes.size() ? shapes[index] : Shape(), {tuple},
              {indices_[index]});
}

Instruction Translator::EmitParameter(const Shape& shape, std::string_view name,
                                      std::vector<Attribute> attributes) {
  attributes.insert(attributes.begin(),
                    MakeAttribute(attr::kParameterNumber,
                                  std::ssize(computation_->parameters)));
  const Instruction parameter = Emit(Opcode::kParameter, shape, {}, attributes);
  if (!name.empty())
    Access::Record(parameter).SetName(
        module_->arena.CopyText(SanitizeName(Cat(name, ".", parameter.id()))));
  return parameter;
}

Instruction Translator::Remake(Instruction constant) {
  Instructions operands;
  if (constant.opcode() == Opcode::kBroadcast)
    operands.push_back(Remake(constant.operands()[0]));
  const Instruction copy = Emit(constant.opcode(), constant.shape(), operands,
                                constant.attributes());
  Access::Record(copy).SetMetadata(Access::Record(constant).metadata());
  Access::Record(copy).range = Access::Record(constant).range;
  return copy;
}

std::vector<ValueId> Translator::CapturesOf(
    absl::Span<const Region> regions) const {
  std::vector<ValueId> all;
  for (const Region& region : regions)
    std::ranges::copy_if(
        region.captures, std::back_inserter(all),
        [this](ValueId id) { return !IsSmallConstant(ValueOf(id)); });
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

Computation Translator::InComputation(
    std::string_view name, absl::FunctionRef<Instruction()> emit_root) {
  ComputationDraft draft = {module_->NewComputation()};
  ComputationDraft* const outer = std::exchange(computation_, &draft);
  const Place outer_place = place_;
  draft.computation->name = module_->arena.CopyText(SanitizeName(name));
  draft.computation->range = faults_.RangeOf(place_.text);
  draft.computation->root = &Access::Record(emit_root());
  builder_.Close(draft);
  computation_ = outer;
  place_ = outer_place;
  return Access::Handle(draft.computation);
}

Computation Translator::MakeSum(const Shape& scalar) {
  return InComputation(Cat("sum.", module_->computation_id_limit), [&] {
    return Emit(Opcode::kAdd, scalar,
                {EmitParameter(scalar, ""), EmitParameter(scalar, "")});
  });
}

void Translator::BindArguments(const Region& region,
                               const Signature& signature) {
  std::vector<std::pair<ValueId, Shape>> all;
  for (const ValueId id : region.arguments)
    all.emplace_back(id, *parser_.value(id).type);
  for (const ValueId id : signature.captures)
    all.emplace_back(id, ValueOf(id).shape());
  if (!signature.takes_tuple) {
    for (const auto& [id, shape] : all) Bind(id, EmitParameter(shape, ""));
    return;
  }
  const auto shapes = std::views::values(all);
  const Instruction tuple = EmitParameter(
      Checked(MakeTupleShape({shapes.begin(), shapes.end()})), "");
  for (size_t i = 0; i < all.size(); ++i)
    Bind(all[i].first, EmitElement(tuple, i));
}

Computation Translator::LowerRegion(const Region& region,
                                    const Signature& signature) {
  std::vector<std::pair<ValueId, Instruction>> outer_values;
  for (const absl::Span<const ValueId> ids :
       {region.captures, signature.captures}) {
    for (const ValueId id : ids) outer_values.emplace_back(id, ValueOf(id));
  }
  const Computation computation = InComputation(
      Cat(signature.name, ".", module_->computation_id_limit), [&] {
        BindArguments(region, signature);
        for (const ValueId id : region.captures) {
          if (Access::Record(ValueOf(id)).parent == computation_->computation)
            continue;
          if (!IsSmallConstant(ValueOf(id))) {
            faults_.Fail(DiagnosticCode::kCannotConvert, place_.text,
                         "the region of this may use only scalar constants "
                         "from outside it");
            break;
          }
          Bind(id, Remake(ValueOf(id)));
        }
        Instructions results = LowerOperations(region.operations);
        if (!signature.returns_tuple)
          return results.size() == 1 ? results[0] : EmitTuple(results);
        for (const ValueId id : signature.captures)
          results.push_back(ValueOf(id));
        return EmitTuple(results);
      });
  for (const auto& [id, value] : outer_values) Bind(id, value);
  return computation;
}

Instructions Translator::LowerOperations(
    absl::Span<const Operation* const> operations) {
  Instructions results;
  for (const Operation* operation : operations) {
    if (!faults_.ok()) return {};
    MoveTo(operation->text, operation->location);
    results.clear();
    if (IsTerminator(*operation)) {
      if (operation != operations.back() && !may_lack_functions_)
        faults_.Fail(DiagnosticCode::kSyntax, operation->text,
                     "this must be the last operation of its region");
      for (const ValueId id : operation->operands)
        results.push_back(ValueOf(id));
      continue;
    }
    Step(*this, *operation).Lower();
    for (uint32_t i = 0; i < operation->result_count && faults_.ok(); ++i)
      results.push_back(ValueOf(operation->first_result + i));
  }
  return results;
}

}  // namespace hlo::internal::stablehlo
