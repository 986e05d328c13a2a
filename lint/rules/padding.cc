// Tiles that at least double an array which is live at the peak.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/figures.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {

std::vector<Finding> FindPadding(Subject& subject, Subject*) {
  const MemoryUse* memory = subject.memory();
  if (memory == nullptr) return {};
  std::vector<Waste> wastes;
  for (const MemoryUse::Buffer& buffer :
       memory->LiveAt(memory->spaces[0].peak_step)) {
    const int64_t data = buffer.bytes - buffer.padding_bytes;
    if (data > 0 && buffer.padding_bytes >= data)
      wastes.push_back(
          {buffer.instruction, buffer.padding_bytes,
           Cat("tiles pad ", ShapeInMessage(buffer.shape), " from ",
               ByteFigure(data), " to ", ByteFigure(buffer.bytes))});
  }
  return Joined(wastes,
                std::max(kMebibyte, memory->spaces[0].peak_bytes / 100));
}

}  // namespace hlo::internal
