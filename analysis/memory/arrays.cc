#include "hlo/analysis/memory/internal/arrays.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// Tuples that share their elements let a little text name very many arrays.
constexpr int64_t kArraysForAnyModule = int64_t{1} << 22;
constexpr int64_t kArraysForEachInstruction = 64;

}  // namespace

ArrayTable::ArrayTable(const Module& module)
    : budget_(kArraysForAnyModule +
              kArraysForEachInstruction *
                  static_cast<int64_t>(module.instruction_count())) {}

void ArrayTable::Refuse(std::string_view why) {
  status_.Update(absl::ResourceExhaustedError(
      Cat("cannot estimate the memory of a module ", why)));
}

bool ArrayTable::Spend(int64_t leaves) {
  if (leaves > budget_) {
    Refuse(
        "that makes and uses more arrays than 2^22 and 64 for each "
        "instruction");
  } else {
    budget_ -= leaves;
  }
  return status_.ok();
}

const Array& ArrayTable::Measured(const Shape& leaf) {
  const Array*& known = measured_[leaf.identity()];
  if (known != nullptr) return *known;
  Array& array = arrays_.emplace_back(Array{&leaf});
  known = &array;
  const Shape& shape = leaf.buffer_shape();
  if (!shape.is_array()) return array;
  const absl::StatusOr<int64_t> bytes = AllocatedSize(shape);
  has_unknown_sizes_ |= !bytes.ok();
  array.bytes = bytes.value_or(0);
  array.padding_bytes =
      std::max<int64_t>(array.bytes - ByteSize(shape).value_or(0), 0);
  array.space = PositionOfSpace(shape.layout().memory_space);
  return array;
}

size_t ArrayTable::PositionOfSpace(int64_t id) {
  const size_t position = std::ranges::find(spaces_, id) - spaces_.begin();
  if (position == MemoryUse::kMaxSpaces) {
    Refuse(Cat("with more than ", MemoryUse::kMaxSpaces, " memory spaces"));
    return 0;
  }
  if (position == spaces_.size()) spaces_.push_back(id);
  return position;
}

const Array& ArrayTable::OnHost(const Array& array) {
  Array& moved = arrays_.emplace_back(array);
  moved.space = PositionOfSpace(kHostSpace);
  return moved;
}

const Array& ArrayTable::Repeated(const Array& array, int64_t count) {
  all_bytes_ = all_bytes_ + CheckedInt(array.bytes) * count;
  if (all_bytes_.overflowed()) {
    Refuse("whose buffers exceed 2^63-1 bytes");
    return array;
  }
  return arrays_.emplace_back(Array{array.shape, array.bytes * count,
                                    array.padding_bytes * count, array.space});
}

void ArrayTable::ForEach(const Shape& shape,
                         absl::FunctionRef<void(const Array&)> visit) {
  if (shape.depth() > Shape::kMaxDepth) Refuse("whose tuples nest too deeply");
  if (!Spend(1)) return;
  if (shape.is_tuple()) {
    for (const Shape& element : shape.tuple_shapes()) ForEach(element, visit);
    return;
  }
  const Array& array = Measured(shape);
  all_bytes_ = all_bytes_ + array.bytes;
  if (all_bytes_.overflowed()) Refuse("whose buffers exceed 2^63-1 bytes");
  if (status_.ok()) visit(array);
}

LeafRange ArrayTable::Under(const Shape& shape,
                            absl::Span<const int64_t> index) {
  const Shape* part = &shape;
  uint32_t first = 0;
  for (const int64_t position : index) {
    const absl::Span<const Shape> elements = part->tuple_shapes();
    if (static_cast<size_t>(position) >= elements.size()) return {};
    std::vector<uint32_t>& starts = element_starts_[part->identity()];
    for (size_t i = starts.size(); i <= static_cast<size_t>(position); ++i) {
      starts.push_back(static_cast<uint32_t>(
          i == 0 ? 0 : starts.back() + elements[i - 1].leaf_count()));
    }
    first += starts[position];
    part = &elements[position];
  }
  return {first, static_cast<uint32_t>(part->leaf_count())};
}

}  // namespace hlo::internal
