// Shardy's meshes, and what its shardings mean in HLO.

#ifndef HLO_STABLEHLO_INTERNAL_SHARDY_H_
#define HLO_STABLEHLO_INTERNAL_SHARDY_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/stablehlo/internal/lexer.h"
#include "hlo/stablehlo/internal/syntax.h"

namespace hlo::internal::stablehlo {

class Meshes {
 public:
  void Add(std::string_view name, const Node& mesh, Faults& faults);

  // Takes one sharding, or a list with one for each result. Returns nothing if
  // its mesh is not at hand, as in loose lines.
  std::optional<Sharding> ShardingOf(const Node& node, bool is_tuple,
                                     Faults& faults) const;

  // Takes `#stablehlo.replica_group_mesh_axes<...>`.
  ReplicaGroups GroupsOf(const Node& node, Faults& faults) const;

  // Returns them as XLA keeps them in a module's header.
  FrontendAttributes AsFrontendAttributes() const;

 private:
  std::optional<Mesh> ParseMeshOrName(Lexer& lexer) const;
  std::optional<Sharding> ParseSharding(Lexer& lexer) const;

  absl::flat_hash_map<std::string_view, Mesh> by_name_;
  std::string text_;
};

// Returns the part of its text from the first of `brackets` to its partner,
// which is the same in the generic and the custom form.
std::string_view BracketedPartOf(const Node& node, std::string_view brackets,
                                 Faults& faults);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_SHARDY_H_
