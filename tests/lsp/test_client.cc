#include "hlo/tests/lsp/test_client.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

using internal::Cat;

std::string JsonString(std::string_view text) {
  std::string json;
  internal::JsonWriter(&json).String(text);
  return json;
}

TestClient::TestClient(std::string_view text, std::string_view encoding,
                       std::string_view features)
    : text_(text),
      encoding_(encoding),
      session_(
          [this](std::string_view body) {
            const Value message = Value::Parse(body);
            EXPECT_EQ(message["jsonrpc"].Text(), "2.0") << body;
            (message["method"].is_absent() ? response_ : diagnostics_) =
                message;
          },
          /*strict=*/false) {
  if (const size_t mark = text_.find('^'); mark != std::string::npos)
    text_.erase(cursor_ = mark, 1);
  const Value reply =
      Call("initialize",
           Cat(R"({"capabilities":{"general":{"positionEncodings":["x",")",
               encoding, R"("]},"textDocument":)", features, "}}"));
  EXPECT_EQ(reply["result"]["capabilities"]["positionEncoding"].Text(),
            encoding);
  Notify("textDocument/didOpen", Cat(R"({"textDocument":{"uri":")", kUri,
                                     R"(","text":)", JsonString(text_), "}}"));
}

void TestClient::Notify(std::string_view method, std::string_view params) {
  session_.Receive(
      Cat(R"({"method":")", method, R"(","params":)", params, "}"));
}

void TestClient::Settle() {
  while (session_.has_messages()) session_.Step();
}

Value TestClient::Call(std::string_view method, std::string_view params) {
  response_ = {};
  session_.Receive(
      Cat(R"({"id":1,"method":")", method, R"(","params":)", params, "}"));
  Settle();
  EXPECT_EQ(response_["id"].Integer(), 1);
  return response_;
}

Value TestClient::Request(std::string_view method, std::string_view more) {
  return Call(Cat("textDocument/", method),
              Cat(R"({"textDocument":{"uri":")", kUri, R"("},"position":)",
                  PositionOf(cursor_), R"(,"range":)",
                  RangeOf(cursor_, text_.size()), more, "}"));
}

std::string_view TestClient::server_text() {
  Settle();
  return session_.FindDocument(kUri)->text().bytes();
}

std::vector<Value> TestClient::Diagnostics() {
  Settle();
  session_.CheckDocuments();
  return diagnostics_["params"]["diagnostics"].Items();
}

void TestClient::Replace(size_t begin, size_t end, std::string_view text) {
  Notify("textDocument/didChange",
         Cat(R"({"textDocument":{"uri":")", kUri,
             R"("},"contentChanges":[{"range":)", RangeOf(begin, end),
             R"(,"text":)", JsonString(text), "}]}"));
  text_.replace(begin, end - begin, text);
  cursor_ = 0;
}

std::string TestClient::Apply(const Value& edits) {
  std::vector<Value> list =
      (edits["changes"].is_absent() ? edits : edits["changes"][kUri]).Items();
  std::ranges::reverse(list);
  for (const Value& edit : list) {
    Replace(OffsetOf(edit["range"]["start"]), OffsetOf(edit["range"]["end"]),
            edit["newText"].Text().value_or(""));
  }
  return text_;
}

template <typename Visit>
void TestClient::Walk(Visit visit) const {
  const char* const text = text_.c_str();
  const bool counts_bytes = encoding_ == "utf-8";
  const int widest = encoding_ == "utf-16" ? 2 : 1;
  int64_t line = 0;
  int64_t character = 0;
  for (size_t at = 0; !visit(at, line, character) && at < text_.size();) {
    if (text[at] == '\n' || text[at] == '\r') {
      at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
      ++line;
      character = 0;
      continue;
    }
    const int size =
        text[at] > 0 ? 1 : std::max(std::countl_one<uint8_t>(text[at]), 1);
    character += counts_bytes ? size : size == 4 ? widest : 1;
    at += size;
  }
}

std::string TestClient::PositionOf(size_t offset) const {
  std::string position;
  Walk([&](size_t at, int64_t line, int64_t character) {
    if (at == offset)
      position = Cat(R"({"line":)", line, R"(,"character":)", character, "}");
    return at == offset;
  });
  EXPECT_NE(position, "") << offset << " is inside a character";
  return position;
}

std::string TestClient::RangeOf(size_t begin, size_t end) const {
  return Cat(R"({"start":)", PositionOf(begin), R"(,"end":)", PositionOf(end),
             "}");
}

size_t TestClient::OffsetOf(const Value& position) const {
  const int64_t wanted_line = position["line"].Integer().value_or(-1);
  const int64_t wanted_character = position["character"].Integer().value_or(-1);
  size_t offset = std::string::npos;
  Walk([&](size_t at, int64_t line, int64_t character) {
    if (line == wanted_line && character == wanted_character) offset = at;
    return offset == at;
  });
  EXPECT_NE(offset, std::string::npos) << position.ToString();
  return std::min(offset, text_.size());
}

std::string TestClient::Show(const Value& range) const {
  const size_t begin = OffsetOf(range["start"]);
  const size_t end = OffsetOf(range["end"]);
  EXPECT_LE(begin, end);
  return Cat(range["start"]["line"].Integer().value_or(0) + 1, ":",
             text_.substr(begin, end - begin));
}

std::vector<std::string> TestClient::ShowEach(const Value& items) const {
  std::vector<std::string> shown;
  for (const Value& item : items.Items()) shown.push_back(Show(item["range"]));
  return shown;
}

}  // namespace hlo::lsp
