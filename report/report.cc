#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"

namespace hlo {

Value::Value(Record record)
    : data(std::make_shared<const Record>(std::move(record))) {}

double Value::ToDouble() const {
  if (const auto* amount = std::get_if<Amount>(&data))
    return amount->value().ToDouble();
  if (const auto* integer = std::get_if<int64_t>(&data))
    return static_cast<double>(*integer);
  const auto* real = std::get_if<double>(&data);
  return real == nullptr ? 0 : *real;
}

std::string Value::ToString() const {
  using internal::Cat;
  if (const auto* text = std::get_if<std::string>(&data)) return *text;
  if (std::holds_alternative<std::monostate>(data))
    return is_number() ? "?" : "";
  if (hides_zero && ToDouble() == 0) return "";
  if (style == Style::kSeconds) return internal::TimeFigure(ToDouble());
  if (style == Style::kShare) return internal::PercentFigure(ToDouble());
  const auto* integer = std::get_if<int64_t>(&data);
  if (integer != nullptr && style != Style::kBytes)
    return Cat(style == Style::kSigned && *integer > 0 ? "+" : "", *integer);
  const auto* held = std::get_if<Amount>(&data);
  if (held == nullptr && integer == nullptr) return "";
  const Amount amount = held != nullptr ? *held : *integer;
  if (amount == Amount::Unknown()) return "?";
  return Cat(amount.is_lower_bound() ? ">= " : "",
             style == Style::kBytes   ? internal::ByteFigure(amount.value())
             : style == Style::kCount ? internal::CountFigure(amount.value())
                                      : amount.value().ToString());
}

Record operator+(Record first, Record second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

std::vector<size_t> Table::ShownColumns() const {
  std::vector<size_t> columns;
  for (size_t i = 0; !rows.empty() && i < rows[0].fields.size(); ++i) {
    const auto has_text = [i](const Row& row) {
      return !row.fields[i].value.ToString().empty();
    };
    if (rows[0].fields[i].heading != nullptr &&
        std::ranges::any_of(rows, has_text))
      columns.push_back(i);
  }
  return columns;
}

void Table::HideFromText() {
  for (Row& row : rows) {
    for (Field& field : row.fields) field.heading = nullptr;
  }
}

Value Table::ToList() const {
  Value::List list;
  for (const Row& row : rows) list.emplace_back(row.fields);
  return list;
}

Report Report::About(std::string_view module, std::string_view file) {
  return {internal::Cat("Module ", module, file.empty() ? "" : " in ", file),
          {{"file", file}, {"module", module}}};
}

}  // namespace hlo
