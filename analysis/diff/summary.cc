#include "hlo/analysis/diff/summary.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/text.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/shape/internal/brief_text.h"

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

// One row for each title among `groups`, which are in order of size.
void AddFoldedRows(absl::Span<const DiffSummary::Group> groups,
                   TextTable& table) {
  struct Folded {
    const DiffSummary::Group* largest;
    int64_t groups = 0;
    int64_t count = 0;
  };
  std::map<std::string, Folded> by_title;
  for (const DiffSummary::Group& group : groups) {
    Folded& folded =
        by_title.try_emplace(TitleOf(group), Folded{&group}).first->second;
    ++folded.groups;
    folded.count += group.count;
  }
  std::vector<Folded> rows;
  for (const auto& [title, folded] : by_title) rows.push_back(folded);
  std::ranges::stable_sort(rows, std::greater<>(), &Folded::count);
  for (const auto& [largest, group_count, count] : rows) {
    table.Add({Cat(count), DescribeExample(*largest),
               group_count == 1 ? DescribeGroup(*largest)
                                : Cat(TitleOf(*largest), ", in ", group_count,
                                      " more ways")});
  }
}

void WriteOptionalText(std::string_view key,
                       const std::optional<std::string>& text,
                       JsonWriter& json) {
  text ? json.Key(key).String(*text) : json.Key(key).Null();
}

}  // namespace
}  // namespace internal

DiffSummary Summarize(const ModuleDiff& diff) {
  return internal::ChangeGrouper().Group(diff);
}

std::string DiffSummary::ToString() const {
  using internal::Cat;
  if (empty()) return "";
  constexpr size_t kMostRows = 80;
  constexpr size_t kRowsBeforeFolding = 30;
  const size_t shown =
      groups.size() <= kMostRows ? groups.size() : kRowsBeforeFolding;
  internal::TextTable table(
      Cat(internal::Counted(added, "instruction"), " added, ", removed,
          " removed, ", changed, " changed"),
      1, {"count", "example", "change"});
  for (const Group& group : absl::MakeConstSpan(groups).first(shown)) {
    table.Add({Cat(group.count), internal::DescribeExample(group),
               internal::DescribeGroup(group)});
  }
  internal::AddFoldedRows(absl::MakeConstSpan(groups).subspan(shown), table);
  return table.ToString().substr(1);
}

std::string DiffSummary::ToJson() const {
  constexpr std::string_view kKinds[] = {"added", "removed", "changed"};
  std::string text;
  internal::JsonWriter json(&text);
  json.BeginObject().Key("added").Int(added).Key("removed").Int(removed);
  json.Key("changed").Int(changed);
  json.Key("uncompared_constants").Int(uncompared_constants);
  json.Key("ignored_moves").Int(ignored_moves).Key("groups").BeginArray();
  for (const Group& group : groups) {
    json.BeginObject().Key("kind").String(
        kKinds[static_cast<size_t>(group.kind)]);
    json.Key("field").String(group.change.field);
    internal::WriteOptionalText("before", group.change.before, json);
    internal::WriteOptionalText("after", group.change.after, json);
    json.Key("count").Int(group.count).Key("example").String(group.example);
    internal::WriteAmount("line", group.line, json);
    json.EndObject();
  }
  json.EndArray().EndObject();
  return text;
}

}  // namespace hlo
