// Rewriting a file in place.

#ifndef HLO_IO_REPLACE_FILE_H_
#define HLO_IO_REPLACE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace hlo {

// Gives the file new contents all at once: after any failure, even a full disk
// or a kill, it holds either the old ones or the new. Its permissions stay, and
// a symbolic link is followed. A file that is read-only is refused.
absl::Status ReplaceFile(const std::string& path, std::string_view contents);

}  // namespace hlo

#endif  // HLO_IO_REPLACE_FILE_H_
