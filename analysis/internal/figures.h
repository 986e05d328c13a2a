// Numbers as a person reads them in a table, and the lines around the tables.

#ifndef HLO_ANALYSIS_INTERNAL_FIGURES_H_
#define HLO_ANALYSIS_INTERNAL_FIGURES_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "hlo/analysis/quantity.h"
#include "hlo/base/json_writer.h"

namespace hlo::internal {

// "999", "1.50 k", "812 T".
std::string CountFigure(Quantity count);
// "96 B", "8.0 KiB".
std::string ByteFigure(Quantity bytes);
// "1.50 ms".
std::string TimeFigure(double seconds);
// "12.5%"; nothing if the part is 0.
std::string PercentFigure(double part, double whole);
inline std::string ShareFigure(Quantity part, Quantity whole) {
  return PercentFigure(part.ToDouble(), whole.ToDouble());
}

// "Module NAME in FILE", escaped and with a line break.
std::string ModuleHeading(std::string_view module, std::string_view file);
inline constexpr std::string_view kUnpartitionedNote =
    "  The module seems not to be partitioned yet, so this is for all devices "
    "together.\n";

// How many of `count` rows are shown; a `top` of 0 shows all.
inline size_t RowsShown(size_t count, size_t top) {
  return top == 0 || count < top ? count : top;
}
// Lists beside the main one are shorter, so that all fit a screen.
inline size_t Halved(size_t top) { return top <= 10 ? (top + 1) / 2 : top; }
// "  and 3 more", if rows were left out.
std::string MoreLine(size_t count, size_t top);

inline JsonWriter& WriteQuantity(std::string_view key, Quantity quantity,
                                 JsonWriter& json) {
  return json.Key(key).Raw(quantity.ToString());
}

// An array of objects, of which `write_fields` writes the keys and values.
template <typename Rows, typename Write>
void WriteObjects(std::string_view key, const Rows& rows, size_t top,
                  JsonWriter& json, Write write_fields) {
  json.Key(key).BeginArray();
  for (size_t i = 0; i < RowsShown(rows.size(), top); ++i) {
    json.BeginObject();
    write_fields(rows[i]);
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_FIGURES_H_
