// Skips the titles, prose and other lines of a log that surround HLO.

#include <algorithm>
#include <cstddef>
#include <ranges>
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

bool IsModuleLine(const SavedLine& line) {
  return line.form == LineForm::kHeader || line.form == LineForm::kHlo ||
         line.form == LineForm::kMaybeHlo;
}

bool IsProseLine(const SavedLine& line) {
  return line.form == LineForm::kProse || line.form == LineForm::kLoneName;
}

void SkipLine(SavedLine& line, WorkingText& text) {
  text.Skip(line.body, WorkingText::kProse);
  line = {.body = line.body.substr(0, 0)};
}

void SkipTitle(SavedLine& line, WorkingText& text) {
  text.Skip(line.title(), WorkingText::kPrefix);
  line.body = line.landmark.text;
}

// Such as `After fusion: `, `hlo = """` or a log's prefix. `next` is the next
// line that is not empty.
bool HasTitleBeforeModule(const SavedLine& line, const SavedLine* next) {
  using enum Landmark::Kind;
  if (line.landmark.kind == kNone || line.landmark.kind == kInstruction ||
      line.is_bare() || line.form == LineForm::kComment) {
    return false;
  }
  const std::string_view title = line.title();
  const bool ends_in_word = absl::ascii_isalnum(title.back());
  // A word before a computation is more likely a misspelt `ENTRY`.
  if (line.landmark.kind == kComputation) {
    return !ends_in_word && !title.starts_with('}') && !title.ends_with(',') &&
           title.find(kHeaderKeyword) == std::string_view::npos;
  }
  // A sentence may end in `the HloModule below`.
  return !ends_in_word ||
         line.landmark.text.find('=') != std::string_view::npos ||
         (next != nullptr && !IsProseLine(*next) &&
          next->landmark.kind != kHeader);
}

// Sets the form of each line, apart from its surroundings.
void SkipTitles(absl::Span<SavedLine> lines, WorkingText& text) {
  const SavedLine* next = nullptr;
  for (SavedLine& line : std::views::reverse(lines)) {
    line.form = FormOfLine(line.body);
    if (HasTitleBeforeModule(line, next)) {
      SkipTitle(line, text);
      line.form = FormOfLine(line.body);
    }
    if (!line.body.empty()) next = &line;
  }
}

// The line that would close a block opened by `line`, or nothing.
std::string_view BlockCloser(const SavedLine& line) {
  for (std::string_view fence : {"```", "~~~"}) {
    if (line.body.starts_with(fence)) return fence;
  }
  // torch-xla writes shardings after the module.
  return line.body == "#OUTPUT_SHARDING_BEGIN" ? "#OUTPUT_SHARDING_END" : "";
}

// A closed block that holds no HLO is prose, whatever braces it has.
void MarkForeignBlocks(absl::Span<SavedLine> lines) {
  for (auto open = lines.begin(); open != lines.end(); ++open) {
    const std::string_view closer = BlockCloser(*open);
    if (closer.empty()) continue;
    open->form = LineForm::kProse;
    const auto close = std::find_if(open + 1, lines.end(), [&](const auto& l) {
      return l.body.starts_with(closer);
    });
    if (close == lines.end()) return;
    const bool holds_hlo = std::any_of(open, close, [](const SavedLine& l) {
      return l.landmark.kind != Landmark::Kind::kNone ||
             l.body.find(" parameter(") != std::string_view::npos;
    });
    for (; open != close; ++open) {
      if (!holds_hlo && !open->body.empty()) open->form = LineForm::kProse;
    }
  }
}

// For each line, whether no HLO is sure to come before the next header, or
// before the end of a text that has had some.
std::vector<bool> FindLinesBetweenModules(absl::Span<const SavedLine> lines) {
  std::vector<bool> is_between(lines.size());
  bool between = std::ranges::any_of(lines, &SavedLine::is_bare);
  for (size_t i = lines.size(); i-- > 0;) {
    if (lines[i].is_bare()) {
      between = lines[i].landmark.kind == Landmark::Kind::kHeader;
    } else {
      is_between[i] = between;
    }
  }
  return is_between;
}

// What another logger wrote in the middle of a computation, as opposed to the
// rest of a line that was wrapped.
bool Interrupts(const SavedLine& line) {
  return line.is_of_another_logger && line.form == LineForm::kProse &&
         line.body.find(' ') != std::string_view::npos &&
         line.body.find_first_of("{}") == std::string_view::npos;
}

LineForm FormInComment(std::string_view line) {
  const size_t end = line.find("*/");
  const bool ends_early =
      end != std::string_view::npos && end + 2 < line.size();
  return ends_early ? LineForm::kMaybeHlo : LineForm::kComment;
}

// Follows the nesting of a line of a module. Its last brace may have the end of
// a string or a fence after it.
void ScanModuleLine(SavedLine& line, LineNesting& nesting, WorkingText& text) {
  const std::string_view tail = TrimLine(nesting.Scan(line.body));
  if (!tail.empty() && tail.find_first_not_of(")\"'`;, ") == tail.npos &&
      tail != ",") {
    text.Skip(tail, WorkingText::kProse);
    line.body = TrimLine(line.body);
    nesting = {};
  }
}

// Whatever is inside a computation, a string or a comment belongs to it.
// Between modules, whatever follows prose is prose too, though it has braces.
void MarkLinesInContext(absl::Span<SavedLine> lines, WorkingText& text) {
  const std::vector<bool> is_between = FindLinesBetweenModules(lines);
  LineNesting nesting;
  bool follows_prose = true;
  for (size_t i = 0; i < lines.size(); ++i) {
    SavedLine& line = lines[i];
    if (line.form == LineForm::kEmpty) continue;
    if (nesting.in_comment() && !nesting.in_body()) {
      line.form = FormInComment(line.body);
    } else if (!nesting.in_string() && !nesting.in_comment() &&
               Interrupts(line)) {
      SkipLine(line, text);
    } else if (line.form == LineForm::kHeader && !nesting.in_string()) {
      nesting = {};
    } else if (nesting.in_body()) {
      line.form = LineForm::kMaybeHlo;
    } else if ((follows_prose || line.is_of_another_logger) && is_between[i] &&
               line.form != LineForm::kComment) {
      line.form = LineForm::kProse;
    }
    if (line.form != LineForm::kComment) {
      follows_prose = line.form == LineForm::kProse ||
                      (line.form == LineForm::kEmpty && !nesting.in_body());
    }
    if (!IsProseLine(line)) ScanModuleLine(line, nesting, text);
  }
}

// Skips the prose in a run of lines that has no line of a module, unless it may
// belong to the module line `before` or `after` it. Those are null at the ends
// of the file.
void SkipGap(absl::Span<SavedLine> gap, const SavedLine* before,
             const SavedLine* after, WorkingText& text) {
  const auto first = std::find_if(gap.begin(), gap.end(), IsProseLine);
  if (first == gap.end()) return;
  const auto last = std::find_if(gap.rbegin(), gap.rend(), IsProseLine);
  const bool starts_module =
      after == nullptr || after->form == LineForm::kHeader;
  const bool has_separator = std::ranges::any_of(gap, [](const SavedLine& l) {
    return l.body.starts_with(kModuleSeparator);
  });
  if (before != nullptr && !starts_module && !has_separator) return;
  // A header that lost its keyword, or a file cut short in a name.
  if (!starts_module && last->form == LineForm::kLoneName) return;
  if (before != nullptr && after == nullptr &&
      first->form == LineForm::kLoneName && &*first == &*last) {
    return;
  }
  for (SavedLine& line : gap) {
    if (IsProseLine(line)) SkipLine(line, text);
  }
}

// Returns whether there is a module at all.
bool SkipGaps(absl::Span<SavedLine> lines, WorkingText& text) {
  const SavedLine* before = nullptr;
  size_t start = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!IsModuleLine(lines[i])) continue;
    SkipGap(lines.subspan(start, i - start), before, &lines[i], text);
    before = &lines[i];
    start = i + 1;
  }
  SkipGap(lines.subspan(start), before, nullptr, text);
  return before != nullptr;
}

// Whether text that follows an instruction on its line may be a damaged part of
// it, rather than a column of a table or the rest of a sentence.
bool CouldGoOn(std::string_view tail) {
  return LineStartsLike(tail, {"w=", "(", "[", "{", "}", "/"}) ||
         FindLandmark(tail).kind != Landmark::Kind::kNone;
}

// `lines` starts with an instruction, and holds no other. Returns how many of
// them it takes up.
size_t SkipTailOfInstruction(absl::Span<SavedLine> lines, WorkingText& text) {
  const char* start = lines.front().body.data();
  const size_t size = WholeInstructionSize(TextOfLines(lines));
  size_t last = 0;
  while (last + 1 < lines.size() &&
         lines[last + 1].body.data() < start + size) {
    ++last;
  }
  std::string_view& body = lines[last].body;
  const std::string_view tail = body.substr(start + size - body.data());
  if (size > 0 && !CouldGoOn(TrimLine(tail))) {
    text.Skip(tail, WorkingText::kProse);
    body = TrimLine(body);
  }
  return last + 1;
}

}  // namespace

bool SkipProseAroundModules(absl::Span<SavedLine> lines, WorkingText& text) {
  SkipTitles(lines, text);
  MarkForeignBlocks(lines);
  MarkLinesInContext(lines, text);
  return SkipGaps(lines, text);
}

void SkipProseAroundInstructions(absl::Span<SavedLine> lines,
                                 WorkingText& text) {
  // In a report each instruction has a title, and all else is the report's.
  bool is_report = false;
  for (SavedLine& line : lines) {
    line.form = FormOfLine(line.body);
    if (line.form == LineForm::kComment) line.landmark = {};
    if (line.landmark.kind == Landmark::Kind::kNone || line.is_bare()) continue;
    SkipTitle(line, text);
    is_report = true;
  }
  for (size_t i = 0; i < lines.size();) {
    if (lines[i].is_bare()) {
      const auto next = std::find_if(lines.begin() + i + 1, lines.end(),
                                     std::mem_fn(&SavedLine::is_bare));
      i += SkipTailOfInstruction({&lines[i], next - lines.begin() - i}, text);
    } else if (SavedLine& line = lines[i++];
               IsProseLine(line) || (is_report && IsModuleLine(line))) {
      SkipLine(line, text);
    }
  }
}

}  // namespace hlo::internal
