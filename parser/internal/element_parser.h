// The numbers inside a literal.

#ifndef HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_
#define HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Reads elements of one array type, and collects their bytes.
class ElementParser {
 public:
  ElementParser(Reader& reader, ElementType type);

  // Prepares for all of `shape`, if the rest of the text could hold it.
  void Expect(const Shape& shape);

  bool ReadElement();
  // A shortcut: reads `1, -2, 3.5` for as long as the numbers are plain and in
  // range, and says how many there were. It reports nothing.
  int64_t ReadUsualElements();
  // For an element that was read some other way.
  HLO_ALWAYS_INLINE void Append(uint64_t bits) {
    if (bytes_.size() - size_ < sizeof(bits)) Extend();
    std::memcpy(bytes_.data() + size_, &bits, sizeof(bits));
    size_ += width_;
  }

  std::vector<std::byte> TakeBytes() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  bool ReadPredicate();
  bool ReadInteger();
  bool ReadFloat();
  bool ReadNanPayload(const char* start);
  bool FailOutOfRange(const char* start, std::string_view range);

  // Each is absent if the type has no such value.
  std::optional<uint64_t> Encode(bool is_negative, uint64_t magnitude) const {
    if (magnitude > (is_negative ? most_negative_ : highest_))
      return std::nullopt;
    return is_negative ? 0 - magnitude : magnitude;
  }
  std::optional<uint64_t> Encode(bool is_negative, double magnitude) const;
  HLO_OUT_OF_LINE void Extend();

  // element_shortcut.cc
  template <typename Scan>
  HLO_OUT_OF_LINE int64_t ReadRun(Scan scan);

  Reader& reader_;
  bool is_complex_;
  ElementType type_;  // Of one part, if the elements are complex.
  size_t width_;
  std::optional<FloatCodec> codec_;
  double largest_ = 0;          // Of a floating type.
  uint64_t highest_ = 0;        // Of an integral type.
  uint64_t most_negative_ = 0;  // Its magnitude.
  std::vector<std::byte> bytes_;
  size_t size_ = 0;  // Of the part of `bytes_` that is filled.
  // The bits of each spelling so far, in a large array of a narrow float type.
  std::optional<SpellingMap<uint64_t>> known_floats_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_
