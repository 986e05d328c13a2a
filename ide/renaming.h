// Gives an instruction or a computation another name, and changes nothing else
// but FileCheck's directives. A name may start with `%`, and is refused where
// an Editor would refuse it.

#ifndef HLO_IDE_RENAMING_H_
#define HLO_IDE_RENAMING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ide/checking.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

// Returns the edits that rename a kDefinition of `text`, which may have errors.
absl::StatusOr<std::vector<TextEdit>> RenamingOf(const CheckedText& text,
                                                 const SourceNode& definition,
                                                 std::string_view name);

// Says which part is meant, as `hlo rename` is told.
struct NameQuery {
  std::string_view name;
  // Unless this is empty, only that computation and its instructions count.
  std::string_view computation;
  bool may_be_instruction = true;
  bool may_be_computation = true;
};

struct RenamedFile {
  std::string text;
  // These directives stay as they were, and a person should look at them.
  std::vector<SourceRange> doubts;
};

// Renames the one part of the `chosen` modules that fits `query`, and returns
// their file. `all_maps` are those of every module in it; with none, as for a
// proto, the modules are printed anew. It is an error unless just one part
// fits.
absl::StatusOr<RenamedFile> RenameInFile(ParseResult& chosen,
                                         absl::Span<const SourceMap> all_maps,
                                         const NameQuery& query,
                                         std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_IDE_RENAMING_H_
