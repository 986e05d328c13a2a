// Makes the report of a cost.

#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

// The rows are in the order of Gap::Kind.
constexpr struct {
  const char* key;
  const char* explanation;
} kGapKinds[] = {
    {"trip_count", "unknown trip count, taken as 1"},
    {"operation", "unknown operation, bytes only"},
    {"unknown_size", "unknown size"},
    {"missing_callee", "its callee is missing, bytes only"},
    {"missing_text", "missing, or their inputs are unknown"},
    {"shard_count", "a shard_map, counted for one device"},
};

// Returns a source line's function, or an instruction's source line.
Value RemarkOn(const ModuleCost::Group& group, CostGrouping by) {
  if (by == CostGrouping::kInstruction)
    return Value::Name(SourceLabel(group.instruction));
  const auto frame = by == CostGrouping::kSource
                         ? BlamedFrame(group.instruction)
                         : std::nullopt;
  return frame ? frame->function.substr(frame->function.rfind('.') + 1) : "";
}

Table GroupTable(const ModuleCost& cost, size_t top) {
  const char* by = CostGroupingName(cost.by);
  const bool shows_matrix = cost.metric == CostMetric::kMatrixFlops;
  return Table::Of(
      "groups", Cat("By ", by), cost.groups, top,
      [&](const ModuleCost::Group& group) {
        const Cost& part = group.cost;
        return Table::Row{
            {{"name", group.name},
             {"flops", "FLOPs", Value::Count(part.flops).UnlessZero()},
             {"", "share", Value::Share(part.flops, cost.total.flops)},
             {"matrix_flops", shows_matrix ? "matrix" : nullptr,
              Value::Count(part.matrix_flops).UnlessZero()},
             {"transcendentals", "transc.",
              Value::Count(part.transcendentals).UnlessZero()},
             {"bytes_accessed", "bytes",
              Value::Bytes(part.bytes_accessed).UnlessZero()},
             {"", "share",
              Value::Share(part.bytes_accessed, cost.total.bytes_accessed)},
             {"is_lower_bound", part.is_lower_bound},
             {"", by, Value::Name(group.name.empty() ? "(none)" : group.name)},
             {"", cost.by == CostGrouping::kSource ? "function" : "source",
              RemarkOn(group, cost.by)}},
            group.instruction};
      });
}

std::string TypesOf(const MatrixProduct& product) {
  std::string text(ElementTypeName(product.lhs_type));
  if (product.rhs_type != product.lhs_type)
    Append(&text, " x ", ElementTypeName(product.rhs_type));
  if (text != ElementTypeName(product.result_type))
    Append(&text, " -> ", ElementTypeName(product.result_type));
  return text;
}

Table::Row ProductRow(const ModuleCost::Products& products, Quantity whole) {
  const auto& [product, first, count] = products;
  const std::string source = SourceLabel(first);
  const bool is_padded =
      product.flops < 2 * product.batch * product.m * product.n * product.k;
  return {
      Record{
          {"flops", "FLOPs", Value::Count(product.flops * count)},
          {"", "share", Value::Share(product.flops * count, whole)},
          {"count", "count", count},
          {"batch", "batch", product.batch},
          {"m", "M", product.m},
          {"n", "N", product.n},
          {"k", "K", product.k},
          {"lhs_type", ElementTypeName(product.lhs_type)},
          {"rhs_type", ElementTypeName(product.rhs_type)},
          {"result_type", ElementTypeName(product.result_type)},
          {"", "types", TypesOf(product)},
          {"", "less than 2MNK", is_padded ? "padding is not counted" : ""},
          {"", "where", Value::Name(source.empty() ? first.name() : source)}} +
          IdentityOf(first),
      first};
}

Table::Row GapRow(const ModuleCost::Gap& gap) {
  const auto [key, explanation] = kGapKinds[static_cast<size_t>(gap.kind)];
  return {Record{{"kind", key},
                 {"executions", "runs", gap.executions},
                 {"what", "what", Value::Name(gap.name)},
                 {"", "why", explanation},
                 {"", "source", Value::Name(SourceLabel(gap.first))}} +
              IdentityOf(gap.first),
          gap.first};
}

Table RooflineTable(const ModuleCost::Roofline& roofline, size_t top) {
  const std::string share =
      Value::Share(roofline.memory_bound_seconds, roofline.seconds).ToString();
  const std::string title =
      Cat("Roofline: at least ", TimeFigure(roofline.seconds), ", ",
          share.empty() ? "none" : share, " of it bound by memory");
  return Table::Of(
      "", title, roofline.kernels, top,
      [&](const ModuleCost::Roofline::Kernel& kernel) {
        return Table::Row{
            IdentityOf(kernel.instruction) + FieldsOf(kernel.cost) +
                Record{
                    {"seconds", "time", Value::Seconds(kernel.seconds)},
                    {"", "share",
                     Value::Share(kernel.seconds, roofline.seconds)},
                    {"", "FLOPs", Value::Count(kernel.cost.flops)},
                    {"", "bytes", Value::Bytes(kernel.cost.bytes_accessed)},
                    {"is_memory_bound", kernel.is_memory_bound},
                    {"", "bound by",
                     kernel.is_memory_bound ? "memory" : "compute"},
                    {"", "instruction", Value::Name(kernel.instruction.name())},
                    {"", "source",
                     Value::Name(SourceLabel(kernel.instruction))}},
            kernel.instruction};
      });
}

void AddRoofline(const ModuleCost& cost, size_t top, Report& report) {
  report.figures.emplace_back("roofline", Value());
  if (!cost.roofline) return;
  report.tables.push_back(RooflineTable(*cost.roofline, top));
  report.figures.back().value =
      Record{{"seconds", Value::Seconds(cost.roofline->seconds)},
             {"memory_bound_seconds",
              Value::Seconds(cost.roofline->memory_bound_seconds)},
             {"kernels", report.tables.back().ToList()}};
}

}  // namespace

Record FieldsOf(const Cost& cost) {
  Record fields;
  for (const MetricInfo& metric : kMetrics) {
    const Amount amount(cost.*metric.member, cost.is_lower_bound);
    fields.emplace_back(metric.key, metric.member == &Cost::bytes_accessed
                                        ? Value::Bytes(amount)
                                        : Value::Count(amount));
  }
  fields.emplace_back("is_lower_bound", cost.is_lower_bound);
  return fields;
}

}  // namespace internal

Report ReportOf(const ModuleCost& cost, RowLimit top) {
  Report report = Report::About(cost.module, cost.file);
  report.figures = report.figures + internal::FieldsOf(cost.total) +
                   Record{{"awaits_partitioning", cost.awaits_partitioning},
                          {"by", CostGroupingName(cost.by)},
                          {"conventions", Value::List(cost.conventions.begin(),
                                                      cost.conventions.end())}};
  report.headlines = {"One run: " + cost.total.ToString()};
  if (cost.total.is_lower_bound && !cost.gaps.empty())
    report.notes.push_back(
        "That is a lower bound: see what is not counted, below.");
  if (cost.awaits_partitioning)
    report.notes.push_back(internal::kUnpartitionedNote);
  report.notes.insert(report.notes.end(), cost.conventions.begin(),
                      cost.conventions.end());
  report.tables.push_back(internal::GroupTable(cost, top.main));
  report.tables.push_back(
      Table::Of("matrix_products", "Matrix products", cost.products, top.lesser,
                [&](const auto& row) {
                  return internal::ProductRow(row, cost.total.flops);
                }));
  internal::AddRoofline(cost, top.main, report);
  report.tables.push_back(Table::Of("not_counted", "Not counted", cost.gaps,
                                    top.lesser, internal::GapRow));
  return report;
}

Record SummaryOf(const ModuleCost& cost) {
  // The headings are in the order of CostMetric.
  constexpr const char* kHeadings[] = {"FLOPs", "matrix", "transc.", "bytes"};
  Record cells = internal::FieldsOf(cost.total);
  for (size_t i = 0; i < std::size(kHeadings); ++i)
    cells[i].heading = kHeadings[i];
  const auto ranking = cells.begin() + static_cast<int>(cost.metric);
  std::rotate(cells.begin(), ranking, ranking + 1);
  cells.emplace_back("", "of", cost.awaits_partitioning ? "all devices" : "");
  return cells;
}

std::string Cost::ToString() const {
  using internal::Append;
  using internal::CountFigure;
  std::string text = is_lower_bound ? "at least " : "";
  Append(&text, CountFigure(flops), " FLOPs");
  if (matrix_flops != 0)
    Append(&text, " (", CountFigure(matrix_flops), " in matrix products)");
  if (transcendentals != 0)
    Append(&text, ", ", CountFigure(transcendentals), " transcendentals");
  Append(&text, ", ", internal::ByteFigure(bytes_accessed), " accessed");
  return text;
}

std::string Cost::ToJson() const {
  return Value(internal::FieldsOf(*this)).ToJson();
}

std::string ModuleCost::ToString(RowLimit top) const {
  return ReportOf(*this, top).ToString();
}

std::string ModuleCost::ToJson(size_t top) const {
  return ReportOf(*this, top).ToJson();
}

}  // namespace hlo
