// A pbf_writer only appends to its buffer, so each call makes its own.

#include "hlo/io/proto/internal/encoder.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "protozero/pbf_writer.hpp"

namespace hlo::internal::proto {
namespace {

using protozero::pbf_writer;

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = (text[0] & 0x80) == 0 ? 1 : Utf8CharacterSize(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace

void Encoder::Int(uint32_t number, int64_t value) {
  pbf_writer(bytes_).add_int64(number, value);
}

void Encoder::Float(uint32_t number, float value) {
  pbf_writer(bytes_).add_float(number, value);
}

void Encoder::Double(uint32_t number, double value) {
  pbf_writer(bytes_).add_double(number, value);
}

void Encoder::Bytes(uint32_t number, std::string_view bytes) {
  if (!HasRoomFor(bytes.size())) return;
  pbf_writer(bytes_).add_bytes(number, bytes.data(), bytes.size());
}

void Encoder::String(uint32_t number, std::string_view text) {
  if (!IsUtf8(text)) Refuse(Cat(Quoted(text), ", which is not UTF-8"));
  Bytes(number, text);
}

void Encoder::Ints(uint32_t number, absl::Span<const int64_t> values) {
  if (!HasRoomFor(values.size())) return;
  pbf_writer(bytes_).add_packed_int64(number, values.begin(), values.end());
}

void Encoder::Message(uint32_t number, absl::FunctionRef<void()> fill) {
  if (!HasRoomFor(0)) return;
  const size_t size = bytes_.size();
  {
    pbf_writer outer(bytes_);
    const pbf_writer inner(outer, number);
    fill();
  }
  // protozero takes back a message that stayed empty.
  if (bytes_.size() == size) Bytes(number, "");
}

void Encoder::Append(std::string_view fields) {
  if (HasRoomFor(fields.size())) bytes_ += fields;
}

void Encoder::Refuse(std::string what) {
  if (refusal_.empty()) refusal_ = std::move(what);
}

bool Encoder::HasRoomFor(size_t size) {
  if (bytes_.size() + size <= kMaxSize) return true;
  Refuse("more than 2 GiB");
  return false;
}

}  // namespace hlo::internal::proto
