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

#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/rendering.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/brief_text.h"

namespace hlo {
namespace internal {
namespace {

// Reads the latest stage of each module. `add_row` is given its stages, the
// module or null if that could not be read, and the rows to add to.
template <typename Row, typename AddRow>
std::vector<Row> RowsOfModules(const std::string& path,
                               const DumpOptions& options, DumpFaults& faults,
                               AddRow add_row) {
  const std::vector<CatalogEntry> entries =
      Catalog(path, options.choice, faults);
  std::vector<const StoredModule*> files;
  for (const CatalogEntry& entry : entries)
    files.push_back(&entry.stages.back());
  std::vector<std::vector<Row>> rows(entries.size());
  ForEachStored(files, options, faults, [&](size_t i, DumpFaults& found) {
    const CatalogEntry& entry = entries[i];
    const bool ok = ReadChosen(
        files[i]->file, options, found,
        [&](size_t, const StoredModule& stored, const Module& module) {
          add_row(entry.is_dumped ? entry.stages : std::vector{stored}, &module,
                  rows[i]);
        });
    if (!ok && entry.is_dumped) add_row(entry.stages, nullptr, rows[i]);
  });
  std::vector<Row> all;
  for (std::vector<Row>& some : rows)
    std::ranges::move(some, std::back_inserter(all));
  if (all.empty() && faults.ok()) faults.errors.push_back(NoModuleFits(path));
  return all;
}

// A column that is the same in every row tells nothing.
template <typename Rows, typename GetModule>
bool HasOneHome(const Rows& rows, GetModule get) {
  return std::ranges::all_of(rows, [&](const auto& row) {
    return HomeOf(std::invoke(get, row)) == HomeOf(std::invoke(get, rows[0]));
  });
}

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

std::string CountCell(int64_t count) { return count == 0 ? "" : Cat(count); }

std::string BytesCell(std::optional<int64_t> bytes) {
  return !bytes ? "?" : *bytes == 0 ? "" : BriefByteText(*bytes);
}

}  // namespace
}  // namespace internal

ModuleList ListModules(const std::string& path, const DumpOptions& options) {
  ModuleList list;
  list.modules = internal::RowsOfModules<ListedModule>(
      path, options, list.faults,
      [](const std::vector<StoredModule>& stages, const Module* module,
         auto& rows) {
        rows.push_back({stages});
        if (module != nullptr)
          rows.back().instructions = module->instruction_count();
      });
  return list;
}

void ModuleList::SortLargestFirst() {
  std::ranges::stable_sort(
      modules, std::greater<>(), [](const ListedModule& module) {
        return std::pair(module.instructions, module.latest().bytes);
      });
}

std::string ModuleList::ToString() const {
  using internal::Cat;
  const bool has_one_home =
      internal::HasOneHome(modules, &ListedModule::latest);
  internal::TextTable table(
      "", 3, {"id", "instructions", "size", "name", "stages", "where"});
  for (const ListedModule& module : modules) {
    const StoredModule& latest = module.latest();
    table.Add({internal::IdText(latest),
               module.instructions ? Cat(*module.instructions) : "?",
               internal::BriefByteText(latest.bytes), latest.name,
               internal::DescribeStages(module.stages),
               has_one_home ? "" : Cat(internal::HomeOf(latest))});
  }
  return modules.empty() ? "" : table.ToString().substr(2);
}

std::string ListedModule::ToJson() const {
  return internal::JsonObjectOf([this](internal::JsonWriter& json) {
    internal::WriteStored(latest(), json);
    internal::WriteAmount("instructions", instructions, json);
    json.Key("stages").BeginArray();
    for (const StoredModule& stage : stages) {
      internal::WriteStage(stage, json.BeginObject());
      json.EndObject();
    }
    json.EndArray();
  });
}

DumpStats ComputeDumpStats(const std::string& path,
                           const DumpOptions& options) {
  DumpStats stats;
  stats.rows = internal::RowsOfModules<DumpStats::Row>(
      path, options, stats.faults,
      [](const std::vector<StoredModule>& stages, const Module* module,
         auto& rows) {
        if (module != nullptr)
          rows.push_back(internal::FiguresOf(stages.back(), *module));
      });
  return stats;
}

std::string DumpStats::ToString() const {
  using internal::BytesCell;
  using internal::Cat;
  using internal::CountCell;
  if (rows.empty()) return "";
  int64_t instructions = 0;
  for (const Row& row : rows) instructions += row.instructions;
  const bool has_one_home = internal::HasOneHome(rows, &Row::module);
  internal::TextTable table(
      Cat(internal::Counted(instructions, "instruction"), " in ",
          internal::Counted(std::ssize(rows), "module")),
      10,
      {"id", "instructions", "fusions", "loops", "collectives", "custom calls",
       "parameters", "output", "largest", "padding", "stage", "name", "where"});
  for (const Row& row : rows) {
    table.Add({internal::IdText(row.module), Cat(row.instructions),
               CountCell(row.fusions), CountCell(row.loops),
               CountCell(row.collectives), CountCell(row.custom_calls),
               BytesCell(row.parameter_bytes), BytesCell(row.output_bytes),
               BytesCell(row.largest_tensor_bytes.value_or(0)),
               BytesCell(row.padding_bytes), row.module.stage.ToString(),
               row.module.name,
               has_one_home ? "" : Cat(internal::HomeOf(row.module))});
  }
  return table.ToString().substr(1);
}

std::string DumpStats::Row::ToJson() const {
  return internal::JsonObjectOf([this](internal::JsonWriter& json) {
    internal::WriteStored(module, json);
    json.Key("instructions")
        .Int(instructions)
        .Key("computations")
        .Int(computations);
    json.Key("fusions").Int(fusions).Key("loops").Int(loops);
    json.Key("collectives")
        .Int(collectives)
        .Key("custom_calls")
        .Int(custom_calls);
    internal::WriteAmount("parameter_bytes", parameter_bytes, json);
    internal::WriteAmount("output_bytes", output_bytes, json);
    internal::WriteAmount("largest_tensor_bytes", largest_tensor_bytes, json);
    internal::WriteAmount("padding_bytes", padding_bytes, json);
  });
}

}  // namespace hlo
