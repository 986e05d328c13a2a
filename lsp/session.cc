#include "hlo/lsp/session.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/methods.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {
namespace {

using internal::Cat;
using internal::JsonWriter;

bool IsId(const Value& id) { return id.Text() || id.Integer(); }

// We ask nothing, so it answers nothing of ours.
bool IsResponse(const Value& message) {
  return message["method"].is_absent() &&
         !(message["result"].is_absent() && message["error"].is_absent());
}

std::string NotOpen(std::string_view uri) {
  return Cat("the document ", internal::Quoted(uri), " is not open");
}

}  // namespace

void Session::Receive(std::string_view body) {
  Value message = Value::Parse(body);
  if (message["method"].Text() == "$/cancelRequest" &&
      message["id"].is_absent()) {
    Cancel(message["params"]["id"]);
  } else if (!IsResponse(message)) {
    queue_.push_back(std::move(message));
  }
}

void Session::Cancel(const Value& id) {
  if (!IsId(id)) return;
  const auto request = std::ranges::find_if(queue_, [&](const Value& message) {
    return message["id"].Text() == id.Text() &&
           message["id"].Integer() == id.Integer();
  });
  if (request == queue_.end()) return;
  queue_.erase(request);
  Refuse(id, ErrorCode::kRequestCancelled, "the request was cancelled");
}

void Session::Step() {
  Document* document = DocumentAskedAbout(queue_.front());
  if (document != nullptr && !document->is_checked()) return Check(*document);
  const Value message = std::move(queue_.front());
  queue_.pop_front();
  Handle(message);
}

Document* Session::DocumentAskedAbout(const Value& message) {
  const Method* method = FindMethod(message["method"].Text().value_or(""));
  return method == nullptr ? nullptr
                           : FindDocument(method->UriIn(message["params"]));
}

void Session::Handle(const Value& message) {
  if (message.is_absent()) {
    return Refuse({}, ErrorCode::kParseError,
                  "expected a Content-Length, and so many bytes of JSON");
  }
  const Value id = message["id"];
  const std::optional<std::string_view> method = message["method"].Text();
  if (!method || !(id.is_absent() || IsId(id))) {
    return Refuse(IsId(id) ? id : Value(), ErrorCode::kInvalidRequest,
                  "expected an object with a 'method', and with any 'id' an "
                  "integer or a string");
  }
  if (!id.is_absent()) return HandleRequest(id, *method, message["params"]);
  const absl::Status status = HandleNotification(*method, message["params"]);
  if (status.ok()) return;
  std::string params;
  JsonWriter json(&params);
  json.BeginObject().Key("type").Int(1).Key("message");
  json.String(Cat(*method, ": ", status.message())).EndObject();
  Notify("window/logMessage", params);
}

void Session::HandleRequest(const Value& id, std::string_view method,
                            const Value& params) {
  if (was_shut_down_) {
    Refuse(id, ErrorCode::kInvalidRequest, "the server has shut down");
  } else if (method == "initialize" && client_) {
    Refuse(id, ErrorCode::kInvalidRequest, "the server is initialized already");
  } else if (method == "initialize") {
    std::string result;
    JsonWriter json(&result);
    client_ = Negotiate(params, json);
    Reply(id, result);
  } else if (!client_) {
    Refuse(id, ErrorCode::kServerNotInitialized,
           "'initialize' must come first");
  } else if (method == "shutdown") {
    CheckDocuments();
    documents_.clear();
    was_shut_down_ = true;
    Reply(id, "null");
  } else {
    HandleDocumentRequest(id, method, params);
  }
}

void Session::HandleDocumentRequest(const Value& id, std::string_view method,
                                    const Value& params) {
  const Method* row = FindMethod(method);
  if (row == nullptr) {
    return Refuse(id, ErrorCode::kMethodNotFound,
                  Cat("unknown method ", internal::Quoted(method)));
  }
  Document* document = FindDocument(row->UriIn(params));
  if (document == nullptr)
    return Refuse(id, ErrorCode::kInvalidParams, NotOpen(row->UriIn(params)));
  const absl::StatusOr<std::string> result =
      row->Answer(params, *document, *client_);
  if (result.ok()) return Reply(id, *result);
  Refuse(id,
         absl::IsInvalidArgument(result.status()) ? ErrorCode::kInvalidParams
                                                  : ErrorCode::kRequestFailed,
         internal::ToStd(result.status().message()));
}

absl::Status Session::HandleNotification(std::string_view method,
                                         const Value& params) {
  has_exited_ = method == "exit";
  if (!client_ || was_shut_down_) return absl::OkStatus();
  const Value item = params["textDocument"];
  const std::string uri(item["uri"].Text().value_or(""));
  if (method == "textDocument/didOpen") {
    if (uri.empty()) return absl::InvalidArgumentError("'uri' is no string");
    Document document(uri, client_->encoding);
    document.set_version(item["version"].Integer());
    absl::Status status = document.Apply(item);
    if (status.ok()) documents_.insert_or_assign(uri, std::move(document));
    return status;
  }
  const bool closes = method == "textDocument/didClose";
  if (!closes && method != "textDocument/didChange") return absl::OkStatus();
  Document* document = FindDocument(uri);
  if (document == nullptr) return absl::InvalidArgumentError(NotOpen(uri));
  document->set_version(item["version"].Integer());
  if (closes) {
    PublishDiagnostics(*document, /*is_open=*/false);
    documents_.erase(uri);
    return absl::OkStatus();
  }
  absl::Status status;
  for (const Value& change : params["contentChanges"].Items())
    status.Update(document->Apply(change));
  return status;
}

Document* Session::FindDocument(std::string_view uri) {
  const auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

bool Session::has_unchecked_documents() const {
  return std::ranges::any_of(
      documents_, [](const auto& entry) { return !entry.second.is_checked(); });
}

void Session::CheckDocuments() {
  for (auto& [uri, document] : documents_) {
    if (!document.is_checked()) Check(document);
  }
}

void Session::Check(Document& document) {
  document.Check(strict_);
  PublishDiagnostics(document, /*is_open=*/true);
}

void Session::PublishDiagnostics(Document& document, bool is_open) {
  std::string params;
  JsonWriter json(&params);
  json.BeginObject().Key("uri").String(document.uri());
  if (document.version()) json.Key("version").Int(*document.version());
  json.Key("diagnostics").BeginArray();
  if (is_open) {
    for (const Diagnostic& diagnostic : document.analysis().diagnostics)
      WriteDiagnostic(diagnostic, document, *client_, json);
    WriteHints(document, json);
  }
  json.EndArray().EndObject();
  Notify("textDocument/publishDiagnostics", params);
}

void Session::Reply(const Value& id, std::string_view result) {
  send_(Cat(R"({"jsonrpc":"2.0","id":)", id.ToString(), R"(,"result":)", result,
            "}"));
}

void Session::Refuse(const Value& id, ErrorCode code,
                     std::string_view message) {
  std::string body;
  JsonWriter json(&body);
  json.BeginObject().Key("jsonrpc").String("2.0").Key("id").Raw(id.ToString());
  json.Key("error").BeginObject().Key("code").Int(static_cast<int>(code));
  json.Key("message").String(message).EndObject().EndObject();
  send_(body);
}

void Session::Notify(std::string_view method, std::string_view params) {
  send_(Cat(R"({"jsonrpc":"2.0","method":")", method, R"(","params":)", params,
            "}"));
}

}  // namespace hlo::lsp
