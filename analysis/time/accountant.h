// Joins the events of a profile to one module, and sums them as they come, so
// that none has to be kept.

#ifndef HLO_ANALYSIS_TIME_ACCOUNTANT_H_
#define HLO_ANALYSIS_TIME_ACCOUNTANT_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/time/internal/lineup.h"
#include "hlo/analysis/time/internal/sweep.h"
#include "hlo/analysis/time/time.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

class TimeAccountant {
 public:
  // `module` is null if it is not at hand.
  TimeAccountant(std::string name, uint64_t program_id,
                 std::shared_ptr<const Module> module);

  // The events of a device come in the order of their starts. Their texts, and
  // the device, must last until FinishDevices().
  void Add(const TimedDevice& device, const TimedEvent& event);
  void FinishDevices();
  bool has_devices() const { return !tracks_.empty(); }

  ModuleTime Take() && { return std::move(time_); }

 private:
  // There is one for each row.
  struct RowFacts {
    WorkKind kind = WorkKind::kKernel;
    bool spans_callees = false;
    // Whether its first kernel, coming twice in a row, means two executions.
    bool may_repeat = false;
    std::optional<RunFinder::Place> place;
    // This row came after it last time.
    size_t next = 0;
  };

  // The execution that a stream is in.
  struct Execution {
    size_t row = -1;
    std::string_view first_kernel;
    // So many executions had begun on the device at its last kernel.
    int64_t begun = 0;
  };

  struct Track {
    const TimedDevice* device;
    Sweep sweep;
    RunFinder runs;
    std::optional<Lineup> lineup;
    absl::flat_hash_map<size_t, Execution> executions;
    int64_t begun = 0;
    // This is the row of the last event that named its instruction.
    std::optional<size_t> last_row;
  };

  Track& TrackOf(const TimedDevice& device);
  std::optional<Instruction> LastInstructionOf(const Track& track) const;
  void IndexModule();
  size_t RowNamed(std::string_view name, const Track& track,
                  const TimedEvent& event);
  size_t RowOfInstruction(Track& track, const TimedEvent& event);
  size_t RowOfSites(SiteSet sites, const Track& track, const TimedEvent& event);
  size_t AddRow(std::string name, std::vector<Instruction> candidates);
  void DescribeRow(Instruction instruction);
  bool BeginsExecution(Track& track, const TimedEvent& event, size_t row);
  void Book(Track& track, const TimedEvent& event, size_t row);

  ModuleTime time_;
  std::vector<RowFacts> facts_;
  absl::flat_hash_map<std::string, size_t> rows_by_name_;
  absl::flat_hash_map<SiteSet, size_t> rows_by_sites_;

  absl::flat_hash_map<std::string_view, Instruction> instructions_;
  // These are by the id of a computation, and of an instruction in the entry.
  std::vector<size_t> launch_counts_;
  std::vector<std::optional<size_t>> steps_of_callees_;
  absl::flat_hash_map<Instruction, size_t> steps_;
  size_t step_count_ = 0;
  CostModel costs_;
  std::optional<LaunchGraph> graph_;
  std::deque<Track> tracks_;
  absl::flat_hash_map<const TimedDevice*, Track*> tracks_by_device_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_TIME_ACCOUNTANT_H_
