// The steps of FindEmbeddedText(), each in the file that is named above it.

#ifndef HLO_PARSER_PASTED_STEPS_H_
#define HLO_PARSER_PASTED_STEPS_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {

struct SavedLine {
  // Whether it starts with a landmark, and so is surely HLO.
  bool is_bare() const {
    return landmark.kind != Landmark::Kind::kNone &&
           landmark.text.data() == body.data();
  }
  bool StartsWith(Landmark::Kind kind) const {
    return landmark.kind == kind && is_bare();
  }
  // From the start of the body to that of the landmark, which must exist.
  std::string_view title() const {
    return TrimLine({body.data(), landmark.text.data()});
  }

  // What is left of the line, trimmed.
  std::string_view body;
  // Never kBrace: that has become kComputation or kNone.
  Landmark landmark;
  LineForm form = LineForm::kEmpty;
  // It lacks the prefix that the lines of the nearest module have.
  bool is_of_another_logger = false;
};

// Follows braces, strings and comments from one line of a module to the next.
class LineNesting {
 public:
  bool in_comment() const { return in_comment_; }
  bool in_string() const { return in_string_; }
  bool in_body() const { return depth_ > 0 || in_string_; }

  // Returns what follows the last brace that ends all nesting, if any does.
  std::string_view Scan(std::string_view line);

 private:
  size_t depth_ = 0;
  bool in_string_ = false;
  bool in_comment_ = false;
};

// embedded_text.cc

// Skips a terminal's `ESC [ 1;31 m`, and the like that move the cursor.
void SkipColors(WorkingText& text);
// Leaves each string on a line of its own.
void KeepOnlyStrings(const std::vector<Passage>& strings, WorkingText& text);

// saved_lines.cc
std::vector<SavedLine> ReadSavedLines(std::string_view text,
                                      LandmarkFinder finder = FindLandmark);
// From the start of the first to the end of the last. There must be one.
std::string_view TextOfLines(absl::Span<const SavedLine> lines);
bool HasLandmark(absl::Span<const SavedLine> lines, Landmark::Kind kind);
// Whether there is a header or a computation.
bool HasModule(absl::Span<const SavedLine> lines);

// log_prefix.cc
// The size of the start of `line` that is like `prefix`, apart from its digits
// and the amount of white space; 0 if there is none.
size_t MatchPrefix(std::string_view line, std::string_view prefix);
// Skips what a logger put before every line of a computation, there and on the
// lines around.
void SkipLogPrefixes(absl::Span<SavedLine> lines, WorkingText& text);

// string_literals.cc
struct StringLiterals {
  std::vector<Passage> contents;  // In order.
  // Otherwise they hold less than a module, and no HLO is outside them.
  bool are_modules = false;
};
// Finds the strings of Python, C++ or JSON that hold the text's HLO, and
// decodes their escapes.
StringLiterals OpenStringLiterals(WorkingText& text);

// prose.cc
// Each skips what surrounds the HLO, and empties the lines that it skips. The
// first returns whether there is any HLO.
bool SkipProseAroundModules(absl::Span<SavedLine> lines, WorkingText& text);
void SkipProseAroundInstructions(absl::Span<SavedLine> lines,
                                 WorkingText& text);

// elisions.cc

// Blanks the attributes and the lines that are only `...` or `?`, and warns.
void SkipElisions(absl::Span<SavedLine> lines, WorkingText& text);

// cut_short.cc
// Skips what is not whole, closes what was left open, and says what is missing.
void TrimCutModules(absl::Span<SavedLine> lines, CutPolicy policy,
                    WorkingText& text);
void TrimCutInstructions(absl::Span<SavedLine> lines, WorkingText& text);

}  // namespace hlo::internal

#endif  // HLO_PARSER_PASTED_STEPS_H_
