// Text as people save and paste it. Clean text never gets here.
//
// Nothing is cut out. What surrounds a module is overwritten in a copy of the
// text, so that an offset in the copy is an offset in the file.

#ifndef HLO_PARSER_PASTED_EMBEDDED_TEXT_H_
#define HLO_PARSER_PASTED_EMBEDDED_TEXT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/parser/pasted/abridgement.h"

namespace hlo::internal {

// An error if the source is not UTF-8 text, is in a language that is often
// mistaken for HLO, or is one of the files that XLA writes beside a module.
std::optional<Diagnostic> DiagnoseForeignFile(const Source& source);

// A stretch of the text that is parsed on its own, such as a string in a test.
struct Passage {
  SourceRange range;
  // It was a string with escapes, which were decoded where they stood. Each
  // instruction still starts at its offset in the file, but what follows an
  // escape within one has moved left.
  bool is_unescaped = false;
};

// A module that was cut short, and was trimmed to what is whole.
struct CutModule {
  SourceRange range;
  // Computations are missing before some that are there.
  bool lacks_callees = false;
  // Its last computation is not the whole entry.
  bool lacks_end = false;
};

struct EmbeddedText {
  // The source's text, with spaces over all that surrounds its modules. A zero
  // byte follows each passage.
  std::string text;
  // Both in order.
  std::vector<Passage> passages;
  std::vector<CutModule> cut_modules;
  std::vector<Diagnostic> warnings;
  // Whether lines were left out, by a person or because they were not whole.
  bool lacks_lines = false;
  // Whether the HLO stands in the strings of another language.
  bool is_quoted = false;
};

// What to do with a module that is cut short.
enum class CutPolicy : uint8_t {
  kLeave,  // For the parser to report.
  kKeepLastLine,
  // Its last instruction may look whole, and yet end in half a name.
  kDropLastLine,
};

// Finds the modules or instructions in a log, a page, a report or a program;
// nullopt if there is nothing to skip. What could be a damaged part of a module
// is left in, for the parser to report.
std::optional<EmbeddedText> FindEmbeddedText(
    const Source& source, CutPolicy cut_policy = CutPolicy::kLeave);
// Does that for an abridged text. Only the warnings are about the whole.
std::optional<EmbeddedText> FindEmbeddedText(const Abridgement& abridgement);

}  // namespace hlo::internal

#endif  // HLO_PARSER_PASTED_EMBEDDED_TEXT_H_
