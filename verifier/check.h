// Everything that is wrong with a file: what `hlo check` reports.

#ifndef HLO_VERIFIER_CHECK_H_
#define HLO_VERIFIER_CHECK_H_

#include <cstddef>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/verifier.h"

namespace hlo {

// These are the options of both steps, which ParseOptions and VerifyOptions
// explain.
struct CheckOptions {
  ParseOptions parse() const {
    return {.strict = strict,
            .max_errors = max_errors,
            .partial = partial,
            .jobs = jobs};
  }
  VerifyOptions verify() const {
    return {layout_sensitive, allow_mixed_precision, max_errors, jobs};
  }

  bool strict = false;
  bool layout_sensitive = false;
  bool allow_mixed_precision = true;
  size_t max_errors = 20;  // It counts over the whole file.
  bool partial = false;
  size_t jobs = 1;
};

// Parses and verifies each module in the source. A syntax error does not keep
// the rest of its module from being verified. An opcode, attribute, value or
// field of another dialect, which Parse() only warns of, is an error.
Diagnostics Check(const Source& source, const CheckOptions& options = {});

namespace internal {

// Adds the verifier's diagnostics to the parser's, as Check() does. `parsed`
// may have damaged modules. If `strict`, newer syntax is an error.
void VerifyParsed(ParseResult& parsed, const VerifyOptions& options,
                  bool strict);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_VERIFIER_CHECK_H_
