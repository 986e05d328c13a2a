// Unpacking gzip and zstd.

#ifndef HLO_IO_INTERNAL_COMPRESSION_H_
#define HLO_IO_INTERNAL_COMPRESSION_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/base/source.h"

namespace hlo::internal {

bool IsCompressed(std::string_view bytes);

// Returns about the first 128 KiB of what `packed` holds, which may itself be
// only the start of a file.
std::string UnpackStart(std::string_view packed);

// Returns what `packed` holds, under the same name. It gives DataLoss if it is
// damaged or cut short, and OutOfRange if it is over `max_size`, which is found
// out in little memory.
absl::StatusOr<Source> Unpack(const Source& packed, size_t max_size);

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_COMPRESSION_H_
