// The one way in which hlotext writes a file.

#ifndef HLO_IO_WRITE_FILE_H_
#define HLO_IO_WRITE_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace hlo {

// Which file that is already there a write may replace.
enum class MayReplace : uint8_t {
  // For a name that the user gave, to which a module is written.
  kAnyFile,
  // For a name that the user gave, to which anything else is written.
  kAllButModules,
  // For a name that the program chose. No link is written through.
  kOwnOutput,
};

struct WriteOptions {
  MayReplace may_replace = MayReplace::kAllButModules;
  // For kOwnOutput: whether the program made a file with these contents, and
  // can make it again. If this is null, no file is replaced.
  bool (*is_own_output)(std::string_view contents) = nullptr;
  // If the file is new, only its owner may read it.
  bool is_private = false;
};

// Writes the file whole or not at all. A failure leaves the old file as it was,
// and no other behind; so does a signal that would end the process, which is
// held back meanwhile. Permissions and links stay, and a read-only file is
// refused. `-` is standard output, and a device or a pipe is simply written to.
//
// AlreadyExists if `options` protect the file that is there.
absl::Status WriteFile(const std::string& path, std::string_view contents,
                       const WriteOptions& options = {});

// That last check alone, for a caller with long work to do first.
absl::Status CheckMayReplace(const std::string& path,
                             const WriteOptions& options);

// Whether `path` is `-`, a device or a pipe, where a write cannot be replaced.
bool IsStream(const std::string& path);

namespace internal {

// Writes all of `bytes` to an open file. Returns 0 or an errno.
int WriteAll(int descriptor, std::string_view bytes);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_WRITE_FILE_H_
