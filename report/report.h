// What an analysis has to say, in the one form that text, JSON, Python and the
// page all render:
//
//   const Report report = ReportOf(ComputeCost(module));
//   std::cout << report.ToString() << report.ToJson();
//
// Its rows are already grouped, ranked and cut, so a rendering decides nothing.
// A report may point into the result that it was made of.

#ifndef HLO_REPORT_REPORT_H_
#define HLO_REPORT_REPORT_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {

struct Field;
using Record = std::vector<Field>;

// A cell of a table, or a figure. JSON gets its data, and a person its text.
struct Value {
  enum class Style : uint8_t {
    kText,
    // A name is text that a narrow terminal may clip.
    kName,
    // The rest are numbers, which show as `?` if they are null.
    kInteger,
    kSigned,
    kCount,
    kBytes,
    kSeconds,
    kShare,
  };
  using List = std::vector<Value>;
  using Data =
      std::variant<std::monostate, bool, int64_t, Amount, double, std::string,
                   std::vector<int64_t>, List, std::shared_ptr<const Record>>;

  // The default value is null in JSON, and a blank cell in text.
  Value() = default;
  Value(Data data, Style style) : data(std::move(data)), style(style) {}
  // NOLINTBEGIN(*-explicit-*): rows read as lists of plain values.
  template <std::integral T>
  Value(T number)
      : data(static_cast<int64_t>(number)), style(Style::kInteger) {}
  template <std::integral T>
    requires std::same_as<T, bool>
  Value(T flag) : data(flag) {}
  Value(Amount amount) : data(amount), style(Style::kInteger) {}
  Value(Quantity quantity) : Value(Amount(quantity)) {}
  Value(std::string text) : data(std::move(text)) {}
  Value(std::string_view text) : data(std::string(text)) {}
  Value(const char* text) : data(std::string(text)) {}
  Value(std::vector<int64_t> numbers) : data(std::move(numbers)) {}
  Value(List list) : data(std::move(list)) {}
  Value(Record record);
  template <typename T>
  Value(const std::optional<T>& value)
      : Value(value ? Value(*value) : Value()) {
    if constexpr (std::integral<T>) style = Style::kInteger;
  }
  // NOLINTEND(*-explicit-*)

  // Each returns a value of that style.
  static Value Name(std::string_view name) {
    return {std::string(name), Style::kName};
  }
  static Value Count(Amount count) { return {count, Style::kCount}; }
  static Value Bytes(Value size) {
    return {std::move(size.data), Style::kBytes};
  }
  static Value Seconds(double time) { return {time, Style::kSeconds}; }
  static Value Share(double part, double whole) {
    return {whole > 0 ? 100 * part / whole : 0, Style::kShare};
  }
  static Value Share(Quantity part, Quantity whole) {
    return Share(part.ToDouble(), whole.ToDouble());
  }

  // Returns it as one that leaves its cell blank if it is 0.
  Value UnlessZero() && {
    hides_zero = true;
    return std::move(*this);
  }

  bool is_number() const { return style >= Style::kInteger; }
  // Returns 0 for what is no number.
  double ToDouble() const;
  // Returns its cell, such as "8.0 KiB", ">= 1.50 k" or "?". It is not escaped.
  std::string ToString() const;
  std::string ToJson() const;

  Data data;
  Style style = Style::kText;
  bool hides_zero = false;
};

// A value with its key in JSON and its column's heading in text. It is left out
// of whichever it has no name for.
struct Field {
  Field(std::string_view key, Value value)
      : key(key), value(std::move(value)) {}
  Field(std::string_view key, const char* heading, Value value)
      : key(key), heading(heading), value(std::move(value)) {}

  std::string_view key;
  const char* heading = nullptr;
  Value value;
};

// Returns the fields of both.
Record operator+(Record first, Record second);

struct Table {
  struct Row {
    // Every row of a table has the same headings.
    Record fields;
    // A page links the row to this.
    std::optional<Instruction> subject;
  };

  // Makes a Row or a Record of each of the first `top` items, or of all for 0.
  template <typename Items, typename MakeRow>
  static Table Of(std::string_view key, std::string title, const Items& items,
                  size_t top, MakeRow make_row) {
    Table table = {key, std::move(title)};
    for (const auto& item : items) {
      if (top != 0 && table.rows.size() == top) break;
      table.rows.push_back(Row{make_row(item)});
    }
    table.omitted = items.size() - table.rows.size();
    return table;
  }

  // Returns the positions of the fields that a person sees, which are those
  // that have a heading and are not blank in every row.
  std::vector<size_t> ShownColumns() const;
  // Takes away its headings, so that only JSON has it.
  void HideFromText();

  // Returns the rows as a list of records, to stand inside another.
  Value ToList() const;

  // JSON leaves out a table with no key, and text one with no headings.
  std::string_view key;
  std::string title;
  std::vector<Row> rows;
  // So many more rows were cut off.
  size_t omitted = 0;
};

// How many rows a table gets. Unless a number is asked for, those beside the
// main one get fewer, so that all fit a screen.
struct RowLimit {
  RowLimit() = default;
  // `rows` is for every table, and 0 is no limit.
  RowLimit(size_t rows) : main(rows), lesser(rows) {}  // NOLINT(*-explicit-*)

  size_t main = 10;
  size_t lesser = 5;
};

struct Report {
  // Shows bytes over the steps of a schedule.
  struct Chart {
    std::string title;
    std::vector<int64_t> bytes;
    size_t marked_step = 0;
  };

  // Returns a report whose title and first figures name a module and its file.
  static Report About(std::string_view module, std::string_view file);

  // Returns text that is safe for a terminal. Names are clipped only as far as
  // is needed to fit `width` columns, and never if that is 0.
  std::string ToString(size_t width = 0) const;
  // Returns one object on one line, of the figures and the tables.
  std::string ToJson() const;

  std::string title;
  Record figures;
  // These sentences give the main figures to a person.
  std::vector<std::string> headlines;
  // These say how far the figures can be trusted.
  std::vector<std::string> notes;
  std::optional<Chart> chart;
  std::vector<Table> tables;
};

}  // namespace hlo

#endif  // HLO_REPORT_REPORT_H_
