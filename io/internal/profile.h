// A profiler's `.xplane.pb`, which is an XSpace.

#ifndef HLO_IO_INTERNAL_PROFILE_H_
#define HLO_IO_INTERNAL_PROFILE_H_

#include <string_view>
#include <vector>

#include "hlo/io/proto/internal/decoder.h"

namespace hlo::internal {

bool IsProfile(std::string_view bytes);

// Each HloProto in it. The events, which are most of a profile, are not read.
std::vector<std::string_view> FindHloProtos(std::string_view profile,
                                            proto::Decoder& decoder);

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_PROFILE_H_
