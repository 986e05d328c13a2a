// The checks that verifier.cc runs, a file for each group.

#ifndef HLO_VERIFIER_INTERNAL_CHECKS_H_
#define HLO_VERIFIER_INTERNAL_CHECKS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/fault.h"
#include "hlo/infer/internal/message.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/verifier/internal/reporter.h"
#include "hlo/verifier/verifier.h"

namespace hlo::internal {

class ShapeTable;

// The first thing that a check found wrong, if anything.
using Finding = std::optional<Fault>;

template <typename... Values>
Fault FaultAt(DiagnosticCode code, Part part, std::string_view text,
              const Values&... values) {
  return {.code = code, .part = part, .message = Say(text, values...)};
}

inline Fault WithNoteAt(Instruction other, Fault fault) {
  fault.other = other;
  return fault;
}

inline Fault AsWarning(Fault fault) {
  fault.severity = Severity::kWarning;
  return fault;
}

inline bool IsError(const Finding& finding) {
  return finding && finding->severity == Severity::kError;
}

// The devices that the header promises. A count of 1 promises nothing.
struct DeviceCounts {
  int64_t replicas = 1;
  int64_t partitions = 1;
};

// dialect.cc: text that was kept without being understood.
Fault UnknownOpcodeFault(Instruction instruction);
Finding CheckUnderstood(Attribute attribute, const AttributeSchema& schema);
Finding CheckMetadataFields(const InstructionRecord& instruction);
// Also that it is valid and bounded. `shape` is not a tuple. A wrong layout is
// a warning, since only some uses of a shape give its layout any effect.
Finding CheckLeafShape(const Shape& shape, Part part);

// operations.cc. These two depend only on what their verdicts are cached by:
// opcode, shapes, callees' signatures and the opcode's own attributes.
//
// `operation` is the instruction as the shape rules see it. Sets `inferred` if
// its rule gives a shape.
Finding CheckOperation(Operation& operation, const VerifyOptions& options,
                       Inferred& inferred);
// collectives.cc. `operation` has passed its rule.
Finding CheckParticipants(const Operation& operation, DeviceCounts devices);

// The rest of operations.cc: what the names and options of a call promise.
Finding CheckComposite(Instruction call);
Finding CheckCustomCallTarget(Instruction custom_call);
Finding CheckOrigin(const Origin& origin, const Shape& shape);

// The rest of collectives.cc. `first` is the first all-reduce of the module.
Finding CheckAllReduce(Instruction all_reduce, Instruction first);

// meshes.cc. Each says what is wrong with the mesh or its axes, if there is
// one.
std::optional<std::string> ProblemWithMesh(const ReplicaGroups& groups);
std::optional<std::string> ProblemWithMesh(const Sharding& sharding);
// Its place among the axes of the mesh.
size_t AxisNumber(const Mesh& mesh, const AxisRef& axis);

// shardings.cc.
Finding CheckSharding(const Sharding& sharding, const Shape& shape,
                      DeviceCounts devices);
// Tiles that cut no dimension, with one kind of subgroup, are another way to
// write `{replicated}` or `{manual}`. This gives that kind.
std::optional<Sharding::Kind> CollapsedKind(const Sharding& tiled);

// sharding_agreement.cc. Of a `while` or a `conditional`, and of the values
// that become its result.
Finding CheckShardingsAgree(Instruction instruction);

// aliasing.cc.
Finding CheckOperandAliases(Instruction instruction,
                            const VerifyOptions& options);
Finding CheckParameterAliases(const Module& module,
                              const VerifyOptions& options);
Finding CheckBufferDonors(const Module& module);

// header.cc. The entry's parameters and root have valid shapes.
void CheckHeader(const Module& module, const ShapeTable& shapes,
                 const VerifyOptions& options, Reporter& reporter);

// async.cc.
bool IsAsyncBody(Computation computation);
void CheckAsyncPairs(Computation computation, Reporter& reporter);
// `transfers` holds the module's sends and receives.
void CheckHostChannels(absl::Span<const Instruction> transfers,
                       Reporter& reporter);

// late_binding.cc. Whether async sugar made `wrapped` of a start that leaves a
// part of it to an update or the done.
bool IsCompletedLater(Instruction wrapped);
// By `done`, the operands and the result of `wrapped` have all been bound.
Finding CheckAllBound(Instruction done, Computation wrapped,
                      const VerifyOptions& options);

// buffers.cc.
bool IsBufferCall(Instruction custom_call);
void CheckBuffers(const Module& module, Reporter& reporter);

// Whether the `T(...)` of an iota is a permutation of its dimensions.
inline bool HasValidOrder(const DeviceList& list) {
  return list.iota_permutation.size() == list.iota_dimensions.size() &&
         IsPermutation(list.iota_permutation);
}

inline bool IsFused(Computation computation) {
  const auto callers = computation.callers();
  return !callers.empty() && callers.front().opcode() == Opcode::kFusion;
}

inline bool HasFrontendAttribute(Instruction instruction,
                                 std::string_view key) {
  const auto* attributes = instruction.Get(attr::kFrontendAttributes);
  return attributes != nullptr && attributes->contains(key);
}

inline bool IsCustomCall(Instruction instruction, std::string_view target) {
  const std::string* written = instruction.Get(attr::kCustomCallTarget);
  return written != nullptr && *written == target;
}

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_CHECKS_H_
