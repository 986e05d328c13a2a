// Rewrites a module of any year into one that today's XLA accepts.
// docs/upgrade.md lists the rewrites.

#ifndef HLO_PASSES_UPGRADE_H_
#define HLO_PASSES_UPGRADE_H_

#include "hlo/base/diagnostic.h"
#include "hlo/ir/module.h"

namespace hlo {

// Afterwards the module computes what it did before, and every instruction's
// name is still in use. A modern module is not touched. What cannot be upgraded
// stays as it is, and is an error that names the instruction. With no error,
// the text of the result reads back in strict mode, and is valid if the
// original was. Handles to rewritten instructions may become erased.
Diagnostics Upgrade(Module& module);

}  // namespace hlo

#endif  // HLO_PASSES_UPGRADE_H_
