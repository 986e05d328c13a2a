// Makes the report of a module's communication.

#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/meshes.h"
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

bool HasNoWorkBehind(const Collective& collective) {
  return !collective.overlap || (collective.overlap->instructions == 0 &&
                                 !collective.overlap->cost.is_lower_bound);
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
  const bool is_made_up = !axes.empty() && !HasUsersNames(*mesh);
  return Cat(axes,
             is_made_up ? ". The names are XLA's; --mesh gives yours." : "");
}

std::vector<std::string> TrafficHeadlines(const Communication& result) {
  if (result.collectives.empty()) {
    if (result.awaits_partitioning) return {"Its collectives are yet to come."};
    return {result.is_incomplete ? "What could be read has no collective."
                                 : "No collectives."};
  }
  const Communication::Total& total = result.total;
  std::vector<std::string> lines = {Cat(
      "One run: each device sends ", total.is_lower_bound ? "at least " : "",
      ByteFigure(total.wire_bytes), " in ", total.executions.ToString(),
      total.executions == 1 ? " run of " : " runs of ",
      Counted(total.count, "collective"))};
  if (result.is_scheduled && result.exposed_bytes == 0) {
    if (total.wire_bytes > 0)
      lines.emplace_back("The work behind it could hide all of that");
  } else if (result.is_scheduled) {
    const bool is_exact =
        !total.is_lower_bound &&
        std::ranges::all_of(result.collectives, HasNoWorkBehind);
    lines.push_back(Cat("Of that, ", is_exact ? "" : "at least ",
                        ByteFigure(result.exposed_bytes),
                        " has no work to hide behind"));
  }
  if (std::string mesh = MeshLine(result.mesh); !mesh.empty())
    lines.push_back(std::move(mesh));
  return lines;
}

std::vector<std::string> TrafficNotes(const Communication& result) {
  std::vector<std::string> notes;
  if (result.awaits_partitioning)
    notes.emplace_back(
        "The module seems not to be partitioned yet, and partitioning adds "
        "collectives and splits their data: ask about it after optimizations.");
  if (result.is_incomplete)
    notes.emplace_back(
        "A callee or an instruction is missing or unknown, and may send more.");
  if (std::ranges::count(result.collectives, 0, &Collective::executions) > 0)
    notes.emplace_back(
        "Of a conditional, only the branch that sends most counts as run.");
  return notes;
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

// JAX puts the name of an argument in its op_name.
Value ArgumentName(const Collective& one) {
  if (!one.argument) return {};
  const std::string_view name = one.argument->op_name();
  return name.empty() ? one.argument->name() : name;
}

std::string NeededBy(const Collective& one) {
  return one.consumer ? SourceLabel(*one.consumer) : "";
}

// Collectives that are alike, as those of a model's layers are.
struct AlikeCollectives {
  // This one has least to hide behind.
  const Collective* worst;
  Amount runs;
  Amount sent;
  Quantity exposed;
  absl::flat_hash_set<Instruction> arguments;
};

std::vector<AlikeCollectives> JoinAlike(
    const std::vector<Collective>& collectives) {
  std::vector<AlikeCollectives> joined;
  for (const auto& alike : GroupAlike(collectives, [](const Collective& one) {
         return std::tuple(one.kind, ArraysOf(one), one.wire_bytes.value(),
                           one.group_size, one.along,
                           SourceLabel(one.instruction), NeededBy(one),
                           one.overlap.has_value(), HasNoWorkBehind(one));
       })) {
    joined.push_back({std::ranges::max(alike, {}, &Collective::exposed_bytes)});
    AlikeCollectives& all = joined.back();
    for (const Collective* one : alike) {
      all.runs += one->executions;
      all.sent += SentBy(*one);
      all.exposed += one->exposed_bytes * one->executions;
      if (one->argument) all.arguments.insert(*one->argument);
    }
  }
  SortLargestFirst(
      joined, [](const AlikeCollectives& all) { return all.sent.value(); });
  return joined;
}

std::string HiddenBehind(const Collective& collective) {
  if (!collective.overlap) return "not async";
  if (HasNoWorkBehind(collective)) return "NOTHING";
  const Cost& cost = collective.overlap->cost;
  return Cat(cost.is_lower_bound ? ">= " : "", CountFigure(cost.flops),
             " FLOPs, ", ByteFigure(cost.bytes_accessed));
}

Table::Row JoinedRow(const AlikeCollectives& all, bool has_async) {
  const Collective& one = *all.worst;
  const Instruction subject =
      one.overlap ? one.overlap->start : one.instruction;
  const std::string source = SourceLabel(one.instruction);
  const std::string needed_by = NeededBy(one);
  std::string moves = ArgumentName(one).ToString();
  if (one.argument && all.arguments.size() > 1)
    Append(&moves, " +", all.arguments.size() - 1);
  return {
      {{"", "sent", Value::Bytes(all.sent)},
       {"", "each", Value::Bytes(one.wire_bytes)},
       {"", "runs", all.runs},
       {"", "group", one.group_size ? *one.group_size : Value()},
       {"", "kind", OpcodeName(one.kind)},
       {"", "shape", ArraysOf(one)},
       {"", "along", one.along},
       {"", "exposed", Value::Bytes(has_async ? all.exposed : 0).UnlessZero()},
       {"", "hidden behind", has_async ? HiddenBehind(one) : ""},
       {"", "moves", Value::Name(moves)},
       {"", "where", Value::Name(source.empty() ? subject.name() : source)},
       {"", "needed by", Value::Name(needed_by == source ? "" : needed_by)}},
      subject};
}

Table JoinedTable(const std::vector<Collective>& collectives, size_t top) {
  const bool has_async = std::ranges::any_of(
      collectives,
      [](const Collective& one) { return one.overlap.has_value(); });
  return Table::Of(
      "", "Collectives", JoinAlike(collectives), top,
      [&](const AlikeCollectives& all) { return JoinedRow(all, has_async); });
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
         Record{
             {"kind", OpcodeName(one.kind)},
             {"shape", ProperResultShape(one.instruction).ToString()},
             {"bytes", one.bytes},
             {"wire_bytes", one.wire_bytes},
             {"executions", one.executions},
             {"is_lower_bound", one.is_lower_bound},
             {"group_size", one.group_size},
             {"axes", Value::List(one.axes.begin(), one.axes.end())},
             {"along", one.along},
             {"exposed_bytes", one.exposed_bytes},
             {"moves", ArgumentName(one)},
             {"needed_by", one.consumer ? IdentityOf(*one.consumer) : Value()},
             {"overlap", OverlapRecord(one.overlap)}};
}

}  // namespace
}  // namespace internal

Report ReportOf(const Communication& communication, RowLimit top) {
  const Quantity whole = communication.total.wire_bytes;
  Report report = Report::About(communication.module, communication.file);
  report.figures =
      report.figures + internal::TotalFields(communication.total, whole) +
      Record{{"exposed_bytes", communication.is_scheduled
                                   ? Value::Bytes(communication.exposed_bytes)
                                   : Value()},
             {"is_scheduled", communication.is_scheduled},
             {"awaits_partitioning", communication.awaits_partitioning}};
  report.headlines = internal::TrafficHeadlines(communication);
  report.notes = internal::TrafficNotes(communication);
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

Record SummaryOf(const Communication& communication) {
  const Communication::Total& total = communication.total;
  return {{"", "sent",
           Value::Bytes(Amount(total.wire_bytes, total.is_lower_bound))},
          {"", "exposed",
           Value::Bytes(communication.is_scheduled ? communication.exposed_bytes
                                                   : 0)
               .UnlessZero()},
          {"", "runs", Value(total.executions).UnlessZero()},
          {"", "count", Value(total.count).UnlessZero()},
          {"", "most",
           communication.by_kind.empty() ? "" : communication.by_kind[0].name},
          {"", "remark",
           communication.awaits_partitioning ? "not yet partitioned" : ""}};
}

std::string Communication::ToString(RowLimit top) const {
  return ReportOf(*this, top).ToString();
}

std::string Communication::ToJson(size_t top) const {
  return ReportOf(*this, top).ToJson();
}

}  // namespace hlo
