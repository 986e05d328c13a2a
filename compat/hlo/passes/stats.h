// A released path of the header below.

#ifndef HLO_PASSES_STATS_H_
#define HLO_PASSES_STATS_H_

#include "hlo/analysis/stats/stats.h"  // IWYU pragma: export

#endif  // HLO_PASSES_STATS_H_
