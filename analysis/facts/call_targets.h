// The table of the custom-call targets that XLA, JAX and their public libraries
// define.

#ifndef HLO_ANALYSIS_FACTS_CALL_TARGETS_H_
#define HLO_ANALYSIS_FACTS_CALL_TARGETS_H_

#include <cstdint>
#include <string_view>

#include "hlo/ir/module.h"

namespace hlo::internal {

enum class TargetKind : uint8_t {
  // The table lacks it, so it is the user's own or of a later release.
  kUnknown,
  // It computes nothing, and tells the partitioner something.
  kPartitioningMarker,
  // It computes nothing, and tells another part of the compiler something.
  kMarker,
  // It is a routine of the compiler, its runtime or a vendor's library.
  kLibrary,
  // It runs code that the user wrote, which its backend config holds.
  kKernel,
};

// What a custom call does, where an analysis has a rule for that.
enum class Routine : uint8_t {
  kOther,
  // These enter and leave the body of a `shard_map`.
  kToLocalShape,
  kToGlobalShape,
  kMoveToHost,
  kMoveToDevice,
  kHostCallback,
  kSort,
  kTopK,
  kTriangularSolve,
  kCholesky,
  kLu,
  kQr,
  // It multiplies out the reflectors that kQr left.
  kHouseholderProduct,
  // From here on, it is made of matrix products.
  kGemm,
  kGroupedGemm,
  kBlockScaledDot,
  kConvolution,
  kConvolutionInputGradient,
  kConvolutionKernelGradient,
  kCudnnAttention,
  kCudnnAttentionGradient,
  kEngineAttention,
  kEngineAttentionGradient,
};

// Returns kOther also for what is no custom call.
Routine RoutineOf(Instruction instruction);

// The name must match a row exactly.
TargetKind KindOfTarget(std::string_view target);

// Whether it is a custom call to a marker of either kind, such as `Sharding`.
bool IsMarker(Instruction instruction);
bool IsPartitioningMarker(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_CALL_TARGETS_H_
