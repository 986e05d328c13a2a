// The rules of gather and scatter, which mirror each other.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "hlo/infer/internal/rules.h"

namespace hlo::internal {
namespace {

// The attributes that play the same part in both.
struct IndexingKeys {
  AttributeKey<IntList> window;     // Of the gathered result or the updates.
  AttributeKey<IntList> collapsed;  // Of the operand, and absent from a window.
  AttributeKey<IntList>
      index_map;  // What the entries of an index vector index.
  AttributeKey<IntList> operand_batching;
  AttributeKey<IntList> indices_batching;
};

constexpr IndexingKeys kGatherKeys = {
    attr::kOffsetDims, attr::kCollapsedSliceDims, attr::kStartIndexMap,
    attr::kOperandBatchingDims, attr::kStartIndicesBatchingDims};
constexpr IndexingKeys kScatterKeys = {
    attr::kUpdateWindowDims, attr::kInsertedWindowDims,
    attr::kScatterDimsToOperandDims, attr::kInputBatchingDims,
    attr::kScatterIndicesBatchingDims};

// The gathered result, or the updates, interleaves the dimensions of a window
// onto the operand with those that enumerate the index vectors.
struct Indexing {
  DimensionVector operand_window;  // The operand's dimensions that it keeps.
  Extents batch;
  DimensionSet is_window = DimensionSet(0);
};

bool RequireSorted(Operation& op, AttributeKey<IntList> key) {
  return std::ranges::is_sorted(op.Get(key)) ||
         op.BadAttribute(key, "{} must be in ascending order", key.id);
}

bool CheckIndexVectors(Operation& op, const IndexingKeys& keys,
                       const Shape& indices, Indexing& indexing) {
  const int64_t vector = op.Get(attr::kIndexVectorDim);
  if (vector < 0 || vector > indices.rank()) {
    return op.BadAttribute(
        attr::kIndexVectorDim,
        "index_vector_dim must be from 0 to {} for the indices {}, not {}",
        indices.rank(), indices, vector);
  }
  indexing.batch = ExtentsOf(indices);
  int64_t length = 1;
  if (vector < indices.rank()) {
    length = indices.dimensions()[vector];
    indexing.batch.erase(indexing.batch.begin() + vector);
  }
  const IntList& map = op.Get(keys.index_map);
  return SizesMatch(length, std::ssize(map)) ||
         op.BadAttribute(keys.index_map,
                         "{} lists {}, but each index vector in {} has {}",
                         keys.index_map.id, Count(map.size(), "dimension"),
                         indices, length);
}

bool CheckBatching(Operation& op, const IndexingKeys& keys,
                   const Shape& indices) {
  const Shape& operand = op.operand(0);
  const IntList& of_operand = op.Get(keys.operand_batching);
  const IntList& of_indices = op.Get(keys.indices_batching);
  DimensionSet seen(indices.rank());
  if (!CollectDimensions(op, keys.indices_batching, "the indices", seen)) {
    return false;
  }
  if (of_operand.size() != of_indices.size()) {
    return op.BadAttribute(
        keys.indices_batching, "{} lists {}, but {} lists {}",
        keys.indices_batching.id, Count(of_indices.size(), "dimension"),
        keys.operand_batching.id, of_operand.size());
  }
  for (size_t i = 0; i < of_operand.size(); ++i) {
    op.WarnUnless(
        (of_indices[i] != op.Get(attr::kIndexVectorDim) &&
         SizesMatch(operand.dimensions()[of_operand[i]],
                    indices.dimensions()[of_indices[i]])) ||
        op.BadAttribute(
            keys.indices_batching,
            "dimension {} of {} and dimension {} of {} do not make a batch",
            of_operand[i], operand, of_indices[i], indices));
  }
  return true;
}

bool CheckIndexing(Operation& op, const IndexingKeys& keys, size_t indices,
                   Indexing& indexing) {
  const Shape& operand = op.operand(0);
  DimensionSet indexed(operand.rank());
  DimensionSet dropped(operand.rank());
  if (!RequireArrays(op) || !RequireType(op, indices, kIntegers) ||
      !CheckIndexVectors(op, keys, op.operand(indices), indexing) ||
      !CollectDimensions(op, keys.index_map, "the operand", indexed) ||
      !RequireSorted(op, keys.operand_batching) ||
      !CollectDimensions(op, keys.collapsed, "the operand", dropped) ||
      !CollectDimensions(op, keys.operand_batching, "the operand", dropped) ||
      !RequireSorted(op, keys.collapsed) || !RequireSorted(op, keys.window) ||
      !CheckBatching(op, keys, op.operand(indices))) {
    return false;
  }
  indexing.operand_window = dropped.Complement();
  const size_t window_rank = op.Get(keys.window).size();
  if (window_rank != indexing.operand_window.size()) {
    return op.BadAttribute(
        keys.window, "{} lists {}, but a window onto {} has {} after {}",
        keys.window.id, Count(window_rank, "dimension"), operand,
        indexing.operand_window.size(), keys.collapsed.id);
  }
  indexing.is_window =
      DimensionSet(static_cast<int64_t>(window_rank + indexing.batch.size()));
  return CollectDimensions(
      op, keys.window,
      op.opcode() == Opcode::kGather ? "the result" : "an update",
      indexing.is_window);
}

bool CheckSliceSizes(Operation& op) {
  const Shape& operand = op.operand(0);
  const IntList& sizes = op.Get(attr::kSliceSizes);
  if (!RequireOnePerDimension(op, attr::kSliceSizes, sizes.size(), 0)) {
    return false;
  }
  for (int64_t i = 0; i < operand.rank(); ++i) {
    if (sizes[i] < 0 || !FitsIn(sizes[i], ExtentOf(operand, i))) {
      return op.BadAttribute(
          attr::kSliceSizes,
          "a slice of size {} does not fit in dimension {} of {}", sizes[i], i,
          operand);
    }
  }
  for (const auto key : {kGatherKeys.collapsed, kGatherKeys.operand_batching}) {
    for (const int64_t dimension : op.Get(key)) {
      if (sizes[dimension] <= 1) continue;
      return op.BadAttribute(
          attr::kSliceSizes,
          "dimension {} is in {}, so its slice size must be 0 or 1, not {}",
          dimension, key.id, sizes[dimension]);
    }
  }
  return true;
}

bool CheckUpdate(Operation& op, size_t number, const Indexing& indexing) {
  const Shape& update = op.operand(number);
  if (update.rank() != indexing.is_window.rank()) {
    return op.BadOperand(number,
                         "the updates must have {} for the window and {} for "
                         "the indices, but are {}",
                         Count(indexing.operand_window.size(), "dimension"),
                         indexing.batch.size(), update);
  }
  auto window = indexing.operand_window.begin();
  auto batch = indexing.batch.begin();
  for (int64_t i = 0; i < update.rank(); ++i) {
    const int64_t size = update.dimensions()[i];
    if (indexing.is_window.Contains(i)) {
      if (!FitsIn(size, ExtentOf(op.operand(0), *window))) {
        return op.BadOperand(
            number,
            "dimension {} of the updates {} does not fit in dimension {} of {}",
            i, update, *window, op.operand(0));
      }
      ++window;
    } else {
      if (!SizesMatch(size, batch->size)) {
        return op.BadOperand(
            number,
            "dimension {} of the updates {} must have size {}, "
            "as it has in the indices",
            i, update, batch->size);
      }
      ++batch;
    }
  }
  return true;
}

}  // namespace

Inferred InferGather(Operation& op) {
  Indexing indexing;
  if (!CheckIndexing(op, kGatherKeys, 1, indexing) || !CheckSliceSizes(op)) {
    return Failed();
  }
  const IntList& sizes = op.Get(attr::kSliceSizes);
  auto window = indexing.operand_window.begin();
  auto batch = indexing.batch.begin();
  Extents extents;
  for (int64_t i = 0; i < indexing.is_window.rank(); ++i) {
    if (indexing.is_window.Contains(i)) {
      // A slice of a whole dimension is as dynamic as that dimension.
      const Extent whole = ExtentOf(op.operand(0), *window);
      const int64_t size = sizes[*window++];
      extents.push_back({size, whole.is_dynamic && size == whole.size});
    } else {
      extents.push_back(*batch++);
    }
  }
  return ArrayOf(op.operand(0).element_type(), extents);
}

Inferred InferScatter(Operation& op) {
  if (op.operand_count() % 2 == 0) {
    return op.BadOperandCount(
        "scatter takes arrays, their indices and an update for each array: an "
        "odd number of operands, not {}",
        op.operand_count());
  }
  const size_t count = op.operand_count() / 2;
  Indexing indexing;
  if (!CheckIndexing(op, kScatterKeys, count, indexing)) return Failed();
  std::vector<Shape> results;
  std::vector<ElementType> array_types;
  std::vector<ElementType> update_types;
  for (size_t i = 0; i < count; ++i) {
    const size_t update = count + 1 + i;
    if (!RequireSameDimensions(op, i, 0) ||
        !CheckUpdate(op, update, indexing) ||
        !RequireSameDimensions(op, update, count + 1)) {
      return Failed();
    }
    results.push_back(op.operand(i));
    array_types.push_back(op.operand(i).element_type());
    update_types.push_back(op.operand(update).element_type());
  }
  if (!RequireReducer(op, attr::kToApply, array_types, update_types)) {
    return Failed();
  }
  return OneOrTuple(std::move(results));
}

}  // namespace hlo::internal
