// A module, and the handles through which it is read:
//
//   for (Instruction instruction : module.entry().instructions()) {
//     if (auto* groups = instruction.Get(attr::kReplicaGroups)) ...
//   }
//
// Everything was validated when it was read, so no access fails. Reading is
// thread-safe. Only an Editor changes a module.
//
// Handles, and the names, shapes and values that they return, last as long as
// the module, even if it is moved. A span is good until the next edit.

#ifndef HLO_IR_MODULE_H_
#define HLO_IR_MODULE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"

namespace hlo {

class Module;

namespace internal {

struct ComputationRecord;
struct InstructionRecord;
struct ModuleData;

// Gives Get() and Has() to a class that has attributes() and Find().
template <typename Owner>
class WithAttributes {
 public:
  // Returns the value as written, or else its default. The result is null if
  // there is neither, or if the value is of another dialect and was kept as
  // RawText.
  template <typename T>
  const T* Get(AttributeKey<T> key) const {
    const AttributeValue* value = owner().Find(key.id);
    return value == nullptr ? nullptr : value->template As<T>();
  }

  // Returns whether the attribute was written. A default does not count.
  bool Has(AttributeId id) const {
    for (const Attribute attribute : owner().attributes()) {
      if (attribute.id() == id) return true;
    }
    return false;
  }

  bool operator==(const WithAttributes&) const = default;

 private:
  const Owner& owner() const { return static_cast<const Owner&>(*this); }
};

}  // namespace internal

class Instruction : public internal::WithAttributes<Instruction> {
 public:
  // Returns the name as written, without `%`. Two computations may use the same
  // name; the printer makes names unique.
  std::string_view name() const;
  Opcode opcode() const;
  // Returns OpcodeName(opcode()), or what was written if the opcode is
  // kUnknown.
  std::string_view opcode_name() const;
  const Shape& shape() const;
  Computation parent() const;
  bool is_root() const;

  absl::Span<const Instruction> operands() const;
  // Returns each user once, in text order until the module is edited. The first
  // use of this, control_successors(), callers() or a lookup by name indexes
  // the module.
  absl::Span<const Instruction> users() const;
  absl::Span<const Instruction> control_predecessors() const;
  absl::Span<const Instruction> control_successors() const;
  // Returns the computations that it names. A loop's body comes before its
  // condition; branches are in order.
  std::vector<Computation> callees() const;
  // Returns the root of the computation that an async-start, -update or -done
  // runs, and nothing for any other instruction.
  std::optional<Instruction> async_wrapped() const;

  // Returns the attributes that were written, apart from the metadata. A
  // parameter's number and a constant's value are attr::kParameterNumber and
  // attr::kLiteral.
  absl::Span<const Attribute> attributes() const;
  // Works as Get(), but returns the value without its type.
  const AttributeValue* Find(AttributeId id) const;

  Metadata metadata() const;
  // Returns metadata().op_name without a copy.
  std::string_view op_name() const;
  // Returns the frames from the module's tables, innermost first. If they have
  // no entry for its stack_frame_id, source_file and source_line make one
  // frame.
  std::vector<StackFrame> stack_frames() const;

  // Returns its range in the module's source(), from its name to its last
  // attribute. There is none for what an Editor made.
  std::optional<SourceRange> source_range() const;
  std::optional<SourcePosition> source_position() const;

  // Returns a number below the module's instruction_id_limit(), for indexing
  // side tables.
  uint32_t id() const;
  // An erased instruction can still be read, but is in no list.
  bool is_erased() const;

  bool operator==(const Instruction&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, Instruction instruction) {
    return H::combine(std::move(state), instruction.record_);
  }

 private:
  friend struct internal::Access;

  explicit Instruction(internal::InstructionRecord* record) : record_(record) {}

  internal::InstructionRecord* record_;
};

class Computation : public internal::WithAttributes<Computation> {
 public:
  std::string_view name() const;
  // Returns the Module that owns it now. The reference does not follow a move.
  const Module& module() const;
  bool is_entry() const;
  // The thread is "main" unless the text says otherwise.
  std::string_view execution_thread() const;

  // Returns the instructions in text order, in which each follows all that it
  // refers to. There is always at least one.
  absl::Span<const Instruction> instructions() const;
  // Returns the instructions in XLA's order: depth first from each instruction
  // that has no user.
  std::vector<Instruction> PostOrder() const;
  // Returns the parameters in the order of their numbers.
  absl::Span<const Instruction> parameters() const;
  Instruction root() const;
  ProgramShape signature() const;
  std::optional<Instruction> FindInstruction(std::string_view name) const;

  // These list each caller or callee once.
  absl::Span<const Instruction> callers() const;
  std::vector<Computation> callees() const;

  absl::Span<const Attribute> attributes() const;
  const AttributeValue* Find(AttributeId id) const;

  // Returns the range of its name in the module's source().
  std::optional<SourceRange> source_range() const;
  std::optional<SourcePosition> source_position() const;

  // Returns a number below the module's computation_id_limit().
  uint32_t id() const;
  bool is_erased() const;

  bool operator==(const Computation&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, Computation computation) {
    return H::combine(std::move(state), computation.record_);
  }

 private:
  friend struct internal::Access;

  explicit Computation(internal::ComputationRecord* record) : record_(record) {}

  internal::ComputationRecord* record_;
};

// An attribute or value of another dialect, kept as it was written.
struct RawText {
  // A name in the text that is an instruction or computation. It is printed as
  // its target is named then, and orders the module as an operand would.
  struct Reference {
    size_t offset;  // Where the name starts in `text`, after any `%`.
    size_t size;
    std::variant<Instruction, Computation> target;

    bool operator==(const Reference&) const = default;
  };

  std::string name;  // The attribute's key.
  std::string text;
  std::vector<Reference> references;  // Sorted by offset.

  bool operator==(const RawText&) const = default;
};

// Owns its computations and instructions. A module that was moved from may only
// be assigned to or destroyed.
class Module : public internal::WithAttributes<Module> {
 public:
  Module(Module&&) noexcept;
  Module& operator=(Module&&) noexcept;
  ~Module();

  std::string_view name() const ABSL_ATTRIBUTE_LIFETIME_BOUND;
  Computation entry() const;
  // Returns the computations in text order, in which each follows those that it
  // calls.
  absl::Span<const Computation> computations() const
      ABSL_ATTRIBUTE_LIFETIME_BOUND;
  // Returns the computations in XLA's order: callees first, from each
  // computation that has no caller.
  std::vector<Computation> PostOrder() const;

  std::optional<Computation> FindComputation(std::string_view name) const;
  // If several computations use the name, returns the first instruction in the
  // text that has it.
  std::optional<Instruction> FindInstruction(std::string_view name) const;

  // Returns the attributes of the header, such as attr::kNumPartitions.
  absl::Span<const Attribute> attributes() const ABSL_ATTRIBUTE_LIFETIME_BOUND;
  const AttributeValue* Find(AttributeId id) const
      ABSL_ATTRIBUTE_LIFETIME_BOUND;
  const StackFrameTables& stack_frame_tables() const
      ABSL_ATTRIBUTE_LIFETIME_BOUND;

  // These return the whole file that it was read from, and its header's place
  // there.
  const Source& source() const ABSL_ATTRIBUTE_LIFETIME_BOUND;
  std::optional<SourceRange> source_range() const;

  size_t instruction_count() const;
  uint32_t instruction_id_limit() const;
  uint32_t computation_id_limit() const;

 private:
  friend struct internal::Access;

  explicit Module(std::unique_ptr<internal::ModuleData> data);

  std::unique_ptr<internal::ModuleData> data_;
};

}  // namespace hlo

#endif  // HLO_IR_MODULE_H_
