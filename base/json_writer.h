// Writes JSON that is valid whatever the strings and floats hold.

#ifndef HLO_BASE_JSON_WRITER_H_
#define HLO_BASE_JSON_WRITER_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace hlo::internal {

// Appends compact JSON to a string, and puts in the commas:
//
//   json.BeginObject().Key("rank").Int(2).EndObject();
class JsonWriter {
 public:
  explicit JsonWriter(std::string* out) : out_(out) {}

  JsonWriter& BeginObject() { return Open('{'); }
  JsonWriter& EndObject() { return Close('}'); }
  JsonWriter& BeginArray() { return Open('['); }
  JsonWriter& EndArray() { return Close(']'); }
  JsonWriter& Key(std::string_view key);

  // A byte that is not UTF-8 is written as the character of that number.
  JsonWriter& String(std::string_view value);
  JsonWriter& Int(int64_t value);
  JsonWriter& Unsigned(uint64_t value);
  // JSON has no infinity or NaN: they become "inf", "-inf" and "nan".
  JsonWriter& Double(double value);
  JsonWriter& Bool(bool value) { return Raw(value ? "true" : "false"); }
  JsonWriter& Null() { return Raw("null"); }
  // `json` must be one valid JSON value.
  JsonWriter& Raw(std::string_view json);

  template <typename Range>
  JsonWriter& IntArray(const Range& values) {
    BeginArray();
    for (const int64_t value : values) Int(value);
    return EndArray();
  }

 private:
  JsonWriter& Open(char bracket);
  JsonWriter& Close(char bracket);

  std::string* out_;
  bool needs_comma_ = false;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_JSON_WRITER_H_
