// Writing HLO: diagnostics and their fixes, completion, rename and formatting.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/lsp/value.h"
#include "hlo/tests/lsp/test_client.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::lsp {
namespace {

using internal::Cat;
using test::ModuleWith;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

TEST(Hints, AreTheFindingsOfLint) {
  TestClient client(
      "HloModule m\nENTRY e {\n  x = f32[1024,1024] parameter(0)\n  ROOT y = "
      "f32[1024,1024] negate(x)\n}\n");
  const std::vector<Value> hints = client.Diagnostics();
  ASSERT_EQ(hints.size(), 1);
  EXPECT_EQ(hints[0]["code"].Text(), "missed-donation");
  EXPECT_EQ(hints[0]["severity"].Integer(), 4);
}

TEST(EditingTest, ADiagnosticHasItsCodeAndNotes) {
  TestClient client(ModuleWith("x = f32[4] negate(x)"));
  const Value error = client.Diagnostics().at(0);
  EXPECT_EQ(error["code"].Text(), "redefinition");
  EXPECT_EQ(client.Show(error["range"]), "8:x");
  EXPECT_THAT(error["message"].ToString(), HasSubstr("line 7: first defined"));
  EXPECT_EQ(client.Show(
                error["relatedInformation"].Items().at(0)["location"]["range"]),
            "7:x = f32[4] parameter(0)");
}

TEST(EditingTest, AQuickFixMendsEachKindOfHint) {
  for (const auto& [wrong, right] :
       std::vector<std::pair<const char*, const char*>>{
           {"y = f32[4] negat(x)", "y = f32[4] negate(x)"},
           {"y = f23[4] negate(x)", "y = f32[4] negate(x)"},
           {"yy = abs(x) z = abs(%yyy)", "yy = abs(x) z = abs(%yy)"},
           {"y = call(x), to_apply=sane", "y = call(x), to_apply=same"},
           {"y = compare(x, x), direction=lt",
            "y = compare(x, x), direction=LT"},
           {"y = reverse(x), dimension={0}", "y = reverse(x), dimensions={0}"},
           {"y = abs(x), metadata={op_nam=\"a\"}",
            "y = abs(x), metadata={op_name=\"a\"}"},
           {"y = f32[5] abs(x)", "y = f32[4] abs(x)"},
           {"y = f32[5]{0:S(1)} abs(x)", "y = f32[4]{0:S(1)} abs(x)"},
           {"y = (s32[]) tuple(x, x)", "y = (f32[4], f32[4]) tuple(x, x)"},
           {"y = abs(s32[4] x)", "y = abs(f32[4] x)"},
           {"} g () -> s32[] { k = f32[] constant(0)",
            "} g () -> f32[] { k = f32[] constant(0)"},
       }) {
    TestClient client(ModuleWith(wrong));
    const std::vector<Value> fixes = client.Ask("codeAction").Items();
    ASSERT_EQ(fixes.size(), 1) << wrong;
    EXPECT_THAT(
        client.Ask("codeAction", R"(,"context":{"only":["refactor"]})").Items(),
        IsEmpty());
    EXPECT_EQ(client.Apply(fixes[0]["edit"]), ModuleWith(right));
    EXPECT_THAT(client.Diagnostics(), IsEmpty());
  }
}

std::vector<std::string> Offers(std::string_view text) {
  std::vector<std::string> offers;
  for (const Value& item : TestClient(text).Ask("completion")["items"].Items())
    offers.emplace_back(*item["textEdit"]["newText"].Text());
  return offers;
}

std::vector<std::string> OffersOnLine(std::string_view line) {
  return Offers(ModuleWith(Cat("%w = abs(x)\n", line, "\nROOT r = abs(x)")));
}

TEST(EditingTest, CompletesOpcodesAndTypes) {
  EXPECT_THAT(OffersOnLine("y = ^"), IsSupersetOf({"add", "bf16"}));
  EXPECT_THAT(OffersOnLine("y = (f32[4]{0}, s32[]) all-r^"),
              AllOf(Contains("all-reduce"), Not(Contains("bf16"))));
  EXPECT_THAT(OffersOnLine("y = (f32[4], ^"),
              AllOf(Contains("bf16"), Not(Contains("add"))));
  EXPECT_THAT(OffersOnLine("y = f32[4,^"), IsEmpty());
  EXPECT_THAT(Offers("ENTRY e {\n a = f32[] par^"), Contains("parameter"));
}

TEST(EditingTest, CompletesNamesInScope) {
  EXPECT_THAT(OffersOnLine("y = f32[4] add(x, ^"), ElementsAre("%w", "x"));
  EXPECT_THAT(OffersOnLine("y = add(%^)"), ElementsAre("%w", "%x"));
  EXPECT_THAT(OffersOnLine("y = abs(x), control-predecessors={x, ^}"),
              ElementsAre("%w", "x"));
  EXPECT_THAT(OffersOnLine("y = call(x), to_apply=s^"),
              ElementsAre("same", "less", "sum"));
  EXPECT_THAT(OffersOnLine("y = f32[] constant(^"), IsEmpty());
}

TEST(EditingTest, CompletesAttributesAndValues) {
  EXPECT_EQ(OffersOnLine("y = compare(x, x), ^").at(0), "direction=");
  EXPECT_THAT(OffersOnLine("y = reduce(x, x), dimensions={0},\n  t^"),
              AllOf(IsSupersetOf({"to_apply=", "sharding=", "metadata="}),
                    Not(Contains("dimensions=")), Not(Contains("direction="))));
  EXPECT_THAT(OffersOnLine("y = f32[] sort-start(x), ^"),
              Contains("is_stable="));
  EXPECT_THAT(OffersOnLine("y = compare(x, x), direction=^"),
              ElementsAre("EQ", "NE", "GE", "GT", "LE", "LT"));
  EXPECT_THAT(OffersOnLine("y = dot(x, x), operand_precision={high,^"),
              ElementsAre("default", "high", "highest"));
  EXPECT_THAT(OffersOnLine("y = abs(x), metadata={^"), Contains("op_name="));
  EXPECT_THAT(Offers("HloModule m, ^"), Contains("num_partitions="));
}

TEST(EditingTest, CompletesKeywordsButNothingInProse) {
  EXPECT_THAT(OffersOnLine("R^"), ElementsAre("ROOT"));
  EXPECT_THAT(Offers("e {\n R^\n}"), ElementsAre("ROOT"));
  EXPECT_THAT(Offers(ModuleWith("") + "E^"), Contains("ENTRY"));
  EXPECT_THAT(OffersOnLine("y = add(x, // ^"), IsEmpty());
  EXPECT_THAT(OffersOnLine("y = add(x, /* a^ */"), IsEmpty());
  EXPECT_THAT(OffersOnLine("y = abs(x), metadata={op_name=\"a ^\"}"),
              IsEmpty());
}

std::string Renamed(std::string_view text, std::string_view name) {
  TestClient client(text);
  const Value reply =
      client.Request("rename", Cat(R"(,"newName":)", JsonString(name)));
  return reply["result"].is_absent() ? Cat(*reply["error"]["message"].Text())
                                     : client.Apply(reply["result"]);
}

TEST(EditingTest, RenamesOnlyWhatIsMeant) {
  constexpr char kText[] =
      R"(f (a: f32[]) -> f32[] { %^a = f32[] parameter(0) // a
  b = abs(a), metadata={op_name="a"} }
e { a = f32[] parameter(0) c = call(a), to_apply=f })";
  EXPECT_EQ(Renamed(kText, "%n"),
            absl::StrReplaceAll(
                kText, {{"(a:", "(n:"}, {"^a", "n"}, {"abs(a", "abs(n"}}));
  EXPECT_THAT(Renamed(kText, "ROOT"), HasSubstr("abs(%ROOT)"));
  EXPECT_THAT(Renamed(ModuleWith("^y = abs(x) // CHECK: %y = abs(%x)"), "n"),
              HasSubstr("n = abs(x) // CHECK: %n = abs(%x)"));
  EXPECT_THAT(Renamed(ModuleWith("^y = abs(x) // CHECK: %y\nz = f32["), "n"),
              HasSubstr("// CHECK: %n"));
  EXPECT_EQ(Renamed(kText, "b"), "'f' already has an instruction named 'b'");
  EXPECT_THAT(Renamed(kText, "a b"), HasSubstr("is not a legal name"));
  EXPECT_THAT(Renamed(ModuleWith("y = call(x), to_apply=^same"), "sum"),
              HasSubstr("already a computation"));
  EXPECT_THAT(Renamed(ModuleWith("y = abs(^x) z = f32[ abs(x)"), "n"),
              HasSubstr("y = abs(n) z = f32[ abs(n)"));
  EXPECT_THAT(
      Renamed(R"(t = "HloModule m\nENTRY e {\n ^a = f32[] parameter(0)\n}")",
              "n"),
      HasSubstr("escapes"));
}

TEST(EditingTest, FormatsAndKeepsCommentsAndLineEnds) {
  TestClient client(
      "\ufeff// é\r\ne {\r\na=f32[] parameter(0) // kept\r\n}\r\n");
  EXPECT_TRUE(client.Ask("formatting").is_null());
  client.Replace(client.text().find('='), client.text().find('='), " ");
  EXPECT_EQ(client.Apply(client.Ask("formatting")),
            "\ufeffHloModule module_e, "
            "entry_computation_layout={(f32[])->f32[]}\r\n\r\n"
            "// é\r\nENTRY %e (a: f32[]) -> f32[] {\r\n"
            "  ROOT %a = f32[] parameter(0)  // kept\r\n}\r\n\r\n");
  EXPECT_EQ(client.Ask("formatting").ToString(), "[]");
  EXPECT_TRUE(TestClient(ModuleWith("") + "HloModule half, ")
                  .Ask("formatting")
                  .is_null());
  EXPECT_THAT(
      TestClient("A title\n" + ModuleWith("")).Request("formatting").ToString(),
      HasSubstr("would lose the text around"));
}

}  // namespace
}  // namespace hlo::lsp
