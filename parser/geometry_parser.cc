// Windows, padding, slices, dimension labels and sparsity.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/values.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// `1_2x3_4`: a row for each dimension, of `least` to `most` numbers.
bool ReadRows(Reader& reader, size_t least, size_t most,
              std::string_view example, IntLists& rows) {
  const std::string_view pattern = reader.PeekPattern();
  if (!reader.AtInteger()) return reader.Expected(example);
  bool is_valid = true;
  for (const absl::string_view text : absl::StrSplit(ToAbsl(pattern), 'x')) {
    IntList& row = rows.emplace_back();
    for (const absl::string_view number : absl::StrSplit(text, '_')) {
      is_valid = absl::SimpleAtoi(number, &row.emplace_back()) && is_valid;
    }
    is_valid = is_valid && row.size() >= least && row.size() <= most;
  }
  if (!is_valid) {
    return reader.Fail(kMalformedValue, pattern,
                       Cat("expected ", example, ", found ", Quoted(pattern)));
  }
  reader.Consume(pattern);
  return true;
}

struct WindowField {
  std::string_view name;
  size_t numbers;
  void (*set)(const IntList& row, WindowDimension& dimension);
};

// clang-format off
constexpr WindowField kWindowFields[] = {
    {"size", 1, [](auto& row, auto& d) { d.size = row[0]; }},
    {"stride", 1, [](auto& row, auto& d) { d.stride = row[0]; }},
    {"pad", 2, [](auto& row, auto& d) { d.padding_low = row[0]; d.padding_high = row[1]; }},
    {"lhs_dilate", 1, [](auto& row, auto& d) { d.base_dilation = row[0]; }},
    {"rhs_dilate", 1, [](auto& row, auto& d) { d.window_dilation = row[0]; }},
    {"rhs_reversal", 1, [](auto& row, auto& d) { d.is_reversed = row[0] == 1; }},
};
// clang-format on

// What the text gave for one of kWindowFields.
struct WindowRows {
  std::string_view text;
  IntLists rows;
};

bool ReadWindowField(Reader& reader, WindowRows* written) {
  const std::string_view key = reader.PeekKey();
  if (key.empty()) return reader.Expected("a window field, such as 'size='");
  const auto* field = std::ranges::find(kWindowFields, key, &WindowField::name);
  if (field == std::end(kWindowFields)) {
    return FailUnknownField(
        reader, key,
        {"size", "stride", "pad", "lhs_dilate", "rhs_dilate", "rhs_reversal"});
  }
  WindowRows& slot = written[field - kWindowFields];
  if (!slot.rows.empty()) {
    return reader.FailRepeated(key);
  }
  reader.ConsumeKey(key);
  const bool succeeded = ReadRows(
      reader, field->numbers, field->numbers,
      field->numbers == 1 ? "numbers such as 3x3" : "low_high such as 0_1x0_1",
      slot.rows);
  slot.text = reader.TextFrom(key.data());
  return succeeded;
}

// One of the three parts of dimension labels: two letters and the digits from
// 0 up, once each, in any order, and `?` for dimensions that play no part.
bool DecodeLabels(std::string_view labels, std::string_view letters,
                  int64_t& first, int64_t& second, IntList& spatial) {
  first = static_cast<int64_t>(labels.find(letters[0]));
  second = static_cast<int64_t>(labels.find(letters[1]));
  for (char digit = '0'; digit <= '9'; ++digit) {
    const size_t position = labels.find(digit);
    if (position == std::string_view::npos) break;
    spatial.push_back(static_cast<int64_t>(position));
  }
  const size_t unused = std::ranges::count(labels, '?');
  return first >= 0 && second >= 0 &&
         2 + spatial.size() + unused == labels.size();
}

bool ReadOperandSparsity(Reader& reader,
                         std::optional<SparsityConfig::Operand>& slot) {
  SparsityConfig::Operand& operand = slot.emplace(SparsityConfig::Operand());
  return reader.ReadFields([&](std::string_view key) {
    if (key == "dimension") return reader.ReadInt(operand.dimension);
    if (key == "stride") return reader.ReadInt(operand.stride);
    if (key != "sparsity") {
      return FailUnknownField(reader, key, {"sparsity", "dimension", "stride"});
    }
    constexpr std::string_view kExample = "two numbers such as 2x4";
    const std::string_view pattern = reader.PeekPattern();
    IntLists rows;
    if (!ReadRows(reader, 1, 1, kExample, rows)) return false;
    if (rows.size() != 2) {
      return reader.Fail(kMalformedValue, pattern, Cat("expected ", kExample));
    }
    operand.nonzero_count = rows[0][0];
    operand.block_size = rows[1][0];
    return true;
  });
}

}  // namespace

bool ReadWindowFields(Reader& reader, Window& window) {
  WindowRows written[std::size(kWindowFields)];
  while (!reader.At('}') && !reader.AtEnd()) {
    if (!ReadWindowField(reader, written)) return false;
  }
  window.resize(written[0].rows.size());
  for (size_t field = 0; field < std::size(written); ++field) {
    const auto& [text, rows] = written[field];
    if (!rows.empty() && rows.size() != window.size()) {
      return reader.Fail(kMalformedValue, text,
                         Cat("this has ", Counted(rows.size(), "dimension"),
                             ", but the window's size has ", window.size()));
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      kWindowFields[field].set(rows[i], window[i]);
    }
  }
  return true;
}

bool Read(Reader& reader, Window& window) {
  return reader.Expect('{') && ReadWindowFields(reader, window) &&
         reader.Expect('}', "to end the window");
}

bool Read(Reader& reader, Padding& padding) {
  IntLists rows;
  if (!ReadRows(reader, 2, 3, "padding such as 0_1x2_2_1", rows)) return false;
  for (IntList& row : rows) {
    row.resize(3);
    padding.push_back({row[0], row[1], row[2]});
  }
  return true;
}

bool Read(Reader& reader, SliceRange& range) {
  return reader.Expect('[') && reader.ReadInt(range.start) &&
         reader.Expect(':') && reader.ReadInt(range.limit) &&
         (!reader.TryConsume(':') || reader.ReadInt(range.stride)) &&
         reader.Expect(']');
}

bool Read(Reader& reader, DimensionLabels& labels) {
  const std::string_view text = reader.PeekPattern();
  const size_t underscore = text.find('_');
  const size_t arrow = text.find("->");
  if (arrow == std::string_view::npos || underscore > arrow) {
    return reader.Expected("dimension labels such as b01f_01io->b01f");
  }
  if (!DecodeLabels(text.substr(0, underscore), "bf", labels.input_batch,
                    labels.input_feature, labels.input_spatial) ||
      !DecodeLabels(text.substr(underscore + 1, arrow - underscore - 1), "io",
                    labels.kernel_input_feature, labels.kernel_output_feature,
                    labels.kernel_spatial) ||
      !DecodeLabels(text.substr(arrow + 2), "bf", labels.output_batch,
                    labels.output_feature, labels.output_spatial)) {
    return reader.Fail(kMalformedValue, text,
                       "each part of the labels needs its two letters (bf, io, "
                       "bf) and the digits from 0 up, once each");
  }
  if (labels.input_spatial.size() != labels.kernel_spatial.size() ||
      labels.input_spatial.size() != labels.output_spatial.size()) {
    return reader.Fail(kMalformedValue, text,
                       "input, kernel and output need the same number of "
                       "spatial dimensions");
  }
  reader.Consume(text);
  return true;
}

bool Read(Reader& reader, SparsityConfig& config) {
  return reader.ReadFields([&](std::string_view key) {
    if (key == "lhs") return ReadOperandSparsity(reader, config.lhs);
    if (key == "rhs") return ReadOperandSparsity(reader, config.rhs);
    return FailUnknownField(reader, key, {"lhs", "rhs"});
  });
}

}  // namespace hlo::internal
