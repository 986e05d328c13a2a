// What a profiler measured, as plain values that know nothing of any module.

#ifndef HLO_ANALYSIS_TIME_TIMINGS_H_
#define HLO_ANALYSIS_TIME_TIMINGS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hlo {

struct TimedDevice {
  enum class Platform : uint8_t { kCpu, kGpu, kTpu };

  std::string name;
  Platform platform = Platform::kCpu;
  // These are FLOPs and bytes a second, or 0 if the profile does not say.
  double peak_flops = 0;
  double bandwidth = 0;
};

// Its texts point into the profile.
struct TimedEvent {
  // Times are in picoseconds, from 0 to this, so that sums of two cannot
  // overflow.
  static constexpr int64_t kLatest = int64_t{1} << 61;

  int64_t end() const { return start + duration; }

  int64_t start = 0;
  int64_t duration = 0;
  // The events of one stream or thread have the same number.
  size_t stream = 0;
  // Whether it spans a whole run of its module, as a TPU records them.
  bool is_run = false;
  // The module's name is empty for what is outside any.
  std::string_view module;
  uint64_t program_id = 0;
  // On a GPU this may be `command_buffer_N`, which stands for many.
  std::string_view instruction;
  // On a TPU this is the text of the instruction.
  std::string_view kernel;
  // The CPU says which run an event is of.
  std::optional<int64_t> run_id;
};

}  // namespace hlo

#endif  // HLO_ANALYSIS_TIME_TIMINGS_H_
