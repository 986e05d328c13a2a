#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/tests/fuzz/mutator.h"
#include "hlo/tests/fuzz/properties.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hlo::test::AbortOn(hlo::test::CheckOneModuleProperty(
      {reinterpret_cast<const char*>(data), size}));
  return 0;
}

// libFuzzer's own mutations, of bytes and with the dictionary, reach the
// errors.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  static auto* const mutator = new hlo::test::Mutator;
  if (seed % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  char* const text = reinterpret_cast<char*>(data);
  // Mutations pile up, and what is broken or invalid is seldom mended. So some
  // start afresh from a valid module.
  std::optional<std::string> mutant;
  if (seed % 8 > 2) mutant = mutator->Mutate({text, size}, seed);
  if (!mutant && seed % 8 < 6)
    mutant = mutator->Mutate(std::string(mutator->AnyDonor(seed)), seed);
  if (mutant && mutant->size() <= max_size) return mutant->copy(text, max_size);
  return LLVMFuzzerMutate(data, size, max_size);
}
