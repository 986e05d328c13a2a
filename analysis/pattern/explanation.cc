// Why an instruction does not match: the part of the pattern, what is wrong,
// the instruction that stands there, and the way to it.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/pattern/internal/matcher.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

// What can run to pages is left out; a message gives the part at fault itself.
std::string LineOf(Instruction instruction) {
  return Cat("\n  ", Print(instruction, {.print_large_constants = false,
                                         .print_metadata = false,
                                         .print_backend_config = false}));
}

std::string MetadataOf(Instruction instruction) {
  constexpr std::string_view kKey = ", metadata=";
  const std::string line = Print(instruction, {.print_large_constants = false,
                                               .print_backend_config = false});
  const size_t start = line.rfind(kKey);
  return start == std::string::npos ? "{}" : line.substr(start + kKey.size());
}

std::string PlaceBelow(Instruction user, Instruction part) {
  const auto operands = user.operands();
  const auto found = std::ranges::find(operands, part);
  return found == operands.end()
             ? Cat("\nwhich is the root of a callee of ", Quoted(user.name()))
             : Cat("\nwhich is operand ", found - operands.begin(), " of ",
                   Quoted(user.name()));
}

}  // namespace

std::string PatternMatcher::Describe(Goal goal, Flaw flaw) {
  const Instruction instruction = goal.instruction;
  switch (flaw.kind) {
    case Flaw::kOpcode:
      return Cat("its opcode is ", WrittenOpcode(instruction),
                 instruction.opcode() == Opcode::kUnknown
                     ? ", of another dialect"
                     : "");
    case Flaw::kOperandCount:
      return Cat("it has ",
                 Counted(std::ssize(instruction.operands()), "operand"));
    case Flaw::kShape:
      return Cat("its shape is ", instruction.shape().ToString());
    case Flaw::kNotRoot:
      return "it is not the root";
    case Flaw::kMetadata:
      return Cat("its metadata is ", MetadataOf(instruction));
    case Flaw::kAttribute:
      break;
  }
  const auto place = Locate(goal, *flaw.attribute);
  const AttributeValue* value =
      place ? place->first.Find(place->second) : nullptr;
  if (value == nullptr || !flaw.attribute->test)
    return Cat("it has no ", flaw.attribute->name);
  return Cat("it has ", flaw.attribute->name, "=",
             PrintValue(*value, {.print_large_constants = false}));
}

// Higher for a goal that is nearer to fitting, going by `depth` levels below
// it.
int PatternMatcher::Closeness(Goal goal, int depth) {
  if (const std::optional<Flaw> flaw = FindFlaw(goal)) {
    return flaw->kind != Flaw::kOpcode && goal.node->opcode ? 1 : 0;
  }
  int below = 0;
  for (const Goals& goals : OrdersOf(goal)) {
    int sum = 0;
    for (const Goal part : goals)
      sum += depth == 0 ? 0 : Closeness(part, depth - 1);
    below = std::max(below, sum);
  }
  return below + (goal.node->opcode ? 2 : 1);
}

// `goal` has no flaw, and does not fit. Of two orders, the nearer is blamed.
PatternMatcher::Goal PatternMatcher::ClosestMisfitBelow(Goal goal) {
  constexpr int kLookahead = 4;
  const auto orders = OrdersOf(goal);
  const auto closest =
      std::ranges::max_element(orders, {}, [&](const Goals& goals) {
        int sum = 0;
        for (const Goal part : goals) sum += Closeness(part, kLookahead);
        return sum;
      });
  return *std::ranges::find_if(*closest,
                               [&](Goal part) { return !Fits(part); });
}

std::string PatternMatcher::ExplainMismatch(Instruction instruction) {
  if (Match(instruction)) return "";
  Goal goal = {&tree_.nodes.front(), instruction};
  if (Fits(goal)) {
    const auto [second, first, goals_met] = *latest_clash_;
    return Cat("`", tree_.names[*second.node->name], "` cannot be both ",
               Quoted(first.name()), " and ", Quoted(second.instruction.name()),
               ":", LineOf(first), LineOf(second.instruction));
  }
  std::string way;
  while (!FindFlaw(goal)) {
    const Goal part = ClosestMisfitBelow(goal);
    way.insert(0, Cat(PlaceBelow(goal.instruction, part.instruction), ":",
                      LineOf(goal.instruction)));
    goal = part;
  }
  return Cat("`", goal.node->text, "` does not match ",
             Quoted(goal.instruction.name()), ", as ",
             Describe(goal, *FindFlaw(goal)), ":", LineOf(goal.instruction),
             way);
}

}  // namespace hlo::internal
