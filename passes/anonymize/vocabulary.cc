// The lists here are for ExpandWords(). A key whose value is free text, such as
// a kernel's `body` or a call's `opaque`, does not belong in them.

#include "hlo/passes/anonymize/internal/vocabulary.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hlo/analysis/facts/word_list.h"
#include "hlo/base/strings.h"
#include "hlo/ir/enums.h"
#include "hlo/passes/anonymize/internal/constants.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

// JSON, MLIR, and shapes and layouts as protos.
constexpr std::string_view kCommonWords =
    "true false null True False t NaN Infinity {i,si,ui}{1,8,16,32,64} index x "
    "key value name kind type id n size sizes offset indices dimension "
    "dimensions element_type is_dynamic_dimension tuple_shapes layout tiles "
    "minor_to_major dim_{level_types,unique,ordered} memory_space "
    "split_configs "
    "split_indices tail_padding_alignment_in_elements element_size_in_bits "
    "{index,pointer}_primitive_type physical_shape shape_index "
    "dynamic_shape_metadata_prefix_bytes PRIMITIVE_TYPE_INVALID "
    "DIM_{DENSE,COMPRESSED,SINGLETON,LOOSE_COMPRESSED}";

// What any backend writes for loops, markers and XLA's own operations.
constexpr std::string_view kCompilerWords =
    "known_{trip_count,init_step,induction_variable} init step tuple_index "
    "dynamic_variables dynamic_variable_tuple_indices unspecified_dims amount "
    "amt {left,right}_amount {start,limit}_indices strides bufferize is_stable "
    "descending is_reverse vector_length {row,column}_length "
    "broadcast_dimensions "
    "top_k k largest recall_target reduction_dim log2_reduction is_fallback "
    "aggregate_to_topk reduction_input_size_override to_apply_type comparator "
    "device_type DEVICE_TYPE_{INVALID,DEVICE,HOST,SPARSECORE,TENSORCORE} "
    "custom_call_{,backend_}config attributes";

// Products and convolutions, on GPUs and CPUs.
constexpr std::string_view kLibraryWords =
    "{gemm,grouped_gemm,block_scaled_dot,bitcast}_backend_config "
    "cudnn_{conv,norm,fmha}_backend_config {selected_,}algorithm "
    "alpha_{real,imag} "
    "alpha beta {,ragged_}dot_dimension_numbers dimension_numbers batch_size "
    "{lhs,rhs}_{contracting,batch,ragged,group}_dimensions {lhs,rhs}_stride "
    "precision_config operand_precision DEFAULT HIGH HIGHEST epilogue "
    "grad_{x,y} "
    "{,BIAS_}{RELU,GELU,SILU}{,_AUX} BIAS damax_output {scale,mx}_mode "
    "block_size "
    "{,autotune_}workspace_size {source,result}_layout algo_id math_type "
    "{DEFAULT,TENSOR_OP}_MATH tuning_knobs is_cudnn_frontend "
    "tensor_ops_enabled "
    "{conv_result,side_input}_scale activation_mode leakyrelu_alpha "
    "convResultScale sideInputScale activationMode reordered_int8_nchw_vect "
    "k{None,Sigmoid,Relu,Relu6,ReluX,Tanh,BandPass,Elu,LeakyRelu,GeluExact} "
    "serialized_graph conv scale invscale add relu amax max min epsilon "
    "LAYER_{FWD_INFER,FWD_TRAIN,BWD} fmha_scale dropout_rate seed mask_type "
    "bmm{1,2}{,_grad_gemm1,_grad_gemm2}_dot_dimension_numbers "
    "intermediate_tensor_shape "
    "is_{flash_attention,causal_mask,paged_attention} "
    "NO_MASK PADDING CAUSAL PADDING_CAUSAL ALIBI force_deterministic "
    "sliding_window_length max_seg_per_batch "
    "onednn_{matmul,layer_norm,softmax,conv}_config transpose_{a,b} fusions "
    "ops "
    "UNDEFINED TANH GELU_{ERF,TANH} BINARY_ADD LINEAR ELU RELU6 SIGMOID SUM "
    "SWISH "
    "optimization_config weights_prepacked user_scratchpad bias_broadcast lhs "
    "rhs "
    "result dims data filter tensor shape input kernel output window rescale "
    "{batch,feature,input_feature,output_feature}_dim spatial_dims "
    "feature_groups "
    "SCALE SHIFT SCALE_AND_SHIFT {epsilon,alpha}_typecast softmax_axis "
    "pad_{left,right} window_dilations";

// Fusions, collectives and scheduling, on GPUs and CPUs.
constexpr std::string_view kCodegenWords =
    "operation_queue_id wait_on_operation_queues force_earliest_schedule "
    "{fusion,native_emitter,collective,collective_metadata}_backend_config "
    "{,block_level_,custom_,cudnn_}fusion_config triton_gemm_config "
    "block_{m,n,k} "
    "__triton{,_collective,_gemm,_nested_gemm_fusion,_softmax} __cudnn$fusion "
    "__{custom,xnn,ynn,onednn}_fusion __dynamic_memcpy dynamic_slice_fusion "
    "{,dynamic_}address_computation cutlass_gemm{,_with_upcast} kernel_index "
    "split_k num_{stages,warps,ctas,tiles_per_pid} waves_per_eu plan_id "
    "is_{tma,warp_specialization}_allowed output_tile{s,_sizes} unroll_factor "
    "NATIVE_EMITTER_TYPE_{INVALID,LOOP,IN_PLACE_DYNAMIC_UPDATE_SLICE,"
    "CONCATENATE,"
    "REDUCTION_ROW,REDUCTION_MULTIROW,REDUCTION_COLUMN,REDUCTION_MULTICOLUMN,"
    "SCATTER_SORTED_INDICES,SCATTER_DISTRIBUTED_UPDATES,TRANSPOSE,"
    "PACKED_TRANSPOSE} dynamic_{slice,memcpy}_config loop_index "
    "depends_on_loop "
    "byte_{offset,stride} {src,dst}_offset_bytes is_{sync,pipelined} backend "
    "is_spmd_generated no_parallel_custom_call NVSHMEM collectives_mode "
    "kernel_strategy KERNEL_STRATEGY_{DEFAULT,TRITON_ONE_SHOT,TRITON_TWO_SHOT} "
    "COLLECTIVES_{MODE_INVALID,PRIVATE_MEMORY,SYMMETRIC_MEMORY,PEER_MEMORY} "
    "collective_devices replica_{groups,ids} reification_cost "
    "end_to_end_cycles "
    "{exec,compute,memory_access}_time_us outer_dimension_partitions "
    "{xnn,ynn}_fusion_options use_threadpool llvm_kernel_options "
    "slp_vectorizer_disabled optimize_for_size "
    "disable_{loop_unrolling,platform_dependent_math}";

constexpr std::string_view kTpuWords =
    "flag_{configs,type} {boolean,integer,double}_value "
    "XLA_TPU_{ENABLE_LLO_PIPELINING,ENABLE_LLO_SMALL_LOOP_FLATTENING,"
    "EVENLY_DISTRIBUTE_CRITICAL_NODES,MAX_INSTS_TO_PREDICATE,"
    "RESCHEDULE_DMA_DONES} {,used_}scoped_memory_configs window_config "
    "{kernel,output,input}_window_bounds iteration_bounds estimated_cycles "
    "cost_model_type COST_MODEL_TYPE_{INVALID,CLASSIC} "
    "ml_estimated_microseconds "
    "is_mask pad_{input,output}_on_minor_dim scratchpad_allocation_size "
    "retry_{config,count} aliasing_operands lists indices_config "
    "index_known_bits zeroes ones bitwidth is_index_aligned compute_type "
    "COMPUTE_TYPE_{DEFAULT,SCALAR,TILE} barrier_{config,type} CUSTOM GLOBAL "
    "REPLICA collective_algorithm_config emitter strategy RotatedPincerEmitter "
    "UniDirection1DRingStrategy aggregated_send_recv_config status "
    "AGGREGATE_STATUS_ISSUE megachip_parallelism_config cores "
    "sparse_core_config "
    "offload OFFLOAD_DATA_FORMATTING comp_env enable_{scs,tile}_overlays off "
    "enable_megacore load_dat output_chunk_bound{,_config}";

// How a kernel is launched, and what JAX tells LAPACK and Transformer Engine.
constexpr std::string_view kCallWords =
    "serialization_format needs_{layout,hlo}_passes has_communication color "
    "collective_id cost_estimate flops transcendentals bytes_accessed "
    "remote_bytes_transferred allow_input_fusion operand_index grid_{x,y,z} "
    "{input,output}_memory_{,space_}colors internal_scratch_in_bytes "
    "disable_{bounds,semaphore}_checks skip_device_barrier "
    "shape_invariant_numerics use_custom_barrier uses_xla_collective_metadata "
    "uplo side diag trans_x mode lower left right transpose sort low high "
    "full_matrices compute_{uv,left,right} transposed permutation_size "
    "attn_heads bias_{batch,heads,type} deterministic dropout_probability "
    "input_batch is_training {q,kv}_max_seqlen max_segments_per_seq qkv_layout "
    "num_gqa_groups {,qk_,v_}head_dim scaling_factor window_size_{left,right}";

// The values of frontend attributes, and those that earlier releases had.
constexpr std::string_view kValueWords =
    "host device {pinned,unpinned}_host vmem dense sparse{,offload} "
    "gpu_stream collective p2p none full double buffer auto xla_{early,late} "
    "tf_rendezvous xla_megascale_runtime ALL_REDUCE invalid "
    "k{TransposeDot,ConvBackwardFilter,ConvBackwardInput} rng_bernoulli L R "
    "4_R "
    "packed_nibble default API_VERSION_UNSPECIFIED";

constexpr std::string_view kFrontendKeys =
    "_xla_{buffer_placement,collective_matmul,compute_type,stream_annotation,"
    "cse_safe_zero_operand,disable_loop_instr_hoisting,gpu_collective_stream,"
    "disjoint_read_write_regions,loop_unroll_strategy,log_tag,multi_recv_count,"
    "max_ids_per_partition,max_unique_ids_per_partition,max_valency,pad_value,"
    "sharding_strategy,table_id,table_name} "
    "_xla_host_transfer_{handler_name,rendezvous,is_lower_bits,original_type} "
    "_xla_send_recv_{pipeline,source_target_pairs,validation} "
    "_xla_megascale_{reduce_operation,target,transfer_type} "
    "_xla_quantization_{high,low,num_buckets}_value "
    "_collectives_group _scheduling_group_id collective_group_key combiner_key "
    "compilation_unit composite.{name,attributes,version} grad_{x,y} "
    "inlineable "
    "is_{pipelineable,spmd_generated} latency_metadata mosaic_fusion_group "
    "num_batch_dims {operands,results}_memory_spaces sync_collective MUST_FUSE "
    "skip-simplify-while-loops_trip-count-one xla.no_invariant_operands "
    "xla_call_marked_{computation,instruction_name} xla_cpu_small_call "
    "xla_log_for_comparison xla_skip_custom_call_alias_shape_check "
    "xla.sdy.{allowed_direction,has_unreduced_axes,import_mhlo_shardings,"
    "manual_axes,meshes,sharding,sharding_group_id,sharding_rule,use_tuple_"
    "args} "
    "xla.sdy.{in,out,tuple_args,tuple_results}_shardings";

// A list under one of these is of devices or positions, so it may be long.
constexpr std::string_view kLongListKeys =
    "replica_ids indices dynamic_variable_tuple_indices tuning_knobs "
    "_xla_send_recv_{source_target_pairs,validation}";

constexpr std::string_view kShardyKeywords =
    "sdy sdy.{mesh,sharding,sharding_per_value,op_sharding_rule} mesh "
    "device_ids manual_axes replicated unreduced max min custom reduction "
    "need_replication permutation blocked_propagation";

using WordSet = absl::flat_hash_set<std::string>;

const WordSet* NewWordSet(std::initializer_list<std::string_view> lists) {
  auto* words = new WordSet();
  for (const std::string_view list : lists) {
    for (std::string& word : ExpandWords(list)) words->insert(std::move(word));
  }
  return words;
}

// Protos write element types and algorithms in capitals.
bool IsNameOfEnumerator(std::string_view word) {
  const std::string lower = absl::AsciiStrToLower(ToAbsl(word));
  if (!lower.starts_with("alg_")) return ElementTypeFromName(lower).has_value();
  return std::ranges::count(SpellingsOf(DotAlgorithm()).words,
                            lower.substr(4)) > 0;
}

bool IsXlaWord(std::string_view word) {
  static const WordSet* const kWords =
      NewWordSet({kCommonWords, kCompilerWords, kLibraryWords, kCodegenWords,
                  kTpuWords, kCallWords, kValueWords});
  return kWords->contains(ToAbsl(word)) || IsNameOfEnumerator(word);
}

bool IsInWord(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '$'; }

// The size of the number that `text` starts with, or 0. It is taken whole, so
// that an address such as 10.0.0.1 is none. No number needs more digits than a
// double does, and a longer run could be a key or a hash.
size_t SizeOfNumber(std::string_view text) {
  constexpr size_t kMostCharacters = 26;
  if (!absl::ascii_isdigit(text[0])) return 0;
  const std::string_view run =
      text.substr(0, text.find_first_not_of("0123456789.eE+-"));
  const bool is_word = run.size() < text.size() && IsInWord(text[run.size()]);
  double value = 0;
  return !is_word && run.size() <= kMostCharacters &&
                 absl::SimpleAtod(ToAbsl(run), &value)
             ? run.size()
             : 0;
}

bool MayHoldLongList(std::string_view key) {
  static const WordSet* const kKeys = NewWordSet({kLongListKeys});
  return kKeys->contains(ToAbsl(key));
}

}  // namespace

bool IsXlaText(std::string_view text, std::string_view key) {
  constexpr std::string_view kPunctuation = " \t\r\n{}[]()<>,:;=\".+-@";
  size_t numbers_since_key = 0;
  for (size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = SizeOfNumber(text);
    if (size > 0) {
      if (++numbers_since_key > kMostElementsKept && !MayHoldLongList(key))
        return false;
    } else if (IsInWord(text[0])) {
      key = {text.begin(), std::ranges::find_if_not(text, IsInWord)};
      if (!IsXlaWord(key)) return false;
      size = key.size();
      numbers_since_key = 0;
    } else {
      if (kPunctuation.find(text[0]) == std::string_view::npos) return false;
      size = 1;
    }
  }
  return true;
}

bool IsXlaFrontendKey(std::string_view key) {
  static const WordSet* const kKeys = NewWordSet({kFrontendKeys});
  return kKeys->contains(ToAbsl(key));
}

bool IsXlaComposite(std::string_view name) { return name == "xla.scaled_dot"; }

bool IsXlaThread(std::string_view name) {
  static const WordSet* const kThreads =
      NewWordSet({"main host parallel explicit sparsecore"});
  return kThreads->contains(ToAbsl(name));
}

bool IsShardyKeyword(std::string_view word) {
  static const WordSet* const kWords = NewWordSet({kShardyKeywords});
  return kWords->contains(ToAbsl(word));
}

}  // namespace hlo::internal
