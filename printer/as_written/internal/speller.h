// Prints parts of a module in the way that the text around them is written.

#ifndef HLO_PRINTER_AS_WRITTEN_INTERNAL_SPELLER_H_
#define HLO_PRINTER_AS_WRITTEN_INTERNAL_SPELLER_H_

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/as_written/internal/changes.h"
#include "hlo/printer/internal/module_printer.h"

namespace hlo::internal {

class Speller {
 public:
  Speller(const Module& module, const SourceMap& map, const Changes& changes);

  // Takes on whatever habits an instruction or a computation shows.
  void Imitate(const SourceNode& statement);

  // Empty if nothing is to be written.
  std::string AttributeText(Attribute attribute,
                            std::optional<Instruction> owner);
  std::string MetadataText(Instruction instruction);
  std::string ShapeText(const Shape& shape) const;
  std::string OperandText(Instruction operand, bool with_shape) const;
  std::string InstructionText(Instruction instruction);
  std::string SignatureText(Computation computation);
  // Without its `{`.
  std::string HeadText(Computation computation);
  std::string HeaderText();
  std::string FrameTablesText();

 private:
  // What `print` writes, with the printer for the habits. Layouts and `%` are
  // written anyway if `needs_layouts` or `needs_percent`.
  std::string Printed(absl::FunctionRef<void(ModulePrinter&)> print,
                      bool needs_layouts = false, bool needs_percent = false);

  const Module& module_;
  const SourceMap& map_;
  const Renamings names_;
  // Where no text shows a habit, XLA's holds.
  bool writes_percent_ = true;
  bool writes_layouts_ = true;
  bool writes_operand_shapes_ = false;
  bool writes_signatures_ = true;
  // One for each mix of the first three.
  std::array<std::unique_ptr<ModulePrinter>, 8> printers_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_AS_WRITTEN_INTERNAL_SPELLER_H_
