#include "hlo/analysis/facts/call_targets.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/facts/word_list.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

// `anonymize` leaves these names in a module, so no row may match by prefix.
// The lists are for ExpandWords().
constexpr struct {
  TargetKind kind;
  std::string_view names;
} kCallTargets[] = {
    {TargetKind::kPartitioningMarker,
     "Sharding SPMD{FullToShard,ShardToFull}Shape ShardBarrier{From,To} "
     "xla.sdy.{FuncResultSharding,GlobalToLocalShape,LocalToGlobalShape,"
     "PropagationBarrier,ShardingGroup}"},
    {TargetKind::kMarker,
     "{Allocate,Create}Buffer AssumeGatherIndicesInBound ConcatBitcast "
     "LayoutConstraint MoveTo{Device,Host} Pin PinToDevice Unpin SetBound "
     "__xla_internal_call_marker_{before,after} annotate_device_placement "
     "control_dep"},

    // XLA's own operations.
    {TargetKind::kLibrary,
     "{,Approx}TopK PartialReduce Cholesky Eigh Qr LuDecomposition "
     "ProductOfElementaryHouseholderReflectors InvertDiagBlocksLowerTriangular "
     "PadToStatic SliceToDynamic OpWithDynamicLowering GetRngSeed HostExecute "
     "DynamicConvolution{Forward,BackwardInput,BackwardFilter} "
     "Resize{Nearest,Bilinear}{,Grad} X64{Combine,SplitHigh,SplitLow} "
     "CustomSPMDPartitioning InspectSharding ragged_all_to_all shape_assertion "
     "_SPMDInternalOp_{MultiPad,MultiRotate,MultiSlice,RotateRight,Wrap} "
     "__op${block_scaled_dot,quantize,dequantize} _xla_multi_module_call "
     "__xla_gpu_assert xla.debug.Log "
     "stablehlo.dynamic_{approx_top_k,reduce_window,rng_bit_generator,top_k} "
     "mhlo.{dynamic_broadcast_in_dim,dynamic_reshape,real_dynamic_slice,topk}"},
    // The libraries that XLA calls.
    {TargetKind::kLibrary,
     "__cublas${gemm,triangularSolve} __cublas$lt$groupedMatmul "
     "__cublas$lt$matmul{,$f8,$mx} __cusolver$cholesky __cub$DeviceRadixSort "
     "xla.gpu.ext.cub_{sort,scan}{,_unassigned_scratch_size} "
     "xla.gpu.ext.cub_sort_{keys,pairs} __gpu$TopK "
     "__cudnn$conv{Forward,ForwardGraph,BackwardFilter,BackwardInput,"
     "BiasActivationForward,ReorderFilter,ReorderFilterAndBias} "
     "__cudnn$fmha{,ScaleBias}Softmax{,Dropout}{,Backward}{,F8} "
     "__cudnn$batchNormalization{ForwardInference,ForwardTraining,Backward} "
     "__cudnn${norm,blockScaledDot,fusion} "
     "__onednn${matmul,convolution,layernorm,softmax}"},
    // Those that JAX calls.
    {TargetKind::kLibrary,
     "{lapack,blas}_{s,d,c,z}{gees,geev,gehrd,geqp3,geqrf,gesdd,gesvd,getrf,"
     "gtsv,heevd,hetrd,orgqr,ormqr,potrf,syevd,sytrd,trsm,ungqr,unmqr}{,_ffi} "
     "{cu,hip}solver_{csrlsvqr,geev,geqrf,gesdd,gesvd,gesvdj,gesvdp,getrf,"
     "orgqr,ormqr,potrf,syevd,syevj,syrk,sytrd}{,_ffi} "
     "{cu,hip}blas_{getrf,geqrf,trsm}_batched{,_ffi} "
     "{cu,hip}sparse_{coo,csr}_{fromdense,matmat,matvec,todense}{,_ffi} "
     "{cu,hip}sparse_gtsv2{,_f32,_f64,_ffi} {cu,hip}hybrid_{eig_real,eig_comp,"
     "geqp3} {cu,cuda,hip}_{threefry2x32,lu_pivots_to_permutation,"
     "cholesky_update}{,_ffi} cpu_csr_sparse_dense_ffi pocketfft "
     "{,dynamic_}ducc_fft "
     "xla_{,ffi_,ffi_partitioned_}python_{cpu,gpu}_callback "
     "te_fused_attn_{forward,backward}{,_ffi}"},

    {TargetKind::kKernel,
     "tpu_custom_call mosaic_gpu{,_v2} __gpu$xla.gpu.{triton,ptx} "
     "triton_kernel_call{,_ffi} CuteDSLRT_NvJaxCutlassCall "
     "AwsNeuronCustomNativeKernel"},
};

// Shardy adds markers from one release to the next, all under one prefix.
TargetKind KindOfCall(Instruction instruction) {
  if (instruction.opcode() != Opcode::kCustomCall) return TargetKind::kUnknown;
  const std::string* target = instruction.Get(attr::kCustomCallTarget);
  if (target == nullptr) return TargetKind::kUnknown;
  return target->starts_with("xla.sdy.") ? TargetKind::kPartitioningMarker
                                         : KindOfTarget(*target);
}

}  // namespace

TargetKind KindOfTarget(std::string_view target) {
  static const auto* const kKinds = [] {
    auto* kinds = new absl::flat_hash_map<std::string, TargetKind>();
    for (const auto& [kind, names] : kCallTargets) {
      for (std::string& name : ExpandWords(names))
        kinds->emplace(std::move(name), kind);
    }
    return kinds;
  }();
  const auto row = kKinds->find(ToAbsl(target));
  return row == kKinds->end() ? TargetKind::kUnknown : row->second;
}

bool IsPartitioningMarker(Instruction instruction) {
  return KindOfCall(instruction) == TargetKind::kPartitioningMarker;
}

bool IsMarker(Instruction instruction) {
  const TargetKind kind = KindOfCall(instruction);
  return kind == TargetKind::kPartitioningMarker || kind == TargetKind::kMarker;
}

}  // namespace hlo::internal
