// What a rule is given, and the function of each. lint.cc has their table.

#ifndef HLO_LINT_INTERNAL_RULES_H_
#define HLO_LINT_INTERNAL_RULES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/module.h"
#include "hlo/lint/lint.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

inline constexpr int64_t kMebibyte = int64_t{1} << 20;

// One stage of a program. Each analysis is made when a rule first asks for it.
class Subject {
 public:
  explicit Subject(const Module& module) : module_(module) {}

  const Module& module() const { return module_; }
  const CallContexts& contexts();
  const Communication& communication();
  // It is null if the module is beyond the estimate's limits.
  const MemoryUse* memory();

  Amount BytesOf(const Shape& shape) { return bytes_.Of(shape); }
  // Returns the FLOPs of all executions, if it is a matrix product.
  Amount MatrixFlopsOf(Instruction instruction);
  // Returns the instructions that run and pass the test.
  std::vector<Instruction> Where(absl::FunctionRef<bool(Instruction)> test);

 private:
  const Module& module_;
  std::optional<CallContexts> contexts_;
  std::optional<Communication> communication_;
  std::optional<absl::StatusOr<MemoryUse>> memory_;
  ByteCounter bytes_;
};

// One instruction's part of a finding.
struct Waste {
  Instruction instruction;
  Amount amount;
  std::string message;
};

Finding FindingAt(Instruction instruction, Amount amount, std::string message);
// Joins those of one line of Python, or with no line those of one message. It
// drops what comes to less than `least`.
std::vector<Finding> Joined(const std::vector<Waste>& wastes, Quantity least);

// Returns where the function that the module is named for stands. Frames are
// only of the user's code, so there is nothing for one of JAX's own, such as
// `jit_add`.
std::string PlaceOfFunction(const Module& module);
// Returns the name that the user gave an argument.
std::string_view ArgumentName(Instruction parameter);

// `subject` is the stage that the rule's row asks for, and `traced` is null
// unless it asks for both.
using RuleFunction = std::vector<Finding>(Subject& subject, Subject* traced);
RuleFunction FindMissedDonations, FindLargeConstants, FindUpcastProducts,
    FindCopiesInLoops, FindCallbacksInLoops, FindUnrolledLoops,
    FindReplicatedWork, FindPadding, FindExposedCollectives,
    FindGathersToReshard;

// What `recompiled` keeps of each module of a dump.
struct Compilation {
  std::string file;
  // The compilations of one run of a program have this in common.
  std::string run;
  std::string name;
  // These are of its first line of Python.
  std::string source;
  std::string label;
  // This tells the user's functions of one name apart, and is empty for JAX's
  // own.
  std::string function;
  int64_t instructions = 0;
  // Each has a name, and a shape with its sharding.
  std::vector<std::pair<std::string, std::string>> arguments;
  // The first covers only opcodes and shapes.
  Digest outline;
  std::string fingerprint;
};
Compilation CompilationOf(const Module& module);
// They must be in the order in which they were compiled.
std::vector<Finding> FindRecompiled(
    const std::vector<Compilation>& compilations);
const LintRule& RecompiledRule();

}  // namespace hlo::internal

#endif  // HLO_LINT_INTERNAL_RULES_H_
