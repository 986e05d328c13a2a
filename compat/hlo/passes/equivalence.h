// A released path of the header below.

#ifndef HLO_PASSES_EQUIVALENCE_H_
#define HLO_PASSES_EQUIVALENCE_H_

#include "hlo/analysis/equivalence.h"  // IWYU pragma: export

#endif  // HLO_PASSES_EQUIVALENCE_H_
