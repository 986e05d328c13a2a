// The order in which a whole module is printed.

#ifndef HLO_PRINTER_INTERNAL_PRINT_ORDER_H_
#define HLO_PRINTER_INTERNAL_PRINT_ORDER_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

class PrintOrder {
 public:
  // Holds nothing.
  PrintOrder() = default;
  PrintOrder(const Module& module, const PrintOptions& options);

  bool empty() const { return computations_.empty(); }
  absl::Span<const Computation> computations() const { return computations_; }
  absl::Span<const Instruction> Of(Computation computation) const {
    return {instructions_.data() + starts_[computation.id()],
            computation.instructions().size()};
  }

 private:
  std::vector<Computation> computations_;
  std::vector<Instruction> instructions_;
  std::vector<size_t> starts_;  // In `instructions_`, by computation id.
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_PRINT_ORDER_H_
