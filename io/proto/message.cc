#include "hlo/io/proto/internal/message.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "absl/numeric/int128.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal::proto {

bool Field::is_blank() const {
  if (!is_present()) return true;
  if (is_repeated_) return false;
  if (last_.type == WireType::varint) return last_.integer == 0;
  if (last_.type == WireType::length_delimited) return last_.bytes.empty();
  return std::ranges::all_of(last_.bytes, [](char c) { return c == 0; });
}

std::string_view Field::OnlyBytes() const {
  if (is_repeated_) Fail("is given more than once");
  return Bytes();
}

void Field::LeaveOut(std::string_view name) const {
  if (is_blank()) return;
  decoder_->Warn(DiagnosticCode::kIgnoredText,
                 Cat(Quoted(name), " of ", owner_,
                     " has no place in HLO text, and is left out"));
}

bool Field::Fail(std::string_view fault) const {
  return decoder_->FailValue(
      Cat("field ", number(), " of ", owner_, " ", fault));
}

void Field::FailType() const { Fail("does not hold a value of its type"); }

HLO_FLATTEN Message::Message(Decoder& decoder, const char* type,
                             std::string_view bytes)
    : decoder_(decoder), type_(type) {
  AddAll(bytes, [](const WireField&) { return false; });
}

void Message::Forget(WireReader::Damage damage) {
  FailDamaged(decoder_, type_, damage);
  places_ = {};
  unread_ = 0;
}

Message::~Message() {
  ForEachUnread([this](const Field& field) {
    decoder_.WarnOfField(type_, field.number(), "is unknown");
  });
}

void Message::Add(const WireField& field, std::string_view extent) {
  if (field.number >= kNumberLimit) {
    return decoder_.WarnOfField(type_, field.number, "is unknown");
  }
  uint8_t& place = places_[field.number];
  if (place == 0) {
    fields_.emplace_back(decoder_, type_, field, extent);
    place = static_cast<uint8_t>(fields_.size());
    unread_ |= absl::uint128(1) << static_cast<int>(field.number);
    return;
  }
  Field& earlier = fields_[place - 1];
  earlier.last_ = field;
  earlier.extent_ = {earlier.extent_.data(), extent.data() + extent.size()};
  earlier.is_repeated_ = true;
}

bool FailDamaged(Decoder& decoder, std::string_view type,
                 WireReader::Damage damage) {
  return damage == WireReader::Damage::kCut
             ? decoder.Fail(
                   DiagnosticCode::kUnexpectedEnd,
                   Cat("this ", type, " is cut short: it ends inside a field"))
             : decoder.FailValue(Cat("this ", type,
                                     " is damaged: some of its bytes are no "
                                     "field of a binary proto"));
}

}  // namespace hlo::internal::proto
