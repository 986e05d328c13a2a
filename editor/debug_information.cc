// Dropping all that says only where a value came from.

#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/semantics.h"

namespace hlo {
namespace internal {
namespace {

Sharding WithoutMetadata(Sharding sharding) {
  sharding.metadata.clear();
  for (Sharding& element : sharding.elements) element.metadata.clear();
  return sharding;
}

class DebugStripper {
 public:
  explicit DebugStripper(ModuleData& module) : module_(module) {}

  std::vector<Attribute> Stripped(absl::Span<const Attribute> attributes) {
    std::vector<Attribute> kept;
    for (const Attribute attribute : attributes) {
      if (!IsDebugInformation(attribute.id()))
        kept.push_back(Stripped(attribute));
    }
    return kept;
  }

 private:
  // A module has few distinct shardings, and they stay shared.
  Attribute Stripped(Attribute attribute) {
    const auto* sharding = attribute.value().As<Sharding>();
    const auto* domain = attribute.value().As<ShardingDomain>();
    if (sharding == nullptr && domain == nullptr) return attribute;
    const auto [entry, is_new] =
        stripped_.try_emplace(&Access::Record(attribute), attribute);
    if (!is_new) return entry->second;
    return entry->second = module_.AddAttribute(
               attribute.id(),
               sharding != nullptr
                   ? AttributeValue(WithoutMetadata(*sharding))
                   : ShardingDomain{WithoutMetadata(domain->entry),
                                    WithoutMetadata(domain->exit)});
  }

  ModuleData& module_;
  absl::flat_hash_map<const AttributeRecord*, Attribute> stripped_;
};

}  // namespace
}  // namespace internal

// None of it is an edge of the graph, so the index is not concerned.
void Editor::RemoveDebugInformation() {
  internal::DebugStripper stripper(*module_);
  for (const Computation computation : module_->owner->computations()) {
    for (const Instruction instruction : computation.instructions()) {
      auto& record = internal::Access::Record(instruction);
      record.SetMetadata({});
      const std::vector<Attribute> kept =
          stripper.Stripped(record.attributes());
      if (kept != record.attributes())
        record.SetAttributes(kept, module_->arena);
    }
  }
  module_->attributes = stripper.Stripped(module_->attributes);
  module_->stack_frame_tables = {};
}

}  // namespace hlo
