// Points at waste in a program, and says what to change in JAX:
//
//   for (const Finding& finding : Lint(module).findings) std::cout <<
//   finding.message;
//
// Wrong advice is worse than none, so each rule has a threshold, and is quiet
// about what the compiler did by itself. docs/lint.md lists them.

#ifndef HLO_LINT_LINT_H_
#define HLO_LINT_LINT_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/report.h"

namespace hlo {

struct LintRule {
  // What a finding's amount counts.
  enum class Unit : uint8_t {
    kBytesHeld,
    kBytesCopied,
    kBytesSent,
    kFlops,
    kRoundTrips,
    kInstructions
  };

  std::string_view code;
  Unit unit;
  // This says what to do in JAX.
  std::string_view advice;
};

std::vector<const LintRule*> AllLintRules();

// Like findings are one. It holds no handles, and so may outlive the module.
struct Finding {
  // Returns its amount in words, such as "8.0 MiB held".
  std::string AtStake() const;
  // Returns one JSON object on one line.
  std::string ToJson() const;

  const LintRule* rule = nullptr;
  std::string file;
  std::string module;
  // These are of the instruction that wastes most, if there is one.
  std::string computation;
  std::string instruction;
  std::optional<SourceRange> range;
  // The first is `FILE:LINE`, or empty. The second is short, and falls back on
  // other names.
  std::string source;
  std::string label;
  std::string message;
  Amount amount;
  // So many instructions, arguments or compilations are joined in it.
  int64_t count = 1;
};

struct LintOptions {
  bool Wants(const LintRule& rule) const;

  // These are codes. All rules are selected if none is.
  std::vector<std::string> select;
  std::vector<std::string> ignore;
};

// Gives InvalidArgument for a code that no rule has.
absl::Status CheckCodes(const LintOptions& options);

struct Advice {
  // Adds the findings of another module. Rank() must follow.
  void Add(Advice other);
  // Puts first what would save most.
  void Rank();

  std::vector<Finding> findings;
  // These rules could not look at some module, for want of its other stage or
  // of the dump around it.
  std::set<std::string_view> unchecked;
};

// One program. Either stage may be null.
struct ProgramStages {
  // Returns the module as the stage that it seems to be.
  static ProgramStages Of(const Module& module);

  // This is before optimizations, as the user wrote it.
  const Module* traced = nullptr;
  const Module* compiled = nullptr;
};

// Each runs the rules that look at one program. lint/folders/folders.h has
// those over a whole dump.
Advice Lint(const ProgramStages& program, const LintOptions& options = {});
inline Advice Lint(const Module& module, const LintOptions& options = {}) {
  return Lint(ProgramStages::Of(module), options);
}

// Returns the text of `hlo lint`.
Report ReportOf(const Advice& advice, RowLimit top = {});

}  // namespace hlo

#endif  // HLO_LINT_LINT_H_
