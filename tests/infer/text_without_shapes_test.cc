// The shapes that XLA gives instructions whose text has none, where operands
// differ in layout, precision or dynamism.

#include <initializer_list>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

// The parameters are p0, p1 and so on.
std::string ShapeGivenTo(std::string_view operation,
                         std::initializer_list<std::string_view> parameters) {
  std::string text = "ENTRY e {\n";
  int number = 0;
  for (const std::string_view shape : parameters) {
    internal::Append(&text, "p", number, " = ", shape, " parameter(", number,
                     ")\n");
    ++number;
  }
  const auto module = ParseModule(internal::Cat(text, "r = ", operation, " }"));
  return module.ok() ? module->entry().root().shape().ToString()
                     : module.status().ToString();
}

TEST(TextWithoutShapes, SelectTakesTheLayoutOfItsPredicate) {
  EXPECT_EQ(ShapeGivenTo("select(p0, p1, p1)",
                         {"pred[2,3]{0,1:E(1)S(1)}", "s4[2,3]{1,0:E(4)}"}),
            "s4[2,3]{0,1:E(4)S(1)}");
  EXPECT_EQ(ShapeGivenTo("select(p0, p1, p1)", {"pred[]", "f32[2,3]{0,1}"}),
            "f32[2,3]{0,1}");
}

TEST(TextWithoutShapes, OnlyNarrowTypesStayPackedThroughABinaryOperation) {
  EXPECT_EQ(ShapeGivenTo("and(p0, p0)", {"s4[2]{0:E(4)}"}), "s4[2]{0:E(4)}");
  EXPECT_EQ(ShapeGivenTo("and(p0, p0)", {"pred[2]{0:E(1)}"}), "pred[2]{0}");
}

TEST(TextWithoutShapes, ConcatenateGoesByItsFirstAndLastPrecision) {
  EXPECT_EQ(ShapeGivenTo("concatenate(p0, p1, p0), dimensions={0}",
                         {"bf16[2]", "f32[2]"}),
            "bf16[6]{0}");
  EXPECT_EQ(ShapeGivenTo("concatenate(p0, p0, p1), dimensions={0}",
                         {"bf16[2]", "f32[2]"}),
            "f32[6]{0}");
}

TEST(TextWithoutShapes, DynamicDimensions) {
  EXPECT_EQ(ShapeGivenTo("topk(p0), k=3", {"f32[<=2,<=8]"}),
            "(f32[<=2,3]{1,0}, s32[<=2,3]{1,0})");
  EXPECT_EQ(ShapeGivenTo(
                "convolution(p0, p1), window={size=3}, dim_labels=b0f_0io->b0f",
                {"f32[1,8,2]", "f32[<=3,2,5]"}),
            "f32[1,<=6,5]{2,1,0}");
  EXPECT_EQ(
      ShapeGivenTo(R"(conditional(p0, p1, p2),
      true_computation={ x = (f32[2,3]{0,1}, s32[<=2]) parameter(0) },
      false_computation={ x = (f32[2,<=3], s32[2]) parameter(0) })",
                   {"pred[]", "(f32[2,3], s32[2])", "(f32[2,3], s32[2])"}),
      "(f32[2,<=3]{0,1}, s32[<=2]{0})");
}

TEST(TextWithoutShapes, ScanGivesATupleIfItsStepDoes) {
  constexpr std::string_view kScan =
      "scan(p0), dimensions={0}, num_carries=0, to_apply={ x = f32[] "
      "parameter(0) ";
  EXPECT_EQ(ShapeGivenTo(internal::Cat(kScan, "}"), {"f32[<=7]"}), "f32[7]{0}");
  EXPECT_EQ(ShapeGivenTo(internal::Cat(kScan, "t = tuple(x) }"), {"f32[7]"}),
            "(f32[7]{0})");
}

}  // namespace
}  // namespace hlo
