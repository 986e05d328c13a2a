// Takes a new name along into the directives of LLVM's FileCheck, such as
// `// CHECK-NEXT: %neg = ...`, so that a test that passed still does.

#ifndef HLO_IDE_CHECK_LINES_H_
#define HLO_IDE_CHECK_LINES_H_

#include <string_view>
#include <variant>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/verifier/editing/editing.h"

namespace hlo::internal {

using NamedPart = std::variant<Instruction, Computation>;

// Every directive that speaks of the module of `part`, in order, with the text
// that it should have once `part` is given `name`. Many may be unchanged.
// `maps` are those of all the file's modules, and the part must still have its
// old name.
std::vector<Fix> CheckLinesAfterRenaming(absl::Span<const SourceMap> maps,
                                         NamedPart part, std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_IDE_CHECK_LINES_H_
