// The same work traced many times over, each time on the result of the last.
// Repeats that stand side by side, as those of a tree_map do, are no loop.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"

namespace hlo::internal {
namespace {

constexpr int64_t kLeastRepeats = 8;

using Repeats = std::vector<const Instruction*>;

// A call is compiled anew at each place.
int64_t CompiledSizeOf(Instruction instruction) {
  const Computation* callee = instruction.Get(
      instruction.opcode() == Opcode::kCall ? attr::kToApply : attr::kCalls);
  return 1 + (callee == nullptr ? 0 : std::ssize(callee->instructions()));
}

// With no line of Python, `layer_0/dot` and `layer_1/dot` are taken for one
// expression.
std::string ScopeWithoutNumbers(Instruction instruction) {
  std::string scope(instruction.op_name());
  std::erase_if(scope, absl::ascii_isdigit);
  return scope;
}

// Returns the groups that one expression made again and again. It leaves out
// scalars, which a sum over a tree chains, random keys, and what a loop was
// unrolled to on request.
std::vector<Repeats> FindRepeats(const std::vector<Instruction>& instructions,
                                 bool is_in_loop) {
  std::vector<Repeats> groups = GroupAlike(instructions, [](Instruction each) {
    const StackFrame frame = InnermostFrame(each).value_or(StackFrame());
    return std::tuple(frame.file.empty() ? ScopeWithoutNumbers(each) : "",
                      frame.file, frame.line, frame.column, frame.end_column,
                      each.opcode(), each.shape().identity());
  });
  std::erase_if(groups, [&](const Repeats& group) {
    return std::ssize(group) < kLeastRepeats ||
           SourceLabel(*group[0]).empty() ||
           ElementsIn(group[0]->shape()) == 1 ||
           FirstArray(group[0]->shape()).element_type() == ElementType::kU32 ||
           !MovesData(CostRulesOf(*group[0]).data) ||
           (!is_in_loop &&
            group[0]->op_name().find("while/body") != std::string_view::npos);
  });
  return groups;
}

// Cuts the computation into steps, by how many of `group` lie on a path to each
// instruction, and returns the size of each. `depths` is scratch space, by id.
std::vector<int64_t> StepSizes(const std::vector<Instruction>& instructions,
                               const Repeats& group,
                               std::vector<size_t>& depths) {
  std::vector<int64_t> sizes;
  auto next = group.begin();
  for (const Instruction& each : instructions) {
    size_t depth = 0;
    for (const Instruction operand : each.operands())
      depth = std::max(depth, depths[operand.id()]);
    if (next != group.end() && *next == &each) {
      ++depth;
      ++next;
    }
    depths[each.id()] = depth;
    sizes.resize(std::max(sizes.size(), depth));
    if (depth > 0) sizes[depth - 1] += CompiledSizeOf(each);
  }
  return sizes;
}

// The trips of a loop are of few sizes, and the calls of a helper from here and
// there are not. It returns 0 for those.
int64_t RepeatedSize(const std::vector<int64_t>& step_sizes) {
  constexpr size_t kLeastOfOneSize = 4;
  int64_t steps = 0;
  int64_t size = 0;
  for (const std::vector<const int64_t*>& alike :
       GroupAlike(step_sizes, [](int64_t each) { return each; })) {
    if (alike.size() < kLeastOfOneSize) continue;
    steps += std::ssize(alike);
    size += (std::ssize(alike) - 1) * *alike[0];
  }
  // The last step also holds all that follows the loop.
  return steps + 1 >= kLeastRepeats && 4 * steps >= 3 * std::ssize(step_sizes)
             ? size
             : 0;
}

bool DoesWholeWork(Instruction instruction) {
  return IsMatrixProduct(instruction) || CalleesAllocate(instruction);
}

// `scan(unroll=N)` calls its body N times on each trip.
bool IsBodyOfScan(const Repeats& group) {
  return group[0]->op_name().ends_with("while/body/closed_call") &&
         group[0]->opcode() == Opcode::kCall;
}

// What a library function unrolls, such as the rounds of a random generator, is
// plain arithmetic with the one frame of its call.
bool IsOneExpression(const std::vector<Repeats>& groups) {
  return std::ranges::all_of(groups, [&](const Repeats& group) {
    return !DoesWholeWork(*group[0]) &&
           InnermostFrame(*group[0]) == InnermostFrame(*groups[0][0]);
  });
}

}  // namespace

std::vector<Finding> FindUnrolledLoops(Subject& subject, Subject*) {
  constexpr int64_t kLeastInstructions = 200;
  constexpr size_t kMostTried = 8;
  std::vector<Waste> wastes;
  std::vector<size_t> depths(subject.module().instruction_id_limit());
  for (const Computation computation : subject.module().computations()) {
    const CallContext& context = subject.contexts().of[computation.id()];
    if (!context.holds_tensors ||
        std::ssize(computation.instructions()) < kLeastRepeats)
      continue;
    const std::vector<Instruction> all(computation.instructions().begin(),
                                       computation.instructions().end());
    std::vector<Repeats> groups = FindRepeats(all, !context.loops.empty());
    if (IsOneExpression(groups) || std::ranges::any_of(groups, IsBodyOfScan))
      continue;
    // The line of a product says most about what is repeated.
    SortLargestFirst(groups, [](const Repeats& group) {
      return std::pair(IsMatrixProduct(*group[0]), group.size());
    });
    for (const Repeats& group :
         absl::MakeConstSpan(groups).subspan(0, kMostTried)) {
      const std::vector<int64_t> steps = StepSizes(all, group, depths);
      const int64_t repeated = RepeatedSize(steps);
      if (repeated < kLeastInstructions) continue;
      wastes.push_back({*group[0], Amount::AtLeast(repeated),
                        Cat(steps.size(), " like steps follow one another")});
      break;
    }
  }
  return Joined(wastes, kLeastInstructions);
}

}  // namespace hlo::internal
