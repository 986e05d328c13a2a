// Pairs the modules of two dumps, and compares each pair.

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/pairing.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/records.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

using PairStatus = DumpDiff::Pair::Status;
constexpr std::string_view kPairStatusNames[] = {"same", "changed", "removed",
                                                 "added", "unreadable"};

struct Candidate {
  std::vector<StoredModule> stages;
  size_t place = 0;  // It counts the chosen modules of its file.
  // This is of its latest stage, and empty if that cannot be read.
  std::string fingerprint;
  const Candidate* partner = nullptr;
};

std::vector<Candidate> CandidatesIn(const std::string& path,
                                    const DumpOptions& options,
                                    DumpFaults& faults) {
  return RowsOfModules<Candidate>(
      {path}, options, faults,
      [](const std::vector<StoredModule>& stages, const LoadedFile* file,
         size_t index) {
        return Candidate{
            stages, index,
            file == nullptr ? "" : Fingerprint(file->modules[index])};
      });
}

void PairCandidates(std::vector<Candidate>& before,
                    std::vector<Candidate>& after) {
  const auto identities = [](const std::vector<Candidate>& candidates) {
    std::vector<ModuleIdentity> all;
    all.reserve(candidates.size());
    for (const Candidate& each : candidates)
      all.push_back({each.stages[0].name, each.fingerprint});
    return all;
  };
  const std::vector<std::optional<size_t>> partners =
      PairModules(identities(before), identities(after));
  for (size_t i = 0; i < before.size(); ++i) {
    if (!partners[i]) continue;
    before[i].partner = &after[*partners[i]];
    after[*partners[i]].partner = &before[i];
  }
}

const StoredModule* LastOfKind(const Candidate& candidate, Stage::Kind kind) {
  const StoredModule* last = nullptr;
  for (const StoredModule& module : candidate.stages) {
    if (module.stage.kind == kind) last = &module;
  }
  return last;
}

std::string OnlyInOne(bool is_first, const StoredModule& module) {
  return Cat("only the ", is_first ? "first" : "second", " has the stage ",
             module.stage.ToString());
}

// Passes are numbered anew in each run, so one counts only if it is the latest.
DumpDiff::Pair AtCommonStage(const Candidate& first, const Candidate& second) {
  DumpDiff::Pair pair = {.before = first.stages.back(),
                         .after = second.stages.back()};
  // A file whose name tells no stage may be at any.
  if (pair.before->stage.kind == Stage::Kind::kUnknown ||
      pair.after->stage.kind == Stage::Kind::kUnknown)
    return pair;
  for (const Stage::Kind kind : {Stage::Kind::kBefore, Stage::Kind::kAfter}) {
    const StoredModule* a = LastOfKind(first, kind);
    const StoredModule* b = LastOfKind(second, kind);
    if (a != nullptr && b != nullptr) {
      pair.before = *a;
      pair.after = *b;
    } else if (a != nullptr || b != nullptr) {
      pair.unmatched_stages.push_back(
          OnlyInOne(a != nullptr, a != nullptr ? *a : *b));
    }
  }
  return pair;
}

// A pass that was chosen may have run several times, and each run is compared.
std::vector<DumpDiff::Pair> PairsOfStages(const Candidate& first,
                                          const Candidate& second,
                                          const ModuleChoice& choice) {
  if (choice.stage.empty() || first.stages[0].stage.kind != Stage::Kind::kPass)
    return {AtCommonStage(first, second)};
  std::vector<DumpDiff::Pair> pairs;
  const bool first_has_more = first.stages.size() > second.stages.size();
  const std::vector<StoredModule>& longer =
      (first_has_more ? first : second).stages;
  for (size_t i = 0; i < longer.size(); ++i) {
    if (i < std::min(first.stages.size(), second.stages.size())) {
      pairs.push_back({.before = first.stages[i], .after = second.stages[i]});
    } else {
      pairs.back().unmatched_stages.push_back(
          OnlyInOne(first_has_more, longer[i]));
    }
  }
  return pairs;
}

// A pair that is yet to be compared.
struct Comparison {
  size_t pair;
  size_t before_place;
  size_t after_place;
};

// Pairs from the same two files, such as two profiles, are compared together.
void CompareAll(const std::vector<Comparison>& comparisons,
                const DumpOptions& options, const DiffOptions& diff_options,
                DumpDiff& diff) {
  std::map<std::pair<std::string, std::string>, size_t> index_of;
  std::vector<std::vector<Comparison>> batches;
  std::vector<const StoredModule*> files;
  for (const Comparison& comparison : comparisons) {
    const DumpDiff::Pair& pair = diff.pairs[comparison.pair];
    const auto [entry, is_new] = index_of.try_emplace(
        {pair.before->file, pair.after->file}, batches.size());
    if (is_new) {
      batches.emplace_back();
      files.push_back(&*pair.before);
    }
    batches[entry->second].push_back(comparison);
  }
  ForEachStored(files, options, diff.faults, [&](size_t i, DumpFaults& faults) {
    const DumpDiff::Pair& first = diff.pairs[batches[i][0].pair];
    const auto before = LoadStored(first.before->file, options.load(), faults);
    const auto after = LoadStored(first.after->file, options.load(), faults);
    if (!before || !after) return;
    for (const auto [index, a, b] : batches[i]) {
      DumpDiff::Pair& pair = diff.pairs[index];
      if (a >= before->modules.size() || b >= after->modules.size()) continue;
      pair.summary =
          Summarize(Diff(before->modules[a], after->modules[b], diff_options));
      pair.status = pair.summary.empty() && pair.unmatched_stages.empty()
                        ? PairStatus::kSame
                        : PairStatus::kChanged;
    }
  });
}

std::string BothOf(const DumpDiff::Pair& pair,
                   std::string (*text_of)(const StoredModule&)) {
  const std::string before = pair.before ? text_of(*pair.before) : "";
  const std::string after = pair.after ? text_of(*pair.after) : "";
  if (before.empty() || after.empty()) return before + after;
  return before == after ? before : Cat(before, " -> ", after);
}

Record PairRow(const DumpDiff::Pair& pair) {
  const DiffSummary& summary = pair.summary;
  return {
      {"", "status", kPairStatusNames[static_cast<size_t>(pair.status)]},
      {"", "id",
       BothOf(pair, [](const StoredModule& m) { return IdOf(m).ToString(); })},
      {"", "name",
       Value::Name(BothOf(pair, [](const StoredModule& m) { return m.name; }))},
      {"", "stage",
       BothOf(pair, [](const StoredModule& m) { return m.stage.ToString(); })},
      {"", "instructions",
       summary.empty() ? ""
                       : Cat(summary.added, " added, ", summary.removed,
                             " removed, ", summary.changed, " changed")},
      {"", "stages", absl::StrJoin(pair.unmatched_stages, "; ")}};
}

}  // namespace
}  // namespace internal

DumpDiff DiffDumps(const std::string& before, const std::string& after,
                   const DumpOptions& options,
                   const DiffOptions& diff_options) {
  using internal::Candidate;

  using enum DumpDiff::Pair::Status;
  DumpDiff diff;
  std::vector<Candidate> firsts =
      internal::CandidatesIn(before, options, diff.faults);
  std::vector<Candidate> seconds =
      internal::CandidatesIn(after, options, diff.faults);
  if (firsts.empty() && seconds.empty() && diff.faults.ok()) {
    diff.faults.errors.push_back(
        internal::NoModuleFits(internal::Cat(before, " or ", after)));
  }
  internal::PairCandidates(firsts, seconds);
  std::vector<internal::Comparison> comparisons;
  for (const Candidate& first : firsts) {
    const Candidate* second = first.partner;
    if (second == nullptr) {
      diff.pairs.push_back({.status = kRemoved, .before = first.stages.back()});
      continue;
    }
    for (DumpDiff::Pair& pair :
         internal::PairsOfStages(first, *second, options.choice)) {
      if (!first.fingerprint.empty() && !second->fingerprint.empty())
        comparisons.push_back({diff.pairs.size(), first.place, second->place});
      pair.status = kUnreadable;
      diff.pairs.push_back(std::move(pair));
    }
  }
  for (const Candidate& second : seconds) {
    if (second.partner == nullptr)
      diff.pairs.push_back({.status = kAdded, .after = second.stages.back()});
  }
  internal::CompareAll(comparisons, options, diff_options, diff);
  return diff;
}

bool DumpDiff::differs() const {
  return std::ranges::any_of(pairs, [](const Pair& pair) {
    return pair.status != Pair::Status::kSame;
  });
}

Report ReportOf(const DumpDiff& diff, bool summaries) {
  using internal::Cat;
  using enum DumpDiff::Pair::Status;
  const auto count = [&](DumpDiff::Pair::Status status) {
    return std::ranges::count(diff.pairs, status, &DumpDiff::Pair::status);
  };
  Report report = {
      .tables = {{.title = Cat(internal::Counted(count(kChanged), "module"),
                               " changed, ", count(kAdded), " added, ",
                               count(kRemoved), " removed, ", count(kSame),
                               " the same")}}};
  for (const DumpDiff::Pair& pair : diff.pairs) {
    if (pair.status == kSame) continue;
    report.tables[0].rows.push_back({internal::PairRow(pair)});
    if (!summaries) continue;
    report.tables.push_back(std::move(ReportOf(pair.summary).tables[0]));
    report.tables.back().title.insert(
        0, Cat("Module ", internal::BothOf(pair, internal::IdAndName), ": "));
  }
  return report;
}

std::string DumpDiff::ToString(bool summaries) const {
  return ReportOf(*this, summaries).ToString();
}

std::string DumpDiff::Pair::ToJson() const {
  const auto side = [](const std::optional<StoredModule>& module) {
    return module ? internal::StoredFields(*module) : Value();
  };
  return Value(Record{{"status",
                       internal::kPairStatusNames[static_cast<size_t>(status)]},
                      {"before", side(before)},
                      {"after", side(after)},
                      {"unmatched_stages", Value::List(unmatched_stages.begin(),
                                                       unmatched_stages.end())},
                      {"summary", status <= Status::kChanged
                                      ? ReportOf(summary).figures
                                      : Value()}})
      .ToJson();
}

}  // namespace hlo
