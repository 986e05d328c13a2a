// The conversation with one client: JSON-RPC, the life cycle and its documents.
//
// It has one thread. Messages wait in a queue and are handled in order, a step
// at a time, so between steps the caller can bring in a cancellation.

#ifndef HLO_LSP_SESSION_H_
#define HLO_LSP_SESSION_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

class Session {
 public:
  using Sender = std::function<void(std::string_view body)>;

  Session(Sender send, bool strict) : send_(std::move(send)), strict_(strict) {}

  void Receive(std::string_view body);

  bool has_messages() const { return !queue_.empty(); }
  // Handles the first message, or checks the document that it asks about.
  void Step();

  // An edit only marks its document, so that a burst of them is checked once.
  bool has_unchecked_documents() const;
  // Also publishes their diagnostics.
  void CheckDocuments();

  bool was_shut_down() const { return was_shut_down_; }
  bool has_exited() const { return has_exited_; }
  // Null unless it is open.
  Document* FindDocument(std::string_view uri);

 private:
  enum class ErrorCode : int32_t {
    kParseError = -32700,
    kInvalidRequest = -32600,
    kMethodNotFound = -32601,
    kInvalidParams = -32602,
    kServerNotInitialized = -32002,
    kRequestCancelled = -32800,
    kRequestFailed = -32803,
  };

  void Cancel(const Value& id);
  void Handle(const Value& message);
  void HandleRequest(const Value& id, std::string_view method,
                     const Value& params);
  void HandleDocumentRequest(const Value& id, std::string_view method,
                             const Value& params);
  absl::Status HandleNotification(std::string_view method, const Value& params);
  // Returns the document of a request that is to be answered, or null.
  Document* DocumentAskedAbout(const Value& message);

  void Check(Document& document);
  void PublishDiagnostics(Document& document, bool is_open);
  void Reply(const Value& id, std::string_view result);
  void Refuse(const Value& id, ErrorCode code, std::string_view message);
  void Notify(std::string_view method, std::string_view params);

  const Sender send_;
  const bool strict_;
  std::deque<Value> queue_;
  std::optional<Client> client_;  // Absent before `initialize`.
  std::map<std::string, Document, std::less<>> documents_;
  bool was_shut_down_ = false;
  bool has_exited_ = false;
};

}  // namespace hlo::lsp

#endif  // HLO_LSP_SESSION_H_
