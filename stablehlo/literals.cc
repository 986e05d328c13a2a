// The elements of constants, in decimal and hexadecimal.

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"
#include "hlo/stablehlo/internal/decoding.h"

namespace hlo::internal::stablehlo {
namespace {

// Collects the elements of one type, as a Literal holds them.
class ElementWriter {
 public:
  explicit ElementWriter(ElementType type)
      : type_(ComplexComponentType(type)), width_(ByteWidth(type_)) {
    if (IsFloating(type_) && type_ != ElementType::kF64) codec_.emplace(type_);
  }

  // Writes a number, or half of a complex one. Returns whether it is of the
  // type.
  bool Write(std::string_view text) {
    const std::optional<uint64_t> bits =
        IsFloating(type_) && !text.starts_with("0x") ? RealBits(text)
                                                     : IntegerBits(text);
    if (bits) WriteBits(*bits);
    return bits.has_value();
  }

  // An integer of under 8 bits is extended to its byte.
  void WriteBits(uint64_t bits) {
    const int unused = 64 - (type_ == ElementType::kPred ? 1 : BitWidth(type_));
    bits <<= unused;
    bits = IsSignedIntegral(type_)
               ? static_cast<uint64_t>(static_cast<int64_t>(bits) >> unused)
               : bits >> unused;
    const auto* first = reinterpret_cast<const std::byte*>(&bits);
    bytes.insert(bytes.end(), first, first + width_);
  }

  size_t width() const { return width_; }

  std::vector<std::byte> bytes;

 private:
  std::optional<uint64_t> RealBits(std::string_view text) const {
    double value = 0;
    if (!absl::SimpleAtod(ToAbsl(text), &value) ||
        !absl::ascii_isdigit(text.back() == '.' ? '0' : text.back()))
      return std::nullopt;
    return codec_ ? codec_->Encode(value) : std::bit_cast<uint64_t>(value);
  }

  // MLIR's integers have no sign, so both -1 and 255 fit 8 bits.
  std::optional<uint64_t> IntegerBits(std::string_view text) const {
    if (type_ == ElementType::kPred && (text == "true" || text == "false"))
      return text == "true" ? 1 : 0;
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative ? 1 : 0);
    const bool is_hexadecimal = text.starts_with("0x");
    text.remove_prefix(is_hexadecimal ? 2 : 0);
    uint64_t magnitude = 0;
    const auto [end, error] = std::from_chars(
        text.begin(), text.end(), magnitude, is_hexadecimal ? 16 : 10);
    const uint64_t all_ones =
        ~uint64_t{0} >>
        (64 - (type_ == ElementType::kPred ? 1 : BitWidth(type_)));
    const uint64_t most = !is_negative                ? all_ones
                          : IsUnsignedIntegral(type_) ? 0
                                                      : all_ones / 2 + 1;
    if (error != std::errc() || end != text.end() || magnitude > most)
      return std::nullopt;
    return is_negative ? 0 - magnitude : magnitude;
  }

  ElementType type_;
  size_t width_;
  std::optional<FloatCodec> codec_;
};

void ReadNumber(Lexer& lexer, ElementType type, ElementWriter& writer) {
  const std::string_view text =
      lexer.PeekWord().empty() ? lexer.Number() : lexer.Word();
  if (lexer.ok() && !writer.Write(text))
    lexer.Fail(DiagnosticCode::kMalformedLiteral, text,
               Cat(Quoted(text), " is no value of ", ElementTypeName(type)));
}

void ReadElement(Lexer& lexer, ElementType type, ElementWriter& writer) {
  if (!IsComplex(type)) return ReadNumber(lexer, type, writer);
  for (const char before : {'(', ','}) {
    if (lexer.Expect(before)) ReadNumber(lexer, type, writer);
  }
  lexer.Expect(')');
}

// It keeps a count for each open list, and so does not recurse.
void ReadLists(Lexer& lexer, const Shape& shape, ElementWriter& writer) {
  std::vector<int64_t> counts;
  do {
    if (!counts.empty() && lexer.Peek() == ']') {
      if (counts.back() != shape.dimensions()[counts.size() - 1])
        lexer.FailExpected(
            Cat(shape.dimensions()[counts.size() - 1], " items in this list"));
      lexer.Try(']');
      counts.pop_back();
      continue;
    }
    if (!counts.empty() && counts.back()++ > 0) lexer.Expect(',');
    if (std::ssize(counts) == shape.rank()) {
      ReadElement(lexer, shape.element_type(), writer);
    } else if (lexer.Expect('[')) {
      counts.push_back(0);
    }
  } while (lexer.ok() && !counts.empty());
}

// The bytes are little-endian. Predicates take a byte each, or in older text a
// bit.
void ReadDigits(std::string_view digits, int64_t count, ElementType type,
                ElementWriter& writer) {
  const std::string raw = BytesOfHex(digits);
  const auto* bytes = reinterpret_cast<const std::byte*>(raw.data());
  if (type == ElementType::kPred && std::ssize(raw) == (count + 7) / 8 &&
      raw != "\x01") {
    for (int64_t i = 0; i < count; ++i)
      writer.WriteBits(static_cast<uint64_t>(bytes[i / 8]) >> i % 8);
  } else if (type == ElementType::kPred || BitWidth(type) < 8) {
    for (const char byte : raw) writer.WriteBits(static_cast<uint8_t>(byte));
  } else {
    writer.bytes.assign(bytes, bytes + raw.size());
  }
}

Literal Made(const Shape& shape, ElementWriter writer, const Node& node,
             Faults& faults) {
  const bool is_splat =
      std::cmp_equal(writer.bytes.size(), ByteWidth(shape.element_type())) &&
      ElementCount(shape).value_or(0) != 1;
  absl::StatusOr<Literal> literal = Literal::FromBytes(
      is_splat ? *MakeScalarShape(shape.element_type()) : shape,
      std::move(writer.bytes));
  if (!literal.ok())
    faults.Fail(
        DiagnosticCode::kMalformedLiteral, node.text,
        Cat("these elements do not fill ", shape.ToStringWithoutLayout()));
  return std::move(literal).value_or(Literal::Unknown(shape));
}

}  // namespace

Literal ScalarOf(const Node& number, ElementType type, Faults& faults) {
  ElementWriter writer(type);
  if (!writer.Write(number.value))
    faults.Fail(DiagnosticCode::kMalformedLiteral, number.text,
                Cat("this is no value of ", ElementTypeName(type)));
  if (IsComplex(type)) writer.WriteBits(0);
  return Made(*MakeScalarShape(type), std::move(writer), number, faults);
}

Literal LiteralOf(const Node& elements, Faults& faults,
                  std::optional<std::string_view> resource) {
  if (elements.kind == Node::Kind::kNumber && elements.type != nullptr)
    return ScalarOf(elements, elements.type->element_type(), faults);
  if (elements.kind != Node::Kind::kElements || !elements.type->is_array() ||
      !elements.type->is_static() || elements.text.starts_with("sparse")) {
    faults.Fail(DiagnosticCode::kMalformedLiteral, elements.text,
                "this must be the dense elements of a tensor with fixed sizes");
    return {};
  }
  const Shape& shape = *elements.type;
  const std::string_view inside =
      elements.value.substr(1, elements.value.size() - 2);
  const bool is_elided =
      elements.text.starts_with("dense<")
          ? inside.size() < 16 && (inside.find("...") != inside.npos ||
                                   inside.find("elided") != inside.npos)
          : !resource;
  if (is_elided) return Literal::Unknown(shape);
  ElementWriter writer(shape.element_type());
  Lexer lexer(inside.data(), faults);
  if (resource || lexer.Peek() == '"') {
    // A resource starts with four bytes that give its alignment.
    const std::string_view text = resource ? *resource : lexer.String();
    const std::string_view digits =
        text.substr(std::min<size_t>(text.size(), resource ? 10 : 2));
    if (!text.starts_with("0x") || digits.size() % 2 != 0 ||
        !std::ranges::all_of(digits, absl::ascii_isxdigit))
      faults.Fail(DiagnosticCode::kMalformedLiteral, text.substr(0, 2),
                  "this must be pairs of hexadecimal digits, after 0x");
    ReadDigits(digits, ElementCount(shape).value_or(0), shape.element_type(),
               writer);
  } else if (lexer.Peek() != '>') {
    lexer.Peek() == '[' ? ReadLists(lexer, shape, writer)
                        : ReadElement(lexer, shape.element_type(), writer);
  }
  if (!resource) lexer.Expect('>');
  return Made(shape, std::move(writer), elements, faults);
}

}  // namespace hlo::internal::stablehlo
