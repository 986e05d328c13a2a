// Small edits that passes put together. A refusal is kept in status(), and what
// is made after it is meaningless, so a pass asks once, at its end.

#ifndef HLO_PASSES_INTERNAL_COMPOSER_H_
#define HLO_PASSES_INTERNAL_COMPOSER_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Returns 1 if `type` is floating, since 0 would bring in infinities, and
// otherwise 0.
Literal PlainScalar(ElementType type);

class Composer {
 public:
  explicit Composer(Module& module) : module_(module), editor_(module) {}

  Editor& editor() { return editor_; }
  const absl::Status& status() const { return status_; }
  void Check(const absl::Status& status) { status_.Update(status); }

  // The values in `options` must come from a module, or be sure to read back.
  Instruction Add(Computation into, Opcode opcode,
                  absl::Span<const Instruction> operands,
                  const InstructionOptions& options = {});
  Instruction Element(Instruction tuple, int64_t index);
  // Returns a call of what an async-done waits for, if its start is known.
  std::optional<Instruction> CallFor(Instruction done);

  // Returns whether Filled() can make a value of `shape`.
  static bool CanFill(const Shape& shape);
  // Returns a value full of PlainScalar(). Those of one shape are shared.
  Instruction Filled(Computation into, const Shape& shape);

  // Works as Editor::Replace(), but drops the control edges of `old`. A start
  // that it finished goes with it.
  void Replace(Instruction old, Instruction replacement,
               ShapeChange change = ShapeChange::kRefuse);
  // Works as Replace(), and the replacement takes the name and metadata of
  // `old`.
  void ReplaceKeepingName(Instruction old, Instruction replacement,
                          ShapeChange change = ShapeChange::kRefuse);

  // Removes dead code, and the parameters that calls and fusions do not use.
  void Tidy();

 private:
  Instruction MakeFilled(Computation into, const Shape& shape);
  void DropControlEdges(Instruction instruction);

  Module& module_;
  Editor editor_;
  absl::Status status_;
  absl::flat_hash_map<std::pair<Computation, Shape>, Instruction> filled_;
};

}  // namespace hlo::internal

#endif  // HLO_PASSES_INTERNAL_COMPOSER_H_
