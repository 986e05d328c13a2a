// Says which modules of two builds are the same one.

#ifndef HLO_ANALYSIS_DIFF_PAIRING_H_
#define HLO_ANALYSIS_DIFF_PAIRING_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"

namespace hlo::internal {

struct ModuleIdentity {
  std::string_view name;
  std::string_view fingerprint;
  // This tells functions of one name apart, if it is known, and stays when only
  // sizes change.
  std::string origin;
};

// Returns, for each of `before`, the position of its partner in `after`.
std::vector<std::optional<size_t>> PairModules(
    absl::Span<const ModuleIdentity> before,
    absl::Span<const ModuleIdentity> after);

// Older releases end a module's name in a number that differs from run to run.
// This leaves it off.
std::string_view StemOfModuleName(std::string_view name);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_PAIRING_H_
