#include "hlo/lsp/channel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"

namespace hlo::lsp {
namespace {

constexpr size_t kLongestHeader = 4096;

// The last one counts: the rest of a bad message may stand before it.
std::optional<size_t> ContentLength(std::string_view header) {
  constexpr std::string_view kField = "content-length:";
  const std::string lower = absl::AsciiStrToLower(internal::ToAbsl(header));
  const size_t field = lower.rfind(kField);
  if (field == std::string::npos) return std::nullopt;
  const std::string_view value = header.substr(field + kField.size());
  size_t length = 0;
  if (!absl::SimpleAtoi(internal::ToAbsl(value.substr(0, value.find('\n'))),
                        &length) ||
      length > Source::kMaxSize) {
    return std::nullopt;
  }
  return length;
}

bool MayTryAgain() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

bool Channel::Listen(std::optional<std::chrono::milliseconds> patience) {
  if (is_closed_) return false;
  pollfd input = {.fd = input_, .events = POLLIN};
  const int timeout = patience ? static_cast<int>(patience->count()) : -1;
  return poll(&input, 1, timeout) > 0 && Read();
}

bool Channel::Read() {
  buffer_.erase(0, taken_);
  taken_ = 0;
  char block[size_t{64} << 10];
  const ssize_t count = read(input_, block, sizeof block);
  if (count > 0) buffer_.append(block, static_cast<size_t>(count));
  is_closed_ = count == 0 || (count < 0 && !MayTryAgain());
  return count > 0;
}

// A header ends at an empty line.
std::optional<std::string_view> Channel::TakeHeader() {
  const std::string_view text = unread();
  for (size_t end = 0; (end = text.find('\n', end) + 1) != 0;) {
    const std::string_view rest = text.substr(end);
    if (!rest.starts_with("\r\n") && !rest.starts_with('\n')) continue;
    taken_ += end + rest.find('\n') + 1;
    return text.substr(0, end);
  }
  taken_ += text.size() - std::min(text.size(), kLongestHeader);
  return std::nullopt;
}

std::optional<std::string> Channel::Receive() {
  if (!body_size_) {
    const std::optional<std::string_view> header = TakeHeader();
    if (!header) return std::nullopt;
    body_size_ = ContentLength(*header).value_or(0);
  }
  if (unread().size() < *body_size_) return std::nullopt;
  std::string body(unread().substr(0, *body_size_));
  taken_ += body.size();
  body_size_.reset();
  if (unread().empty()) {
    // Gives back the room that a whole document took.
    std::string().swap(buffer_);
    taken_ = 0;
  }
  return body;
}

void Channel::Send(std::string_view body) {
  Write(internal::Cat("Content-Length: ", body.size(), "\r\n\r\n"));
  Write(body);
}

void Channel::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    pollfd ends[] = {{.fd = output_, .events = POLLOUT},
                     {.fd = is_closed_ ? -1 : input_, .events = POLLIN}};
    if (poll(ends, 2, -1) < 0 && !MayTryAgain()) return;
    if (ends[0].revents == 0) {
      if (ends[1].revents != 0) Read();
      continue;
    }
    // No more than this is sure not to block.
    const ssize_t count =
        write(output_, bytes.data(), std::min<size_t>(bytes.size(), PIPE_BUF));
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && !MayTryAgain()) {
      is_closed_ = true;
      return;
    }
  }
}

}  // namespace hlo::lsp
