// What XLA allocated for a module, as its buffer assignment says.

#ifndef HLO_ANALYSIS_MEMORY_ASSIGNMENT_H_
#define HLO_ANALYSIS_MEMORY_ASSIGNMENT_H_

#include <cstdint>
#include <vector>

namespace hlo {

struct BufferAssignment {
  // A block of memory, in which XLA places arrays that are not live at once.
  struct Allocation {
    enum class Kind : uint8_t {
      kTemporary,
      // It holds an argument, an output or both.
      kInterface,
      kConstant,
      // It is on the stack of a kernel.
      kThreadLocal,
    };

    Kind kind = Kind::kTemporary;
    int64_t bytes = 0;
    // This is XLA's colour, which is the `S(n)` of a layout.
    int64_t space = 0;
  };

  std::vector<Allocation> allocations;
};

}  // namespace hlo

#endif  // HLO_ANALYSIS_MEMORY_ASSIGNMENT_H_
