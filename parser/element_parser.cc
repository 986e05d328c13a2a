#include "hlo/parser/internal/element_parser.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

ElementParser::ElementParser(Reader& reader, ElementType type)
    : reader_(reader),
      is_complex_(IsComplex(type)),
      type_(is_complex_ ? ComplexComponentType(type) : type),
      width_(ByteWidth(type_)) {
  if (IsFloating(type_)) {
    largest_ = codec_.emplace(type_).largest();
  } else if (type_ == ElementType::kPred) {
    highest_ = 1;
  } else {
    const bool is_signed = IsSignedIntegral(type_);
    highest_ = (~uint64_t{0} >> (64 - BitWidth(type_))) >> is_signed;
    if (is_signed) most_negative_ = highest_ + 1;
    // XLA reads a negative u64 as its two's complement, and tests rely on it.
    if (type_ == ElementType::kU64) most_negative_ = uint64_t{1} << 63;
  }
}

void ElementParser::Expect(const Shape& shape) {
  // Each takes a digit and a comma.
  const auto most = static_cast<size_t>(reader_.end() - reader_.cursor()) / 2;
  size_t count = is_complex_ ? 2 : 1;
  for (const int64_t size : shape.dimensions()) {
    if (size <= 0 || static_cast<size_t>(size) > most / count) return;
    count *= size;
  }
  bytes_.reserve(count * width_ + sizeof(uint64_t));
  // With so many elements, their few values must repeat.
  if (codec_ && width_ <= 2 && count >= size_t{1} << (BitWidth(type_) - 2)) {
    known_floats_.emplace();
  }
}

// A page at a time, so that the zeros are still in the cache when overwritten.
void ElementParser::Extend() {
  constexpr size_t kStep = 4096;
  bytes_.resize(size_ +
                std::clamp(bytes_.capacity() - size_, sizeof(uint64_t), kStep));
}

std::optional<uint64_t> ElementParser::Encode(bool is_negative,
                                              double magnitude) const {
  // XLA rounds to 16 bits by way of 32, and the last bit can depend on it.
  if (width_ == 2 && magnitude <= largest_) {
    magnitude = static_cast<float>(magnitude);
  }
  // Without a branch, which random signs would defeat.
  return codec_->Encode(std::bit_cast<double>(
      std::bit_cast<uint64_t>(magnitude) | uint64_t{is_negative} << 63));
}

bool ElementParser::ReadElement() {
  if (type_ == ElementType::kPred) return ReadPredicate();
  if (!codec_) return ReadInteger();
  if (!is_complex_) return ReadFloat();
  return reader_.Expect('(', "to begin a complex number") && ReadFloat() &&
         reader_.Expect(',', "and the imaginary part") && ReadFloat() &&
         reader_.Expect(')');
}

bool ElementParser::ReadPredicate() {
  int64_t number = 0;
  bool value = false;
  if (!(reader_.AtInteger() ? reader_.ReadInt(number) : Read(reader_, value))) {
    return false;
  }
  Append(value || number != 0 ? 1 : 0);
  return true;
}

bool ElementParser::ReadInteger() {
  const Token token = reader_.Peek();
  if (token.kind != TokenKind::kInteger) return reader_.Expected("an integer");
  reader_.Consume(token.text);
  const bool is_negative = token.text[0] == '-';
  uint64_t magnitude = 0;
  const bool fits_64_bits = std::from_chars(token.text.data() + is_negative,
                                            Lexer::EndOf(token.text), magnitude)
                                .ec == std::errc();
  const std::optional<uint64_t> bits = Encode(is_negative, magnitude);
  if (!fits_64_bits || !bits) {
    const std::string lowest =
        IsSignedIntegral(type_) ? Cat("-", most_negative_) : "0";
    return FailOutOfRange(token.text.data(), Cat(lowest, " to ", highest_));
  }
  Append(*bits);
  return true;
}

bool ElementParser::ReadFloat() {
  const char* start = reader_.cursor();
  double value = 0;
  if (!reader_.ReadDouble(value)) return false;
  if (std::isnan(value) && reader_.IsAdjacent() && reader_.At("(0x")) {
    return ReadNanPayload(start);
  }
  const std::optional<uint64_t> bits =
      Encode(std::signbit(value), std::abs(value));
  if (!bits) {
    const bool has_sign = FloatFormatOf(type_)->has_sign;
    return FailOutOfRange(
        start, Cat(has_sign ? -largest_ : codec_->Decode(0), " to ", largest_));
  }
  Append(*bits);
  return true;
}

bool ElementParser::ReadNanPayload(const char* start) {
  uint64_t payload = 0;
  const char* digits = reader_.cursor() + std::string_view("(0x").size();
  reader_.AdvanceTo(std::from_chars(digits, reader_.end(), payload, 16).ptr);
  if (!reader_.Expect(')', "to end the payload")) return false;
  const std::optional<uint64_t> bits =
      codec_->EncodeNan(*start == '-', payload);
  if (!bits) {
    return reader_.Fail(
        DiagnosticCode::kMalformedLiteral, reader_.TextFrom(start),
        Cat(ElementTypeName(type_), " has no NaN with this payload"));
  }
  Append(*bits);
  return true;
}

bool ElementParser::FailOutOfRange(const char* start, std::string_view range) {
  const std::string_view text = reader_.TextFrom(start);
  return reader_.Fail(DiagnosticCode::kNumberOutOfRange, text,
                      Cat(Quoted(text), " does not fit in ",
                          ElementTypeName(type_), ", which holds ", range));
}

}  // namespace hlo::internal
