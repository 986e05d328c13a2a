#ifndef HLO_PASSES_EXTRACT_INTERNAL_PARTNERS_H_
#define HLO_PASSES_EXTRACT_INTERNAL_PARTNERS_H_

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

using InstructionSet = absl::flat_hash_set<Instruction>;

// Knows which instructions cannot stand without which others.
class Partners {
 public:
  // Each tuple is read once, however many instructions or tuples share it.
  bool HoldsBuffer(const Shape& shape);
  // Something later must finish it, or unpin it.
  bool IsUnfinished(Instruction instruction);
  // Adds to `taken` what the instructions in `level` cannot stand without, and
  // to `level` too.
  void Take(InstructionList& level, InstructionSet& taken);
  Instruction EndOfChain(Instruction instruction);

 private:
  absl::flat_hash_map<const void*, bool> holds_buffer_;
};

}  // namespace hlo::internal

#endif  // HLO_PASSES_EXTRACT_INTERNAL_PARTNERS_H_
