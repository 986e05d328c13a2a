#include "hlo/lsp/server.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/lsp/channel.h"
#include "hlo/lsp/session.h"

namespace hlo::lsp {

bool Serve(int input, int output, bool strict) {
  // An edit that follows another this soon is part of its burst.
  constexpr std::chrono::milliseconds kQuietTime(20);
  Channel channel(input, output);
  Session session([&](std::string_view body) { channel.Send(body); }, strict);
  while (!session.has_exited()) {
    // Even a write may have brought some in.
    while (const std::optional<std::string> body = channel.Receive())
      session.Receive(*body);
    if (session.has_messages()) {
      session.Step();
      channel.Listen(std::chrono::milliseconds(0));
    } else if (session.has_unchecked_documents()) {
      if (!channel.Listen(kQuietTime)) session.CheckDocuments();
    } else if (channel.is_closed()) {
      break;
    } else {
      channel.Listen(std::nullopt);
    }
  }
  return session.was_shut_down();
}

}  // namespace hlo::lsp
