// A program as it was written for release 0.1.0. Add to it, and adapt it only
// by a step that the changelog gives.

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/base/version.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/export/dot/dot.h"
#include "hlo/export/json/json.h"
#include "hlo/hlo.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/parser/parser.h"
#include "hlo/passes/extract.h"
#include "hlo/passes/upgrade.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/transforms.h"
#include "hlo/shape/validate.h"
#include "hlo/testing/matchers.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/verifier.h"

namespace {

using ::testing::HasSubstr;

constexpr std::string_view kReleasedText = R"(HloModule m
ENTRY main {
  x = f32[2,3] parameter(0)
  one = f32[] constant(1)
  ROOT sum = f32[2,3] add(x, one)
})";

TEST(ReleasedTest, Shapes) {
  const hlo::Shape shape = hlo::ParseShape("f32[2,3]").value();
  EXPECT_EQ(hlo::ByteSize(shape).value(), 24);
  EXPECT_EQ(hlo::ElementTypeName(shape.element_type()), "f32");
  EXPECT_TRUE(hlo::Compatible(shape, hlo::ParseShape("f32[2,3]{0,1}").value()));
  EXPECT_TRUE(hlo::IsPermutation(shape.layout().minor_to_major));
}

TEST(ReleasedTest, ChecksEditsAndPasses) {
  const hlo::Source source = hlo::Source::FromText(kReleasedText).value();
  EXPECT_FALSE(hlo::Check(source).ok());
  hlo::Module module = hlo::ParseModule(kReleasedText).value();
  EXPECT_TRUE(hlo::Upgrade(module).ok());
  EXPECT_TRUE(hlo::Verify(module).ok());

  hlo::Editor editor(module);
  const hlo::Instruction negated =
      editor
          .AddInstruction(module.entry(), hlo::Opcode::kNegate,
                          {module.entry().root()})
          .value();
  EXPECT_TRUE(editor.SetRoot(negated).ok());
  EXPECT_EQ(hlo::ExtractInstruction(negated).value().instruction_count(), 2);
  EXPECT_THAT(hlo::Print(module, hlo::PrintOptions::Short()),
              HasSubstr("f32[2,3]{1,0} negate(sum)"));
  EXPECT_THAT(hlo::Print(module), hlo::IsEquivalentHlo(hlo::Print(
                                      module, hlo::PrintOptions::Full())));
}

TEST(ReleasedTest, AnalysesAndExports) {
  const hlo::Module module = hlo::ParseModule(kReleasedText).value();
  const hlo::ModuleDiff diff =
      hlo::Diff(module, module, {.compare_metadata = true});
  EXPECT_TRUE(diff.empty());
  EXPECT_EQ(diff.ToString(), "");
  EXPECT_TRUE(hlo::IsEquivalent(module, module));
  EXPECT_EQ(hlo::FindInstructions(module, {.min_bytes = 24}).size(), 2);
  EXPECT_EQ(hlo::ComputeStats(module).parameter_bytes, 24);
  EXPECT_THAT(hlo::PrintDot(module.entry()), HasSubstr("digraph"));
  EXPECT_THAT(hlo::PrintJson(module), HasSubstr(R"("name":"sum")"));
}

}  // namespace
