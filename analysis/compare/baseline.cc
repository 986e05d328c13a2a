// Writes and reads the file that `hlo compare --save` makes. Users commit it,
// so every later release reads each version.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/compare/figures.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/base/strings.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

constexpr const char* kVersionKey = "hlotext_baseline";
constexpr int64_t kBaselineVersion = 1;

std::string LineJson(const ModuleFigures::Line& line) {
  Record fields = {{"file", line.file},
                   {"function", line.function},
                   {"line", line.number},
                   {"work", line.work}};
  for (const Figure figure : kAllFigures) {
    if (line.amounts[figure] != 0)
      fields.emplace_back(FigureName(figure), line.amounts[figure]);
  }
  return Value(std::move(fields)).ToJson();
}

std::string ModuleJson(const ModuleFigures& figures) {
  Record fields = {{"module", figures.module},
                   {"fingerprint", figures.fingerprint},
                   {"is_scheduled", figures.is_scheduled},
                   {"awaits_partitioning", figures.awaits_partitioning},
                   {"allocated_bytes", figures.allocated_bytes}};
  Value::List bounds;
  for (const Figure figure : kAllFigures) {
    const std::optional<Amount>& total = figures.totals[figure];
    if (total) fields.emplace_back(FigureName(figure), *total);
    if (total && total->is_lower_bound())
      bounds.emplace_back(FigureName(figure));
  }
  fields.emplace_back("lower_bounds", std::move(bounds));
  std::string text =
      Cat("{\"totals\":", Value(std::move(fields)).ToJson(), ",\"lines\":[");
  for (const ModuleFigures::Line& line : figures.lines)
    Append(&text, text.ends_with('[') ? "\n  " : ",\n  ", LineJson(line));
  return text + "]}";
}

// Remembers whether any member was not of its type.
class BaselineReader {
 public:
  bool ok() const { return ok_; }

  const Json& List(const Json& object, std::string_view key) {
    static const Json* const kEmpty = new Json(Json::array());
    const Json& list = Member(object, key);
    ok_ &= list.is_array();
    return list.is_array() ? list : *kEmpty;
  }

  ModuleFigures ReadModule(const Json& module) {
    const Json& totals = Member(module, "totals");
    ModuleFigures figures = {
        Text(totals, "module"), Text(totals, "fingerprint"),
        Flag(totals, "is_scheduled"), Flag(totals, "awaits_partitioning")};
    if (const std::optional<Amount> allocated =
            Number(totals, "allocated_bytes"))
      figures.allocated_bytes = allocated->Exactly();
    const Json& bounds = List(totals, "lower_bounds");
    for (const Json& name : bounds)
      ok_ &= name.is_string() && FigureFromName(name.get<std::string>());
    for (const Figure figure : kAllFigures) {
      std::optional<Amount>& total = figures.totals[figure];
      total = Number(totals, FigureName(figure));
      if (total && absl::c_linear_search(bounds, FigureName(figure)))
        total = Amount::AtLeast(total->value());
    }
    for (const Json& line : List(module, "lines"))
      figures.lines.push_back(ReadLine(line));
    return figures;
  }

 private:
  std::string Text(const Json& object, std::string_view key) {
    const Json& text = Member(object, key);
    ok_ &= text.is_string();
    return text.is_string() ? text.get<std::string>() : "";
  }

  bool Flag(const Json& object, std::string_view key) {
    ok_ &= Member(object, key).is_boolean();
    return Member(object, key) == true;
  }

  // JSON's reader rounds what exceeds 64 bits, so that comes back as a bound.
  std::optional<Amount> Number(const Json& object, std::string_view key) {
    const Json& number = Member(object, key);
    if (number.is_null()) return std::nullopt;
    ok_ &= number.is_number() && number >= 0;
    if (!ok_) return std::nullopt;
    if (!number.is_number_float())
      return Quantity::Exactly(number.get<uint64_t>());
    constexpr double kLargest = 1e38;
    return Amount::AtLeast(Quantity::Exactly(
        absl::uint128(std::min(number.get<double>(), kLargest))));
  }

  ModuleFigures::Line ReadLine(const Json& object) {
    ModuleFigures::Line line = {Text(object, "file"), Text(object, "function"),
                                IntegerIn(Member(object, "line")),
                                IntegerIn(Member(object, "work"))};
    for (const Figure figure : kAllFigures)
      line.amounts[figure] =
          Number(object, FigureName(figure)).value_or(0).value();
    return line;
  }

  bool ok_ = true;
};

}  // namespace
}  // namespace internal

std::string PrintBaseline(absl::Span<const ModuleFigures> modules) {
  std::string text =
      internal::Cat("{\"", internal::kVersionKey,
                    "\":", internal::kBaselineVersion, ",\"modules\":[");
  for (const ModuleFigures& figures : modules)
    internal::Append(&text, text.ends_with('[') ? "\n" : ",\n",
                     internal::ModuleJson(figures));
  return text + "]}\n";
}

// A formatter may have put its keys in any order, so only the first brace has a
// fixed place.
bool IsBaseline(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{' &&
         text.find(internal::Cat("\"", internal::kVersionKey, "\"")) !=
             std::string_view::npos;
}

absl::StatusOr<std::vector<ModuleFigures>> ParseBaseline(
    std::string_view text) {
  const internal::Json all = internal::ParseJson(text);
  const int64_t version =
      internal::IntegerIn(internal::Member(all, internal::kVersionKey));
  if (version > internal::kBaselineVersion)
    return absl::InvalidArgumentError(
        internal::Cat("this baseline has version ", version,
                      ", and needs a later release of hlotext"));
  internal::BaselineReader reader;
  std::vector<ModuleFigures> modules;
  for (const internal::Json& module : reader.List(all, "modules"))
    modules.push_back(reader.ReadModule(module));
  if (version < 1 || !reader.ok())
    return absl::InvalidArgumentError(
        "this baseline is damaged, perhaps by a merge; `hlo compare --save` "
        "writes a new one");
  return modules;
}

}  // namespace hlo
