// The base protocol: messages with a Content-Length, over file descriptors.

#ifndef HLO_LSP_CHANNEL_H_
#define HLO_LSP_CHANNEL_H_

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hlo::lsp {

class Channel {
 public:
  Channel(int input, int output) : input_(input), output_(output) {}

  // Waits for input, for ever if there is no `patience`, and returns whether
  // any came.
  bool Listen(std::optional<std::chrono::milliseconds> patience);
  bool is_closed() const { return is_closed_; }

  // The next body that has come whole. A header with no usable length gives an
  // empty one, and what follows it is skipped up to the next header.
  std::optional<std::string> Receive();

  // It goes on listening meanwhile, as the client may be blocked in a write.
  void Send(std::string_view body);

 private:
  bool Read();
  void Write(std::string_view bytes);
  std::optional<std::string_view> TakeHeader();
  std::string_view unread() const {
    return std::string_view(buffer_).substr(taken_);
  }

  const int input_;
  const int output_;
  bool is_closed_ = false;
  std::string buffer_;
  size_t taken_ = 0;
  // Of the message whose header has been taken.
  std::optional<size_t> body_size_;
};

}  // namespace hlo::lsp

#endif  // HLO_LSP_CHANNEL_H_
