// The tools that every rewrite of Upgrade() needs, and the rewrites.

#ifndef HLO_PASSES_UPGRADE_INTERNAL_REWRITER_H_
#define HLO_PASSES_UPGRADE_INTERNAL_REWRITER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Rewrites one instruction at a time. The first failure sticks: later steps do
// nothing and return a stand-in, so a rewrite reads as straight-line code.
class Rewriter {
 public:
  explicit Rewriter(Module& module)
      : editor_(module), old_(module.entry().root()) {}

  // Runs `rewrite` on `old`. If it fails, what it added is erased.
  absl::Status Run(Instruction old, void (*rewrite)(Rewriter&, Instruction));

  void Fail(std::string_view reason);
  Shape OrFail(absl::StatusOr<Shape> shape);

  // A helper just before the old instruction, with its metadata and device,
  // and a name that ends in `role`.
  Instruction Add(std::string_view role, Opcode opcode,
                  absl::Span<const Instruction> operands, const Shape& shape,
                  Attributes attributes = {});
  // Element `index` of a tuple.
  Instruction AddElement(std::string_view role, Instruction tuple,
                         int64_t index);

  // The old instruction's attributes, without its control edges.
  Attributes OldAttributes() const;

  void SetOperand(size_t index, Instruction operand);
  void SetShape(const Shape& shape);
  void SetUsesTo(Instruction value);
  // `heir` takes the name, the control edges and the remaining uses.
  void ReplaceWith(Instruction heir);

  // Takes a pair of scalars of each type, and applies `opcode` to the first
  // pair. There is one such computation for each `stem` and `types`.
  Computation ScalarFunction(std::string_view stem,
                             const std::vector<ElementType>& types,
                             Opcode opcode, const Attributes& attributes = {});

 private:
  bool Check(absl::Status status);

  Editor editor_;
  Instruction old_;
  absl::Status status_;
  std::vector<Instruction> added_;
  absl::flat_hash_map<std::pair<Opcode, std::vector<ElementType>>, Computation>
      functions_;
};

using Rewrite = void (*)(Rewriter&, Instruction);

// Null if there is none for this opcode. A rewrite leaves a modern instruction
// alone.
Rewrite FindRewrite(Instruction instruction);

// Whether the value says no more than leaving the attribute out would, or is a
// freedom that XLA need not use.
bool IsHarmlessToDrop(Opcode opcode, Attribute attribute);

// Why today's XLA would refuse or misread it whatever is rewritten.
std::optional<std::string> FindObstacle(absl::Span<const Attribute> attributes);
std::optional<std::string> FindObstacle(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_PASSES_UPGRADE_INTERNAL_REWRITER_H_
