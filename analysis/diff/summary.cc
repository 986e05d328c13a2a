#include "hlo/analysis/diff/summary.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/text.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"
#include "hlo/shape/brief_text.h"

namespace hlo {
namespace internal {
namespace {

using ChangeKind = DiffSummary::Group::Kind;

class ChangeGrouper {
 public:
  DiffSummary Group(const ModuleDiff& diff) && {
    summary_.uncompared_constants = diff.uncompared_constants;
    summary_.ignored_moves = diff.ignored_moves;
    for (const FieldChange& field : diff.header)
      Count(ChangeKind::kChanged, field);
    for (const ComputationChange& change : diff.computations) Add(change);
    std::ranges::stable_sort(summary_.groups, std::greater<>(),
                             &DiffSummary::Group::count);
    return std::move(summary_);
  }

 private:
  static bool HoldsNames(const FieldChange& change) {
    const std::string value = change.after.value_or(change.before.value_or(""));
    return change.field == "schedule" || value.starts_with('%') ||
           value.starts_with("{%") || value.starts_with("(%");
  }

  // Returns the group if it is new.
  DiffSummary::Group* Count(ChangeKind kind, FieldChange change,
                            int64_t count = 1) {
    const bool holds_names = HoldsNames(change);
    if (holds_names && change.field.starts_with("operand"))
      change.field = "operand";
    const auto [entry, is_new] = index_.try_emplace(
        {kind, change.field, holds_names ? std::nullopt : change.before,
         holds_names ? std::nullopt : change.after},
        summary_.groups.size());
    if (is_new)
      summary_.groups.push_back({.kind = kind, .change = std::move(change)});
    DiffSummary::Group& group = summary_.groups[entry->second];
    group.count += count;
    return is_new ? &group : nullptr;
  }

  template <typename Part>
  void CountAt(Part example, ChangeKind kind, FieldChange change,
               int64_t count = 1) {
    DiffSummary::Group* group = Count(kind, std::move(change), count);
    if (group == nullptr) return;
    group->example = example.name();
    if (const auto position = example.source_position())
      group->line = position->line;
  }

  void AddWhole(Instruction instruction, bool is_added) {
    FieldChange change = {std::string(instruction.opcode_name())};
    (is_added ? change.after : change.before) =
        BriefShapeText(instruction.shape());
    ++(is_added ? summary_.added : summary_.removed);
    CountAt(instruction, is_added ? ChangeKind::kAdded : ChangeKind::kRemoved,
            std::move(change));
  }

  void Add(const ComputationChange& change) {
    if (!change.before || !change.after) {
      const Computation whole = change.after ? *change.after : *change.before;
      for (const Instruction instruction : whole.instructions()) {
        AddWhole(instruction, change.after.has_value());
      }
      return;
    }
    for (const InstructionChange& part : change.instructions) {
      if (!part.before || !part.after) {
        AddWhole(part.after ? *part.after : *part.before,
                 part.after.has_value());
        continue;
      }
      ++summary_.changed;
      for (const FieldChange& field : part.fields)
        CountAt(*part.after, ChangeKind::kChanged, field);
    }
    for (const auto& [before, after, users] : change.reroutings) {
      if (users.empty()) continue;
      CountAt(users[0], ChangeKind::kChanged,
              {"operand", Cat("%", before.name()), Cat("%", after.name())},
              std::ssize(users));
    }
    for (const FieldChange& field : change.fields)
      CountAt(*change.after, ChangeKind::kChanged, field);
  }

  using Value = std::optional<std::string>;
  DiffSummary summary_;
  absl::flat_hash_map<std::tuple<ChangeKind, std::string, Value, Value>, size_t>
      index_;
};

std::string TitleOf(const DiffSummary::Group& group) {
  return Cat("+-~"[static_cast<size_t>(group.kind)], " ", group.change.field);
}

std::string DescribeGroup(const DiffSummary::Group& group) {
  const FieldChange& change = group.change;
  if (group.kind == ChangeKind::kChanged)
    return Cat(TitleOf(group), ": ", DescribeValues(change));
  return Cat(TitleOf(group), " ",
             change.after.value_or(change.before.value_or("")));
}

std::string DescribeExample(const DiffSummary::Group& group) {
  if (group.example.empty()) return "the header";
  return Cat("%", group.example, group.line ? Cat(", line ", *group.line) : "");
}

Record GroupRow(int64_t count, const DiffSummary::Group& example,
                std::string change) {
  return {{"", "count", count},
          {"", "example", DescribeExample(example)},
          {"", "change", std::move(change)}};
}

// Adds one row for each title among `groups`, which are in order of size.
void AddFoldedRows(const std::vector<DiffSummary::Group>& groups,
                   Table& table) {
  std::vector<Table::Row> rows;
  for (const auto& alike : GroupAlike(groups, TitleOf)) {
    int64_t count = 0;
    for (const DiffSummary::Group* group : alike) count += group->count;
    rows.push_back({GroupRow(
        count, *alike[0],
        alike.size() == 1
            ? DescribeGroup(*alike[0])
            : Cat(TitleOf(*alike[0]), ", in ", alike.size(), " more ways"))});
  }
  SortLargestFirst(rows, [](const Table::Row& row) {
    return row.fields[0].value.ToDouble();
  });
  std::ranges::move(rows, std::back_inserter(table.rows));
}

Table ChangeTable(const DiffSummary& summary) {
  constexpr size_t kMostRows = 80;
  constexpr size_t kRowsBeforeFolding = 30;
  const std::vector<DiffSummary::Group>& groups = summary.groups;
  Table table =
      Table::Of("",
                Cat(Counted(summary.added, "instruction"), " added, ",
                    summary.removed, " removed, ", summary.changed, " changed"),
                groups, groups.size() <= kMostRows ? 0 : kRowsBeforeFolding,
                [](const DiffSummary::Group& group) {
                  return GroupRow(group.count, group, DescribeGroup(group));
                });
  AddFoldedRows(
      {groups.end() - static_cast<ptrdiff_t>(std::exchange(table.omitted, 0)),
       groups.end()},
      table);
  return table;
}

Record GroupRecord(const DiffSummary::Group& group) {
  constexpr const char* kKinds[] = {"added", "removed", "changed"};
  return {{"kind", kKinds[static_cast<size_t>(group.kind)]},
          {"field", group.change.field},
          {"before", group.change.before},
          {"after", group.change.after},
          {"count", group.count},
          {"example", group.example},
          {"line", group.line}};
}

}  // namespace
}  // namespace internal

DiffSummary Summarize(const ModuleDiff& diff) {
  return internal::ChangeGrouper().Group(diff);
}

Report ReportOf(const DiffSummary& summary) {
  return {.figures = {{"added", summary.added},
                      {"removed", summary.removed},
                      {"changed", summary.changed},
                      {"uncompared_constants", summary.uncompared_constants},
                      {"ignored_moves", summary.ignored_moves},
                      {"groups", Table::Of("", "", summary.groups, 0,
                                           internal::GroupRecord)
                                     .ToList()}},
          .tables = {internal::ChangeTable(summary)}};
}

std::string DiffSummary::ToString() const { return ReportOf(*this).ToString(); }
std::string DiffSummary::ToJson() const { return ReportOf(*this).ToJson(); }

}  // namespace hlo
