// The lines of a passage, and what nests across them.

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"

namespace hlo::internal {

std::string_view LineNesting::Scan(std::string_view line) {
  std::string_view tail;
  for (size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    if (in_string_) {
      in_string_ = line[i] != '"';
      if (line[i] == '\\') ++i;
    } else if (pair == (in_comment_ ? "*/" : "/*")) {
      in_comment_ = !in_comment_;
      ++i;
    } else if (!in_comment_) {
      if (pair == "//") break;
      in_string_ = line[i] == '"';
      if (line[i] == '{') ++depth_;
      if (line[i] == '}' && depth_ > 0 && --depth_ == 0) {
        tail = line.substr(i + 1);
      }
    }
  }
  return tail;
}

std::vector<SavedLine> ReadSavedLines(std::string_view text,
                                      LandmarkFinder finder) {
  using enum Landmark::Kind;
  std::vector<SavedLine> lines;
  for (const std::string_view line : SplitLines(text)) {
    lines.push_back({.body = TrimLine(line), .landmark = finder(line)});
  }
  Landmark::Kind next = kNone;
  for (SavedLine& line : std::views::reverse(lines)) {
    Landmark::Kind& kind = line.landmark.kind;
    if (kind == kBrace) kind = next == kInstruction ? kComputation : kNone;
    if (!line.body.empty() && !line.body.starts_with("//")) next = kind;
  }
  return lines;
}

std::string_view TextOfLines(absl::Span<const SavedLine> lines) {
  const std::string_view last = lines.back().body;
  return {lines.front().body.data(), last.data() + last.size()};
}

bool HasLandmark(absl::Span<const SavedLine> lines, Landmark::Kind kind) {
  return std::ranges::any_of(lines, [kind](const SavedLine& line) {
    return line.landmark.kind == kind;
  });
}

bool HasModule(absl::Span<const SavedLine> lines) {
  return HasLandmark(lines, Landmark::Kind::kHeader) ||
         HasLandmark(lines, Landmark::Kind::kComputation);
}

}  // namespace hlo::internal
