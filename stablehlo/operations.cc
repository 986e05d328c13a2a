#include "hlo/stablehlo/internal/operations.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/str_replace.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

using enum AttributeId;
using Op = Opcode;

constexpr AttributeRule OrZero(AttributeId id, std::string_view name) {
  return {id, name, {}, true};
}

constexpr AttributeRule kChannel = {kChannelId, "handle", "channel_id"};
constexpr AttributeRule kGroups = {kReplicaGroups, "replica_groups"};
constexpr AttributeRule kGlobalIds = {kUseGlobalDeviceIds,
                                      "use_global_device_ids"};
constexpr AttributeRule kPrecisions = {kOperandPrecision, "precision_config",
                                       "precision"};
constexpr AttributeRule kOneDimension = {kDimensions, "dimension", "dim"};
constexpr AttributeRule kFeature = {kFeatureIndex, "feature_index"};
constexpr AttributeRule kHostTransfer = {kIsHostTransfer, "is_host_transfer"};
constexpr AttributeRule kSorted = {kIndicesAreSorted, "indices_are_sorted"};
constexpr AttributeRule kLhsBatch = {kLhsBatchDims, "lhs_batching_dimensions"};
constexpr AttributeRule kRhsBatch = {kRhsBatchDims, "rhs_batching_dimensions"};
constexpr AttributeRule kLhsContracting = {kLhsContractingDims,
                                           "lhs_contracting_dimensions"};
constexpr AttributeRule kRhsContracting = {kRhsContractingDims,
                                           "rhs_contracting_dimensions"};

// An elementwise operation that has its opcode's name and no attribute needs no
// row.
// clang-format off
constexpr OperationInfo kOperations[] = {
    {"add_dependency", Op::kAddDependency},
    {"after_all", Op::kAfterAll},
    {"all_gather", Op::kAllGather, {{kChannel, kGroups, {kDimensions, "all_gather_dim"}, kGlobalIds}}},
    {"all_reduce", Op::kAllReduce, {{kChannel, kGroups, kGlobalIds, {kToApply}}}},
    {"all_to_all", Op::kAllToAll, {{kChannel, kGroups}}, LowerAllToAll},
    {"async_done", Op::kAsyncDone, {}, LowerAsyncDone},
    {"async_start", Op::kAsyncStart, {}, LowerAsyncStart},
    {"batch_norm_grad", Op::kBatchNormGrad, {{{kEpsilon, "epsilon"}, kFeature}}},
    {"batch_norm_inference", Op::kBatchNormInference, {{{kEpsilon, "epsilon"}, kFeature}}},
    {"batch_norm_training", Op::kBatchNormTraining, {{{kEpsilon, "epsilon"}, kFeature}}},
    {"bitcast", Op::kBitcast},
    {"bitcast_convert", Op::kBitcastConvert},
    {"broadcast", Op::kBroadcast, {}, LowerBroadcast},
    {"broadcast_compare", Op::kCompare, {{{kDirection, "comparison_direction"}, {kType, "compare_type"}}}, LowerWithBroadcasts},
    {"broadcast_in_dim", Op::kBroadcast, {{{kDimensions, "broadcast_dimensions", "dims"}}}, LowerBroadcastInDim},
    {"call", Op::kCall, {}, LowerCall, Syntax::kUsual, {"callee"}},
    {"case", Op::kConditional, {}, LowerBranches},
    {"cholesky", Op::kCholesky, {{{kLower, "lower"}}}},
    {"clamp", Op::kClamp, {}, LowerWithScalars},
    {"collective_broadcast", Op::kCollectiveBroadcast, {{kChannel, kGroups}}},
    {"collective_permute", Op::kCollectivePermute, {{kChannel, {kSourceTargetPairs, "source_target_pairs"}}}},
    {"compare", Op::kCompare, {{{kDirection, "comparison_direction"}, {kType, "compare_type"}}}, LowerCompare,
     Syntax::kUsual, {"comparison_direction", "compare_type"}},
    {"composite", Op::kCall, {}, LowerComposite, Syntax::kUsual, {"name"}},
    {"concatenate", Op::kConcatenate, {{kOneDimension}}},
    {"constant", Op::kConstant, {}, LowerConstant, Syntax::kConstant},
    {"constant_like", Op::kConstant, {}, LowerConstantLike},
    {"convolution", Op::kConvolution,
     {{{kFeatureGroupCount, "feature_group_count"}, {kBatchGroupCount, "batch_group_count"}, kPrecisions}},
     LowerConvolution},
    {"create_token", Op::kAfterAll},
    {"cross-replica-sum", Op::kAllReduce, {{kGroups}}, LowerCrossReplicaSum},
    {"custom_call", Op::kCustomCall,
     {{{kCustomCallTarget, "call_target_name"}, {kCustomCallHasSideEffect, "has_side_effect"},
       {kSchedule, "custom_call_schedule"}}},
     LowerCustomCall, Syntax::kUsual, {"call_target_name"}},
    {"dot", Op::kDot, {{kPrecisions}}, LowerDot},
    {"dot_general", Op::kDot, {{kLhsBatch, kLhsContracting, kRhsBatch, kRhsContracting, kPrecisions}}, LowerDotGeneral},
    {"dynamic_broadcast_in_dim", Op::kBroadcast, {}, LowerWithoutShapeOperand},
    {"dynamic_iota", Op::kIota, {}, LowerWithoutShapeOperand},
    {"dynamic_reshape", Op::kReshape, {}, LowerWithoutShapeOperand},
    {"dynamic_slice", Op::kDynamicSlice, {{{kDynamicSliceSizes, "slice_sizes", "sizes"}}}},
    {"dynamic_update_slice", Op::kDynamicUpdateSlice},
    {"einsum", Op::kDot, {}, LowerEinsum},
    {"fft", Op::kFft, {{{kFftType, "fft_type", "type"}, {kFftLength, "fft_length", "length"}}}},
    {"func", Op::kUnknown, {}, nullptr, Syntax::kFunction},
    {"gather", Op::kGather,
     {{OrZero(kOffsetDims, "offset_dims"), OrZero(kCollapsedSliceDims, "collapsed_slice_dims"),
       OrZero(kStartIndexMap, "start_index_map"), {kOperandBatchingDims, "operand_batching_dims"},
       {kStartIndicesBatchingDims, "start_indices_batching_dims"}, OrZero(kIndexVectorDim, "index_vector_dim"),
       {kSliceSizes, "slice_sizes"}, kSorted}}},
    {"get_dimension_size", Op::kGetDimensionSize, {{kOneDimension}}},
    {"get_tuple_element", Op::kGetTupleElement, {{{kIndex, "index"}}}, nullptr, Syntax::kUsual, {"index"}},
    {"if", Op::kConditional, {}, LowerBranches},
    {"infeed", Op::kInfeed, {{{kInfeedConfig, "infeed_config"}}}, LowerInfeed},
    {"iota", Op::kIota, {{{kIotaDimension, "iota_dimension", "dim"}}}},
    {"manual_computation", Op::kCall, {}, LowerManualComputation},
    {"map", Op::kMap, {{{kDimensions, "dimensions"}, {kToApply}}}},
    {"mesh", Op::kUnknown, {}, nullptr, Syntax::kMesh},
    {"module", Op::kUnknown, {}, nullptr, Syntax::kModule},
    {"named_computation", Op::kCall, {}, LowerNamedComputation},
    {"optimization_barrier", Op::kOptBarrier, {}, LowerBarrier},
    {"outfeed", Op::kOutfeed, {{{kOutfeedConfig, "outfeed_config"}}}, LowerOutfeed},
    {"pad", Op::kPad, {}, LowerPad},
    {"partition_id", Op::kPartitionId},
    {"propagation_barrier", Op::kCustomCall, {}, LowerShardyMarker},
    {"ragged_dot", Op::kRaggedDot,
     {{kLhsBatch, kLhsContracting, kRhsBatch, kRhsContracting, {kLhsRaggedDims, "lhs_ragged_dimensions"},
       {kRhsGroupDims, "rhs_group_dimensions"}, kPrecisions}}},
    {"recv", Op::kRecv, {{kChannel, kHostTransfer}}, LowerRecv},
    {"reduce", Op::kReduce, {{{kDimensions, "dimensions"}, {kToApply}}}, nullptr, Syntax::kReduce},
    {"reduce_precision", Op::kReducePrecision, {{{kExponentBits, "exponent_bits"}, {kMantissaBits, "mantissa_bits"}}},
     LowerReducePrecision},
    {"reduce_scatter", Op::kReduceScatter, {{kChannel, kGroups, kGlobalIds, {kDimensions, "scatter_dimension"}, {kToApply}}}},
    {"reduce_window", Op::kReduceWindow, {{{kToApply}}}, LowerWindowed},
    {"replica_id", Op::kReplicaId},
    {"reshape", Op::kReshape},
    {"reshard", Op::kCustomCall, {}, LowerShardyMarker, Syntax::kUsual, {"sdy.sharding"}},
    {"return", Op::kUnknown, {}, nullptr, Syntax::kReturn},
    {"reverse", Op::kReverse, {{{kDimensions, "dimensions", "dims"}}}},
    {"rng", Op::kRng, {{{kDistribution, "rng_distribution", "distribution"}}}, LowerWithoutShapeOperand},
    {"rng_bit_generator", Op::kRngBitGenerator, {{{kRngAlgorithm, "rng_algorithm", "algorithm"}}}},
    {"scatter", Op::kScatter,
     {{OrZero(kUpdateWindowDims, "update_window_dims"), OrZero(kInsertedWindowDims, "inserted_window_dims"),
       OrZero(kScatterDimsToOperandDims, "scatter_dims_to_operand_dims"), {kInputBatchingDims, "input_batching_dims"},
       {kScatterIndicesBatchingDims, "scatter_indices_batching_dims"}, OrZero(kIndexVectorDim, "index_vector_dim"),
       kSorted, {kUniqueIndices, "unique_indices"}, {kToApply}}}},
    {"select", Op::kSelect, {}, LowerWithScalars},
    {"select_and_scatter", Op::kSelectAndScatter, {{{kSelect}, {kScatter}}}, LowerWindowed},
    {"send", Op::kSend, {{kChannel, kHostTransfer}}, LowerSend},
    {"set_dimension_size", Op::kSetDimensionSize, {{kOneDimension}}, LowerSetDimensionSize},
    {"sharding_constraint", Op::kCustomCall, {}, LowerShardyMarker, Syntax::kUsual, {"sdy.sharding"}},
    {"sharding_group", Op::kUnknown, {}, LowerShardyMarker},
    {"slice", Op::kSlice, {}, LowerSlice, Syntax::kUsual, {"ranges"}},
    {"sort", Op::kSort, {{{kIsStable, "is_stable"}, {kToApply}}}, LowerSort},
    {"square", Op::kMultiply, {}, LowerSquare},
    {"top_k", Op::kTopK, {{{kK, "k"}}}},
    {"topk", Op::kTopK, {{{kK, "k"}, {kLargest, "largest"}}}},
    {"torch_index_select", Op::kGather, {}, LowerIndexSelect},
    {"transpose", Op::kTranspose, {{{kDimensions, "permutation", "dims"}}}},
    {"triangular_solve", Op::kTriangularSolve,
     {{{kLeftSide, "left_side"}, {kLower, "lower"}, {kUnitDiagonal, "unit_diagonal"}, {kTransposeA, "transpose_a"}}}},
    {"tuple", Op::kTuple},
    {"while", Op::kWhile, {}, LowerWhile, Syntax::kWhile},
};
// clang-format on

// Each opcode has a plain row, and then one for CHLO's form with broadcasts.
constexpr auto kElementwiseRows = [] {
  std::array<OperationInfo, 2 * kOpcodeCount> rows;
  for (size_t i = 0; i < rows.size(); ++i)
    rows[i] = {.opcode = static_cast<Opcode>(i / 2),
               .lower = i % 2 == 0 ? nullptr : LowerWithBroadcasts};
  return rows;
}();

std::string_view DialectOf(std::string_view name) {
  return name.substr(0, name.find('.'));
}

// These dialects have little in common with StableHLO but the names of these.
bool IsBorrowed(std::string_view name) {
  constexpr std::string_view kBorrowed[] = {"arith.constant",
                                            "builtin.module",
                                            "call",
                                            "func",
                                            "func.call",
                                            "func.func",
                                            "func.return",
                                            "module",
                                            "return",
                                            "sdy.constant",
                                            "sdy.manual_computation",
                                            "sdy.mesh",
                                            "sdy.named_computation",
                                            "sdy.propagation_barrier",
                                            "sdy.reshard",
                                            "sdy.return",
                                            "sdy.sharding_constraint",
                                            "sdy.sharding_group"};
  return absl::c_linear_search(kBorrowed, name);
}

}  // namespace

bool IsOfKnownDialect(std::string_view name) {
  const std::string_view dialect = DialectOf(name);
  return dialect == "stablehlo" || dialect == "mhlo" || dialect == "chlo" ||
         dialect == "sdy";
}

const OperationInfo* FindOperation(std::string_view name) {
  if (!IsBorrowed(name) &&
      (!IsOfKnownDialect(name) || DialectOf(name) == "sdy"))
    return nullptr;
  std::string_view stem = name.substr(name.find('.') + 1);
  const auto* row =
      std::ranges::lower_bound(kOperations, stem, {}, &OperationInfo::name);
  if (row != std::end(kOperations) && row->name == stem) return row;
  const bool broadcasts = name.starts_with("chlo.broadcast_");
  if (broadcasts) stem.remove_prefix(stem.find('_') + 1);
  const std::optional<Opcode> opcode =
      OpcodeFromName(absl::StrReplaceAll(ToAbsl(stem), {{"_", "-"}}));
  if (!opcode || !InfoOf(*opcode).Has(kElementwise) ||
      opcode == Opcode::kCompare)
    return nullptr;
  return &kElementwiseRows[2 * static_cast<size_t>(*opcode) +
                           (broadcasts ? 1 : 0)];
}

static_assert(std::ranges::is_sorted(kOperations, {}, &OperationInfo::name));

}  // namespace hlo::internal::stablehlo
