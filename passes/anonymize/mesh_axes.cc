// New names for the axes of meshes, in HLO's own syntax and in Shardy's.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/strings.h"
#include "hlo/passes/anonymize/internal/parts.h"

namespace hlo::internal {
namespace {

class AxisRenamer {
 public:
  explicit AxisRenamer(std::vector<NameChange>& changes)
      : names_(NameChange::Kind::kMeshAxis, "axis_", changes) {}

  template <typename T>
  std::optional<AttributeValue> Renamed(const T& value) {
    if constexpr (requires(T& copy) { Rename(copy); }) {
      T copy = value;
      Rename(copy);
      if (copy != value) return std::move(copy);
    }
    return std::nullopt;
  }

  template <typename Axis>
  void RenameEach(std::vector<Axis>& axes) {
    for (Axis& axis : axes) axis.name = names_.Of(axis.name);
  }

  void Rename(ReplicaGroups& groups) {
    RenameEach(groups.mesh.axes);
    RenameEach(groups.axes);
  }

  void Rename(Sharding& sharding) {
    NamedSharding& named = sharding.named;
    RenameEach(named.mesh.axes);
    for (auto& dimension : named.dimensions) RenameEach(dimension.axes);
    for (auto* axes : {&named.replicated, &named.unreduced, &named.manual})
      RenameEach(*axes);
    for (Sharding& element : sharding.elements) Rename(element);
  }

  void Rename(ShardingDomain& domain) {
    Rename(domain.entry);
    Rename(domain.exit);
  }

  void Rename(FrontendAttributes& attributes) {
    for (auto& [key, value] : attributes) {
      if (value.find("#sdy") != std::string::npos) value = InShardyText(value);
    }
  }

 private:
  // Every string there is an axis. Older releases escape the quotes once more.
  std::string InShardyText(std::string_view text) {
    std::string renamed;
    while (true) {
      const size_t open = text.find('"');
      if (open == std::string_view::npos) break;
      const bool is_escaped = text.substr(0, open).ends_with('\\');
      const std::string_view quote = is_escaped ? "\\\"" : "\"";
      const size_t close = text.find(quote, open + 1);
      if (close == std::string_view::npos) break;
      Append(&renamed, text.substr(0, open + 1),
             names_.Of(text.substr(open + 1, close - open - 1)), quote);
      text.remove_prefix(close + quote.size());
    }
    return renamed.append(text);
  }

  Pseudonyms names_;
};

}  // namespace

absl::Status RenameMeshAxes(Module& module, std::vector<NameChange>& changes) {
  AxisRenamer renamer(changes);
  return RewriteValues(module, [&](Attribute attribute) {
    return attribute.value().Visit(
        [&](const auto& value) { return renamer.Renamed(value); });
  });
}

}  // namespace hlo::internal
