// The one way in which JSON is read, such as that of a backend config.

#ifndef HLO_ANALYSIS_FACTS_JSON_READER_H_
#define HLO_ANALYSIS_FACTS_JSON_READER_H_

#include <cstddef>
#include <string_view>

// A namespace of our own, so that the linker never takes our copy of a
// function, which aborts, for a user's, which throws.
#define NLOHMANN_JSON_NAMESPACE_BEGIN \
  namespace nlohmann {                \
  inline namespace hlo_copy {
#define NLOHMANN_JSON_NAMESPACE_END \
  }                                 \
  }
#include "nlohmann/json.hpp"  // IWYU pragma: export

namespace hlo::internal {

using Json = nlohmann::json;

inline constexpr size_t kMaxJsonDepth = 256;

// `is_discarded()` unless `text` is JSON that nests no deeper than the limit,
// which makes it safe to walk by recursion. `1.0` is read as `1`. Test a type
// before asking for it: with no exceptions, the library would abort.
Json ParseJson(std::string_view text);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_JSON_READER_H_
