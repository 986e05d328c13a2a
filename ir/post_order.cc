#include "hlo/ir/internal/post_order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {

PostOrderWalker::Mark& PostOrderWalker::MarkOf(Instruction instruction) {
  return marks_[Access::Record(instruction).id - first_id_];
}

void PostOrderWalker::Append(Computation computation,
                             std::vector<Instruction>& order) {
  const absl::Span<const Instruction> instructions = computation.instructions();
  // A computation's ids lie close together, so the marks are few.
  first_id_ = std::numeric_limits<uint32_t>::max();
  uint32_t last_id = 0;
  for (const Instruction instruction : instructions) {
    first_id_ = std::min(first_id_, instruction.id());
    last_id = std::max(last_id, instruction.id());
  }
  marks_.assign(last_id - first_id_ + 1, Mark::kUnused);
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
      PushDependencies(top);
      continue;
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
  ForEachReferencedInstruction(instruction, push);
}

}  // namespace internal

std::vector<Instruction> Computation::PostOrder() const {
  std::vector<Instruction> order;
  order.reserve(instructions().size());
  internal::PostOrderWalker().Append(*this, order);
  return order;
}

std::vector<Computation> Module::PostOrder() const {
  // The callees of every computation, in one list.
  struct Node {
    size_t next_callee = 0;
    size_t end_of_callees = 0;
    bool is_called = false;
    bool is_entered = false;
  };
  std::vector<Node> nodes(computation_id_limit());
  std::vector<Computation> callees;
  for (const Computation computation : computations()) {
    nodes[computation.id()].next_callee = callees.size();
    for (const Instruction instruction : computation.instructions()) {
      internal::ForEachCallee(instruction, [&](Computation callee) {
        callees.push_back(callee);
        nodes[callee.id()].is_called = true;
      });
    }
    nodes[computation.id()].end_of_callees = callees.size();
  }

  std::vector<Computation> order;
  std::vector<Computation> stack;
  for (const Computation start : computations()) {
    if (!nodes[start.id()].is_called) stack.push_back(start);
    while (!stack.empty()) {
      Node& node = nodes[stack.back().id()];
      node.is_entered = true;
      if (node.next_callee == node.end_of_callees) {
        order.push_back(stack.back());
        stack.pop_back();
      } else if (const Computation callee = callees[node.next_callee++];
                 !nodes[callee.id()].is_entered) {
        stack.push_back(callee);
      }
    }
  }
  return order;
}

}  // namespace hlo
