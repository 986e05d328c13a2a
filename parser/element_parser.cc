#include "hlo/parser/internal/element_parser.h"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {

ElementParser::ElementParser(Reader& reader, ElementType type)
    : reader_(reader),
      is_complex_(IsComplex(type)),
      type_(is_complex_ ? ComplexComponentType(type) : type),
      width_(ByteWidth(type_)) {
  if (IsFloating(type_)) codec_.emplace(type_);
}

void ElementParser::Append(uint64_t bits) {
  const auto* first = reinterpret_cast<const std::byte*>(&bits);
  bytes_.insert(bytes_.end(), first, first + width_);
}

bool ElementParser::ReadElement() {
  if (!codec_)
    return type_ == ElementType::kPred ? ReadPredicate() : ReadInteger();
  if (!is_complex_) return ReadFloat(*codec_);
  return reader_.Expect('(', "to begin a complex number") &&
         ReadFloat(*codec_) && reader_.Expect(',', "and the imaginary part") &&
         ReadFloat(*codec_) && reader_.Expect(')');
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
  const bool is_signed = IsSignedIntegral(type_);
  const uint64_t highest =
      (~uint64_t{0} >> (64 - BitWidth(type_))) >> is_signed;
  const uint64_t below_zero = is_signed ? highest + 1 : 0;
  // XLA reads a negative u64 as its two's complement, and tests rely on it.
  const uint64_t limit = !is_negative                 ? highest
                         : type_ == ElementType::kU64 ? uint64_t{1} << 63
                                                      : below_zero;
  if (!fits_64_bits || magnitude > limit) {
    return FailOutOfRange(token.text.data(), Cat(is_signed ? "-" : "",
                                                 below_zero, " to ", highest));
  }
  Append(is_negative ? 0 - magnitude : magnitude);
  return true;
}

bool ElementParser::ReadFloat(const FloatCodec& codec) {
  const char* start = reader_.cursor();
  double value = 0;
  if (!reader_.ReadDouble(value)) return false;
  if (std::isnan(value) && reader_.IsAdjacent() && reader_.At("(0x")) {
    return ReadNanPayload(codec, start);
  }
  // XLA rounds to 16 bits by way of 32, and the last bit can depend on it.
  if (width_ == 2 && std::abs(value) <= codec.largest()) {
    value = static_cast<float>(value);
  }
  const std::optional<uint64_t> bits = codec.Encode(value);
  if (!bits) {
    const bool has_sign = FloatFormatOf(type_)->has_sign;
    return FailOutOfRange(
        start, Cat(has_sign ? -codec.largest() : codec.Decode(0), " to ",
                   codec.largest()));
  }
  Append(*bits);
  return true;
}

bool ElementParser::ReadNanPayload(const FloatCodec& codec, const char* start) {
  uint64_t payload = 0;
  const char* digits = reader_.cursor() + std::string_view("(0x").size();
  reader_.AdvanceTo(std::from_chars(digits, reader_.end(), payload, 16).ptr);
  if (!reader_.Expect(')', "to end the payload")) return false;
  const std::optional<uint64_t> bits = codec.EncodeNan(*start == '-', payload);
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
