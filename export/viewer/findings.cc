// What the analyses found: cost, memory and communication.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/groups.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/internal/figures.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/analysis/internal/provenance.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/analysis/quantity.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

using Part = ModuleCost::Part;

constexpr size_t kRanks = 5;

// The few groups, each of one instruction, that have most of `metric`.
std::vector<Part> Costliest(const std::vector<ModuleCost::Group>& groups,
                            CostMetric metric) {
  std::vector<const ModuleCost::Group*> ranked;
  ranked.reserve(groups.size());
  for (const ModuleCost::Group& group : groups) ranked.push_back(&group);
  std::ranges::stable_sort(ranked, std::greater<>(), [&](const auto* group) {
    return Measure(group->cost, metric);
  });
  ranked.resize(std::min(kRanks, ranked.size()));
  std::vector<Part> parts;
  parts.reserve(ranked.size());
  for (const ModuleCost::Group* group : ranked)
    parts.push_back({group->instruction, group->instruction, 1, group->cost});
  return parts;
}

// An instruction's share of any total, for ranking as costs are ranked.
Part ShareOf(Instruction instruction, Quantity amount) {
  return {instruction, Spokesman(instruction), 1, Uniform(amount)};
}

}  // namespace

void PageData::WriteRanking(Parts parts, CostGrouping by, CostMetric metric) {
  std::vector<ModuleCost::Group> groups = GroupParts(parts, by, metric);
  std::erase_if(groups, [&](const ModuleCost::Group& group) {
    return Measure(group.cost, metric) == 0;
  });
  json_.BeginObject().Key("by").String(kGroupingNames[static_cast<size_t>(by)]);
  WriteObjects("rows", groups, kRanks, json_, [&](const auto& group) {
    json_.Key("name").String(group.name);
    json_.Key("instruction").Int(PlaceOf(group.instruction));
    WriteQuantity("amount", Measure(group.cost, metric), json_);
  });
  json_.EndObject();
}

void PageData::WriteLeaders(std::string_view key, Parts wholes, CostGrouping by,
                            Parts parts, CostMetric metric) {
  json_.Key(key).BeginArray();
  WriteRanking(wholes, by, metric);
  WriteRanking(parts, BestGrouping(parts), metric);
  json_.EndArray();
}

void PageData::WriteSize() {
  std::vector<Part> shares;
  shares.reserve(instructions_.size());
  for (const Instruction each : instructions_)
    shares.push_back(ShareOf(each, 1));
  WriteLeaders("size_leaders", shares, CostGrouping::kComputation, shares);
}

void PageData::WriteCosts() {
  const ModuleCost cost =
      ComputeCost(module_, {.by = CostGrouping::kInstruction});
  json_.Key("awaits_partitioning").Bool(cost.awaits_partitioning);
  json_.Key("cost").BeginObject().Key("total").Int(PlaceOf(cost.total));
  CostModel model;
  WriteColumn("of_one_run", instructions_,
              [&](Instruction each) { return PlaceOf(model.Of(each)); });
  WriteObjects("gaps", cost.gaps, 0, json_, [&](const ModuleCost::Gap& gap) {
    json_.Key("kind").Int(static_cast<int>(gap.kind));
    json_.Key("name").String(gap.name);
    json_.Key("instruction").Int(PlaceOf(gap.first));
  });

  for (const auto& [key, metric] :
       {std::pair("flops_leaders", CostMetric::kFlops),
        std::pair("bytes_leaders", CostMetric::kBytesAccessed)}) {
    WriteLeaders(key, Costliest(cost.groups, metric),
                 CostGrouping::kInstruction, cost.parts, metric);
  }

  WriteColumn("part_instructions", cost.parts,
              [&](const Part& part) { return PlaceOf(part.instruction); });
  WriteColumn("part_costs", cost.parts,
              [&](const Part& part) { return PlaceOf(part.cost); });
  WriteProfile("source", cost.parts, StackKind::kPython);
  WriteProfile("scope", cost.parts, StackKind::kOpName);
  json_.EndObject();
}

// Only the stacks: the amounts stay with the parts, so that a frame leads to
// its instructions.
void PageData::WriteProfile(std::string_view key, Parts parts, StackKind kind) {
  StackProfile profile;
  ProfileBuilder builder(module_, kind, profile);
  json_.Key(key).BeginObject();
  WriteColumn("part_stacks", parts, [&](const Part& part) {
    return builder.Add(part.described_by, part.instruction.opcode_name(), {});
  });
  json_.Key("stacks").BeginArray();
  for (const auto& sample : profile.samples) json_.IntArray(sample.stack);
  json_.EndArray();
  WriteObjects("frames", profile.frames, 0, json_, [&](const auto& frame) {
    json_.Key("function").Int(PlaceOf(frame.name));
    json_.Key("file").Int(PlaceOf(frame.file)).Key("line").Int(frame.line);
  });
  json_.EndObject();
}

void PageData::WriteMemory() {
  using Buffer = MemoryUse::Buffer;
  const absl::StatusOr<MemoryUse> memory = ComputeMemory(module_);
  if (!memory.ok()) {
    json_.Key("memory").String(ToStd(memory.status().message()));
    return;
  }
  json_.Key("memory").BeginObject();
  json_.Key("has_unknown_sizes").Bool(memory->has_unknown_sizes);
  json_.Key("donation_saving_bytes").Int(memory->donation_saving_bytes);
  WriteColumn("schedule", memory->schedule,
              [&](Instruction each) { return PlaceOf(each); });
  WriteObjects("spaces", memory->spaces, 0, json_, [&](const auto& space) {
    json_.Key("id").Int(space.id).Key("peak_step").Unsigned(space.peak_step);
    json_.Key("argument_bytes").Int(space.argument_bytes);
    json_.Key("output_bytes").Int(space.output_bytes);
    json_.Key("aliased_bytes").Int(space.aliased_bytes);
    json_.Key("temporary_bytes").Int(space.temporary_bytes);
    json_.Key("live_bytes").IntArray(space.live_bytes);
  });

  const std::vector<Buffer>& buffers = memory->buffers;
  json_.Key("buffers").BeginObject();
  WriteColumn("instruction", buffers,
              [&](const Buffer& each) { return PlaceOf(each.instruction); });
  WriteColumn("shape", buffers,
              [&](const Buffer& each) { return PlaceOf(each.shape); });
  WriteColumn("kind", buffers, &Buffer::kind);
  WriteColumn("space", buffers, &Buffer::space);
  WriteColumn("bytes", buffers, &Buffer::bytes);
  WriteColumn("padding_bytes", buffers, &Buffer::padding_bytes);
  WriteColumn("first_step", buffers, &Buffer::first_step);
  WriteColumn("last_step", buffers, &Buffer::last_step);
  json_.EndObject();

  std::vector<Part> shares;
  for (const Buffer& buffer : memory->LiveAt(memory->spaces[0].peak_step))
    shares.push_back(ShareOf(buffer.instruction, buffer.bytes));
  WriteLeaders("leaders", shares, CostGrouping::kInstruction, shares);
  json_.EndObject();
}

void PageData::WriteCollective(const Communication::Collective& one) {
  const auto& overlap = one.overlap;
  json_.Key("instruction")
      .Int(PlaceOf(overlap ? overlap->start : one.instruction));
  json_.Key("kind").String(OpcodeName(one.kind));
  json_.Key("shape").Int(PlaceOf(ProperResultShape(one.instruction)));
  WriteQuantity("wire_bytes", one.wire_bytes, json_);
  WriteQuantity("executions", one.executions, json_);
  json_.Key("is_lower_bound").Bool(one.is_lower_bound);
  json_.Key("group_size").Int(one.group_size.value_or(0));
  json_.Key("along").String(one.along);
  json_.Key("hidden_behind").Int(overlap ? PlaceOf(overlap->cost) : -1);
}

void PageData::WriteCommunication(const Communication& communication) {
  const auto write_total = [&](const Communication::Total& total) {
    json_.Key("name").String(total.name);
    WriteQuantity("wire_bytes", total.wire_bytes, json_);
    WriteQuantity("executions", total.executions, json_);
    json_.Key("is_lower_bound").Bool(total.is_lower_bound);
  };
  json_.Key("communication").BeginObject().Key("total").BeginObject();
  write_total(communication.total);
  json_.EndObject();
  WriteObjects("by_kind", communication.by_kind, 0, json_, write_total);
  WriteObjects("by_axis", communication.by_axis, 0, json_, write_total);
  WriteObjects("mesh", communication.mesh.value_or(Mesh()).axes, 0, json_,
               [&](const Mesh::Axis& axis) {
                 json_.Key("name").String(axis.name).Key("size").Int(axis.size);
               });
  WriteObjects("collectives", communication.collectives, 0, json_,
               [&](const auto& one) { WriteCollective(one); });

  std::vector<Part> shares;
  shares.reserve(communication.collectives.size());
  for (const Communication::Collective& one : communication.collectives) {
    shares.push_back(ShareOf(one.overlap ? one.overlap->start : one.instruction,
                             one.wire_bytes * one.executions));
  }
  WriteLeaders("leaders", shares, CostGrouping::kInstruction, shares);
  json_.EndObject();
}

}  // namespace hlo::internal
