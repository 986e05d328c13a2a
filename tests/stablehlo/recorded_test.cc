// Holds the reader to XLA's translations and MLIR's generic forms, which
// tools/record_answers.py recorded.

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/io/read.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/tests/support/files.h"

namespace hlo::recorded_test {
namespace {

using internal::Cat;
using ::testing::IsSupersetOf;

Module ReadClean(const std::string& path) {
  ParseResult read = Read(Source::FromFile(path).value());
  EXPECT_EQ(read.diagnostics.ToString(), "");
  return std::move(read.modules.at(0));
}

// XLA names callees in its own way, and gives a transposition a layout.
std::string Describe(Instruction instruction) {
  const Shape& shape = instruction.shape();
  std::string text = Cat(instruction.opcode() == Opcode::kTranspose
                             ? shape.ToStringWithoutLayout()
                             : shape.ToString(),
                         " ", instruction.opcode_name());
  for (const Attribute attribute : internal::EffectiveAttributes(instruction)) {
    const ValueKind kind = AttributeKind(attribute.id());
    if (kind != ValueKind::kComputation &&
        kind != ValueKind::kComputationList &&
        attribute.id() != attr::kFrontendAttributes)
      internal::Append(&text, " ", attribute.name(), "=",
                       PrintValue(attribute.value(), PrintOptions::Full()));
  }
  return text;
}

// It leaves out what is unused, and what only moves values about.
std::set<std::string> OperationsOf(const Module& module) {
  std::set<std::string> all;
  for (const Computation computation : module.computations()) {
    for (const Instruction at : computation.instructions()) {
      const bool moves =
          at.opcode() == Opcode::kTuple ||
          at.opcode() == Opcode::kGetTupleElement ||
          at.opcode() == Opcode::kReshape ||
          at.opcode() == Opcode::kBroadcast || at.opcode() == Opcode::kWhile ||
          (at.opcode() == Opcode::kParameter && computation != module.entry());
      if (!moves && (at == computation.root() || !at.users().empty()))
        all.insert(Describe(at));
    }
  }
  return all;
}

std::map<std::string, Quantity> FlopsByLine(const Module& module) {
  std::map<std::string, Quantity> flops;
  for (const auto& group :
       ComputeCost(module, {.by = CostGrouping::kSource}).groups)
    if (group.cost.matrix_flops > 0)
      flops[group.name] = group.cost.matrix_flops;
  return flops;
}

std::string AnswerTo(const std::string& path, std::string_view extension) {
  return Cat("testdata/stablehlo/answers/",
             std::filesystem::path(path).stem().native(), extension);
}

TEST(RecordedStablehlo, HasEachOperationOfXlasTranslation) {
  for (const std::string& path :
       test::ListFiles("testdata/stablehlo", ".mlir")) {
    SCOPED_TRACE(path);
    const Module ours = ReadClean(path);
    const Module theirs = ReadClean(AnswerTo(path, ".txt"));
    EXPECT_EQ(Verify(ours).ToString(), "");
    EXPECT_EQ(ours.entry().root().shape().ToStringWithoutLayout(),
              theirs.entry().root().shape().ToStringWithoutLayout());
    EXPECT_THAT(OperationsOf(ours), IsSupersetOf(OperationsOf(theirs)));
  }
}

TEST(RecordedStablehlo, TheGenericFormGivesTheSameModule) {
  for (const std::string& path :
       test::ListFiles("testdata/stablehlo", ".mlir")) {
    EXPECT_EQ(
        Print(ReadClean(AnswerTo(path, ".mlir")), PrintOptions::Canonical()),
        Print(ReadClean(path), PrintOptions::Canonical()))
        << path;
  }
}

TEST(RecordedStablehlo, NamesTheSameLinesOfPythonAndDonations) {
  const Module ours = ReadClean("testdata/stablehlo/located.mlir");
  const Module theirs = ReadClean("testdata/stablehlo/answers/located.txt");
  EXPECT_EQ(FlopsByLine(ours).size(), 2);
  EXPECT_EQ(FlopsByLine(ours), FlopsByLine(theirs));
  EXPECT_EQ(*ours.Get(attr::kInputOutputAlias),
            *theirs.Get(attr::kInputOutputAlias));
  EXPECT_EQ(ours.entry().parameters()[0].op_name(), "weights['head']");
}

}  // namespace
}  // namespace hlo::recorded_test
