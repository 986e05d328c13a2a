// That each asynchronous operation is started once and finished once.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/infer/internal/exactness.h"
#include "hlo/ir/semantics.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

bool Continues(Opcode next, Opcode start) {
  return DoneOf(start) ==
         (next == Opcode::kAsyncUpdate ? Opcode::kAsyncDone : next);
}

// A pipelined loop carries a send or a recv in its tuple.
bool IsTransfer(Opcode start) {
  return start == Opcode::kSend || start == Opcode::kRecv;
}

template <typename... Values>
Fault BadPair(Part part, std::string_view text, const Values&... values) {
  return FaultAt(DiagnosticCode::kAsyncPairing, part, text, values...);
}

bool AgreeIn(Instruction a, Instruction b, AttributeId id) {
  const AttributeValue* x = a.Find(id);
  const AttributeValue* y = b.Find(id);
  return x == nullptr || y == nullptr ? x == y : *x == *y;
}

Finding CheckSameChannel(Instruction start, Instruction done) {
  std::optional<AttributeId> id;
  if (!AgreeIn(start, done, attr::kIsHostTransfer)) id = attr::kIsHostTransfer;
  if (!AgreeIn(start, done, attr::kChannelId)) id = attr::kChannelId;
  if (!id) return std::nullopt;
  return WithNoteAt(start,
                    FaultAt(DiagnosticCode::kChannelConflict, Part::Of(*id),
                            "this {} and its {} differ in {}", done.opcode(),
                            start.opcode(), *id));
}

Finding CheckStarted(Instruction done, Opcode expected) {
  const Instruction start = done.operands()[0];
  if (Continues(done.opcode(), start.opcode())) {
    return IsTransfer(expected) ? CheckSameChannel(start, done) : std::nullopt;
  }
  if (start.opcode() == Opcode::kUnknown ||
      (IsTransfer(expected) && start.opcode() == Opcode::kGetTupleElement)) {
    return std::nullopt;
  }
  return BadPair(Part::Operand(0),
                 "the operand of {} must come from {}, not {}", done.opcode(),
                 expected, start.opcode());
}

// `previous` is the user that came before, if there was one.
Finding CheckUse(Instruction user, size_t operand,
                 std::optional<Instruction> previous) {
  const Instruction start = user.operands()[operand];
  if (user.opcode() == Opcode::kUnknown) return std::nullopt;
  const bool may_use =
      Continues(user.opcode(), start.opcode()) ||
      (IsTransfer(start.opcode()) && user.opcode() == Opcode::kTuple);
  if (!may_use) {
    return BadPair(Part::Operand(operand),
                   "{} is still in flight: only its {} may use it", start,
                   *DoneOf(start.opcode()));
  }
  if (!previous || *previous == user) return std::nullopt;
  return WithNoteAt(*previous,
                    BadPair(Part::Operand(operand), "{} has gone to {} already",
                            start, *previous));
}

// A `control_dep` only orders what is in flight, but a transfer on a channel
// may have no second user at all.
bool IsMereOrdering(Instruction user, Instruction start) {
  return IsCustomCall(user, "control_dep") &&
         !(IsTransfer(start.opcode()) && start.Has(attr::kChannelId));
}

bool SameTransfer(Instruction a, Instruction b) {
  const ShapeDetails ignored =
      OptionalDetailsOf(a.operands()[0]) | OptionalDetailsOf(b.operands()[0]);
  return a.opcode() == b.opcode() && EqualBut(a.shape(), b.shape(), ignored) &&
         AgreeIn(a, b, attr::kBackendConfig) &&
         AgreeIn(a, b, attr::kFrontendAttributes);
}

}  // namespace

bool IsAsyncBody(Computation computation) {
  const auto callers = computation.callers();
  return !callers.empty() && callers.front().opcode() == Opcode::kAsyncStart;
}

void CheckAsyncPairs(Computation computation, Reporter& reporter) {
  // Each start so far, and its first user.
  absl::flat_hash_map<uint32_t, std::optional<Instruction>> users;
  std::vector<Instruction> starts;
  for (const Instruction instruction : computation.instructions()) {
    const InstructionRecord& record = Access::Record(instruction);
    Finding finding;
    if (const auto expected = StartOf(record.opcode)) {
      finding = CheckStarted(instruction, *expected);
    }
    for (size_t i = 0; i < record.operand_count; ++i) {
      const InstructionRecord& operand = Access::Record(record.operands()[i]);
      if (!DoneOf(operand.opcode) ||
          IsMereOrdering(instruction, record.operands()[i])) {
        continue;
      }
      std::optional<Instruction>& first = users[operand.id];
      if (!finding) finding = CheckUse(instruction, i, first);
      if (!first && !finding) first = instruction;
    }
    if (finding) reporter.Report(instruction, *finding);
    if (DoneOf(record.opcode)) starts.push_back(instruction);
  }
  for (const Instruction start : starts) {
    // A transfer at the root of an async computation ends with its async-done.
    if (users.contains(start.id()) ||
        (IsTransfer(start.opcode()) && start.is_root() &&
         IsAsyncBody(computation))) {
      continue;
    }
    reporter.Report(start, BadPair(Part::OpcodeWord(), "{} has no {}", start,
                                   *DoneOf(start.opcode())));
  }
}

void CheckHostChannels(absl::Span<const Instruction> transfers,
                       Reporter& reporter) {
  absl::flat_hash_map<int64_t, Instruction> first_on_channel;
  for (const Instruction transfer : transfers) {
    const int64_t* channel = transfer.Get(attr::kChannelId);
    if (channel == nullptr || !*transfer.Get(attr::kIsHostTransfer)) continue;
    const Instruction first =
        first_on_channel.try_emplace(*channel, transfer).first->second;
    if (SameTransfer(first, transfer)) continue;
    reporter.Report(
        transfer,
        WithNoteAt(first,
                   FaultAt(DiagnosticCode::kChannelConflict,
                           Part::Of(attr::kChannelId),
                           "host channel {} belongs to {}; transfers that "
                           "share one may differ only in their operands",
                           *channel, first)));
  }
}

}  // namespace hlo::internal
