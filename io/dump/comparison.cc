// Pairs the modules of two dumps, and compares each pair.

#include <algorithm>
#include <cstddef>
#include <deque>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/rendering.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
namespace {

using PairStatus = DumpDiff::Pair::Status;
constexpr std::string_view kPairStatusNames[] = {"same", "changed", "removed",
                                                 "added", "unreadable"};

struct Candidate {
  std::vector<StoredModule> stages;
  size_t place = 0;  // In its file.
  // Of its latest stage; empty if that cannot be read.
  std::string fingerprint;
  const Candidate* partner = nullptr;
};

std::vector<Candidate> CandidatesIn(const std::string& path,
                                    const DumpOptions& options,
                                    DumpFaults& faults) {
  const std::vector<CatalogEntry> entries =
      Catalog(path, options.choice, faults);
  std::vector<const StoredModule*> files;
  for (const CatalogEntry& entry : entries)
    files.push_back(&entry.stages.back());
  std::vector<std::vector<Candidate>> found(entries.size());
  ForEachStored(files, options, faults, [&](size_t i, DumpFaults& own) {
    const CatalogEntry& entry = entries[i];
    ReadChosen(
        files[i]->file, options, own,
        [&](size_t place, const StoredModule& stored, const Module& module) {
          found[i].push_back(
              {entry.is_dumped ? entry.stages : std::vector{stored}, place,
               Fingerprint(module)});
        });
    if (found[i].empty() && entry.is_dumped) found[i].push_back({entry.stages});
  });
  std::vector<Candidate> all;
  for (auto& some : found) std::ranges::move(some, std::back_inserter(all));
  return all;
}

// Older releases end a module's name in a number that differs from run to run.
std::string_view StemOf(const Candidate& candidate) {
  const std::string_view name = candidate.stages[0].name;
  const size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && name[last] == '.'
             ? name.substr(0, last)
             : name;
}

// Pairs, in order, those that are still single and have the same key.
template <typename GetKey>
void PairBy(std::vector<Candidate>& before, std::vector<Candidate>& after,
            GetKey key_of) {
  std::map<decltype(key_of(before[0])), std::deque<Candidate*>> waiting;
  for (Candidate& second : after) {
    if (second.partner == nullptr) waiting[key_of(second)].push_back(&second);
  }
  for (Candidate& first : before) {
    std::deque<Candidate*>& seconds = waiting[key_of(first)];
    if (first.partner != nullptr || seconds.empty()) continue;
    first.partner = seconds.front();
    seconds.front()->partner = &first;
    seconds.pop_front();
  }
}

// Passes are numbered anew in each run, so one counts only if it is the latest.
DumpDiff::Pair AtCommonStage(const Candidate& first, const Candidate& second) {
  for (const Stage::Kind kind : {Stage::Kind::kAfter, Stage::Kind::kBefore}) {
    const auto kind_of = [](const StoredModule& module) {
      return module.stage.kind;
    };
    const auto a = std::ranges::find(first.stages, kind, kind_of);
    const auto b = std::ranges::find(second.stages, kind, kind_of);
    if (a != first.stages.end() && b != second.stages.end())
      return {.before = *a, .after = *b};
  }
  return {.before = first.stages.back(), .after = second.stages.back()};
}

// The chosen modules of a file, by their places.
using ModulesOfFile = std::map<size_t, Module>;

ModulesOfFile Load(const std::string& path, const DumpOptions& options,
                   DumpFaults& faults) {
  ModulesOfFile by_place;
  ReadChosen(path, options, faults,
             [&](size_t place, const StoredModule&, Module& module) {
               by_place.emplace(place, std::move(module));
             });
  return by_place;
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
    const ModulesOfFile before = Load(first.before->file, options, faults);
    const ModulesOfFile after = Load(first.after->file, options, faults);
    for (const auto [index, a, b] : batches[i]) {
      DumpDiff::Pair& pair = diff.pairs[index];
      if (!before.contains(a) || !after.contains(b)) continue;
      pair.summary = Summarize(Diff(before.at(a), after.at(b), diff_options));
      pair.status =
          pair.summary.empty() ? PairStatus::kSame : PairStatus::kChanged;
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

std::string NameText(const StoredModule& module) { return module.name; }
std::string StageText(const StoredModule& module) {
  return module.stage.ToString();
}

}  // namespace
}  // namespace internal

DumpDiff DiffDumps(const std::string& before, const std::string& after,
                   const DumpOptions& options,
                   const DiffOptions& diff_options) {
  using internal::Candidate;
  using internal::StemOf;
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
  // JAX compiles many modules of one name, so those that are equal go first.
  internal::PairBy(firsts, seconds, [](const Candidate& c) {
    return std::pair(StemOf(c), c.fingerprint);
  });
  internal::PairBy(firsts, seconds,
                   [](const Candidate& c) { return c.stages[0].name; });
  internal::PairBy(firsts, seconds, StemOf);
  std::vector<internal::Comparison> comparisons;
  for (const Candidate& first : firsts) {
    const Candidate* second = first.partner;
    if (second == nullptr) {
      diff.pairs.push_back({.status = kRemoved, .before = first.stages.back()});
      continue;
    }
    if (!first.fingerprint.empty() && !second->fingerprint.empty()) {
      comparisons.push_back({diff.pairs.size(), first.place, second->place});
    }
    diff.pairs.push_back(internal::AtCommonStage(first, *second));
    diff.pairs.back().status = kUnreadable;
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

std::string DumpDiff::ToString(bool summaries) const {
  using internal::BothOf;
  using internal::Cat;
  using enum Pair::Status;
  if (!differs()) return "";
  const auto count = [this](Pair::Status status) {
    return std::ranges::count(pairs, status, &Pair::status);
  };
  internal::TextTable table(
      Cat(internal::Counted(count(kChanged), "module"), " changed, ",
          count(kAdded), " added, ", count(kRemoved), " removed, ",
          count(kSame), " the same"),
      0, {"status", "id", "name", "stage", "instructions"});
  std::string details;
  for (const Pair& pair : pairs) {
    if (pair.status == kSame) continue;
    const DiffSummary& summary = pair.summary;
    table.Add(
        {Cat(internal::kPairStatusNames[static_cast<size_t>(pair.status)]),
         BothOf(pair, internal::IdText), BothOf(pair, internal::NameText),
         BothOf(pair, internal::StageText),
         summary.empty() ? ""
                         : Cat(summary.added, " added, ", summary.removed,
                               " removed, ", summary.changed, " changed")});
    if (!summaries || summary.empty()) continue;
    internal::Append(
        &details, "\nModule ",
        internal::EscapeForTerminal(BothOf(pair, internal::IdAndName)), ": ",
        summary.ToString());
  }
  return table.ToString().substr(1) + details;
}

std::string DumpDiff::Pair::ToJson() const {
  return internal::JsonObjectOf([this](internal::JsonWriter& json) {
    json.Key("status").String(
        internal::kPairStatusNames[static_cast<size_t>(status)]);
    for (const auto* side : {&before, &after}) {
      json.Key(side == &before ? "before" : "after");
      if (!*side) {
        json.Null();
        continue;
      }
      internal::WriteStored(**side, json.BeginObject());
      json.EndObject();
    }
    json.Key("summary").Raw(status <= Status::kChanged ? summary.ToJson()
                                                       : "null");
  });
}

}  // namespace hlo
