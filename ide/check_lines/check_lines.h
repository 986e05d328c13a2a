// Takes a new name along into the directives of LLVM's FileCheck, such as
// `// CHECK-NEXT: %neg = ...`, so that a test that passed still does.

#ifndef HLO_IDE_CHECK_LINES_CHECK_LINES_H_
#define HLO_IDE_CHECK_LINES_CHECK_LINES_H_

#include <string_view>
#include <variant>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

using NamedPart = std::variant<Instruction, Computation>;

struct CheckLines {
  // The directives that must change, in order.
  std::vector<TextEdit> edits;
  // Those that a person should look at, since they may spell the old name in a
  // way that cannot be followed, or forbid the new one.
  std::vector<SourceRange> doubts;
};

// What giving `name` to `part` means for the directives of its module. `maps`
// are those of all the file's modules, and the part must still have its old
// name.
CheckLines CheckLinesAfterRenaming(absl::Span<const SourceMap> maps,
                                   NamedPart part, std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_IDE_CHECK_LINES_CHECK_LINES_H_
