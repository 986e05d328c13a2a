// The steps that edits are made of. None checks anything.

#ifndef HLO_EDITOR_INTERNAL_MODULE_WRITER_H_
#define HLO_EDITOR_INTERNAL_MODULE_WRITER_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/builder/builder.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/graph_index.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

class ModuleWriter {
 public:
  // Returns the module's writer, and makes it on the first call.
  static ModuleWriter& Of(ModuleData& module);

  explicit ModuleWriter(ModuleData& module);

  GraphIndex& index() const { return index_; }
  Builder& builder() { return builder_; }

  std::string UnusedName(std::string_view stem);
  // Returns whether `instruction` is not the root, and nothing refers to it.
  bool IsUnused(Instruction instruction) const;

  // Adds a computation with a placeholder for its root.
  Computation AddComputation(std::string_view name);
  // Enters a finished record. A parameter must have the next number, and the
  // callees must come before the parent.
  Instruction Add(InstructionRecord& record);
  // Erasing a caller also calls FollowCalls(). Unlink() is Erase() without the
  // update to the list of parameters.
  void Erase(Instruction instruction);
  void Unlink(Instruction instruction);
  void Erase(Computation computation);
  void SetRoot(Instruction root);
  // Each brings the rest of the module in line with a change to an instruction.
  void FollowShape(Instruction instruction);
  void FollowCallees(Instruction caller);
  void FollowOperands(Instruction user);
  // Puts each computation on the thread of the async-start that runs it, after
  // calls have changed. It may invalidate spans of the module's lists.
  void FollowCalls();
  // Notes that a computation's thread was set, so calls may now cross threads.
  void FollowThread() { may_cross_threads_ = true; }

  // These return, in order, those of `needed` and of all that they depend on
  // that do not come before `position`. If `position` is among them, it is the
  // first.
  std::vector<Instruction> NotBefore(
      Instruction position, absl::Span<const Instruction> needed) const;
  std::vector<Computation> NotBefore(
      Computation position, absl::Span<const Computation> needed) const;
  // Moves all that NotBefore() gives, which must not include `position`.
  void PlaceBefore(Instruction position, absl::Span<const Instruction> needed);
  void PlaceBefore(Computation position, absl::Span<const Computation> needed);

 private:
  void MoveRoot(Instruction root);
  // Returns the header's entry layout, to change it. The result is null unless
  // `computation` is the entry and the header has its layout.
  ProgramShape* EntryLayout(Computation computation);

  ModuleData& module_;
  GraphIndex& index_;
  std::shared_ptr<ProgramShape> entry_layout_;
  Builder builder_;
  // This is false only if each callee is known to be on the thread that its
  // caller runs it on.
  bool may_cross_threads_ = true;
  absl::flat_hash_map<std::string, int64_t> last_suffixes_;  // Keyed by stem.
  // The placeholder roots, by the id of their computation.
  absl::flat_hash_map<uint32_t, Instruction> placeholders_;
};

// Changes an integer attribute that is there.
void SetNumber(InstructionRecord& record, AttributeKey<int64_t> key,
               int64_t number);
// Numbers a parameter that is about to be appended to its parent's list.
void GiveNextNumber(InstructionRecord& parameter);

// Returns an equal value that does not depend on the module that `value` came
// from, unless it refers to a part of it.
AttributeValue Detached(const AttributeValue& value);

// Copies the entries and their text into `arena`.
absl::Span<const MetadataEntry> StoreMetadata(MetadataEntries entries,
                                              Arena& arena);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_MODULE_WRITER_H_
