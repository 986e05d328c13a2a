#include "hlo/io/time/internal/plane.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/strings/numbers.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/xspace.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal::xspace {

int64_t TimeIn(uint64_t field) {
  return std::clamp<int64_t>(static_cast<int64_t>(field), 0,
                             TimedEvent::kLatest / 2);
}

Plane::Plane(std::string_view bytes, bool is_tpu, Walker& walker)
    : bytes_(bytes), walker_(walker) {
  walker.ForEach(bytes, kStatKinds, [&](std::string_view entry) {
    const std::string_view name =
        walker.BytesOf(walker.BytesOf(entry, kMapValue), kKindName);
    stat_kinds_.Add(walker.IntOf(entry, kMapKey)) = {name, MeaningOf(name)};
  });
  walker.ForEach(bytes, kEventKinds, [&](std::string_view entry) {
    const std::string_view kind = walker.BytesOf(entry, kMapValue);
    PlaneEvent& event = event_kinds_.Add(walker.IntOf(entry, kMapKey));
    event.kernel = walker.BytesOf(kind, kKindName);
    has_dropped_events_ |= event.kernel == "Trace Buffers Dropped";
    walker.ForEach(kind, kKindStats,
                   [&](std::string_view stat) { Apply(stat, event); });
    const std::string_view text =
        event.kernel.substr(event.kernel.starts_with('%') ? 1 : 0);
    if (is_tpu) event.instruction = text.substr(0, text.find(' '));
  });
  has_dropped_events_ |= Number("dropped_traces") > 0;
}

Plane::Meaning Plane::MeaningOf(std::string_view name) {
  if (name == "hlo_op") return Meaning::kInstruction;
  if (name == "hlo_module") return Meaning::kModule;
  if (name == "program_id") return Meaning::kProgramId;
  if (name == "run_id") return Meaning::kRunId;
  return name == "device_ordinal" ? Meaning::kDeviceOrdinal : Meaning::kNone;
}

void Plane::Apply(std::string_view stat, PlaneEvent& event) {
  uint64_t kind = 0;
  proto::WireField value;
  walker_.Walk(stat, [&](const proto::WireField& field) {
    if (field.HoldsInt(kStatKind)) {
      kind = field.integer;
    } else {
      value = field;
    }
  });
  const Meaning meaning = stat_kinds_.Find(kind).meaning;
  if (meaning == Meaning::kNone) return;
  const std::string_view text = value.HoldsInt(kReference)
                                    ? stat_kinds_.Find(value.integer).name
                                : value.HoldsBytes(kString) ? value.bytes
                                                            : "";
  if (meaning == Meaning::kInstruction) event.instruction = text;
  if (meaning == Meaning::kModule) event.module = text;
  if (meaning <= Meaning::kModule) return;
  // Some releases write numbers as text.
  uint64_t number = value.integer;
  if (!text.empty() && !absl::SimpleAtoi(ToAbsl(text), &number)) return;
  if (meaning == Meaning::kProgramId) event.program_id = number;
  if (meaning == Meaning::kRunId) event.run_id = static_cast<int64_t>(number);
  if (meaning == Meaning::kDeviceOrdinal)
    event.device_ordinal = static_cast<int64_t>(number);
}

void Plane::Decode(std::string_view bytes, PlaneEvent& event) {
  // Fields nearly always come in the order of their numbers, and need no
  // search.
  proto::WireReader reader(bytes);
  uint64_t number = 0;
  event = event_kinds_.Find(reader.TakeInt<kEventKind>(number)
                                ? number
                                : proto::LastInt(bytes, kEventKind));
  if (reader.TakeInt<kOffsetPs>(number)) event.start = TimeIn(number);
  if (reader.TakeInt<kDurationPs>(number)) event.duration = TimeIn(number);
  for (std::string_view stat; reader.TakeBytes<kEventStats>(stat);) {
    if (!proto::WireReader(stat).TakeInt<kStatKind>(number) ||
        stat_kinds_.Find(number).meaning != Meaning::kNone)
      Apply(stat, event);
  }
  if (reader.is_at_end()) return;
  walker_.Walk({reader.cursor(), bytes.end()},
               [&](const proto::WireField& field) {
                 if (field.HoldsBytes(kEventStats)) Apply(field.bytes, event);
                 if (field.HoldsInt(kOffsetPs))
                   event.start = TimeIn(field.integer);
                 if (field.HoldsInt(kDurationPs))
                   event.duration = TimeIn(field.integer);
               });
}

double Plane::Number(std::string_view name) {
  double number = 0;
  walker_.ForEach(bytes_, kPlaneStats, [&](std::string_view stat) {
    if (stat_kinds_.Find(walker_.IntOf(stat, kStatKind)).name != name) return;
    walker_.Walk(stat, [&](const proto::WireField& field) {
      if (field.HoldsInt(kUnsigned) || field.HoldsInt(kSigned))
        number = static_cast<double>(static_cast<int64_t>(field.integer));
      if (field.number == kDouble && field.type == proto::WireType::fixed64 &&
          field.bytes.size() == sizeof(number))
        std::memcpy(&number, field.bytes.data(), sizeof(number));
    });
  });
  return std::isfinite(number) && number >= 1e-3 && number < 1e30 ? number : 0;
}

}  // namespace hlo::internal::xspace
