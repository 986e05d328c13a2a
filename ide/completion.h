// Lists what could be written at a place in a text that may be half typed.

#ifndef HLO_IDE_COMPLETION_H_
#define HLO_IDE_COMPLETION_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "hlo/base/source.h"
#include "hlo/ide/highlight.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

struct Completion {
  TokenRole role;
  std::string_view word;
  // These point to what it names, if that is in the text or in a table.
  const SourceNode* definition = nullptr;
  const AttributeUse* attribute = nullptr;
};

struct Completions {
  // This is what has been typed of the word, with any `%`.
  SourceRange typed;
  // The likeliest come first, whether or not they start with that.
  std::vector<Completion> candidates;
};

// `map` is null if no module could be read from `source`.
Completions CompleteAt(const Source& source, const SourceMap* map,
                       uint32_t offset);

}  // namespace hlo::internal

#endif  // HLO_IDE_COMPLETION_H_
