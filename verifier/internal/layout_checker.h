// What `layout_sensitive` demands of an instruction beyond its shapes: it
// matters where it stands, and where its operand comes from.

#ifndef HLO_VERIFIER_INTERNAL_LAYOUT_CHECKER_H_
#define HLO_VERIFIER_INTERNAL_LAYOUT_CHECKER_H_

#include "absl/container/flat_hash_set.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {

class LayoutChecker {
 public:
  static bool HasCheckFor(Opcode opcode);

  // `instruction` has passed its shape rule, and follows its operands.
  Finding Check(Instruction instruction);

 private:
  bool IsConstantOrItsCopy(Instruction value) const;
  Finding CheckBitcast(Instruction bitcast) const;

  absl::flat_hash_set<Instruction> copies_of_constants_;
};

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_LAYOUT_CHECKER_H_
