// Finding one's way: jumps, references, calls, the outline and what is painted.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/lsp/uri.h"
#include "hlo/lsp/value.h"
#include "hlo/tests/lsp/test_client.h"

namespace hlo::lsp {
namespace {

using internal::Cat;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr char kCalls[] = R"(HloModule m
%f (x: f32[]) -> f32[] {
  /*é😀*/ ROOT x = f32[] parameter(0)
}
ENTRY e {
  /*😀*/ x = f32[] parameter(0)
  y = f32[] call(/*😀*/%x), to_apply=%f
  ROOT z = call(f32[] x), to_apply=f, control-predecessors={y}
}
)";

// With the cursor after the first `before`.
std::string Marked(std::string text, std::string_view before) {
  return text.insert(text.find(before) + before.size(), "^");
}

std::vector<std::string> ShowAnswer(std::string_view method,
                                    std::string_view text) {
  TestClient client(text);
  return client.ShowEach(client.Ask(method));
}

TEST(NavigationTest, PositionsHoldInEveryEncodingAndWithAnyLineEnd) {
  for (const char* encoding : {"utf-8", "utf-16", "utf-32"}) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      TestClient client(
          "\ufeff" + absl::StrReplaceAll(Marked(kCalls, "call(/*😀*/"),
                                         {{"\n", line_end}}),
          encoding);
      EXPECT_THAT(client.Diagnostics(), IsEmpty());
      EXPECT_THAT(client.ShowEach(client.Ask("definition")),
                  ElementsAre("6:x"));
      EXPECT_THAT(client.ShowEach(client.Ask("references")),
                  ElementsAre("7:x", "8:x"));
    }
  }
}

TEST(NavigationTest, FollowsEveryKindOfName) {
  const auto highlights = [](std::string_view before) {
    return ShowAnswer("documentHighlight", Marked(kCalls, before));
  };
  EXPECT_THAT(highlights("to_apply=%f"), ElementsAre("2:f", "7:f", "8:f"));
  EXPECT_THAT(highlights("%f ("), ElementsAre("2:x", "3:x"));
  EXPECT_THAT(highlights("predecessors={"), ElementsAre("7:y", "8:y"));
  EXPECT_THAT(highlights("param"), IsEmpty());
}

TEST(NavigationTest, WorksAmongErrors) {
  std::string text = "e {\n a = f32[] parameter(0)\n";
  for (int i = 0; i < 30; ++i) text += Cat(" b", i, " = = 1\n");
  text += " c = f32[ add(a, later)\n later = f32[] negate(a)\n";
  EXPECT_THAT(ShowAnswer("definition", Marked(text, "negate(")),
              ElementsAre("2:a"));
  EXPECT_THAT(ShowAnswer("references", Marked(text, "add(")),
              ElementsAre("33:a", "34:a"));
  EXPECT_THAT(ShowAnswer("definition", Marked(text, "add(a, l")),
              ElementsAre("34:later"));
}

TEST(NavigationTest, WorksInLogsStringsAndLaterModules) {
  const std::string marked = Marked(kCalls, "call(f32[] ");
  const auto logged = [](const std::string& text) {
    return "start\n" +
           absl::StrReplaceAll("\n" + text, {{"\n", "\nI01 a.cc:7] "}});
  };
  EXPECT_THAT(ShowAnswer("definition", logged(marked)), ElementsAre("8:x"));
  EXPECT_THAT(
      ShowAnswer("definition", logged(marked.substr(marked.find("  /*é")))),
      ElementsAre("6:x"));
  EXPECT_THAT(ShowAnswer("definition", Cat("auto t = R\"(\n", marked, ")\";")),
              ElementsAre("7:x"));
  EXPECT_THAT(ShowAnswer("references", kCalls + marked),
              ElementsAre("16:x", "17:x"));
}

TEST(NavigationTest, JumpsToTheProgram) {
  const std::string text = R"(HloModule m
FileNames
1 "/no/a b.py"
FunctionNames
1 "f"
FileLocations
1 {file_name_id=1 function_name_id=1 line=7 column=4}
2 {file_name_id=1 function_name_id=1 line=9 column=0}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=2}
e {
  a = f32[] parameter(0), metadata={stack_frame_id=2}
  b = f32[] negate(a), metadata={source_file="old.py" source_line=3}
})";
  const auto target = [&](std::string_view before) {
    const Value to =
        TestClient(Marked(text, before)).Ask("definition").Items().at(0);
    return Cat(*to["uri"].Text(), " ", to["range"]["start"]["line"].ToString(),
               ":", to["range"]["start"]["character"].ToString());
  };
  EXPECT_EQ(target("stack_fr"), "file:///no/a%20b.py 8:0");
  EXPECT_EQ(target("1 {file_loc"), "file:///no/a%20b.py 6:4");
  EXPECT_EQ(target("line=9"), "file:///no/a%20b.py 8:0");
  EXPECT_EQ(target("\"/no"), "file:///no/a%20b.py 0:0");
  EXPECT_EQ(target("old."), "file:///work%20space/old.py 2:0");
}

TEST(NavigationTest, FindsAnotherMachinesFileInTheWorkspace) {
  const std::string folder = ::testing::TempDir() + "workspace";
  std::filesystem::create_directories(folder + "/layers");
  std::ofstream(folder + "/layers/é.py").put('\n');
  EXPECT_EQ(PathOfUri(*UriOfSourceFile("/cloud/job/layers/é.py", "untitled:1",
                                       {folder})),
            folder + "/layers/é.py");
  EXPECT_FALSE(UriOfSourceFile("<stdin>", "untitled:1", {folder}));
  EXPECT_EQ(PathOfUri("file://localhost/a%2x%"), "/a%2x%");
}

TEST(NavigationTest, ListsCallsBothWays) {
  TestClient client(Marked(kCalls, "to_apply=%"));
  const auto follow = [&](std::string_view way, const Value& item) {
    return client
        .Call(Cat("callHierarchy/", way),
              Cat(R"({"item":)", item.ToString(), "}"))["result"]
        .Items();
  };
  const Value callee = client.Ask("prepareCallHierarchy").Items().at(0);
  EXPECT_THAT(follow("outgoingCalls", callee), IsEmpty());
  const Value call = follow("incomingCalls", callee).at(0);
  EXPECT_EQ(client.Show(call["from"]["selectionRange"]), "5:e");
  EXPECT_EQ(client.Show(call["fromRanges"].Items().at(1)), "8:f");
  EXPECT_EQ(follow("outgoingCalls", call["from"]).at(0)["to"].ToString(),
            callee.ToString());
}

std::string OutlineOf(const Value& symbols) {
  std::string text;
  for (const Value& symbol : symbols.Items())
    text +=
        Cat(*symbol["name"].Text(), "(", OutlineOf(symbol["children"]), ")");
  return text;
}

TEST(NavigationTest, OutlinesAsTheClientCan) {
  const auto nested = [](const std::string& text) {
    return OutlineOf(
        TestClient(
            text, "utf-16",
            R"({"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}})")
            .Ask("documentSymbol"));
  };
  EXPECT_EQ(nested(kCalls), "f(x())e(x()y()z())");
  EXPECT_EQ(nested(Cat(kCalls, "HloModule n g { a = f32[] parameter(0) }")),
            "m(f(x())e(x()y()z()))n(g(a()))");
  EXPECT_EQ(OutlineOf(TestClient(kCalls).Ask("documentSymbol")),
            "f()x()e()x()y()z()");
}

TEST(NavigationTest, FoldsUpToTheClosingBrace) {
  std::string folds;
  for (const Value& fold :
       TestClient(Cat(kCalls, "/* a\nb */")).Ask("foldingRange").Items()) {
    folds +=
        Cat(fold["startLine"].ToString(), "-", fold["endLine"].ToString(), " ");
  }
  EXPECT_EQ(folds, "1-2 4-7 9-10 ");
}

TEST(NavigationTest, HintsAtShapesThatAreNotWritten) {
  TestClient client(Marked(kCalls, "ENTRY"));
  std::vector<std::string> hints;
  for (const Value& hint : client.Ask("inlayHint").Items()) {
    hints.push_back(
        Cat(*hint["label"].Text(), " ",
            client.text().substr(client.OffsetOf(hint["position"]), 4)));
  }
  EXPECT_THAT(hints, ElementsAre("f32[] %x),", "f32[] call"));
}

TEST(NavigationTest, PaintsTheTokensOfARange) {
  TestClient client("e { a = f32[] parameter(0) /* x\n^😀 */ b = abs(%a) }");
  std::vector<int64_t> data;
  for (const Value& number : client.Ask("semanticTokens/range")["data"].Items())
    data.push_back(*number.Integer());
  EXPECT_THAT(data, ElementsAre(1, 0, 5, 0, 0,  //
                                0, 6, 1, 4, 1,  //
                                0, 4, 3, 2, 0,  //
                                0, 4, 2, 4, 0));
}

}  // namespace
}  // namespace hlo::lsp
