#include "hlo/parser/pasted/working_text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/parser/pasted/abridgement.h"
#include "hlo/parser/pasted/embedded_text.h"

namespace hlo::internal {

void WorkingText::Overwrite(std::string_view part,
                            std::string_view replacement) {
  char* start = result_.text.data() + RangeOf(part).begin;
  std::fill(std::ranges::copy(replacement, start).out, start + part.size(),
            ' ');
}

void WorkingText::Blank(std::string_view part) {
  char* start = result_.text.data() + RangeOf(part).begin;
  std::replace_if(
      start, start + part.size(), [](char c) { return c != '\n'; }, ' ');
}

void WorkingText::Skip(std::string_view part, Skipped why) {
  part = ToStd(absl::StripAsciiWhitespace(ToAbsl(part)));
  if (part.empty()) return;
  skipped_[why].push_back(RangeOf(part));
  Blank(part);
}

void WorkingText::Warn(DiagnosticCode code, std::string_view part,
                       std::string message) {
  result_.warnings.push_back({.code = code,
                              .severity = Severity::kWarning,
                              .source = source_,
                              .range = RangeOf(part),
                              .message = std::move(message)});
}

std::string WorkingText::ListLines(const std::vector<SourceRange>& ranges,
                                   const Abridgement* abridgement) const {
  constexpr size_t kMostRuns = 8;
  const auto line_at = [&](uint32_t offset) {
    return abridgement == nullptr ? source_.LineNumberAt(offset)
                                  : abridgement->whole().LineNumberAt(
                                        abridgement->OffsetInWhole(offset));
  };
  std::vector<std::pair<uint32_t, uint32_t>> runs;
  uint32_t previous_end = 0;
  for (const SourceRange range : ranges) {
    const std::string_view between = TextOf({previous_end, range.begin});
    if (runs.empty() || (between.find('\n') != between.rfind('\n') &&
                         !std::ranges::all_of(between, absl::ascii_isspace))) {
      runs.emplace_back(line_at(range.begin), 0);
    }
    runs.back().second = line_at(range.end - 1);
    previous_end = range.end;
  }
  const bool is_one = runs.size() == 1 && runs[0].first == runs[0].second;
  std::string list = is_one ? "line" : "lines";
  for (size_t i = 0; i < std::min(runs.size(), kMostRuns); ++i) {
    Append(&list, i == 0 ? " " : ", ", runs[i].first);
    if (runs[i].second > runs[i].first) Append(&list, "-", runs[i].second);
  }
  if (runs.size() > kMostRuns) {
    Append(&list, " and others up to ", runs.back().second);
  }
  return list;
}

EmbeddedText WorkingText::Finish(std::vector<Passage> passages,
                                 const Abridgement* abridgement) && {
  constexpr std::string_view kMessages[kSkippedCount] = {
      "skipped terminal colours on ",
      "skipped a log prefix or title at the start of ",
      "skipped text that is not HLO on "};
  const auto earlier = std::ssize(result_.warnings);
  for (size_t why = 0; why < kSkippedCount; ++why) {
    std::vector<SourceRange>& ranges = skipped_[why];
    if (ranges.empty()) continue;
    std::ranges::sort(ranges, {}, &SourceRange::begin);
    Warn(DiagnosticCode::kSkippedText, TextOf(ranges.front()),
         Cat(kMessages[why], ListLines(ranges, abridgement)));
  }
  std::ranges::rotate(result_.warnings, result_.warnings.begin() + earlier);
  for (Diagnostic& warning : result_.warnings) {
    if (abridgement == nullptr) break;
    const SourceRange range = warning.range.value_or(SourceRange());
    const uint32_t begin = abridgement->OffsetInWhole(range.begin);
    warning.source = abridgement->whole();
    warning.range = {begin, begin + (range.end - range.begin)};
  }
  for (const Passage& passage : passages) {
    result_.text[passage.range.end] = '\0';
  }
  result_.passages = std::move(passages);
  return std::move(result_);
}

}  // namespace hlo::internal
