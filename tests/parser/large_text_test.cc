// A large text is searched and mapped only in part, and must read as it would
// in full.

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/parser/pasted/abridgement.h"

namespace hlo::internal::large_text_test {
namespace {

using ::testing::HasSubstr;

// Its three computations are each long enough for a gap.
std::string LargeModule() {
  std::string text = "HloModule m\n";
  for (const char* name : {"a", "b", "ENTRY c"}) {
    const char id = std::string_view(name).back();
    Append(&text, "\n", name, " {\n  ", id, "0 = f32[2] parameter(0)\n");
    for (int i = 1; i < 700; ++i)
      Append(
          &text, "  ", id, i, " = f32[2] abs(", id, i - 1,
          "), "
          "metadata={op_name=\"a/long/scope/that/makes/this/line/a/long/one/",
          i, "\"}\n");
    text += "}\n";
  }
  return text;
}

std::string Replaced(std::string_view from, std::string_view to) {
  return absl::StrReplaceAll(LargeModule(), {{ToAbsl(from), ToAbsl(to)}});
}

std::string Prefixed(std::string_view text, std::string_view prefix) {
  return absl::StrReplaceAll(Cat("\n", text), {{"\n", Cat("\n", prefix)}});
}

std::string Outcome(const ParseResult& result) {
  std::string text = result.diagnostics.ToString();
  for (const Module& module : result.modules) {
    if (result.ok()) text += Print(module);
  }
  return text;
}

TEST(Abridgement, KeepsTheEndsAndWhatIsNearTrouble) {
  const Source whole = *Source::FromText(LargeModule());
  const auto trouble = static_cast<uint32_t>(whole.text().find("b350 = "));
  const Abridgement abridgement(whole, {trouble});
  const std::string_view text = abridgement.text().text();
  EXPECT_LT(text.size(), 2000);
  EXPECT_TRUE(text.starts_with("HloModule m\n") &&
              text.ends_with("699\"}\n}\n"));
  EXPECT_EQ(abridgement.OffsetInWhole(text.find("b350 = ")), trouble);
  EXPECT_EQ(abridgement.Restored(text).text(), whole.text());
}

TEST(LargeText, ABriefSearchFindsWhatAWholeOneDoes) {
  const std::string module = LargeModule();
  const std::string in_log =
      Cat("Compiling took 41 s\n", module, "Step 1: loss 3.2\n");
  const std::string typo = Replaced("b350 = ", "b350 == ");
  const std::string nested = absl::StrReplaceAll(
      in_log, {{"a1 = f32[2] abs(a0)",
                "a1 = f32[2] call(a0), to_apply={\n  p = f32[2] parameter(0)\n "
                " q = f32[2] abs(p)\n  r = f32[2] abs(q)\n}"}});
  const struct {
    std::string text;
    bool is_read;
  } cases[] = {
      {in_log, true},
      {Cat(module, "It's done {\"loss\": 3}\n", module), true},
      {Prefixed(in_log, "[pod 7] 12:00:01 "), true},
      {Cat(Prefixed(module, "(A pid=1) "), Prefixed(module, "E   ")), true},
      {absl::StrReplaceAll(
           Prefixed(module, "> "),
           {{">   b350 = ", "Another logger was here\n>   b350 = "}}),
       true},
      {absl::StrReplaceAll(in_log, {{"b350 = ", "\x1B[1mb350\x1B[0m = "}}),
       true},
      {Cat("text = \"\"\"\n", Replaced("one/350", R"(\\"one\\")"), "\"\"\"\n"),
       true},
      {nested, true},
      {typo, false},
      {Cat("Compiling\n", typo), false},
      {Prefixed(typo, "[pod 7] "), false},
      {Replaced("\nb {", "\nb (x: f32[) -> f32[2] {"), false},
      {Replaced("b350 = ", "Not a part of it\n  b350 = "), false},
      {Replaced("\nb {", "\nNot a part of it\nb {"), false},
      {Replaced("\na {", "\nFileNames\n1 oops\n\na {"), false},
      {Cat(nested, "// -----\n", module.substr(module.find("a {"))), true},
      {Replaced("b350 = ", "\x01 b350 = "), false},
      {module.substr(0, module.size() / 2), false},
  };
  for (const auto& each : cases) {
    SCOPED_TRACE(&each - cases);
    const Source source = *Source::FromText(each.text);
    const ParseResult result = ParseKeepingDamagedModules(source, {});
    EXPECT_EQ(result.ok(), each.is_read) << result.diagnostics.ToString();
    EXPECT_TRUE(Outcome(result) == Outcome(ParseWithWholeSearch(source, {})))
        << result.diagnostics.ToString();
  }
}

TEST(LargeText, AMapOfCommentsPrintsAsAWholeMapDoes) {
  for (const std::string& text : {
           Cat("// First.\n", LargeModule(), "// Last.\n"),
           Replaced("  b350 = ", "\n  // Above.\n  b350 = "),
           Replaced("abs(b350)", "abs(/* Inside. */ b350)"),
           Replaced("\n  b350 = ", " // Beside.\n  b350 = "),
           Replaced("}\n}\n", "}\n// Below.\n} // After.\n"),
           Replaced("abs(b350)",
                    "abs(b350),\n  backend_config={a://b\n} /* Real. */"),
           Replaced("abs(b350)",
                    "custom-call(b350), custom_call_target='\"' /* Real. */"),
       }) {
    const MappedModule whole = ParseModuleWithMap(text).value();
    const ParseResult sparse =
        Parse(*Source::FromText(text), {.maps_comments = true});
    ASSERT_EQ(sparse.source_maps.size(), 1);
    EXPECT_EQ(sparse.source_maps[0].comments().size(),
              whole.map.comments().size());
    EXPECT_TRUE(PrintWithComments(sparse.modules[0], sparse.source_maps[0]) ==
                PrintWithComments(whole.module, whole.map));
  }
}

TEST(LargeText, OnlyWhatIsNearACommentIsMapped) {
  const auto parse = [](const std::string& text) {
    return Parse(*Source::FromText(text), {.maps_comments = true});
  };
  EXPECT_TRUE(parse(Replaced("a/long", "gs://long")).source_maps.empty());
  const ParseResult commented = parse(Cat("// First.\n", LargeModule()));
  EXPECT_LT(commented.source_maps.at(0).nodes().size(), 50);
  EXPECT_THAT(PrintMinimal(commented.modules[0], commented.source_maps[0])
                  .status()
                  .ToString(),
              HasSubstr("only of comments"));
}

}  // namespace
}  // namespace hlo::internal::large_text_test
