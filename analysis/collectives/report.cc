// Communication as tables for a person, and as JSON.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/numeric/int128.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/figures.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/internal/provenance.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/analysis/quantity.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {
namespace {

using Collective = Communication::Collective;

bool IsExposed(const Collective& collective) {
  return !collective.overlap || collective.overlap->instructions == 0;
}

std::string SentCell(Quantity bytes, bool is_lower_bound) {
  return Cat(is_lower_bound ? ">= " : "", ByteFigure(bytes));
}

std::string MeshLine(const std::optional<Mesh>& mesh) {
  if (!mesh)
    return "  The module names no mesh. Give one, as in "
           "--mesh=data=4,model=8.\n";
  std::string axes;
  for (const auto& [name, size] : mesh->axes) {
    if (size > 1) Append(&axes, axes.empty() ? "" : ", ", name, "=", size);
  }
  if (axes.empty()) return "";
  const bool is_made_up = mesh->axes[0].name.starts_with("axis_");
  return Cat("  Mesh: ", EscapeForTerminal(axes),
             is_made_up ? ". The names are XLA's; --mesh gives yours." : "",
             "\n");
}

std::string CommunicationSummary(const Communication& result) {
  const std::string caveat = result.awaits_partitioning
                                 ? "  The module seems not to be partitioned "
                                   "yet, and partitioning adds collectives.\n"
                                 : "";
  if (result.collectives.empty()) return Cat("  No collectives.\n", caveat);
  const Communication::Total& total = result.total;
  std::string text = Cat(
      "  One run: each device sends ", total.is_lower_bound ? "at least " : "",
      ByteFigure(total.wire_bytes), " in ", total.executions.ToString(),
      " runs of ", Counted(total.count, "collective"), "\n");
  if (result.is_scheduled) {
    Quantity exposed;
    for (const Collective& collective : result.collectives) {
      if (IsExposed(collective))
        exposed += collective.wire_bytes * collective.executions;
    }
    Append(&text, "  Of that, ", ByteFigure(exposed),
           " has no work to hide behind\n");
  }
  return Cat(text, MeshLine(result.mesh), caveat);
}

std::string TotalsTable(const char* by,
                        const std::vector<Communication::Total>& totals,
                        Quantity whole, size_t top) {
  TextTable table(Cat("By ", by), 4, {"sent", "share", "runs", "count", by});
  for (size_t i = 0; i < RowsShown(totals.size(), top); ++i) {
    const Communication::Total& total = totals[i];
    table.Add({SentCell(total.wire_bytes, total.is_lower_bound),
               ShareFigure(total.wire_bytes, whole),
               total.executions.ToString(), Cat(total.count),
               total.name.empty() ? "(none)" : total.name});
  }
  return table.ToString() + MoreLine(totals.size(), top);
}

std::string ArraysCell(const Shape& shape) {
  const Shape& first = FirstArray(shape);
  return Cat(first.is_tuple() ? "(...)" : first.ToStringWithoutLayout(),
             shape.leaf_count() > 1 ? Cat(" +", shape.leaf_count() - 1) : "");
}

// Collectives that share a row, as those of a model's layers do.
struct AlikeCollectives {
  // The one with least to hide behind.
  const Collective* example;
  Quantity executions;
  bool is_lower_bound = false;

  Quantity sent() const { return example->wire_bytes * executions; }
};

std::vector<AlikeCollectives> GroupAlike(
    const std::vector<Collective>& collectives) {
  std::vector<AlikeCollectives> groups;
  absl::flat_hash_map<std::tuple<Opcode, std::string, absl::uint128, int64_t,
                                 std::string_view, std::string, bool, bool>,
                      size_t>
      places;
  for (const Collective& one : collectives) {
    const auto [place, is_new] = places.try_emplace(
        {one.kind, ArraysCell(ProperResultShape(one.instruction)),
         one.wire_bytes.value(), one.group_size.value_or(0), one.along,
         SourceCell(one.instruction), one.overlap.has_value(), IsExposed(one)},
        groups.size());
    if (is_new) groups.push_back({&one});
    AlikeCollectives& group = groups[place->second];
    group.executions += one.executions;
    group.is_lower_bound |= one.is_lower_bound;
    const std::optional<Communication::Overlap>& least = group.example->overlap;
    if (one.overlap && least && one.overlap->cost.flops < least->cost.flops) {
      group.example = &one;
    }
  }
  std::ranges::stable_sort(groups, std::greater<>(), &AlikeCollectives::sent);
  return groups;
}

std::string OverlapCell(const Collective& collective) {
  if (!collective.overlap) return "not async";
  if (IsExposed(collective)) return "NOTHING";
  const Cost& cost = collective.overlap->cost;
  return Cat(CountFigure(cost.flops), " FLOPs, ",
             ByteFigure(cost.bytes_accessed));
}

std::string CollectiveTable(const Communication& result, size_t top) {
  const std::vector<AlikeCollectives> groups = GroupAlike(result.collectives);
  const bool has_async = std::ranges::any_of(
      result.collectives,
      [](const Collective& one) { return one.overlap.has_value(); });
  TextTable table("Collectives", 4,
                  {"sent", "each", "runs", "group", "kind", "shape", "along",
                   "hidden behind", "where"});
  for (size_t i = 0; i < RowsShown(groups.size(), top); ++i) {
    const Collective& one = *groups[i].example;
    const std::string source = SourceCell(one.instruction);
    table.Add({SentCell(groups[i].sent(), groups[i].is_lower_bound),
               ByteFigure(one.wire_bytes), groups[i].executions.ToString(),
               one.group_size ? Cat(*one.group_size) : "",
               std::string(OpcodeName(one.kind)),
               ArraysCell(ProperResultShape(one.instruction)), one.along,
               has_async ? OverlapCell(one) : "",
               source.empty() ? BriefName(one.overlap ? one.overlap->start
                                                      : one.instruction)
                              : source});
  }
  return table.ToString() + MoreLine(groups.size(), top);
}

void WriteTotal(const Communication::Total& total, JsonWriter& json) {
  json.Key("count").Int(total.count);
  WriteQuantity("executions", total.executions, json);
  WriteQuantity("wire_bytes", total.wire_bytes, json);
  json.Key("is_lower_bound").Bool(total.is_lower_bound);
}

void WriteCollective(const Collective& one, JsonWriter& json) {
  WriteInstruction(one.instruction, json);
  json.Key("kind").String(OpcodeName(one.kind));
  json.Key("shape").String(ProperResultShape(one.instruction).ToString());
  WriteQuantity("bytes", one.bytes, json);
  WriteQuantity("wire_bytes", one.wire_bytes, json);
  WriteQuantity("executions", one.executions, json);
  json.Key("is_lower_bound").Bool(one.is_lower_bound);
  WriteAmount("group_size", one.group_size, json);
  json.Key("axes").BeginArray();
  for (const std::string& axis : one.axes) json.String(axis);
  json.EndArray().Key("along").String(one.along).Key("overlap");
  if (!one.overlap) {
    json.Null();
    return;
  }
  json.BeginObject().Key("start").String(one.overlap->start.name());
  json.Key("done").String(one.overlap->done.name());
  json.Key("instructions").Int(one.overlap->instructions);
  WriteCost(one.overlap->cost, json);
  json.EndObject();
}

}  // namespace
}  // namespace internal

std::string Communication::ToString(size_t top) const {
  const size_t fewer = internal::Halved(top);
  return internal::Cat(
      internal::ModuleHeading(module, file),
      internal::CommunicationSummary(*this),
      internal::TotalsTable("kind", by_kind, total.wire_bytes, 0),
      internal::TotalsTable("axis", by_axis, total.wire_bytes, fewer),
      internal::CollectiveTable(*this, top));
}

std::string Communication::ToJson(size_t top) const {
  using internal::WriteObjects;
  std::string text;
  internal::JsonWriter json(&text);
  json.BeginObject().Key("file").String(file).Key("module").String(module);
  internal::WriteTotal(total, json);
  json.Key("is_scheduled").Bool(is_scheduled);
  json.Key("awaits_partitioning").Bool(awaits_partitioning);
  WriteObjects("mesh", mesh.value_or(Mesh()).axes, 0, json,
               [&](const Mesh::Axis& axis) {
                 json.Key("name").String(axis.name).Key("size").Int(axis.size);
               });
  const auto write_total = [&](const Total& part) {
    internal::WriteTotal(part, json.Key("name").String(part.name));
  };
  WriteObjects("by_kind", by_kind, 0, json, write_total);
  WriteObjects("by_axis", by_axis, 0, json, write_total);
  WriteObjects(
      "collectives", collectives, top, json,
      [&](const Collective& one) { internal::WriteCollective(one, json); });
  json.EndObject();
  return text;
}

}  // namespace hlo
