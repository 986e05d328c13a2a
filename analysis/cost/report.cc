// A cost as tables for a person, and as JSON.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/internal/figures.h"
#include "hlo/analysis/internal/provenance.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/analysis/quantity.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/shape/element_type.h"

namespace hlo {
namespace internal {
namespace {

// In the order of Gap::Kind.
constexpr struct {
  const char* key;
  const char* explanation;
} kGapKinds[] = {
    {"trip_count", "unknown trip count, taken as 1"},
    {"operation", "unknown operation, bytes only"},
    {"unknown_size", "unknown size"},
};

std::string CountOrBlank(Quantity count) {
  return count == 0 ? "" : CountFigure(count);
}

std::string GroupName(const ModuleCost::Group& group, CostGrouping by) {
  constexpr size_t kWidth = 72;
  if (group.name.empty()) return "(none)";
  const bool is_path =
      by == CostGrouping::kOpName || by == CostGrouping::kSource;
  return is_path ? BriefOpName(group.name, kWidth) : group.name;
}

std::string GroupTable(const ModuleCost& cost, size_t top) {
  const char* by = kGroupingNames[static_cast<size_t>(cost.by)];
  const bool shows_matrix = cost.metric == CostMetric::kMatrixFlops;
  TextTable table(Cat("By ", by), 6,
                  {"FLOPs", "share", "matrix", "transc.", "bytes", "share", by,
                   cost.by == CostGrouping::kSource ? "function" : "source"});
  for (size_t i = 0; i < RowsShown(cost.groups.size(), top); ++i) {
    const ModuleCost::Group& group = cost.groups[i];
    const Cost& part = group.cost;
    std::string note;
    if (cost.by == CostGrouping::kInstruction) {
      note = SourceCell(group.instruction);
    } else if (cost.by == CostGrouping::kSource && !group.name.empty()) {
      const auto frame = InnermostFrame(Spokesman(group.instruction));
      if (frame) note = frame->function.substr(frame->function.rfind('.') + 1);
    }
    table.Add({CountOrBlank(part.flops),
               ShareFigure(part.flops, cost.total.flops),
               shows_matrix ? CountOrBlank(part.matrix_flops) : "",
               CountOrBlank(part.transcendentals),
               part.bytes_accessed == 0 ? "" : ByteFigure(part.bytes_accessed),
               ShareFigure(part.bytes_accessed, cost.total.bytes_accessed),
               GroupName(group, cost.by), note});
  }
  return table.ToString() + MoreLine(cost.groups.size(), top);
}

std::string TypesCell(const MatrixProduct& product) {
  std::string text(ElementTypeName(product.lhs_type));
  if (product.rhs_type != product.lhs_type) {
    Append(&text, " x ", ElementTypeName(product.rhs_type));
  }
  if (text != ElementTypeName(product.result_type)) {
    Append(&text, " -> ", ElementTypeName(product.result_type));
  }
  return text;
}

std::string ProductTable(const ModuleCost& cost, size_t top) {
  TextTable table(
      "Matrix products", 7,
      {"FLOPs", "share", "count", "batch", "M", "N", "K", "types", "where"});
  for (size_t i = 0; i < RowsShown(cost.products.size(), top); ++i) {
    const auto& [product, first, count] = cost.products[i];
    const std::string source = SourceCell(first);
    table.Add({CountFigure(product.flops * count),
               ShareFigure(product.flops * count, cost.total.flops),
               count.ToString(), product.batch.ToString(), product.m.ToString(),
               product.n.ToString(), product.k.ToString(), TypesCell(product),
               source.empty() ? BriefName(first) : source});
  }
  return table.ToString() + MoreLine(cost.products.size(), top);
}

std::string GapTable(const ModuleCost& cost, size_t top) {
  TextTable table("Not counted", 1, {"runs", "what", "why", "source"});
  for (size_t i = 0; i < RowsShown(cost.gaps.size(), top); ++i) {
    const ModuleCost::Gap& gap = cost.gaps[i];
    table.Add({gap.executions.ToString(), gap.name,
               kGapKinds[static_cast<size_t>(gap.kind)].explanation,
               SourceCell(gap.first)});
  }
  return table.ToString() + MoreLine(cost.gaps.size(), top);
}

std::string RooflineTable(const ModuleCost::Roofline& roofline, size_t top) {
  const std::string share =
      PercentFigure(roofline.memory_bound_seconds, roofline.seconds);
  TextTable table(
      Cat("Roofline: at least ", TimeFigure(roofline.seconds), ", ",
          share.empty() ? "none" : share, " of it bound by memory"),
      4,
      {"time", "share", "FLOPs", "bytes", "bound by", "instruction", "source"});
  for (size_t i = 0; i < RowsShown(roofline.kernels.size(), top); ++i) {
    const ModuleCost::Roofline::Kernel& kernel = roofline.kernels[i];
    table.Add({TimeFigure(kernel.seconds),
               PercentFigure(kernel.seconds, roofline.seconds),
               CountFigure(kernel.cost.flops),
               ByteFigure(kernel.cost.bytes_accessed),
               kernel.is_memory_bound ? "memory" : "compute",
               std::string(kernel.instruction.name()),
               SourceCell(kernel.instruction)});
  }
  return table.ToString() + MoreLine(roofline.kernels.size(), top);
}

void WriteProducts(const ModuleCost::Products& row, JsonWriter& json) {
  const MatrixProduct& product = row.product;
  WriteQuantity("batch", product.batch, json);
  WriteQuantity("m", product.m, json);
  WriteQuantity("n", product.n, json);
  WriteQuantity("k", product.k, json);
  json.Key("lhs_type").String(ElementTypeName(product.lhs_type));
  json.Key("rhs_type").String(ElementTypeName(product.rhs_type));
  json.Key("result_type").String(ElementTypeName(product.result_type));
  WriteQuantity("count", row.count, json);
  WriteQuantity("flops", product.flops * row.count, json);
  WriteInstruction(row.first, json);
}

void WriteRoofline(const ModuleCost::Roofline& roofline, size_t top,
                   JsonWriter& json) {
  json.BeginObject().Key("seconds").Double(roofline.seconds);
  json.Key("memory_bound_seconds").Double(roofline.memory_bound_seconds);
  WriteObjects("kernels", roofline.kernels, top, json, [&](const auto& kernel) {
    WriteInstruction(kernel.instruction, json);
    WriteCost(kernel.cost, json);
    json.Key("seconds").Double(kernel.seconds);
    json.Key("is_memory_bound").Bool(kernel.is_memory_bound);
  });
  json.EndObject();
}

}  // namespace

void WriteCost(const Cost& cost, JsonWriter& json) {
  for (const MetricInfo& metric : kMetrics) {
    WriteQuantity(metric.key, cost.*metric.member, json);
  }
  json.Key("is_lower_bound").Bool(cost.is_lower_bound);
}

}  // namespace internal

std::string Cost::ToString() const {
  using internal::Append;
  using internal::CountFigure;
  std::string text = is_lower_bound ? "at least " : "";
  Append(&text, CountFigure(flops), " FLOPs");
  if (matrix_flops != 0) {
    Append(&text, " (", CountFigure(matrix_flops), " in matrix products)");
  }
  if (transcendentals != 0) {
    Append(&text, ", ", CountFigure(transcendentals), " transcendentals");
  }
  Append(&text, ", ", internal::ByteFigure(bytes_accessed), " accessed");
  return text;
}

std::string Cost::ToJson() const {
  std::string text;
  internal::JsonWriter json(&text);
  internal::WriteCost(*this, json.BeginObject());
  json.EndObject();
  return text;
}

std::string ModuleCost::ToString(size_t top) const {
  const size_t fewer = internal::Halved(top);
  return internal::Cat(
      internal::ModuleHeading(module, file), "  One run: ", total.ToString(),
      "\n",
      total.is_lower_bound && !gaps.empty()
          ? "  That is a lower bound: see what is not counted, below.\n"
          : "",
      awaits_partitioning ? internal::kUnpartitionedNote : "",
      internal::GroupTable(*this, top), internal::ProductTable(*this, fewer),
      roofline ? internal::RooflineTable(*roofline, top) : "",
      internal::GapTable(*this, fewer));
}

std::string ModuleCost::ToJson(size_t top) const {
  using internal::WriteObjects;
  std::string text;
  internal::JsonWriter json(&text);
  json.BeginObject().Key("file").String(file).Key("module").String(module);
  internal::WriteCost(total, json);
  json.Key("awaits_partitioning").Bool(awaits_partitioning);
  json.Key("by").String(internal::kGroupingNames[static_cast<size_t>(by)]);
  WriteObjects("groups", groups, top, json, [&](const Group& group) {
    internal::WriteCost(group.cost, json.Key("name").String(group.name));
  });
  WriteObjects(
      "matrix_products", products, top, json,
      [&](const Products& row) { internal::WriteProducts(row, json); });
  WriteObjects("not_counted", gaps, top, json, [&](const Gap& gap) {
    json.Key("kind").String(
        internal::kGapKinds[static_cast<size_t>(gap.kind)].key);
    json.Key("what").String(gap.name);
    internal::WriteQuantity("executions", gap.executions, json);
    internal::WriteInstruction(gap.first, json);
  });
  json.Key("roofline");
  if (roofline) {
    internal::WriteRoofline(*roofline, top, json);
  } else {
    json.Null();
  }
  json.EndObject();
  return text;
}

}  // namespace hlo
