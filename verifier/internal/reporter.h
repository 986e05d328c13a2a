// Turns faults into diagnostics.

#ifndef HLO_VERIFIER_INTERNAL_REPORTER_H_
#define HLO_VERIFIER_INTERNAL_REPORTER_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/infer/internal/fault.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/internal/part_locator.h"

namespace hlo::internal {

class Reporter {
 public:
  Reporter(const ModuleData& module, size_t max_errors)
      : module_(module), locator_(module), max_errors_(max_errors) {}

  bool is_empty() const { return diagnostics_.empty(); }
  bool has_errors() const { return error_count_ > 0; }
  // Whether there are more errors than will be shown, so that work can stop.
  bool is_full() const {
    return max_errors_ != 0 && error_count_ > max_errors_;
  }

  // Adds notes at the operand at fault and at `fault.other`.
  void Report(Instruction instruction, const Fault& fault);
  void Report(Computation computation, const Fault& fault);
  // The fault's part is an attribute of the module.
  void ReportInHeader(const Fault& fault);

  Diagnostics Finish() &&;

 private:
  // Warnings have the same limit as errors, and the rest are dropped.
  bool HasRoomFor(const Fault& fault) const;
  void Add(const Fault& fault, std::optional<SourceRange> range);
  void AddFix(std::optional<TextEdit> fix);
  void AddNote(Instruction instruction);

  const ModuleData& module_;
  PartLocator locator_;
  size_t max_errors_;
  std::vector<Diagnostic> diagnostics_;
  size_t error_count_ = 0;
};

// Sorts the diagnostics, and ends them with one kTooManyErrors if there are
// over `max_errors` errors.
Diagnostics InTextOrder(std::vector<Diagnostic> diagnostics, size_t max_errors);

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_REPORTER_H_
