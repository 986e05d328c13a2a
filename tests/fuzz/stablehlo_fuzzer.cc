#include <cstddef>
#include <cstdint>
#include <string_view>

#include "hlo/tests/fuzz/properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hlo::test::AbortOn(hlo::test::CheckStablehloProperties(
      {reinterpret_cast<const char*>(data), size}));
  return 0;
}
