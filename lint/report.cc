// Ranks findings, and writes them.

#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/base/strings.h"
#include "hlo/lint/lint.h"

namespace hlo {
namespace internal {
namespace {

struct UnitInfo {
  const char* name;
  const char* words;
  // This is the time that one takes on an accelerator of today, roughly, which
  // serves only to rank.
  double seconds;
};

// They are in the order of LintRule::Unit. Memory counts as written once, and
// compiling as shared by a thousand runs.
constexpr UnitInfo kUnits[] = {{"bytes-held", "held", 1e-12},
                               {"bytes-copied", "copied", 2e-12},
                               {"bytes-sent", "sent", 1e-11},
                               {"flops", "FLOPs", 1e-14},
                               {"round-trips", "round trips", 1e-4},
                               {"instructions", "instructions", 1e-6}};

const UnitInfo& UnitOf(const Finding& finding) {
  return kUnits[static_cast<size_t>(finding.rule->unit)];
}

}  // namespace
}  // namespace internal

std::string Finding::AtStake() const {
  const Value figure = rule->unit <= LintRule::Unit::kBytesSent
                           ? Value::Bytes(amount)
                           : Value::Count(amount);
  return internal::Cat(figure.ToString(), " ", internal::UnitOf(*this).words);
}

std::string Finding::ToJson() const {
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Value() : text;
  };
  return Value(Record{{"code", rule->code},
                      {"source", unless_empty(source)},
                      {"file", file},
                      {"module", module},
                      {"instruction", unless_empty(instruction)},
                      {"amount", amount},
                      {"unit", internal::UnitOf(*this).name},
                      {"is_lower_bound", amount.is_lower_bound()},
                      {"count", count},
                      {"message", message},
                      {"advice", rule->advice}})
      .ToJson();
}

void Advice::Add(Advice other) {
  std::ranges::move(other.findings, std::back_inserter(findings));
  unchecked.merge(other.unchecked);
}

void Advice::Rank() {
  internal::SortLargestFirst(findings, [](const Finding& each) {
    return each.amount.value().ToDouble() * internal::UnitOf(each).seconds;
  });
}

Report ReportOf(const Advice& advice, RowLimit top) {
  using internal::Cat;
  const bool has_one_module =
      internal::GroupAlike(advice.findings, [](const Finding& each) {
        return each.module;
      }).size() == 1;
  Table findings =
      Table::Of("", "", advice.findings, top.main, [&](const Finding& each) {
        return Record{
            {"", "at stake", each.AtStake()},
            {"", "code", each.rule->code},
            {"", "module", Value::Name(has_one_module ? "" : each.module)},
            {"", "where", Value::Name(each.label)},
            {"", "what", each.message}};
      });
  std::vector<const LintRule*> rules;
  for (const Finding& each :
       absl::MakeConstSpan(advice.findings).first(findings.rows.size())) {
    if (!absl::c_linear_search(rules, each.rule)) rules.push_back(each.rule);
  }
  Report report = {
      advice.findings.empty()
          ? "No findings"
          : Cat(internal::Counted(std::ssize(advice.findings), "finding"),
                has_one_module ? Cat(" in ", advice.findings[0].module) : "")};
  if (!advice.unchecked.empty())
    report.notes.push_back(Cat(
        "Not fully checked, for want of a dump with both stages: ",
        absl::StrJoin(
            advice.unchecked, ", ",
            [](std::string* out, std::string_view code) { *out += code; })));
  report.tables = {std::move(findings),
                   Table::Of("", "", rules, 0, [](const LintRule* rule) {
                     return Record{{"", "code", rule->code},
                                   {"", "what to do", rule->advice}};
                   })};
  return report;
}

}  // namespace hlo
