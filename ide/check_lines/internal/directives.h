// Finds FileCheck's directives in a file of modules.

#ifndef HLO_IDE_CHECK_LINES_INTERNAL_DIRECTIVES_H_
#define HLO_IDE_CHECK_LINES_INTERNAL_DIRECTIVES_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

struct Directive {
  // From its prefix, such as `CHECK`, to the end of its line or comment.
  SourceRange range;
  // Of what comes before the pattern, the colon included.
  size_t label_size = 0;
  // `{LITERAL}`: the pattern has no regular expressions or variables.
  bool is_literal = false;
};

// Those that speak of the module of `maps[index]`. They stand in comments or in
// the text around the modules, and start with `CHECK` or with a prefix that the
// file names with `--check-prefix`.
std::vector<Directive> FindDirectives(absl::Span<const SourceMap> maps,
                                      size_t index);

}  // namespace hlo::internal

#endif  // HLO_IDE_CHECK_LINES_INTERNAL_DIRECTIVES_H_
