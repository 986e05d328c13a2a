// Checks a text that someone is editing, and that may have errors.

#ifndef HLO_IDE_CHECKING_H_
#define HLO_IDE_CHECKING_H_

#include <cstdint>

#include "hlo/analysis/cost/internal/model.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/verifier/check.h"

namespace hlo::internal {

// All that is known of one version of a text.
struct CheckedText : ParseResult {
  // Returns the map of the module whose part of the text holds `offset`, or
  // null if no module could be read.
  const SourceMap* MapAt(uint32_t offset) const;

  Source source;
  // If this is false, the modules may hold less than the text.
  bool is_parsed_whole = false;
  // It remembers the costs that hovers have asked for.
  CostModel costs;
};

// Returns Check()'s diagnostics, and each module with its map, damaged or not.
// The maps go on past `options.max_errors`.
CheckedText CheckWithMaps(const Source& source, const CheckOptions& options);

}  // namespace hlo::internal

#endif  // HLO_IDE_CHECKING_H_
