#include "hlo/analysis/time/accountant.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/time/internal/lineup.h"
#include "hlo/analysis/time/internal/work_kinds.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo {

Quantity ModuleTime::busy() const {
  Quantity total;
  for (const Row& row : rows) total += row.time;
  return total;
}

std::string ModuleTime::label() const {
  if (name.empty()) return "(outside any module)";
  return has_namesake ? internal::Cat(name, "(", program_id, ")") : name;
}

namespace internal {
namespace {

std::string OneOf(const std::vector<Instruction>& candidates) {
  constexpr size_t kMostNamed = 4;
  std::string name = "one of";
  for (size_t i = 0; i < std::min(candidates.size(), kMostNamed); ++i)
    Append(&name, i == 0 ? " " : ", ", candidates[i].name());
  if (candidates.size() > kMostNamed)
    Append(&name, " and ", candidates.size() - kMostNamed, " more");
  return name;
}

}  // namespace

TimeAccountant::TimeAccountant(std::string name, uint64_t program_id,
                               std::shared_ptr<const Module> module)
    : time_{.name = std::move(name),
            .program_id = program_id,
            .module = std::move(module)} {
  if (time_.module) IndexModule();
}

void TimeAccountant::IndexModule() {
  const Module& module = *time_.module;
  const CallContexts contexts = TraceCalls(module);
  launch_counts_.resize(module.computation_id_limit());
  for (const Computation computation : module.computations()) {
    if (!contexts.of[computation.id()].holds_tensors) continue;
    for (const Instruction instruction : computation.instructions()) {
      instructions_.emplace(instruction.name(), instruction);
      if (LaunchesKernels(instruction)) ++launch_counts_[computation.id()];
      if (!computation.is_entry()) continue;
      steps_.emplace(instruction, step_count_);
      if (LaunchesKernels(instruction) || SpansCallees(instruction))
        ++step_count_;
    }
  }
  steps_of_callees_.resize(module.computation_id_limit());
  for (const auto& [caller, callee, runs] : contexts.calls) {
    steps_of_callees_[callee.id()] =
        caller.parent().is_entry() ? steps_.at(caller)
                                   : steps_of_callees_[caller.parent().id()];
  }
}

size_t TimeAccountant::AddRow(std::string name,
                              std::vector<Instruction> candidates) {
  RowFacts& facts = facts_.emplace_back();
  if (!candidates.empty()) facts.kind = KindOfWork(candidates[0]);
  if (std::ranges::any_of(candidates, [&](Instruction other) {
        return KindOfWork(other) != facts.kind;
      }))
    facts.kind = WorkKind::kUnknown;
  const ModuleTime::Row& row = time_.rows.emplace_back(
      ModuleTime::Row{std::move(name), std::move(candidates)});
  if (row.candidates.size() == 1) DescribeRow(row.candidates[0]);
  return facts_.size() - 1;
}

// Fills in what is known of the last row, which has just one instruction.
void TimeAccountant::DescribeRow(Instruction instruction) {
  RowFacts& facts = facts_.back();
  const Computation parent = instruction.parent();
  facts.spans_callees = SpansCallees(instruction);
  facts.may_repeat = instruction.opcode() == Opcode::kFusion ||
                     facts.kind == WorkKind::kCollective ||
                     launch_counts_[parent.id()] == 1;
  if (const std::optional<size_t> step = parent.is_entry()
                                             ? steps_.at(instruction)
                                             : steps_of_callees_[parent.id()])
    facts.place = {*step, step_count_,
                   parent.is_entry() && !facts.spans_callees};
  // The time of these is mostly spent waiting.
  if (facts.kind == WorkKind::kCollective ||
      AsyncRoleOf(instruction.opcode()) != AsyncRole::kNone)
    return;
  // A loop's work is in the rows of its callees.
  const Cost cost = facts.spans_callees ? Cost() : costs_.Of(instruction);
  if (cost.matrix_flops > 0) facts.kind = WorkKind::kMatrix;
  time_.rows.back().cost = cost;
}

size_t TimeAccountant::RowNamed(std::string_view name, const Track& track,
                                const TimedEvent& event) {
  if (const auto known = rows_by_name_.find(ToAbsl(name));
      known != rows_by_name_.end())
    return known->second;
  size_t& row = rows_by_name_[std::string(name)];
  if (const auto found = instructions_.find(name); found != instructions_.end())
    return row = AddRow(std::string(name), {found->second});
  row = AddRow(std::string(name), {});
  const Opcode opcode = OpcodeOfAbsent(name, event.kernel);
  facts_[row] = {KindOfOpcode(opcode), SpansCallees(opcode),
                 /*may_repeat=*/true};
  if (facts_[row].kind == WorkKind::kUnknown &&
      track.device->platform == TimedDevice::Platform::kGpu)
    facts_[row].kind = KindOfKernel(event.kernel);
  return row;
}

// Runs repeat, so the row that came next last time spares most lookups.
size_t TimeAccountant::RowOfInstruction(Track& track, const TimedEvent& event) {
  size_t row = track.last_row ? facts_[*track.last_row].next : 0;
  if (!track.last_row || time_.rows[row].name != event.instruction ||
      time_.rows[row].candidates.size() > 1)
    row = RowNamed(event.instruction, track, event);
  if (track.last_row) facts_[*track.last_row].next = row;
  return *(track.last_row = row);
}

std::optional<Instruction> TimeAccountant::LastInstructionOf(
    const Track& track) const {
  if (!track.last_row || time_.rows[*track.last_row].candidates.empty())
    return std::nullopt;
  return time_.rows[*track.last_row].candidates[0];
}

size_t TimeAccountant::RowOfSites(SiteSet sites, const Track& track,
                                  const TimedEvent& event) {
  // No instruction has such a name, as a kernel may.
  if (sites == SiteSet::kEmpty)
    return RowNamed(Cat("kernel ", event.kernel), track, event);
  const auto [row, is_new] = rows_by_sites_.try_emplace(sites);
  if (!is_new) return row->second;
  std::vector<Instruction> candidates;
  for (const Site site : graph_->SitesIn(sites))
    candidates.push_back(graph_->At(site));
  return row->second = candidates.size() == 1
                           ? RowNamed(candidates[0].name(), track, event)
                           : AddRow(OneOf(candidates), candidates);
}

// On a GPU one execution may launch several kernels, one after another. The
// next starts with the same kernel, and most often after other work.
bool TimeAccountant::BeginsExecution(Track& track, const TimedEvent& event,
                                     size_t row) {
  Execution& current = track.executions[event.stream];
  const bool may_repeat =
      facts_[row].may_repeat || current.begun != track.begun;
  const bool begins = current.row != row ||
                      (may_repeat && current.first_kernel == event.kernel);
  if (begins) current = {row, event.kernel};
  current.begun = track.begun += begins ? 1 : 0;
  return begins;
}

void TimeAccountant::Book(Track& track, const TimedEvent& event, size_t row) {
  const auto to_caller = [this](size_t caller, int64_t time) {
    time_.rows[caller].time += time;
  };
  const RowFacts& facts = facts_[row];
  const bool is_gpu = track.device->platform == TimedDevice::Platform::kGpu;
  const bool is_new = !is_gpu || BeginsExecution(track, event, row);
  time_.rows[row].calls += is_new ? 1 : 0;
  track.runs.AddEvent(event, is_gpu && is_new ? facts.place : std::nullopt);
  // A GPU's events are all kernels, even those of a loop.
  if (facts.spans_callees && !is_gpu)
    return track.sweep.AddCaller(event, row, to_caller);
  time_.rows[row].time += event.duration;
  track.sweep.AddWork(event, facts.kind, to_caller);
}

TimeAccountant::Track& TimeAccountant::TrackOf(const TimedDevice& device) {
  if (!tracks_.empty() && tracks_.back().device == &device)
    return tracks_.back();
  Track*& track = tracks_by_device_[&device];
  if (track == nullptr) track = &tracks_.emplace_back(Track{&device});
  return *track;
}

void TimeAccountant::Add(const TimedDevice& device, const TimedEvent& event) {
  Track& track = TrackOf(device);
  if (event.is_run) return track.runs.AddRun(event);
  const bool is_unnamed = event.instruction.empty() ||
                          event.instruction.starts_with("command_buffer");
  if (is_unnamed && !track.lineup && time_.module &&
      IsScheduled(*time_.module)) {
    if (!graph_) graph_.emplace(*time_.module);
    track.lineup.emplace(*graph_, LastInstructionOf(track));
  }
  const auto book = [&](const TimedEvent& kernel, SiteSet sites) {
    Book(track, kernel, RowOfSites(sites, track, kernel));
  };
  if (is_unnamed)
    return track.lineup ? track.lineup->Add(event, std::nullopt, book)
                        : book(event, SiteSet::kEmpty);
  const size_t row = RowOfInstruction(track, event);
  if (track.lineup && LastInstructionOf(track))
    return track.lineup->Add(event, LastInstructionOf(track), book);
  if (track.lineup) track.lineup->Flush(book);
  Book(track, event, row);
}

void TimeAccountant::FinishDevices() {
  for (Track& track : tracks_) {
    if (track.lineup) {
      track.lineup->Flush([&](const TimedEvent& kernel, SiteSet sites) {
        Book(track, kernel, RowOfSites(sites, track, kernel));
      });
    }
    time_.devices.push_back({*track.device});
    track.sweep.Finish(time_.devices.back(), [this](size_t row, int64_t time) {
      time_.rows[row].time += time;
    });
    track.runs.Finish(time_.devices.back());
  }
  tracks_.clear();
  tracks_by_device_.clear();
}

}  // namespace internal
}  // namespace hlo
