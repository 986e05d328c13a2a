#include "hlo/io/proto/internal/wire.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "hlo/base/internal/inlining.h"
#include "protozero/varint.hpp"

namespace hlo::internal::proto {

HLO_FLATTEN WireReader::LongVarint WireReader::ReadLongVarint(
    const char* start, const char* limit) {
  const char* end = start + std::min(limit - start, kLongestVarint);
  if (std::all_of(start, end, [](char byte) { return (byte & 0x80) != 0; }))
    return {};
  const uint64_t value = protozero::decode_varint(&start, limit);
  return {value, start};
}

std::string_view FirstBytes(std::string_view message, uint32_t number) {
  std::string_view first;
  AnyBytes(message, number, [&](std::string_view bytes) {
    first = bytes;
    return true;
  });
  return first;
}

}  // namespace hlo::internal::proto
