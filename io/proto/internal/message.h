// A message whose fields are asked for by number. It warns of those that were
// never asked for, so no reader can pass over a field in silence.

#ifndef HLO_IO_PROTO_INTERNAL_MESSAGE_H_
#define HLO_IO_PROTO_INTERNAL_MESSAGE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/numeric/int128.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal::proto {

// Every occurrence of one field in a message. One that is absent has its
// default value, and to ask for a type that it does not have is an error.
class Field {
 public:
  Field(Decoder& decoder, const char* owner, const WireField& last,
        std::string_view extent, bool is_repeated = false)
      : decoder_(&decoder),
        owner_(owner),
        last_(last),
        extent_(extent),
        is_repeated_(is_repeated) {}

  Decoder& decoder() const { return *decoder_; }
  uint32_t number() const { return last_.number; }
  bool is_present() const { return !extent_.empty(); }
  // Absent, zero or empty.
  bool is_blank() const;
  // From the first tag to the end of the last value. Equal extents decode to
  // equal values, so this is a key for caches.
  std::string_view extent() const { return extent_; }

  // Of several occurrences, the last counts.
  int64_t Int() const {
    return Is(WireType::varint) ? static_cast<int64_t>(last_.integer) : 0;
  }
  std::string_view Bytes() const {
    return Is(WireType::length_delimited) ? last_.bytes : std::string_view();
  }
  // The bytes of a message that may occur only once.
  std::string_view OnlyBytes() const;
  // A list of numbers of `width` bytes, or one such, all run together.
  template <typename Visit>
  void ForEachFixedRun(size_t width, Visit visit) const {
    const WireType alone = width == 4 ? WireType::fixed32 : WireType::fixed64;
    ForEach([&](const Field& one) {
      const std::string_view run =
          one.last_.type == alone ? one.last_.bytes : one.Bytes();
      run.size() % width == 0 ? visit(run) : FailType();
    });
  }

  // Visits each occurrence, until there is an error.
  template <typename Visit>
  void ForEach(Visit visit) const {
    if (!is_repeated_) {
      if (is_present() && decoder_->ok()) visit(*this);
      return;
    }
    WireReader reader(extent_);
    const char* start = reader.cursor();
    for (WireField next; decoder_->ok() && reader.Next(next);
         start = reader.cursor()) {
      if (next.number != number()) continue;
      visit(Field(*decoder_, owner_, next, {start, reader.cursor()}));
    }
  }

  // Visits each integer of a list, packed or not.
  template <typename Visit>
  void ForEachInt(Visit visit) const {
    ForEach([&](const Field& one) {
      if (one.last_.type == WireType::varint) return visit(one.Int());
      WireReader list(one.Bytes());
      for (uint64_t value = 0; list.NextVarint(value);) {
        visit(static_cast<int64_t>(value));
      }
      if (list.damage() != WireReader::Damage::kNone) FailType();
    });
  }

  // Warns that a module has no place for this, unless it is blank.
  void LeaveOut(std::string_view name) const;
  // Says "field 3 of ShapeProto " and then `fault`. Returns false.
  HLO_COLD bool Fail(std::string_view fault) const;

 private:
  friend class Message;

  bool Is(WireType type) const {
    if (last_.type == type) return true;
    if (is_present()) FailType();
    return false;
  }
  void FailType() const;

  Decoder* decoder_;
  const char* owner_;
  WireField last_;
  std::string_view extent_;
  bool is_repeated_;
};

class Message {
 public:
  // No field that is known has a number as high.
  static constexpr uint32_t kNumberLimit = 128;

  // `type` is its name in XLA's schema.
  Message(Decoder& decoder, const char* type, std::string_view bytes);
  Message(const Field& field, const char* type)
      : Message(field.decoder(), type, field.OnlyBytes()) {}
  // Hands the bytes of each field `streamed` to `visit` as it comes, until
  // there is an error, which spares a second walk over a long message.
  template <typename Visit>
  Message(const Field& field, const char* type, uint32_t streamed, Visit visit)
      : decoder_(field.decoder()), type_(type) {
    AddAll(field.OnlyBytes(), [&](const WireField& next) {
      if (!next.HoldsBytes(streamed)) return false;
      if (decoder_.ok()) visit(next.bytes);
      return true;
    });
    if (Has(streamed)) (*this)[streamed].FailType();
  }
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message();

  Decoder& decoder() const { return decoder_; }
  bool Has(uint32_t number) const { return places_[number] != 0; }

  Field operator[](uint32_t number) {
    if (!Has(number)) return {decoder_, type_, {.number = number}, {}};
    unread_ &= ~(absl::uint128(1) << static_cast<int>(number));
    return fields_[places_[number] - 1];
  }

  // For fields that are known, and for which a module has no place.
  void Ignore(std::initializer_list<uint32_t> numbers) {
    for (const uint32_t number : numbers) (*this)[number];
  }

  // Visits the fields that have not been asked for, which then count as read.
  template <typename Visit>
  void ForEachUnread(Visit visit) {
    for (size_t i = 0; unread_ != 0; ++i) {
      const uint32_t number = fields_[i].number();
      if ((unread_ >> static_cast<int>(number) & 1) != 0)
        visit((*this)[number]);
    }
  }

 private:
  // All but the fields for which `is_taken`.
  template <typename Taken>
  void AddAll(std::string_view bytes, Taken is_taken) {
    WireReader reader(bytes);
    const char* start = reader.cursor();
    for (WireField field; reader.Next(field); start = reader.cursor()) {
      if (reader.damage() == WireReader::Damage::kNone && !is_taken(field))
        Add(field, {start, reader.cursor()});
    }
    if (reader.damage() != WireReader::Damage::kNone) Forget(reader.damage());
  }
  void Add(const WireField& field, std::string_view extent);
  HLO_COLD void Forget(WireReader::Damage damage);

  Decoder& decoder_;
  const char* type_;
  absl::uint128 unread_ = 0;
  std::array<uint8_t, kNumberLimit> places_ = {};  // In `fields_`, from 1.
  absl::InlinedVector<Field, 12> fields_;
};

// Says that a message of `type` has `damage`. Returns false.
HLO_COLD bool FailDamaged(Decoder& decoder, std::string_view type,
                          WireReader::Damage damage);

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_MESSAGE_H_
