#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/diff/pairing.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

std::string LettersOf(std::string_view name) {
  std::string letters(name);
  std::erase_if(letters, [](char c) { return !absl::ascii_isalnum(c); });
  return letters;
}

}  // namespace

const CallContexts& Subject::contexts() {
  if (!contexts_) contexts_ = TraceCalls(module_);
  return *contexts_;
}

const Communication& Subject::communication() {
  if (!communication_)
    communication_ = ComputeCommunication(module_).value_or(Communication());
  return *communication_;
}

const MemoryUse* Subject::memory() {
  if (!memory_)
    memory_ = ComputeMemory(module_, std::nullopt, Donors::kUpdated);
  return memory_->ok() ? &**memory_ : nullptr;
}

Amount Subject::MatrixFlopsOf(Instruction instruction) {
  Quantity flops;
  for (const MatrixProduct& product : MatrixProductsOf(instruction))
    flops += product.flops;
  return flops * contexts().Around(instruction).executions;
}

std::vector<Instruction> Subject::Where(
    absl::FunctionRef<bool(Instruction)> test) {
  std::vector<Instruction> found;
  for (const Computation computation : module_.computations()) {
    if (contexts().of[computation.id()].executions != Amount())
      std::ranges::copy_if(computation.instructions(),
                           std::back_inserter(found), test);
  }
  return found;
}

Finding FindingAt(Instruction instruction, Amount amount, std::string message) {
  const Module& module = instruction.parent().module();
  const std::string label = SourceLabel(instruction);
  return {.file = std::string(module.source().name()),
          .module = std::string(module.name()),
          .computation = std::string(instruction.parent().name()),
          .instruction = std::string(instruction.name()),
          .range = instruction.source_range(),
          .source = BlamedLine(instruction).ToString(),
          .label = label.empty() ? std::string(instruction.name()) : label,
          .message = std::move(message),
          .amount = amount};
}

std::vector<Finding> Joined(const std::vector<Waste>& wastes, Quantity least) {
  const auto key_of = [](const Waste& waste) {
    const std::string line = BlamedLine(waste.instruction).ToString();
    return line.empty() ? waste.message : line;
  };
  std::vector<Finding> findings;
  for (const std::vector<const Waste*>& group : GroupAlike(wastes, key_of)) {
    Amount sum;
    for (const Waste* waste : group) sum += waste->amount;
    if (sum.value() < least) continue;
    const Waste* worst = std::ranges::max(
        group, {}, [](const Waste* waste) { return waste->amount.value(); });
    findings.push_back(FindingAt(worst->instruction, sum, worst->message));
    findings.back().count = std::ssize(group);
  }
  return findings;
}

std::string PlaceOfFunction(const Module& module) {
  const std::string_view stem = StemOfModuleName(module.name());
  const std::string wanted = LettersOf(stem.substr(stem.find('_') + 1));
  const StackFrameTables& tables = module.stack_frame_tables();
  const auto at = [](const std::vector<std::string>& names,
                     size_t id) -> std::string_view {
    return id - 1 < names.size() ? std::string_view(names[id - 1])
                                 : std::string_view();
  };
  for (const StackFrameTables::Location& place : tables.file_locations) {
    const std::string_view name =
        at(tables.function_names, place.function_name_id);
    // Lambdas share a name, and each is on one line.
    if (LettersOf(name.substr(name.rfind('.') + 1)) == wanted)
      return Cat(at(tables.file_names, place.file_name_id), " ", name, " ",
                 wanted == "lambda" ? place.line : 0);
  }
  return "";
}

std::string_view ArgumentName(Instruction parameter) {
  return parameter.op_name().empty() ? parameter.name() : parameter.op_name();
}

}  // namespace hlo::internal
