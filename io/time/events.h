// Reads the events that devices recorded in a profile, without keeping them.

#ifndef HLO_IO_TIME_EVENTS_H_
#define HLO_IO_TIME_EVENTS_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/base/source.h"

namespace hlo {

struct EventSinks {
  // It gets each device's events in the order of their starts.
  absl::FunctionRef<void(const TimedDevice&, const TimedEvent&)> add;
  // It is called when the devices so far have no more events, before they are
  // destroyed.
  absl::FunctionRef<void()> finish_devices;
  // It gets about how many bytes of the profile have been read.
  absl::FunctionRef<void(size_t)> progress;
};

// `profile` holds an XSpace that is not compressed. Returns a sentence for each
// warning in it, or InvalidArgument if it is damaged.
absl::StatusOr<std::vector<std::string>> ReadEvents(const Source& profile,
                                                    const EventSinks& sinks);

}  // namespace hlo

#endif  // HLO_IO_TIME_EVENTS_H_
