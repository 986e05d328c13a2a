#include "hlo/stablehlo/internal/shardy.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/device_grid.h"
#include "hlo/parser/internal/device_order.h"

namespace hlo::internal::stablehlo {
namespace {

// Reads `<["x"=2, "y"=4], device_ids=[...]>`. One with no axes may name one
// device.
Mesh ParseMesh(Lexer& lexer) {
  Mesh mesh;
  lexer.Expect('<');
  lexer.List('[', ']', [&] {
    mesh.axes.push_back({Unescaped(lexer.String())});
    if (lexer.Expect('=')) mesh.axes.back().size = lexer.Integer();
  });
  if (lexer.Try(',') && lexer.ExpectWord("device_ids") && lexer.Expect('=')) {
    IntList& ids = mesh.device_ids.emplace().ids;
    lexer.List('[', ']', [&] { ids.push_back(lexer.Integer()); });
    if (mesh.axes.empty() && !ids.empty()) mesh.maximal_device = ids[0];
  }
  lexer.Expect('>');
  return mesh;
}

AxisRef::SubAxis ParseSubAxis(Lexer& lexer) {
  lexer.Expect('(');
  const int64_t pre_size = lexer.Integer();
  lexer.Expect(')');
  return {pre_size, lexer.Integer()};
}

// Reads `{"x", "y":(2)4, ?}`.
std::vector<AxisRef> ParseAxes(Lexer& lexer) {
  std::vector<AxisRef> axes;
  lexer.List('{', '}', [&] {
    if (lexer.Try('?')) return;
    axes.push_back({Unescaped(lexer.String())});
    if (lexer.Try(':')) axes.back().sub_axis = ParseSubAxis(lexer);
  });
  return axes;
}

// The devices stay an iota if the mesh's are, however many there are.
absl::StatusOr<DeviceList> DevicesAlong(const Mesh& mesh, GridAxes axes) {
  if (mesh.device_ids) {
    absl::StatusOr<IntList> ids = WalkMesh(mesh, axes);
    if (!ids.ok()) return ids.status();
    return DeviceList{*std::move(ids)};
  }
  std::erase_if(axes, [](GridAxis axis) { return axis.size == 1; });
  GridAxes major_first = axes;
  std::ranges::sort(major_first, std::greater(), &GridAxis::stride);
  DeviceList iota;
  for (size_t i = 0; i < axes.size(); ++i) {
    iota.iota_dimensions.push_back(major_first[i].size);
    iota.iota_permutation.push_back(
        std::ranges::find(major_first, axes[i].stride, &GridAxis::stride) -
        major_first.begin());
  }
  SimplifyIota(iota);
  return iota;
}

// `axes` has those of each dimension in turn, and last the unreduced ones.
absl::StatusOr<Sharding> Tiled(const Mesh& mesh,
                               const std::vector<std::vector<AxisRef>>& axes) {
  if (mesh.maximal_device)
    return Sharding{.kind = Sharding::Kind::kMaximal,
                    .device = *mesh.maximal_device};
  std::vector<AxisRef> all;
  for (const std::vector<AxisRef>& some : axes)
    all.insert(all.end(), some.begin(), some.end());
  if (all.empty()) return Sharding();
  absl::StatusOr<MeshSplit> split = SplitMesh(mesh, all);
  if (!split.ok()) return split.status();
  if (PlaceCount(split->named) == 1) return Sharding();
  Sharding sharding = {.kind = Sharding::Kind::kTiled};
  for (size_t next = 0; const std::vector<AxisRef>& some : axes)
    sharding.tile_counts.push_back(PlaceCount(
        absl::MakeSpan(split->named)
            .subspan(std::exchange(next, next + some.size()), some.size())));
  const int64_t unreduced = sharding.tile_counts.back();
  sharding.tile_counts.pop_back();
  for (const auto& [kind, count] :
       {std::pair(Sharding::Kind::kUnreduced, unreduced),
        std::pair(Sharding::Kind::kReplicated, PlaceCount(split->rest))}) {
    if (count == 1) continue;
    sharding.subgroups.push_back(kind);
    sharding.tile_counts.push_back(count);
  }
  split->named.insert(split->named.end(), split->rest.begin(),
                      split->rest.end());
  absl::StatusOr<DeviceList> devices = DevicesAlong(mesh, split->named);
  if (!devices.ok()) return devices.status();
  sharding.devices = *std::move(devices);
  return sharding;
}

}  // namespace

std::string_view BracketedPartOf(const Node& node, std::string_view brackets,
                                 Faults& faults) {
  const size_t start = node.text.find_first_of(brackets);
  if (start != std::string_view::npos)
    return Lexer(&node.text[start], faults).Bracketed();
  faults.Fail(DiagnosticCode::kMalformedValue, node.text,
              "this is not as Shardy writes it");
  return node.text;
}

void Meshes::Add(std::string_view name, const Node& mesh, Faults& faults) {
  const std::string_view text = BracketedPartOf(mesh, "<", faults);
  Lexer lexer(text.data(), faults);
  by_name_[name] = ParseMesh(lexer);
  Append(&text_, text_.empty() ? "{" : ", ", name, " = #sdy.mesh", text);
}

FrontendAttributes Meshes::AsFrontendAttributes() const {
  return text_.empty() ? FrontendAttributes()
                       : FrontendAttributes{{"xla.sdy.meshes", text_ + "}"}};
}

std::optional<Mesh> Meshes::ParseMeshOrName(Lexer& lexer) const {
  if (lexer.TryWord("mesh") || lexer.Try("#sdy.mesh")) return ParseMesh(lexer);
  lexer.Expect('@');
  const std::string_view name =
      lexer.Peek() == '"' ? lexer.String() : lexer.Word();
  if (const auto found = by_name_.find(name); found != by_name_.end())
    return found->second;
  lexer.faults().Warn(DiagnosticCode::kUndefinedName, name,
                      Cat("the text lacks the mesh ", Quoted(name),
                          ", so what is split over it is unknown"));
  return std::nullopt;
}

// Reads `<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info =
// (1)2>]>`.
ReplicaGroups Meshes::GroupsOf(const Node& node, Faults& faults) const {
  Lexer lexer(BracketedPartOf(node, "<", faults).data(), faults);
  const auto field = [&](char before, std::string_view name) {
    return lexer.Expect(before) && lexer.ExpectWord(name) && lexer.Expect('=');
  };
  const std::optional<Mesh> mesh =
      field('<', "mesh") ? ParseMeshOrName(lexer) : std::nullopt;
  if (!mesh)
    lexer.Fail(DiagnosticCode::kUndefinedName, node.text,
               "these groups need their mesh");
  ReplicaGroups groups = {.form = ReplicaGroups::Form::kMesh,
                          .mesh = mesh.value_or(Mesh())};
  field(',', "axes");
  lexer.List('[', ']', [&] {
    lexer.Name('#');
    field('<', "name");
    AxisRef& axis =
        groups.axes.emplace_back(AxisRef{Unescaped(lexer.String())});
    if (lexer.Peek() == ',' && field(',', "sub_axis_info"))
      axis.sub_axis = ParseSubAxis(lexer);
    lexer.Expect('>');
  });
  return groups;
}

// Reads `<@mesh, [{"x"}, {?}p1], replicated={...}, unreduced={...}>`.
std::optional<Sharding> Meshes::ParseSharding(Lexer& lexer) const {
  const char* start = lexer.cursor();
  lexer.Expect('<');
  const std::optional<Mesh> mesh = ParseMeshOrName(lexer);
  std::vector<std::vector<AxisRef>> axes;
  lexer.Expect(',');
  lexer.List('[', ']', [&] {
    axes.push_back(ParseAxes(lexer));
    if (lexer.Peek() == 'p') lexer.Word();
  });
  axes.emplace_back();
  while (lexer.Try(',')) {
    const bool is_unreduced = lexer.Word() == "unreduced";
    if (lexer.Expect('=') && lexer.Peek() != '{') lexer.Word();
    if (std::vector<AxisRef> some = ParseAxes(lexer); is_unreduced)
      axes.back() = std::move(some);
  }
  if (!lexer.Expect('>') || !mesh) return std::nullopt;
  absl::StatusOr<Sharding> sharding = Tiled(*mesh, axes);
  if (sharding.ok()) return *std::move(sharding);
  lexer.Fail(DiagnosticCode::kInvalidSharding, lexer.Since(start),
             std::string(sharding.status().message()));
  return std::nullopt;
}

std::optional<Sharding> Meshes::ShardingOf(const Node& node, bool is_tuple,
                                           Faults& faults) const {
  const bool is_list = node.text.starts_with("#sdy.sharding_per_value") ||
                       node.text.starts_with('[');
  Lexer lexer(BracketedPartOf(node, is_list ? "[" : "<", faults).data(),
              faults);
  if (!is_list) return ParseSharding(lexer);
  Sharding tuple = {.kind = Sharding::Kind::kTuple};
  bool is_known = true;
  lexer.List('[', ']', [&] {
    std::optional<Sharding> element = ParseSharding(lexer);
    is_known &= element.has_value();
    tuple.elements.push_back(std::move(element).value_or(Sharding()));
  });
  if (!is_known || tuple.elements.empty()) return std::nullopt;
  return is_tuple ? tuple : tuple.elements[0];
}

}  // namespace hlo::internal::stablehlo
