#ifndef HLO_BASE_VERSION_H_
#define HLO_BASE_VERSION_H_

#include <string_view>

namespace hlo {

// The release of hlotext, as MAJOR.MINOR.PATCH. Every package reads it from
// here.
inline constexpr std::string_view kVersion = "0.3.0";

}  // namespace hlo

#endif  // HLO_BASE_VERSION_H_
