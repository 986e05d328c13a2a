// Finds what changed between two modules, in terms of their graphs:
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
  // Whether to also compare metadata, stack frames and `origin`.
  bool compare_metadata = false;
  // If both modules are scheduled, an instruction that moved has changed.
  bool compare_schedule = false;
  // Whether the names of modules, computations and instructions count, as they
  // do for a compilation cache.
  bool compare_names = false;
};

// Below, what was added has no `before`, and what was removed has no `after`.

struct FieldChange {
  // This is a name such as "shape", "operand 1", "dimensions" or
  // "backend_config.tile.rows".
  std::string field;
  std::optional<std::string> before;
  std::optional<std::string> after;

  bool operator==(const FieldChange&) const = default;
};

struct InstructionChange {
  std::optional<Instruction> before;
  std::optional<Instruction> after;
  // There are none unless it is in both modules.
  std::vector<FieldChange> fields;
};

// It says that operands moved to an added instruction, or away from a removed
// one. That alone does not make their users changed.
struct Rerouting {
  Instruction before;
  Instruction after;
  std::vector<Instruction> users;  // They are in the second module.
};

struct ComputationChange {
  std::optional<Computation> before;
  std::optional<Computation> after;
  // The rest is empty unless it is in both modules.
  std::optional<Instruction> caller;  // It is one in the second module.
  std::vector<FieldChange> fields;
  std::vector<InstructionChange> instructions;
  std::vector<Rerouting> reroutings;
};

// A line of a diff for a person, in pieces that are safe for a terminal.
struct DiffLine {
  enum class Kind : uint8_t { kPlain, kHeading, kAdded, kRemoved, kChanged };

  Kind kind = Kind::kPlain;
  std::string start;
  // This piece is HLO, and can be coloured by its tokens.
  std::string hlo;
  std::string end;
};

struct ModuleDiff {
  bool empty() const { return header.empty() && computations.empty(); }

  // Returns no lines if empty(). Long values are cut down to where they differ.
  std::vector<DiffLine> Lines() const;
  // Returns those lines joined.
  std::string ToString() const;

  std::vector<FieldChange> header;
  // Callers come first. A change in a callee is not a change in its caller.
  std::vector<ComputationChange> computations;

  // The next two count what was not compared, and so may differ even if
  // empty(). These constants are `{...}` in both modules.
  int64_t uncompared_constants = 0;
  // These instructions moved in a schedule that was not to be compared.
  int64_t ignored_moves = 0;
};

ModuleDiff Diff(const Module& before, const Module& after,
                const DiffOptions& options = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_DIFF_DIFF_H_
