// Tells whether two modules or computations are the same graph.
//
// Names, the order of the text (even if it is a schedule), metadata, `origin`,
// defaults that are spelt out, and whether equal computations are shared make
// no difference. Everything else does: layouts, shardings, backend configs,
// control edges, dead code, and whether equal instructions are shared. Time is
// linear in the module.

#ifndef HLO_ANALYSIS_EQUIVALENCE_H_
#define HLO_ANALYSIS_EQUIVALENCE_H_

#include <string>

#include "hlo/ir/module.h"

namespace hlo {

// Whether Diff() would find no difference. Backend configs and devices are
// compared by what they mean.
bool IsEquivalent(const Module& a, const Module& b);
bool IsEquivalent(Computation a, Computation b);

// Returns 32 hexadecimal digits, the same in every process and release. Those
// of a computation cover its callees. It guards against accident, not forgery.
//
// Unlike IsEquivalent(), it takes configs and devices as they are spelt;
// docs/cpp.md has the other small differences.
std::string Fingerprint(const Module& module);
std::string Fingerprint(Computation computation);

}  // namespace hlo

#endif  // HLO_ANALYSIS_EQUIVALENCE_H_
