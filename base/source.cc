#include "hlo/base/source.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/internal/call_once.h"
#include "hlo/base/internal/page_buffer.h"
#include "hlo/base/internal/threads.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"

namespace hlo {
namespace {

using internal::Cat;
using internal::PageBuffer;
using internal::Utf8CharacterCount;

constexpr char kEmptyText[Source::kPadding] = {};

// A module may be all on one line, so long lines are counted a block at a time.
constexpr size_t kCountedBlock = 256;

absl::Status TooLarge(std::string_view name) {
  return absl::OutOfRangeError(
      Cat(name, ": the text is over the limit of 4 GiB"));
}

absl::Status Unreadable(std::string_view name) {
  const int error = errno;
  return absl::ErrnoToStatus(error, Cat("cannot read ", name));
}

// What is extra will hold the module, which takes about as much.
PageBuffer BufferForText(size_t size, bool prefaults = true) {
  return {size + Source::kPadding, /*most_extra=*/size / 4 * 3, prefaults};
}

PageBuffer PaddedCopy(std::string_view text, size_t capacity) {
  PageBuffer buffer = BufferForText(capacity);
  std::ranges::copy(text, buffer.data());
  return buffer;
}

// Returns whether the file had all of `bytes`, and then leaves it after them.
bool ReadOnThreads(int descriptor, absl::Span<char> bytes, size_t threads) {
  constexpr size_t kPieceSize = PageBuffer::kHugePageSize;
  std::atomic<bool> is_whole = true;
  internal::ForEachOnThreads(
      threads, bytes.size() / kPieceSize + 1, [&](size_t i) {
        const absl::Span<char> piece =
            bytes.subspan(i * kPieceSize, kPieceSize);
        if (pread(descriptor, piece.data(), piece.size(),
                  static_cast<off_t>(i * kPieceSize)) != std::ssize(piece))
          is_whole = false;
      });
  return is_whole && lseek(descriptor, std::ssize(bytes), SEEK_SET) >= 0;
}

}  // namespace

struct Source::Contents {
  Contents(std::string name, PageBuffer bytes, size_t size)
      : name(std::move(name)),
        buffer(std::move(bytes)),
        text(buffer.data(), size) {
    std::fill_n(buffer.data() + size, kPadding, '\0');
  }

  // The offset of each '\n'.
  const std::vector<uint32_t>& LineBreaks() const {
    internal::CallOnce(indexed, [this] {
      for (size_t at = text.find('\n'); at != std::string_view::npos;
           at = text.find('\n', at + 1)) {
        line_breaks.push_back(static_cast<uint32_t>(at));
      }
    });
    return line_breaks;
  }

  // How many characters come before `offset`.
  size_t CharactersBefore(size_t offset) const {
    internal::CallOnce(counted, [this] {
      block_starts.push_back(0);
      for (size_t at = 0; at < text.size(); at += kCountedBlock) {
        block_starts.push_back(
            block_starts.back() +
            Utf8CharacterCount(text.substr(at, kCountedBlock)));
      }
    });
    const size_t rest = offset % kCountedBlock;
    return block_starts[offset / kCountedBlock] +
           Utf8CharacterCount(text.substr(offset - rest, rest));
  }

  std::string name;
  PageBuffer buffer;
  std::string_view text;
  mutable std::atomic_flag spare_is_taken;
  mutable absl::once_flag indexed;
  mutable std::vector<uint32_t> line_breaks;
  mutable absl::once_flag counted;
  // The characters before each block.
  mutable std::vector<uint32_t> block_starts;
};

absl::StatusOr<Source> Source::FromText(std::string_view text,
                                        std::string name) {
  if (text.size() > kMaxSize) return TooLarge(name);
  Source source;
  source.contents_ = std::make_shared<Contents>(
      std::move(name), PaddedCopy(text, text.size()), text.size());
  return source;
}

absl::StatusOr<Source> Source::FromFile(const std::string& path, size_t jobs) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Unreadable(path);
  absl::StatusOr<Source> source = FromDescriptor(descriptor, path, jobs);
  close(descriptor);
  return source;
}

absl::StatusOr<Source> Source::FromStandardInput() {
  return FromDescriptor(STDIN_FILENO, "<stdin>");
}

// The text is read rather than mapped: a module refers into it for as long as
// it lives, and the file may be rewritten meanwhile.
absl::StatusOr<Source> Source::FromDescriptor(int descriptor, std::string name,
                                              size_t jobs) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return Unreadable(name);
  // A pipe has no size, so the buffer must be able to grow.
  constexpr size_t kGrowth = size_t{16} << 10;
  const auto expected = static_cast<size_t>(status.st_size);
  if (expected > kMaxSize) return TooLarge(name);
  constexpr size_t kLeastBytesOfThread = size_t{16} << 20;
  const size_t worthwhile = expected / kLeastBytesOfThread;
  const size_t threads =
      std::min(internal::ThreadCount(jobs, worthwhile), worthwhile);
  PageBuffer buffer = BufferForText(expected + 1, /*prefaults=*/threads <= 1);
  size_t size = 0;
  if (threads > 1 &&
      ReadOnThreads(descriptor, {buffer.data(), expected}, threads))
    size = expected;
  while (true) {
    if (size + kPadding == buffer.size()) {
      if (size > kMaxSize) return TooLarge(name);
      buffer = PaddedCopy({buffer.data(), size},
                          std::min(2 * size + kGrowth, kMaxSize + 1));
    }
    const ssize_t count =
        read(descriptor, buffer.data() + size, buffer.size() - kPadding - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return Unreadable(name);
    if (count > 0) size += static_cast<size_t>(count);
  }
  Source source;
  source.contents_ =
      std::make_shared<Contents>(std::move(name), std::move(buffer), size);
  return source;
}

absl::Span<char> internal::TakeSpareBytes(const Source& source) {
  const Source::Contents* contents = source.contents_.get();
  if (contents == nullptr || contents->spare_is_taken.test_and_set()) return {};
  return absl::MakeSpan(contents->buffer.data(), contents->buffer.size())
      .subspan(contents->text.size() + Source::kPadding);
}

Source internal::EditedCopy(const Source& source,
                            absl::FunctionRef<void(char*)> edit) {
  Source copy = *Source::FromText(source.text(), std::string(source.name()));
  edit(copy.contents_->buffer.data());
  return copy;
}

std::string_view Source::name() const {
  return contents_ ? contents_->name : std::string_view();
}

std::string_view Source::text() const {
  return contents_ ? contents_->text : std::string_view(kEmptyText);
}

uint32_t Source::LineNumberAt(uint32_t offset) const {
  if (!contents_) return 1;
  const std::vector<uint32_t>& breaks = contents_->LineBreaks();
  return 1 + static_cast<uint32_t>(std::ranges::lower_bound(breaks, offset) -
                                   breaks.begin());
}

SourceRange Source::LineAt(uint32_t offset) const {
  if (!contents_) return {};
  const std::vector<uint32_t>& breaks = contents_->LineBreaks();
  const uint32_t index = LineNumberAt(offset) - 1;
  SourceRange line = {index == 0 ? 0 : breaks[index - 1] + 1,
                      index < breaks.size()
                          ? breaks[index]
                          : static_cast<uint32_t>(text().size())};
  if (line.end > line.begin && text()[line.end - 1] == '\r') --line.end;
  if (index == 0 && text().starts_with("\ufeff")) line.begin = 3;
  return line;
}

SourcePosition Source::PositionAt(uint32_t offset) const {
  const SourceRange line = LineAt(offset);
  const std::string_view before = text().substr(
      line.begin, std::clamp(offset, line.begin, line.end) - line.begin);
  const size_t characters =
      before.size() <= 2 * kCountedBlock
          ? Utf8CharacterCount(before)
          : contents_->CharactersBefore(line.begin + before.size()) -
                contents_->CharactersBefore(line.begin);
  return {LineNumberAt(offset), 1 + static_cast<uint32_t>(characters)};
}

}  // namespace hlo
