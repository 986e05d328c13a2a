// Finds StableHLO among other text, with the steps that do so for HLO.

#ifndef HLO_STABLEHLO_INTERNAL_LANDMARKS_H_
#define HLO_STABLEHLO_INTERNAL_LANDMARKS_H_

#include <optional>
#include <string_view>

#include "hlo/base/source.h"
#include "hlo/parser/pasted/embedded_text.h"

namespace hlo::internal::stablehlo {

// Returns nothing if there is nothing to skip.
std::optional<EmbeddedText> FindAmongOtherText(const Source& source);

// Whether it is MLIR's bytecode, alone or in what JAX's Exported.serialize()
// gives.
bool IsBytecode(std::string_view text);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_LANDMARKS_H_
