#include "hlo/io/time/events.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <queue>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/internal/profile.h"
#include "hlo/io/internal/xspace.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/io/time/internal/plane.h"

namespace hlo {
namespace internal::xspace {
namespace {

using Platform = TimedDevice::Platform;

// What the events of a line are.
enum class LineRole : uint8_t {
  kIgnored,
  // Each is a run of a module, and is named `NAME(PROGRAM_ID)`.
  kRuns,
  // Each is named by the text of its instruction.
  kOperations,
  // Each is a kernel or a copy, though it may be of no module.
  kKernels,
  // Those that name an instruction count.
  kMixed,
};

// XProf derives more lines from a GPU's streams, which would count them again.
LineRole RoleOfLine(Platform platform, std::string_view name) {
  if (platform == Platform::kTpu)
    return name == "XLA Modules" ? LineRole::kRuns
           : name == "XLA Ops"   ? LineRole::kOperations
                                 : LineRole::kIgnored;
  if (platform == Platform::kCpu) return LineRole::kMixed;
  if (name.starts_with("Stream")) return LineRole::kKernels;
  return name.starts_with("XLA ") ? LineRole::kIgnored : LineRole::kMixed;
}

// Gives the events of one line in the order of their starts. Nearly every line
// is written so, and only another has to be listed.
class LineCursor {
 public:
  LineCursor(std::string_view line, Walker& walker) : reader_(line) {
    int64_t last = 0;
    bool is_sorted = true;
    walker.Walk(line, [&](const proto::WireField& field) {
      if (field.HoldsBytes(kLineName)) name = field.bytes;
      if (field.HoldsInt(kTimestampNs)) timestamp_ns = field.integer;
      if (!field.HoldsBytes(kEvents)) return;
      const int64_t start = StartOf(field.bytes);
      is_sorted &= start >= std::exchange(last, start);
    });
    if (is_sorted) return;
    walker.ForEach(line, kEvents,
                   [&](std::string_view event) { listed_.push_back(event); });
    std::ranges::stable_sort(listed_, {}, StartOf);
    std::ranges::reverse(listed_);
    reader_ = proto::WireReader({});
  }

  std::optional<std::string_view> Next() {
    if (std::string_view event; reader_.TakeBytes<kEvents>(event)) return event;
    for (proto::WireField field; reader_.Next(field);) {
      if (field.HoldsBytes(kEvents)) return field.bytes;
    }
    if (listed_.empty()) return std::nullopt;
    const std::string_view next = listed_.back();
    listed_.pop_back();
    return next;
  }

  std::string_view name;
  uint64_t timestamp_ns = 0;
  LineRole role = LineRole::kIgnored;
  // This is the next event that counts.
  PlaneEvent event;

 private:
  static int64_t StartOf(std::string_view event) {
    proto::WireReader reader(event);
    uint64_t value = 0;
    const bool is_usual =
        reader.TakeInt<kEventKind>(value) && reader.TakeInt<kOffsetPs>(value);
    return TimeIn(is_usual ? value : proto::LastInt(event, kOffsetPs));
  }

  proto::WireReader reader_;
  std::vector<std::string_view> listed_;
};

// Merges the lines of one plane.
class PlaneReader {
 public:
  PlaneReader(std::string_view bytes, TimedDevice device, Walker& walker)
      : plane_(bytes, device.platform == Platform::kTpu, walker),
        device_(std::move(device)),
        walker_(walker) {
    device_.peak_flops = plane_.Number("peak_teraflops_per_second") * 1e12;
    device_.bandwidth = plane_.Number("peak_hbm_bw_gigabytes_per_second") * 1e9;
    if (device_.bandwidth == 0)
      device_.bandwidth = plane_.Number("memory_bandwidth");
    walker.ForEach(bytes, kLines, [&](std::string_view line) {
      LineCursor cursor(line, walker);
      cursor.role = RoleOfLine(device_.platform, cursor.name);
      if (cursor.role == LineRole::kIgnored) return;
      earliest_ns_ = std::min(earliest_ns_, cursor.timestamp_ns);
      lines_.push_back(std::move(cursor));
    });
  }

  bool has_dropped_events() const { return plane_.has_dropped_events(); }

  // So many `bytes_before` the plane have been read.
  void Read(const EventSinks& sinks, size_t bytes_before) {
    constexpr size_t kProgressStep = size_t{16} << 20;
    // Of two that start together, a run and then the longer holds the other.
    const auto comes_later = [this](size_t a, size_t b) {
      const TimedEvent& x = lines_[a].event;
      const TimedEvent& y = lines_[b].event;
      return std::tuple(x.start, y.is_run, y.duration, a) >
             std::tuple(y.start, x.is_run, x.duration, b);
    };
    std::priority_queue<size_t, std::vector<size_t>, decltype(comes_later)>
        queue(comes_later);
    for (size_t line = 0; line < lines_.size(); ++line) {
      if (Advance(line)) queue.push(line);
    }
    for (size_t reported = 0; !queue.empty() && walker_.ok();) {
      const size_t line = queue.top();
      queue.pop();
      // Most often the same line has the next event too.
      bool has_more = false;
      do {
        Give(lines_[line].event, sinks);
        has_more = Advance(line);
        if (bytes_read_ > reported + kProgressStep)
          sinks.progress(bytes_before + (reported = bytes_read_));
      } while (has_more && (queue.empty() || comes_later(queue.top(), line)));
      if (has_more) queue.push(line);
    }
    sinks.finish_devices();
  }

 private:
  // Moves to the line's next event that counts, if it has one.
  bool Advance(size_t number) {
    LineCursor& line = lines_[number];
    const uint64_t offset_ns = std::min<uint64_t>(
        line.timestamp_ns - earliest_ns_, TimedEvent::kLatest / 2000);
    while (const std::optional<std::string_view> bytes = line.Next()) {
      bytes_read_ += bytes->size();
      PlaneEvent& event = line.event;
      plane_.Decode(*bytes, event);
      if (line.role == LineRole::kMixed && event.instruction.empty()) continue;
      event.start += static_cast<int64_t>(offset_ns) * 1000;
      event.stream = number;
      if (line.role == LineRole::kRuns) ReadNameOfRun(event);
      if (device_.platform != Platform::kCpu) event.run_id.reset();
      return true;
    }
    return false;
  }

  void ReadNameOfRun(TimedEvent& event) {
    const ProgramName program(event.kernel);
    event.is_run = true;
    event.module = program.name;
    event.program_id = program.id.value_or(event.program_id);
    names_.emplace(event.program_id, event.module);
  }

  void Give(PlaneEvent& event, const EventSinks& sinks) {
    if (event.is_run) {
      last_run_ = event;
    } else if (device_.platform == Platform::kTpu &&
               (event.program_id == 0 ||
                event.program_id == last_run_.program_id)) {
      event.module = last_run_.module;
      event.program_id = last_run_.program_id;
    } else if (device_.platform == Platform::kTpu) {
      // An operation may know its program's id, but only a run has the name.
      const auto name = names_.find(event.program_id);
      event.module = name == names_.end() ? last_run_.module : name->second;
      if (name == names_.end()) event.program_id = last_run_.program_id;
    }
    if (device_.platform != Platform::kCpu) return sinks.add(device_, event);
    const auto [cpu, is_new] = cpus_.try_emplace(event.device_ordinal, device_);
    if (is_new) Append(&cpu->second.name, ":", event.device_ordinal);
    sinks.add(cpu->second, event);
  }

  Plane plane_;
  TimedDevice device_;
  Walker& walker_;
  std::vector<LineCursor> lines_;
  uint64_t earliest_ns_ = std::numeric_limits<uint64_t>::max();
  size_t bytes_read_ = 0;
  TimedEvent last_run_;
  absl::flat_hash_map<uint64_t, std::string_view> names_;
  std::map<int64_t, TimedDevice> cpus_;
};

// Beside a GPU or a TPU, the host's events are only launches.
std::vector<std::pair<std::string_view, TimedDevice>> PlanesOfDevices(
    std::string_view profile, Walker& walker) {
  std::vector<std::pair<std::string_view, TimedDevice>> accelerators;
  std::vector<std::pair<std::string_view, TimedDevice>> hosts;
  walker.ForEach(profile, kPlanes, [&](std::string_view plane) {
    const std::string_view name = walker.BytesOf(plane, kPlaneName);
    const std::string device(name.substr(name.find(':') + 1));
    if (name.starts_with("/device:GPU"))
      accelerators.push_back({plane, {device, Platform::kGpu}});
    if (name.starts_with("/device:TPU"))
      accelerators.push_back({plane, {device, Platform::kTpu}});
    if (name == "/host:CPU") hosts.push_back({plane, {device, Platform::kCpu}});
  });
  return accelerators.empty() ? hosts : accelerators;
}

}  // namespace
}  // namespace internal::xspace

absl::StatusOr<std::vector<std::string>> ReadEvents(const Source& profile,
                                                    const EventSinks& sinks) {
  namespace xspace = internal::xspace;
  internal::proto::Decoder decoder(internal::NameOnly(profile));
  xspace::Walker walker(decoder);
  std::vector<std::string> notes;
  bool has_dropped_events = false;
  for (const uint32_t field : {xspace::kErrors, xspace::kWarnings}) {
    walker.ForEach(profile.text(), field, [&](std::string_view message) {
      notes.push_back(internal::Cat("the profiler says: ", message));
      has_dropped_events |= message.find("ropped") != std::string_view::npos;
    });
  }
  for (const auto& [bytes, device] :
       xspace::PlanesOfDevices(profile.text(), walker)) {
    xspace::PlaneReader reader(bytes, device, walker);
    reader.Read(sinks, bytes.data() - profile.text().data());
    has_dropped_events |= reader.has_dropped_events();
  }
  if (!decoder.ok())
    return absl::InvalidArgumentError(internal::Cat(
        profile.name(), ": ", decoder.TakeDiagnostics()[0].message));
  if (has_dropped_events) {
    notes.emplace_back(
        "the profiler dropped events, so times are too low and idle time is "
        "too high; "
        "record only a few steps inside jax.profiler.trace()");
  }
  return notes;
}

}  // namespace hlo
