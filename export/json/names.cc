#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/export/json/internal/values.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

using Renamings = absl::flat_hash_map<uint32_t, std::string>;

// No name in a text holds `#`, and ids are distinct.
template <typename Part>
void RenameRepeats(absl::Span<const Part> scope, Renamings& renamings) {
  absl::flat_hash_set<std::string_view> taken(scope.size());
  for (const Part part : scope) {
    if (taken.insert(part.name()).second) continue;
    renamings[part.id()] = Cat(part.name(), "#", part.id());
  }
}

template <typename Part>
std::string_view NameAfter(const Renamings& renamings, Part part) {
  if (renamings.empty()) return part.name();
  const auto found = renamings.find(part.id());
  return found == renamings.end() ? part.name() : found->second;
}

}  // namespace

JsonNames::JsonNames(const Module& module) {
  RenameRepeats(module.computations(), computations_);
  for (const Computation computation : module.computations()) {
    RenameRepeats(computation.instructions(), instructions_);
  }
}

std::string_view JsonNames::Of(Instruction instruction) const {
  return NameAfter(instructions_, instruction);
}

std::string_view JsonNames::Of(Computation computation) const {
  return NameAfter(computations_, computation);
}

}  // namespace hlo::internal
