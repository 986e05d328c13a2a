// XLA's order of instructions, for callers that need it many times.

#ifndef HLO_IR_INTERNAL_POST_ORDER_H_
#define HLO_IR_INTERNAL_POST_ORDER_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

class PostOrderWalker {
 public:
  // For instructions with ids from `first_id` and below `id_limit`.
  PostOrderWalker(uint32_t first_id, uint32_t id_limit)
      : marks_(id_limit - first_id, Mark::kUnused), first_id_(first_id) {}

  // Appends Computation::PostOrder() to `order`. Once for each computation.
  void Append(Computation computation, std::vector<Instruction>& order);

 private:
  enum class Mark : uint8_t { kUnused, kUsed, kEntered, kDone };

  Mark& MarkOf(Instruction instruction);
  void Visit(Instruction start, std::vector<Instruction>& order);
  void PushDependencies(Instruction instruction);

  std::vector<Mark> marks_;  // By id, from `first_id_`.
  uint32_t first_id_;
  std::vector<Instruction> stack_;
};

using InstructionOrder =
    absl::FunctionRef<absl::Span<const Instruction>(Computation)>;

// Module::PostOrder(). With `as_xla`, it has two faults of XLA's order: some
// calls are forgotten, and the callees of one instruction are all set aside at
// once, so that one of them may follow a computation that also calls it.
// Calls are followed in the order that `instructions_of` gives, from each
// uncalled computation in the order of `starts`, by default the module's.
std::vector<Computation> CalleesFirst(
    const Module& module, bool as_xla,
    InstructionOrder instructions_of = &Computation::instructions,
    absl::Span<const Computation> starts = {});

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_POST_ORDER_H_
