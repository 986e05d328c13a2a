// Turns locations into metadata, and fills the module's tables of stack frames.

#ifndef HLO_STABLEHLO_INTERNAL_METADATA_H_
#define HLO_STABLEHLO_INTERNAL_METADATA_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/stablehlo/internal/syntax.h"

namespace hlo::internal::stablehlo {

class MetadataTable {
 public:
  explicit MetadataTable(ModuleData& module) : module_(module) {}

  // `location` may be null. Both results last as long as the module.
  absl::Span<const MetadataEntry> Of(const Location* location);
  absl::Span<const MetadataEntry> Named(std::string_view op_name) {
    return Make({.op_name = op_name});
  }

 private:
  absl::Span<const MetadataEntry> Make(const Location& location);
  int32_t IdOf(const Frame* frame);
  int32_t PlaceIdOf(const Frame& frame);

  ModuleData& module_;
  absl::flat_hash_map<const Location*, absl::Span<const MetadataEntry>> made_;
  absl::flat_hash_map<const Frame*, int32_t> frame_ids_;
  absl::flat_hash_map<std::string_view, int32_t> file_ids_;
  absl::flat_hash_map<std::string_view, int32_t> function_ids_;
  absl::flat_hash_map<std::array<int32_t, 6>, int32_t> place_ids_;
};

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_METADATA_H_
