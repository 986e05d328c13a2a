// The builder makes every instruction, whether it comes from text, a proto or
// an edit. So whatever one of them can make the others can too, and it reads
// back. It refuses only what XLA could not represent; the rest is the
// verifier's.

#ifndef HLO_BUILDER_BUILDER_H_
#define HLO_BUILDER_BUILDER_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/builder/draft.h"
#include "hlo/infer/internal/fault.h"

namespace hlo::internal {

class Builder {
 public:
  explicit Builder(ModuleData& module) : module_(module) {}

  // Checks a draft against its row of opcodes.def, and fills in what may be
  // left out: defaults, the shape, and the hidden computation of `op-start`. A
  // shape that follows from the data replaces the one given. Returns false on
  // failure, and fault() then says why.
  bool Complete(Draft& draft);
  // Returns whether Complete() could change its answer if an operand's shape
  // changed.
  static bool DependsOnOperands(Instruction instruction);
  // Returns the last failure. It names a part of the instruction, which the
  // caller turns into a location for its message.
  const Fault& fault() const { return fault_; }

  // Makes the record of a complete draft, and enters it in no list.
  InstructionRecord* Store(const Draft& draft, ComputationRecord* parent);
  // Records the start of an async instruction's chain. Call it again when the
  // instruction's callee or first operand changes.
  HLO_OUT_OF_LINE void TrackAsync(Instruction link);
  const ShapeRecord* Intern(const Shape& shape);
  bool IsInterned(const Shape& shape) const { return shapes_.contains(shape); }

  // These two build the computations of a module that is being read. Close()
  // appends a computation, which must have an instruction, and empties the
  // draft; its root is the last unless one was set. If it fails, the fault's
  // `other` is the misnumbered parameter.
  InstructionRecord* Add(const Draft& draft, ComputationDraft& into);
  bool Close(ComputationDraft& draft);

  // Puts all that an async-start runs, however indirectly, on its thread.
  // Returns the computations that had named another.
  std::vector<Computation> SpreadThreads(absl::Span<const Computation> all);

 private:
  HLO_COLD bool Refuse(DiagnosticCode code, Part part, std::string message,
                       std::optional<Instruction> other = std::nullopt);
  HLO_COLD bool Malformed(Part part, std::string message,
                          std::optional<Instruction> other = std::nullopt);
  HLO_COLD bool RefuseByRow(const Draft& draft);
  HLO_OUT_OF_LINE void AddEmptyDimensions(Draft& draft);
  HLO_OUT_OF_LINE bool InferResultShape(Draft& draft);

  // opcode_rules.cc
  bool ApplyOpcodeRules(Draft& draft);
  HLO_OUT_OF_LINE bool DeriveShape(Draft& draft);
  HLO_OUT_OF_LINE void MapOverAllDimensions(Draft& draft);
  HLO_OUT_OF_LINE bool CheckConditional(const Draft& draft);
  HLO_OUT_OF_LINE bool CheckLayoutConstraints(const Draft& draft);
  HLO_OUT_OF_LINE bool CheckReplication(const Draft& draft);
  HLO_OUT_OF_LINE bool CheckConstant(const Draft& draft);

  // async.cc
  HLO_OUT_OF_LINE bool CompleteAsyncStart(Draft& draft);
  HLO_OUT_OF_LINE bool CompleteAsyncLink(Draft& draft);
  bool WrapOperation(Draft& draft);

  ModuleData& module_;
  absl::flat_hash_map<Shape, const ShapeRecord*> shapes_;
  Fault fault_;
};

// Returns the async-start that runs `callee`, if any. There can be only one.
std::optional<Instruction> AsyncStartOf(Computation callee);

// Returns, by computation id, the async-start on whose thread each computation
// runs, or null. Where several reach a computation the last wins, as in XLA.
std::vector<InstructionRecord*> EnclosingAsyncStarts(
    absl::Span<const Computation> all);

}  // namespace hlo::internal

#endif  // HLO_BUILDER_BUILDER_H_
