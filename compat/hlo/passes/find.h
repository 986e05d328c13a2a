// A released path of the header below.

#ifndef HLO_PASSES_FIND_H_
#define HLO_PASSES_FIND_H_

#include "hlo/analysis/find.h"  // IWYU pragma: export

#endif  // HLO_PASSES_FIND_H_
