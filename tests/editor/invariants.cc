#include "hlo/tests/editor/invariants.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::test {
namespace {

using internal::Cat;

// The edges into each instruction or computation, rebuilt in the text's order.
class ReverseEdges {
 public:
  explicit ReverseEdges(uint32_t id_limit) : sources_(id_limit) {}

  // False if it was reached before.
  bool Reach(uint32_t id) {
    if (sources_[id]) return false;
    sources_[id].emplace();
    return true;
  }

  // False if `to` has yet to be reached.
  bool Add(Instruction from, uint32_t to) {
    std::optional<InstructionList>& list = sources_[to];
    if (list && (list->empty() || list->back() != from)) list->push_back(from);
    return list.has_value();
  }

  bool Are(uint32_t to, absl::Span<const Instruction> actual) const {
    return sources_[to] && std::ranges::is_permutation(*sources_[to], actual);
  }

 private:
  std::vector<std::optional<InstructionList>> sources_;
};

std::string FindInconsistency(Computation computation) {
  ReverseEdges users(computation.module().instruction_id_limit());
  ReverseEdges successors = users;
  for (const Instruction at : computation.instructions()) {
    bool is_in_order = !at.is_erased();
    for (const Instruction operand : at.operands())
      is_in_order &= users.Add(at, operand.id());
    for (const Instruction earlier : at.control_predecessors())
      is_in_order &= successors.Add(at, earlier.id());
    if (!is_in_order || !users.Reach(at.id()) || !successors.Reach(at.id()))
      return Cat(at.name(), " is out of order");
    const std::optional<Instruction> found =
        computation.FindInstruction(at.name());
    if (!found || found->name() != at.name())
      return Cat(at.name(), " is not found by name");
  }
  for (const Instruction at : computation.instructions()) {
    if (!users.Are(at.id(), at.users()) ||
        !successors.Are(at.id(), at.control_successors())) {
      return Cat(at.name(), " has the wrong users or successors");
    }
  }
  if (users.Reach(computation.root().id()))
    return Cat("the root of ", computation.name(), " is not in it");
  int64_t number = 0;
  for (const Instruction parameter : computation.parameters()) {
    if (*parameter.Get(attr::kParameterNumber) != number++)
      return Cat(parameter.name(), " has the wrong number");
  }
  return "";
}

}  // namespace

std::string Snapshot(const Module& module) {
  return Print(module, {.keep_order = true, .syntax_sugar_async_ops = false});
}

std::string FindInconsistency(const Module& module) {
  ReverseEdges callers(module.computation_id_limit());
  std::string found;
  for (const Computation computation : module.computations()) {
    found += FindInconsistency(computation);
    for (const Instruction at : computation.instructions()) {
      for (const Computation callee : at.callees()) {
        if (!callers.Add(at, callee.id()))
          return Cat(at.name(), " comes before its callee");
      }
    }
    if (!callers.Reach(computation.id()))
      return Cat(computation.name(), " is listed twice");
  }
  for (const Computation computation : module.computations()) {
    if (!callers.Are(computation.id(), computation.callers()))
      return Cat(computation.name(), " has the wrong callers");
  }
  return found;
}

bool HasContestedThread(const Module& module) {
  std::vector<std::optional<std::string_view>> threads(
      module.computation_id_limit());
  for (const Computation parent : std::views::reverse(module.computations())) {
    for (const Instruction caller : parent.instructions()) {
      std::optional<std::string_view> thread = threads[parent.id()];
      if (caller.opcode() == Opcode::kAsyncStart) {
        const std::string* own = caller.Get(attr::kAsyncExecutionThread);
        thread = own == nullptr ? std::string_view() : *own;
      }
      if (!thread) continue;
      for (const Computation callee : caller.callees()) {
        if (std::exchange(threads[callee.id()], thread).value_or(*thread) !=
            thread)
          return true;
      }
    }
  }
  return false;
}

}  // namespace hlo::test
