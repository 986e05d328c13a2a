// Writes what the analyses found: cost, memory, communication and advice.
// Figures, notes and tables are those of the commands' own reports.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/base/strings.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/ir/module.h"
#include "hlo/lint/lint.h"
#include "hlo/report/amount.h"
#include "hlo/report/report.h"

namespace hlo::internal {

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
  // The report is that of `hlo cost` with no flags.
  cost.by = BestGrouping(ContributionsOf(cost.parts, cost.metric));
  cost.groups = GroupParts(cost.parts, cost.by, cost.metric);
  WriteReport(ReportOf(cost, 0));
  json_.Key("awaits_partitioning").Bool(cost.awaits_partitioning);
  CostModel model;
  WriteColumn("of_one_run", instructions_,
              [&](Instruction each) { return IndexOf(model.Of(each)); });
  WriteColumn("part_instructions", cost.parts,
              [&](const auto& part) { return IndexOf(part.instruction); });
  WriteColumn("part_costs", cost.parts,
              [&](const auto& part) { return IndexOf(part.cost); });
  WriteProfiles([&](StackKind kind, StackProfile& profile) {
    ProfileBuilder builder(module_, kind, profile);
    std::vector<size_t> samples;
    samples.reserve(cost.parts.size());
    for (const ModuleCost::Part& part : cost.parts)
      samples.push_back(
          builder.Add(part.described_by, part.instruction.opcode_name(), {}));
    return samples;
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
  WriteColumn("source", buffers, [&](const Buffer& each) {
    return IndexOf(SourceLabel(each.instruction));
  });
  WriteColumn("space", buffers, &Buffer::space);
  WriteColumn("bytes", buffers, &Buffer::bytes);
  WriteColumn("padding_bytes", buffers, &Buffer::padding_bytes);
  WriteColumn("first_step", buffers, &Buffer::first_step);
  WriteColumn("last_step", buffers, &Buffer::last_step);
  json_.EndObject();
}

void PageData::WriteSpace(const MemoryUse& memory,
                          const MemoryUse::Space& space) {
  RowLimit top(0);
  // The page has all the buffers, and lists those of any step.
  top.main = kRanks;
  WriteReport(ReportOf(memory, top, {.space = space.id}));
  json_.Key("id").Int(space.id).Key("peak_step").Unsigned(space.peak_step);
  json_.Key("live_bytes").IntArray(space.live_bytes);
}

void PageData::WriteMemory(const std::optional<BufferAssignment>& assignment) {
  const absl::StatusOr<MemoryUse> memory = ComputeMemory(module_, assignment);
  if (!memory.ok()) {
    json_.Key("memory").String(ToStd(memory.status().message()));
    return;
  }
  json_.Key("memory").BeginObject();
  const Record summary = SummaryOf(*memory);
  json_.Key("figure");
  WriteCell(summary.front().value);
  json_.Key("basis").String(summary.back().value.ToString());
  json_.Key("is_lower_bound").Bool(memory->peak().is_lower_bound());
  WriteColumn("schedule", memory->schedule,
              [&](Instruction each) { return IndexOf(each); });
  WriteObjects("spaces", memory->spaces, [&](const MemoryUse::Space& space) {
    WriteSpace(*memory, space);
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

void PageData::WriteAdvice(const Advice& advice) {
  json_.Key("advice").BeginObject();
  json_.Key("notes").BeginArray();
  for (const std::string& note : ReportOf(advice).notes) json_.String(note);
  json_.EndArray();
  WriteObjects("findings", advice.findings, [&](const Finding& each) {
    // In another stage, the same name may be that of another instruction.
    const bool is_here = each.file == module_.source().name();
    json_.Key("instruction")
        .Int(is_here ? IndexOf(Find(each.computation, each.instruction)) : -1);
    json_.Key("source").String(each.source);
    json_.Key("at_stake").String(each.AtStake());
    json_.Key("code").String(each.rule->code);
    json_.Key("where").String(each.label);
    json_.Key("what").String(each.message);
    json_.Key("what_to_do").String(each.rule->advice);
  });
  json_.EndObject();
}

}  // namespace hlo::internal
