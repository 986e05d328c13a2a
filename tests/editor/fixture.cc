#include "hlo/tests/editor/fixture.h"

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace hlo {
namespace {

using IdSet = std::multiset<uint32_t>;
using Edges = std::map<uint32_t, std::set<uint32_t>>;

void ExpectEdges(absl::Span<const Instruction> actual,
                 const std::set<uint32_t>& expected) {
  IdSet ids;
  for (const Instruction instruction : actual) ids.insert(instruction.id());
  EXPECT_TRUE(ids == IdSet(expected.begin(), expected.end())) << Order(actual);
}

void ExpectConsistent(Computation computation) {
  // An instruction gets its entry in `users` when it is reached.
  Edges users;
  Edges successors;
  for (const Instruction instruction : computation.instructions()) {
    for (const Instruction operand : instruction.operands()) {
      ASSERT_TRUE(users.contains(operand.id())) << instruction;
      users[operand.id()].insert(instruction.id());
    }
    for (const Instruction earlier : instruction.control_predecessors()) {
      ASSERT_TRUE(users.contains(earlier.id())) << instruction;
      successors[earlier.id()].insert(instruction.id());
    }
    ASSERT_TRUE(users.try_emplace(instruction.id()).second);
    EXPECT_FALSE(instruction.is_erased());
    EXPECT_TRUE(computation.FindInstruction(instruction.name()) == instruction);
  }
  for (const Instruction instruction : computation.instructions()) {
    ExpectEdges(instruction.users(), users[instruction.id()]);
    ExpectEdges(instruction.control_successors(), successors[instruction.id()]);
  }
  EXPECT_TRUE(users.contains(computation.root().id()));
  int64_t number = 0;
  for (const Instruction parameter : computation.parameters()) {
    EXPECT_EQ(*parameter.Get(attr::kParameterNumber), number++);
  }
}

}  // namespace

std::string Snapshot(const Module& module) {
  return Print(module, {.keep_order = true, .syntax_sugar_async_ops = false});
}

std::string Order(absl::Span<const Instruction> instructions) {
  std::string names;
  for (const Instruction i : instructions) names.append(i.name()).append(" ");
  return names;
}

void ExpectConsistent(const Module& module) {
  Edges callers;
  for (const Computation computation : module.computations()) {
    ExpectConsistent(computation);
    for (const Instruction instruction : computation.instructions()) {
      for (const Computation callee : instruction.callees()) {
        ASSERT_TRUE(callers.contains(callee.id())) << instruction;
        callers[callee.id()].insert(instruction.id());
      }
    }
    ASSERT_TRUE(callers.try_emplace(computation.id()).second);
  }
  for (const Computation computation : module.computations()) {
    ExpectEdges(computation.callers(), callers[computation.id()]);
  }
}

}  // namespace hlo
