#include "hlo/parser/internal/embedded_text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/parser/internal/line_forms.h"

namespace hlo::internal {
namespace {

struct SavedLine {
  // Both trimmed, and both views of the source.
  std::string_view prefix;
  std::string_view body;
  LineForm form = LineForm::kEmpty;
  bool skipped = false;
};

bool IsModuleLine(const SavedLine& line) {
  return line.form == LineForm::kHeader || line.form == LineForm::kHlo ||
         line.form == LineForm::kMaybeHlo;
}

bool IsProseLine(const SavedLine& line) {
  return line.form == LineForm::kProse || line.form == LineForm::kLoneName;
}

// Follows braces, strings and comments from one line of a module to the next.
class LineNesting {
 public:
  bool in_comment() const { return in_comment_; }
  bool in_body() const { return depth_ > 0 || in_string_; }

  void Scan(std::string_view line) {
    for (size_t i = 0; i < line.size(); ++i) {
      const std::string_view pair = line.substr(i, 2);
      if (in_string_) {
        in_string_ = line[i] != '"';
        if (line[i] == '\\') ++i;
      } else if (pair == (in_comment_ ? "*/" : "/*")) {
        in_comment_ = !in_comment_;
        ++i;
      } else if (!in_comment_) {
        if (pair == "//") return;
        in_string_ = line[i] == '"';
        if (line[i] == '{') ++depth_;
        if (line[i] == '}' && depth_ > 0) --depth_;
      }
    }
  }

 private:
  size_t depth_ = 0;
  bool in_string_ = false;
  bool in_comment_ = false;
};

std::vector<SavedLine> ReadSavedLines(std::string_view text) {
  std::vector<SavedLine> lines;
  for (std::string_view line : SplitLines(text)) {
    size_t size = LogPrefixSize(line);
    size += HeaderTitleSize(line.substr(size));
    const std::string_view body = TrimLine(line.substr(size));
    lines.push_back({TrimLine(line.substr(0, size)), body, FormOfLine(body)});
  }
  return lines;
}

// The line that would close a block opened by `line`, or nothing.
std::string_view BlockCloser(const SavedLine& line) {
  for (std::string_view fence : {"```", "~~~"}) {
    if (line.body.starts_with(fence) || line.prefix.starts_with(fence)) {
      return fence;
    }
  }
  // torch-xla writes shardings after the module.
  return line.body == "#OUTPUT_SHARDING_BEGIN" ? "#OUTPUT_SHARDING_END" : "";
}

// A closed block that holds no HLO is prose, whatever braces it has.
void MarkForeignBlocks(std::vector<SavedLine>& lines) {
  for (auto open = lines.begin(); open != lines.end(); ++open) {
    const std::string_view closer = BlockCloser(*open);
    if (closer.empty()) continue;
    if (open->form != LineForm::kHeader) open->form = LineForm::kProse;
    const auto close = std::find_if(open + 1, lines.end(), [&](const auto& l) {
      return l.body.starts_with(closer);
    });
    if (close == lines.end()) return;
    const bool holds_hlo = std::any_of(open, close, [](const SavedLine& l) {
      return l.form == LineForm::kHeader || l.form == LineForm::kHlo ||
             l.body.find(" parameter(") != std::string_view::npos;
    });
    for (; open != close; ++open) {
      if (!holds_hlo && !open->body.empty()) open->form = LineForm::kProse;
    }
  }
}

// Whatever is inside a computation, a string or a comment belongs to it.
void MarkNestedLines(std::vector<SavedLine>& lines) {
  LineNesting nesting;
  for (SavedLine& line : lines) {
    if (nesting.in_body()) {
      line.form = LineForm::kMaybeHlo;
    } else if (nesting.in_comment()) {
      const size_t end = line.body.find("*/");
      const bool ends_early =
          end != std::string_view::npos && end + 2 < line.body.size();
      line.form = ends_early ? LineForm::kMaybeHlo : LineForm::kComment;
    }
    if (!IsProseLine(line)) nesting.Scan(line.body);
  }
}

// Skips the prose in a run of lines that has no line of a module, unless it may
// belong to the module line `before` or `after` it. Those are null at the ends
// of the file.
void SkipGap(absl::Span<SavedLine> gap, const SavedLine* before,
             const SavedLine* after) {
  const auto first = std::find_if(gap.begin(), gap.end(), IsProseLine);
  if (first == gap.end()) return;
  const auto last = std::find_if(gap.rbegin(), gap.rend(), IsProseLine);
  const bool starts_module =
      after == nullptr || after->form == LineForm::kHeader;
  const bool has_separator = std::ranges::any_of(
      gap, [](const SavedLine& l) { return l.body.starts_with("// -----"); });
  if (before != nullptr && !starts_module && !has_separator) return;
  // A header that lost its keyword, or a file cut short in a name.
  if (!starts_module && last->form == LineForm::kLoneName) return;
  if (before != nullptr && after == nullptr &&
      first->form == LineForm::kLoneName && &*first == &*last) {
    return;
  }
  for (SavedLine& line : gap) line.skipped = IsProseLine(line);
}

// Returns whether there is a module at all.
bool SkipGaps(absl::Span<SavedLine> lines) {
  const SavedLine* before = nullptr;
  size_t start = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!IsModuleLine(lines[i])) continue;
    SkipGap(lines.subspan(start, i - start), before, &lines[i]);
    before = &lines[i];
    start = i + 1;
  }
  SkipGap(lines.subspan(start), before, nullptr);
  return before != nullptr;
}

// Gathers the numbers of lines into a phrase such as "lines 1-3, 9".
class LineRuns {
 public:
  // `joins` says that only empty lines came since the last call.
  void Add(size_t number, bool joins) {
    if (joins && !runs_.empty()) {
      runs_.back().second = number;
    } else {
      runs_.emplace_back(number, number);
    }
  }

  std::string ToString() const {
    constexpr size_t kMaxRuns = 8;
    const bool one = runs_.size() == 1 && runs_[0].first == runs_[0].second;
    std::string text = one ? "line" : "lines";
    for (size_t i = 0; i < std::min(runs_.size(), kMaxRuns); ++i) {
      Append(&text, i == 0 ? " " : ", ", runs_[i].first);
      if (runs_[i].second > runs_[i].first) Append(&text, "-", runs_[i].second);
    }
    if (runs_.size() > kMaxRuns) {
      Append(&text, " and others up to ", runs_.back().second);
    }
    return text;
  }

 private:
  std::vector<std::pair<size_t, size_t>> runs_;
};

// Blanks the part that `select` picks from each line, with one warning for all.
void BlankLineParts(const Source& source, const std::vector<SavedLine>& lines,
                    std::string_view (*select)(const SavedLine&),
                    std::string_view what, EmbeddedText& result) {
  LineRuns runs;
  std::optional<SourceRange> first;
  bool joins = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view part = select(lines[i]);
    if (part.empty()) {
      joins = joins && lines[i].body.empty();
      continue;
    }
    const auto begin =
        static_cast<uint32_t>(part.data() - source.text().data());
    result.text.replace(begin, part.size(), part.size(), ' ');
    if (!first) first = {begin, static_cast<uint32_t>(begin + part.size())};
    runs.Add(i + 1, std::exchange(joins, true));
  }
  if (!first) return;
  result.warnings.push_back({.code = DiagnosticCode::kSkippedText,
                             .severity = Severity::kWarning,
                             .source = source,
                             .range = first,
                             .message = Cat(what, runs.ToString())});
}

}  // namespace

std::optional<EmbeddedText> FindEmbeddedText(const Source& source) {
  std::vector<SavedLine> lines = ReadSavedLines(source.text());
  MarkForeignBlocks(lines);
  MarkNestedLines(lines);
  if (!SkipGaps(absl::MakeSpan(lines))) return std::nullopt;

  EmbeddedText result{.text = std::string(source.text())};
  BlankLineParts(
      source, lines, [](const SavedLine& line) { return line.prefix; },
      "skipped a log prefix or title at the start of ", result);
  BlankLineParts(
      source, lines,
      [](const SavedLine& line) {
        return line.skipped ? line.body : std::string_view();
      },
      "skipped text that is not HLO on ", result);
  if (result.warnings.empty()) return std::nullopt;
  return result;
}

}  // namespace hlo::internal
