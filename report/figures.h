// Numbers as a person reads and writes them. Every report and message uses
// these.

#ifndef HLO_REPORT_FIGURES_H_
#define HLO_REPORT_FIGURES_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/report/quantity.h"

namespace hlo::internal {

// Returns a count such as "999", "1.50 k" or "812 T".
std::string CountFigure(Quantity count);
// Returns a size such as "96 B" or "8.0 KiB".
std::string ByteFigure(Quantity bytes);
// Returns a time such as "1.50 ms".
std::string TimeFigure(double seconds);
// Returns a share such as "12.5%", or nothing unless it is above 0.
std::string PercentFigure(double percent);

// Reads a size such as "4096", "64KiB" or "1.5 GB", in any case. `K`, `M` and
// `G` alone are powers of 1024.
std::optional<double> ReadByteFigure(std::string_view text);

}  // namespace hlo::internal

#endif  // HLO_REPORT_FIGURES_H_
