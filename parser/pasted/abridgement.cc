#include "hlo/parser/pasted/abridgement.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"

namespace hlo::internal {
namespace {

// An error is often found an instruction after its cause.
constexpr int kInstructionsAround = 2;

bool HasInstruction(std::string_view line) {
  return FindLandmark(line).kind == Landmark::Kind::kInstruction;
}

// Returns the start of a line some instructions before `offset`, or `limit`.
size_t LineWellBefore(std::string_view text, size_t offset, size_t limit) {
  size_t start = offset;
  for (int passed = 0; start > limit && passed <= kInstructionsAround;) {
    start = start < 2 ? 0 : text.rfind('\n', start - 2) + 1;
    passed += HasInstruction(LineFrom(text, start)) ? 1 : 0;
  }
  return std::max(start, limit);
}

// Returns the start of a line some instructions after `offset`, or the end.
size_t LineWellAfter(std::string_view text, size_t offset) {
  size_t start = offset;
  for (int passed = 0; start < text.size() && passed <= kInstructionsAround;) {
    start = std::min(text.find('\n', start), text.size() - 1) + 1;
    passed += HasInstruction(LineFrom(text, start)) ? 1 : 0;
  }
  return start;
}

void BlankPrefixes(std::string_view prefix, std::string_view lines,
                   char* copy) {
  for (size_t start = 0; start < lines.size();) {
    const std::string_view line = LineFrom(lines, start);
    std::fill_n(copy + start, MatchPrefix(line, prefix), ' ');
    start += line.size() + 1;
  }
}

}  // namespace

Abridgement::Abridgement(const Source& whole, std::vector<uint32_t> troubles)
    : whole_(whole) {
  const std::string_view all = whole.text();
  for (size_t at = 0; (at = all.find(kHeaderKeyword, at + 1)) != all.npos;)
    troubles.push_back(static_cast<uint32_t>(at));
  troubles.push_back(static_cast<uint32_t>(all.size()));
  std::ranges::sort(troubles);
  std::string text;
  size_t begin = 0;
  size_t end = LineWellAfter(all, 0);
  const auto keep_piece = [&] {
    pieces_.push_back(
        {{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)},
         static_cast<uint32_t>(text.size())});
    text += all.substr(begin, end - begin);
  };
  for (const uint32_t trouble : troubles) {
    if (trouble < end) continue;
    const size_t next = LineWellBefore(all, trouble, end);
    if (next - end >= kShortestGap) {
      keep_piece();
      begin = next;
    }
    end = LineWellAfter(all, trouble);
  }
  keep_piece();
  text_ = *Source::FromText(text, std::string(whole.name()));
}

uint32_t Abridgement::OffsetInWhole(uint32_t offset) const {
  const Piece& piece = *std::prev(
      std::ranges::upper_bound(pieces_, offset, {}, &Piece::start_in_text));
  return piece.in_whole.begin + (offset - piece.start_in_text);
}

Source Abridgement::Restored(std::string_view cleaned) const {
  const std::string_view all = whole_.text();
  return EditedCopy(whole_, [&](char* copy) {
    uint32_t gap = 0;
    for (const auto& [range, start] : pieces_) {
      const std::string_view line = LineFrom(all, range.begin);
      if (gap < range.begin && line != LineFrom(cleaned, start)) {
        const SavedLine saved = {TrimLine(line), FindLandmark(line)};
        BlankPrefixes(saved.title(), all.substr(gap, range.begin - gap),
                      copy + gap);
      }
      cleaned.copy(copy + range.begin, range.end - range.begin, start);
      gap = range.end;
    }
  });
}

}  // namespace hlo::internal
