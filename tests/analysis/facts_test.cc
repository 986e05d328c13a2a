// The analyses share their facts, and so agree where they once did not.

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::facts_test {
namespace {

using ::testing::ElementsAre;

TEST(Facts, StatsHasTheBytesOfARaggedAllToAllFromTheAnalysis) {
  const Module module = ParseModule(test::ModuleWith(R"(
    sent = f32[1024] parameter(1)
    room = f32[4096] parameter(2)
    n = s32[4] parameter(3)
    r = f32[4096] ragged-all-to-all(sent, room, n, n, n, n), replica_groups={{0,1,2,3}})"))
                            .value();
  EXPECT_EQ(ComputeCommunication(module)->collectives.at(0).bytes, 4096);
  EXPECT_EQ(ComputeStats(module).collectives.at(0).bytes, 4096);
}

TEST(Facts, FindListsACopyUnderTheLineThatItIsBlamedOn) {
  const Module module = ParseModule(test::ModuleWith(R"(
    y = f32[4] negate(x), metadata={source_file="a.py" source_line=7}
    z = f32[4] copy(y))"))
                            .value();
  std::vector<std::string> names;
  for (const auto& found : FindInstructions(module, {.source = "a.py:7"}))
    names.emplace_back(found.instruction.name());
  EXPECT_THAT(names, ElementsAre("y", "z"));
  EXPECT_EQ(ComputeStats(module).source_lines.at(0).count, 2);
}

}  // namespace
}  // namespace hlo::facts_test
