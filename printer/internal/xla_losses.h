// Where XLA's text differs from what it read. The module keeps what was
// written, and the styles that match XLA go through these.

#ifndef HLO_PRINTER_INTERNAL_XLA_LOSSES_H_
#define HLO_PRINTER_INTERNAL_XLA_LOSSES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// All that PrintOptions::lossless decides: nothing else reads that option.
struct Losses {
  explicit Losses(const PrintOptions& options) : all(!options.lossless) {}

  bool all;
  bool entry_layout = all;          // XlaEntryLayout()
  bool constant_shapes = all;       // XlaConstantShape()
  bool retired_config = all;        // XlaBackendConfig()
  bool callee_attributes = all;     // XlaForgetsCallees(), XlaRenamesToApply()
  bool unprinted_attributes = all;  // Also statistics with no values.
  bool minor_metadata = all;        // Line numbers alone, and that of a domain.
  bool stray_frames = all;          // Unused rows, and dangling ids.
  bool behind_async_sugar = all;    // The callee's names and annotations.
  bool float_digits = all;          // In attributes, all but six.
  bool quoting = all;               // Of names, padded JSON and nested modules.
  bool abbreviations = all;         // One value that stands for a whole array.
  // XLA orders computations and stack
  // frames by the text that it read, rather than by the text that it prints.
  bool stable_order = all;
};

// For a header that has none.
ProgramShape XlaEntryLayout(const Module& module);

// With no element size and no dynamic dimensions.
Shape XlaConstantShape(const Shape& shape);

// Without a field that one backend has retired, if it is empty.
std::string XlaBackendConfig(std::string_view text);

// The order in which XLA holds a module: that of the text, or of a proto's ids.
class XlaDefinitionOrder {
 public:
  explicit XlaDefinitionOrder(const Module& module);

  absl::Span<const Computation> computations() const { return computations_; }
  // It is good until the next call.
  absl::Span<const Instruction> Of(Computation computation);

 private:
  std::vector<Computation> computations_;
  std::vector<Instruction> instructions_;
};

// It may put a callee after its caller, and then cannot be read back.
std::vector<Computation> XlaComputationOrder(const Module& module);

// Whether `to_apply` becomes `calls` when the callee's body is printed.
inline bool XlaRenamesToApply(Opcode opcode) {
  return opcode == Opcode::kReduceScatter || opcode == Opcode::kScan;
}

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_XLA_LOSSES_H_
