#ifndef HLO_ANALYSIS_MATRIX_INTERNAL_WINDOW_PAIRS_H_
#define HLO_ANALYSIS_MATRIX_INTERNAL_WINDOW_PAIRS_H_

#include <cstdint>
#include <optional>

#include "hlo/ir/values.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {

// Along one dimension of a convolution, the pairs of output and kernel position
// that fall on real input: not on padding, nor between dilated elements. Takes
// logarithmic time. Absent if a stride or dilation is not positive, or if the
// padded input is longer than 2^62.
std::optional<Quantity> PairsOnInput(const WindowDimension& window,
                                     int64_t input_size, int64_t output_size);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_MATRIX_INTERNAL_WINDOW_PAIRS_H_
