// A plane describes each kind of event once, and names each kind of statistic.
// A program is a kind of event with the statistic "Hlo Proto".

#include "hlo/io/internal/profile.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal {
namespace {

using proto::WireField;
using proto::WireReader;

constexpr uint32_t kSpacePlanes = 1;
constexpr uint32_t kPlaneName = 2;
constexpr uint32_t kPlaneEventKinds = 4;
constexpr uint32_t kPlaneStatKinds = 5;
constexpr uint32_t kPlaneStats = 6;
constexpr uint32_t kMapKey = 1;
constexpr uint32_t kMapValue = 2;
constexpr uint32_t kStatKindName = 2;
constexpr uint32_t kEventKindStats = 5;
constexpr uint32_t kStatKind = 1;
constexpr uint32_t kStatBytes = 6;

class ProfileSearch {
 public:
  explicit ProfileSearch(proto::Decoder& decoder) : decoder_(decoder) {}

  std::vector<std::string_view> Search(std::string_view profile) {
    std::vector<std::string_view> found;
    ForEach(profile, kSpacePlanes,
            [&](std::string_view plane) { SearchPlane(plane, found); });
    return found;
  }

 private:
  void SearchPlane(std::string_view plane,
                   std::vector<std::string_view>& found) {
    // Up to 2023 they were statistics of one plane itself, with any name or
    // none.
    if (BytesOf(plane, kPlaneName) == "/host:metadata") {
      ForEach(plane, kPlaneStats, [&](std::string_view stat) {
        const std::string_view bytes = BytesOf(stat, kStatBytes);
        if (NameInStartOfProto(bytes)) found.push_back(bytes);
      });
    }
    const std::optional<uint64_t> wanted = KindOfHloProtos(plane);
    if (!wanted) return;
    ForEach(plane, kPlaneEventKinds, [&](std::string_view entry) {
      ForEach(BytesOf(entry, kMapValue), kEventKindStats,
              [&](std::string_view stat) {
                if (IntOf(stat, kStatKind) != *wanted) return;
                const std::string_view bytes = BytesOf(stat, kStatBytes);
                if (!bytes.empty()) found.push_back(bytes);
              });
    });
  }

  std::optional<uint64_t> KindOfHloProtos(std::string_view plane) {
    std::optional<uint64_t> kind;
    ForEach(plane, kPlaneStatKinds, [&](std::string_view entry) {
      if (BytesOf(BytesOf(entry, kMapValue), kStatKindName) == "Hlo Proto") {
        kind = IntOf(entry, kMapKey);
      }
    });
    return kind;
  }

  void Walk(std::string_view message,
            absl::FunctionRef<void(const WireField&)> visit) {
    WireReader reader(message);
    for (WireField field; decoder_.ok() && reader.Next(field);) visit(field);
    if (reader.damage() != WireReader::Damage::kNone) {
      proto::FailDamaged(decoder_, "profile", reader.damage());
    }
  }

  void ForEach(std::string_view message, uint32_t number,
               absl::FunctionRef<void(std::string_view)> visit) {
    Walk(message, [&](const WireField& field) {
      if (field.HoldsBytes(number)) visit(field.bytes);
    });
  }

  std::string_view BytesOf(std::string_view message, uint32_t number) {
    std::string_view last;
    ForEach(message, number, [&](std::string_view bytes) { last = bytes; });
    return last;
  }

  uint64_t IntOf(std::string_view message, uint32_t number) {
    uint64_t last = 0;
    Walk(message, [&](const WireField& field) {
      if (field.HoldsInt(number)) last = field.integer;
    });
    return last;
  }

  proto::Decoder& decoder_;
};

}  // namespace

bool IsProfile(std::string_view bytes) {
  return proto::AnyBytes(bytes, kSpacePlanes, [](std::string_view plane) {
    const std::string_view name = proto::FirstBytes(plane, kPlaneName);
    return name.starts_with("/host:") || name.starts_with("/device:");
  });
}

std::vector<std::string_view> FindHloProtos(std::string_view profile,
                                            proto::Decoder& decoder) {
  return ProfileSearch(decoder).Search(profile);
}

}  // namespace hlo::internal
