// What a diff and its summary word alike.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_TEXT_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_TEXT_H_

#include <string>

#include "hlo/analysis/diff/diff.h"

namespace hlo::internal {

// "OLD -> NEW". Long values are shown from just before their first difference
// to just after their last.
std::string DescribeValues(const FieldChange& change);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_TEXT_H_
