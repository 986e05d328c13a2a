// Changes in values that many instructions share, and that can be far larger
// than the text of any one of them. Each is cut down to where it differs.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_EXCERPTS_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_EXCERPTS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A tuple with more subshapes than this is not shown whole.
inline constexpr int64_t kMostSubshapesShown = 256;

// The shapes must outlive it.
class ShapeExcerpts {
 public:
  // Of large tuples, the first element that differs, with its index after
  // `field`.
  FieldChange Of(std::string_view field, const Shape& before,
                 const Shape& after);

 private:
  absl::flat_hash_map<std::pair<const void*, const void*>, FieldChange> known_;
};

// The frames around the innermost that differs.
FieldChange StackExcerpt(Instruction before, Instruction after);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_EXCERPTS_H_
