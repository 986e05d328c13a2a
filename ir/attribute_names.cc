#include "hlo/ir/attribute_names.h"

#include <optional>
#include <string_view>

#include "hlo/ir/internal/opcode_info.h"

namespace hlo {
namespace {

std::optional<AttributeId> IdIn(const internal::AttributeSchema& schema,
                                std::string_view name) {
  const internal::AttributeUse* use = schema.Find(name);
  return use == nullptr ? std::nullopt : std::optional(use->id);
}

}  // namespace

std::optional<AttributeId> FindModuleAttribute(std::string_view name) {
  return IdIn(internal::ModuleSchema(), name);
}

std::optional<AttributeId> FindComputationAttribute(std::string_view name) {
  return IdIn(internal::ComputationSchema(), name);
}

std::optional<AttributeId> FindInstructionAttribute(Opcode opcode,
                                                    std::string_view name) {
  return IdIn(internal::SchemaOf(opcode), name);
}

}  // namespace hlo
