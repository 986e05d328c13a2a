#include "hlo/printer/as_written/internal/speller.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/references.h"

namespace hlo::internal {
namespace {

bool HasDefaultLayout(const Shape& shape) {
  return shape == shape.WithDefaultLayout();
}

// Nothing is flushed, since each part is taken from the buffer.
void IgnoreText(std::string_view) {}

}  // namespace

Speller::Speller(const Module& module, const SourceMap& map,
                 const Changes& changes)
    : module_(module), map_(map), names_(changes.Names()) {}

void Speller::Imitate(const SourceNode& statement) {
  using Kind = SourceNode::Kind;
  if (const SourceNode* name = statement.Child(Kind::kDefinition)) {
    writes_percent_ = map_.TextOf({0, name->range().begin}).ends_with('%');
  }
  if (statement.kind() == Kind::kComputation) {
    writes_signatures_ = statement.Child(Kind::kSignature) != nullptr;
  }
  if (const SourceNode* shape = statement.Child(Kind::kShape)) {
    // A scalar shows nothing, and a layout that must be there shows no habit.
    const std::string_view text = map_.TextOf(shape->range());
    if (text.find('{') == text.npos) {
      writes_layouts_ = writes_layouts_ && text.find("[]") != text.npos;
    } else if (HasDefaultLayout(statement.instruction()->shape())) {
      writes_layouts_ = true;
    }
  }
  if (const SourceNode* operand = statement.Child(Kind::kOperand)) {
    writes_operand_shapes_ = operand->Child(Kind::kShape) != nullptr;
  }
}

std::string Speller::Printed(absl::FunctionRef<void(ModulePrinter&)> print,
                             bool needs_layouts, bool needs_percent) {
  const PrintOptions options = {
      .print_operand_shape = writes_operand_shapes_,
      .include_layout_in_shapes = writes_layouts_ || needs_layouts,
      .print_percent = writes_percent_ || needs_percent,
      .syntax_sugar_async_ops = false};
  std::unique_ptr<ModulePrinter>& printer =
      printers_[(options.print_operand_shape ? 4 : 0) +
                (options.include_layout_in_shapes ? 2 : 0) +
                (options.print_percent ? 1 : 0)];
  if (printer == nullptr) {
    printer = std::make_unique<ModulePrinter>(nullptr, Access::Data(module_),
                                              options, IgnoreText);
    printer->set_names(&names_);
  }
  print(*printer);
  std::string text(printer->out().text());
  printer->out().Truncate(0);
  return text;
}

std::string Speller::AttributeText(Attribute attribute,
                                   std::optional<Instruction> owner) {
  // An empty list of predecessors is as good as none, and cannot be written.
  const auto* instructions = attribute.value().As<InstructionList>();
  if (instructions != nullptr && instructions->empty()) return "";
  return Printed([&](ModulePrinter& printer) {
    owner ? printer.PrintAttributeOf(*owner, attribute)
          : printer.PrintAttribute(attribute);
  });
}

std::string Speller::MetadataText(Instruction instruction) {
  return Printed([&](ModulePrinter& printer) {
    printer.PrintMetadata(Access::Record(instruction).metadata());
  });
}

std::string Speller::ShapeText(const Shape& shape) const {
  return writes_layouts_ || !HasDefaultLayout(shape)
             ? shape.ToString()
             : shape.ToStringWithoutLayout();
}

std::string Speller::OperandText(Instruction operand, bool with_shape) const {
  const std::string_view name = names_.Of(operand);
  return Cat(with_shape ? Cat(ShapeText(operand.shape()), ' ') : "",
             writes_percent_ || IsKeyword(name) ? "%" : "", name);
}

std::string Speller::InstructionText(Instruction instruction) {
  const auto has_keyword_name = [](Instruction named) {
    return IsKeyword(named.name());
  };
  const auto needs_layout = [](Instruction each) {
    return !HasDefaultLayout(each.shape());
  };
  return Printed(
      [&](ModulePrinter& printer) { printer.PrintInstruction(instruction); },
      needs_layout(instruction) ||
          (writes_operand_shapes_ &&
           std::ranges::any_of(instruction.operands(), needs_layout)),
      has_keyword_name(instruction) ||
          std::ranges::any_of(instruction.operands(), has_keyword_name));
}

std::string Speller::SignatureText(Computation computation) {
  std::string text = Printed(
      [&](ModulePrinter& printer) { printer.PrintSignature(computation); });
  text.pop_back();
  return text;
}

std::string Speller::HeadText(Computation computation) {
  const std::string_view name = names_.Of(computation);
  return Cat(writes_percent_ || IsKeyword(name) ? "%" : "", name, ' ',
             writes_signatures_ ? Cat(SignatureText(computation), ' ') : "");
}

std::string Speller::HeaderText() {
  std::string text = Cat("HloModule ", SanitizeName(module_.name()));
  for (const Attribute attribute :
       EffectiveAttributes(module_.attributes(), ModuleSchema())) {
    text += AttributeText(attribute, std::nullopt);
  }
  return text;
}

std::string Speller::FrameTablesText() {
  std::string text = Printed([&](ModulePrinter& printer) {
    FrameNumbering(module_.stack_frame_tables()).PrintTables({}, printer.out());
  });
  text.erase(text.find_last_not_of('\n') + 1);
  return text;
}

}  // namespace hlo::internal
