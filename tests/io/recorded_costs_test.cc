// Holds cost and memory to what XLA said of the programs in
// tools/record_costs.py.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/io/load.h"

namespace hlo::recorded_costs_test {
namespace {

// A `-` is what XLA cannot count.
void ExpectNear(Quantity ours, const std::string& recorded, double share) {
  double theirs = 0;
  if (recorded == "-") return;
  ASSERT_TRUE(absl::SimpleAtod(recorded, &theirs));
  EXPECT_NEAR(ours.ToDouble(), theirs, share * theirs);
}

void ExpectAnswers(const std::vector<std::string>& row) {
  SCOPED_TRACE(row.at(0));
  const LoadedFile file = Load("testdata/costs/" + row[0] + ".txt").value();
  const Module& module = file.modules.at(0);
  const MemoryUse memory =
      ComputeMemory(module, file.companions[0].FindAssignment()).value();
  const int64_t allocated = memory.spaces[0].allocated_bytes.value_or(0);
  ExpectNear(allocated, row.at(1), 0);
  EXPECT_LE(memory.spaces[0].peak_bytes, allocated);
  ExpectNear(memory.spaces[0].peak_bytes, row[1], 0.05);
  const Cost cost = ComputeCost(module).total;
  EXPECT_FALSE(cost.is_lower_bound);
  ExpectNear(cost.matrix_flops, row.at(2), 0);
  // XLA sums in single precision.
  ExpectNear(cost.flops, row.at(3), 1e-6);
  ExpectNear(cost.transcendentals, row.at(4), 1e-6);
  ExpectNear(cost.bytes_accessed, row.at(5), 1e-3);
}

TEST(RecordedCosts, AreOurs) {
  const Source answers = Source::FromFile("testdata/costs/answers.tsv").value();
  const std::vector<std::string> lines =
      absl::StrSplit(std::string(answers.text()), '\n', absl::SkipEmpty());
  ASSERT_GT(lines.size(), 1);
  for (const std::string& line : lines) {
    if (!line.starts_with('#')) ExpectAnswers(absl::StrSplit(line, '\t'));
  }
}

}  // namespace
}  // namespace hlo::recorded_costs_test
