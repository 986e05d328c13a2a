#include "hlo/io/replace_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "hlo/base/strings.h"

namespace hlo {
namespace {

// Each sets errno if it fails.
bool WriteWhole(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) contents.remove_prefix(static_cast<size_t>(count));
  }
  return fsync(descriptor) == 0;
}

bool ReplaceThroughCopy(const std::string& path, const struct stat& old,
                        std::string_view contents) {
  // Beside it, since a rename is atomic only within one file system.
  std::string copy =
      std::filesystem::path(path).replace_filename(".hlo-XXXXXX");
  const int descriptor = mkstemp(copy.data());
  if (descriptor < 0) return false;
  // Only root may keep another's ownership, and the text matters more.
  [[maybe_unused]] const int ignored =
      fchown(descriptor, old.st_uid, old.st_gid);
  bool is_done = fchmod(descriptor, old.st_mode & 07777) == 0 &&
                 WriteWhole(descriptor, contents);
  is_done = close(descriptor) == 0 && is_done &&
            std::rename(copy.c_str(), path.c_str()) == 0;
  if (!is_done) {
    const int error = errno;
    unlink(copy.c_str());
    errno = error;
  }
  return is_done;
}

}  // namespace

absl::Status ReplaceFile(const std::string& path, std::string_view contents) {
  const auto failure = [&](std::string_view reason) {
    return absl::FailedPreconditionError(
        internal::Cat("cannot rewrite ", path, ": ", reason));
  };
  std::error_code error;
  const std::string target = std::filesystem::canonical(path, error);
  if (error) return failure(error.message());
  struct stat old = {};
  if (stat(target.c_str(), &old) == 0 && !S_ISREG(old.st_mode))
    return failure("it is not a regular file");
  if (access(target.c_str(), W_OK) == 0 &&
      ReplaceThroughCopy(target, old, contents))
    return absl::OkStatus();
  return failure(std::generic_category().message(errno));
}

}  // namespace hlo
