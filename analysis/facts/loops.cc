// XLA states a trip count only late in compilation; before
// that, the loops that JAX makes show it in a counter.

#include "hlo/analysis/facts/loops.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/numeric/int128.h"
#include "absl/strings/numbers.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// Reads `"known_trip_count":{"n":"5"}`. As in any JSON of a proto, a zero may
// be left out, and the number need not be quoted.
std::optional<int64_t> StatedTripCount(Instruction loop) {
  const Json json = ParseJson(ConfigText(loop));
  const Json& known = Member(json, "known_trip_count");
  if (!known.is_object()) return std::nullopt;
  const Json n = known.value("n", Json(0));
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

// Returns which element of the loop's state `value` reads.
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
  return tuple.operands()[index];
}

// An operation on two values, alone or as the root of a fusion or a call.
struct Binary {
  Instruction operation;
  Instruction lhs;
  Instruction rhs;
};

std::optional<Binary> AsBinary(Instruction value) {
  const CalleeRole role = CalleeRoleOf(value.opcode());
  const bool wraps = role == CalleeRole::kFused || role == CalleeRole::kCalled;
  const std::vector<Computation> callees =
      wraps ? value.callees() : std::vector<Computation>();
  const Instruction operation = callees.empty() ? value : callees[0].root();
  if (operation.operands().size() != 2) return std::nullopt;
  const auto outside = [&](Instruction operand) {
    if (callees.empty()) return operand;
    const int64_t* number = operand.Get(attr::kParameterNumber);
    const bool is_passed = number != nullptr && static_cast<size_t>(*number) <
                                                    value.operands().size();
    return is_passed ? value.operands()[*number] : operand;
  };
  return Binary{operation, outside(operation.operands()[0]),
                outside(operation.operands()[1])};
}

// `for (i = start; i < limit; i += step)`, counting either way and with any
// comparison. Each number is a constant, or state that starts as one and that
// the body leaves alone.
class CountedLoop {
 public:
  CountedLoop(Instruction loop, Computation condition, Computation body)
      : initial_(loop.operands()[0]), condition_(condition), body_(body) {}

  std::optional<int64_t> Trips() const {
    const std::optional<Binary> test = AsBinary(condition_.root());
    if (!test || test->operation.opcode() != Opcode::kCompare)
      return std::nullopt;
    const ComparisonDirection* direction =
        test->operation.Get(attr::kDirection);
    if (direction == nullptr) return std::nullopt;
    const std::optional<int64_t> trips =
        Trips(test->lhs, *direction, test->rhs, false);
    return trips ? trips : Trips(test->rhs, *direction, test->lhs, true);
  }

 private:
  // Returns the index in the loop's state, never in a tuple that a fusion
  // takes.
  std::optional<int64_t> IndexOf(Instruction value) const {
    const bool is_ours =
        value.parent() == condition_ || value.parent() == body_;
    return is_ours ? StateIndex(value) : std::nullopt;
  }

  std::optional<absl::int128> InitialValue(int64_t index) const {
    const std::optional<Instruction> initial = TupleOperand(initial_, index);
    return initial ? IntegerConstant(*initial) : std::nullopt;
  }

  std::optional<absl::int128> Invariant(Instruction value) const {
    const std::optional<int64_t> index = IndexOf(value);
    if (!index) return IntegerConstant(value);
    const std::optional<Instruction> next = TupleOperand(body_.root(), *index);
    return next && IndexOf(*next) == index ? InitialValue(*index)
                                           : std::nullopt;
  }

  // Returns what the body adds to an element of the state.
  std::optional<absl::int128> StepOf(int64_t index) const {
    const std::optional<Instruction> next = TupleOperand(body_.root(), index);
    const std::optional<Binary> sum =
        next ? AsBinary(Uncopied(*next)) : std::nullopt;
    if (!sum) return std::nullopt;
    const Opcode opcode = sum->operation.opcode();
    if (opcode == Opcode::kAdd && IndexOf(sum->rhs) == index)
      return Invariant(sum->lhs);
    const std::optional<absl::int128> step = Invariant(sum->rhs);
    if (!step || IndexOf(sum->lhs) != index) return std::nullopt;
    if (opcode == Opcode::kSubtract) return -*step;
    return opcode == Opcode::kAdd ? step : std::nullopt;
  }

  std::optional<int64_t> Trips(Instruction counter,
                               ComparisonDirection direction, Instruction bound,
                               bool is_mirrored) const {
    const std::optional<int64_t> index = IndexOf(counter);
    if (!index) return std::nullopt;
    const auto start = InitialValue(*index);
    const auto limit = Invariant(bound);
    const auto step = StepOf(*index);
    if (!start || !limit || !step || *step == 0) return std::nullopt;
    const int sign = *step > 0 ? 1 : -1;
    const auto trips = StepsUntilFalse((*limit - *start) * sign, *step * sign,
                                       direction, (sign > 0) != is_mirrored);
    if (!trips || *trips > std::numeric_limits<int64_t>::max() ||
        !Holds(counter.shape().element_type(), *start + *trips * *step)) {
      return std::nullopt;
    }
    return static_cast<int64_t>(*trips);
  }

  // Counts the steps from 0 towards `distance`. `less_goes_on` says whether it
  // is LT and LE, or GT and GE, that hold before the counter gets there.
  static std::optional<absl::int128> StepsUntilFalse(
      absl::int128 distance, absl::int128 stride, ComparisonDirection direction,
      bool less_goes_on) {
    using enum ComparisonDirection;
    if (direction == kNe) {
      const bool arrives = distance >= 0 && distance % stride == 0;
      return arrives ? std::optional(distance / stride) : std::nullopt;
    }
    if (direction == (less_goes_on ? kLe : kGe)) {
      ++distance;
    } else if (direction != (less_goes_on ? kLt : kGt)) {
      return std::nullopt;
    }
    return distance <= 0 ? 0 : (distance + stride - 1) / stride;
  }

  // Whether `type` can hold the value; if not, the counter wraps around.
  static bool Holds(ElementType type, absl::int128 value) {
    if (!IsIntegral(type)) return false;
    const absl::int128 end =
        absl::int128(1) << (BitWidth(type) - (IsSignedIntegral(type) ? 1 : 0));
    return value < end && value >= (IsSignedIntegral(type) ? -end : 0);
  }

  Instruction initial_;
  Computation condition_;
  Computation body_;
};

// Returns the length of the dimension that is scanned.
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

bool IsScalarInteger(Instruction instruction) {
  const Shape& shape = instruction.shape();
  return shape.is_scalar() && IsIntegral(shape.element_type());
}

// Adds what the condition holds, and what the body gives for the state that it
// reads.
void AddTestedValues(Instruction loop, InstructionList& values) {
  const Computation* condition = loop.Get(attr::kCondition);
  const Computation* body = loop.Get(attr::kBody);
  if (condition == nullptr || body == nullptr) return;
  values.push_back(body->root());
  for (const Instruction tested : condition->instructions()) {
    if (!IsScalarInteger(tested)) continue;
    values.push_back(tested);
    const std::optional<int64_t> index = StateIndex(tested);
    if (const auto next =
            index ? TupleOperand(body->root(), *index) : std::nullopt)
      values.push_back(*next);
  }
}

}  // namespace

absl::flat_hash_set<Instruction> LoopCounters(const Module& module) {
  InstructionList pending;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (instruction.opcode() == Opcode::kWhile)
        AddTestedValues(instruction, pending);
    }
  }
  absl::flat_hash_set<Instruction> counters;
  while (!pending.empty()) {
    const Instruction next = pending.back();
    pending.pop_back();
    if (!IsScalarInteger(next) || !counters.insert(next).second) continue;
    pending.insert(pending.end(), next.operands().begin(),
                   next.operands().end());
    // A compiled loop counts inside a fusion.
    for (const Computation callee : next.callees())
      pending.push_back(callee.root());
  }
  return counters;
}

std::optional<int64_t> TripCount(Instruction loop) {
  if (loop.opcode() == Opcode::kScan) return ScanLength(loop);
  const std::optional<int64_t> stated = StatedTripCount(loop);
  const Computation* condition = loop.Get(attr::kCondition);
  const Computation* body = loop.Get(attr::kBody);
  if (stated || condition == nullptr || body == nullptr) return stated;
  return CountedLoop(loop, *condition, *body).Trips();
}

}  // namespace hlo::internal
