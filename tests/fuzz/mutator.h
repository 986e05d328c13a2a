// Changes HLO text so that it nearly always still parses, and often verifies.

#ifndef HLO_TESTS_FUZZ_MUTATOR_H_
#define HLO_TESTS_FUZZ_MUTATOR_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/parser/source_map/source_map.h"

namespace hlo::test {

// It keeps a sample of the valid modules that it is given, and takes shapes,
// values and instructions from them for the others.
class Mutator {
 public:
  // Another text, or nothing if `text` is no module.
  std::optional<std::string> Mutate(std::string_view text, uint64_t seed);

  // The text of one of the sample. Empty until there is one.
  std::string_view AnyDonor(uint64_t seed) const;

 private:
  std::vector<MappedModule> donors_;
};

}  // namespace hlo::test

#endif  // HLO_TESTS_FUZZ_MUTATOR_H_
