#include "hlo/io/write_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/files.h"
#include "hlo/io/internal/held_signals.h"

namespace hlo {
namespace {

namespace fs = std::filesystem;
using internal::Cat;
using internal::WriteAll;

// The functions here that return an int give 0 or an errno.
int ErrorOf(int result) { return result == 0 ? 0 : errno; }

int Close(int descriptor, int error) {
  const int closing = ErrorOf(close(descriptor));
  return error != 0 ? error : closing;
}

int WriteToStream(const std::string& path, std::string_view contents) {
  if (path == "-") return WriteAll(STDOUT_FILENO, contents);
  const int stream = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return stream < 0 ? errno : Close(stream, WriteAll(stream, contents));
}

// Unlike fs::canonical(), this follows a link to a file that is yet to be made.
fs::path BehindLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code is_no_link;
  for (int i = 0; i < kMostLinks; ++i) {
    const fs::path target = fs::read_symlink(path, is_no_link);
    if (is_no_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

int CreateFile(const fs::path& path, mode_t mode) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

// Makes `copy` beside `path`, since a rename is atomic only within one file
// system. mkstemp() would not give a new file the mode that the umask asks for.
int CreateBeside(const fs::path& path, mode_t mode, fs::path& copy) {
  static std::atomic<uint64_t> serial = 0;
  while (true) {
    copy = path.parent_path() / Cat(".hlo-", getpid(), "-", serial++);
    const int descriptor = CreateFile(copy, mode);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

// The old contents are about to go, so the new ones must be on the disk first.
int FillInPlaceOf(const struct stat& old, int copy, std::string_view contents) {
  // Only root may keep another's ownership, and the text matters more.
  [[maybe_unused]] const int ignored = fchown(copy, old.st_uid, old.st_gid);
  if (fchmod(copy, old.st_mode & 07777) != 0) return errno;
  const int error = WriteAll(copy, contents);
  return error != 0 ? error : ErrorOf(fsync(copy));
}

// An empty file claims the name first, in case another process wants it too.
int MoveToFreeName(const fs::path& copy, const fs::path& path) {
  const int claim = CreateFile(path, 0600);
  if (claim < 0) return errno;
  close(claim);
  const int error = ErrorOf(std::rename(copy.c_str(), path.c_str()));
  if (error != 0) unlink(path.c_str());
  return error;
}

// `old` is null if there is no file at `path`, and then it is given `mode`.
int WriteThroughCopy(const fs::path& path, const struct stat* old, mode_t mode,
                     std::string_view contents) {
  fs::path copy;
  const int descriptor = CreateBeside(path, old ? 0600 : mode, copy);
  if (descriptor < 0) return errno;
  int error = Close(descriptor, old ? FillInPlaceOf(*old, descriptor, contents)
                                    : WriteAll(descriptor, contents));
  if (error == 0) {
    error = old ? ErrorOf(std::rename(copy.c_str(), path.c_str()))
                : MoveToFreeName(copy, path);
  }
  if (error != 0) unlink(copy.c_str());
  return error;
}

int Overwrite(const fs::path& path, std::string_view contents) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  int error = WriteAll(file, contents);
  if (error == 0)
    error = ErrorOf(ftruncate(file, static_cast<off_t>(contents.size())));
  return Close(file, error);
}

// A rename would part the file from its other names. If the write fails, the
// old contents go back into the room that they already have.
int WriteToHardLink(const fs::path& path, std::string_view contents) {
  const absl::StatusOr<Source> old = Source::FromFile(path);
  if (!old.ok()) return EACCES;
  const int error = Overwrite(path, contents);
  if (error != 0) Overwrite(path, old->text());
  return error;
}

int WriteToFile(const fs::path& path, std::string_view contents,
                const WriteOptions& options) {
  const internal::HeldSignals signals;
  if (signals.is_interrupted()) return EINTR;
  struct stat old = {};
  const mode_t mode = options.is_private ? 0600 : 0666;
  if (stat(path.c_str(), &old) != 0) {
    return errno == ENOENT ? WriteThroughCopy(path, nullptr, mode, contents)
                           : errno;
  }
  if (S_ISDIR(old.st_mode)) return EISDIR;
  if (access(path.c_str(), W_OK) != 0) return errno;
  return options.may_replace != MayReplace::kOwnOutput && old.st_nlink > 1
             ? WriteToHardLink(path, contents)
             : WriteThroughCopy(path, &old, mode, contents);
}

absl::Status CheckIsOwnOutput(const std::string& path,
                              bool (*is_own_output)(std::string_view)) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (!fs::exists(status)) return absl::OkStatus();
  if (is_own_output == nullptr || fs::is_symlink(status)) {
    return absl::AlreadyExistsError(
        Cat(path, fs::is_symlink(status) ? " is a link" : " exists"));
  }
  if (fs::is_regular_file(status)) {
    const absl::StatusOr<Source> old = Source::FromFile(path);
    if (old.ok() && is_own_output(old->text())) return absl::OkStatus();
  }
  return absl::AlreadyExistsError(
      Cat(path, " exists, and is not one that this command can make again"));
}

absl::Status CheckHoldsNoModule(const std::string& path) {
  std::error_code ignored;
  if (IsStream(path) || !fs::is_regular_file(path, ignored))
    return absl::OkStatus();
  const absl::StatusOr<Source> old = Source::FromFile(path);
  if (!old.ok() || !internal::HoldsModule(*old)) return old.status();
  return absl::AlreadyExistsError(
      Cat(path, " holds a module, which only a module may replace"));
}

}  // namespace

int internal::WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

// A name such as /dev/stdout may lead to a regular file, which a shell has
// opened and goes on using.
bool IsStream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/") ||
         fs::is_other(path, ignored);
}

absl::Status CheckMayReplace(const std::string& path,
                             const WriteOptions& options) {
  if (options.may_replace == MayReplace::kAnyFile) return absl::OkStatus();
  return options.may_replace == MayReplace::kOwnOutput
             ? CheckIsOwnOutput(path, options.is_own_output)
             : CheckHoldsNoModule(path);
}

absl::Status WriteFile(const std::string& path, std::string_view contents,
                       const WriteOptions& options) {
  if (absl::Status s = CheckMayReplace(path, options); !s.ok()) return s;
  const bool is_users_name = options.may_replace != MayReplace::kOwnOutput;
  const int error = !is_users_name ? WriteToFile(path, contents, options)
                    : IsStream(path)
                        ? WriteToStream(path, contents)
                        : WriteToFile(BehindLinks(path), contents, options);
  return error == 0 ? absl::OkStatus()
                    : absl::ErrnoToStatus(error, Cat("cannot write ", path));
}

}  // namespace hlo
