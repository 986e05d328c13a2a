// Counts the like changes of a ModuleDiff together. A model repeats its layers,
// so thousands of changed instructions come down to a few dozen groups.

#ifndef HLO_ANALYSIS_DIFF_SUMMARY_H_
#define HLO_ANALYSIS_DIFF_SUMMARY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/report/report.h"

namespace hlo {

// It holds no handles, and so may outlive the modules.
struct DiffSummary {
  struct Group {
    enum class Kind : uint8_t { kAdded, kRemoved, kChanged };

    Kind kind = Kind::kChanged;
    // Changes are alike if these are equal. For what was added or removed, the
    // field is the opcode and the value its shape. Values that are names, such
    // as operands, do not count, and are those of the example.
    FieldChange change;
    int64_t count = 0;
    // This names the first such instruction or computation, or is empty for the
    // header. Its line is in the second module, unless it was removed.
    std::string example;
    std::optional<uint32_t> line;
  };

  // These count instructions, with those of whole computations.
  int64_t added = 0;
  int64_t removed = 0;
  int64_t changed = 0;
  // These are as in ModuleDiff.
  int64_t uncompared_constants = 0;
  int64_t ignored_moves = 0;
  // The largest come first, and equals in the order of the diff.
  std::vector<Group> groups;

  bool empty() const { return groups.empty(); }
  // These give its report as text and as JSON.
  std::string ToString() const;
  std::string ToJson() const;
};

DiffSummary Summarize(const ModuleDiff& diff);

// The text has a line for each group; where those would not fit on two screens,
// the smaller groups of each field share one. The JSON has every group, and
// docs/dumps.md lists its keys.
Report ReportOf(const DiffSummary& summary);

}  // namespace hlo

#endif  // HLO_ANALYSIS_DIFF_SUMMARY_H_
