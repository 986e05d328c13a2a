// The copy of a source in which other text is blanked, and the warnings that
// say what was.

#ifndef HLO_PARSER_PASTED_WORKING_TEXT_H_
#define HLO_PARSER_PASTED_WORKING_TEXT_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/parser/pasted/abridgement.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"

namespace hlo::internal {

// Every `part` below is a view of text(), which never moves.
class WorkingText {
 public:
  // Each has one warning for the whole file.
  enum Skipped : uint8_t { kColors, kPrefix, kProse, kSkippedCount };

  explicit WorkingText(const Source& source,
                       LandmarkFinder finder = FindLandmark)
      : source_(source),
        finder_(finder),
        result_{.text = std::string(source.text())} {}

  LandmarkFinder finder() const { return finder_; }

  std::string_view text() const { return result_.text; }
  std::string_view TextOf(SourceRange range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  SourceRange RangeOf(std::string_view part) const {
    const auto begin = static_cast<uint32_t>(part.data() - text().data());
    return {begin, static_cast<uint32_t>(begin + part.size())};
  }

  // Writes `replacement`, which is no longer, at the start of `part`, and
  // spaces over the rest of it.
  void Overwrite(std::string_view part, std::string_view replacement);
  // Writes spaces over all but its line breaks.
  void Blank(std::string_view part);
  // Blanks it, and lists it in the warning for `why`.
  void Skip(std::string_view part, Skipped why);

  void Warn(DiagnosticCode code, std::string_view part, std::string message);
  void AddCutModule(CutModule module) { result_.cut_modules.push_back(module); }

  void NoteMissingLines() { result_.lacks_lines = true; }
  bool has_cut_modules() const { return !result_.cut_modules.empty(); }

  // If the source is the text of an `abridgement`, the warnings are about the
  // whole.
  EmbeddedText Finish(std::vector<Passage> passages,
                      const Abridgement* abridgement = nullptr) &&;

 private:
  // Such as "lines 1-3, 9".
  std::string ListLines(const std::vector<SourceRange>& ranges,
                        const Abridgement* abridgement) const;

  Source source_;
  LandmarkFinder finder_;
  EmbeddedText result_;
  std::array<std::vector<SourceRange>, kSkippedCount> skipped_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_PASTED_WORKING_TEXT_H_
