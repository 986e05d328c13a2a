#include "hlo/parser/pasted/embedded_text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {
namespace {

// Returns whether there is any HLO.
bool CleanModules(absl::Span<SavedLine> lines, CutPolicy cut_policy,
                  WorkingText& text) {
  SkipLogPrefixes(lines, text);
  if (!SkipProseAroundModules(lines, text)) return false;
  if (cut_policy != CutPolicy::kLeave) TrimCutModules(lines, cut_policy, text);
  return true;
}

bool CleanWholeText(CutPolicy cut_policy, WorkingText& text) {
  std::vector<SavedLine> all = ReadSavedLines(text.text());
  const absl::Span<SavedLine> lines = absl::MakeSpan(all);
  if (cut_policy != CutPolicy::kLeave) SkipElisions(lines, text);
  // A brace that is left open may be all that is left of a computation's start.
  const bool has_body = std::ranges::any_of(lines, [](const SavedLine& line) {
    return line.body.ends_with('{') && line.body.find("->") != line.body.npos;
  });
  if (HasModule(lines) || has_body ||
      !HasLandmark(lines, Landmark::Kind::kInstruction)) {
    return CleanModules(lines, cut_policy, text);
  }
  SkipProseAroundInstructions(lines, text);
  if (cut_policy != CutPolicy::kLeave) TrimCutInstructions(lines, text);
  return true;
}

// The lines between two strings are a program, unless a page shows a module
// there too.
void CleanBetweenStrings(std::string_view between, CutPolicy cut_policy,
                         WorkingText& text, std::vector<Passage>& passages) {
  const size_t first =
      between.data() == text.text().data() ? 0 : between.find('\n');
  const size_t last = text.RangeOf(between).end == text.text().size()
                          ? between.size()
                          : between.rfind('\n');
  if (first < last && last != std::string_view::npos) {
    const std::string_view whole_lines = between.substr(first, last - first);
    std::vector<SavedLine> lines = ReadSavedLines(whole_lines);
    if (HasLandmark(lines, Landmark::Kind::kComputation) &&
        HasLandmark(lines, Landmark::Kind::kHeader) &&
        CleanModules(absl::MakeSpan(lines), cut_policy, text)) {
      text.Skip(between.substr(0, first), WorkingText::kProse);
      text.Skip(between.substr(last), WorkingText::kProse);
      passages.push_back({text.RangeOf(whole_lines)});
      return;
    }
  }
  text.Skip(between, WorkingText::kProse);
}

std::vector<Passage> CleanStrings(const std::vector<Passage>& strings,
                                  CutPolicy cut_policy, WorkingText& text) {
  std::vector<Passage> passages;
  uint32_t at = 0;
  for (const Passage& string : strings) {
    CleanBetweenStrings(text.TextOf({at, string.range.begin}), cut_policy, text,
                        passages);
    std::vector<SavedLine> lines = ReadSavedLines(text.TextOf(string.range));
    CleanModules(absl::MakeSpan(lines), cut_policy, text);
    passages.push_back(string);
    at = string.range.end;
  }
  CleanBetweenStrings(text.text().substr(at), cut_policy, text, passages);
  return passages;
}

std::optional<EmbeddedText> Clean(const Source& source, CutPolicy cut_policy,
                                  const Abridgement* abridgement) {
  WorkingText text(source);
  SkipColors(text);
  const StringLiterals strings = OpenStringLiterals(text);
  std::vector<Passage> passages;
  if (strings.are_modules) {
    passages = CleanStrings(strings.contents, cut_policy, text);
  } else {
    if (!strings.contents.empty()) KeepOnlyStrings(strings.contents, text);
    if (!CleanWholeText(cut_policy, text)) return std::nullopt;
    passages = {
        {text.RangeOf(text.text()),
         std::ranges::any_of(strings.contents, &Passage::is_unescaped)}};
  }
  if (text.text() == source.text() && !text.has_cut_modules())
    return std::nullopt;
  EmbeddedText embedded =
      std::move(text).Finish(std::move(passages), abridgement);
  embedded.is_quoted = !strings.contents.empty();
  return embedded;
}

}  // namespace

void SkipColors(WorkingText& text) {
  constexpr std::string_view kStart = "\x1B[";
  const std::string_view all = text.text();
  for (size_t at = 0; (at = all.find(kStart, at)) != std::string_view::npos;) {
    const size_t last =
        all.find_first_not_of("0123456789;?", at + kStart.size());
    text.Skip(all.substr(at, std::min(last, all.size()) + 1 - at),
              WorkingText::kColors);
  }
}

void KeepOnlyStrings(const std::vector<Passage>& strings, WorkingText& text) {
  uint32_t at = 0;
  for (const Passage& string : strings) {
    const std::string_view before = text.TextOf({at, string.range.begin});
    text.Skip(before, WorkingText::kProse);
    if (!before.empty()) text.Overwrite(before.substr(before.size() - 1), "\n");
    at = string.range.end;
  }
  text.Skip(text.text().substr(at), WorkingText::kProse);
}

std::optional<EmbeddedText> FindEmbeddedText(const Source& source,
                                             CutPolicy cut_policy) {
  return Clean(source, cut_policy, nullptr);
}

std::optional<EmbeddedText> FindEmbeddedText(const Abridgement& abridgement) {
  return Clean(abridgement.text(), CutPolicy::kLeave, &abridgement);
}

}  // namespace hlo::internal
