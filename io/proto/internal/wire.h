// The fields of a message as they lie in a file, with no schema.
//
// protozero's own reader throws at damage, and this library has no exceptions.
// So the bounds are tested here, and protozero decodes what is within them.

#ifndef HLO_IO_PROTO_INTERNAL_WIRE_H_
#define HLO_IO_PROTO_INTERNAL_WIRE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/base/optimization.h"
#include "hlo/base/internal/inlining.h"
#include "protozero/types.hpp"

namespace hlo::internal::proto {

using WireType = protozero::pbf_wire_type;

struct WireField {
  // Whether it is field `wanted`, and holds bytes, a string or a message.
  bool HoldsBytes(uint32_t wanted) const {
    return number == wanted && type == WireType::length_delimited;
  }
  bool HoldsInt(uint32_t wanted) const {
    return number == wanted && type == WireType::varint;
  }

  uint32_t number = 0;
  WireType type = WireType::unknown;
  uint64_t integer = 0;    // Of a varint.
  std::string_view bytes;  // Of any other type.
};

class WireReader {
 public:
  enum class Damage : uint8_t { kNone, kCut, kMalformed };

  explicit WireReader(std::string_view message)
      : next_(message.data()), end_(message.data() + message.size()) {}

  // False at the end, and after damage. A field that is cut short is given with
  // the bytes that it has, and is the last.
  HLO_ALWAYS_INLINE bool Next(WireField& field) {
    uint64_t tag = 0;
    if (!NextVarint(tag)) return false;
    field.number = static_cast<uint32_t>(tag >> 3);
    field.type = static_cast<WireType>(tag & 7);
    if (tag < 8 || tag >> 32 != 0) return Stop(Damage::kMalformed);
    if (field.type == WireType::fixed32) return Take(4, field);
    if (field.type == WireType::fixed64) return Take(8, field);
    if (field.type != WireType::varint &&
        field.type != WireType::length_delimited) {
      return Stop(Damage::kMalformed);
    }
    if (!NextVarint(field.integer)) return Stop(Damage::kCut);
    return field.type == WireType::varint || Take(field.integer, field);
  }

  // Shortcuts for a caller that knows what is likely to come. Each takes the
  // next field only if it is field `kNumber`, of that type and whole.
  template <uint32_t kNumber>
  HLO_ALWAYS_INLINE bool TakeBytes(std::string_view& bytes) {
    WireReader ahead = *this;
    uint64_t size = 0;
    if (!ahead.TakeTag<kNumber, WireType::length_delimited>() ||
        !ahead.NextVarint(size) ||
        size > static_cast<size_t>(end_ - ahead.next_)) {
      return false;
    }
    bytes = {ahead.next_, static_cast<size_t>(size)};
    next_ = ahead.next_ + size;
    return true;
  }
  template <uint32_t kNumber>
  HLO_ALWAYS_INLINE bool TakeInt(uint64_t& value) {
    WireReader ahead = *this;
    if (!ahead.TakeTag<kNumber, WireType::varint>() || !ahead.NextVarint(value))
      return false;
    next_ = ahead.next_;
    return true;
  }
  template <uint32_t kNumber>
  HLO_ALWAYS_INLINE void SkipIfEmpty() {
    WireReader ahead = *this;
    std::string_view bytes;
    if (ahead.TakeBytes<kNumber>(bytes) && bytes.empty()) next_ = ahead.next_;
  }

  // As Next(), for a packed list of integers.
  HLO_ALWAYS_INLINE bool NextVarint(uint64_t& value) {
    if (next_ == end_) return false;
    // Every tag of XLA's, and nearly every length, has one byte or two.
    value = static_cast<uint8_t>(*next_);
    if (value < 0x80) {
      next_ += 1;
    } else if (end_ - next_ > 1 && (next_[1] & 0x80) == 0) {
      value += (uint64_t{static_cast<uint8_t>(next_[1])} << 7) - 0x80;
      next_ += 2;
    } else {
      const LongVarint varint = ReadLongVarint(next_, end_);
      if (varint.end == nullptr) {
        return Stop(end_ - next_ < kLongestVarint ? Damage::kCut
                                                  : Damage::kMalformed);
      }
      value = varint.value;
      next_ = varint.end;
    }
    return true;
  }

  bool is_at_end() const { return next_ == end_; }
  const char* cursor() const { return next_; }
  Damage damage() const { return damage_; }

 private:
  template <uint32_t kNumber, WireType kType>
  HLO_ALWAYS_INLINE bool TakeTag() {
    constexpr uint32_t kTag = kNumber << 3 | static_cast<uint32_t>(kType);
    static_assert(kTag < 1 << 14);
    constexpr ptrdiff_t kSize = kTag < 0x80 ? 1 : 2;
    if (end_ - next_ < kSize) return false;
    const auto first = static_cast<uint8_t>(next_[0]);
    if (kSize == 1 ? first != kTag
                   : first != (kTag % 0x80 | 0x80) || next_[1] != kTag / 0x80) {
      return false;
    }
    next_ += kSize;
    return true;
  }

  HLO_ALWAYS_INLINE bool Take(uint64_t size, WireField& field) {
    const auto left = static_cast<size_t>(end_ - next_);
    if (ABSL_PREDICT_FALSE(size > left)) {
      damage_ = Damage::kCut;
      size = left;
    }
    field.bytes = {next_, static_cast<size_t>(size)};
    next_ += size;
    return true;
  }

  static constexpr ptrdiff_t kLongestVarint = 10;
  struct LongVarint {
    uint64_t value = 0;
    const char* end = nullptr;  // Null if it has none.
  };
  // Static, so that a reader can stay in registers.
  static LongVarint ReadLongVarint(const char* start, const char* limit);

  // The first damage counts.
  HLO_ALWAYS_INLINE bool Stop(Damage damage) {
    if (damage_ == Damage::kNone) damage_ = damage;
    end_ = next_;
    return false;
  }

  const char* next_;
  const char* end_;
  Damage damage_ = Damage::kNone;
};

// Whether `test` holds for the bytes of some field `number`. It sees what is
// left of a damaged message.
template <typename Test>
bool AnyBytes(std::string_view message, uint32_t number, Test test) {
  WireReader reader(message);
  for (WireField field; reader.Next(field);) {
    if (field.HoldsBytes(number) && test(field.bytes)) return true;
  }
  return false;
}

// The bytes of the first field `number`; none if there is no such field.
std::string_view FirstBytes(std::string_view message, uint32_t number);

// Returns the integer in the last field `number`, or 0 if there is none.
inline uint64_t LastInt(std::string_view message, uint32_t number) {
  uint64_t last = 0;
  WireReader reader(message);
  for (WireField field; reader.Next(field);) {
    if (field.HoldsInt(number)) last = field.integer;
  }
  return last;
}

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_WIRE_H_
