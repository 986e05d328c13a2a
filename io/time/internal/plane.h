// Decodes the events of one plane of a profile.

#ifndef HLO_IO_TIME_INTERNAL_PLANE_H_
#define HLO_IO_TIME_INTERNAL_PLANE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/io/internal/xspace.h"

namespace hlo::internal::xspace {

// An event, with what its statistics and those of its kind say. Its start is
// from that of its line.
struct PlaneEvent : TimedEvent {
  // Several CPU devices share one plane.
  int64_t device_ordinal = 0;
};

// A map from ids, nearly all of which are small. An id that it lacks has T().
template <typename T>
class ById {
 public:
  const T& Find(uint64_t id) const {
    return id < small_.size() ? small_[id] : FindLarge(id);
  }

  // The room that an id may claim grows with the number that were added.
  T& Add(uint64_t id) {
    constexpr size_t kLeastRoom = 1024;
    if (id >= small_.size() && large_.empty() && id < kLeastRoom + 4 * ++count_)
      small_.resize(id + 1);
    return id < small_.size() ? small_[id] : large_[id];
  }

 private:
  HLO_OUT_OF_LINE const T& FindLarge(uint64_t id) const {
    const auto found = large_.find(id);
    return found == large_.end() ? none_ : found->second;
  }

  std::vector<T> small_;
  absl::flat_hash_map<uint64_t, T> large_;
  size_t count_ = 0;
  T none_;
};

class Plane {
 public:
  // On a TPU, a kind of event is named by the text of its instruction.
  Plane(std::string_view bytes, bool is_tpu, Walker& walker);

  void Decode(std::string_view bytes, PlaneEvent& event);
  // Returns a number among the plane's own statistics, or 0.
  double Number(std::string_view name);
  // Whether it says that the profiler's buffers overflowed.
  bool has_dropped_events() const { return has_dropped_events_; }

 private:
  enum class Meaning : uint8_t {
    kNone,
    kInstruction,
    kModule,
    kProgramId,
    kRunId,
    kDeviceOrdinal
  };
  struct StatKind {
    std::string_view name;
    Meaning meaning = Meaning::kNone;
  };

  static Meaning MeaningOf(std::string_view name);

  void Apply(std::string_view stat, PlaneEvent& event);

  std::string_view bytes_;
  Walker& walker_;
  ById<StatKind> stat_kinds_;
  ById<PlaneEvent> event_kinds_;
  bool has_dropped_events_ = false;
};

// Clamps a time that was read to what a TimedEvent may hold.
int64_t TimeIn(uint64_t field);

}  // namespace hlo::internal::xspace

#endif  // HLO_IO_TIME_INTERNAL_PLANE_H_
