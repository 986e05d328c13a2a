#include "hlo/printer/printer.h"

#include <ostream>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/module_printer.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/value_printer.h"

namespace hlo {
namespace {

template <typename Part>
std::string PartToString(Part part, const PrintOptions& options) {
  std::string text;
  internal::ModulePrinter::PrintPart(
      part, options, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

PrintOptions PrintOptions::Xla() {
  return {.lossless = false, .print_large_constants = false};
}

PrintOptions PrintOptions::Short() {
  return {.lossless = false,
          .print_metadata = false,
          .print_control_dependencies = false,
          .print_program_shape = false,
          .print_percent = false,
          .print_operand_index_annotation_interval = 0};
}

PrintOptions PrintOptions::Canonical() {
  return {.lossless = false,
          .print_large_constants = false,
          .print_metadata = false,
          .print_backend_config = false,
          .print_control_dependencies = false,
          .print_operand_shape = true,
          .print_operand_names = false,
          .print_program_shape = false,
          .print_percent = false,
          .canonicalize_instruction_names = true,
          .print_operand_index_annotation_interval = 0,
          .print_subcomputation_mode = Callees::kBodies};
}

PrintOptions PrintOptions::Full() {
  return {.lossless = false, .print_operand_shape = true};
}

PrintOptions PrintOptions::Fingerprint() {
  PrintOptions options = Canonical();
  options.print_only_essential_constants = true;
  options.print_infeed_outfeed_config = false;
  options.print_ids = false;
  options.canonicalize_computations = true;
  options.print_full_replica_group_list = true;
  return options;
}

std::string Print(const Module& module, const PrintOptions& options) {
  std::string text;
  Print(module, options, [&](std::string_view piece) { text += piece; });
  return text;
}

void Print(const Module& module, const PrintOptions& options,
           absl::FunctionRef<void(std::string_view)> sink) {
  internal::ModulePrinter::PrintWhole(module, options, sink);
}

std::string Print(Computation computation, const PrintOptions& options) {
  return PartToString(computation, options);
}

std::string Print(Instruction instruction, const PrintOptions& options) {
  return PartToString(instruction, options);
}

std::string PrintValue(const AttributeValue& value,
                       const PrintOptions& options) {
  internal::TextBuffer out;
  internal::ValuePrinter(options, out).PrintAny(value);
  return std::string(out.text());
}

std::ostream& operator<<(std::ostream& out, const Module& module) {
  return out << Print(module);
}

std::ostream& operator<<(std::ostream& out, Computation computation) {
  return out << Print(computation);
}

std::ostream& operator<<(std::ostream& out, Instruction instruction) {
  return out << Print(instruction);
}

}  // namespace hlo
