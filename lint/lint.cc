#include "hlo/lint/lint.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"

namespace hlo {
namespace internal {
namespace {

// The stage at which a rule looks.
enum class Looks : uint8_t {
  kTraced,
  kCompiled,
  kRatherTraced,
  kRatherCompiled,
  kBoth,
  kWholeDump
};

struct RuleRow {
  LintRule rule;
  Looks looks;
  RuleFunction* find = nullptr;
};

using enum LintRule::Unit;

constexpr RuleRow kRules[] = {
    {{"missed-donation", kBytesHeld,
      "If the caller is done with them, name them in jax.jit(f, "
      "donate_argnames=...)."},
     Looks::kRatherCompiled,
     FindMissedDonations},
    {{"large-constant", kBytesHeld,
      "Pass the array as an argument, and do not close over it."},
     Looks::kRatherTraced,
     FindLargeConstants},
    {{"upcast-product", kFlops,
      "Cast the wide operand down; preferred_element_type still gives wide "
      "sums."},
     Looks::kTraced,
     FindUpcastProducts},
    {{"copy-in-loop", kBytesCopied,
      "Read from the updated array, or carry what the next trip reads in the "
      "state."},
     Looks::kCompiled,
     FindCopiesInLoops},
    {{"callback-in-loop", kRoundTrips,
      "Collect the values and make one call after the loop, or do the work in "
      "JAX."},
     Looks::kRatherTraced,
     FindCallbacksInLoops},
    {{"unrolled-loop", kInstructions,
      "Stack what differs between trips, and use jax.lax.scan or fori_loop."},
     Looks::kRatherTraced,
     FindUnrolledLoops},
    {{"replicated-work", kFlops,
      "Shard an operand over the idle axes, with in_shardings or "
      "with_sharding_constraint."},
     Looks::kBoth,
     FindReplicatedWork},
    {{"recompiled", kInstructions,
      "Pad to a few shapes, pass what varies as an array, and call jax.jit "
      "once."},
     Looks::kWholeDump},
    {{"padding", kBytesHeld,
      "Move a long dimension last, or merge the short ones into it."},
     Looks::kCompiled,
     FindPadding},
    {{"exposed-collective", kBytesSent,
      "Shard so that less is sent, or give it independent work to hide "
      "behind."},
     Looks::kCompiled,
     FindExposedCollectives},
    {{"gathered-to-reshard", kBytesSent,
      "Give both sides one sharding, or change one mesh axis at a time."},
     Looks::kCompiled,
     FindGathersToReshard},
};

// Returns null if the stage that it needs is missing.
Subject* SubjectFor(Looks looks, Subject* traced, Subject* compiled) {
  switch (looks) {
    case Looks::kTraced:
      return traced;
    case Looks::kRatherTraced:
      return traced != nullptr ? traced : compiled;
    case Looks::kRatherCompiled:
      return compiled != nullptr ? compiled : traced;
    case Looks::kWholeDump:
      return nullptr;
    default:
      return compiled;
  }
}

}  // namespace

const LintRule& RecompiledRule() {
  return std::ranges::find(kRules, Looks::kWholeDump, &RuleRow::looks)->rule;
}

}  // namespace internal

std::vector<const LintRule*> AllLintRules() {
  std::vector<const LintRule*> rules;
  for (const internal::RuleRow& row : internal::kRules)
    rules.push_back(&row.rule);
  return rules;
}

bool LintOptions::Wants(const LintRule& rule) const {
  return (select.empty() || absl::c_linear_search(select, rule.code)) &&
         !absl::c_linear_search(ignore, rule.code);
}

absl::Status CheckCodes(const LintOptions& options) {
  std::vector<std::string> known;
  for (const LintRule* rule : AllLintRules()) known.emplace_back(rule->code);
  for (const std::vector<std::string>* codes :
       {&options.select, &options.ignore}) {
    for (const std::string& code : *codes) {
      if (!absl::c_linear_search(known, code))
        return absl::InvalidArgumentError(
            internal::Cat("there is no rule ", internal::Quoted(code),
                          "; there are ", absl::StrJoin(known, ", ")));
    }
  }
  return absl::OkStatus();
}

// Old releases wrote no schedule after optimizations, but fusions show those.
ProgramStages ProgramStages::Of(const Module& module) {
  const auto is_fusion = [](Instruction each) {
    return each.opcode() == Opcode::kFusion;
  };
  if (internal::IsScheduled(module) || internal::HasAny(module, is_fusion))
    return {.compiled = &module};
  return {.traced = &module};
}

Advice Lint(const ProgramStages& program, const LintOptions& options) {
  using internal::Looks;
  using internal::Subject;
  std::optional<Subject> stages[2];
  Subject* traced =
      program.traced == nullptr ? nullptr : &stages[0].emplace(*program.traced);
  Subject* compiled = program.compiled == nullptr
                          ? nullptr
                          : &stages[1].emplace(*program.compiled);
  Advice advice;
  for (const auto& [rule, looks, find] : internal::kRules) {
    if (!options.Wants(rule)) continue;
    Subject* subject = internal::SubjectFor(looks, traced, compiled);
    if (subject == nullptr || (looks == Looks::kBoth && traced == nullptr))
      advice.unchecked.insert(rule.code);
    if (subject == nullptr) continue;
    for (Finding& finding :
         find(*subject, looks == Looks::kBoth ? traced : nullptr)) {
      if (finding.rule == nullptr) finding.rule = &rule;
      advice.findings.push_back(std::move(finding));
    }
  }
  advice.Rank();
  return advice;
}

}  // namespace hlo
