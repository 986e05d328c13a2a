#include "hlo/analysis/time/internal/work_kinds.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// A fusion is a matrix product or a collective if it holds one, and a copy if
// it holds nothing else. Fusions nest only so deep in what a compiler makes.
WorkKind KindWithin(Instruction instruction, int depth) {
  instruction = instruction.async_wrapped().value_or(instruction);
  if (IsMatrixProduct(instruction)) return WorkKind::kMatrix;
  const Computation* fused = instruction.Get(attr::kCalls);
  if (fused == nullptr || depth == 0) {
    const WorkKind kind = KindOfOpcode(instruction.opcode());
    return kind == WorkKind::kUnknown ? WorkKind::kKernel : kind;
  }
  bool holds[kWorkKindCount] = {};
  for (const Instruction each : fused->instructions()) {
    if (MovesData(CostRulesOf(each).data))
      holds[static_cast<size_t>(KindWithin(each, depth - 1))] = true;
  }
  for (const WorkKind kind :
       {WorkKind::kMatrix, WorkKind::kCollective, WorkKind::kKernel}) {
    if (holds[static_cast<size_t>(kind)]) return kind;
  }
  return WorkKind::kCopy;
}

// Libraries spell a word as `AllReduce` or as `all_reduce`.
bool NamesAny(std::string_view kernel,
              std::initializer_list<std::string_view> words) {
  std::string plain = absl::AsciiStrToLower(ToAbsl(kernel));
  std::erase(plain, '_');
  return std::ranges::any_of(words, [&](std::string_view word) {
    return plain.find(word) != std::string::npos;
  });
}

}  // namespace

WorkKind KindOfWork(Instruction instruction) {
  return KindWithin(instruction, 2);
}

WorkKind KindOfOpcode(Opcode opcode) {
  opcode = StartOf(opcode).value_or(opcode);
  if (IsCollective(opcode) || opcode == Opcode::kSend ||
      opcode == Opcode::kRecv)
    return WorkKind::kCollective;
  return opcode == Opcode::kCopy || opcode == Opcode::kCopyStart
             ? WorkKind::kCopy
             : WorkKind::kUnknown;
}

std::optional<Opcode> CollectiveOfKernel(std::string_view name) {
  if (NamesAny(name, {"allreduce"})) return Opcode::kAllReduce;
  if (NamesAny(name, {"allgather"})) return Opcode::kAllGather;
  if (NamesAny(name, {"reducescatter"})) return Opcode::kReduceScatter;
  return std::nullopt;
}

// XLA runs some collectives with kernels of its own, or as copies between
// devices.
WorkKind KindOfKernel(std::string_view name) {
  if (CollectiveOfKernel(name) ||
      NamesAny(name, {"nccl", "rccl", "nvshmem", "alltoall", "memcpyp2p",
                      "memcpyptop", "multigpubarrier"}))
    return WorkKind::kCollective;
  return NamesAny(name, {"memcpy", "rocclrcopy"}) ? WorkKind::kCopy
                                                  : WorkKind::kUnknown;
}

bool IsHousekeeping(std::string_view name) {
  return NamesAny(name, {"memcpy", "memset", "amdrocclr", "condition"});
}

Opcode OpcodeOfAbsent(std::string_view name, std::string_view text) {
  std::string_view stem = name.substr(0, name.find('.'));
  // The text may be cut short. Its opcode is the first word between a space and
  // `(`.
  for (const absl::string_view word : absl::StrSplit(ToAbsl(text), ' ')) {
    const size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-");
    if (!text.starts_with('%') || end == 0 || end == word.npos ||
        word[end] != '(')
      continue;
    stem = ToStd(word.substr(0, end));
    break;
  }
  for (const std::string_view half : {"-start", "-done"}) {
    if (stem.ends_with(half)) stem.remove_suffix(half.size());
  }
  return stem == "cond" ? Opcode::kConditional
                        : OpcodeFromName(stem).value_or(Opcode::kUnknown);
}

// The CPU compiles a small loop, inside a call, to one kernel.
bool SpansCallees(Instruction instruction) {
  return CalleesAllocate(instruction) && !WrapsCallee(instruction) &&
         FrontendAttribute(instruction, "xla_cpu_small_call").empty();
}

bool SpansCallees(Opcode opcode) {
  const CalleeRole role = CalleeRoleOf(opcode);
  return role == CalleeRole::kLoop || role == CalleeRole::kBranch ||
         role == CalleeRole::kCalled;
}

bool LaunchesKernels(Instruction instruction) {
  const CalleeRole role = CalleeRoleOf(instruction.opcode());
  return MovesData(CostRulesOf(instruction).data) && !IsMarker(instruction) &&
         AsyncRoleOf(instruction.opcode()) <= AsyncRole::kStart &&
         role != CalleeRole::kCalled && role != CalleeRole::kAsync;
}

}  // namespace hlo::internal
