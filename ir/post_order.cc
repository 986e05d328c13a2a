#include "hlo/ir/internal/post_order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {

PostOrderWalker::Mark& PostOrderWalker::MarkOf(Instruction instruction) {
  return marks_[Access::Record(instruction).id - first_id_];
}

HLO_FLATTEN void PostOrderWalker::Append(Computation computation,
                                         std::vector<Instruction>& order) {
  const absl::Span<const Instruction> instructions = computation.instructions();
  for (const Instruction instruction : instructions) {
    for (const Instruction operand : instruction.operands()) {
      MarkOf(operand) = Mark::kUsed;
    }
  }
  for (const Instruction instruction : instructions) {
    if (MarkOf(instruction) == Mark::kUnused) Visit(instruction, order);
  }
}

void PostOrderWalker::Visit(Instruction start,
                            std::vector<Instruction>& order) {
  stack_.push_back(start);
  while (!stack_.empty()) {
    const Instruction top = stack_.back();
    Mark& mark = MarkOf(top);
    if (mark < Mark::kEntered) {
      mark = Mark::kEntered;
      const size_t depth = stack_.size();
      PushDependencies(top);
      if (stack_.size() > depth) continue;
    }
    stack_.pop_back();
    if (mark == Mark::kEntered) order.push_back(top);
    mark = Mark::kDone;
  }
}

// What is pushed last is visited first: the control predecessors from last to
// first, then the operands from first to last.
void PostOrderWalker::PushDependencies(Instruction instruction) {
  const auto push = [this](Instruction dependency) {
    if (MarkOf(dependency) != Mark::kDone) stack_.push_back(dependency);
  };
  const absl::Span<const Instruction> operands = instruction.operands();
  std::for_each(operands.rbegin(), operands.rend(), push);
  if (Access::Record(instruction).has_references)
    ForEachReferencedInstruction(instruction, push);
}

std::vector<Computation> CalleesFirst(const Module& module, bool as_xla,
                                      InstructionOrder instructions_of,
                                      absl::Span<const Computation> starts) {
  // All the calls in one list, in which each computation has a stretch.
  struct Call {
    Computation callee;
    Instruction caller;
  };
  struct Node {
    size_t next_call = 0;
    size_t end_of_calls = 0;
    bool is_called = false;
    bool is_claimed = false;
  };
  std::vector<Node> nodes(module.computation_id_limit());
  std::vector<Call> calls;
  for (const Computation computation : module.computations()) {
    nodes[computation.id()].next_call = calls.size();
    for (const Instruction instruction : instructions_of(computation)) {
      if (!Access::Record(instruction).has_references) continue;
      ForEachCallee(instruction, [&](Computation callee) {
        if (as_xla && XlaForgetsCallees(instruction)) return;
        calls.push_back({callee, instruction});
        nodes[callee.id()].is_called = true;
      });
    }
    nodes[computation.id()].end_of_calls = calls.size();
  }

  std::vector<Computation> order;
  std::vector<Computation> stack;
  for (const Computation start :
       starts.empty() ? module.computations() : starts) {
    if (!nodes[start.id()].is_called) stack.push_back(start);
    while (!stack.empty()) {
      Node& node = nodes[stack.back().id()];
      if (node.next_call == node.end_of_calls) {
        order.push_back(stack.back());
        stack.pop_back();
        continue;
      }
      const size_t first = node.next_call++;
      while (as_xla && node.next_call < node.end_of_calls &&
             calls[node.next_call].caller == calls[first].caller) {
        ++node.next_call;
      }
      for (size_t i = node.next_call; i > first; --i) {
        const Computation callee = calls[i - 1].callee;
        if (!std::exchange(nodes[callee.id()].is_claimed, true))
          stack.push_back(callee);
      }
    }
  }
  return order;
}

}  // namespace internal

std::vector<Instruction> Computation::PostOrder() const {
  std::vector<Instruction> order;
  if (instructions().empty()) return order;
  order.reserve(instructions().size());
  // A computation's ids lie close together, so the marks are few.
  const auto [first, last] =
      std::ranges::minmax(instructions(), {}, &Instruction::id);
  internal::PostOrderWalker(first.id(), last.id() + 1).Append(*this, order);
  return order;
}

std::vector<Computation> Module::PostOrder() const {
  return internal::CalleesFirst(*this, /*as_xla=*/false);
}

}  // namespace hlo
