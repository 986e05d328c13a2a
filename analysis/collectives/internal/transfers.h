// Finds the collectives that run, with their sizes and groups. Both
// `collectives` and `stats` are made of these.

#ifndef HLO_ANALYSIS_COLLECTIVES_INTERNAL_TRANSFERS_H_
#define HLO_ANALYSIS_COLLECTIVES_INTERNAL_TRANSFERS_H_

#include <optional>
#include <vector>

#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/collectives/internal/router.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"

namespace hlo::internal {

struct Transfer {
  Instruction instruction;
  // This is the larger of its data and its result, on one device.
  Amount bytes;
  // A device sends so much in one run, by the ring algorithm.
  Amount wire_bytes;
  // Of a conditional, only the branch that sends most counts as run.
  Amount runs;
  Route route;
};

struct Transfers {
  std::optional<Mesh> mesh;
  // They are in the order of the text.
  std::vector<Transfer> all;
  // Whether something that is missing or unknown may hold more.
  bool is_incomplete = false;
};

Transfers FindTransfers(const Module& module, const CallContexts& contexts,
                        const CommunicationOptions& options = {});

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_COLLECTIVES_INTERNAL_TRANSFERS_H_
