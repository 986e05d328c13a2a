// The one way in which XLA writes each arrangement of devices.

#ifndef HLO_PARSER_INTERNAL_DEVICE_ORDER_H_
#define HLO_PARSER_INTERNAL_DEVICE_ORDER_H_

#include "hlo/ir/devices.h"
#include "hlo/ir/sharding.h"

namespace hlo::internal {

// Neither changes what its argument means, nor touches one that is
// inconsistent: that is left as written, for the verifier to report.

// Drops dimensions of size 1, and merges those that stay side by side.
void SimplifyIota(DeviceList& devices);

// For a tiled sharding: drops subgroups of size 1, merges and sorts the rest,
// sorts the devices that replicate a tile, and collapses what has one tile.
void SimplifySubgroups(Sharding& sharding);

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_DEVICE_ORDER_H_
