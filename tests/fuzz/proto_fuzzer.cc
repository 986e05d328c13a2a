#include <cstddef>
#include <cstdint>
#include <string_view>

#include "hlo/base/source.h"
#include "hlo/io/read.h"
#include "hlo/tests/fuzz/properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using Form = hlo::ModuleFile::Form;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const Form form = hlo::ModuleFile(*hlo::Source::FromText(bytes),
                                    {.max_unpacked_size = 1 << 20})
                        .form();
  // This keeps other forms out of the corpus.
  if (form == Form::kText || form == Form::kProfile) return -1;
  hlo::test::AbortOn(hlo::test::CheckBinaryProperties(bytes));
  return 0;
}
