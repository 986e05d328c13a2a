#include "hlo/io/time/measure.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/time/accountant.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/choice.h"
#include "hlo/io/files.h"
#include "hlo/io/internal/xspace.h"
#include "hlo/io/load.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/io/read.h"
#include "hlo/io/time/events.h"
#include "hlo/io/time/internal/module_finder.h"
#include "hlo/io/time/internal/recordings.h"

namespace hlo {
namespace internal {
namespace {

class Measurement {
 public:
  Measurement(std::string file, const MeasureOptions& options)
      : options_(options), time_{std::move(file)} {}

  absl::Status Start() { return modules_.ListDump(options_.dump); }

  void Note(std::string note) {
    if (noted_.insert(note).second) time_.notes.push_back(std::move(note));
  }

  // `host` goes before the names of its devices, unless it is empty. `progress`
  // gets a share of this file.
  absl::Status AddFile(const Source& bytes, std::string_view host,
                       absl::FunctionRef<void(double)> progress) {
    const ModuleFile file(bytes);
    for (const Diagnostic& fault : file.diagnostics()) {
      if (fault.code != DiagnosticCode::kNotHlo)
        return absl::InvalidArgumentError(
            Cat(bytes.name(), ": ", fault.message));
    }
    if (file.form() != ModuleFile::Form::kProfile)
      return absl::InvalidArgumentError(
          Cat(bytes.name(),
              " is no profile; give the folder of jax.profiler.trace(), or the "
              ".xplane.pb in it"));
    ++file_number_;
    programs_of_file_.clear();
    modules_.Open(file);
    hostname_ = proto::FirstBytes(file.source().text(), xspace::kHostnames);
    if (hostname_.empty()) hostname_ = host;
    const auto add = [&](const TimedDevice& device, const TimedEvent& event) {
      // Most events are of the same device and module as the last.
      if (&device != last_.device)
        last_.occupancy = &OccupancyOf(*(last_.device = &device), host, event);
      const auto program = std::tuple(event.program_id, event.module.data(),
                                      event.module.size());
      if (last_.program != program) {
        last_.program = program;
        last_.accountant = AccountantFor(event);
      }
      Occupancy& occupancy = *last_.occupancy;
      if (!event.is_run) occupancy.Add(event);
      TimeAccountant* accountant = last_.accountant;
      if (accountant == nullptr) return;
      if (!accountant->has_devices()) busy_accountants_.push_back(accountant);
      accountant->Add(occupancy.device, event);
    };
    const auto size = static_cast<double>(file.source().text().size());
    const auto notes = ReadEvents(
        file.source(),
        {add, [&] { FinishDevices(); },
         [&](size_t done) { progress(static_cast<double>(done) / size); }});
    if (!notes.ok()) return notes.status();
    if (mixes_recordings_)
      return absl::FailedPreconditionError(
          Cat(time_.file,
              " holds profiles that are not the hosts of one recording; name "
              "one, such as ",
              bytes.name()));
    for (const std::string& note : *notes) Note(note);
    return absl::OkStatus();
  }

  absl::StatusOr<MeasuredTime> Finish() && {
    for (TimeAccountant& accountant : accountants_)
      time_.modules.push_back(std::move(accountant).Take());
    std::erase_if(time_.modules,
                  [](const ModuleTime& module) { return module.rows.empty(); });
    SortLargestFirst(time_.modules, &ModuleTime::busy);
    absl::flat_hash_map<std::string_view, int> namesakes;
    for (const ModuleTime& module : time_.modules) ++namesakes[module.name];
    for (ModuleTime& module : time_.modules)
      module.has_namesake = namesakes[module.name] > 1;
    if (!time_.modules.empty()) return std::move(time_);
    if (has_events_ && !options_.choice.empty())
      return absl::NotFoundError(Cat(
          "no module that ran in ", time_.file,
          " fits that choice; without --module and --stage, all are listed"));
    std::string message = Cat(
        time_.file,
        " has no events of a device. Run the compiled function inside `with "
        "jax.profiler.trace(FOLDER):`, and wait there with "
        "block_until_ready(); a GPU also needs CUPTI");
    for (const std::string& note : time_.notes) Append(&message, "; ", note);
    return absl::InvalidArgumentError(message);
  }

 private:
  // How much of a device's time has any event.
  struct Occupancy {
    void Add(const TimedEvent& event) {
      occupied += event.end() - std::max(event.start, end);
      end = std::max(end, event.end());
    }

    TimedDevice device;
    int64_t start;
    int64_t end;
    Quantity occupied;
  };

  struct LastEvent {
    const TimedDevice* device = nullptr;
    Occupancy* occupancy = nullptr;
    std::optional<std::tuple<uint64_t, const char*, size_t>> program;
    TimeAccountant* accountant = nullptr;
  };

  // The hosts of one job may number a module differently.
  struct Shared {
    TimeAccountant* accountant;
    size_t last_file;
  };

  Occupancy& OccupancyOf(const TimedDevice& device, std::string_view host,
                         const TimedEvent& first) {
    const auto known = devices_.find(&device);
    if (known != devices_.end()) return known->second;
    const bool is_new =
        device_names_.insert(Cat(hostname_, " ", device.name)).second;
    mixes_recordings_ |=
        file_number_ > 1 &&
        (!is_new || platform_.value_or(device.platform) != device.platform);
    platform_ = device.platform;
    Occupancy occupancy = {device, first.start, first.start};
    if (!host.empty()) occupancy.device.name = Cat(device.name, " of ", host);
    return devices_.emplace(&device, std::move(occupancy)).first->second;
  }

  void FinishDevices() {
    for (TimeAccountant* accountant : std::exchange(busy_accountants_, {}))
      accountant->FinishDevices();
    for (const auto& [key, occupancy] : devices_) {
      time_.recorded += occupancy.end - occupancy.start;
      time_.occupied += occupancy.occupied;
      ++time_.device_count;
    }
    devices_.clear();
    last_ = {};
  }

  // Returns null if the module is not chosen.
  TimeAccountant* AccountantFor(const TimedEvent& event) {
    has_events_ = true;
    const auto [known, is_new] =
        programs_of_file_.try_emplace({event.program_id, event.module});
    if (is_new) known->second = NewAccountant(event);
    return known->second;
  }

  TimeAccountant* NewAccountant(const TimedEvent& event) {
    const StoredModule stored = {.id = modules_.IdOf(event),
                                 .name = std::string(event.module),
                                 .stage = {.kind = Stage::Kind::kAfter}};
    if (!Fits(stored, options_.choice)) return nullptr;
    const auto [module, companions] = modules_.Read(
        event, [this](std::string note) { Note(std::move(note)); });
    std::vector<Shared>& equals = shared_[{
        stored.name, module ? Fingerprint(*module) : Cat(event.program_id)}];
    const auto of_another_host = std::ranges::find_if(
        equals,
        [&](const Shared& each) { return each.last_file != file_number_; });
    if (of_another_host != equals.end()) {
      of_another_host->last_file = file_number_;
      return of_another_host->accountant;
    }
    if (module && options_.on_module) options_.on_module(*module, companions);
    equals.push_back(
        {&accountants_.emplace_back(stored.name, event.program_id, module),
         file_number_});
    return equals.back().accountant;
  }

  const MeasureOptions& options_;
  MeasuredTime time_;
  ModuleFinder modules_;
  // These are of the file at hand, and of the devices of all files.
  std::string hostname_;
  std::optional<TimedDevice::Platform> platform_;
  absl::flat_hash_set<std::string> device_names_;
  bool mixes_recordings_ = false;
  std::vector<TimeAccountant*> busy_accountants_;
  absl::flat_hash_set<std::string> noted_;
  size_t file_number_ = 0;
  bool has_events_ = false;
  std::deque<TimeAccountant> accountants_;
  std::map<std::pair<std::string, std::string>, std::vector<Shared>> shared_;
  absl::flat_hash_map<std::pair<uint64_t, std::string_view>, TimeAccountant*>
      programs_of_file_;
  std::map<const TimedDevice*, Occupancy> devices_;
  LastEvent last_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<MeasuredTime> MeasureTime(const Source& bytes,
                                         const MeasureOptions& options) {
  internal::Measurement measurement(std::string(bytes.name()), options);
  absl::Status status = measurement.Start();
  const size_t size = bytes.text().size();
  if (status.ok()) {
    status = measurement.AddFile(bytes, "", [&](double share) {
      if (options.progress)
        options.progress(static_cast<size_t>(share * static_cast<double>(size)),
                         size);
    });
  }
  if (!status.ok()) return status;
  return std::move(measurement).Finish();
}

absl::StatusOr<MeasuredTime> MeasureTime(const std::string& path,
                                         const MeasureOptions& options) {
  if (!IsFolder(path)) {
    const absl::StatusOr<Source> bytes = internal::ReadBytes(path);
    return bytes.ok() ? MeasureTime(*bytes, options) : bytes.status();
  }
  internal::Measurement measurement(path, options);
  absl::Status status = measurement.Start();
  const auto [hosts, left_out] = internal::LatestRecording(ListFiles(path));
  if (hosts.empty())
    return absl::NotFoundError(internal::Cat(
        path, " holds no .xplane.pb; jax.profiler.trace(FOLDER) writes one"));
  if (left_out > 0)
    measurement.Note(internal::Cat(
        "the folder holds several recordings; this is the latest, with ",
        std::filesystem::path(hosts.begin()->second.path)
            .lexically_proximate(path)
            .string()));
  size_t done = 0;
  size_t total = 0;
  for (const auto& [host, file] : hosts) total += file.size;
  for (const auto& [host, file] : hosts) {
    if (!status.ok()) break;
    const absl::StatusOr<Source> bytes = Source::FromFile(file.path);
    if (!bytes.ok()) return bytes.status();
    status = measurement.AddFile(
        *bytes, hosts.size() > 1 ? host : "",
        [&, size = file.size](double share) {
          if (options.progress)
            options.progress(
                done + static_cast<size_t>(share * static_cast<double>(size)),
                total);
        });
    done += file.size;
  }
  if (!status.ok()) return status;
  return std::move(measurement).Finish();
}

}  // namespace hlo
