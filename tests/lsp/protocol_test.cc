// The server as a client meets it: bytes in, bytes out.

#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <iterator>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/server.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {
namespace {

using internal::Cat;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string Framed(std::string_view body) {
  return Cat("Content-Length: ", body.size(), "\r\n\r\n", body);
}

std::string Asking(int id, std::string_view method,
                   std::string_view params = "{}") {
  return Framed(Cat(R"({"id":)", id, R"(,"method":")", method, R"(","params":)",
                    params, "}"));
}

std::string Telling(std::string_view method, std::string_view params = "{}") {
  return Framed(Cat(R"({"method":")", method, R"(","params":)", params, "}"));
}

std::string Opening() {
  return Asking(0, "initialize") +
         Telling("textDocument/didOpen",
                 R"j({"textDocument":{"uri":"u","version":1,
                     "text":"e { a = f32[] parameter(0) }"}})j");
}

std::string Changing(int version, std::string_view changes) {
  return Telling("textDocument/didChange",
                 Cat(R"({"textDocument":{"uri":"u","version":)", version,
                     R"(},"contentChanges":)", changes, "}"));
}

std::string HoverAt(int id, std::string_view position) {
  return Asking(
      id, "textDocument/hover",
      Cat(R"({"textDocument":{"uri":"u"},"position":)", position, "}"));
}

// "ID ok", "ID CODE", "version 1: 0 diagnostics" or "log".
std::string Summary(const Value& message) {
  if (message["method"].Text() == "window/logMessage") return "log";
  if (message["method"].Text()) {
    return Cat("version ", message["params"]["version"].ToString(), ": ",
               message["params"]["diagnostics"].Items().size(), " diagnostics");
  }
  return Cat(message["id"].ToString(), " ",
             message["result"].is_absent() ? message["error"]["code"].ToString()
                                           : "ok");
}

std::vector<std::string> Answers(std::string_view input,
                                 bool* was_shut_down = nullptr) {
  std::FILE* in = std::tmpfile();
  std::FILE* out = std::tmpfile();
  std::fwrite(input.data(), 1, input.size(), in);
  EXPECT_EQ(std::fseek(in, 0, SEEK_SET), 0);
  const bool result = Serve(fileno(in), fileno(out), /*strict=*/false);
  if (was_shut_down != nullptr) *was_shut_down = result;
  EXPECT_EQ(std::fseek(out, 0, SEEK_SET), 0);
  std::string output(size_t{1} << 16, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), out));
  std::fclose(in);
  std::fclose(out);
  std::vector<std::string> answers;
  for (size_t at = 0; at < output.size();) {
    const size_t size = std::stoul(output.substr(output.find(' ', at), 12));
    at = output.find("\r\n\r\n", at) + 4;
    answers.push_back(Summary(Value::Parse(output.substr(at, size))));
    at += size;
  }
  return answers;
}

TEST(ProtocolTest, KeepsToTheLifeCycle) {
  bool was_shut_down = false;
  EXPECT_THAT(
      Answers(Asking(1, "shutdown") + Changing(1, "[]") +
                  Asking(2, "initialize") + Asking(3, "initialize") +
                  Asking(4, "no/such") + Telling("$/noSuch") +
                  Asking(5, "shutdown") + Asking(6, "textDocument/hover") +
                  Telling("exit") + Asking(7, "shutdown"),
              &was_shut_down),
      ElementsAre("1 -32002", "2 ok", "3 -32600", "4 -32601", "5 ok",
                  "6 -32600"));
  EXPECT_TRUE(was_shut_down);
  for (const std::string& input : {Telling("exit"), std::string("Content-L"),
                                   std::string("Content-Length: 9\r\n\r\n{")}) {
    EXPECT_THAT(Answers(input, &was_shut_down), IsEmpty());
    EXPECT_FALSE(was_shut_down);
  }
}

TEST(ProtocolTest, GoesOnAfterWhatIsNotJson) {
  for (const std::string& bad : {
           Framed("{"),
           Framed(""),
           Framed("\"\xFF\""),
           Framed("1e999"),
           Framed(std::string(100000, '[') + std::string(100000, ']')),
           std::string("Content-Type: x\r\n\r\n{}"),
           std::string("Content-Length: -2\r\n\r\n{}"),
           std::string("Content-Length: two\r\n\r\n{}"),
           std::string("Content-Length: 99999999999999\r\n\r\n{}"),
           std::string("Content-Length: 1\r\n\r\n{") + std::string(99999, ' '),
       }) {
    EXPECT_THAT(Answers(bad + Asking(1, "initialize")),
                ElementsAre("null -32700", "1 ok"))
        << bad.substr(0, 50);
  }
}

TEST(ProtocolTest, OpensATextWithALoneSurrogate) {
  const std::string opening =
      Asking(0, "initialize") +
      Telling("textDocument/didOpen",
              R"j({"textDocument":{"uri":"u","version":1,
           "text":"e { a = f32[] parameter(0) } // \ud800 \uDC00 \ud83d\ude00 \\ud800"}})j");
  EXPECT_THAT(Answers(opening + HoverAt(1, R"({"line":0,"character":4})")),
              ::testing::Contains("1 ok"));
}

TEST(ProtocolTest, GivesOptionsOnlyToAClientThatDeclaresThem) {
  const auto offered = [](std::string_view features) {
    std::string text;
    internal::JsonWriter json(&text);
    Negotiate(Value::Parse(
                  Cat(R"({"capabilities":{"textDocument":)", features, "}}")),
              json);
    return text;
  };
  EXPECT_THAT(offered("{}"),
              ::testing::HasSubstr(
                  R"("renameProvider":true,"codeActionProvider":true)"));
  EXPECT_THAT(
      offered(
          R"({"rename":{"prepareSupport":true},"codeAction":{"codeActionLiteralSupport":{}}})"),
      ::testing::HasSubstr(
          R"({"prepareProvider":true},"codeActionProvider":{)"));
}

TEST(ProtocolTest, TakesAnyHeadersAndIdsButOnlyRequests) {
  EXPECT_THAT(
      Answers(Framed("[]") + Framed("7") + Framed(R"({"id":1,"method":2})") +
              Framed(R"({"id":[],"method":"initialize"})") +
              Framed(R"({"id":1,"result":null})") +
              "content-length:32\r\nContent-Type: x\r\n\r\n"
              R"({"id":"a","method":"initialize"})"),
      ElementsAre("null -32600", "null -32600", "1 -32600", "null -32600",
                  "\"a\" ok"));
}

TEST(ProtocolTest, TrustsNoParameter) {
  EXPECT_THAT(
      Answers(
          Opening() + HoverAt(1, R"({"line":-1,"character":0})") +
          HoverAt(2, R"({"line":"0","character":0.5})") + HoverAt(3, "[]") +
          HoverAt(4, R"({"line":18446744073709551615,"character":9e18})") +
          Asking(5, "textDocument/hover", "3") +
          Changing(2, R"([{"text":1},{"text":"","range":{}}])") +
          Telling("textDocument/didOpen", "null") +
          Telling("textDocument/didClose", R"({"textDocument":{"uri":"u"}})") +
          Changing(3, "[]")),
      ElementsAre("0 ok", "version 1: 0 diagnostics", "1 -32602", "2 -32602",
                  "3 -32602", "4 ok", "5 -32602", "log", "log",
                  "version null: 0 diagnostics", "log"));
}

TEST(ProtocolTest, ChecksABurstOnce) {
  std::string input = Opening();
  for (int version = 2; version <= 50; ++version)
    input += Changing(version, R"([{"text":"e { a = f32[] negate(b) }"}])");
  EXPECT_THAT(Answers(input), ElementsAre("0 ok", "version 50: 1 diagnostics"));
}

// The client writes all before it reads, more than a pipe holds either way.
TEST(ProtocolTest, AnswersWhatCameWhileItWasWriting) {
  int to_server[2];
  int to_client[2];
  ASSERT_EQ(pipe(to_server), 0);
  ASSERT_EQ(pipe(to_client), 0);
  std::thread server([&] {
    Serve(to_server[0], to_client[1], /*strict=*/false);
    close(to_client[1]);
  });
  const std::string id(200000, 'a');
  const std::string request = Framed(Cat(R"({"method":"m","id":")", id, "\"}"));
  const std::string input = request + request + Telling("exit");
  EXPECT_EQ(write(to_server[1], input.data(), input.size()), std::ssize(input));
  size_t received = 0;
  char block[4096];
  for (ssize_t count = 0;
       (count = read(to_client[0], block, sizeof block)) > 0;)
    received += count;
  server.join();
  EXPECT_GT(received, 2 * id.size());
  for (const int end : {to_server[0], to_server[1], to_client[0]}) close(end);
}

TEST(ProtocolTest, CancelsARequestThatWaits) {
  constexpr std::string_view kStart = R"({"line":0,"character":0})";
  EXPECT_THAT(
      Answers(Opening() + HoverAt(1, kStart) + HoverAt(2, kStart) +
              Telling("$/cancelRequest", R"({"id":1})") +
              Telling("$/cancelRequest", R"({"id":"2"})") +
              Telling("$/cancelRequest")),
      ElementsAre("1 -32800", "0 ok", "version 1: 0 diagnostics", "2 ok"));
}

}  // namespace
}  // namespace hlo::lsp
