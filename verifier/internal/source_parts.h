// Finds the parts of an instruction's text. A module keeps only the range of
// the whole, so this scans it again once there is something to report.

#ifndef HLO_VERIFIER_INTERNAL_SOURCE_PARTS_H_
#define HLO_VERIFIER_INTERNAL_SOURCE_PARTS_H_

#include <string_view>

#include "hlo/base/source.h"
#include "hlo/infer/internal/fault.h"

namespace hlo::internal {

// Each takes a Source's text, and falls back on a nearby part if the text lacks
// the one that is asked for.

SourceRange FindPart(std::string_view text, SourceRange instruction, Part part);

// `name=value` in a module's header.
SourceRange FindAttribute(std::string_view text, SourceRange header,
                          std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_SOURCE_PARTS_H_
