// The rule of convolution.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/permutation.h"

namespace hlo::internal {
namespace {

// A sparse kernel may come as a pair: its values, and where they belong.
const Shape& KernelOf(const Operation& op) {
  const auto pair = op.operand(1).tuple_shapes();
  return pair.size() == 2 && pair[0].is_array() ? pair[0] : op.operand(1);
}

// The labels of one array name each of its dimensions once.
bool RequireLabels(Operation& op, std::string_view role, int64_t first,
                   int64_t second, const IntList& spatial) {
  DimensionVector all(spatial.begin(), spatial.end());
  all.push_back(first);
  all.push_back(second);
  const size_t window_rank = op.Get(attr::kWindow).size();
  if (spatial.size() != window_rank) {
    return op.BadAttribute(
        attr::kDimLabels, "dim_labels gives {} {}, but the window has {}", role,
        Count(spatial.size(), "spatial dimension"), window_rank);
  }
  return IsPermutation(all) ||
         op.BadAttribute(attr::kDimLabels,
                         "dim_labels must name each dimension of {} once",
                         role);
}

bool CheckConvolutionRanks(Operation& op, const DimensionLabels& labels) {
  if (!RequireArray(op, 0) ||
      !(KernelOf(op).is_array() || RequireArray(op, 1)) ||
      !RequireLabels(op, "the input", labels.input_batch, labels.input_feature,
                     labels.input_spatial) ||
      !RequireLabels(op, "the kernel", labels.kernel_input_feature,
                     labels.kernel_output_feature, labels.kernel_spatial) ||
      !RequireLabels(op, "the result", labels.output_batch,
                     labels.output_feature, labels.output_spatial)) {
    return false;
  }
  const int64_t rank = std::ssize(labels.input_spatial) + 2;
  for (const size_t i : {0, 1}) {
    const Shape& array = i == 0 ? op.operand(0) : KernelOf(op);
    if (array.rank() == rank) continue;
    return op.BadOperand(i, "dim_labels names {} dimensions, but {} has {}",
                         rank, array, array.rank());
  }
  return true;
}

bool RequireDivides(Operation& op, AttributeKey<int64_t> key, int64_t size,
                    std::string_view what) {
  const int64_t groups = op.Get(key);
  if (groups < 1) return op.BadAttribute(key, "{} must be positive", key.id);
  return size == Shape::kUnbounded || size % groups == 0 ||
         op.BadAttribute(key, "{} is {}, which does not divide the {} {}",
                         key.id, groups, size, what);
}

// A sparse kernel stores one element of each block along its dimension.
bool Densify(Operation& op,
             const std::optional<SparsityConfig::Operand>& sparsity,
             Extents& extents) {
  if (!sparsity) return true;
  if (sparsity->nonzero_count != 1 || sparsity->block_size < 1) {
    return op.BadAttribute(attr::kSparsityConfig,
                           "a sparse block has 1 nonzero element, not {} of {}",
                           sparsity->nonzero_count, sparsity->block_size);
  }
  if (!RequireDimension(op, attr::kSparsityConfig, sparsity->dimension,
                        KernelOf(op))) {
    return false;
  }
  Extent& extent = extents[sparsity->dimension];
  if (!extent.is_unbounded()) {
    extent.size =
        op.NarrowSize(absl::int128(extent.size) * sparsity->block_size);
  }
  return true;
}

bool CheckConvolutionGroups(Operation& op, const DimensionLabels& labels,
                            const Extents& input, const Extents& kernel) {
  const int64_t features = input[labels.input_feature].size;
  const int64_t outputs = kernel[labels.kernel_output_feature].size;
  if (!RequireDivides(op, attr::kFeatureGroupCount, features,
                      "input features") ||
      !RequireDivides(op, attr::kFeatureGroupCount, outputs,
                      "output features") ||
      !RequireDivides(op, attr::kBatchGroupCount, outputs, "output features") ||
      !RequireDivides(op, attr::kBatchGroupCount,
                      input[labels.input_batch].size, "inputs of a batch")) {
    return false;
  }
  const int64_t groups = op.Get(attr::kFeatureGroupCount);
  if (groups > 1 && op.Get(attr::kBatchGroupCount) > 1) {
    return op.BadAttribute(
        attr::kBatchGroupCount,
        "a convolution groups its features or its batch, not both");
  }
  const int64_t taken = kernel[labels.kernel_input_feature].size;
  return features == Shape::kUnbounded ||
         SizesMatch(features / groups, taken) ||
         op.BadOperand(1,
                       "the kernel {} takes {}, but the input {} has {} in {}",
                       op.operand(1), Count(taken, "input feature"),
                       op.operand(0), features, Count(groups, "group"));
}

}  // namespace

Inferred InferConvolution(Operation& op) {
  const DimensionLabels& labels = op.Get(attr::kDimLabels);
  const SparsityConfig& sparsity = op.Get(attr::kSparsityConfig);
  Extents input = ExtentsOf(op.operand(0));
  Extents kernel = ExtentsOf(KernelOf(op));
  if (!CheckConvolutionRanks(op, labels) ||
      !Densify(op, sparsity.rhs, kernel) ||
      !CheckConvolutionGroups(op, labels, input, kernel)) {
    return Failed();
  }
  const Extent outputs = kernel[labels.kernel_output_feature];
  if (outputs.is_dynamic && !outputs.is_unbounded()) {
    return op.BadOperand(1,
                         "the number of output features, dimension {} of the "
                         "kernel {}, cannot be dynamic",
                         labels.kernel_output_feature, KernelOf(op));
  }
  const Window& window = op.Get(attr::kWindow);
  Extents positions;
  for (size_t i = 0; i < window.size(); ++i) {
    if (!SizesMatch(kernel[labels.kernel_spatial[i]].size, window[i].size)) {
      return op.BadAttribute(attr::kWindow,
                             "dimension {} of the window has size {}, unlike "
                             "dimension {} of the kernel {}",
                             i, window[i].size, labels.kernel_spatial[i],
                             op.operand(1));
    }
    positions.push_back(input[labels.input_spatial[i]]);
    const Extent width = kernel[labels.kernel_spatial[i]];
    positions.back().is_dynamic |= width.is_dynamic && !width.is_unbounded();
  }
  if (!SlideWindow(op, positions)) return Failed();
  Extents extents(input.size());
  Extent& batch = extents[labels.output_batch] = input[labels.input_batch];
  if (!batch.is_unbounded()) batch.size /= op.Get(attr::kBatchGroupCount);
  extents[labels.output_feature] = outputs;
  for (size_t i = 0; i < window.size(); ++i) {
    extents[labels.output_spatial[i]] = positions[i];
  }
  return ContractionResult(op, KernelOf(op).element_type(), extents);
}

}  // namespace hlo::internal
