// A program is a kind of event with the statistic "Hlo Proto".

#include "hlo/io/internal/profile.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "hlo/base/strings.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/internal/xspace.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/wire.h"

namespace hlo::internal {
namespace xspace {
namespace {

std::optional<uint64_t> KindOfHloProtos(std::string_view plane,
                                        Walker& walker) {
  std::optional<uint64_t> kind;
  walker.ForEach(plane, kStatKinds, [&](std::string_view entry) {
    if (walker.BytesOf(walker.BytesOf(entry, kMapValue), kKindName) ==
        "Hlo Proto")
      kind = walker.IntOf(entry, kMapKey);
  });
  return kind;
}

void SearchPlane(std::string_view plane, Walker& walker,
                 std::vector<ProfiledProgram>& found) {
  // Up to 2023 they were statistics of one plane itself, with any name or none.
  if (walker.BytesOf(plane, kPlaneName) == "/host:metadata") {
    walker.ForEach(plane, kPlaneStats, [&](std::string_view stat) {
      const std::string_view bytes = walker.BytesOf(stat, kBytes);
      if (NameInStartOfProto(bytes)) found.push_back({std::nullopt, bytes});
    });
  }
  const std::optional<uint64_t> wanted = KindOfHloProtos(plane, walker);
  if (!wanted) return;
  walker.ForEach(plane, kEventKinds, [&](std::string_view entry) {
    const std::string_view kind = walker.BytesOf(entry, kMapValue);
    const ProgramName program(walker.BytesOf(kind, kKindName));
    walker.ForEach(kind, kKindStats, [&](std::string_view stat) {
      const std::string_view bytes = walker.BytesOf(stat, kBytes);
      if (walker.IntOf(stat, kStatKind) == *wanted && !bytes.empty())
        found.push_back({program.id, bytes});
    });
  });
}

}  // namespace
}  // namespace xspace

ProgramName::ProgramName(std::string_view text) : name(text) {
  const size_t open = text.rfind('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return;
  name = text.substr(0, open);
  const std::string_view digits = text.substr(open + 1, text.size() - open - 2);
  if (uint64_t number = 0; absl::SimpleAtoi(ToAbsl(digits), &number))
    id = number;
}

bool IsProfile(std::string_view bytes) {
  return proto::AnyBytes(bytes, xspace::kPlanes, [](std::string_view plane) {
    const std::string_view name = proto::FirstBytes(plane, xspace::kPlaneName);
    return name.starts_with("/host:") || name.starts_with("/device:");
  });
}

std::vector<ProfiledProgram> FindHloProtos(std::string_view profile,
                                           proto::Decoder& decoder) {
  xspace::Walker walker(decoder);
  std::vector<ProfiledProgram> found;
  walker.ForEach(profile, xspace::kPlanes, [&](std::string_view plane) {
    xspace::SearchPlane(plane, walker, found);
  });
  return found;
}

}  // namespace hlo::internal
