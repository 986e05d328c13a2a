// Finds the part of a statement that a fault names, in a module that was read
// without a map. The parser maps just that statement, once it is asked for.

#ifndef HLO_PARSER_SOURCE_MAP_INTERNAL_PART_LOCATOR_H_
#define HLO_PARSER_SOURCE_MAP_INTERNAL_PART_LOCATOR_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "hlo/infer/internal/fault.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

class PartLocator {
 public:
  explicit PartLocator(const ModuleData& module)
      : text_(module.parsed_text.text().empty() ? module.source
                                                : module.parsed_text),
        is_translated_(module.is_translated) {}

  // `statement` is the range of an instruction or of the header. For a part
  // that is not written, this gives the opcode or else the first word.
  SourceRange Find(SourceRange statement, Part part);

 private:
  const SourceNode* NodeAt(uint32_t offset);

  const Source text_;
  const bool is_translated_;
  // The last statement that was mapped, and the module made around it.
  uint32_t offset_ = 0;
  std::unique_ptr<ModuleData> module_;
  std::optional<SourceMap> map_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_SOURCE_MAP_INTERNAL_PART_LOCATOR_H_
