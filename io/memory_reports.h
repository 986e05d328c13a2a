// Reads what XLA writes about memory, in time linear in the text.

#ifndef HLO_IO_MEMORY_REPORTS_H_
#define HLO_IO_MEMORY_REPORTS_H_

#include <optional>
#include <string_view>

#include "hlo/analysis/memory/assignment.h"
#include "hlo/analysis/memory/out_of_memory.h"
#include "hlo/base/source.h"

namespace hlo {

// Reads a dump's `*-buffer-assignment.txt`, or gives nothing if it is none.
std::optional<BufferAssignment> ReadBufferAssignment(std::string_view text);

// Reads the error of a GPU or a TPU as it is pasted: in part, in a log, or in a
// string with escapes. It gives nothing for any other text.
std::optional<OutOfMemoryReport> ReadOutOfMemoryReport(const Source& source);

namespace internal {

// Reads a BufferAssignmentProto, or gives nothing if it is empty or damaged.
std::optional<BufferAssignment> DecodeBufferAssignment(std::string_view bytes);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_MEMORY_REPORTS_H_
