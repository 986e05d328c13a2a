#include "hlo/analysis/pattern/pattern.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/pattern/internal/matcher.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/parser/internal/reader.h"

namespace hlo {

absl::StatusOr<Pattern> Pattern::Parse(std::string_view text) {
  const absl::StatusOr<Source> source = Source::FromText(text, "<pattern>");
  if (!source.ok()) return source.status();
  auto tree = std::make_shared<internal::PatternTree>();
  tree->source = *source;
  internal::Reader reader(*source, *source, {});
  if (internal::ReadPattern(reader, *tree)) return Pattern(std::move(tree));
  // A word of another dialect, which a module would keep, can match nothing.
  if (reader.TakeForeignValue()) {
    reader.diagnostics().back().severity = Severity::kError;
  }
  return reader.TakeDiagnostics().ToStatus();
}

std::string_view Pattern::text() const { return tree_->source.text(); }

std::optional<PatternMatch> Pattern::Match(Instruction instruction) const {
  auto captures = internal::PatternMatcher(*this).Match(instruction);
  if (!captures) return std::nullopt;
  return PatternMatch{instruction, *std::move(captures)};
}

std::vector<PatternMatch> Pattern::FindAll(const Module& module) const {
  std::vector<PatternMatch> matches;
  for (FoundInstruction& found : FindInstructions(module, {.pattern = *this})) {
    matches.push_back({found.instruction, *std::move(found.captures)});
  }
  return matches;
}

std::string Pattern::ExplainMismatch(Instruction instruction) const {
  return internal::PatternMatcher(*this).ExplainMismatch(instruction);
}

}  // namespace hlo
