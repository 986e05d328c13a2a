// A client that talks to a Session in the same process, and keeps its own copy
// of one document. It counts positions with none of the server's code.

#ifndef HLO_TESTS_LSP_TEST_CLIENT_H_
#define HLO_TESTS_LSP_TEST_CLIENT_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/lsp/session.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

std::string JsonString(std::string_view text);

class TestClient {
 public:
  static constexpr std::string_view kUri = "file:///work%20space/a.hlo";

  // A `^` in `text` is taken out, and marks the cursor. `features` are the
  // client's capabilities under `textDocument`.
  explicit TestClient(std::string_view text,
                      std::string_view encoding = "utf-16",
                      std::string_view features = "{}");

  const std::string& text() const { return text_; }
  std::string_view server_text();
  void set_cursor(size_t offset) { cursor_ = offset; }

  void Replace(size_t begin, size_t end, std::string_view text);
  // Applies a list of TextEdit, or a WorkspaceEdit, and returns the text.
  std::string Apply(const Value& edits);
  // The latest, once the server is at rest.
  std::vector<Value> Diagnostics();
  // The whole response to `textDocument/METHOD` at the cursor, with a range
  // from there to the end. `more` is further members, each after a comma.
  Value Request(std::string_view method, std::string_view more = "");
  Value Ask(std::string_view method, std::string_view more = "") {
    return Request(method, more)["result"];
  }
  Value Call(std::string_view method, std::string_view params);

  size_t OffsetOf(const Value& position) const;
  // "LINE:TEXT", with lines from 1.
  std::string Show(const Value& range) const;
  std::vector<std::string> ShowEach(const Value& items) const;

 private:
  void Notify(std::string_view method, std::string_view params);
  void Settle();
  std::string PositionOf(size_t offset) const;
  std::string RangeOf(size_t begin, size_t end) const;
  // Calls `visit(offset, line, character)` at each place that has a position,
  // until it returns true.
  template <typename Visit>
  void Walk(Visit visit) const;

  std::string text_;
  const std::string encoding_;
  size_t cursor_ = 0;
  Value response_;
  Value diagnostics_;
  Session session_;
};

}  // namespace hlo::lsp

#endif  // HLO_TESTS_LSP_TEST_CLIENT_H_
