// Says where a profile's measured time went, by instruction and by line of
// Python. io/time/measure.h fills these in, and docs/time.md has the rules.

#ifndef HLO_ANALYSIS_TIME_TIME_H_
#define HLO_ANALYSIS_TIME_TIME_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"

namespace hlo {

// Where kinds of work run at once, the moment counts for the first of them.
enum class WorkKind : uint8_t {
  kMatrix,
  kKernel,
  kUnknown,
  kCopy,
  kCollective
};
inline constexpr size_t kWorkKindCount = 5;

// All times are in picoseconds, summed over all runs and devices.
struct ModuleTime {
  // The time of one instruction, or of some that cannot be told apart.
  struct Row {
    // This is the instruction's name in the profile, or else the kernel's.
    std::string name;
    // There are none if the module is not at hand, or has no such instruction.
    std::vector<Instruction> candidates;
    Quantity time;
    // This counts executions, each of which may launch several kernels. Of
    // several candidates, those that run in a row count as one.
    int64_t calls = 0;
    // This is the cost of one execution, if the time is spent on just that.
    std::optional<Cost> cost;
  };

  struct Device {
    TimedDevice device;
    // This has the length of each whole run, in order. It is empty if they
    // cannot be told apart.
    std::vector<int64_t> runs;
    // Whether the profile begins within a run.
    bool begins_late = false;
    // The module's runs cover so much time, or else its events span that.
    Quantity elapsed;
    // These divide the part of `elapsed` in which the device was not idle.
    Quantity active[kWorkKindCount];
  };

  // The runs on all devices together.
  struct Runs {
    // This counts those that are cut off by their part.
    double count;
    Quantity elapsed;
  };

  // Returns nothing if they cannot be told apart.
  std::optional<Runs> runs() const;
  // Returns the sum of the rows. It exceeds the time that passed where kernels
  // overlap.
  Quantity busy() const;
  // Returns its name, with the id if another module has that name too.
  std::string label() const;

  // It is empty for what ran outside any module.
  std::string name;
  uint64_t program_id = 0;
  bool has_namesake = false;
  // This is null if it is not at hand.
  std::shared_ptr<const Module> module;
  std::vector<Row> rows;
  std::vector<Device> devices;
};

struct MeasuredTime {
  std::string file;
  // The busiest comes first.
  std::vector<ModuleTime> modules;
  int64_t device_count = 0;
  // These sum, over all devices, the time from the first event to the last, and
  // the part of it in which something ran.
  Quantity recorded;
  Quantity occupied;
  // These say what the profile lacks, and what was left out. They name no
  // folder outside the profile's own.
  std::vector<std::string> notes;
};

struct TimeView {
  // The default is source lines if the module has any, as for cost.
  std::optional<CostGrouping> by;
  // These rates serve where the profile has none.
  double peak_flops = 0;
  double bandwidth = 0;
};

// Returns the table of modules by their share of the time.
Report ReportOf(const MeasuredTime& time, RowLimit top = {});

// Returns what `hlo time` shows of one module. docs/time.md lists the keys of
// its JSON.
Report ReportOf(const ModuleTime& time, RowLimit top = {},
                const TimeView& view = {});

// Sums the nanoseconds of all modules by stack, under each module's name.
StackProfile ProfileOf(const MeasuredTime& time,
                       std::optional<StackKind> stacks = std::nullopt);

}  // namespace hlo

#endif  // HLO_ANALYSIS_TIME_TIME_H_
