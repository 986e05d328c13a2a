#include "hlo/lsp/text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"

namespace hlo::lsp {
namespace {

bool ContinuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

// Whether a line starts at an offset depends on the bytes on both sides of it,
// so the starts at the ends of the range are found anew too.
void Text::Replace(SourceRange range, std::string_view replacement) {
  bytes_.replace(range.begin, range.end - range.begin, replacement);
  const auto end = static_cast<uint32_t>(range.begin + replacement.size());
  const uint32_t first = std::max<uint32_t>(range.begin, 1);
  std::vector<uint32_t> starts;
  for (uint32_t at = first; at <= end; ++at) {
    const char before = bytes_[at - 1];
    if (before == '\n' || (before == '\r' && bytes_[at] != '\n'))
      starts.push_back(at);
  }
  const auto stale = std::ranges::lower_bound(line_starts_, first);
  const auto kept = std::ranges::upper_bound(line_starts_, range.end);
  for (auto start = kept; start != line_starts_.end(); ++start)
    *start += end - range.end;
  line_starts_.insert(line_starts_.erase(stale, kept), starts.begin(),
                      starts.end());
  known_offset_ = 0;
  known_position_ = {};
}

uint32_t Text::OffsetOf(Position position) const {
  if (position.line >= std::ssize(line_starts_)) return size();
  const SourceRange line = Line(static_cast<uint32_t>(position.line));
  uint32_t offset = line.begin;
  for (int64_t left = position.character; offset < line.end; ++offset) {
    left -= UnitsOf(bytes_[offset]);
    if (left < 0) break;
  }
  while (offset > line.begin && ContinuesCharacter(bytes_[offset])) --offset;
  return offset;
}

Position Text::PositionOf(uint32_t offset) const {
  const uint32_t line = LineOf(offset);
  offset = std::min(offset, Line(line).end);
  if (line != known_position_.line) {
    known_offset_ = line_starts_[line];
    known_position_ = {line, 0};
  }
  known_position_.character += offset < known_offset_
                                   ? -UnitsBetween(offset, known_offset_)
                                   : UnitsBetween(known_offset_, offset);
  known_offset_ = offset;
  return known_position_;
}

uint32_t Text::LineOf(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                               line_starts_.begin() - 1);
}

SourceRange Text::Line(uint32_t line) const {
  const uint32_t begin = line_starts_[line];
  uint32_t end =
      line + 1 < line_starts_.size() ? line_starts_[line + 1] : size();
  if (end > begin && bytes_[end - 1] == '\n') --end;
  if (end > begin && bytes_[end - 1] == '\r') --end;
  return {begin, end};
}

// A character's units all go to its first byte, but for those of UTF-8.
int64_t Text::UnitsOf(char byte) const {
  if (encoding_ == Encoding::kUtf8) return 1;
  if (ContinuesCharacter(byte)) return 0;
  const bool needs_surrogates = (byte & 0xF8) == 0xF0;
  return needs_surrogates && encoding_ == Encoding::kUtf16 ? 2 : 1;
}

int64_t Text::UnitsBetween(uint32_t begin, uint32_t end) const {
  int64_t units = 0;
  for (uint32_t at = begin; at < end; ++at) units += UnitsOf(bytes_[at]);
  return units;
}

}  // namespace hlo::lsp
