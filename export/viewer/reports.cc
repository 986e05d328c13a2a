// Writes the forms that the analyses share: reports, rankings and stacks.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/report/amount.h"
#include "hlo/report/report.h"

namespace hlo::internal {

void PageData::WriteCell(const Value& value) {
  json_.BeginObject().Key("text").String(value.ToString());
  if (value.is_number()) json_.Key("value").Double(value.ToDouble());
  json_.EndObject();
}

void PageData::WriteTable(const Table& table) {
  json_.Key("title").String(table.title);
  WriteColumn("instructions", table.rows,
              [&](const Table::Row& row) { return IndexOf(row.subject); });
  WriteObjects("columns", table.ShownColumns(), [&](size_t column) {
    const auto cells =
        table.rows |
        std::views::transform([&](const Table::Row& row) -> const Value& {
          return row.fields[column].value;
        });
    json_.Key("heading").String(table.rows[0].fields[column].heading);
    WriteColumn("texts", cells,
                [&](const Value& cell) { return IndexOf(cell.ToString()); });
    if (std::ranges::none_of(cells, &Value::is_number)) return;
    json_.Key("values").BeginArray();
    for (const Value& cell : cells) json_.Double(cell.ToDouble());
    json_.EndArray();
  });
}

void PageData::WriteReport(const Report& report) {
  json_.Key("figures").BeginObject();
  for (const auto& [key, heading, value] : report.figures) {
    if (key.empty() || !value.is_number()) continue;
    json_.Key(key);
    WriteCell(value);
  }
  json_.EndObject();
  for (const auto& [key, lines] : {std::pair("headlines", &report.headlines),
                                   std::pair("notes", &report.notes)}) {
    json_.Key(key).BeginArray();
    for (const std::string& line : *lines) json_.String(line);
    json_.EndArray();
  }
  const auto is_shown = [](const Table& table) {
    return !table.ShownColumns().empty();
  };
  WriteObjects("tables", report.tables | std::views::filter(is_shown),
               [&](const Table& table) { WriteTable(table); });
}

void PageData::WriteRanking(CostGrouping by,
                            const std::vector<Contribution>& contributions,
                            Value::Style style) {
  std::vector<RankedGroup> groups = RankBy(by, contributions);
  std::erase_if(groups,
                [](const RankedGroup& group) { return group.amount == 0; });
  json_.BeginObject().Key("by").String(CostGroupingName(by));
  WriteObjects("rows", std::views::take(groups, kRanks),
               [&](const RankedGroup& group) {
                 json_.Key("name").String(group.name);
                 json_.Key("instruction").Int(IndexOf(group.largest));
                 json_.Key("amount");
                 WriteCell(Value(Amount(group.amount), style));
               });
  json_.EndObject();
}

// It writes only the stacks. The amounts stay with the parts, so that a frame
// leads to its instructions.
void PageData::WriteProfiles(
    absl::FunctionRef<std::vector<size_t>(StackKind, StackProfile&)>
        add_parts) {
  for (const auto& [key, kind] : {std::pair("source", StackKind::kPython),
                                  std::pair("scope", StackKind::kOpName)}) {
    StackProfile profile;
    json_.Key(key).BeginObject();
    WriteColumn("part_stacks", add_parts(kind, profile), std::identity());
    json_.Key("stacks").BeginArray();
    for (const auto& sample : profile.samples) json_.IntArray(sample.stack);
    json_.EndArray();
    WriteObjects("frames", profile.frames, [&](const auto& frame) {
      json_.Key("function").Int(IndexOf(frame.name));
      json_.Key("file").Int(IndexOf(frame.file)).Key("line").Int(frame.line);
    });
    json_.EndObject();
  }
}

}  // namespace hlo::internal
