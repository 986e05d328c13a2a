#include <cstddef>
#include <cstdint>

#include "hlo/tests/fuzz/properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hlo::test::AbortOn(hlo::test::CheckShapeProperties(
      {reinterpret_cast<const char*>(data), size}));
  return 0;
}
