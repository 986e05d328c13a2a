// Files as people save them. The parser asks only after a plain parse failed.

#ifndef HLO_PARSER_INTERNAL_EMBEDDED_TEXT_H_
#define HLO_PARSER_INTERNAL_EMBEDDED_TEXT_H_

#include <optional>
#include <string>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"

namespace hlo::internal {

// An error if the source is not UTF-8 text, or is in a language that is often
// mistaken for HLO.
std::optional<Diagnostic> DiagnoseForeignFile(const Source& source);

struct EmbeddedText {
  // The source's text with all that surrounds its modules overwritten by
  // spaces. Line breaks stay, and every byte keeps its offset.
  std::string text;
  std::vector<Diagnostic> warnings;
};

// Finds the modules in a log, a Markdown page or other prose; nullopt if there
// is nothing to skip. What could be a damaged part of a module is left in, for
// the parser to report.
std::optional<EmbeddedText> FindEmbeddedText(const Source& source);

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_EMBEDDED_TEXT_H_
