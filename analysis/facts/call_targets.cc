#include "hlo/analysis/facts/call_targets.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/word_list.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

// `anonymize` leaves these names in a module, so no row may match by prefix.
// The lists are for ExpandWords().
struct CallTargets {
  TargetKind kind;
  Routine routine;
  std::string_view names;
};
constexpr CallTargets kCallTargets[] = {
    {TargetKind::kPartitioningMarker, Routine::kOther,
     "Sharding ShardBarrier{From,To} "
     "xla.sdy.{FuncResultSharding,PropagationBarrier,ShardingGroup}"},
    {TargetKind::kPartitioningMarker, Routine::kToLocalShape,
     "SPMDFullToShardShape xla.sdy.GlobalToLocalShape"},
    {TargetKind::kPartitioningMarker, Routine::kToGlobalShape,
     "SPMDShardToFullShape xla.sdy.LocalToGlobalShape"},
    {TargetKind::kMarker, Routine::kOther,
     "{Allocate,Create}Buffer AssumeGatherIndicesInBound ConcatBitcast "
     "LayoutConstraint Pin PinToDevice Unpin SetBound "
     "__xla_internal_call_marker_{before,after} annotate_device_placement "
     "control_dep"},
    {TargetKind::kMarker, Routine::kMoveToHost, "MoveToHost"},
    {TargetKind::kMarker, Routine::kMoveToDevice, "MoveToDevice"},
    // These are the routines that are counted, from XLA, its libraries and JAX.
    {TargetKind::kLibrary, Routine::kSort,
     "__cub$DeviceRadixSort xla.gpu.ext.cub_sort{,_unassigned_scratch_size} "
     "xla.gpu.ext.cub_sort_{keys,pairs}"},
    {TargetKind::kLibrary, Routine::kTopK, "TopK __gpu$TopK mhlo.topk"},
    {TargetKind::kLibrary, Routine::kTriangularSolve,
     "__cublas$triangularSolve {lapack,blas}_{s,d,c,z}trsm{,_ffi} "
     "{cu,hip}blas_trsm_batched{,_ffi}"},
    {TargetKind::kLibrary, Routine::kCholesky,
     "Cholesky __cusolver$cholesky lapack_{s,d,c,z}potrf{,_ffi} "
     "{cu,hip}solver_potrf{,_ffi}"},
    {TargetKind::kLibrary, Routine::kLu,
     "LuDecomposition lapack_{s,d,c,z}getrf{,_ffi} {cu,hip}solver_getrf{,_ffi} "
     "{cu,hip}blas_getrf_batched{,_ffi}"},
    {TargetKind::kLibrary, Routine::kQr,
     "Qr lapack_{s,d,c,z}{geqrf,geqp3}{,_ffi} {cu,hip}solver_geqrf{,_ffi} "
     "{cu,hip}blas_geqrf_batched{,_ffi} {cu,hip}hybrid_geqp3"},
    {TargetKind::kLibrary, Routine::kHouseholderProduct,
     "ProductOfElementaryHouseholderReflectors "
     "lapack_{s,d,c,z}{orgqr,ungqr}{,_ffi} {cu,hip}solver_orgqr{,_ffi}"},
    {TargetKind::kLibrary, Routine::kGemm,
     "__cublas$gemm __cublas$lt$matmul{,$f8,$mx}"},
    {TargetKind::kLibrary, Routine::kGroupedGemm, "__cublas$lt$groupedMatmul"},
    {TargetKind::kLibrary, Routine::kBlockScaledDot,
     "__op$block_scaled_dot __cudnn$blockScaledDot"},
    {TargetKind::kLibrary, Routine::kConvolution,
     "__cudnn$conv{Forward,ForwardGraph,BiasActivationForward}"},
    {TargetKind::kLibrary, Routine::kConvolutionInputGradient,
     "__cudnn$convBackwardInput"},
    {TargetKind::kLibrary, Routine::kConvolutionKernelGradient,
     "__cudnn$convBackwardFilter"},
    {TargetKind::kLibrary, Routine::kCudnnAttention,
     "__cudnn${fmha,fhma}{,ScaleBias,ScaleMask,ScaleBiasMask}Softmax{,Dropout}"
     "{,F8} __cudnn${fmha,fhma}BmmBmm"},
    {TargetKind::kLibrary, Routine::kCudnnAttentionGradient,
     "__cudnn${fmha,fhma}{,ScaleBias,ScaleMask,ScaleBiasMask}Softmax{,Dropout}"
     "Backward{,F8} __cudnn${fmha,fhma}BmmBmmBackward"},
    {TargetKind::kLibrary, Routine::kEngineAttention,
     "te_fused_attn_forward{,_ffi}"},
    {TargetKind::kLibrary, Routine::kEngineAttentionGradient,
     "te_fused_attn_backward{,_ffi}"},
    // These are XLA's other operations.
    {TargetKind::kLibrary, Routine::kOther,
     "ApproxTopK PartialReduce Eigh InvertDiagBlocksLowerTriangular "
     "PadToStatic SliceToDynamic OpWithDynamicLowering GetRngSeed HostExecute "
     "DynamicConvolution{Forward,BackwardInput,BackwardFilter} "
     "Resize{Nearest,Bilinear}{,Grad} X64{Combine,SplitHigh,SplitLow} "
     "CustomSPMDPartitioning InspectSharding ragged_all_to_all shape_assertion "
     "_SPMDInternalOp_{MultiPad,MultiRotate,MultiSlice,RotateRight,Wrap} "
     "__op${quantize,dequantize} _xla_multi_module_call "
     "__xla_gpu_assert xla.debug.Log "
     "stablehlo.dynamic_{approx_top_k,reduce_window,rng_bit_generator,top_k} "
     "mhlo.{dynamic_broadcast_in_dim,dynamic_reshape,real_dynamic_slice}"},
    // These are the other routines that XLA calls.
    {TargetKind::kLibrary, Routine::kOther,
     "xla.gpu.ext.cub_scan{,_unassigned_scratch_size} "
     "__cudnn$convReorderFilter{,AndBias} "
     "__cudnn$batchNormalization{ForwardInference,ForwardTraining,Backward} "
     "__cudnn${norm,fusion} __onednn${matmul,convolution,layernorm,softmax}"},
    // These are the others that JAX calls.
    {TargetKind::kLibrary, Routine::kOther,
     "lapack_{s,d,c,z}{gees,geev,gehrd,gesdd,gesvd,gtsv,heevd,hetrd,ormqr,"
     "syevd,sytrd,unmqr}{,_ffi} "
     "{cu,hip}solver_{csrlsvqr,geev,gesdd,gesvd,gesvdj,gesvdp,ormqr,syevd,"
     "syevj,syrk,sytrd}{,_ffi} "
     "{cu,hip}sparse_{coo,csr}_{fromdense,matmat,matvec,todense}{,_ffi} "
     "{cu,hip}sparse_gtsv2{,_f32,_f64,_ffi} {cu,hip}hybrid_{eig_real,eig_comp} "
     "{cu,cuda,hip}_{threefry2x32,lu_pivots_to_permutation,"
     "cholesky_update}{,_ffi} cpu_csr_sparse_dense_ffi pocketfft "
     "{,dynamic_}ducc_fft"},
    {TargetKind::kLibrary, Routine::kHostCallback,
     "xla_{,ffi_,ffi_partitioned_}python_{cpu,gpu}_callback"},
    // The reader of StableHLO keeps these as custom calls.
    {TargetKind::kLibrary, Routine::kOther,
     "chlo.{_asin_acos_kernel,atan,bessel_i1e,conj,digamma,erf_inv,erfc,is_inf,"
     "is_neg_inf,is_pos_inf,lgamma,mulhi,scan} "
     "chlo.{,broadcast_}{next_after,polygamma,zeta} "
     "stablehlo.{einsum,unary_einsum,real_dynamic_slice} "
     "stablehlo.dynamic_{broadcast_in_dim,conv,gather,iota,pad,reshape}"},
    {TargetKind::kKernel, Routine::kOther,
     "tpu_custom_call mosaic_gpu{,_v2} __gpu$xla.gpu.{triton,ptx} "
     "triton_kernel_call{,_ffi} CuteDSLRT_NvJaxCutlassCall "
     "AwsNeuronCustomNativeKernel"},
};

const CallTargets& RowOfTarget(std::string_view target) {
  static constexpr CallTargets kUnknown = {TargetKind::kUnknown,
                                           Routine::kOther};
  static const auto* const kRows = [] {
    auto* rows = new absl::flat_hash_map<std::string, const CallTargets*>();
    for (const CallTargets& row : kCallTargets) {
      for (std::string& name : ExpandWords(row.names))
        rows->emplace(std::move(name), &row);
    }
    return rows;
  }();
  const auto row = kRows->find(ToAbsl(target));
  return row == kRows->end() ? kUnknown : *row->second;
}

const std::string* TargetOfCall(Instruction instruction) {
  return instruction.opcode() == Opcode::kCustomCall
             ? instruction.Get(attr::kCustomCallTarget)
             : nullptr;
}

// Shardy adds markers from one release to the next, all under one prefix.
TargetKind KindOfCall(Instruction instruction) {
  const std::string* target = TargetOfCall(instruction);
  if (target == nullptr) return TargetKind::kUnknown;
  return target->starts_with("xla.sdy.") ? TargetKind::kPartitioningMarker
                                         : KindOfTarget(*target);
}

}  // namespace

TargetKind KindOfTarget(std::string_view target) {
  return RowOfTarget(target).kind;
}

// JAX's marker of placement becomes one of the two moves, early in compilation.
Routine RoutineOf(Instruction instruction) {
  const std::string* target = TargetOfCall(instruction);
  if (target == nullptr) return Routine::kOther;
  if (*target != "annotate_device_placement")
    return RowOfTarget(*target).routine;
  return FrontendAttribute(instruction, "_xla_buffer_placement")
                 .ends_with("host")
             ? Routine::kMoveToHost
             : Routine::kMoveToDevice;
}

bool IsPartitioningMarker(Instruction instruction) {
  return KindOfCall(instruction) == TargetKind::kPartitioningMarker;
}

bool IsMarker(Instruction instruction) {
  const TargetKind kind = KindOfCall(instruction);
  return kind == TargetKind::kPartitioningMarker || kind == TargetKind::kMarker;
}

}  // namespace hlo::internal
