#include <cstddef>
#include <cstdint>
#include <fstream>
#include <initializer_list>
#include <ios>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/suggestion.h"
#include "hlo/base/utf8.h"

namespace hlo::internal {
namespace {

Diagnostic ErrorIn(std::string_view text, SourceRange range) {
  return {.source = *Source::FromText(text, "f.hlo"),
          .range = range,
          .message = "m"};
}

TEST(SourceTest, ColumnsCountCharacters) {
  const Source source = *Source::FromText("\ufeffab\r\ngrößer\n");
  EXPECT_EQ(source.PositionAt(4), (SourcePosition{1, 2}));
  EXPECT_EQ(source.PositionAt(13), (SourcePosition{2, 5}));
  EXPECT_EQ(source.PositionAt(1000), (SourcePosition{3, 1}));
  EXPECT_EQ(source.LineAt(4), (SourceRange{3, 5}));
}

TEST(SourceTest, CountsTheColumnsOfALongLine) {
  std::string text = "größer\n";
  for (int i = 0; i < 1000; ++i) text += "层a";
  const Source source = *Source::FromText(text);
  for (uint32_t i = 0; i <= 1000; ++i) {
    EXPECT_EQ(source.PositionAt(9 + 4 * i), (SourcePosition{2, 1 + 2 * i}));
  }
}

TEST(SourceTest, ThreadsReadALargeFileWhole) {
  std::string text(size_t{33} << 20, ' ');
  for (size_t i = 0; i < text.size(); i += 4099)
    text[i] = static_cast<char>(i % 251);
  const std::string path = testing::TempDir() + "/large";
  std::ofstream(path, std::ios::binary) << text << "end";
  EXPECT_TRUE(Source::FromFile(path, /*jobs=*/2).value().text() ==
              text + "end");
}

TEST(SourceTest, SaysWhyAFileCannotBeRead) {
  EXPECT_EQ(Source::FromFile("no/such.hlo").status().code(),
            absl::StatusCode::kNotFound);
  EXPECT_FALSE(Source::FromFile(".").ok());
}

TEST(DiagnosticTest, UnderlinesPastTabsAndControlCharacters) {
  EXPECT_EQ(ErrorIn("\t\033x bad", {4, 7}).ToString(),
            "f.hlo:1:5: error: m [syntax]\n"
            "  \\x1bx bad\n"
            "        ^~~\n");
}

TEST(DiagnosticTest, ClipsALongLine) {
  const std::string line =
      std::string(1 << 20, 'a') + "!" + std::string(500, 'b');
  const std::string text = ErrorIn(line, {1 << 20, (1 << 20) + 1}).ToString();
  EXPECT_LT(text.size(), 400U);
  EXPECT_NE(text.find("aa!bb"), std::string::npos);
}

TEST(EscapingTest, ATerminalGetsOnlyText) {
  EXPECT_EQ(EscapeForTerminal("é\x7f\xc2\x9b\xff\xc0\x80"),
            "é\\x7f\\xc2\\x9b\\xff\\xc0\\x80");
}

TEST(EscapingTest, JsonIsValidWhateverItHolds) {
  std::string text;
  JsonWriter(&text)
      .BeginArray()
      .String("é\"\\\n\x01\xff")
      .Double(-std::numeric_limits<double>::infinity())
      .BeginObject()
      .Key("k")
      .Double(0.1)
      .EndObject()
      .EndArray();
  EXPECT_EQ(text, R"(["é\"\\\n\u0001\u00ff","-inf",{"k":0.1}])");
}

std::string Suggest(std::string_view written) {
  Suggestion suggestion(written);
  for (const char* word : {"add", "multiply", "exponential",
                           "exponential-minus-one", "get-tuple-element"}) {
    suggestion.Consider(word);
  }
  return suggestion.ToClause();
}

TEST(SuggestionTest, FindsSlipsAndAbbreviations) {
  EXPECT_EQ(Suggest("mutliply"), "; did you mean 'multiply'?");
  EXPECT_EQ(Suggest("exp"), "; did you mean 'exponential'?");
  EXPECT_EQ(Suggest("Get_Tuple_Element"),
            "; did you mean 'get-tuple-element'?");
  EXPECT_EQ(Suggest("frobnicate"), "");
}

TEST(PaddedTextTest, WhatFollowsItCountsForNothing) {
  const std::string a = std::string(80, 'a');
  for (size_t size = 0; size <= 40; ++size) {
    const std::string b = a.substr(0, size) + std::string(40, '.');
    const PaddedText left({a.data(), size});
    const PaddedText right({b.data(), size});
    EXPECT_TRUE(left == right) << size;
    EXPECT_EQ(Spelling(left).hash, Spelling(right).hash) << size;
    EXPECT_EQ(right.is_short() ? right.PlacesOf('.') : 0, 0U) << size;
    std::string copy(80, ' ');
    EXPECT_EQ(std::string_view(copy.data(), right.CopyTo(copy.data())),
              a.substr(0, size));
  }
}

TEST(PaddedTextTest, EachOfItsBytesCounts) {
  const std::string a = std::string(80, 'a');
  for (size_t size = 1; size <= 40; ++size) {
    EXPECT_FALSE(PaddedText({a.data(), size}) ==
                 PaddedText({a.data(), size - 1}));
    for (size_t at = 0; at < size; ++at) {
      const std::string b = std::string(a).replace(at, 1, ".");
      const PaddedText right({b.data(), size});
      EXPECT_FALSE(PaddedText({a.data(), size}) == right) << size << " " << at;
      if (right.is_short()) {
        EXPECT_EQ(right.PlacesOf('.'), 1U << at);
      }
    }
  }
}

TEST(SpellingMapTest, KeepsEveryKeyAsItGrows) {
  Arena arena;
  std::vector<PaddedText> keys(5000);
  SpellingMap<size_t> map;
  for (size_t i = 0; i < keys.size(); ++i) {
    keys[i] = arena.CopyText(std::string(i % 50, 'n') + std::to_string(i));
    ASSERT_EQ(map.Insert(Spelling(keys[i]), i), nullptr);
  }
  for (size_t i = 0; i < keys.size(); ++i) {
    ASSERT_EQ(*map.Insert(Spelling(keys[i]), 0), i);
  }
  map.Clear();
  EXPECT_EQ(map.Find(Spelling(keys[0])), nullptr);
}

}  // namespace
}  // namespace hlo::internal
