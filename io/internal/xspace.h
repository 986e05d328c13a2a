// The fields of a profiler's XSpace, and a way to walk them that reports
// damage. A plane describes each kind of event once, and names each kind of
// statistic.

#ifndef HLO_IO_INTERNAL_XSPACE_H_
#define HLO_IO_INTERNAL_XSPACE_H_

#include <cstdint>
#include <string_view>

#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal::xspace {

enum SpaceField : uint8_t {
  kPlanes = 1,
  kErrors = 2,
  kWarnings = 3,
  kHostnames = 4
};
enum PlaneField : uint8_t {
  kPlaneName = 2,
  kLines = 3,
  kEventKinds = 4,
  kStatKinds = 5,
  kPlaneStats = 6
};
enum MapField : uint8_t { kMapKey = 1, kMapValue = 2 };
enum LineField : uint8_t { kLineName = 2, kTimestampNs = 3, kEvents = 4 };
enum EventField : uint8_t {
  kEventKind = 1,
  kOffsetPs = 2,
  kDurationPs = 3,
  kEventStats = 4
};
// Kinds of events and of statistics have their names in the same field.
enum KindField : uint8_t { kKindName = 2, kKindStats = 5 };
enum StatField : uint8_t {
  kStatKind = 1,
  kDouble = 2,
  kUnsigned = 3,
  kSigned = 4,
  kString = 5,
  kBytes = 6,
  // Its value is the name of the kind of statistic that has this id.
  kReference = 7,
};

class Walker {
 public:
  explicit Walker(proto::Decoder& decoder) : decoder_(decoder) {}

  bool ok() const { return decoder_.ok(); }

  void Check(const proto::WireReader& reader) {
    if (reader.damage() != proto::WireReader::Damage::kNone)
      proto::FailDamaged(decoder_, "profile", reader.damage());
  }

  template <typename Visit>
  void Walk(std::string_view message, Visit visit) {
    proto::WireReader reader(message);
    for (proto::WireField field; ok() && reader.Next(field);) visit(field);
    Check(reader);
  }

  template <typename Visit>
  void ForEach(std::string_view message, uint32_t number, Visit visit) {
    Walk(message, [&](const proto::WireField& field) {
      if (field.HoldsBytes(number)) visit(field.bytes);
    });
  }

  // These return the last such field, or what stands for none.
  std::string_view BytesOf(std::string_view message, uint32_t number) {
    std::string_view last;
    ForEach(message, number, [&](std::string_view bytes) { last = bytes; });
    return last;
  }
  uint64_t IntOf(std::string_view message, uint32_t number) {
    uint64_t last = 0;
    Walk(message, [&](const proto::WireField& field) {
      if (field.HoldsInt(number)) last = field.integer;
    });
    return last;
  }

 private:
  proto::Decoder& decoder_;
};

}  // namespace hlo::internal::xspace

#endif  // HLO_IO_INTERNAL_XSPACE_H_
