#include "hlo/analysis/facts/meshes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"

namespace hlo {
namespace internal {
namespace {

// Returns what stands between `opening` and the next `]`.
std::optional<std::string_view> ListAfter(std::string_view opening,
                                          std::string_view text) {
  const size_t at = text.find(opening);
  if (at == std::string_view::npos) return std::nullopt;
  text.remove_prefix(at + opening.size());
  return text.substr(0, text.find(']'));
}

// Reads Shardy's `["x"=2, "y"=2], device_ids=[0, 2, 1, 3]`.
std::optional<Mesh> ShardyMesh(std::string_view text) {
  absl::StatusOr<Mesh> mesh = ParseMeshAxes(ListAfter("[", text).value_or(""));
  if (!mesh.ok()) return std::nullopt;
  if (const auto ids = ListAfter("device_ids=[", text)) {
    IntList& devices = mesh->device_ids.emplace().ids;
    for (const absl::string_view id : absl::StrSplit(ToAbsl(*ids), ',')) {
      if (!absl::SimpleAtoi(id, &devices.emplace_back())) return std::nullopt;
    }
  }
  return *std::move(mesh);
}

// The partitioner makes up a mesh for each collective, with names like `axis_0`
// that mean something else in the next. One of those serves only if the user's
// is lost, and then the one that tells most apart.
class MeshChoice {
 public:
  void Consider(const Mesh& mesh) {
    if (!seen_.insert(&mesh).second) return;
    const std::optional<int64_t> devices = DeviceCount(mesh);
    if (!devices || mesh.axes.empty()) return;
    const auto long_axes = std::ranges::count_if(
        mesh.axes, [](const Mesh::Axis& axis) { return axis.size > 1; });
    const Rank rank = {HasUsersNames(mesh), *devices, long_axes,
                       !mesh.device_ids};
    if (rank <= best_rank_) return;
    best_rank_ = rank;
    best_ = &mesh;
  }

  bool has_named() const { return std::get<0>(best_rank_); }
  std::optional<Mesh> best() const {
    return best_ == nullptr ? std::nullopt : std::optional(*best_);
  }

 private:
  using Rank = std::tuple<bool, int64_t, ptrdiff_t, bool>;

  absl::flat_hash_set<const Mesh*> seen_;
  Rank best_rank_;
  const Mesh* best_ = nullptr;
};

std::string_view HeaderMeshText(const Module& module) {
  return FrontendAttribute(module, "xla.sdy.meshes");
}

std::vector<Mesh> HeaderMeshes(const Module& module) {
  std::vector<Mesh> meshes;
  for (const absl::string_view text :
       absl::StrSplit(ToAbsl(HeaderMeshText(module)), "#sdy.mesh<")) {
    if (auto mesh = ShardyMesh(ToStd(text))) meshes.push_back(*std::move(mesh));
  }
  return meshes;
}

}  // namespace

std::optional<int64_t> DeviceCount(const Mesh& mesh) {
  int64_t count = 1;
  for (const Mesh::Axis& axis : mesh.axes) {
    if (axis.size < 1 || axis.size > kMostDevicesListed / count)
      return std::nullopt;
    count *= axis.size;
  }
  return count;
}

std::optional<Mesh> MeshOf(const Module& module,
                           absl::Span<const Instruction> collectives) {
  MeshChoice choice;
  const std::vector<Mesh> in_header = HeaderMeshes(module);
  for (const Mesh& mesh : in_header) choice.Consider(mesh);
  if (choice.has_named()) return choice.best();
  for (const Instruction collective : collectives) {
    const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups);
    if (groups != nullptr) choice.Consider(groups->mesh);
  }
  if (choice.has_named()) return choice.best();
  for (const Instruction instruction : module.entry().instructions()) {
    const Sharding* sharding = instruction.Get(attr::kSharding);
    if (sharding != nullptr) choice.Consider(sharding->named.mesh);
  }
  return choice.best();
}

std::optional<Mesh> MeshOfShardings(std::string_view shardings,
                                    const Module& module) {
  size_t at = shardings.find("mesh<");
  if (const size_t mark = shardings.find("<@"); mark < at) {
    const std::string_view rest = shardings.substr(mark + 2);
    const std::string definition =
        Cat(rest.substr(0, rest.find(',')), " = #sdy.");
    shardings = HeaderMeshText(module);
    at = std::min(shardings.find("{" + definition),
                  shardings.find(" " + definition));
  }
  if (at == std::string_view::npos) return std::nullopt;
  return ShardyMesh(shardings.substr(at, shardings.find('>', at) - at));
}

}  // namespace internal

absl::StatusOr<Mesh> ParseMeshAxes(std::string_view text) {
  Mesh mesh;
  absl::flat_hash_set<std::string_view> names;
  for (const absl::string_view axis :
       absl::StrSplit(internal::ToAbsl(text), ',')) {
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(axis, absl::MaxSplits('=', 1));
    std::string_view name =
        internal::ToStd(absl::StripAsciiWhitespace(sides.first));
    if (name.size() > 2 && (name[0] == '"' || name[0] == '\'') &&
        name.back() == name[0]) {
      name = name.substr(1, name.size() - 2);
    }
    int64_t size = 0;
    if (name.empty() || !absl::SimpleAtoi(sides.second, &size) || size < 1) {
      return absl::InvalidArgumentError(internal::Cat(
          "an axis of a mesh is a name and a positive size, as in "
          "data=4,model=8, not ",
          internal::Quoted(internal::ToStd(axis))));
    }
    if (!names.insert(name).second) {
      return absl::InvalidArgumentError(internal::Cat(
          "the mesh has two axes named ", internal::Quoted(name)));
    }
    mesh.axes.push_back({std::string(name), size});
  }
  return mesh;
}

}  // namespace hlo
