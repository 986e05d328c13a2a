// Finding HLO among other text takes microseconds for each line, and nearly
// all lines of a large file are plain HLO. So they are left out of the search,
// and the parser then shows whether that was right.

#ifndef HLO_PARSER_PASTED_ABRIDGEMENT_H_
#define HLO_PARSER_PASTED_ABRIDGEMENT_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"

namespace hlo::internal {

// A text with gaps. Each runs from the line of one instruction to that of
// another, so what is left nests as the whole does.
class Abridgement {
 public:
  // No shorter stretch is worth a gap.
  static constexpr size_t kShortestGap = size_t{32} << 10;

  // It keeps the lines around both ends, each header and each of `troubles`.
  Abridgement(const Source& whole, std::vector<uint32_t> troubles);

  const Source& whole() const { return whole_; }
  const Source& text() const { return text_; }
  uint32_t OffsetInWhole(uint32_t offset) const;

  // Returns the whole with the changes that made `cleaned` of text(). A gap
  // loses the log's prefix that the line after it lost.
  Source Restored(std::string_view cleaned) const;

 private:
  struct Piece {
    SourceRange in_whole;
    uint32_t start_in_text;
  };

  Source whole_;
  Source text_;
  std::vector<Piece> pieces_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_PASTED_ABRIDGEMENT_H_
