// Says which arguments a program returns a newer version of.

#ifndef HLO_ANALYSIS_FACTS_VERSIONS_H_
#define HLO_ANALYSIS_FACTS_VERSIONS_H_

#include <vector>

#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns, for each of the entry's parameters, whether an output is made of it
// element by element or by updates in place, as new weights are and gradients
// are not. It follows calls and loops.
std::vector<bool> FindUpdatedArguments(const Module& module);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_VERSIONS_H_
