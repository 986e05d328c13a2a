// Writes HLO text.

#ifndef HLO_PRINTER_PRINTER_H_
#define HLO_PRINTER_PRINTER_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo {

// By default the text is XLA's, except that nothing is lost. The presets give
// XLA's text byte for byte, and switches have the names they have there. No
// option invents a value for `{...}`.
struct PrintOptions {
  static PrintOptions Xla();
  // Prints every constant, but no metadata, signatures, control edges or `%`.
  static PrintOptions Short();
  // Gives equal text for computations that differ only in names and metadata.
  static PrintOptions Canonical();
  // Prints as Xla() does, with every constant and the shapes of operands.
  static PrintOptions Full();
  // Prints what XLA hashes to fingerprint a module. It cannot be read back.
  static PrintOptions Fingerprint();

  // Keeps what XLA's printer drops: stack frames that are unused or dangling,
  // metadata with only line numbers, digits of floats in attributes, and
  // whatever async sugar would hide.
  bool lossless = true;
  // Keeps the order of the text, rather than XLA's post-order.
  bool keep_order = false;

  // If this is false, tuples and arrays of over 10 elements are printed as
  // `{...}`.
  bool print_large_constants = true;
  // Prints only 0, 1 and integers, which shape a program; others are `{...}`.
  bool print_only_essential_constants = false;
  bool print_metadata = true;
  bool print_metadata_only_op_name = false;
  bool print_backend_config = true;
  bool print_infeed_outfeed_config = true;
  bool print_extra_attributes = true;
  bool print_control_dependencies = true;
  bool print_result_shape = true;
  bool print_operand_shape = false;
  bool print_operand_names = true;
  bool print_program_shape = true;
  bool include_layout_in_shapes = true;
  bool print_percent = true;
  // If this is false, a name ends at its first dot.
  bool print_ids = true;
  // Prints at most four operands, and a count of the rest.
  bool compact_operands = false;
  // Names the instructions `tmp_0`, `tmp_1`, ... in each computation.
  bool canonicalize_instruction_names = false;
  // Prints computations in the order of the text, whatever calls them.
  bool canonicalize_computations = false;
  // Prints iota and mesh replica groups as lists, unless they are too large.
  bool print_full_replica_group_list = false;
  // Prints `custom-call-start` for an async-start that runs one custom-call.
  bool syntax_sugar_async_ops = true;
  // A mark such as `/*index=5*/` is printed at this interval among operands. 0
  // means none.
  int32_t print_operand_index_annotation_interval = 5;
  // The indentation is counted in steps of two spaces.
  int32_t indent_amount = 0;

  enum class Callees : uint8_t {
    kOmitted,
    kNames,
    // Bodies are repeated at each call. Where calls are over 64 deep, or that
    // would make the text over 256 times as long and over 2^22 instructions,
    // names are printed instead.
    kBodies,
  };
  Callees print_subcomputation_mode = Callees::kNames;

  // Prints the stack-frame tables as the module has them, rather than rebuilt
  // in the order of first use.
  bool keep_frame_ids = false;

  // This many threads print a whole module, as in ParseOptions. A sink is then
  // called on any of them, one call at a time and in order.
  size_t jobs = 1;
};

std::string Print(const Module& module, const PrintOptions& options = {});
// Hands the text to `sink` in pieces, each good until it returns.
void Print(const Module& module, const PrintOptions& options,
           absl::FunctionRef<void(std::string_view)> sink);

// These print a part on its own, with names and stack frame ids as the module
// holds them. There is no line break at the end.
std::string Print(Computation computation, const PrintOptions& options = {});
std::string Print(Instruction instruction, const PrintOptions& options = {});

// Prints an attribute's value, which is what follows `name=`. It takes a
// Sharding, a Window and so on too.
std::string PrintValue(const AttributeValue& value,
                       const PrintOptions& options = {});

std::ostream& operator<<(std::ostream& out, const Module& module);
std::ostream& operator<<(std::ostream& out, Computation computation);
std::ostream& operator<<(std::ostream& out, Instruction instruction);

}  // namespace hlo

#endif  // HLO_PRINTER_PRINTER_H_
