// What is settled about a whole module before any of it is printed.

#ifndef HLO_PRINTER_INTERNAL_PRINT_PLAN_H_
#define HLO_PRINTER_INTERNAL_PRINT_PLAN_H_

#include "hlo/ir/module.h"
#include "hlo/printer/internal/async_plan.h"
#include "hlo/printer/internal/frame_numbering.h"
#include "hlo/printer/internal/print_order.h"
#include "hlo/printer/internal/unique_names.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

// Threads may share one.
struct PrintPlan {
  // For a part, with `module` null: names and frame ids then stay as they are.
  PrintPlan(const Module* module, const PrintOptions& options);

  AsyncPlan async;
  PrintOrder order;
  Renamings names;
  FrameNumbering frames;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_PRINT_PLAN_H_
