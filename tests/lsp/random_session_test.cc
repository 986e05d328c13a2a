// Seeded edits and requests at any place. The sanitizers watch the server, and
// the client checks every position that it is given.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/lsp/value.h"
#include "hlo/tests/lsp/test_client.h"
#include "hlo/tests/support/files.h"
#include "hlo/verifier/check.h"

namespace hlo::lsp {
namespace {

constexpr std::string_view kScraps[] = {
    "",      "",       "\n", "\r", "\r\n", "é", "😀",           "\ufeff", "{",
    "}",     "(",      ")",  ",",  "=",    "%", "\"",           "/*",     "//",
    "ROOT ", "ENTRY ", " x", "0",  "[",    "'", "HloModule n\n"};

constexpr std::string_view kRandomMethods[] = {"definition",
                                               "references",
                                               "documentHighlight",
                                               "hover",
                                               "completion",
                                               "documentSymbol",
                                               "foldingRange",
                                               "semanticTokens/range",
                                               "inlayHint",
                                               "prepareRename",
                                               "rename",
                                               "formatting",
                                               "codeAction",
                                               "prepareCallHierarchy"};

class RandomSession {
 public:
  RandomSession(const std::string& text, uint32_t seed)
      : random_(seed),
        client_(text, seed % 2 == 0 ? "utf-8" : "utf-16",
                R"({"documentSymbol":{"hierarchicalDocumentSymbolSupport":true},
                    "publishDiagnostics":{"relatedInformation":true}})") {}

  void Run() {
    for (int round = 0; round < 6; ++round) {
      for (int i = 0; i < 8; ++i) AskSomething();
      for (size_t i = 0; i <= Below(2); ++i) EditSomewhere();
      ASSERT_EQ(client_.server_text(), client_.text());
      CompareDiagnostics();
    }
  }

 private:
  size_t Below(size_t limit) { return random_() % limit; }

  // The nearest that has a position.
  size_t PlaceAtOrBefore(size_t offset) {
    const std::string& text = client_.text();
    offset = std::min(offset, text.size());
    while (offset > 0 && ((text[offset] & 0xC0) == 0x80 ||
                          text.compare(offset - 1, 2, "\r\n") == 0)) {
      --offset;
    }
    return offset;
  }
  size_t AnyPlace() {
    return PlaceAtOrBefore(Below(client_.text().size() + 1));
  }

  void EditSomewhere() {
    const size_t begin = AnyPlace();
    const size_t from = AnyPlace();
    const std::string copied =
        client_.text().substr(from, PlaceAtOrBefore(from + Below(80)) - from);
    client_.Replace(
        begin, PlaceAtOrBefore(begin + Below(2) * Below(20)),
        Below(5) == 0 ? copied : kScraps[Below(std::size(kScraps))]);
  }

  void AskSomething() {
    client_.set_cursor(AnyPlace());
    const std::string_view method =
        kRandomMethods[Below(std::size(kRandomMethods))];
    const Value reply = client_.Request(method, R"(,"newName":"fresh")");
    if (reply["result"].is_absent()) {
      EXPECT_EQ(reply["error"]["code"].Integer(), -32803) << reply.ToString();
    } else if (method == "rename" || method == "formatting") {
      client_.Apply(reply["result"]);
    }
    for (const Value& number : reply["result"]["data"].Items())
      EXPECT_GE(number.Integer(), 0);
    if (!reply["result"]["range"].is_absent())
      client_.Show(reply["result"]["range"]);
    for (const Value& item : reply["result"].Items()) {
      if (!item["range"].is_absent() && method != "definition" &&
          method != "formatting")
        client_.Show(item["range"]);
      if (method != "prepareCallHierarchy") continue;
      for (const char* way : {"incomingCalls", "outgoingCalls"}) {
        client_.Call(internal::Cat("callHierarchy/", way),
                     internal::Cat(R"({"item":)", item.ToString(), "}"));
      }
    }
  }

  void CompareDiagnostics() {
    const std::vector<Value> diagnostics = client_.Diagnostics();
    for (const Value& diagnostic : diagnostics)
      client_.Show(diagnostic["range"]);
    EXPECT_EQ(diagnostics.empty(),
              Check(*Source::FromText(client_.text())).empty())
        << client_.text();
  }

  std::mt19937 random_;
  TestClient client_;
};

bool IsUtf8(std::string_view text) {
  while (const size_t size = internal::Utf8CharacterSize(text))
    text.remove_prefix(size);
  return text.empty();
}

// --gtest_random_seed gives other sessions.
TEST(RandomSessionTest, TheServerKeepsUpWithTheClient) {
  constexpr size_t kLargestInput = 4000;
  auto seed = static_cast<uint32_t>(GTEST_FLAG_GET(random_seed)) * 1000;
  for (const char* folder : {"testdata/round_trip", "testdata/diagnostics"}) {
    for (const std::string& path : test::ListFiles(folder, ".hlo")) {
      const std::string text = test::ReadFile(path);
      if (text.size() > kLargestInput || !IsUtf8(text)) continue;
      SCOPED_TRACE(internal::Cat(path, ", seed ", ++seed));
      RandomSession(text, seed).Run();
    }
  }
}

}  // namespace
}  // namespace hlo::lsp
