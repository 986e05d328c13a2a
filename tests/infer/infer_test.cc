// What InferShape gives without a declared result. The rules' errors are tested
// through the verifier, in testdata/verifier/.

#include "hlo/infer/infer.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/validate.h"
#include "hlo/tests/shape/random_shapes.h"

namespace hlo {
namespace {

constexpr std::string_view kOperands = R"(
sum {
  x = f32[] parameter(0)
  y = f32[] parameter(1)
  ROOT r = f32[] add(x, y)
}
step {
  x = f32[6] parameter(0)
  carry = f32[6] parameter(1)
  ROOT r = (f32[6], f32[6]) tuple(x, carry)
}
same { ROOT x = f32[4,6]{0,1:T(3)} parameter(0) }
ENTRY main {
  tiled = f32[4,6]{0,1:T(2)S(1)} parameter(0)
  half = bf16[4,6]{0,1} parameter(1)
  z = c64[4,6]{0,1} parameter(2)
  mask = pred[4,6]{0,1} parameter(3)
  zero = f32[] parameter(4)
  i = s32[] parameter(5)
  v = f32[6] parameter(6)
  bounded = f32[<=4,6]{0,1} parameter(7)
  unbounded = f32[?,6]{0,1} parameter(8)
  packed = s4[4,6]{0,1:E(4)} parameter(9)
  cube = f32[2,3,4]{0,2,1} parameter(10)
  kernel = f32[3,4,5] parameter(11)
  rows = s32[3,1] parameter(12)
  ROOT r = )";

struct Example {
  std::string_view instruction;
  std::string_view shape;  // As XLA infers it.
};

constexpr Example kExamples[] = {
    {"abs(tiled)", "f32[4,6]{0,1:T(2)S(1)}"},
    {"real(z)", "f32[4,6]{0,1}"},
    {"add(half, tiled)", "f32[4,6]{0,1}"},
    {"add(tiled, bounded)", "f32[<=4,6]{0,1:T(2)S(1)}"},
    {"add(unbounded, bounded)", "f32[<=4,6]{1,0}"},
    {"add(zero, tiled)", "f32[4,6]{1,0}"},
    {"compare(packed, packed), direction=LT", "pred[4,6]{0,1}"},
    {"complex(tiled, tiled)", "c64[4,6]{0,1:T(2)S(1)}"},
    {"select(mask, half, bounded)", "f32[<=4,6]{0,1}"},
    {"clamp(tiled, half, tiled)", "bf16[4,6]{0,1}"},
    {"broadcast(bounded), dimensions={3}", "f32[3,<=4,6]{2,1,0}"},
    {"concatenate(half, bounded), dimensions={0}", "f32[<=8,6]{1,0}"},
    {"concatenate(tiled, unbounded), dimensions={1}", "f32[4,12]{1,0}"},
    {"convolution(cube, kernel), window={size=3}, dim_labels=b0f_0io->f0b",
     "f32[5,1,2]{2,1,0}"},
    {"dot(half, tiled), lhs_contracting_dims={0}, rhs_contracting_dims={0}",
     "f32[6,6]{1,0}"},
    {"fft(tiled), fft_type=RFFT, fft_length={6}", "c64[4,4]{0,1:T(2)S(1)}"},
    {"fft(z), fft_type=IRFFT, fft_length={10}", "f32[4,10]{0,1}"},
    {"gather(tiled, rows), offset_dims={1}, collapsed_slice_dims={0}, "
     "start_index_map={0}, index_vector_dim=1, slice_sizes={1,6}",
     "f32[3,6]{1,0}"},
    {"map(bounded, bounded), dimensions={0,1}, to_apply=sum",
     "f32[<=4,6]{1,0}"},
    {"pad(half, zero), padding=1_1x0_0", "f32[6,6]{1,0}"},
    {"reduce(half, zero), dimensions={0}, to_apply=sum", "f32[6]{0}"},
    {"reduce-window(tiled, zero), window={size=1x2}, to_apply=sum",
     "f32[4,5]{1,0}"},
    {"scan(tiled, v), dimensions={0}, num_carries=1, to_apply=step",
     "(f32[4,6]{1,0}, f32[6]{0})"},
    {"set-dimension-size(tiled, i), dimensions={0}",
     "f32[<=4,6]{0,1:T(2)S(1)}"},
    {"topk(bounded), k=2", "(f32[<=4,2]{1,0}, s32[<=4,2]{1,0})"},
    {"transpose(cube), dimensions={1,0,2}", "f32[3,2,4]{1,2,0}"},
    {"tuple(half, i)", "(bf16[4,6]{0,1}, s32[])"},
    {"call(tiled), to_apply=same", "f32[4,6]{0,1:T(3)}"},
    {"batch-norm-training(tiled, v, v), epsilon=1, feature_index=1",
     "(f32[4,6]{0,1:T(2)S(1)}, f32[6]{0}, f32[6]{0})"},
    {"replica-id()", "u32[]"},
};

TEST(InferShape, GivesTheShapesThatTextLeavesOut) {
  for (const auto& [instruction, shape] : kExamples) {
    const auto module =
        ParseModule(std::string(kOperands).append(instruction) + "\n}");
    ASSERT_TRUE(module.ok()) << module.status();
    EXPECT_EQ(module->entry().root().shape().ToString(), shape) << instruction;
  }
}

// The shape, or else the error.
std::string Outcome(const absl::StatusOr<Shape>& shape) {
  return shape.ok() ? shape->ToStringWithoutLayout()
                    : std::string(shape.status().message());
}

TEST(InferShape, TakesOnlyWhatIsFreeFromTheDeclaredResult) {
  const Shape matrix = *ParseShape("f32[4,6]");
  EXPECT_EQ(Outcome(InferShape(Opcode::kReshape, {matrix})),
            "the result of reshape does not follow from its operands");
  EXPECT_EQ(Outcome(InferShape(Opcode::kReshape, {matrix}, {},
                               *ParseShape("s8[24]"))),
            "f32[24]");
  EXPECT_EQ(Outcome(InferShape(Opcode::kConvert, {matrix}, {},
                               *ParseShape("s8[24]"))),
            "s8[4,6]");
}

TEST(InferShape, CountsShardsByTheGroups) {
  const Attributes attributes =
      Attributes()
          .Set(attr::kDimensions, {0})
          .Set(attr::kReplicaGroups, *ParseReplicaGroups("[2,3]<=[6]"));
  EXPECT_EQ(Outcome(InferShape(Opcode::kAllGather, {*ParseShape("f32[4]")},
                               attributes)),
            "f32[12]");
}

TEST(InferShape, RefusesWhatNoTextCouldSay) {
  const Shape vector = *ParseShape("f32[4]");
  EXPECT_EQ(Outcome(InferShape(Opcode::kAdd, {vector})),
            "add takes 2 operands, not 1");
  EXPECT_EQ(Outcome(InferShape(Opcode::kReverse, {vector})),
            "reverse needs the attribute dimensions");
  EXPECT_EQ(Outcome(InferShape(Opcode::kReverse, {vector},
                               Attributes().SetValue(attr::kDimensions, true))),
            "the value of dimensions is not of a kind that reverse takes");
  EXPECT_EQ(Outcome(InferShape(Opcode::kUnknown, {})),
            "an unknown opcode has no shape rule");
  EXPECT_FALSE(InferShape(Opcode::kNegate,
                          {internal::UncheckedArray(ElementType::kF32, {-3})})
                   .ok());
  const Shape huge = *ParseShape("s8[9000000000000000000]");
  EXPECT_EQ(Outcome(InferShape(Opcode::kConcatenate, {huge, huge},
                               Attributes().Set(attr::kDimensions, {0}))),
            "the result of concatenate is too large");
}

// Makes small arguments, most of them near enough to right to get deep into a
// rule, with an extreme number now and then.
class RandomArguments {
 public:
  explicit RandomArguments(const Module& callees) : callees_(callees) {}

  int64_t Below(size_t limit) {
    return random_.Below(static_cast<int64_t>(limit));
  }

  Shape AnyShape() {
    if (random_.OneIn(8)) return random_.Next();
    DimensionVector sizes(Below(4));
    for (int64_t& size : sizes) size = random_.OneIn(10) ? Number() : 2;
    return internal::UncheckedArray(
        random_.OneIn(4) ? ElementType::kS32 : ElementType::kF32, sizes);
  }

  Attributes AttributesOf(Opcode opcode) {
    Attributes attributes;
    for (const internal::AttributeUse use : internal::SchemaOf(opcode).uses()) {
      if (!use.is_required() && random_.OneIn(2)) continue;
      internal::VisitKind(
          AttributeKind(use.id), [&]<typename T>(std::type_identity<T>) {
            if constexpr (std::is_same_v<T, Computation>) {
              attributes.SetValue(use.id, callees_.computations()[Below(3)]);
            } else {
              T value = {};
              Fill(value);
              attributes.SetValue(use.id, value);
            }
          });
    }
    return attributes;
  }

 private:
  int64_t Number() {
    using Limits = std::numeric_limits<int64_t>;
    constexpr int64_t kExtremes[] = {-1, Limits::min(), Limits::max(),
                                     int64_t{1} << 40};
    return random_.OneIn(10) ? kExtremes[Below(4)] : Below(3);
  }

  void Fill(int64_t& value) { value = Number(); }
  void Fill(SliceRange& value) { value = {Number(), Number(), Number()}; }
  void Fill(PaddingDimension& value) { value = {Number(), Number(), Number()}; }
  void Fill(WindowDimension& value) {
    value = {Number(), Number(), Number(), Number(), 1, Number()};
  }
  void Fill(DimensionLabels& value) {
    value = {0, Number(), {}, 0, 1, {}, 1, 0, {}};
  }
  void Fill(SparsityConfig& value) { value.rhs = {1, Number(), Number(), 1}; }
  template <typename T>
  void Fill(T& value) {
    if constexpr (internal::SpelledEnum<T>) {
      value = static_cast<T>(Below(internal::SpellingsOf(value).words.size()));
    } else if constexpr (std::is_same_v<T, IntList> ||
                         std::is_same_v<T, SliceRanges> ||
                         std::is_same_v<T, Padding> ||
                         std::is_same_v<T, Window>) {
      value.resize(Below(3));
      for (auto& element : value) Fill(element);
    }
  }

  const Module& callees_;
  test::RandomShapes random_ = test::RandomShapes(/*seed=*/1);
};

TEST(InferShape, GivesAValidShapeOrAnErrorForAnyArguments) {
  const auto callees = ParseModule(std::string(kOperands) + "tuple() }");
  ASSERT_TRUE(callees.ok()) << callees.status();
  RandomArguments random(*callees);
  for (const Opcode opcode : AllOpcodes()) {
    const internal::Arity arity = internal::InfoOf(opcode).arity;
    for (int round = 0; round < 300; ++round) {
      std::vector<Shape> operands(arity.least +
                                  (arity.is_variadic ? random.Below(4) : 0));
      for (Shape& operand : operands) operand = random.AnyShape();
      const Attributes attributes = random.AttributesOf(opcode);
      const auto shape =
          round % 2 == 0
              ? InferShape(opcode, operands, attributes)
              : InferShape(opcode, operands, attributes, random.AnyShape());
      ASSERT_TRUE(shape.ok() ? ValidateShape(shape->WithDefaultLayout()).ok()
                             : !shape.status().message().empty())
          << OpcodeName(opcode) << " gave " << Outcome(shape);
    }
  }
}

}  // namespace
}  // namespace hlo
