// How often a loop's body runs. XLA states it only late in compilation; before
// that, the loops that JAX makes show it in a counter.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/strings/numbers.h"
#include "absl/types/span.h"
#include "hlo/analysis/internal/call_contexts.h"
#include "hlo/analysis/internal/json_reader.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// `"known_trip_count":{"n":"5"}`. As in any JSON of a proto, a zero may be left
// out, and the number need not be quoted.
std::optional<int64_t> StatedTripCount(Instruction loop) {
  const BackendConfig* config = loop.Get(attr::kBackendConfig);
  const Json json = config ? ParseJson(config->text) : Json();
  const auto known = json.find("known_trip_count");
  if (known == json.end() || !known->is_object()) return std::nullopt;
  const Json n = known->value("n", Json(0));
  int64_t count = 0;
  const bool is_number =
      absl::SimpleAtoi(n.is_string() ? n.get<std::string>() : n.dump(), &count);
  return is_number && count >= 0 ? std::optional(count) : std::nullopt;
}

// Looks through a few copies; not through any number, which many loops could
// make quadratic.
Instruction Uncopied(Instruction value) {
  for (int i = 0; i < 4 && value.opcode() == Opcode::kCopy; ++i) {
    value = value.operands()[0];
  }
  return value;
}

std::optional<absl::int128> IntegerConstant(Instruction value) {
  value = Uncopied(value);
  const Literal* literal = value.Get(attr::kLiteral);
  const ElementType type = value.shape().element_type();
  if (value.opcode() != Opcode::kConstant || !IsIntegral(type) ||
      literal == nullptr || literal->size() != 1) {
    return std::nullopt;
  }
  const size_t width = literal->bytes().size();
  const uint64_t bits = LoadBits(literal->bytes().data(), width);
  if (IsSignedIntegral(type)) return SignExtend(bits, width);
  return bits;
}

// Which element of the loop's state `value` reads.
std::optional<int64_t> StateIndex(Instruction value) {
  value = Uncopied(value);
  const int64_t* index = value.Get(attr::kIndex);
  const bool reads_state = value.opcode() == Opcode::kGetTupleElement &&
                           value.operands()[0].opcode() == Opcode::kParameter;
  return reads_state && index != nullptr ? std::optional(*index) : std::nullopt;
}

std::optional<Instruction> TupleOperand(Instruction tuple, int64_t index) {
  tuple = Uncopied(tuple);
  if (tuple.opcode() != Opcode::kTuple ||
      static_cast<size_t>(index) >= tuple.operands().size()) {
    return std::nullopt;
  }
  return Uncopied(tuple.operands()[index]);
}

// The constant that the body adds to an element of the state.
std::optional<absl::int128> StepOf(Computation body, int64_t index) {
  const std::optional<Instruction> next = TupleOperand(body.root(), index);
  if (!next || next->opcode() != Opcode::kAdd) return std::nullopt;
  const absl::Span<const Instruction> terms = next->operands();
  if (StateIndex(terms[0]) == index) return IntegerConstant(terms[1]);
  if (StateIndex(terms[1]) == index) return IntegerConstant(terms[0]);
  return std::nullopt;
}

// Of `for (i = start; i < limit; i += step)`, or the same with `<=`.
std::optional<int64_t> CountedTripCount(Instruction loop) {
  const Computation* condition = loop.Get(attr::kCondition);
  const Computation* body = loop.Get(attr::kBody);
  if (condition == nullptr || body == nullptr) return std::nullopt;
  const Instruction test = condition->root();
  const ComparisonDirection* direction = test.Get(attr::kDirection);
  if (test.opcode() != Opcode::kCompare || direction == nullptr)
    return std::nullopt;
  const bool is_inclusive = *direction == ComparisonDirection::kLe;
  if (!is_inclusive && *direction != ComparisonDirection::kLt)
    return std::nullopt;

  const Instruction counter = test.operands()[0];
  const std::optional<int64_t> index = StateIndex(counter);
  const auto initial =
      index ? TupleOperand(loop.operands()[0], *index) : std::nullopt;
  if (!initial) return std::nullopt;
  const auto start = IntegerConstant(*initial);
  const auto limit = IntegerConstant(test.operands()[1]);
  const auto step = StepOf(*body, *index);
  if (!start || !limit || !step || *step <= 0) return std::nullopt;

  const absl::int128 distance = *limit + (is_inclusive ? 1 : 0) - *start;
  const absl::int128 trips = distance <= 0 ? 0 : (distance + *step - 1) / *step;
  const ElementType type = initial->shape().element_type();
  const int value_bits = BitWidth(type) - (IsSignedIntegral(type) ? 1 : 0);
  const bool wraps_around = *start + trips * *step >= absl::int128(1)
                                                          << value_bits;
  if (wraps_around || trips > std::numeric_limits<int64_t>::max())
    return std::nullopt;
  return static_cast<int64_t>(trips);
}

// The length of the dimension that is scanned.
std::optional<int64_t> ScanLength(Instruction scan) {
  const IntList* dimensions = scan.Get(attr::kDimensions);
  const int64_t* carries = scan.Get(attr::kNumCarries);
  const Shape& input = scan.operands()[0].shape();
  if (dimensions == nullptr || dimensions->size() != 1 || carries == nullptr ||
      static_cast<size_t>(*carries) >= scan.operands().size()) {
    return std::nullopt;
  }
  const int64_t along = dimensions->front();
  if (along < 0 || along >= input.rank() || input.is_dynamic_dimension(along)) {
    return std::nullopt;
  }
  return input.dimensions()[along];
}

}  // namespace

std::optional<int64_t> TripCount(Instruction loop) {
  if (loop.opcode() == Opcode::kScan) return ScanLength(loop);
  const std::optional<int64_t> stated = StatedTripCount(loop);
  return stated ? stated : CountedTripCount(loop);
}

}  // namespace hlo::internal
