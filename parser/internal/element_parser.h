// The numbers inside a literal.

#ifndef HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_
#define HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/ir/internal/float_codec.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {

// Reads elements of one array type, and collects their bytes.
class ElementParser {
 public:
  ElementParser(Reader& reader, ElementType type);

  bool ReadElement();
  // For an element that was read some other way.
  void Append(uint64_t bits);

  std::vector<std::byte> TakeBytes() { return std::move(bytes_); }

 private:
  bool ReadPredicate();
  bool ReadInteger();
  bool ReadFloat(const FloatCodec& codec);
  bool ReadNanPayload(const FloatCodec& codec, const char* start);
  bool FailOutOfRange(const char* start, std::string_view range);

  Reader& reader_;
  bool is_complex_;
  ElementType type_;  // Of one part, if the elements are complex.
  size_t width_;
  std::optional<FloatCodec> codec_;
  std::vector<std::byte> bytes_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_ELEMENT_PARSER_H_
