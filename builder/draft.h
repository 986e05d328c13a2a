// Drafts describe instructions and computations that the builder has yet to
// make. All that a draft points to must last as long as the module.

#ifndef HLO_BUILDER_DRAFT_H_
#define HLO_BUILDER_DRAFT_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"

namespace hlo::internal {

struct Draft {
  // Returns the draft of an existing instruction, to change or copy it.
  static Draft Of(Instruction instruction);

  void SetOpcode(Opcode value) {
    opcode = value;
    schema = &SchemaOf(value);
  }
  // The schema must allow `attribute`, and the draft must not have it yet.
  void Add(Attribute attribute) {
    seen.Insert(Access::Record(attribute).attribute);
    attributes.push_back(attribute);
  }
  void SetAttributes(absl::Span<const Attribute> all);
  void Remove(AttributeId id);
  bool Has(AttributeId id) const { return seen.Contains(id); }
  template <typename T>
  const T* Get(AttributeKey<T> key) const {
    const AttributeValue* value =
        Has(key) ? FindOrDefault(attributes, *schema, key) : nullptr;
    return value == nullptr ? nullptr : value->template As<T>();
  }

  const AttributeSchema* schema = nullptr;
  AttributeSet seen;
  std::vector<Attribute> attributes;
  std::vector<Instruction> operands;
  PaddedText name;
  const ShapeRecord* shape = nullptr;  // If null, it is inferred.
  Opcode opcode = Opcode::kUnknown;
  Opcode wrapped = Opcode::kUnknown;  // The `add` of `add-start`.
  std::string_view opcode_text;       // Required only for kUnknown.
  absl::Span<const MetadataEntry> metadata;
  SourceRange range;
  InstructionRecord* original = nullptr;  // Set by Of().
};

struct ComputationDraft {
  ComputationRecord* computation = nullptr;
  std::vector<Instruction> instructions;
  std::vector<std::pair<int64_t, Instruction>> parameters;
};

}  // namespace hlo::internal

#endif  // HLO_BUILDER_DRAFT_H_
