// A change to instructions that exist, put to the builder before it is made.
// Shapes that follow from it are in place at once, so that their users can be
// tried too, and are put back unless Apply() is called.

#ifndef HLO_EDITOR_INTERNAL_REVISION_H_
#define HLO_EDITOR_INTERNAL_REVISION_H_

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "hlo/editor/internal/module_writer.h"

namespace hlo::internal {

class Revision {
 public:
  explicit Revision(ModuleData& module) : writer_(ModuleWriter::Of(module)) {}
  Revision(const Revision&) = delete;
  ~Revision();

  absl::Status TryShape(Instruction instruction, const Shape& shape);
  absl::Status TryAttributes(Instruction instruction,
                             absl::Span<const Attribute> attributes);
  // The caller changes the operands themselves.
  absl::Status TryOperand(Instruction user, size_t index,
                          Instruction replacement);
  absl::Status TryUses(absl::Span<const Instruction> users, Instruction old,
                       Instruction replacement);
  void Apply();

 private:
  absl::Status Try(Draft draft);

  ModuleWriter& writer_;
  std::optional<std::pair<Instruction, Instruction>> replaced_;  // Old, new.
  // Each as it will be, but for its shape, which is the one to put back.
  std::vector<Draft> changes_;
};

absl::Status DerivedShapeRefusal(Opcode opcode, const Shape& derived);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_REVISION_H_
