#include "hlo/lint/folders/folders.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/io/choice.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/ir/module.h"
#include "hlo/lint/internal/rules.h"

namespace hlo {
namespace internal {
namespace {

struct Linted {
  Advice advice;
  std::optional<Compilation> compilation;
  DumpFaults faults;
};

// `latest` is the last of `stages`.
Linted LintStages(const std::vector<StoredModule>& stages, const Module& latest,
                  const DumpOptions& dump_options, const LintOptions& options) {
  Linted linted;
  ProgramStages program = ProgramStages::Of(latest);
  // A module between two passes has some of the compiler's work and lacks the
  // rest, so it serves only if there is no other.
  const Stage::Kind kind = stages.back().stage.kind;
  if (kind == Stage::Kind::kAfter) program = {.compiled = &latest};
  const bool has_earlier = stages.size() > 1 &&
                           stages[0].stage.kind == Stage::Kind::kBefore &&
                           kind != Stage::Kind::kBefore;
  const std::optional<LoadedFile> first =
      has_earlier
          ? LoadStored(stages[0].file, dump_options.load(), linted.faults)
          : std::nullopt;
  if (first && !first->modules.empty())
    program = {&first->modules[0],
               kind == Stage::Kind::kAfter ? &latest : nullptr};
  linted.advice = Lint(program, options);
  if (stages[0].id && options.Wants(RecompiledRule())) {
    linted.compilation =
        CompilationOf(program.traced != nullptr ? *program.traced : latest);
    const std::optional<DumpName> name = ReadDumpName({stages[0].file});
    linted.compilation->run = name ? name->run : stages[0].file;
  }
  return linted;
}

// A function that was compiled several times has the same faults each time. The
// first, which is the worst, stays.
std::vector<Finding> JoinVersions(const std::vector<Finding>& ranked) {
  const auto key_of = [](const Finding& each) {
    return std::tuple(each.rule, each.module, each.source, each.label);
  };
  std::vector<Finding> joined;
  for (const std::vector<const Finding*>& alike : GroupAlike(ranked, key_of))
    joined.push_back(*alike[0]);
  return joined;
}

}  // namespace
}  // namespace internal

DumpAdvice LintPaths(const std::vector<std::string>& paths,
                     const DumpOptions& dump_options,
                     const LintOptions& options) {
  using internal::Linted;
  const auto lint = [&](const std::vector<StoredModule>& stages,
                        const LoadedFile* file, size_t i) {
    return file == nullptr ? Linted()
                           : internal::LintStages(stages, file->modules[i],
                                                  dump_options, options);
  };
  DumpAdvice all;
  std::vector<internal::Compilation> compilations;
  std::vector<Linted> modules =
      internal::RowsOfModules<Linted>(paths, dump_options, all.faults, lint);
  if (modules.empty() && all.faults.ok())
    all.faults.errors.push_back(
        internal::NoModuleFits(absl::StrJoin(paths, ", ")));
  for (auto& [advice, compilation, faults] : modules) {
    all.Add(std::move(advice));
    if (compilation) compilations.push_back(*std::move(compilation));
    std::ranges::move(faults.errors, std::back_inserter(all.faults.errors));
    std::ranges::move(faults.diagnostics,
                      std::back_inserter(all.faults.diagnostics));
  }
  if (!compilations.empty())
    all.unchecked.erase(internal::RecompiledRule().code);
  all.Add({internal::FindRecompiled(compilations)});
  all.Rank();
  all.findings = internal::JoinVersions(all.findings);
  return all;
}

}  // namespace hlo
