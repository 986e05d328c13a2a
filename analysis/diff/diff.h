// What changed between two modules, in terms of their graphs:
//
//   const ModuleDiff diff = Diff(before, after);
//   if (!diff.empty()) std::cout << diff.ToString();
//
// Instructions are matched by what they do and by their place in the graph, and
// computations by their callers. Names, the order of the text, how devices are
// spelt, how JSON is spaced or ordered, and whether equal computations are
// shared make no difference. Time is close to linear. The result holds handles,
// so it needs both modules alive.

#ifndef HLO_ANALYSIS_DIFF_DIFF_H_
#define HLO_ANALYSIS_DIFF_DIFF_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/ir/module.h"

namespace hlo {

struct DiffOptions {
  // Also compares metadata, stack frames and `origin`.
  bool compare_metadata = false;
  // If both modules are scheduled, an instruction that moved has changed.
  bool compare_schedule = false;
};

// Below, what was added has no `before`, and what was removed has no `after`.

struct FieldChange {
  // Such as "shape", "operand 1", "dimensions" or "backend_config.tile.rows".
  std::string field;
  std::optional<std::string> before;
  std::optional<std::string> after;

  bool operator==(const FieldChange&) const = default;
};

struct InstructionChange {
  std::optional<Instruction> before;
  std::optional<Instruction> after;
  // Empty unless it is in both modules.
  std::vector<FieldChange> fields;
};

// Operands that moved to an added instruction, or away from a removed one. That
// alone does not make their users changed.
struct Rerouting {
  Instruction before;
  Instruction after;
  std::vector<Instruction> users;  // In the second module.
};

struct ComputationChange {
  std::optional<Computation> before;
  std::optional<Computation> after;
  // The rest is empty unless it is in both modules.
  std::optional<Instruction> caller;  // One of them, in the second module.
  std::vector<FieldChange> fields;
  std::vector<InstructionChange> instructions;
  std::vector<Rerouting> reroutings;
};

struct ModuleDiff {
  bool empty() const { return header.empty() && computations.empty(); }

  // For a person, and safe for a terminal: long values are cut down to where
  // they differ. Empty if empty(). `color` adds ANSI colours.
  std::string ToString(bool color = false) const;

  std::vector<FieldChange> header;
  // Callers first. A change in a callee is not a change in its caller.
  std::vector<ComputationChange> computations;

  // What empty() does not speak for.
  // Constants that are `{...}` in both modules, and so may differ or not.
  int64_t uncompared_constants = 0;
  // Instructions that moved in the schedule, if that was not to be compared.
  int64_t ignored_moves = 0;
};

ModuleDiff Diff(const Module& before, const Module& after,
                const DiffOptions& options = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_DIFF_DIFF_H_
