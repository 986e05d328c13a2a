// Under kFingerprintSameness, nothing that is hashed here may change. That is
// why it hashes spellings, and never the numbers of enumerators.

#include "hlo/analysis/facts/normalizer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

Digest LiteralDigest(const Literal& literal) {
  Digest digest;
  digest.Add(literal.is_known() ? 1 : 0);
  digest.AddText({reinterpret_cast<const char*>(literal.bytes().data()),
                  literal.bytes().size()});
  for (const int64_t index : literal.sparse_indices()) digest.Add(index);
  for (const Literal& element : literal.tuple_elements()) {
    digest.Add(LiteralDigest(element));
  }
  return digest;
}

Digest RawTextDigest(const RawText& raw, Normalizer::CalleeDigest of_callee) {
  const std::string_view text = raw.text;
  Digest digest;
  size_t done = 0;
  for (const auto& [offset, size, target] : raw.references) {
    std::string_view before = text.substr(done, offset - done);
    if (before.ends_with('%')) before.remove_suffix(1);
    digest.AddText(before);
    if (const auto* callee = std::get_if<Computation>(&target)) {
      digest.Add(of_callee(*callee));
    }
    done = offset + size;
  }
  return digest.AddText(text.substr(done));
}

Digest NumbersDigest(const IntList& numbers) {
  Digest digest;
  for (const int64_t number : numbers) digest.Add(number);
  return digest;
}

// Moves the devices of each leaf into `digest`, which leaves the rest to print.
void TakeDevices(Sharding& sharding, Digest& digest) {
  for (Sharding& element : sharding.elements) TakeDevices(element, digest);
  if (sharding.kind != Sharding::Kind::kTiled) return;
  digest.Add(NumbersDigest(CanonicalDevices(sharding.devices)));
  sharding.devices = {.ids = {0}};
}

bool OnlyRepeats(Attribute attribute, Instruction owner) {
  if (attribute.id() == attr::kOutfeedShape) {
    const Shape* shape = attribute.value().As<Shape>();
    return shape != nullptr && owner.opcode() == Opcode::kOutfeed &&
           *shape == owner.operands()[0].shape();
  }
  return (attribute.id() == attr::kAsyncExecutionThread ||
          attribute.id() == attr::kCalls) &&
         AsyncRoleOf(owner.opcode()) >= AsyncRole::kUpdate;
}

template <typename Predicate>
AttributeList Without(AttributeList attributes, Predicate is_left_out) {
  attributes.erase(
      std::remove_if(attributes.begin(), attributes.end(), is_left_out),
      attributes.end());
  return attributes;
}

}  // namespace

std::vector<std::string_view> ReductionsIn(const Sharding& sharding) {
  std::vector<std::string_view> reductions;
  for (const Sharding& element : sharding.elements)
    std::ranges::copy(ReductionsIn(element), std::back_inserter(reductions));
  for (const Metadata& metadata : sharding.metadata) {
    if (metadata.op_type == kReductionOpType)
      reductions.push_back(metadata.op_name);
  }
  return reductions;
}

AttributeList Normalizer::Counted(AttributeList attributes) const {
  return Without(std::move(attributes), [&](Attribute attribute) {
    return attribute.id() == attr::kControlPredecessors ||
           attribute.value().As<ProgramShape>() != nullptr ||
           (IsDebugInformation(attribute.id()) &&
            !sameness_.counts_debug_information);
  });
}

AttributeList Normalizer::AttributesOf(const Module& module) const {
  return Counted(EffectiveAttributes(module.attributes(), ModuleSchema()));
}

AttributeList Normalizer::AttributesOf(Computation computation) const {
  return Counted(
      EffectiveAttributes(computation.attributes(), ComputationSchema()));
}

AttributeList Normalizer::AttributesOf(Instruction instruction) const {
  return Without(Counted(EffectiveAttributes(instruction)),
                 [&](Attribute attribute) {
                   return !sameness_.counts_repetitions &&
                          OnlyRepeats(attribute, instruction);
                 });
}

Digest Normalizer::Of(Attribute attribute, Opcode owner, CalleeDigest callee) {
  const auto [entry, is_new] =
      shapes_and_values_.try_emplace(&Access::Record(attribute));
  if (is_new)
    entry->second =
        OfValue(attribute.value(), callee).AddText(attribute.name());
  Digest digest = entry->second;
  // A constant's layout is that of the instruction's own shape.
  const Literal* literal = attribute.value().As<Literal>();
  if (literal != nullptr && owner != Opcode::kConstant &&
      !sameness_.ignores_literal_layouts)
    digest.Add(Of(literal->shape()));
  return digest;
}

Digest Normalizer::Of(const AttributeList& attributes, Opcode owner,
                      CalleeDigest callee) {
  Digest digest;
  for (const Attribute attribute : attributes)
    digest.Include(Of(attribute, owner, callee));
  return digest;
}

Digest Normalizer::Of(const Shape& shape) {
  const auto [entry, is_new] = shapes_and_values_.try_emplace(shape.identity());
  if (is_new) entry->second.AddText(shape.ToString());
  return entry->second;
}

Digest Normalizer::OfValue(const AttributeValue& value,
                           CalleeDigest callee) const {
  Digest digest;
  if (const auto* raw = value.As<RawText>()) return RawTextDigest(*raw, callee);
  if (const auto* one = value.As<Computation>()) return callee(*one);
  if (const auto* several = value.As<ComputationList>()) {
    for (const Computation each : *several) digest.Add(callee(each));
    return digest;
  }
  if (const auto* sharding = value.As<Sharding>()) {
    const Sharding* common = CommonSharding(value);
    return OfSharding(common != nullptr ? *common : *sharding);
  }
  if (const auto* literal = value.As<Literal>())
    return LiteralDigest(*literal).AddText(
        literal->shape().ToStringWithoutLayout());
  const auto* groups = value.As<ReplicaGroups>();
  if (groups != nullptr && !sameness_.takes_devices_as_spelt) {
    if (const auto devices = CanonicalDevices(*groups))
      return NumbersDigest(*devices);
  }
  const auto* config = value.As<BackendConfig>();
  if (config != nullptr && !sameness_.takes_configs_as_spelt) {
    if (const Json json = ParseJson(config->text); json.is_structured())
      return digest.AddText(json.dump());
  }
  return digest.AddText(PrintValue(
      value, {.print_metadata = sameness_.counts_debug_information}));
}

Digest Normalizer::OfSharding(Sharding sharding) const {
  Digest digest;
  if (!sameness_.takes_devices_as_spelt) TakeDevices(sharding, digest);
  if (!sameness_.ignores_reductions) {
    for (const std::string_view reduction : ReductionsIn(sharding))
      digest.AddText(reduction);
  }
  return digest.AddText(
      PrintValue(std::move(sharding),
                 {.print_metadata = sameness_.counts_debug_information}));
}

}  // namespace hlo::internal
