// Writes profiles for pprof, and for the tools that read its format.

#ifndef HLO_EXPORT_PPROF_PPROF_H_
#define HLO_EXPORT_PPROF_PPROF_H_

#include <string>

#include "hlo/analysis/stack_profile.h"  // IWYU pragma: export

namespace hlo {

// Returns a serialised `perftools.profiles.Profile`, not compressed. Its values
// have 63 bits, so a metric whose total is larger is given in larger units, and
// has a name such as `flops_e6`.
std::string PrintPprof(const StackProfile& profile);

}  // namespace hlo

#endif  // HLO_EXPORT_PPROF_PPROF_H_
