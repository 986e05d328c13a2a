#include "hlo/analysis/facts/json_reader.h"

#include <cstddef>
#include <string>

#include "gtest/gtest.h"

namespace hlo::internal {
namespace {

TEST(JsonReaderTest, EqualValuesHaveOneText) {
  EXPECT_EQ(ParseJson(R"( {"b": [1.0, 2e1, 0.5], "a": "\u0041"} )").dump(),
            R"({"a":"A","b":[1,20,0.5]})");
  EXPECT_EQ(ParseJson("9007199254740993").dump(), "9007199254740993");
}

TEST(JsonReaderTest, DiscardsWhatIsNotJson) {
  for (const char* text : {"", "{", "{a:1}", "{} {}", "\"\xff\"", "1e999"}) {
    EXPECT_TRUE(ParseJson(text).is_discarded()) << text;
  }
}

TEST(JsonReaderTest, DiscardsWhatNestsTooDeeply) {
  const auto nested = [](size_t depth) {
    return ParseJson(std::string(depth, '[') + std::string(depth, ']'));
  };
  EXPECT_TRUE(nested(kMaxJsonDepth).is_array());
  EXPECT_TRUE(nested(kMaxJsonDepth + 1).is_discarded());
  EXPECT_TRUE(nested(200'000).is_discarded());
}

}  // namespace
}  // namespace hlo::internal
