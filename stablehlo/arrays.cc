// Constants, broadcasts, and the operations that rearrange arrays.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/values.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

IntList Counting(int64_t first, int64_t count) {
  IntList numbers(std::max<int64_t>(count, 0));
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

// StableHLO also stretches a dimension of size 1, which HLO must first drop.
Instruction WithoutStretched(Step& step, Instruction value, const Shape& result,
                             IntList& dimensions) {
  const absl::Span<const int64_t> sizes = value.shape().dimensions();
  if (sizes.size() != dimensions.size()) return value;
  IntList kept_sizes;
  IntList kept_dimensions;
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == 1 && dimensions[i] >= 0 && dimensions[i] < result.rank() &&
        result.dimensions()[dimensions[i]] != 1)
      continue;
    kept_sizes.push_back(sizes[i]);
    kept_dimensions.push_back(dimensions[i]);
  }
  if (kept_sizes.size() == sizes.size()) return value;
  dimensions = std::move(kept_dimensions);
  return step.Reshaped(value, kept_sizes);
}

// A splat stays small, as the broadcast of a scalar.
void FinishConstant(Step& step, std::optional<Attribute> literal) {
  if (!step.faults.ok()) return;
  const Shape& shape = literal->value().As<Literal>()->shape();
  step.operands.clear();
  if (shape.is_scalar() && !step.result().is_scalar()) {
    step.operands.push_back(
        step.translator.Emit(Opcode::kConstant, shape, {}, {*literal}));
    return step.Finish(Opcode::kBroadcast);
  }
  step.Set(*literal);
  step.Finish();
}

}  // namespace

void LowerConstant(Step& step) {
  const Node& value = step.Required("value");
  if (!step.Needs(0, 1) || !step.faults.ok()) return;
  FinishConstant(step, step.translator.Shared(attr::kLiteral, value.text, [&] {
    std::optional<std::string_view> resource;
    if (value.text.starts_with("dense_resource<")) {
      Lexer lexer(value.value.data() + 1, step.faults);
      const std::string_view name =
          lexer.Peek() == '"' ? lexer.String() : lexer.Word();
      resource = step.translator.parser().ResourceNamed(name);
      if (!resource && name != "__elided__")
        step.faults.Warn(DiagnosticCode::kUndefinedName, name,
                         "the text lacks the resources of its constants, so "
                         "their values are unknown");
    }
    return LiteralOf(value, step.faults, resource);
  }));
}

void LowerConstantLike(Step& step) {
  const Node& value = step.Required("value");
  if (!step.Needs(1, 1) || !step.faults.ok()) return;
  if (!step.result().is_array() ||
      (value.kind != Node::Kind::kNumber && value.kind != Node::Kind::kWord))
    return LowerForeign(step);
  FinishConstant(
      step, step.translator.MakeAttribute(
                attr::kLiteral,
                ScalarOf(value, step.result().element_type(), step.faults)));
}

void LowerBroadcastInDim(Step& step) {
  if (!step.Needs(1, 1)) return;
  if (const IntList* written = step.Get(attr::kDimensions);
      written != nullptr &&
      absl::c_linear_search(step.operands[0].shape().dimensions(), 1)) {
    IntList dimensions = *written;
    step.operands[0] =
        WithoutStretched(step, step.operands[0], step.result(), dimensions);
    if (dimensions.size() != written->size())
      step.Set(attr::kDimensions, std::move(dimensions));
  }
  step.Finish();
}

void LowerBroadcast(Step& step) {
  if (!step.Needs(1, 1)) return;
  step.Set(attr::kDimensions,
           Counting(std::ssize(step.Integers("broadcast_sizes", "sizes")),
                    step.operands[0].shape().rank()));
  step.Finish();
}

// The bounds of a clamp and the predicate of a select may be scalars.
void LowerWithScalars(Step& step) {
  if (!step.Needs(3, 1)) return;
  for (Instruction& operand : step.operands) {
    if (operand.shape().is_scalar() && step.result().rank() > 0)
      operand = step.Broadcast(operand, step.result(), {});
  }
  step.Finish();
}

// As in NumPy, the last dimensions line up unless others are named.
void LowerWithBroadcasts(Step& step) {
  if (!step.Needs(2, 1)) return;
  const Shape& result = step.result();
  for (Instruction& operand : step.operands) {
    if (SameDimensions(operand.shape(), result)) continue;
    const int64_t rank = operand.shape().rank();
    IntList dimensions = Counting(result.rank() - rank, rank);
    if (rank < result.rank())
      dimensions = step.Integers("broadcast_dimensions", {}, dimensions);
    operand = WithoutStretched(step, operand, result, dimensions);
    operand = step.Broadcast(operand, result, dimensions);
  }
  step.Finish();
}

// The last operand gives the result's sizes, which its type has too unless they
// vary.
void LowerWithoutShapeOperand(Step& step) {
  if (!step.Needs(1, 1)) return;
  if (!step.result().is_static()) return LowerForeign(step);
  step.operands.pop_back();
  const Opcode opcode = step.operation.info->opcode;
  if (opcode == Opcode::kIota)
    step.Set(attr::kIotaDimension,
             IntegerOf(step.Required("iota_dimension", "dim"), step.faults));
  if (opcode != Opcode::kBroadcast) return step.Finish();
  step.Set(attr::kDimensions, step.Integers("broadcast_dimensions", "dims"));
  LowerBroadcastInDim(step);
}

// Only floats have two orders.
void LowerCompare(Step& step) {
  const ComparisonType* type = step.Get(attr::kType);
  if (type != nullptr && step.Needs(2, 1)) {
    const ElementType element = step.operands[0].shape().element_type();
    if (*type == DefaultComparisonType(element) ||
        (*type == ComparisonType::kTotalOrder && !IsFloating(element)))
      step.Unset(attr::kType);
  }
  step.Finish();
}

void LowerSquare(Step& step) {
  if (!step.Needs(1, 1)) return;
  step.operands.push_back(Instruction(step.operands[0]));
  step.Finish();
}

// The custom form writes `e5m10`.
void LowerReducePrecision(Step& step) {
  if (const Node* format = step.attributes.Take("format")) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(ToAbsl(format->value), absl::ByAnyChar("em"));
    int64_t exponent = 0;
    int64_t mantissa = 0;
    if (parts.size() != 3 || !absl::SimpleAtoi(parts[1], &exponent) ||
        !absl::SimpleAtoi(parts[2], &mantissa))
      step.faults.Fail(DiagnosticCode::kMalformedValue, format->text,
                       "this must be a format such as e5m10");
    step.Set(attr::kExponentBits, exponent);
    step.Set(attr::kMantissaBits, mantissa);
  }
  step.Finish();
}

void LowerPad(Step& step) {
  const IntList low = step.Integers("edge_padding_low", "low");
  const IntList high = step.Integers("edge_padding_high", "high");
  const IntList interior = step.Integers("interior_padding", "interior");
  if (low.size() != high.size() || low.size() != interior.size())
    return step.Fail("its three lists differ in length");
  // HLO cannot write the padding of a scalar.
  if (low.empty() && step.Needs(2, 1)) return step.Yield(step.operands[0]);
  Padding padding;
  for (size_t i = 0; i < low.size(); ++i)
    padding.push_back({low[i], high[i], interior[i]});
  step.Set(attr::kPadding, std::move(padding));
  step.Finish();
}

void LowerSlice(Step& step) {
  IntLists rows;
  if (const Node* ranges = step.attributes.Take("ranges")) {
    rows = RowsOf(*ranges, step.faults);
  } else {
    for (const char* name : {"start_indices", "limit_indices", "strides"}) {
      const IntList column = IntegersOf(step.Required(name), step.faults);
      rows.resize(std::max(rows.size(), column.size()));
      for (size_t i = 0; i < column.size(); ++i) rows[i].push_back(column[i]);
    }
  }
  SliceRanges slice;
  for (const IntList& row : rows) {
    if (row.size() < 2 || row.size() > 3)
      return step.Fail(
          "each dimension needs a start, a limit and perhaps a stride");
    slice.push_back({row[0], row[1], row.size() == 3 ? row[2] : 1});
  }
  step.Set(attr::kSlice, std::move(slice));
  step.Finish();
}

void LowerSort(Step& step) {
  const int64_t dimension = step.Integer("dimension", -1);
  if (!step.Needs(1, step.operands.size())) return;
  step.Set(attr::kDimensions,
           {dimension < 0 ? dimension + step.operands[0].shape().rank()
                          : dimension});
  step.Finish();
}

// It takes the slices at some indices along `dim`, within each batch.
void LowerIndexSelect(Step& step) {
  if (!step.Needs(2, 1)) return;
  const Shape& input = step.operands[0].shape();
  const int64_t index_rank = step.operands[1].shape().rank();
  const int64_t along = step.Integer("dim", 0);
  const int64_t batches = step.Integer("batch_dims", 0);
  if (batches < 0 || along < batches || along >= input.rank() ||
      batches > index_rank)
    return step.Fail("its dimensions are out of range");
  IntList sizes(input.dimensions().begin(), input.dimensions().end());
  IntList offsets;
  for (int64_t i = 0; i < input.rank(); ++i) {
    if (i < batches || i == along) {
      sizes[i] = std::min<int64_t>(sizes[i], 1);
    } else {
      offsets.push_back(i < along ? i : i - 1 + index_rank - batches);
    }
  }
  step.Set(attr::kOffsetDims, std::move(offsets));
  step.Set(attr::kCollapsedSliceDims, {along});
  step.Set(attr::kStartIndexMap, {along});
  step.Set(attr::kOperandBatchingDims, Counting(0, batches));
  step.Set(attr::kStartIndicesBatchingDims, Counting(0, batches));
  step.Set(attr::kIndexVectorDim, index_rank);
  step.Set(attr::kSliceSizes, std::move(sizes));
  step.Finish();
}

// In HLO the dimension is dynamic afterward, unless it is set to its bound.
void LowerSetDimensionSize(Step& step) {
  const IntList* dimensions = step.Get(attr::kDimensions);
  if (!step.Needs(2, 1)) return;
  const Shape& written = step.result();
  if (dimensions == nullptr || dimensions->size() != 1 ||
      dimensions->front() < 0 || dimensions->front() >= written.rank())
    return step.Finish();
  DynamicDimensions dynamic = written.dynamic_dimensions();
  dynamic.resize(written.rank());
  const Literal* size = step.operands[1].Get(attr::kLiteral);
  const int64_t along = dimensions->front();
  dynamic[along] = dynamic[along] || size == nullptr || size->size() != 1 ||
                   size->ElementAsDouble(0) !=
                       static_cast<double>(written.dimensions()[along]);
  step.Yield(step.EmitMain(Opcode::kSetDimensionSize,
                           step.translator.Checked(MakeArrayShape(
                               written.element_type(), written.dimensions(),
                               written.layout(), dynamic))));
}

void LowerBarrier(Step& step) {
  if (step.operands.size() != 1)
    step.operands = {step.translator.EmitTuple(step.operands)};
  step.Finish();
}

}  // namespace hlo::internal::stablehlo
