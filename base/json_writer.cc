#include "hlo/base/json_writer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "hlo/base/utf8.h"

namespace hlo::internal {
namespace {

bool IsPlainInJson(char c) {
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

// Appends the character that `text` starts with, and returns its size.
size_t AppendSpecialCharacter(std::string_view text, std::string* out) {
  const size_t size = Utf8CharacterSize(text);
  if (size > 1) {
    out->append(text, 0, size);
    return size;
  }
  if (text[0] == '"' || text[0] == '\\') {
    *out += {'\\', text[0]};
  } else if (text[0] == '\n') {
    *out += "\\n";
  } else {
    absl::StrAppend(out, "\\u",
                    absl::Hex(static_cast<uint8_t>(text[0]), absl::kZeroPad4));
  }
  return 1;
}

template <typename Number>
JsonWriter& WriteNumber(Number value, JsonWriter& json) {
  char digits[32];
  char* end = std::to_chars(digits, std::end(digits), value).ptr;
  return json.Raw(std::string_view(digits, end));
}

}  // namespace

JsonWriter& JsonWriter::Key(std::string_view key) {
  String(key);
  out_->push_back(':');
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::String(std::string_view value) {
  Open('"');
  while (true) {
    const size_t plain =
        std::ranges::find_if(value, [](char c) { return !IsPlainInJson(c); }) -
        value.begin();
    out_->append(value, 0, plain);
    value.remove_prefix(plain);
    if (value.empty()) return Close('"');
    value.remove_prefix(AppendSpecialCharacter(value, out_));
  }
}

JsonWriter& JsonWriter::Int(int64_t value) { return WriteNumber(value, *this); }

JsonWriter& JsonWriter::Unsigned(uint64_t value) {
  return WriteNumber(value, *this);
}

JsonWriter& JsonWriter::Double(double value) {
  if (std::isnan(value)) return String("nan");
  if (std::isinf(value)) return String(value < 0 ? "-inf" : "inf");
  return WriteNumber(value, *this);
}

JsonWriter& JsonWriter::Raw(std::string_view json) {
  if (needs_comma_) out_->push_back(',');
  out_->append(json);
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::Open(char bracket) {
  if (needs_comma_) out_->push_back(',');
  out_->push_back(bracket);
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::Close(char bracket) {
  out_->push_back(bracket);
  needs_comma_ = true;
  return *this;
}

}  // namespace hlo::internal
