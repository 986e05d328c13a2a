// The rules for text that the parser kept as it was written.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/strings/str_split.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/parser/internal/old_spellings.h"
#include "hlo/passes/anonymize/internal/scrubber.h"
#include "hlo/passes/anonymize/internal/vocabulary.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

bool HasUnknownLayoutFields(const Shape& shape) {
  bool has_any = false;
  ForEachLeaf(shape, [&](const Shape& leaf, ShapeIndexView) {
    const Layout& layout = leaf.buffer_shape().layout();
    has_any = has_any || !layout.unknown_fields.empty() ||
              (layout.physical_shape &&
               HasUnknownLayoutFields(*layout.physical_shape));
  });
  return has_any;
}

void DropUnknownLayoutFields(Layout& layout) {
  layout.unknown_fields.clear();
  if (layout.physical_shape == nullptr) return;
  layout.physical_shape = std::make_shared<const Shape>(
      WithEachLayout(*layout.physical_shape, DropUnknownLayoutFields));
}

}  // namespace

Shape Scrubber::ScrubShape(const Shape& shape) {
  return HasUnknownLayoutFields(shape) &&
                 RemoveUnlessKept(ContentKind::kOtherText)
             ? WithEachLayout(shape, DropUnknownLayoutFields)
             : shape;
}

std::string Scrubber::ScrubOpcode(std::string_view spelling) {
  const bool is_xlas = OpcodeFromName(spelling) || FindAsyncSugar(spelling) ||
                       FindOldOpcode(spelling) != nullptr;
  return is_xlas || !RemoveUnlessKept(ContentKind::kOtherText)
             ? std::string(spelling)
             : names_.Of(NameChange::Kind::kText, spelling);
}

bool Scrubber::Scrub(RawText& raw) {
  if (NamesCallees(id_)) {
    RenameLostCallees(raw);
    return true;
  }
  const bool has_xlas_name =
      id_ != AttributeId::kUnknown ||
      FindOldAttribute(raw.name, SchemaOf(owner_.opcode), owner_.opcode);
  if ((has_xlas_name && IsXlaText(raw.text)) ||
      !RemoveUnlessKept(ContentKind::kOtherText))
    return true;
  if (!raw.references.empty()) {
    LeaveOnlyReferences(raw);
    return true;
  }
  if (id_ == AttributeId::kUnknown ||
      !SchemaOf(owner_.opcode).required().Contains(id_)) {
    return false;
  }
  // An unknown word or field reads back as raw text again.
  const std::string word = names_.Of(NameChange::Kind::kText, raw.text);
  raw.text = raw.text.starts_with('{') ? Cat("{", word, "=0}") : word;
  return true;
}

// The text is a name or a list of them, of which the module lacks at least one.
void Scrubber::RenameLostCallees(RawText& raw) {
  std::string list;
  for (const auto name : absl::StrSplit(
           raw.text, absl::ByAnyChar("{}%, \t\r\n"), absl::SkipEmpty())) {
    Append(&list, list.empty() ? "%" : ", %",
           names_.Of(NameChange::Kind::kComputation, ToStd(name)));
  }
  raw.text = raw.text.starts_with('{') ? Cat("{", list, "}") : list;
}

// Reduces the text to the names in it, since those are edges of the graph.
void Scrubber::LeaveOnlyReferences(RawText& raw) {
  raw.name = names_.Of(NameChange::Kind::kText, raw.name);
  raw.text = "{";
  for (RawText::Reference& reference : raw.references) {
    const std::string_view name =
        std::visit([](auto part) { return part.name(); }, reference.target);
    raw.text += raw.text.size() == 1 ? "%" : ", %";
    reference.offset = raw.text.size();
    reference.size = name.size();
    raw.text += name;
  }
  raw.text += '}';
}

}  // namespace hlo::internal
