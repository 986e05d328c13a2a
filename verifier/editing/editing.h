// For a text that someone is editing, and that may have errors: Check(), what
// would mend a fault, and renaming. It is no part of the API.

#ifndef HLO_VERIFIER_EDITING_EDITING_H_
#define HLO_VERIFIER_EDITING_EDITING_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/verifier/check.h"

namespace hlo::internal {

struct CheckedText : ParseResult {
  // If not, the modules may hold less than the text.
  bool is_parsed_whole = false;
};

// Check()'s diagnostics, and each module with its map, damaged or not. The maps
// go on past `options.max_errors`.
CheckedText CheckWithMaps(const Source& source, const CheckOptions& options);

// To replace a range of the text.
struct Fix {
  SourceRange range;
  std::string text;
};

// The word that the diagnostic suggests, or the shape that should stand where
// it points. `map` is of the module that it is about.
std::optional<Fix> FixFor(const Diagnostic& diagnostic, const SourceMap& map);

// The edits that give a kDefinition another name, which may start with `%`. It
// is refused where an Editor would refuse it.
absl::StatusOr<std::vector<Fix>> RenamingOf(const SourceMap& map,
                                            const SourceNode& definition,
                                            std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_EDITING_EDITING_H_
