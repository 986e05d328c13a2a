// Makes the report of a module's communication.

#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

using Collective = Communication::Collective;

bool IsExposed(const Collective& collective) {
  return !collective.overlap || collective.overlap->instructions == 0;
}

Amount SentBy(const Collective& collective) {
  return {collective.wire_bytes * collective.executions,
          collective.is_lower_bound};
}

// Returns nothing for a mesh of one device.
std::string MeshLine(const std::optional<Mesh>& mesh) {
  if (!mesh)
    return "The module names no mesh. Give one, as in --mesh=data=4,model=8.";
  std::string axes;
  for (const auto& [name, size] : mesh->axes) {
    if (size > 1)
      Append(&axes, axes.empty() ? "Mesh: " : ", ", name, "=", size);
  }
  const bool is_made_up =
      !axes.empty() && mesh->axes[0].name.starts_with("axis_");
  return Cat(axes,
             is_made_up ? ". The names are XLA's; --mesh gives yours." : "");
}

std::vector<std::string> TrafficHeadlines(const Communication& result) {
  if (result.collectives.empty()) return {"No collectives."};
  const Communication::Total& total = result.total;
  std::vector<std::string> lines = {Cat(
      "One run: each device sends ", total.is_lower_bound ? "at least " : "",
      ByteFigure(total.wire_bytes), " in ", total.executions.ToString(),
      " runs of ", Counted(total.count, "collective"))};
  Quantity exposed;
  for (const Collective& collective : result.collectives) {
    if (IsExposed(collective)) exposed += SentBy(collective).value();
  }
  if (result.is_scheduled)
    lines.push_back(
        Cat("Of that, ", ByteFigure(exposed), " has no work to hide behind"));
  if (std::string mesh = MeshLine(result.mesh); !mesh.empty())
    lines.push_back(std::move(mesh));
  return lines;
}

Record TotalFields(const Communication::Total& total, Quantity whole) {
  return {{"wire_bytes", "sent",
           Value::Bytes(Amount(total.wire_bytes, total.is_lower_bound))},
          {"", "share", Value::Share(total.wire_bytes, whole)},
          {"executions", "runs", total.executions},
          {"count", "count", total.count},
          {"is_lower_bound", total.is_lower_bound}};
}

Table TotalsTable(const char* key, const char* by,
                  const std::vector<Communication::Total>& totals,
                  Quantity whole, size_t top) {
  return Table::Of(
      key, Cat("By ", by), totals, top, [&](const Communication::Total& total) {
        return Record{{"name", total.name}} + TotalFields(total, whole) +
               Record{{"", by, total.name.empty() ? "(none)" : total.name}};
      });
}

std::string ArraysOf(const Collective& collective) {
  const Shape& shape = ProperResultShape(collective.instruction);
  const Shape& first = FirstArray(shape);
  return Cat(first.is_tuple() ? "(...)" : first.ToStringWithoutLayout(),
             shape.leaf_count() > 1 ? Cat(" +", shape.leaf_count() - 1) : "");
}

// Joins the collectives that are alike, as those of a model's layers are. Each
// result is the one with least to hide behind, with the runs of all.
std::vector<Collective> JoinAlike(const std::vector<Collective>& collectives) {
  std::vector<Collective> joined;
  for (const auto& alike : GroupAlike(collectives, [](const Collective& one) {
         return std::tuple(one.kind, ArraysOf(one), one.wire_bytes.value(),
                           one.group_size, one.along,
                           SourceLabel(one.instruction),
                           one.overlap.has_value(), IsExposed(one));
       })) {
    Collective& all = joined.emplace_back(
        *std::ranges::min(alike, {}, [](const Collective* one) {
          return one->overlap ? one->overlap->cost.flops : 0;
        }));
    all.executions = 0;
    for (const Collective* one : alike) {
      all.executions += one->executions;
      all.is_lower_bound |= one->is_lower_bound;
    }
  }
  SortLargestFirst(joined,
                   [](const Collective& all) { return SentBy(all).value(); });
  return joined;
}

std::string HiddenBehind(const Collective& collective) {
  if (!collective.overlap) return "not async";
  if (IsExposed(collective)) return "NOTHING";
  const Cost& cost = collective.overlap->cost;
  return Cat(CountFigure(cost.flops), " FLOPs, ",
             ByteFigure(cost.bytes_accessed));
}

Table JoinedTable(const std::vector<Collective>& collectives, size_t top) {
  const bool has_async = std::ranges::any_of(
      collectives,
      [](const Collective& one) { return one.overlap.has_value(); });
  return Table::Of(
      "", "Collectives", JoinAlike(collectives), top,
      [&](const Collective& one) {
        const Instruction subject =
            one.overlap ? one.overlap->start : one.instruction;
        const std::string source = SourceLabel(one.instruction);
        return Table::Row{
            {{"", "sent", Value::Bytes(SentBy(one))},
             {"", "each", Value::Bytes(one.wire_bytes)},
             {"", "runs", one.executions},
             {"", "group", one.group_size ? *one.group_size : Value()},
             {"", "kind", OpcodeName(one.kind)},
             {"", "shape", ArraysOf(one)},
             {"", "along", one.along},
             {"", "hidden behind", has_async ? HiddenBehind(one) : ""},
             {"", "where",
              Value::Name(source.empty() ? subject.name() : source)}},
            subject};
      });
}

Value OverlapRecord(const std::optional<Communication::Overlap>& overlap) {
  if (!overlap) return {};
  return Record{{"start", overlap->start.name()},
                {"done", overlap->done.name()},
                {"instructions", overlap->instructions}} +
         FieldsOf(overlap->cost);
}

Record CollectiveRecord(const Collective& one) {
  return IdentityOf(one.instruction) +
         Record{{"kind", OpcodeName(one.kind)},
                {"shape", ProperResultShape(one.instruction).ToString()},
                {"bytes", one.bytes},
                {"wire_bytes", one.wire_bytes},
                {"executions", one.executions},
                {"is_lower_bound", one.is_lower_bound},
                {"group_size", one.group_size},
                {"axes", Value::List(one.axes.begin(), one.axes.end())},
                {"along", one.along},
                {"overlap", OverlapRecord(one.overlap)}};
}

}  // namespace
}  // namespace internal

Report ReportOf(const Communication& communication, RowLimit top) {
  const Quantity whole = communication.total.wire_bytes;
  Report report = Report::About(communication.module, communication.file);
  report.figures =
      report.figures + internal::TotalFields(communication.total, whole) +
      Record{{"is_scheduled", communication.is_scheduled},
             {"awaits_partitioning", communication.awaits_partitioning}};
  report.headlines = internal::TrafficHeadlines(communication);
  if (communication.awaits_partitioning)
    report.notes = {
        "The module seems not to be partitioned yet, and partitioning adds "
        "collectives."};
  report.tables.push_back(
      Table::Of("mesh", "", communication.mesh.value_or(Mesh()).axes, 0,
                [](const Mesh::Axis& axis) {
                  return Record{{"name", axis.name}, {"size", axis.size}};
                }));
  report.tables.push_back(internal::TotalsTable(
      "by_kind", "kind", communication.by_kind, whole, top.main));
  report.tables.push_back(internal::TotalsTable(
      "by_axis", "axis", communication.by_axis, whole, top.lesser));
  report.tables.push_back(Table::Of("collectives", "",
                                    communication.collectives, top.main,
                                    internal::CollectiveRecord));
  report.tables.push_back(
      internal::JoinedTable(communication.collectives, top.main));
  return report;
}

std::string Communication::ToString(RowLimit top) const {
  return ReportOf(*this, top).ToString();
}

std::string Communication::ToJson(size_t top) const {
  return ReportOf(*this, top).ToJson();
}

}  // namespace hlo
