// Measures where the time of a profile went. It holds one file at a time, the
// modules that ran, and no event.

#ifndef HLO_IO_TIME_MEASURE_H_
#define HLO_IO_TIME_MEASURE_H_

#include <cstddef>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/source.h"
#include "hlo/io/choice.h"
#include "hlo/io/companions.h"
#include "hlo/ir/module.h"

namespace hlo {

struct MeasureOptions {
  // Only the modules that fit are reported. All are at the stage `after`.
  ModuleChoice choice;
  // The modules that the profile lacks are taken from this dump folder.
  std::string dump;
  std::function<void(size_t bytes_done, size_t bytes_in_all)> progress;
  // This is told of each module that ran, and of what XLA wrote beside it.
  std::function<void(const Module&, const Companions&)> on_module;
};

// `path` is a profile, `-` for standard input, or a folder with one for each
// host. It gives InvalidArgument for a file that is damaged, is no profile or
// has no events of a device, and NotFound if no module fits the choice.
absl::StatusOr<MeasuredTime> MeasureTime(const std::string& path,
                                         const MeasureOptions& options = {});

// Does the same for the bytes of one file.
absl::StatusOr<MeasuredTime> MeasureTime(const Source& bytes,
                                         const MeasureOptions& options = {});

}  // namespace hlo

#endif  // HLO_IO_TIME_MEASURE_H_
