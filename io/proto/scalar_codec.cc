// Numbers, strings and lists of numbers.

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "hlo/io/proto/internal/codec.h"

namespace hlo::internal::proto {
namespace {

template <typename Float>
void DecodeFloat(const Field& field, Float& value) {
  value = 0;
  field.ForEachFixedRun(sizeof(value), [&](std::string_view run) {
    if (!run.empty()) std::memcpy(&value, run.data(), sizeof(value));
  });
}

}  // namespace

void Decode(const Field& field, bool& value) { value = field.Int() != 0; }
void Encode(Encoder& out, uint32_t number, const bool& value) {
  out.Int(number, value ? 1 : 0);
}

void Decode(const Field& field, int32_t& value) {
  value = static_cast<int32_t>(field.Int());
}
void Encode(Encoder& out, uint32_t number, const int32_t& value) {
  out.Int(number, value);
}

void Decode(const Field& field, int64_t& value) { value = field.Int(); }
void Encode(Encoder& out, uint32_t number, const int64_t& value) {
  out.Int(number, value);
}

void Decode(const Field& field, float& value) { DecodeFloat(field, value); }
void Encode(Encoder& out, uint32_t number, const float& value) {
  out.Float(number, value);
}

void Decode(const Field& field, double& value) { DecodeFloat(field, value); }
void Encode(Encoder& out, uint32_t number, const double& value) {
  out.Double(number, value);
}

void Decode(const Field& field, std::string& value) { value = field.Bytes(); }
void Encode(Encoder& out, uint32_t number, const std::string& value) {
  out.String(number, value);
}

void Decode(const Field& field, BoolList& value) {
  field.ForEachInt([&](int64_t flag) { value.push_back(flag != 0); });
}
void Encode(Encoder& out, uint32_t number, const BoolList& value) {
  out.Ints(number, IntList(value.begin(), value.end()));
}

void Decode(const Field& field, IntList& value) {
  field.ForEachInt([&](int64_t each) { value.push_back(each); });
}
void Encode(Encoder& out, uint32_t number, const IntList& value) {
  out.Ints(number, value);
}

void Decode(const Field& field, DimensionVector& value) {
  field.ForEachInt([&](int64_t each) { value.push_back(each); });
}
void Encode(Encoder& out, uint32_t number, const DimensionVector& value) {
  out.Ints(number, value);
}

}  // namespace hlo::internal::proto
