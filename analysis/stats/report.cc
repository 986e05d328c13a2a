// Makes the report of a module's statistics.

#include "hlo/report/report.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/brief_text.h"

namespace hlo {
namespace internal {
namespace {

Record NamesOf(Instruction instruction) {
  return {{"name", instruction.name()},
          {"computation", instruction.parent().name()}};
}

Record CountsByName(const std::vector<Stats::Count>& counts) {
  Record record;
  for (const auto& [name, count] : counts) record.emplace_back(name, count);
  return record;
}

// `sizes` are the columns before those that both tables of tensors have.
Table::Row TensorRow(const Stats::Tensor& tensor, Record sizes) {
  return {NamesOf(tensor.first) + std::move(sizes) +
              Record{{"shape", tensor.shape.ToString()},
                     {"count", "count", tensor.count},
                     {"bytes", tensor.bytes},
                     {"allocated_bytes", tensor.allocated_bytes},
                     {"", "shape", BriefShapeText(tensor.shape)},
                     {"", "first", Value::Name(tensor.first.name())}},
          tensor.first};
}

Table::Row LargeTensorRow(const Stats::Tensor& tensor) {
  return TensorRow(tensor, {{"", "each", Value::Bytes(tensor.bytes)}});
}

Table::Row PaddedTensorRow(const Stats::Tensor& tensor) {
  const Quantity lost = tensor.allocated_bytes - tensor.bytes;
  return TensorRow(tensor,
                   {{"", "lost", Value::Bytes(lost * tensor.count)},
                    {"", "share", Value::Share(lost, tensor.allocated_bytes)},
                    {"", "each", Value::Bytes(lost)}});
}

Record LoopRow(const Stats::Loop& loop) {
  return {{"trip_count", "trips", loop.trip_count},
          {"name", "name", Value::Name(loop.instruction.name())},
          {"computation", "computation",
           Value::Name(loop.instruction.parent().name())}};
}

Record CollectiveFields(const Stats::Collective& collective) {
  const Instruction instruction = collective.instruction;
  return NamesOf(instruction) +
         Record{{"opcode", instruction.opcode_name()},
                {"wrapper",
                 collective.wrapper ? collective.wrapper->name() : Value()},
                {"shape", ProperResultShape(instruction).ToString()},
                {"bytes", collective.bytes},
                {"group_size", collective.group_size},
                {"loops",
                 Table::Of("", "", collective.loops, 0, LoopRow).ToList()},
                {"executions", collective.executions}};
}

// The sums over collectives that share a row.
struct CollectiveSums {
  const Stats::Collective* first;
  size_t count;
  Amount runs;
  Amount bytes;
};

// Returns the heaviest first, and equals in the order of their keys.
template <typename KeyOf>
std::vector<CollectiveSums> SumCollectives(const Stats& stats, KeyOf key_of) {
  auto groups = GroupAlike(stats.collectives, key_of);
  std::ranges::sort(groups, {},
                    [&](const auto& alike) { return key_of(*alike[0]); });
  std::vector<CollectiveSums> rows;
  for (const auto& alike : groups) {
    rows.push_back({alike[0], alike.size()});
    for (const Stats::Collective* one : alike) {
      const Amount runs =
          one->executions ? *one->executions : Amount::AtLeast(1);
      rows.back().runs += runs;
      rows.back().bytes +=
          runs * (one->bytes ? *one->bytes : Amount::Unknown());
    }
  }
  SortLargestFirst(rows,
                   [](const CollectiveSums& row) { return row.bytes.value(); });
  return rows;
}

Table CollectivesByOpcode(const Stats& stats, size_t top) {
  const auto rows = SumCollectives(stats, [](const Stats::Collective& one) {
    return std::pair(one.group_size, one.instruction.opcode_name());
  });
  return Table::Of("", "Collectives, in one run on one device", rows, top,
                   [](const CollectiveSums& row) {
                     return Record{
                         {"", "total", Value::Bytes(row.bytes)},
                         {"", "runs", row.runs},
                         {"", "count", row.count},
                         {"", "group", row.first->group_size},
                         {"", "opcode", row.first->instruction.opcode_name()}};
                   });
}

// Returns the operation, the shape and the loops.
std::array<std::string, 3> Describe(const Stats::Collective& one) {
  std::string operation(one.instruction.opcode_name());
  if (one.wrapper)
    operation +=
        one.wrapper->opcode() == Opcode::kFusion ? " (fused)" : " (async)";
  std::string loops;
  for (const auto& [loop, trips] : one.loops)
    Append(&loops, loops.empty() ? "" : ", ", loop.name(), " x",
           Value(trips).ToString());
  return {operation, BriefShapeText(ProperResultShape(one.instruction)), loops};
}

Table CollectivesByShape(const Stats& stats, size_t top) {
  const auto rows = SumCollectives(stats, [](const Stats::Collective& one) {
    return std::tuple(one.group_size, Describe(one), one.bytes);
  });
  return Table::Of(
      "", "Collectives by shape", rows, top, [](const CollectiveSums& row) {
        const Stats::Collective& first = *row.first;
        const auto [operation, shape, loops] = Describe(first);
        return Record{
            {"", "total", Value::Bytes(row.bytes)},
            {"", "each", Value::Bytes(first.bytes)},
            {"", "count", row.count},
            {"", "group", first.group_size},
            {"", "opcode", operation},
            {"", "shape", shape},
            {"", "loops", Value::Name(loops)},
            {"", "first",
             Value::Name(first.wrapper.value_or(first.instruction).name())}};
      });
}

std::vector<Table> StatsTables(const Stats& stats, size_t top) {
  const auto share = [&](Quantity count) {
    return Value::Share(count, stats.instructions);
  };
  const auto opcode_row = [&](const Stats::Count& row) {
    return Record{{"", "count", row.count},
                  {"", "share", share(row.count)},
                  {"", "opcode", row.name}};
  };
  const auto target_row = [](const Stats::Count& row) {
    return Record{{"", "count", row.count},
                  {"", "target", Value::Name(row.name)}};
  };
  const auto line_row = [&](const Stats::SourceLine& row) {
    return Record{{"file", row.file},
                  {"line", row.line},
                  {"count", "count", row.count},
                  {"", "share", share(row.count)},
                  {"", "line", Value::Name(Cat(row.file, ":", row.line))},
                  {"function", "function", Value::Name(row.function)}};
  };
  return {
      Table::Of("", "Opcodes", stats.opcodes, top, opcode_row),
      Table::Of("largest_tensors", "Largest tensors", stats.largest_tensors, 0,
                LargeTensorRow),
      Table::Of("most_padded_tensors", "Lost to tile padding",
                stats.most_padded_tensors, 0, PaddedTensorRow),
      Table::Of("loops", "Loops", stats.loops, top, LoopRow),
      Table::Of("collectives", "", stats.collectives, 0, CollectiveFields),
      CollectivesByOpcode(stats, top),
      CollectivesByShape(stats, top),
      Table::Of("", "Custom calls", stats.custom_call_targets, top, target_row),
      Table::Of("source_lines", "Source lines", stats.source_lines, 0,
                line_row)};
}

}  // namespace
}  // namespace internal

Report ReportOf(const Stats& stats, size_t top) {
  using internal::Cat;
  using internal::Counted;
  const auto size = [](std::optional<int64_t> bytes) {
    return Value::Bytes(bytes).ToString();
  };
  Report report = Report::About(stats.module, stats.file);
  report.figures =
      report.figures +
      Record{{"instructions", stats.instructions},
             {"computations", stats.computations},
             {"parameter_bytes", Value::Bytes(stats.parameter_bytes)},
             {"output_bytes", Value::Bytes(stats.output_bytes)},
             {"constant_bytes", Value::Bytes(stats.constant_bytes)},
             {"padding_bytes", Value::Bytes(stats.padding_bytes)},
             {"opcodes", internal::CountsByName(stats.opcodes)},
             {"custom_call_targets",
              internal::CountsByName(stats.custom_call_targets)}};
  report.headlines = {
      Cat(Counted(stats.instructions, "instruction"), " in ",
          Counted(stats.computations, "computation")),
      Cat("parameters ", size(stats.parameter_bytes), ", output ",
          size(stats.output_bytes), ", constants ", size(stats.constant_bytes),
          ", tile padding ", size(stats.padding_bytes))};
  report.tables = internal::StatsTables(stats, top);
  return report;
}

std::string Stats::ToString() const { return ReportOf(*this).ToString(); }
std::string Stats::ToJson() const { return ReportOf(*this).ToJson(); }

}  // namespace hlo
