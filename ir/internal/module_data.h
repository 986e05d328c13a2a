// What the handles of module.h point to. Instructions get here through the
// builder.

#ifndef HLO_IR_INTERNAL_MODULE_DATA_H_
#define HLO_IR_INTERNAL_MODULE_DATA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/internal/stale_flag.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

class GraphIndex;
class ModuleWriter;

inline constexpr std::string_view kMainThread = "main";

// The most attributes that one instruction may have. Only those of other
// dialects could come near it.
inline constexpr size_t kMaxAttributes = std::numeric_limits<uint8_t>::max();

// A module shares one record among the uses of a spelling, and numbers them so
// that work on them can be cached in a vector.
struct ShapeRecord {
  Shape shape;
  uint32_t id;
};

struct AttributeRecord {
  AttributeValue value;
  AttributeId attribute;
  uint32_t id;
};

// With a known opcode, the number of operands fits opcodes.def and the required
// attributes are there, though their values may be RawText.
struct InstructionRecord {
  PaddedText name() const { return PaddedText({name_data, name_size}); }
  absl::Span<Instruction> operands() const {
    return {operand_data, operand_count};
  }
  absl::Span<const Attribute> attributes() const {
    return {attribute_data, attribute_count};
  }
  absl::Span<const MetadataEntry> metadata() const {
    return {metadata_data, metadata_count};
  }

  // `name` must last as long as the module.
  void SetName(PaddedText name) {
    name_data = name.data();
    name_size = static_cast<uint32_t>(name.size());
  }
  void SetOperands(absl::Span<const Instruction> operands, Arena& arena) {
    operand_data = arena.Copy(operands).data();
    operand_count = static_cast<uint32_t>(operands.size());
  }
  // There may be at most kMaxAttributes.
  inline void SetAttributes(absl::Span<const Attribute> attributes,
                            Arena& arena);
  // There may be at most kMaxAttributes entries. They and their text must last
  // as long as the module, and may be shared.
  void SetMetadata(absl::Span<const MetadataEntry> entries) {
    metadata_data = entries.data();
    metadata_count = static_cast<uint8_t>(entries.size());
  }

  const char* name_data = PaddedText().data();
  uint32_t name_size = 0;
  uint32_t id = 0;
  const ShapeRecord* shape = nullptr;
  ComputationRecord* parent = nullptr;
  Instruction* operand_data = nullptr;
  const Attribute* attribute_data = nullptr;
  const MetadataEntry* metadata_data = nullptr;
  SourceRange range;  // Empty if there is no text.
  uint32_t operand_count = 0;
  uint8_t attribute_count = 0;
  uint8_t metadata_count = 0;
  Opcode opcode = Opcode::kUnknown;
  // An attribute names a computation or an instruction, or is RawText, which
  // may. Graph walks look at no other instruction's attributes.
  bool has_references : 1 = false;
  bool is_erased : 1 = false;
  // Stands in for text with a syntax error. Its opcode is kUnknown.
  bool is_damaged : 1 = false;
  // With every bit named, a new record is written without being read first.
  uint8_t spare_bits : 5 = 0;
};
static_assert(sizeof(void*) != 8 || sizeof(InstructionRecord) == 72);

struct ComputationRecord {
  ModuleData* module = nullptr;
  std::string_view name;
  ArenaVector<Instruction> instructions;
  ArenaVector<Instruction> parameters;
  InstructionRecord* root = nullptr;
  // The last async-start to have called it, which may no longer do so.
  InstructionRecord* async_start = nullptr;
  absl::Span<const Attribute> attributes;
  SourceRange range;
  uint32_t id = 0;
  // After an edit, only Computation::instructions() has the true list.
  StaleFlag order_is_stale;
  // An Editor made it, and its root is whatever was added last.
  bool root_is_implicit = false;
  bool is_erased = false;
  // The computation had a syntax error, so its parameters and root may be wrong
  // or missing.
  bool is_damaged = false;
};

struct ModuleData {
  ModuleData();
  ~ModuleData();

  // Each returns a record that has its id and parent, and is in no list yet.
  InstructionRecord* NewInstruction(ComputationRecord* parent) {
    return new (arena.Allocate<InstructionRecord>(1))
        InstructionRecord{.id = instruction_id_limit++, .parent = parent};
  }
  ComputationRecord* NewComputation() {
    return arena.New<ComputationRecord>(
        {.module = this, .id = computation_id_limit++});
  }
  const ShapeRecord* AddShape(const Shape& shape);
  Attribute AddAttribute(AttributeId id, const AttributeValue& value);
  HLO_COLD void SetUnknownOpcode(const InstructionRecord& instruction,
                                 std::string_view spelling);
  // Appends the computations of `other`, as if they had been read next. `other`
  // must have no header, no edits and no unknown opcodes.
  void Absorb(std::unique_ptr<ModuleData> other);

  const Module* owner = nullptr;  // Null while it is being read.

  // Names and strings point into the source, its cleaned copy or the arena.
  Source source;
  // `source` with the text around the module blanked, at the same offsets. A
  // zero byte may follow the module, and a `}` close one that was cut short.
  Source parsed_text;
  // The module was a string with escapes. Each instruction starts at its offset
  // in `source`, but its text is only in `parsed_text`, and cannot be written
  // back.
  bool is_unescaped = false;
  // The text is in another language, so an instruction's range has no parts.
  bool is_translated = false;
  Arena arena;
  std::deque<ShapeRecord> shapes;
  std::deque<AttributeRecord> attribute_records;
  // The modules that Absorb() took in, which own records of this one.
  std::vector<std::unique_ptr<ModuleData>> absorbed;

  std::string_view name;
  SourceRange range;
  std::vector<Attribute> attributes;
  StackFrameTables stack_frame_tables;
  std::vector<Computation> computations;
  // After an edit, only Module::computations() has the true list.
  StaleFlag order_is_stale;
  ComputationRecord* entry = nullptr;
  uint32_t instruction_id_limit = 0;
  uint32_t computation_id_limit = 0;
  // The module had a syntax error. Only the verifier ever sees such a module.
  bool is_damaged = false;

  // The module was made around loose instructions, and its entry was made
  // before all else.
  bool is_lone_instruction = false;

  // Instructions of the text were left out, as they were not whole.
  bool lacks_instructions = false;

  // The proto that it was read from, if any, into which names and strings
  // point.
  Source proto;
  // The ids that parts had in the proto, indexed by their ids here.
  std::vector<int64_t> proto_computation_ids;
  std::vector<uint32_t> proto_instruction_ids;

  // The spellings of Opcode::kUnknown, by instruction id.
  absl::flat_hash_map<uint32_t, std::string_view> unknown_opcodes;
  // The start of each async chain, by the id of any of its links.
  absl::flat_hash_map<uint32_t, InstructionRecord*> async_starts;

  // Users, callers and names, built on first use.
  absl::once_flag index_built;
  std::shared_ptr<GraphIndex> index;
  // The state that the module's editors share. It is null until the first edit.
  std::shared_ptr<ModuleWriter> writer;
};

// Converts between handles and records.
struct Access {
  static Instruction Handle(InstructionRecord* record) {
    return Instruction(record);
  }
  static Computation Handle(ComputationRecord* record) {
    return Computation(record);
  }
  static Attribute Handle(const AttributeRecord* record) {
    return Attribute(record);
  }
  static Module Own(std::unique_ptr<ModuleData> data) {
    return Module(std::move(data));
  }

  static InstructionRecord& Record(Instruction handle) {
    return *handle.record_;
  }
  static ComputationRecord& Record(Computation handle) {
    return *handle.record_;
  }
  static const AttributeRecord& Record(Attribute handle) {
    return *handle.record_;
  }
  static ModuleData& Data(const Module& module) { return *module.data_; }

  // Returns whether `value` came from Borrow().
  static bool IsBorrowed(const AttributeValue& value) {
    return value.value_.use_count() == 0;
  }
  // Returns a value that sees later changes to `*value`.
  template <typename T>
  static AttributeValue LiveView(std::shared_ptr<T> value) {
    return AttributeValue(KindOf<T>::kKind, std::move(value));
  }
  // Returns a value that points to `value` without owning it, to save an
  // allocation.
  template <typename T>
  static AttributeValue Borrow(const T* value) {
    return AttributeValue(KindOf<T>::kKind, {std::shared_ptr<void>(), value});
  }
};

void InstructionRecord::SetAttributes(absl::Span<const Attribute> attributes,
                                      Arena& arena) {
  attribute_data = arena.Copy(attributes).data();
  attribute_count = static_cast<uint8_t>(attributes.size());
  has_references = std::ranges::any_of(attributes, [](Attribute attribute) {
    return CanHoldReferences(Access::Record(attribute).value.kind());
  });
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_MODULE_DATA_H_
