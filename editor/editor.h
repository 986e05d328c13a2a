// Builds and changes modules:
//
//   Editor editor(module);
//   absl::StatusOr<Instruction> copy =
//       editor.AddInstruction(x.parent(), Opcode::kCopy, {x});
//   if (copy.ok()) status = editor.ReplaceAllUses(x, *copy);
//
// After every edit the module is a graph that prints and can be read back. An
// edit that would break this gives InvalidArgument and changes nothing. Whether
// shapes and attributes make sense together is left to Verify(), so that a
// rewrite may pass through states in which they do not.
//
// What XLA derives follows an edit: the shapes of `send`, `add-dependency` and
// their like, and the thread of all that an async-start runs.
//
// The first edit indexes the module. After that, time depends on the operands
// and users that an edit touches, and not on the size of the module, unless it
// moves a computation to another thread.
//
// Handles survive edits, but spans do not: copy instructions() or users() to
// edit in a loop over them. No other thread may use a module during an edit.

#ifndef HLO_EDITOR_EDITOR_H_
#define HLO_EDITOR_EDITOR_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"

namespace hlo {

// Returns a module whose entry, `main`, is as AddComputation() makes it.
// Characters that a name may not have become `_`.
Module NewModule(std::string_view name = "module");

// Returns an independent copy, with the same order and the same source ranges.
Module Clone(const Module& module);

struct InstructionOptions {
  Attributes attributes = {};
  // If the shape is absent, it is inferred.
  std::optional<Shape> shape = {};
  // The name must be unused in the computation. If it is empty, one is made
  // from the opcode.
  std::string name = {};
  Metadata metadata = {};
};

// Says whether a replacement must be Compatible() with what it replaces.
enum class ShapeChange : uint8_t { kRefuse, kAllow };

// An editor is a light handle. A module may have many, and they stay valid if
// it is moved.
class Editor {
 public:
  explicit Editor(Module& module);

  // ---- Adding ----

  // No computation is ever empty, so a new one holds `() tuple()`, which the
  // first instruction displaces. Until SetRoot(), the root is the last
  // instruction that was added. If `name` is empty, one is made.
  absl::StatusOr<Computation> AddComputation(std::string_view name = {});

  // The new instruction goes at the end, and moves up when something earlier
  // comes to use it.
  absl::StatusOr<Instruction> AddInstruction(
      Computation computation, Opcode opcode,
      absl::Span<const Instruction> operands,
      const InstructionOptions& options = {});
  // The new parameter gets the next number.
  absl::StatusOr<Instruction> AddParameter(Computation computation,
                                           const Shape& shape,
                                           std::string_view name = {});
  absl::StatusOr<Instruction> AddConstant(Computation computation,
                                          Literal value,
                                          std::string_view name = {});

  // These add a copy under a new name, with the same operands and callees.
  // Importer copies with others, and between modules.
  absl::StatusOr<Instruction> Clone(Instruction instruction);
  absl::StatusOr<Computation> Clone(Computation computation);

  // ---- Rewiring ----

  absl::Status ReplaceOperand(Instruction user, size_t index,
                              Instruction replacement,
                              ShapeChange change = ShapeChange::kRefuse);
  // Replaces `old` as the root, and in every user but `replacement` itself.
  absl::Status ReplaceAllUses(Instruction old, Instruction replacement,
                              ShapeChange change = ShapeChange::kRefuse);
  // Hands over the uses, the control edges and the place in the order, and
  // erases `old`. The replacement keeps its own name and attributes. If it has
  // no metadata and is no parameter, it takes that of `old`.
  absl::Status Replace(Instruction old, Instruction replacement,
                       ShapeChange change = ShapeChange::kRefuse);
  // Unless `instruction` is before `position` already, moves it to just there,
  // along with whatever it depends on.
  absl::Status MoveBefore(Instruction instruction, Instruction position);

  // Puts copies of the instructions that a call or a fusion runs in its place,
  // and returns what now stands for its result. They take over its control
  // edges, but not its attributes. The callee is erased if nothing else calls
  // it. What an async-start runs must remain one operation.
  absl::StatusOr<Instruction> Inline(Instruction caller);

  // The module's entry_computation_layout follows every change to the entry's
  // parameters and root, in place.
  absl::Status SetRoot(Instruction instruction);
  // Drops what the header said of the old entry's parameters and result.
  absl::Status SetEntry(Computation computation);

  // ---- Properties ----

  absl::Status Rename(Instruction instruction, std::string_view name);
  absl::Status Rename(Computation computation, std::string_view name);
  absl::Status RenameModule(std::string_view name);
  // Returns a legal name like `stem` that no instruction or computation has.
  std::string UnusedName(std::string_view stem);

  absl::Status SetShape(Instruction instruction, const Shape& shape);
  absl::Status SetMetadata(Instruction instruction, const Metadata& metadata);

  // An attribute of another dialect is AttributeId::kUnknown with a RawText.
  absl::Status SetAttribute(Instruction instruction, AttributeId id,
                            const AttributeValue& value);
  absl::Status SetAttribute(Computation computation, AttributeId id,
                            const AttributeValue& value);
  absl::Status SetModuleAttribute(AttributeId id, const AttributeValue& value);

  // These overloads take typed values, as in
  // SetAttribute(sum, attr::kDimensions, {0}).
  template <typename Owner, typename T>
  absl::Status SetAttribute(Owner owner, AttributeKey<T> key,
                            std::type_identity_t<T> value) {
    return SetAttribute(owner, key.id, AttributeValue(std::move(value)));
  }
  template <typename T>
  absl::Status SetModuleAttribute(AttributeKey<T> key,
                                  std::type_identity_t<T> value) {
    return SetModuleAttribute(key.id, AttributeValue(std::move(value)));
  }

  // These take a name, so that they reach attributes of other dialects too.
  // AttributeName() gives the name of an id. It is no error if the attribute is
  // not there.
  absl::Status RemoveAttribute(Instruction instruction, std::string_view name);
  absl::Status RemoveAttribute(Computation computation, std::string_view name);
  void RemoveModuleAttribute(std::string_view name);
  // Removes all metadata, that of shardings too, the stack frames, and the
  // attributes for which IsDebugInformation().
  void RemoveDebugInformation();

  // ---- Erasing ----

  // Nothing may refer to `instruction`, and it may not be the root. Of the
  // parameters, only the last may go, and its callers stay as they are.
  absl::Status Erase(Instruction instruction);
  // Nothing may call `computation`, and it may not be the entry.
  absl::Status Erase(Computation computation);

  // The next two also update all that refers to a position: aliases, shardings
  // and the header. What they leave unused inside a fusion is erased too, since
  // the fusion would be invalid. Their time depends on the computations they
  // change.

  // Erases any unused parameters of one computation. The later ones are
  // renumbered, and each call, fusion or async-start of it loses those
  // operands. It is refused if there is any other caller, such as a loop.
  absl::Status EraseParameters(absl::Span<const Instruction> parameters);
  // Erases elements from `tuple` and from all that must agree with it: a loop's
  // state, the parameters and roots of callees, copies, and tuples that hold
  // it. The elements may be read only to be put back, as a loop does with state
  // that it does not use. It is refused if a sort, a custom call or the like
  // makes or takes the tuple.
  absl::Status EraseTupleElements(Instruction tuple,
                                  absl::Span<const int64_t> indices);

  // Erases the instructions that no root needs and the computations that the
  // entry does not reach, and returns how many instructions went. It keeps
  // parameters, and whatever has a control edge or may have a side effect.
  size_t RemoveDeadCode();

 private:
  internal::ModuleData* module_;
};

}  // namespace hlo

#endif  // HLO_EDITOR_EDITOR_H_
