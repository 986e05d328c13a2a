// Divides the time of one module on one device, as its events come in order.

#ifndef HLO_ANALYSIS_TIME_INTERNAL_SWEEP_H_
#define HLO_ANALYSIS_TIME_INTERNAL_SWEEP_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "hlo/analysis/time/time.h"
#include "hlo/analysis/time/timings.h"

namespace hlo::internal {

// Gives each moment to the first kind of work that runs then. One in which only
// a loop or a call runs goes to the innermost of those, so nothing counts
// twice.
class Sweep {
 public:
  // It gets time that belongs to the row of a loop or a call.
  using CallerSink = absl::FunctionRef<void(size_t row, int64_t time)>;

  void AddWork(const TimedEvent& event, WorkKind kind, CallerSink sink);
  void AddCaller(const TimedEvent& event, size_t row, CallerSink sink);
  void Finish(ModuleTime::Device& device, CallerSink sink);

 private:
  struct Caller {
    int64_t end;
    size_t row;
  };

  void AdvanceTo(int64_t time, CallerSink sink);

  int64_t now_ = 0;
  // Work of each kind that has begun goes on until then.
  int64_t ends_[kWorkKindCount] = {};
  int64_t active_[kWorkKindCount] = {};
  std::vector<Caller> callers_;
};

// Finds where each run begins and ends. A TPU records that, and the CPU numbers
// its runs. On a GPU, one begins when the entry's schedule starts over.
class RunFinder {
 public:
  // Where a kernel stands in the entry's schedule.
  struct Place {
    // This is the step of its instruction, or of the caller in the entry.
    size_t step;
    size_t step_count;
    bool is_in_entry;
  };

  void AddRun(const TimedEvent& run);
  // `place` is given for the first kernel of each execution on a GPU.
  void AddEvent(const TimedEvent& event, std::optional<Place> place);
  void Finish(ModuleTime::Device& device) const;

 private:
  struct Run {
    int64_t start;
    int64_t end;
    // On a GPU, its kernels are between these steps.
    size_t lowest_step = -1;
    size_t highest_step = 0;
  };

  bool StartsOver(const Place& place);

  std::vector<Run> runs_;
  bool are_recorded_ = false;
  bool are_known_ = false;
  absl::flat_hash_map<int64_t, size_t> by_id_;
  // Each step was last seen in the run of this number, counting from 1.
  std::vector<size_t> last_runs_;
  std::optional<size_t> last_step_;
  size_t lowest_step_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_TIME_INTERNAL_SWEEP_H_
