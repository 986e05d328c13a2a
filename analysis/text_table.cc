#include "hlo/analysis/internal/text_table.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"

namespace hlo::internal {
namespace {

constexpr size_t kLongestCell = 160;

}  // namespace

void TextTable::Add(Row row) {
  for (std::string& cell : row) {
    if (cell.size() > kLongestCell) {
      cell.replace(kLongestCell / 2, cell.size() - kLongestCell, "...");
    }
    cell = EscapeForTerminal(cell);
  }
  rows_.push_back(std::move(row));
}

std::string TextTable::ToString() const {
  if (rows_.size() == 1) return "";
  std::vector<size_t> widths(rows_[0].size());
  for (size_t column = 0; column < widths.size(); ++column) {
    size_t& width = widths[column];
    for (size_t row = 1; row < rows_.size(); ++row) {
      width = std::max(width, Utf8CharacterCount(rows_[row][column]));
    }
    if (width > 0) width = std::max(width, rows_[0][column].size());
  }
  std::string text = Cat("\n", title_, "\n");
  for (const Row& row : rows_) {
    for (size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::string& cell = row[column];
      const std::string gap(widths[column] - Utf8CharacterCount(cell), ' ');
      text += column < numeric_columns_ ? Cat("  ", gap, cell)
                                        : Cat("  ", cell, gap);
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return text;
}

}  // namespace hlo::internal
