#include "hlo/export/pprof/pprof.h"

#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/report/quantity.h"
#include "protozero/pbf_reader.hpp"

namespace hlo::pprof_test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;

TEST(Pprof, WritesStacksInnermostFirstAndScalesWhatIsTooLarge) {
  const std::string bytes = PrintPprof({
      .metrics = {{"flops"}, {"moved", true}},
      .main_metric = 1,
      .frames = {{"step", "train.py", 3}, {"dot"}},
      .samples = {{{0, 1}, {Quantity(int64_t{1} << 62) * 1000, 7}}},
  });
  std::vector<std::string> strings;
  std::vector<std::vector<int64_t>> lists;
  int64_t default_type = 0;
  for (protozero::pbf_reader profile(bytes); profile.next();) {
    if (profile.tag() == 6) {
      strings.push_back(profile.get_string());
    } else if (profile.tag() == 14) {
      default_type = profile.get_int64();
    } else if (profile.tag() == 2) {
      for (protozero::pbf_reader sample = profile.get_message();
           sample.next();) {
        const auto numbers = sample.get_packed_int64();
        lists.emplace_back(numbers.begin(), numbers.end());
      }
    } else {
      profile.skip();
    }
  }
  EXPECT_EQ(strings.at(0), "");
  EXPECT_EQ(strings.at(default_type), "moved");
  EXPECT_THAT(strings,
              IsSupersetOf({"flops_e3", "bytes", "step", "train.py", "dot"}));
  EXPECT_THAT(lists,
              ElementsAre(ElementsAre(2, 1), ElementsAre(int64_t{1} << 62, 7)));
}

}  // namespace
}  // namespace hlo::pprof_test
