#include "hlo/printer/internal/print_plan.h"

#include <cstddef>

#include "hlo/base/internal/threads.h"
#include "hlo/ir/internal/batches.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

PrintPlan::PrintPlan(const Module* module, const PrintOptions& options)
    : async(module != nullptr ? AsyncPlan(*module, options)
                              : AsyncPlan(options)) {
  if (module == nullptr) return;
  const Losses losses(options);
  const auto order_and_number = [&] {
    order = PrintOrder(*module, options);
    if (!options.print_metadata) return;
    frames = options.keep_frame_ids
                 ? FrameNumbering(module->stack_frame_tables())
                 : FrameNumbering(*module, order, losses);
  };
  const auto name = [&] { names = UniqueNames(*module); };
  ForEachOnThreads(ThreadsFor(*module, options.jobs), 2,
                   [&](size_t i) { i == 0 ? order_and_number() : name(); });
  if (!losses.behind_async_sugar) AvoidNamesOfSugar(order, async, names);
}

}  // namespace hlo::internal
