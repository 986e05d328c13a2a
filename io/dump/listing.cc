// The two results that have a row for each module: its listing and its figures.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/records.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

DumpStats::Row FiguresOf(const StoredModule& stored, const Module& module) {
  const Stats stats = ComputeStats(module, {.top = 1});
  const auto count_of = [&stats](Opcode opcode) -> int64_t {
    const auto found = std::ranges::find(stats.opcodes, OpcodeName(opcode),
                                         &Stats::Count::name);
    return found == stats.opcodes.end() ? 0 : found->count;
  };
  return {.module = stored,
          .instructions = stats.instructions,
          .computations = stats.computations,
          .fusions = count_of(Opcode::kFusion),
          .loops = std::ssize(stats.loops),
          .collectives = std::ssize(stats.collectives),
          .custom_calls = count_of(Opcode::kCustomCall),
          .parameter_bytes = stats.parameter_bytes,
          .output_bytes = stats.output_bytes,
          .largest_tensor_bytes =
              stats.largest_tensors.empty()
                  ? std::nullopt
                  : std::optional(stats.largest_tensors[0].bytes),
          .padding_bytes = stats.padding_bytes};
}

Record FieldsOf(const ListedModule& module) {
  const StoredModule& latest = module.latest();
  return StoredFields(latest) +
         Record{{"", "id", IdOf(latest)},
                {"instructions", "instructions", module.instructions},
                {"", "size", Value::Bytes(latest.bytes)},
                {"", "name", Value::Name(latest.name)},
                {"", "stages", DescribeStages(module.stages)},
                {"stages",
                 Table::Of("", "", module.stages, 0, StageFields).ToList()}};
}

Record FieldsOf(const DumpStats::Row& row) {
  return StoredFields(row.module) +
         Record{{"", "id", IdOf(row.module)},
                {"instructions", "instructions", row.instructions},
                {"computations", row.computations},
                {"fusions", "fusions", Value(row.fusions).UnlessZero()},
                {"loops", "loops", Value(row.loops).UnlessZero()},
                {"collectives", "collectives",
                 Value(row.collectives).UnlessZero()},
                {"custom_calls", "custom calls",
                 Value(row.custom_calls).UnlessZero()},
                {"parameter_bytes", "parameters",
                 Value::Bytes(row.parameter_bytes).UnlessZero()},
                {"output_bytes", "output",
                 Value::Bytes(row.output_bytes).UnlessZero()},
                {"largest_tensor_bytes", "largest",
                 row.largest_tensor_bytes
                     ? Value::Bytes(row.largest_tensor_bytes).UnlessZero()
                     : Value()},
                {"padding_bytes", "padding",
                 Value::Bytes(row.padding_bytes).UnlessZero()},
                {"", "stage", row.module.stage.ToString()},
                {"", "name", Value::Name(row.module.name)}};
}

Record FieldsOf(const ModuleRanking::Row& row) {
  return row.cells + Record{{"", "id", IdOf(row.module)},
                            {"", "stage", row.module.stage.ToString()},
                            {"", "name", Value::Name(row.module.name)}};
}

// Returns where to look for it: the folder of a dumped module, or else its
// file.
std::string_view HomeOf(const StoredModule& module) {
  const std::string_view file = module.file;
  return ReadDumpName({module.file}) ? file.substr(0, file.rfind('/') + 1)
                                     : file;
}

// The column `where` is left blank if it would be the same in every row.
template <typename Row, typename ModuleOf>
Report ModuleTable(std::string title, const std::vector<Row>& rows,
                   ModuleOf module_of, size_t top = 0) {
  const auto home_of = [&](const Row& row) {
    return HomeOf(std::invoke(module_of, row));
  };
  const bool has_one_home = GroupAlike(rows, home_of).size() == 1;
  return {.tables = {
              Table::Of("", std::move(title), rows, top, [&](const Row& row) {
                return FieldsOf(row) +
                       Record{{"", "where",
                               Value::Name(has_one_home ? "" : home_of(row))}};
              })}};
}

}  // namespace
}  // namespace internal

ModuleList ListModules(const std::string& path, const DumpOptions& options) {
  ModuleList list;
  list.modules = internal::RowsOfModules<ListedModule>(
      {path}, options, list.faults,
      [](const std::vector<StoredModule>& stages, const LoadedFile* file,
         size_t i) {
        return file == nullptr
                   ? ListedModule{stages}
                   : ListedModule{stages, file->modules[i].instruction_count()};
      },
      /*lists_every_stage=*/true);
  if (list.modules.empty() && list.faults.ok())
    list.faults.errors.push_back(internal::NoModuleFits(path));
  return list;
}

void ModuleList::SortLargestFirst() {
  internal::SortLargestFirst(modules, [](const ListedModule& module) {
    return std::pair(module.instructions, module.latest().bytes);
  });
}

Report ReportOf(const ModuleList& list) {
  return internal::ModuleTable("", list.modules, &ListedModule::latest);
}

std::string ModuleList::ToString() const { return ReportOf(*this).ToString(); }

std::string ListedModule::ToJson() const {
  return Value(internal::FieldsOf(*this)).ToJson();
}

ModuleRanking RankModules(const std::vector<std::string>& paths,
                          const DumpOptions& options, Summarizer summarize) {
  using Outcome = std::pair<StoredModule, absl::StatusOr<Record>>;
  const auto outcome_of = [&](const std::vector<StoredModule>& stages,
                              const LoadedFile* file, size_t i) {
    return Outcome(stages.back(),
                   file == nullptr
                       ? Record()
                       : summarize(file->modules[i], file->companions[i]));
  };
  ModuleRanking ranking;
  for (const std::string& path : paths) {
    for (auto& [module, cells] : internal::RowsOfModules<Outcome>(
             {path}, options, ranking.faults, outcome_of)) {
      if (!cells.ok()) {
        ranking.faults.errors.emplace_back(
            cells.status().code(),
            internal::Cat(module.file, ": ", cells.status().message()));
      } else if (!cells->empty()) {
        ranking.rows.push_back({module, *std::move(cells)});
      }
    }
  }
  internal::SortLargestFirst(ranking.rows, [](const ModuleRanking::Row& row) {
    return row.cells[0].value.ToDouble();
  });
  return ranking;
}

Report ReportOf(const ModuleRanking& ranking, size_t top) {
  return internal::ModuleTable(
      internal::Cat(internal::Counted(std::ssize(ranking.rows), "module"),
                    ", the largest first; --module or --full gives a report"),
      ranking.rows, &ModuleRanking::Row::module, top);
}

DumpStats ComputeDumpStats(const std::string& path,
                           const DumpOptions& options) {
  DumpStats stats;
  stats.rows = internal::RowsOfModules<DumpStats::Row>(
      {path}, options, stats.faults,
      [](const std::vector<StoredModule>& stages, const LoadedFile* file,
         size_t i) {
        return file == nullptr
                   ? DumpStats::Row()
                   : internal::FiguresOf(stages.back(), file->modules[i]);
      });
  // A module that could not be read has no figures.
  std::erase_if(stats.rows, [](const DumpStats::Row& row) {
    return row.computations == 0;
  });
  if (stats.rows.empty() && stats.faults.ok())
    stats.faults.errors.push_back(internal::NoModuleFits(path));
  return stats;
}

Report ReportOf(const DumpStats& stats) {
  using internal::Counted;
  int64_t instructions = 0;
  for (const DumpStats::Row& row : stats.rows) instructions += row.instructions;
  return internal::ModuleTable(
      internal::Cat(Counted(instructions, "instruction"), " in ",
                    Counted(std::ssize(stats.rows), "module")),
      stats.rows, &DumpStats::Row::module);
}

std::string DumpStats::ToString() const { return ReportOf(*this).ToString(); }

std::string DumpStats::Row::ToJson() const {
  return Value(internal::FieldsOf(*this)).ToJson();
}

}  // namespace hlo
