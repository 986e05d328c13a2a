// Learns the prefix of a log's lines from the module that is in them.
//
// What stands before an instruction is a prefix if it also stands before the
// line that opens its computation. A slip such as `ROTO x = ...` is on one line
// alone, and so is left for the parser to report.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {
namespace {

struct LearntPrefix {
  size_t first_line;
  // A copy, since the line that taught it is blanked. It may be empty.
  std::string text;
};

std::string_view AfterDigits(std::string_view text) {
  while (!text.empty() && absl::ascii_isdigit(text[0])) text.remove_prefix(1);
  return text;
}

// A prefix ends before the HLO does start.
size_t PrefixSizeOf(const SavedLine& line, std::string_view prefix) {
  const size_t size = MatchPrefix(line.body, prefix);
  const bool has_landmark = line.landmark.kind != Landmark::Kind::kNone;
  return has_landmark && size > line.title().size() ? 0 : size;
}

// Each holds from its module's header, or else from its computation.
std::vector<LearntPrefix> LearnPrefixes(absl::Span<const SavedLine> lines) {
  using enum Landmark::Kind;
  constexpr size_t kNoLine = std::string_view::npos;
  std::vector<LearntPrefix> prefixes;
  size_t first_line = 0;
  size_t opener = kNoLine;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Landmark::Kind kind = lines[i].landmark.kind;
    if (kind == kHeader && first_line == kNoLine) first_line = i;
    if (kind == kComputation) opener = i;
    if (kind != kInstruction || opener == kNoLine) continue;
    const std::string_view prefix = lines[i].title();
    const bool is_shared =
        prefix.empty() || (FormOfLine(prefix) != LineForm::kComment &&
                           PrefixSizeOf(lines[opener], prefix) > 0);
    if (is_shared) {
      prefixes.push_back(
          {first_line == kNoLine ? opener : first_line, std::string(prefix)});
      first_line = kNoLine;
    }
    opener = kNoLine;
  }
  return prefixes;
}

}  // namespace

size_t MatchPrefix(std::string_view line, std::string_view prefix) {
  // One line must not make every other slow.
  constexpr size_t kLongestPrefix = 1024;
  if (prefix.size() > kLongestPrefix) return 0;
  std::string_view rest = line;
  const bool ends_in_word =
      !prefix.empty() && absl::ascii_isalnum(prefix.back());
  while (prefix = SkipLineSpaces(prefix), !prefix.empty()) {
    rest = SkipLineSpaces(rest);
    if (rest.empty()) return 0;
    if (absl::ascii_isdigit(prefix[0]) && absl::ascii_isdigit(rest[0])) {
      prefix = AfterDigits(prefix);
      rest = AfterDigits(rest);
    } else if (prefix[0] == rest[0]) {
      prefix.remove_prefix(1);
      rest.remove_prefix(1);
    } else {
      return 0;
    }
  }
  // pytest's `E` is not the start of `ENTRY`.
  if (ends_in_word && !rest.empty() && absl::ascii_isalnum(rest[0])) return 0;
  return line.size() - rest.size();
}

void SkipLogPrefixes(absl::Span<SavedLine> lines, WorkingText& text) {
  const std::vector<LearntPrefix> prefixes = LearnPrefixes(lines);
  if (prefixes.empty()) return;
  auto prefix = prefixes.begin();
  for (size_t i = 0; i < lines.size(); ++i) {
    if (prefix + 1 != prefixes.end() && prefix[1].first_line <= i) ++prefix;
    SavedLine& line = lines[i];
    const size_t size = PrefixSizeOf(line, prefix->text);
    line.is_of_another_logger = size == 0 && !prefix->text.empty();
    text.Skip(line.body.substr(0, size), WorkingText::kPrefix);
    line.body = TrimLine(line.body);
  }
}

}  // namespace hlo::internal
