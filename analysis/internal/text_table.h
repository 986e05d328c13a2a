#ifndef HLO_ANALYSIS_INTERNAL_TEXT_TABLE_H_
#define HLO_ANALYSIS_INTERNAL_TEXT_TABLE_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace hlo::internal {

// Aligned columns for a terminal.
class TextTable {
 public:
  using Row = std::vector<std::string>;

  // The first `numeric_columns` are aligned to the right.
  TextTable(std::string title, size_t numeric_columns, Row headings)
      : title_(std::move(title)), numeric_columns_(numeric_columns) {
    Add(std::move(headings));
  }

  // As many cells as there are headings. They are escaped, and clipped if they
  // are very long.
  void Add(Row row);

  // An empty line, the title and the rows; nothing if there are no rows. A
  // column with no entries is left out.
  std::string ToString() const;

 private:
  std::string title_;
  size_t numeric_columns_;
  std::vector<Row> rows_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_TEXT_TABLE_H_
