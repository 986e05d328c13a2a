// Writes what the analyses found: cost, memory and communication. Figures,
// notes and tables are those of the commands' own reports.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/base/strings.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/report.h"

namespace hlo::internal {
namespace {

// The overview lists so many rows of each ranking.
constexpr size_t kRanks = 5;

}  // namespace

void PageData::WriteTable(const Table& table) {
  const auto is_shown = [](const Field& field) {
    return field.heading != nullptr;
  };
  WriteObjects(
      "columns", table.rows[0].fields | std::views::filter(is_shown),
      [&](const Field& field) { json_.Key("heading").String(field.heading); });
  WriteObjects("rows", table.rows, [&](const Table::Row& row) {
    json_.Key("instruction").Int(row.subject ? IndexOf(*row.subject) : -1);
    WriteObjects("cells", row.fields | std::views::filter(is_shown),
                 [&](const Field& field) {
                   json_.Key("text").String(field.value.ToString());
                   if (field.value.is_number())
                     json_.Key("value").Double(field.value.ToDouble());
                 });
  });
}

void PageData::WriteReport(const Report& report) {
  json_.Key("figures").BeginObject();
  for (const auto& [key, heading, value] : report.figures) {
    if (key.empty() || !value.is_number()) continue;
    json_.Key(key).BeginObject().Key("text").String(value.ToString());
    json_.Key("value").Double(value.ToDouble()).EndObject();
  }
  json_.EndObject();
  json_.Key("headlines")
      .Raw(Value(Value::List(report.headlines.begin(), report.headlines.end()))
               .ToJson());
  json_.Key("notes").Raw(
      Value(Value::List(report.notes.begin(), report.notes.end())).ToJson());
  json_.Key("tables").BeginObject();
  for (const Table& table : report.tables) {
    if (table.title.empty() || table.rows.empty()) continue;
    json_.Key(table.title).BeginObject();
    WriteTable(table);
    json_.EndObject();
  }
  json_.EndObject();
}

void PageData::WriteRanking(CostGrouping by,
                            const std::vector<Contribution>& contributions,
                            Value::Style style) {
  std::vector<RankedGroup> groups = RankBy(by, contributions);
  std::erase_if(groups,
                [](const RankedGroup& group) { return group.amount == 0; });
  json_.BeginObject().Key("by").String(CostGroupingName(by));
  WriteObjects("rows", std::views::take(groups, kRanks),
               [&](const RankedGroup& group) {
                 json_.Key("name").String(group.name);
                 json_.Key("instruction").Int(IndexOf(group.largest));
                 json_.Key("amount").BeginObject().Key("text").String(
                     Value(Amount(group.amount), style).ToString());
                 json_.Key("value").Double(group.amount.ToDouble()).EndObject();
               });
  json_.EndObject();
}

void PageData::WriteSize() {
  const std::vector<Contribution> all = EachInstructionOnce(module_);
  json_.Key("size_leaders").BeginArray();
  for (const CostGrouping by : {CostGrouping::kComputation, BestGrouping(all)})
    WriteRanking(by, all, Value::Style::kInteger);
  json_.EndArray();
}

void PageData::WriteCosts() {
  ModuleCost cost = ComputeCost(module_, {.by = CostGrouping::kInstruction});
  json_.Key("cost").BeginObject();
  for (const auto& [key, metric, style] :
       {std::tuple("flops_leaders", CostMetric::kFlops, Value::Style::kCount),
        std::tuple("bytes_leaders", CostMetric::kBytesAccessed,
                   Value::Style::kBytes)}) {
    const std::vector<Contribution> parts = ContributionsOf(cost.parts, metric);
    json_.Key(key).BeginArray();
    WriteRanking(CostGrouping::kInstruction,
                 ContributionsOf(cost.groups, metric), style);
    WriteRanking(BestGrouping(parts), parts, style);
    json_.EndArray();
  }
  // The flame graph takes the place of a row for every instruction.
  cost.groups.clear();
  WriteReport(ReportOf(cost, 0));
  CostModel model;
  WriteColumn("of_one_run", instructions_,
              [&](Instruction each) { return IndexOf(model.Of(each)); });
  WriteColumn("part_instructions", cost.parts,
              [&](const auto& part) { return IndexOf(part.instruction); });
  WriteColumn("part_costs", cost.parts,
              [&](const auto& part) { return IndexOf(part.cost); });
  WriteProfile("source", cost, StackKind::kPython);
  WriteProfile("scope", cost, StackKind::kOpName);
  json_.EndObject();
}

// It writes only the stacks. The amounts stay with the parts, so that a frame
// leads to its instructions.
void PageData::WriteProfile(std::string_view key, const ModuleCost& cost,
                            StackKind kind) {
  StackProfile profile;
  ProfileBuilder builder(module_, kind, profile);
  json_.Key(key).BeginObject();
  WriteColumn("part_stacks", cost.parts, [&](const ModuleCost::Part& part) {
    return builder.Add(part.described_by, part.instruction.opcode_name(), {});
  });
  json_.Key("stacks").BeginArray();
  for (const auto& sample : profile.samples) json_.IntArray(sample.stack);
  json_.EndArray();
  WriteObjects("frames", profile.frames, [&](const auto& frame) {
    json_.Key("function").Int(IndexOf(frame.name));
    json_.Key("file").Int(IndexOf(frame.file)).Key("line").Int(frame.line);
  });
  json_.EndObject();
}

// The page lists those that are live at any step, so it is told which are
// alike.
void PageData::WriteBuffers(const std::vector<MemoryUse::Buffer>& buffers) {
  using Buffer = MemoryUse::Buffer;
  std::vector<int64_t> groups(buffers.size());
  for (const auto& alike : GroupBuffers(buffers)) {
    for (const Buffer* each : alike)
      groups[each - buffers.data()] = alike[0] - buffers.data();
  }
  json_.Key("buffers").BeginObject().Key("group").IntArray(groups);
  WriteColumn("instruction", buffers,
              [&](const Buffer& each) { return IndexOf(each.instruction); });
  WriteColumn("shape", buffers,
              [&](const Buffer& each) { return IndexOf(each.shape); });
  WriteColumn("kind", buffers,
              [&](const Buffer& each) { return IndexOf(KindName(each.kind)); });
  WriteColumn("space", buffers, &Buffer::space);
  WriteColumn("bytes", buffers, &Buffer::bytes);
  WriteColumn("padding_bytes", buffers, &Buffer::padding_bytes);
  WriteColumn("first_step", buffers, &Buffer::first_step);
  WriteColumn("last_step", buffers, &Buffer::last_step);
  json_.EndObject();
}

void PageData::WriteMemory(const std::optional<BufferAssignment>& assignment) {
  const absl::StatusOr<MemoryUse> memory = ComputeMemory(module_, assignment);
  if (!memory.ok()) {
    json_.Key("memory").String(ToStd(memory.status().message()));
    return;
  }
  json_.Key("memory").BeginObject();
  WriteReport(ReportOf(*memory, kRanks));
  WriteColumn("schedule", memory->schedule,
              [&](Instruction each) { return IndexOf(each); });
  WriteObjects("spaces", memory->spaces, [&](const MemoryUse::Space& space) {
    json_.Key("id").Int(space.id).Key("peak_step").Unsigned(space.peak_step);
    json_.Key("peak").String(space.ToString());
    json_.Key("live_bytes").IntArray(space.live_bytes);
  });
  WriteBuffers(memory->buffers);
  std::vector<Contribution> live;
  for (const MemoryUse::Buffer& buffer :
       memory->LiveAt(memory->spaces[0].peak_step))
    live.push_back({buffer.instruction, buffer.bytes});
  json_.Key("origins");
  WriteRanking(BestGrouping(live), live, Value::Style::kBytes);
  json_.EndObject();
}

void PageData::WriteCommunication(const Communication& communication) {
  json_.Key("communication").BeginObject();
  WriteReport(ReportOf(communication, 0));
  std::vector<Contribution> sent;
  WriteObjects(
      "collectives", communication.collectives,
      [&](const Communication::Collective& one) {
        sent.push_back({one.instruction, one.wire_bytes * one.executions});
        json_.Key("instruction")
            .Int(IndexOf(one.overlap ? one.overlap->start : one.instruction));
        json_.Key("sent").String(
            Value::Bytes(Amount(one.wire_bytes, one.is_lower_bound))
                .ToString());
        json_.Key("along").String(one.along);
      });
  json_.Key("origins");
  WriteRanking(BestGrouping(sent), sent, Value::Style::kBytes);
  json_.EndObject();
}

}  // namespace hlo::internal
