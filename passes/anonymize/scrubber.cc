// The rules for the values of today's dialect. other_dialects.cc has the rest.

#include "hlo/passes/anonymize/internal/scrubber.h"

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/call_targets.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/anonymize/internal/constants.h"
#include "hlo/passes/anonymize/internal/free_text.h"
#include "hlo/passes/anonymize/internal/vocabulary.h"

namespace hlo::internal {
namespace {

// Shardy keeps how an unreduced value is reduced in a sharding's metadata.
std::vector<Metadata> OnlyReductions(const std::vector<Metadata>& all) {
  std::vector<Metadata> reductions;
  for (const Metadata& each : all) {
    if (each.op_type == kReductionOpType && IsXlaText(each.op_name))
      reductions.push_back({.op_type = each.op_type, .op_name = each.op_name});
  }
  return reductions;
}

// Returns the elements of `array` under a shape that differs only in layout.
Literal WithShape(const Literal& array, Shape shape) {
  if (!array.is_known()) return Literal::Unknown(std::move(shape));
  std::vector bytes(array.bytes().begin(), array.bytes().end());
  if (shape.layout().format != LayoutFormat::kSparse)
    return *Literal::FromBytes(std::move(shape), std::move(bytes));
  return *Literal::Sparse(
      std::move(shape),
      {array.sparse_indices().begin(), array.sparse_indices().end()},
      std::move(bytes));
}

}  // namespace

AttributeOwner AttributeOwner::Of(Instruction instruction) {
  const std::string* target = instruction.async_wrapped()
                                  .value_or(instruction)
                                  .Get(attr::kCustomCallTarget);
  return {instruction.opcode() != Opcode::kUnknown
              ? instruction.opcode()
              : OpcodeFromName(instruction.opcode_name())
                    .value_or(Opcode::kUnknown),
          target ? std::optional(KindOfTarget(*target)) : std::nullopt};
}

std::optional<AttributeValue> Scrubber::Scrub(Attribute attribute) {
  id_ = attribute.id();
  if (id_ == attr::kDebugAttributes || IsDebugInformation(id_))
    return std::nullopt;
  return attribute.value().Visit(
      [&](auto value) -> std::optional<AttributeValue> {
        if (!Scrub(value)) return std::nullopt;
        return AttributeValue(std::move(value));
      });
}

// A composite needs its frontend attributes.
bool Scrubber::Scrub(bool&) {
  return id_ != attr::kIsComposite || !options_.remove_frontend_attributes;
}

bool Scrubber::Scrub(std::string& text) {
  if (id_ == attr::kCustomCallTarget) return ScrubTarget(text);
  if (id_ == attr::kExecutionThread || id_ == attr::kAsyncExecutionThread) {
    if (!IsXlaThread(text) && RemoveUnlessKept(ContentKind::kOtherText))
      text = names_.Of(NameChange::Kind::kThread, text);
    return true;
  }
  return text.empty() ||
         !RemoveUnlessKept(IsFeedConfig(id_) ? ContentKind::kBackendConfig
                                             : ContentKind::kOtherText);
}

bool Scrubber::ScrubTarget(std::string& target) {
  const TargetKind kind = KindOfTarget(target);
  const bool may_stay = options_.remove_custom_call_targets
                            ? kind == TargetKind::kMarker ||
                                  kind == TargetKind::kPartitioningMarker
                            : kind != TargetKind::kUnknown;
  if (!may_stay && RemoveUnlessKept(ContentKind::kCustomCallTarget))
    target = names_.Of(NameChange::Kind::kCustomCallTarget, target);
  return true;
}

// Only the user knows what the config of their own target means, so even its
// numbers go.
bool Scrubber::Scrub(BackendConfig& config) {
  std::string rest;
  if (!options_.remove_backend_configs &&
      owner_.target != TargetKind::kUnknown) {
    // A library's routine may take a few numbers with no names.
    const bool is_whole =
        owner_.target == TargetKind::kLibrary &&
        (IsPackedDescriptor(config.text) || IsXlaText(config.text));
    rest = is_whole ? config.text : WithoutUserEntries(config.text);
  }
  if (rest != config.text && RemoveUnlessKept(owner_.config_kind()))
    config.text = std::move(rest);
  return !config.text.empty();
}

bool Scrubber::Scrub(FrontendAttributes& attributes) {
  // The arguments of the user's own composite are the user's too.
  const auto composite = attributes.find("composite.name");
  if (composite != attributes.end() && !IsXlaComposite(composite->second) &&
      RemoveUnlessKept(ContentKind::kFrontendAttribute)) {
    attributes.erase("composite.attributes");
  }
  // XLA computes this hash of the module anew, to look for a profile.
  attributes.erase("fingerprint_before_lhs");
  for (auto entry = attributes.begin(); entry != attributes.end();) {
    entry = ScrubFrontendValue(entry->first, entry->second)
                ? std::next(entry)
                : attributes.erase(entry);
  }
  return !attributes.empty();
}

bool Scrubber::ScrubFrontendValue(const std::string& key, std::string& value) {
  constexpr ContentKind kKind = ContentKind::kFrontendAttribute;
  if (options_.remove_frontend_attributes) {
    // Without this one, an async computation may hold only one operation.
    value.clear();
    return key == "_collectives_group" || !RemoveUnlessKept(kKind);
  }
  if (!IsXlaFrontendKey(key) && RemoveUnlessKept(kKind)) return false;
  if (value.find("#sdy") != std::string::npos) {
    const std::optional<std::string> renamed = RenamedShardyText(value, names_);
    if (renamed) value = *renamed;
    return renamed || !RemoveUnlessKept(kKind);
  }
  const bool is_xlas =
      key == "composite.name" ? IsXlaComposite(value) : IsXlaText(value, key);
  if (is_xlas || !RemoveUnlessKept(kKind)) return true;
  // Any other value is a label, and what matters is which others equal it.
  value = value.starts_with('{') ? WithoutUserEntries(value)
                                 : names_.Of(NameChange::Kind::kText, value);
  return !value.empty();
}

bool Scrubber::Scrub(Literal& literal) {
  if (literal.shape().is_tuple() && literal.is_known()) {
    std::vector elements(literal.tuple_elements().begin(),
                         literal.tuple_elements().end());
    for (Literal& element : elements) Scrub(element);
    literal = *Literal::Tuple(std::move(elements));
    return true;
  }
  if (Shape shape = ScrubShape(literal.shape()); shape != literal.shape())
    literal = WithShape(literal, std::move(shape));
  const bool is_private = options_.remove_constants
                              ? IsData(literal)
                              : literal.size() > kMostElementsKept;
  if (is_private && RemoveUnlessKept(ContentKind::kConstant))
    literal = WithoutData(literal);
  return true;
}

bool Scrubber::Scrub(Shape& shape) {
  shape = ScrubShape(shape);
  return true;
}

bool Scrubber::Scrub(ShapeList& shapes) {
  for (Shape& shape : shapes) Scrub(shape);
  return true;
}

bool Scrubber::Scrub(ProgramShape& signature) {
  signature.parameter_names.clear();
  return Scrub(signature.parameters) && Scrub(signature.result);
}

template <typename Axis>
void Scrubber::RenameAxes(std::vector<Axis>& axes) {
  for (Axis& axis : axes)
    axis.name = names_.Of(NameChange::Kind::kMeshAxis, axis.name);
}

bool Scrubber::Scrub(ReplicaGroups& groups) {
  RenameAxes(groups.mesh.axes);
  RenameAxes(groups.axes);
  return true;
}

bool Scrubber::Scrub(Sharding& sharding) {
  NamedSharding& named = sharding.named;
  RenameAxes(named.mesh.axes);
  for (auto& dimension : named.dimensions) RenameAxes(dimension.axes);
  for (auto* axes : {&named.replicated, &named.unreduced, &named.manual})
    RenameAxes(*axes);
  sharding.metadata = OnlyReductions(sharding.metadata);
  for (Sharding& element : sharding.elements) Scrub(element);
  return true;
}

bool Scrubber::Scrub(ShardingDomain& domain) {
  return Scrub(domain.entry) && Scrub(domain.exit);
}

}  // namespace hlo::internal
