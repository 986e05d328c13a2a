// Whether two modules or computations are the same graph.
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

// 32 hexadecimal digits, the same in every process and release. A computation's
// covers its callees. It guards against accident, not against forgery.
std::string Fingerprint(const Module& module);
std::string Fingerprint(Computation computation);

// Whether the fingerprints are equal. Diff() says what differs.
bool IsEquivalent(const Module& a, const Module& b);
bool IsEquivalent(Computation a, Computation b);

}  // namespace hlo

#endif  // HLO_ANALYSIS_EQUIVALENCE_H_
