// What each pass did. A module is reduced to its counts as soon as it is read,
// so the files of one module are read at once, and none is kept.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/find.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/records.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

using OpcodeCounts = std::map<std::string, int64_t, std::less<>>;

// All that is kept of a module.
struct Census {
  size_t hash = 0;  // Of its bytes.
  int64_t instructions = 0;
  OpcodeCounts opcodes;
  std::vector<std::string> matches;  // Sorted.
};

OpcodeCounts CountOpcodes(const Module& module) {
  OpcodeCounts counts;
  std::vector<int64_t> known(AllOpcodes().size() + 1);
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (instruction.opcode() == Opcode::kUnknown) {
        ++counts[std::string(instruction.opcode_name())];
      } else {
        ++known[static_cast<size_t>(instruction.opcode())];
      }
    }
  }
  for (const Opcode opcode : AllOpcodes()) {
    if (const int64_t count = known[static_cast<size_t>(opcode)]) {
      counts[std::string(OpcodeName(opcode))] += count;
    }
  }
  return counts;
}

std::optional<Census> TakeCensus(const std::string& path,
                                 const ReadOptions& options,
                                 const std::optional<FindOptions>& search,
                                 DumpFaults& faults) {
  const auto loaded = LoadStored(path, LoadOptions(options), faults);
  if (!loaded || !loaded->ok()) return std::nullopt;
  const Module& module = loaded->modules[0];
  Census census = {
      absl::Hash<std::string_view>()(loaded->file.entries()[0].bytes),
      static_cast<int64_t>(module.instruction_count()), CountOpcodes(module)};
  if (search) {
    for (const FoundInstruction& match : FindInstructions(module, *search)) {
      census.matches.emplace_back(match.instruction.name());
    }
    std::ranges::sort(census.matches);
  }
  return census;
}

std::vector<History::OpcodeChange> OpcodeChanges(const OpcodeCounts& before,
                                                 OpcodeCounts after) {
  for (const auto& [opcode, count] : before) after[opcode] -= count;
  std::vector<History::OpcodeChange> changes;
  for (const auto& [opcode, change] : after) {
    if (change != 0) changes.push_back({opcode, change});
  }
  SortLargestFirst(changes,
                   [](const auto& opcode) { return std::abs(opcode.change); });
  return changes;
}

// `before` is null at the start.
History::Step StepTo(const StoredModule& module, const Census* before,
                     const Census& after, bool is_search) {
  History::Step step = {.module = module,
                        .is_start = before == nullptr,
                        .instructions = after.instructions};
  if (is_search) step.matches = std::ssize(after.matches);
  if (before == nullptr) {
    step.came = after.matches;
    return step;
  }
  step.opcodes = OpcodeChanges(before->opcodes, after.opcodes);
  std::ranges::set_difference(after.matches, before->matches,
                              std::back_inserter(step.came));
  std::ranges::set_difference(before->matches, after.matches,
                              std::back_inserter(step.went));
  return step;
}

// Returns the modules that have a pass, with those of their stages whose place
// in time is known.
std::vector<CatalogEntry> EntriesWithPasses(const std::string& path,
                                            ModuleChoice choice,
                                            DumpFaults& faults) {
  choice.stage.clear();
  std::vector<CatalogEntry> entries = Catalog({path}, choice, faults);
  const bool has_any =
      choice.empty() || std::ranges::any_of(entries, &CatalogEntry::is_dumped);
  for (CatalogEntry& entry : entries) {
    std::erase_if(entry.stages, [](const StoredModule& module) {
      return module.stage.kind == Stage::Kind::kOther ||
             module.stage.kind == Stage::Kind::kUnknown;
    });
  }
  std::erase_if(entries, [](const CatalogEntry& entry) {
    return std::ranges::none_of(entry.stages, [](const StoredModule& module) {
      return module.stage.kind == Stage::Kind::kPass;
    });
  });
  // Changes between the files of two runs would be invented.
  std::erase_if(entries, [&](const CatalogEntry& entry) {
    const std::optional<std::string> clash = DescribeClash(entry);
    if (clash)
      faults.errors.push_back(absl::InvalidArgumentError(
          Cat(*clash, "; dump each into an empty folder")));
    return clash.has_value();
  });
  if (entries.empty() && faults.ok()) {
    faults.errors.push_back(
        !has_any
            ? NoModuleFits(path)
            : absl::NotFoundError(Cat(path,
                                      " has no file for each pass; XLA writes "
                                      "those with --xla_dump_hlo_pass_re=.*")));
  }
  return entries;
}

// XLA marks the start of a pipeline as if it were a pass.
std::string PassText(const Stage& stage) {
  if (stage.kind != Stage::Kind::kPass)
    return Cat("(", stage.ToString(), " optimizations)");
  if (!stage.moment.empty()) return Cat(stage.pass, " (", stage.moment, ")");
  return stage.pass == "pipeline-start" ? Cat("(before ", stage.next_pass, ")")
                                        : stage.pass;
}

Value Signed(int64_t number) {
  return Value(number, Value::Style::kSigned).UnlessZero();
}

// Lists as many as fit in `width`.
std::string Listed(const std::vector<std::string>& items, size_t width) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && text.size() + items[i].size() > width)
      return Cat(text, " and ", items.size() - i, " more");
    Append(&text, i == 0 ? "" : ", ", items[i]);
  }
  return text;
}

std::string DescribeStep(const History::Step& step) {
  constexpr size_t kWidth = 120;
  if (step.matches) {
    std::string came = Listed(step.came, kWidth / 3);
    const std::string went = Listed(step.went, kWidth / 3);
    if (step.is_start) return came;
    return Cat(came.empty() ? "" : "came: ", came,
               came.empty() || went.empty() ? "" : "; ",
               went.empty() ? "" : "went: ", went);
  }
  std::vector<std::string> changes;
  for (const auto& [opcode, change] : step.opcodes)
    changes.push_back(Cat(Signed(change).ToString(), " ", opcode));
  return changes.empty() && !step.is_start ? "the same opcodes"
                                           : Listed(changes, kWidth);
}

Record StepRow(const History::Step& step) {
  const Stage& stage = step.module.stage;
  int64_t net = 0;
  for (const auto& opcode : step.opcodes) net += opcode.change;
  if (step.matches)
    net = step.is_start ? 0 : std::ssize(step.came) - std::ssize(step.went);
  return {{"", "step", stage.kind == Stage::Kind::kPass ? stage.step : Value()},
          {"", step.matches ? "matches" : "instructions",
           step.matches.value_or(step.instructions)},
          {"", "net", Signed(net)},
          {"", "pass", PassText(stage)},
          {"", "change", DescribeStep(step)}};
}

// Returns the opcodes whose change has the sign of `sign`, with its size.
Record OpcodesThatChanged(const History::Step& step, int sign) {
  Record counts;
  for (const auto& [opcode, change] : step.opcodes) {
    if (sign * change > 0) counts.emplace_back(opcode, sign * change);
  }
  return counts;
}

}  // namespace
}  // namespace internal

History TraceHistory(const std::string& path, const DumpOptions& options,
                     const std::optional<FindOptions>& search) {
  History history;
  const auto entries =
      internal::EntriesWithPasses(path, options.choice, history.faults);
  std::vector<const StoredModule*> files;
  for (const internal::CatalogEntry& entry : entries) {
    for (const StoredModule& stage : entry.stages) files.push_back(&stage);
  }
  std::vector<std::optional<internal::Census>> censuses(files.size());
  internal::ForEachStored(
      files, options, history.faults, [&](size_t i, DumpFaults& faults) {
        censuses[i] =
            internal::TakeCensus(files[i]->file, options.read, search, faults);
      });
  auto next = censuses.begin();
  for (const internal::CatalogEntry& entry : entries) {
    History::Timeline timeline = {entry.stages.back(),
                                  std::ssize(entry.stages)};
    const internal::Census* before = nullptr;
    for (const StoredModule& stage : entry.stages) {
      const std::optional<internal::Census>& census = *next++;
      if (!census) continue;
      const bool differs = before == nullptr
                               ? !search || !census->matches.empty()
                           : search ? census->matches != before->matches
                                    : census->hash != before->hash;
      if (differs && internal::Fits(stage, options.choice)) {
        timeline.steps.push_back(
            internal::StepTo(stage, before, *census, search.has_value()));
      }
      before = &*census;
    }
    if (!timeline.steps.empty())
      history.timelines.push_back(std::move(timeline));
  }
  return history;
}

Report ReportOf(const History& history) {
  Report report;
  for (const auto& [module, stage_count, steps] : history.timelines) {
    report.tables.push_back(
        Table::Of("",
                  internal::Cat("Module ", internal::IdAndName(module), ", ",
                                internal::Counted(stage_count, "file")),
                  steps, 0, internal::StepRow));
  }
  return report;
}

std::string History::ToString() const { return ReportOf(*this).ToString(); }

std::string History::Step::ToJson() const {
  Record fields = internal::StoredFields(module) +
                  Record{{"is_start", is_start},
                         {"instructions", instructions},
                         {"added", internal::OpcodesThatChanged(*this, 1)},
                         {"removed", internal::OpcodesThatChanged(*this, -1)}};
  if (matches) {
    fields = fields + Record{{"matches", matches},
                             {"came", Value::List(came.begin(), came.end())},
                             {"went", Value::List(went.begin(), went.end())}};
  }
  return Value(std::move(fields)).ToJson();
}

}  // namespace hlo
