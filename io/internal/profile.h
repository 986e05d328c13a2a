// A profiler's `.xplane.pb`, which is an XSpace.

#ifndef HLO_IO_INTERNAL_PROFILE_H_
#define HLO_IO_INTERNAL_PROFILE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hlo/io/proto/internal/decoder.h"

namespace hlo::internal {

bool IsProfile(std::string_view bytes);

struct ProfiledProgram {
  // Its events have this as their `program_id`. Old profiles do not say.
  std::optional<uint64_t> id;
  std::string_view hlo_proto;
};

// A program, and each run of it on a TPU, is named `NAME(ID)`.
struct ProgramName {
  explicit ProgramName(std::string_view text);

  std::string_view name;
  std::optional<uint64_t> id;
};

// Returns each HloProto in it. The events, which are most of a profile, are not
// read.
std::vector<ProfiledProgram> FindHloProtos(std::string_view profile,
                                           proto::Decoder& decoder);

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_PROFILE_H_
