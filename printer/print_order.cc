#include "hlo/printer/internal/print_order.h"

#include <vector>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/post_order.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

// By computation id, whether its instructions stay as they are listed. A
// schedule says nothing of the inside of a fusion.
std::vector<bool> FindKeptOrders(const Module& module, bool keeps_all) {
  const bool* flag = module.Get(attr::kIsScheduled);
  const bool has_schedule = flag != nullptr && *flag;
  std::vector<bool> is_kept(module.computation_id_limit(),
                            keeps_all || has_schedule);
  if (keeps_all || !has_schedule) return is_kept;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (instruction.opcode() != Opcode::kFusion) continue;
      const Computation* fused = instruction.Get(attr::kCalls);
      if (fused != nullptr) is_kept[fused->id()] = false;
    }
  }
  return is_kept;
}

}  // namespace

PrintOrder::PrintOrder(const Module& module, const PrintOptions& options)
    : starts_(module.computation_id_limit()) {
  const std::vector<bool> is_kept = FindKeptOrders(module, options.keep_order);
  instructions_.reserve(module.instruction_id_limit());
  PostOrderWalker walker(0, module.instruction_id_limit());
  for (const Computation computation : module.computations()) {
    starts_[computation.id()] = instructions_.size();
    if (is_kept[computation.id()]) {
      instructions_.insert(instructions_.end(),
                           computation.instructions().begin(),
                           computation.instructions().end());
    } else {
      walker.Append(computation, instructions_);
    }
  }
  if (options.keep_order || options.canonicalize_computations) {
    computations_.assign(module.computations().begin(),
                         module.computations().end());
  } else if (Losses(options).stable_order) {
    computations_ = XlaComputationOrder(module);
  } else {
    computations_ = CalleesFirst(module, /*as_xla=*/false,
                                 [this](Computation each) { return Of(each); });
  }
}

}  // namespace hlo::internal
