#include "hlo/io/proto/internal/wire.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "hlo/base/internal/inlining.h"
#include "protozero/varint.hpp"

namespace hlo::internal::proto {

HLO_FLATTEN WireReader::LongVarint WireReader::ReadLongVarint(
    const char* start, const char* limit) {
  // A profile has two long ones in each event. Up to eight bytes take no loop.
  if (uint64_t bits = 0; limit - start >= 8) {
    std::memcpy(&bits, start, sizeof(bits));
    if (const uint64_t ends = ~bits & 0x8080808080808080; ends != 0) {
      bits &= (ends ^ (ends - 1)) & 0x7f7f7f7f7f7f7f7f;
      bits = (bits & 0x007f007f007f007f) | (bits & 0x7f007f007f007f00) >> 1;
      bits = (bits & 0x00003fff00003fff) | (bits & 0x3fff00003fff0000) >> 2;
      return {(bits & 0x0fffffff) | bits >> 32 << 28,
              start + std::countr_zero(ends) / 8 + 1};
    }
  }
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
