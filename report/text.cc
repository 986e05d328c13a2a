// Renders a report as text for a terminal.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/report/figures.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

// A longer cell pushes only its own row aside, or every row would be as long.
constexpr size_t kWidestColumn = 160;
constexpr size_t kNarrowestName = 16;
constexpr std::string_view kGap = "  ";

struct Column {
  std::vector<std::string> cells;  // The heading is the first.
  size_t width = 0;
  bool is_number = false;
  bool may_clip = false;
};

std::vector<Column> ColumnsOf(const Table& table) {
  std::vector<Column> columns;
  for (const size_t i : table.ShownColumns()) {
    Column column = {{table.rows[0].fields[i].heading}};
    for (const Table::Row& row : table.rows) {
      const Value& value = row.fields[i].value;
      column.cells.push_back(EscapeForTerminal(value.ToString()));
      column.width =
          std::max(column.width, Utf8CharacterCount(column.cells.back()));
      column.is_number |= value.is_number();
      column.may_clip |= value.style == Value::Style::kName;
    }
    column.width = std::max(column.width, column.cells[0].size());
    columns.push_back(std::move(column));
  }
  return columns;
}

// A name's start says what it is and its end which one, so the middle goes.
std::string Clipped(std::string_view text, size_t width) {
  constexpr std::string_view kDots = "...";
  if (Utf8CharacterCount(text) <= width) return std::string(text);
  const size_t room = width - kDots.size();
  size_t head = 0;
  size_t tail = text.size();
  for (size_t kept = 0; kept < room / 2;) kept += (text[++head] & 0xC0) != 0x80;
  for (size_t kept = room / 2; kept < room;)
    kept += (text[--tail] & 0xC0) != 0x80;
  return Cat(text.substr(0, head), kDots, text.substr(tail));
}

// Finds the widest that names may be for a row to fit, and clips them to that.
// Rows that would wrap anyway stay whole.
void FitInto(size_t room, std::vector<Column>& columns) {
  const auto row_width = [&](size_t name_width) {
    size_t total = 0;
    for (const Column& column : columns) {
      total +=
          kGap.size() +
          (column.may_clip ? std::min(column.width, name_width) : column.width);
    }
    return total;
  };
  if (row_width(kNarrowestName) > room) return;
  size_t name_width = std::max(room, kNarrowestName);
  while (row_width(name_width) > room) --name_width;
  for (Column& column : columns) {
    if (!column.may_clip || column.width <= name_width) continue;
    column.width = name_width;
    for (std::string& cell : column.cells) cell = Clipped(cell, name_width);
  }
}

void AppendTable(const Table& table, size_t width, std::string& text) {
  std::vector<Column> columns = ColumnsOf(table);
  if (columns.empty()) return;
  if (width != 0) FitInto(width, columns);
  if (!text.empty()) text += '\n';
  if (!table.title.empty()) Append(&text, EscapeForTerminal(table.title), "\n");
  for (size_t row = 0; row <= table.rows.size(); ++row) {
    for (const Column& column : columns) {
      const std::string& cell = column.cells[row];
      const size_t room = std::min(column.width, kWidestColumn);
      const std::string padding(room - std::min(room, Utf8CharacterCount(cell)),
                                ' ');
      Append(&text, kGap, column.is_number ? padding : cell,
             column.is_number ? cell : padding);
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  if (table.omitted > 0) Append(&text, kGap, "and ", table.omitted, " more\n");
}

// Each column is as high as the fullest of its steps.
void AppendChart(const Report::Chart& chart, std::string& text) {
  constexpr size_t kColumns = 64;
  constexpr int kRows = 5;
  constexpr const char* kEighths[] = {" ", "▁", "▂", "▃", "▄",
                                      "▅", "▆", "▇", "█"};
  const size_t steps = chart.bytes.size();
  const int64_t peak = steps == 0 ? 0 : std::ranges::max(chart.bytes);
  if (peak == 0) return;
  std::vector<int> heights(std::min(kColumns, steps));
  const auto column_of = [&](size_t step) {
    return step * heights.size() / steps;
  };
  for (size_t step = 0; step < steps; ++step) {
    const double part =
        static_cast<double>(chart.bytes[step]) / static_cast<double>(peak);
    int& height = heights[column_of(step)];
    height = std::max(height, static_cast<int>(part * kRows * 8));
  }
  Append(&text, "\n", chart.title, "\n");
  for (int row = kRows - 1; row >= 0; --row) {
    const std::string label = row == kRows - 1 ? ByteFigure(peak)
                              : row == 0       ? "0"
                                               : "";
    absl::StrAppendFormat(&text, "  %10s |", label);
    for (const int height : heights)
      text += kEighths[std::clamp(height - row * 8, 0, 8)];
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  Append(&text, std::string(14 + column_of(chart.marked_step), ' '), "^ step ",
         chart.marked_step, "\n");
}

}  // namespace
}  // namespace internal

std::string Report::ToString(size_t width) const {
  using internal::EscapeForTerminal;
  std::string text = title.empty() ? "" : EscapeForTerminal(title) + "\n";
  for (const std::vector<std::string>* lines : {&headlines, &notes}) {
    for (const std::string& line : *lines)
      internal::Append(&text, internal::kGap, EscapeForTerminal(line), "\n");
  }
  if (chart) internal::AppendChart(*chart, text);
  for (const Table& table : tables) internal::AppendTable(table, width, text);
  return text;
}

}  // namespace hlo
