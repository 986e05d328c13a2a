// A document's text as the client edits it, and the protocol's positions in it.

#ifndef HLO_LSP_TEXT_H_
#define HLO_LSP_TEXT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"

namespace hlo::lsp {

// What a position's `character` counts.
enum class Encoding : uint8_t { kUtf8, kUtf16, kUtf32 };

// Both count from 0.
struct Position {
  int64_t line = 0;
  int64_t character = 0;

  bool operator==(const Position&) const = default;
};

// UTF-8, with lines that end at LF, CRLF or CR.
class Text {
 public:
  explicit Text(Encoding encoding) : encoding_(encoding) {}

  std::string_view bytes() const { return bytes_; }
  uint32_t size() const { return static_cast<uint32_t>(bytes_.size()); }

  // The result must not exceed Source::kMaxSize.
  void Replace(SourceRange range, std::string_view replacement);

  // A position past the end of its line or of the text counts as that end, and
  // one inside a character as its start.
  uint32_t OffsetOf(Position position) const;
  // Offsets that are asked for in order take constant time each, however long
  // their line is.
  Position PositionOf(uint32_t offset) const;

  uint32_t LineOf(uint32_t offset) const;
  // Without its line break.
  SourceRange Line(uint32_t line) const;

 private:
  int64_t UnitsOf(char byte) const;
  int64_t UnitsBetween(uint32_t begin, uint32_t end) const;

  Encoding encoding_;
  std::string bytes_;
  std::vector<uint32_t> line_starts_ = {0};

  // The last answer of PositionOf().
  mutable uint32_t known_offset_ = 0;
  mutable Position known_position_;
};

}  // namespace hlo::lsp

#endif  // HLO_LSP_TEXT_H_
