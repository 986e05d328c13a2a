// Trims a module that a log cut short, at its start, its end or between two
// computations, to the instructions that are whole.
//
// A computation is cut if no brace closes it before the next one opens. Other
// faults are left for the parser to report.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {
namespace {

using Lines = absl::Span<SavedLine>;

// Splits before each line but the first that starts with a landmark of `kind`.
std::vector<Lines> SplitBefore(Lines lines, Landmark::Kind kind) {
  std::vector<Lines> parts;
  size_t start = 0;
  for (size_t i = 1; i <= lines.size(); ++i) {
    if (i == lines.size() || lines[i].StartsWith(kind)) {
      parts.push_back(lines.subspan(start, i - start));
      start = i;
    }
  }
  return parts;
}

// How many lines a computation takes up; 0 if it is never closed.
size_t ClosedSize(Lines computation) {
  LineNesting nesting;
  bool has_opened = false;
  for (size_t i = 0; i < computation.size(); ++i) {
    const std::string_view body = computation[i].body;
    nesting.Scan(body);
    has_opened |= nesting.in_body();
    if (!nesting.in_body() && (has_opened || body.ends_with('}'))) return i + 1;
  }
  return 0;
}

bool IsEntry(Lines computation) {
  return computation[0].body.starts_with("ENTRY");
}

std::string NameOf(Lines computation) {
  std::string_view head = computation[0].body;
  head.remove_prefix(MatchLineStart(head, "ENTRY "));
  head.remove_prefix(head.starts_with('%') ? 1 : 0);
  return Quoted(head.substr(0, MatchLineStart(head, "n")));
}

void Drop(Lines lines, WorkingText& text) {
  for (SavedLine& line : lines) {
    text.Blank(line.body);
    line = {.body = line.body.substr(0, 0)};
  }
}

// Warns at the start of `lines`, and drops them.
void DropAndSay(Lines lines, std::string message, WorkingText& text) {
  text.Warn(DiagnosticCode::kUnexpectedEnd, lines[0].body, std::move(message));
  Drop(lines, text);
}

// The size of the instruction that starts `lines`; 0 unless a line break shows
// that no more of it was to come.
size_t SizeIfWhole(Lines lines, const WorkingText& text) {
  const std::string_view all = TextOfLines(lines);
  const size_t size = WholeInstructionSize(all);
  if (size == 0 || all.substr(0, size).ends_with("..")) return 0;
  const std::string_view after =
      SkipLineSpaces(text.text().substr(text.RangeOf(all).begin + size));
  return after.starts_with('\n') || after.starts_with("//") ? size : 0;
}

// Closes it after its last whole instruction. False if it has none.
bool CloseEarly(Lines computation, CutPolicy policy, WorkingText& text) {
  std::vector<Lines> parts =
      SplitBefore(computation, Landmark::Kind::kInstruction);
  if (policy == CutPolicy::kDropLastLine && parts.size() > 1) parts.pop_back();
  while (parts.size() > 1 && SizeIfWhole(parts.back(), text) == 0) {
    parts.pop_back();
  }
  if (parts.size() == 1) return false;
  const std::string_view last =
      TextOfLines(parts.back()).substr(0, SizeIfWhole(parts.back(), text));
  const std::string_view rest(last.data() + last.size(), 1);
  text.Warn(DiagnosticCode::kUnexpectedEnd, rest.substr(0, 0),
            Cat("the text is cut short: ", NameOf(computation),
                " is read up to here, ",
                Counted(std::ssize(parts) - 1, "instruction"),
                ", and the rest of it is missing",
                IsEntry(computation) ? "" : ", as is the ENTRY"));
  const std::string_view all = TextOfLines(computation);
  text.Blank(all.substr(rest.data() - all.data()));
  text.Overwrite(rest, "}");
  // The signature tells of a result and of parameters that may be lost.
  const std::string_view head = computation[0].body;
  if (const size_t open = head.find('('); open < head.rfind('{')) {
    text.Blank(head.substr(open, head.rfind('{') - open));
  }
  return true;
}

// Drops the end of a computation whose start is lost, if `head` has one.
bool DropLostStart(Lines head, WorkingText& text) {
  const auto is_in_body = [](const SavedLine& line) {
    return line.StartsWith(Landmark::Kind::kInstruction) || line.body == "}";
  };
  if (head[0].StartsWith(Landmark::Kind::kHeader) ||
      std::ranges::none_of(head, is_in_body)) {
    return false;
  }
  while (head[0].body.empty()) head.remove_prefix(1);
  DropAndSay(head,
             "the text starts inside a computation, which is left out; the "
             "header and all before this are missing",
             text);
  return true;
}

// Drops what follows the last computation of a module that has no entry yet.
bool DropLostOpening(Lines tail, WorkingText& text) {
  while (!tail.empty() && tail[0].body.empty()) tail.remove_prefix(1);
  if (tail.empty()) return false;
  DropAndSay(tail, "the text is cut short here; the ENTRY is missing", text);
  return true;
}

void TrimCutModule(Lines lines, CutPolicy policy, WorkingText& text) {
  CutModule cut = {.range = text.RangeOf(TextOfLines(lines))};
  std::vector<Lines> computations =
      SplitBefore(lines, Landmark::Kind::kComputation);
  if (!lines[0].StartsWith(Landmark::Kind::kComputation)) {
    if (computations.size() == 1) return;
    cut.lacks_callees = DropLostStart(computations[0], text);
    computations.erase(computations.begin());
  }
  // With no header, computations may be missing before the first.
  cut.lacks_callees |= !HasLandmark(lines, Landmark::Kind::kHeader);
  const bool has_entry = std::ranges::any_of(computations, IsEntry);
  for (const Lines& computation : computations) {
    const bool is_last = &computation == &computations.back();
    if (const size_t size = ClosedSize(computation)) {
      cut.lacks_end |= is_last && !has_entry &&
                       DropLostOpening(computation.subspan(size), text);
      continue;
    }
    const bool is_the_end = is_last && (!has_entry || IsEntry(computation));
    if (!is_the_end || !CloseEarly(computation, policy, text)) {
      DropAndSay(computation,
                 Cat("the text is cut short: ", NameOf(computation),
                     " is not whole, and is left out"),
                 text);
    }
    (is_the_end ? cut.lacks_end : cut.lacks_callees) = true;
  }
  if (cut.lacks_end || cut.lacks_callees) text.AddCutModule(cut);
}

}  // namespace

void TrimCutModules(Lines lines, CutPolicy policy, WorkingText& text) {
  for (const Lines module : SplitBefore(lines, Landmark::Kind::kHeader)) {
    TrimCutModule(module, policy, text);
  }
}

void TrimCutInstructions(Lines lines, WorkingText& text) {
  for (Lines part : SplitBefore(lines, Landmark::Kind::kInstruction)) {
    while (!part.empty() && part.back().body.empty()) part.remove_suffix(1);
    if (part.empty()) continue;
    if (part[0].is_bare() && WholeInstructionSize(TextOfLines(part)) == 0) {
      DropAndSay(part, "this instruction is cut short, and is left out", text);
      text.NoteMissingLines();
    } else if (part.back().body == "}") {
      DropAndSay(part.last(1),
                 "the text starts inside the computation that ends here; all "
                 "before it is missing",
                 text);
    }
  }
}

}  // namespace hlo::internal
