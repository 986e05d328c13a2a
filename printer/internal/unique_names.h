// XLA's rule for making names unique across a module.

#ifndef HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_
#define HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_

#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/async_plan.h"
#include "hlo/printer/internal/print_order.h"

namespace hlo::internal {

// New names for the few parts of a module that cannot be written with their
// own.
class Renamings {
 public:
  PaddedText Of(Instruction instruction) const {
    const InstructionRecord& record = Access::Record(instruction);
    return instructions_.empty() ? record.name() : Renamed(record);
  }
  std::string_view Of(Computation computation) const;
  bool renames_computations() const { return !computations_.empty(); }

  void Set(Instruction instruction, std::string_view name) {
    instructions_[instruction.id()] = arena_.CopyText(name);
  }
  void Set(Computation computation, std::string_view name) {
    computations_[computation.id()] = arena_.CopyText(name);
  }

 private:
  HLO_OUT_OF_LINE PaddedText
  Renamed(const InstructionRecord& instruction) const;

  Arena arena_;
  // By id.
  absl::flat_hash_map<uint32_t, PaddedText> instructions_;
  absl::flat_hash_map<uint32_t, PaddedText> computations_;
};

// `a.7` is the stem `a` with the number 7, and `a` has the number 0. A name
// keeps its number if that is free, and otherwise takes the lowest that is.
Renamings UniqueNames(const Module& module);

// Reading async sugar makes names that the text does not show. This renames
// what they would push aside, so that the text reads back with the names that
// it has.
void AvoidNamesOfSugar(const PrintOrder& order, const AsyncPlan& plan,
                       Renamings& names);

// `name` without its number.
std::string_view StemOf(std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_UNIQUE_NAMES_H_
