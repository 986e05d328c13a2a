// Finds the files that hold modules.

#ifndef HLO_IO_FILES_H_
#define HLO_IO_FILES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/source.h"

namespace hlo {

struct FileList {
  struct File {
    std::string path;
    uintmax_t size = 0;  // It is 0 if it is not known.
    // Whether its name is that of a proto, a profile or a compressed file.
    bool is_binary = false;
  };

  // They are ordered by path.
  std::vector<File> files;
  // These are not among `files`, and yet may hold a module: a
  // file with another name that looks like one, or a link to a folder
  // elsewhere.
  std::vector<std::string> skipped;
  // There is one for each folder that could not be read, or one if there are no
  // files.
  std::vector<absl::Status> errors;
};

// Lists the HLO files at any depth in the folder `path`; of one that is there
// in several forms, the text. Any other path, and `-` for standard input,
// stands for itself.
FileList ListFiles(const std::string& path);

namespace internal {

// Whether a file is or holds a module in any form, even a damaged one.
bool HoldsModule(const Source& file);

// Returns what the paths of one file's forms have in common.
std::string_view WithoutExtensions(std::string_view path);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_FILES_H_
