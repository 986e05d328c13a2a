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
    // Whether it is a proto, a profile or a compressed file.
    bool is_binary = false;
    // Whether its name and start are those of HLO text. Only such a file is
    // rewritten when its folder is.
    bool is_named_as_text = true;
    // This is the name in its header, if it was found in a folder and starts
    // with one.
    std::string module_name;
  };

  // They are ordered by path.
  std::vector<File> files;
  // These are not among `files`, and yet may hold a module: a log, a source
  // file, or a link to a folder elsewhere.
  std::vector<std::string> skipped;
  // There is one for each folder that could not be read, or one if there are no
  // files.
  std::vector<absl::Status> errors;
};

// Lists the files at any depth in the folder `path` that are modules, whatever
// their names; of one that XLA dumped in several forms, the text. Any other
// path, and `-` for standard input, stands for itself.
FileList ListFiles(const std::string& path);

// `-` is standard input, and so none.
bool IsFolder(const std::string& path);

// Whether it is a folder whose only modules are in profiles, as that of
// jax.profiler.trace() is.
bool IsProfileFolder(const std::string& path);

namespace internal {

// Whether a file is or holds a module in any form, even a damaged one.
bool HoldsModule(const Source& file);

// Whether it is a folder or a profile. Unlike those of a text, their modules
// are in no order that two runs share.
bool IsCollection(const std::string& path);

// Returns what the paths of one file's forms have in common.
std::string_view WithoutExtensions(std::string_view path);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_FILES_H_
