#include "hlo/io/files.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/strings.h"

namespace hlo {
namespace {

namespace fs = std::filesystem;

// True also if it cannot be opened, so that reading it reports why.
bool OpensWithHeader(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return true;
  char bytes[256];
  std::string_view start(bytes, std::fread(bytes, 1, sizeof(bytes), file));
  std::fclose(file);
  start.remove_prefix(
      std::min(start.find_first_not_of("\ufeff \t\r\n"), start.size()));
  return start.starts_with("HloModule");
}

// XLA writes modules, buffer assignments and other reports all as `.txt`. Where
// the name leaves no doubt, a file counts even if its start is damaged.
bool HoldsHlo(const std::string& path) {
  return path.ends_with(".hlo") || path.ends_with("_optimizations.txt") ||
         (path.ends_with(".txt") && OpensWithHeader(path));
}

FileList::File Measured(const std::string& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  return {path, error ? 0 : size};
}

// Links to folders are not followed, since they could make a cycle.
FileList ListFolder(const std::string& top) {
  FileList list;
  std::vector<std::string> folders = {top};
  while (!folders.empty()) {
    const std::string folder = folders.back();
    folders.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      const std::string& path = entry->path().native();
      if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
        folders.push_back(path);
      } else if (entry->is_regular_file(ignored) && HoldsHlo(path)) {
        list.files.push_back(Measured(path));
      }
    }
    if (error) {
      list.errors.push_back(absl::UnavailableError(
          internal::Cat("cannot read ", folder, ": ", error.message())));
    }
  }
  return list;
}

}  // namespace

FileList ListFiles(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !fs::is_directory(path, ignored))
    return {{Measured(path)}};
  FileList list = ListFolder(path);
  if (list.files.empty() && list.errors.empty()) {
    list.errors.push_back(absl::NotFoundError(internal::Cat(
        path,
        " holds no HLO text; XLA writes it with --xla_dump_hlo_as_text")));
  }
  std::ranges::sort(list.files, {}, &FileList::File::path);
  return list;
}

}  // namespace hlo
