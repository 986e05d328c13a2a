// Everything that is wrong with a file: what `hlo check` reports.

#ifndef HLO_VERIFIER_CHECK_H_
#define HLO_VERIFIER_CHECK_H_

#include <cstddef>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/parser/parser.h"

namespace hlo {

// ParseOptions and VerifyOptions explain these.
struct CheckOptions {
  bool strict = false;
  bool layout_sensitive = false;
  bool allow_mixed_precision = true;
  size_t max_errors = 20;  // Over the whole file.
  bool partial = false;    // As in ParseOptions.
  size_t jobs = 1;
};

// Parses and verifies each module in the source. A syntax error does not keep
// the rest of its module from being verified. An opcode, attribute, value or
// field of another dialect, which Parse() only warns of, is an error.
Diagnostics Check(const Source& source, const CheckOptions& options = {});

namespace internal {

// Check(), for a process that would rather exit than free the modules. They may
// be damaged, and are not to be read.
ParseResult CheckKeepingModules(const Source& source,
                                const CheckOptions& options);

// Adds the verifier's diagnostics to the parser's, as Check() does.
ParseResult VerifyParsed(ParseResult result, const CheckOptions& options);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_VERIFIER_CHECK_H_
