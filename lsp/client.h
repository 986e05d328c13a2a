// What client and server tell each other in `initialize`.

#ifndef HLO_LSP_CLIENT_H_
#define HLO_LSP_CLIENT_H_

#include <string>
#include <vector>

#include "hlo/base/json_writer.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

struct Client {
  Encoding encoding = Encoding::kUtf16;
  bool reads_markdown = true;
  bool nests_symbols = false;
  bool shows_related_information = false;
  std::vector<std::string> folders;  // Of its workspace.
};

// Writes the result of `initialize`.
Client Negotiate(const Value& params, internal::JsonWriter& result);

}  // namespace hlo::lsp

#endif  // HLO_LSP_CLIENT_H_
