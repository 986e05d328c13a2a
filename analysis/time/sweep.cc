#include "hlo/analysis/time/internal/sweep.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include "hlo/analysis/time/time.h"
#include "hlo/analysis/time/timings.h"

namespace hlo::internal {

void Sweep::AdvanceTo(int64_t time, CallerSink sink) {
  for (size_t kind = 0; kind < kWorkKindCount; ++kind) {
    if (ends_[kind] <= now_) continue;
    const int64_t until = std::clamp(ends_[kind], now_, std::max(time, now_));
    active_[kind] += until - std::exchange(now_, until);
  }
  for (; !callers_.empty(); callers_.pop_back()) {
    const int64_t until =
        std::clamp(callers_.back().end, now_, std::max(time, now_));
    const int64_t own = until - std::exchange(now_, until);
    active_[static_cast<size_t>(WorkKind::kKernel)] += own;
    sink(callers_.back().row, own);
    if (callers_.back().end > now_) break;
  }
  now_ = std::max(time, now_);
}

void Sweep::AddWork(const TimedEvent& event, WorkKind kind, CallerSink sink) {
  AdvanceTo(event.start, sink);
  int64_t& end = ends_[static_cast<size_t>(kind)];
  end = std::max(end, event.end());
}

void Sweep::AddCaller(const TimedEvent& event, size_t row, CallerSink sink) {
  AdvanceTo(event.start, sink);
  callers_.push_back({event.end(), row});
}

void Sweep::Finish(ModuleTime::Device& device, CallerSink sink) {
  AdvanceTo(2 * TimedEvent::kLatest, sink);
  std::ranges::copy(active_, std::begin(device.active));
}

void RunFinder::AddRun(const TimedEvent& run) {
  // An operation may be stamped a little before the start of its run.
  if (!std::exchange(are_recorded_, true)) runs_.clear();
  are_known_ = true;
  runs_.push_back({run.start, run.end()});
}

// Kernels on two streams may swap places, so a step back is not enough.
bool RunFinder::StartsOver(const Place& place) {
  last_runs_.resize(place.step_count + 1);
  const std::optional<size_t> last = std::exchange(last_step_, place.step);
  are_known_ |= place.is_in_entry || (last && last != place.step);
  const bool has_gone_round =
      last && (last_runs_[place.step] == runs_.size() ||
               2 * *last >= 2 * place.step + place.step_count);
  const bool starts_over = has_gone_round && place.step <= lowest_step_ &&
                           (place.is_in_entry || last != place.step);
  lowest_step_ =
      !last || starts_over ? place.step : std::min(lowest_step_, place.step);
  last_runs_[place.step] =
      std::max<size_t>(runs_.size() + (starts_over ? 1 : 0), 1);
  return starts_over;
}

void RunFinder::AddEvent(const TimedEvent& event, std::optional<Place> place) {
  if (are_recorded_) return;
  size_t run = runs_.empty() ? 0 : runs_.size() - 1;
  if (event.run_id) {
    are_known_ = true;
    run = by_id_.try_emplace(*event.run_id, runs_.size()).first->second;
  } else if (place && StartsOver(*place)) {
    run = runs_.size();
  }
  if (run == runs_.size()) runs_.push_back({event.start, event.end()});
  runs_[run].end = std::max(runs_[run].end, event.end());
  if (!place) return;
  runs_[run].lowest_step = std::min(runs_[run].lowest_step, place->step);
  runs_[run].highest_step = std::max(runs_[run].highest_step, place->step);
}

void RunFinder::Finish(ModuleTime::Device& device) const {
  int64_t covered_until = 0;
  for (const Run& run : runs_) {
    if (are_known_) device.runs.push_back(run.end - run.start);
    device.elapsed += run.end - std::max(run.start, covered_until);
    covered_until = std::max(covered_until, run.end);
  }
  // A profile may begin and end within a run.
  if (device.runs.size() < 2) return;
  if (runs_.back().highest_step < runs_.end()[-2].highest_step)
    device.runs.pop_back();
  device.begins_late = runs_[0].lowest_step > runs_[1].lowest_step;
  if (device.begins_late) device.runs.erase(device.runs.begin());
}

}  // namespace hlo::internal
