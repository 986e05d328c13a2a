#include "hlo/report/report.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/report/amount.h"

namespace hlo::report_test {
namespace {

using ::testing::HasSubstr;

Report Buffers(size_t top) {
  const std::vector<std::string> names = {"a_fusion_with_a_very_long_name.12",
                                          "b\x1b", "c"};
  return {.title = "m",
          .figures = {{"peak", Value::Bytes(2048)}},
          .notes = {"It is a guess."},
          .tables = {Table::Of(
              "rows", "Buffers", names, top, [](const std::string& name) {
                return Record{{"bytes", "size", Value::Bytes(1024)},
                              {"only_json", true},
                              {"", "name", Value::Name(name)}};
              })}};
}

TEST(Report, RendersOneTableAsTextAndAsJson) {
  EXPECT_EQ(Buffers(2).ToString(), R"(m
  It is a guess.

Buffers
     size  name
  1.0 KiB  a_fusion_with_a_very_long_name.12
  1.0 KiB  b\x1b
  and 1 more
)");
  EXPECT_EQ(Buffers(1).ToJson(),
            R"({"peak":2048,"rows":[{"bytes":1024,"only_json":true}]})");
}

TEST(Report, ClipsANameOnlyAsFarAsTheWidthNeeds) {
  EXPECT_EQ(Buffers(0).ToString(44), Buffers(0).ToString());
  EXPECT_THAT(Buffers(0).ToString(31),
              HasSubstr("\n  1.0 KiB  a_fusion...g_name.12\n"));
  EXPECT_EQ(Buffers(0).ToString(20), Buffers(0).ToString());
}

TEST(Amount, KeepsItsDoubtThroughArithmetic) {
  EXPECT_EQ((Amount(3) * 4 + 1).Exactly(), 13);
  EXPECT_EQ(Amount::AtLeast(3) * 4 + 1, Amount::AtLeast(13));
  EXPECT_EQ((Amount::Unknown() * 0).Exactly(), 0);
  const Amount large = int64_t{1} << 62;
  EXPECT_FALSE((large * large).is_lower_bound());
  EXPECT_EQ((large * large).Exactly(), std::nullopt);
  EXPECT_TRUE((large * large * large).is_lower_bound());
}

TEST(Value, NeverShowsWhatIsUnknownAsExact) {
  EXPECT_EQ(Value::Bytes(Amount::AtLeast(2048)).ToString(), ">= 2.0 KiB");
  EXPECT_EQ(Value::Bytes(Amount::Unknown()).ToString(), "?");
  EXPECT_EQ(Value(std::optional<int64_t>()).ToString(), "?");
  EXPECT_EQ(Value(std::optional<int64_t>()).ToJson(), "null");
}

}  // namespace
}  // namespace hlo::report_test
