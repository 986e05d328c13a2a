// Buffers, `b(f32[8])`: memory that custom calls pin and then write in place.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/subshapes.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

template <typename... Values>
Fault BadBuffer(Part part, std::string_view text, const Values&... values) {
  return FaultAt(DiagnosticCode::kBufferUse, part, text, values...);
}

class BufferCounter {
 public:
  int64_t In(const Shape& shape) {
    if (!shape.is_tuple()) return shape.is_buffer() ? 1 : 0;
    const auto known = tuples_.find(shape.identity());
    if (known != tuples_.end()) return known->second;
    int64_t count = 0;
    for (const Shape& element : shape.tuple_shapes()) count += In(element);
    return tuples_[shape.identity()] = count;
  }

  int64_t InOperands(Instruction instruction) {
    int64_t count = 0;
    for (const Instruction operand : instruction.operands()) {
      count += In(operand.shape());
    }
    return count;
  }

 private:
  absl::flat_hash_map<const void*, int64_t> tuples_;
};

bool MayHandleBuffers(Instruction instruction) {
  switch (instruction.opcode()) {
    case Opcode::kParameter:
      return !instruction.parent().is_entry();
    case Opcode::kCall:
      return HasFrontendAttribute(instruction, "_xla_stream_annotation") ||
             IsAsyncBody(instruction.parent());
    case Opcode::kAsyncDone:
    case Opcode::kAsyncStart:
    case Opcode::kAsyncUpdate:
    case Opcode::kCustomCall:
    case Opcode::kDynamicUpdateSlice:
    case Opcode::kGetTupleElement:
    case Opcode::kTuple:
    case Opcode::kWhile:
      return true;
    default:
      return false;
  }
}

// Pin makes a buffer of an array, in the same memory, and Unpin does the
// reverse.
Finding CheckPinning(Instruction call, bool pins) {
  const std::string_view target = pins ? "Pin" : "Unpin";
  const auto is_right = [](const Shape& shape, bool is_buffer) {
    return is_buffer ? shape.is_buffer() : shape.is_array();
  };
  if (call.operands().size() != 1 ||
      !is_right(call.operands()[0].shape(), !pins) ||
      !is_right(call.shape(), pins) ||
      !EqualIgnoringLayout(call.shape().buffer_shape(),
                           call.operands()[0].shape().buffer_shape())) {
    return BadBuffer(Part::Of(attr::kCustomCallTarget),
                     "{} turns one {} of the same shape", target,
                     pins ? "array into a buffer" : "buffer into an array");
  }
  if (call.Get(attr::kOutputToOperandAliasing)->size() == 1)
    return std::nullopt;
  return BadBuffer(Part::Of(attr::kCustomCallTarget),
                   "{} needs output_to_operand_aliasing to give the operand's "
                   "memory to the result",
                   target);
}

// Any other custom call hands each buffer that it takes on to its result.
Finding CheckHandedOn(Instruction call, BufferCounter& buffers) {
  const Part part = Part::Of(attr::kOutputToOperandAliasing);
  std::set<std::pair<int64_t, IntList>> inputs;
  int64_t outputs = 0;
  for (const Alias& alias : *call.Get(attr::kOutputToOperandAliasing)) {
    const auto output =
        GetSubshape(call.shape(), absl::MakeConstSpan(alias.output_index));
    const int64_t count = output.ok() ? buffers.In(*output) : 0;
    outputs += count;
    if (count > 0 &&
        !inputs.emplace(alias.operand, alias.operand_index).second) {
      return BadBuffer(part, "the buffer in operand {} goes to two outputs",
                       alias.operand);
    }
  }
  const int64_t taken = buffers.InOperands(call);
  const int64_t given = buffers.In(call.shape());
  if (taken == outputs && given == outputs) return std::nullopt;
  return BadBuffer(part,
                   "each buffer must alias an output and an operand, but this "
                   "call takes {}, gives {} and aliases {}",
                   taken, given, outputs);
}

Finding CheckHandling(Instruction instruction, BufferCounter& buffers) {
  if (IsCustomCall(instruction, "Pin")) return CheckPinning(instruction, true);
  if (IsCustomCall(instruction, "Unpin"))
    return CheckPinning(instruction, false);
  if (IsCustomCall(instruction, "CreateBuffer")) {
    if (instruction.operands().empty() && instruction.shape().is_buffer()) {
      return std::nullopt;
    }
    return BadBuffer(Part::Of(attr::kCustomCallTarget),
                     "CreateBuffer makes one buffer, of no operands");
  }
  if (buffers.In(instruction.shape()) + buffers.InOperands(instruction) == 0) {
    return std::nullopt;
  }
  if (instruction.opcode() == Opcode::kCustomCall) {
    return CheckHandedOn(instruction, buffers);
  }
  if (MayHandleBuffers(instruction)) return std::nullopt;
  return BadBuffer(Part::OpcodeWord(), "this {} cannot take or give a buffer",
                   instruction.opcode());
}

// Follows buffers through tuples, to see that nothing is written twice.
class WriteTracker {
 public:
  explicit WriteTracker(BufferCounter& buffers) : buffers_(buffers) {}

  // The instruction's operands have been added.
  void Add(Instruction instruction) {
    if (buffers_.In(instruction.shape()) == 0) return;
    Value* value = nullptr;
    if (instruction.opcode() == Opcode::kGetTupleElement) {
      value = ElementOf(ValueOf(instruction.operands()[0]),
                        *instruction.Get(attr::kIndex));
    } else {
      value = &values_.emplace_back();
    }
    if (instruction.opcode() == Opcode::kTuple) {
      for (const Instruction operand : instruction.operands()) {
        value->elements.push_back(ValueOf(operand));
      }
    }
    of_instruction_[instruction] = value;
  }

  // Gives the earlier writer, if a buffer in `written` has had one.
  std::optional<Instruction> Write(Instruction written, Instruction writer) {
    return Write(ValueOf(written), writer);
  }

 private:
  // A tuple that was put together here, or else a value or a part of one.
  struct Value {
    std::vector<Value*> elements;  // Null where there is no buffer.
    Value* whole = nullptr;
    std::optional<Instruction> writer;
    std::optional<Instruction> writer_of_part;
  };

  Value* ValueOf(Instruction instruction) const {
    const auto found = of_instruction_.find(instruction);
    return found == of_instruction_.end() ? nullptr : found->second;
  }

  Value* ElementOf(Value* tuple, int64_t index) {
    if (!tuple->elements.empty()) return tuple->elements[index];
    Value*& part = parts_[{tuple, index}];
    if (part == nullptr) part = &values_.emplace_back(Value{.whole = tuple});
    return part;
  }

  static std::optional<Instruction> Write(Value* value, Instruction writer) {
    if (value == nullptr) return std::nullopt;
    if (value->writer_of_part) return value->writer_of_part;
    for (const Value* outer = value; outer != nullptr; outer = outer->whole) {
      if (outer->writer) return outer->writer;
    }
    value->writer = writer;
    for (Value* outer = value->whole; outer != nullptr; outer = outer->whole) {
      outer->writer_of_part = writer;
    }
    for (Value* element : value->elements) {
      if (const auto earlier = Write(element, writer)) return earlier;
    }
    return std::nullopt;
  }

  BufferCounter& buffers_;
  std::deque<Value> values_;
  absl::flat_hash_map<Instruction, Value*> of_instruction_;
  absl::flat_hash_map<std::pair<const Value*, int64_t>, Value*> parts_;
};

// Custom calls, updates and loops write their operands, and a caller may write
// the root.
void CheckWriters(Computation computation, BufferCounter& buffers,
                  Reporter& reporter) {
  WriteTracker tracker(buffers);
  const auto write = [&](Instruction written, Instruction writer, Part part) {
    const std::optional<Instruction> earlier = tracker.Write(written, writer);
    if (!earlier) return;
    reporter.Report(
        writer,
        WithNoteAt(*earlier,
                   BadBuffer(part, "a buffer in {} has gone to {} already",
                             written, *earlier)));
  };
  for (const Instruction instruction : computation.instructions()) {
    tracker.Add(instruction);
    if (instruction.opcode() != Opcode::kCustomCall &&
        instruction.opcode() != Opcode::kDynamicUpdateSlice &&
        instruction.opcode() != Opcode::kWhile) {
      continue;
    }
    for (size_t i = 0; i < instruction.operands().size(); ++i) {
      write(instruction.operands()[i], instruction, Part::Operand(i));
    }
  }
  write(computation.root(), computation.root(), Part::Name());
}

}  // namespace

bool IsBufferCall(Instruction custom_call) {
  const std::string& target = *custom_call.Get(attr::kCustomCallTarget);
  return target == "Pin" || target == "Unpin" || target == "CreateBuffer";
}

void CheckBuffers(const Module& module, Reporter& reporter) {
  BufferCounter buffers;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (const Finding finding = CheckHandling(instruction, buffers)) {
        reporter.Report(instruction, *finding);
      }
    }
    CheckWriters(computation, buffers, reporter);
  }
}

}  // namespace hlo::internal
