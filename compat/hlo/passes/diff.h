// A released path of the header below.

#ifndef HLO_PASSES_DIFF_H_
#define HLO_PASSES_DIFF_H_

#include "hlo/analysis/diff/diff.h"  // IWYU pragma: export

#endif  // HLO_PASSES_DIFF_H_
