// What each pass did. A module is reduced to its counts as soon as it is read,
// so the files of one module are read at once, and none is kept.

#include <algorithm>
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
#include "hlo/analysis/find.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/dump/internal/rendering.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/parser.h"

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
  const std::optional<ModuleFile> file = Open(path, options, faults);
  if (!file) return std::nullopt;
  const ModuleFile::Entry& entry = file->entries()[0];
  const ParseResult result = file->Read(entry);
  if (!result.ok()) {
    faults.diagnostics.push_back(result.diagnostics.ToString());
    return std::nullopt;
  }
  const Module& module = result.modules[0];
  Census census = {absl::Hash<std::string_view>()(entry.bytes),
                   static_cast<int64_t>(module.instruction_count()),
                   CountOpcodes(module)};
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
  std::ranges::stable_sort(changes, std::greater<>(), [](const auto& opcode) {
    return std::abs(opcode.change);
  });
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

// Those with a pass, and of their stages those whose place in time is known.
std::vector<CatalogEntry> EntriesWithPasses(const std::string& path,
                                            ModuleChoice choice,
                                            DumpFaults& faults) {
  choice.stage.clear();
  std::vector<CatalogEntry> entries = Catalog(path, choice, faults);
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
  return stage.pass == "pipeline-start" ? Cat("(before ", stage.next_pass, ")")
                                        : stage.pass;
}

std::string SignedText(int64_t number) {
  return number == 0 ? "" : Cat(number > 0 ? "+" : "", number);
}

// As many as fit on a line.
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
    changes.push_back(Cat(SignedText(change), " ", opcode));
  return changes.empty() && !step.is_start ? "the same opcodes"
                                           : Listed(changes, kWidth);
}

std::string DescribeTimeline(const History::Timeline& timeline) {
  const std::string title =
      EscapeForTerminal(Cat("Module ", IdAndName(timeline.module), ", ",
                            Counted(timeline.stage_count, "file")));
  const bool is_search = !timeline.steps.empty() && timeline.steps[0].matches;
  TextTable table(title, 3,
                  {"step", is_search ? "matches" : "instructions", "net",
                   "pass", "change"});
  for (const History::Step& step : timeline.steps) {
    const Stage& stage = step.module.stage;
    int64_t net = is_search ? std::ssize(step.came) - std::ssize(step.went) : 0;
    for (const auto& opcode : step.opcodes)
      net += is_search ? 0 : opcode.change;
    table.Add({stage.kind == Stage::Kind::kPass ? Cat(stage.step) : "",
               Cat(step.matches.value_or(step.instructions)),
               step.is_start ? "" : SignedText(net), PassText(stage),
               DescribeStep(step)});
  }
  return table.ToString();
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

std::string History::ToString() const {
  std::string text;
  for (const Timeline& timeline : timelines)
    text += internal::DescribeTimeline(timeline);
  return text.empty() ? text : text.substr(1);
}

std::string History::Step::ToJson() const {
  return internal::JsonObjectOf([this](internal::JsonWriter& json) {
    internal::WriteStored(module, json);
    json.Key("is_start").Bool(is_start).Key("instructions").Int(instructions);
    for (const int sign : {1, -1}) {
      json.Key(sign > 0 ? "added" : "removed").BeginObject();
      for (const auto& [opcode, change] : opcodes) {
        if (sign * change > 0) json.Key(opcode).Int(sign * change);
      }
      json.EndObject();
    }
    if (!matches) return;
    json.Key("matches").Int(*matches);
    for (const auto* names : {&came, &went}) {
      json.Key(names == &came ? "came" : "went").BeginArray();
      for (const std::string& name : *names) json.String(name);
      json.EndArray();
    }
  });
}

}  // namespace hlo
