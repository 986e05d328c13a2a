#include "hlo/io/proto/internal/wire.h"

#include <cstdint>
#include <string_view>

#include "protozero/varint.hpp"

namespace hlo::internal::proto {

bool WireReader::NextLongVarint(uint64_t& value) {
  for (const char* last = next_; (*last & 0x80) != 0;) {
    if (++last == end_) return Stop(Damage::kCut);
    if (last - next_ == protozero::max_varint_length) {
      return Stop(Damage::kMalformed);
    }
  }
  value = protozero::decode_varint(&next_, end_);
  return true;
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
