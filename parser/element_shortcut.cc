// The shortcut through a row of numbers. It keeps to the rules of shortcuts.cc.

#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <system_error>

#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/exact_cursor.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/element_parser.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

struct ScannedElement {
  uint64_t bits = 0;
  const char* end = nullptr;  // Null if there was no usual number.
};

// The sign is set apart without a branch, which random signs would defeat.
template <typename Magnitude, typename Encode>
ScannedElement ScanNumber(const char* start, const char* limit, Encode encode) {
  const bool is_negative = *start == '-';
  const char* digits = start + static_cast<int>(is_negative);
  if (!IsDigit(*digits)) return {};
  Magnitude magnitude = 0;
  const auto [end, error] = std::from_chars(digits, limit, magnitude);
  if (error != std::errc()) return {};
  const std::optional<uint64_t> bits = encode(is_negative, magnitude);
  return bits ? ScannedElement{*bits, end} : ScannedElement();
}

// What ElementParser::Encode() gives, without a call.
std::optional<uint64_t> EncodeF32(bool is_negative, double magnitude) {
  if (magnitude > std::numeric_limits<float>::max()) return std::nullopt;
  return std::bit_cast<uint32_t>(static_cast<float>(magnitude)) |
         static_cast<uint32_t>(is_negative) << 31;
}

// `scan`, for a spelling that `known` does not have yet.
template <typename Scan>
ScannedElement ScanOnce(const char* start, SpellingMap<uint64_t>& known,
                        Scan scan) {
  // Text with more spellings than a 16-bit type has values does not repeat.
  constexpr size_t kMostKnown = 1 << 16;
  if (known.entries().size() == kMostKnown) return scan(start);
  const char* guess = FindNear(start, ',');
  const Spelling spelling({start, guess});
  if (const uint64_t* bits = known.Find(spelling)) return {*bits, guess};
  const ScannedElement element = scan(start);
  if (element.end == guess) known.Insert(spelling, element.bits);
  return element;
}

}  // namespace

template <typename Scan>
HLO_FLATTEN int64_t ElementParser::ReadRun(Scan scan) {
  const size_t size_before = size_;
  const char* end = reader_.previous_end();
  for (const char* next = reader_.cursor();; next = end + 2) {
    const ScannedElement element = scan(next);
    if (element.end == nullptr) break;
    const bool goes_on = ExactCursor(element.end).Skip(", ");
    if (!goes_on && *element.end != ' ' && *element.end != '}') break;
    Append(element.bits);
    end = element.end;
    if (!goes_on) break;
  }
  reader_.AdvanceTo(end);
  return static_cast<int64_t>((size_ - size_before) / width_);
}

int64_t ElementParser::ReadUsualElements() {
  if (is_complex_ || !reader_.takes_shortcuts()) return 0;
  const char* const limit = reader_.end();
  const auto encode = [this](bool is_negative, auto magnitude) {
    return Encode(is_negative, magnitude);
  };
  const auto scan_integer = [=](const char* start) {
    return ScanNumber<uint64_t>(start, limit, encode);
  };
  const auto scan_float = [=](const char* start) {
    return ScanNumber<double>(start, limit, encode);
  };
  const auto scan_f32 = [=](const char* start) {
    return ScanNumber<double>(start, limit, EncodeF32);
  };
  if (!codec_) return ReadRun(scan_integer);
  if (type_ == ElementType::kF32) return ReadRun(scan_f32);
  if (!known_floats_) return ReadRun(scan_float);
  return ReadRun([=, &known = *known_floats_](const char* start) {
    return ScanOnce(start, known, scan_float);
  });
}

}  // namespace hlo::internal
