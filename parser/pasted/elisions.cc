// Leaves out what a person replaced by `...` or `?` to make a text shorter.

#include <cstddef>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {
namespace {

// Returns the size of the mark that `text` starts with, or 0.
size_t MarkSize(std::string_view text) {
  for (const std::string_view mark :
       {"{...}", "{ ... }", "<...>", "...", "{…}", "…", "?"}) {
    if (!text.starts_with(mark)) continue;
    const std::string_view rest = text.substr(mark.size());
    if (LineStartsLike(rest, {" ,", " }"}) || TrimLine(rest).empty())
      return mark.size();
  }
  return 0;
}

// Returns the elided attribute, field or layout that `text` starts with, if
// any.
std::string_view ElisionAt(std::string_view text) {
  constexpr std::string_view kLayout = "]{...}";
  if (text.starts_with(kLayout)) return text.substr(1, kLayout.size() - 1);
  if (LineStartsLike(text, {", literal="})) return {};
  const size_t kept = text.starts_with('{') ? 1 : 0;
  for (const std::string_view start : {", w=", ", ", "{w=", " w=", " "}) {
    const size_t size = MatchLineStart(text, start);
    const size_t mark = size == 0 ? 0 : MarkSize(text.substr(size));
    if (mark > 0) return text.substr(kept, size + mark - kept);
  }
  return {};
}

// Whether figures may change for want of it. A field is one of the metadata.
bool MayMatter(std::string_view elision) {
  return elision.starts_with('{') ||
         (elision.starts_with(',') &&
          !LineStartsLike(elision, {", metadata=", ", frontend_attributes=",
                                    ", backend_config="}));
}

// Attributes stand outside brackets and strings, which keeps `constant({...})`.
void SkipElisionsIn(std::string_view line, WorkingText& text) {
  line.remove_prefix(MatchLineStart(line, "ROOT "));
  const std::string_view name = line.substr(0, line.find_first_of(" ="));
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (in_string && c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    const bool may_start =
        depth == 0 &&
        (c == ',' || c == '{' || (c == ' ' && i > 0 && line[i - 1] != ' '));
    const std::string_view elision =
        may_start || c == ']' ? ElisionAt(line.substr(i)) : "";
    if (elision.empty()) continue;
    text.Warn(DiagnosticCode::kUnexpectedEnd, elision,
              Cat("this stands for a part of ", Quoted(name),
                  " that is missing, and is left out"));
    if (MayMatter(elision)) text.NoteMissingLines();
    text.Blank(elision);
  }
}

}  // namespace

void SkipElisions(absl::Span<SavedLine> lines, WorkingText& text) {
  for (SavedLine& line : lines) {
    if (LineStartsLike(line.body, {"...", "…", "[...]", "(...)", "<snip>",
                                   "[snip]", "# ..."})) {
      text.Warn(DiagnosticCode::kUnexpectedEnd, line.body,
                "this stands for lines that are missing");
      text.Blank(line.body);
      text.NoteMissingLines();
    } else if (line.landmark.kind != Landmark::Kind::kNone) {
      SkipElisionsIn(line.landmark.text, text);
      line.landmark.text = TrimLine(line.landmark.text);
    }
    line.body = TrimLine(line.body);
  }
}

}  // namespace hlo::internal
