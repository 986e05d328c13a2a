// Element types, layouts, shapes and paths as values: text, equality,
// relations.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "gtest/gtest.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/validate.h"
#include "hlo/tests/shape/examples.h"

namespace hlo::test {
namespace {

using enum ElementType;

TEST(ElementTypeTest, NamesAndClassesAgreeWithTheTable) {
  for (const ElementType type : AllElementTypes()) {
    const std::string name(ElementTypeName(type));
    SCOPED_TRACE(name);
    EXPECT_EQ(ElementTypeFromName(name), type);
    EXPECT_EQ(ElementTypeFromName(name + "x"), std::nullopt);
    EXPECT_EQ(IsArrayType(type), BitWidth(type) > 0);
    EXPECT_EQ(IsSignedIntegral(type), name[0] == 's');
    EXPECT_EQ(IsUnsignedIntegral(type), name[0] == 'u');
    EXPECT_EQ(IsFloating(type), name[0] == 'f' || type == kBF16);
    const FloatFormat* format = FloatFormatOf(type);
    ASSERT_EQ(format != nullptr, IsFloating(type));
    if (format == nullptr) continue;
    EXPECT_EQ(format->has_sign + format->exponent_bits + format->mantissa_bits,
              BitWidth(type));
  }
  for (const char* name : {"", "f", "F32", "f33", "\xff\xff"})
    EXPECT_FALSE(ElementTypeFromName(name));
  EXPECT_EQ(FloatFormatOf(kF64)->bias, 1023);
  EXPECT_EQ(ComplexComponentType(kC128), kF64);
  EXPECT_EQ(ByteWidth(kS4), 1);
}

TEST(ShapeTest, MakersAndText) {
  const Shape scalar = F32({});
  EXPECT_EQ(
      "", Mismatches({
              {MakeScalarShape(kPred), "pred[]"},
              {MakeArrayShape(kF32, {2, kAny}), "f32[2,?]{1,0}"},
              {MakeArrayShape(kF32, {8, 3}, Order({0, 1}), {true, false}),
               "f32[<=8,3]{0,1}"},
              {MakeArrayShape(kF32, {}, Tiled({}, {256})), "f32[]{:T(256)}"},
              {MakeDenseShape(kS8, {2, 3}, {0, 1}), "s8[2,3]{0,1}"},
              {MakePaddedShape(kS8, {2}, {0}, {4}), "s8[2]{0}"},
              {MakeSparseShape(kF32, {40, 50}, 10), "f32[40,50]sparse{10}"},
              {MakeBufferShape(F32({2})), "b(f32[2]{0})"},
              {MakeTupleShape({Shape(), MakeTokenShape(), MakeOpaqueShape()}),
               "((), token[], opaque[])"},
              {MakeTupleShape(std::vector(6, scalar)),
               "(f32[], f32[], f32[], f32[], f32[], /*index=5*/f32[])"},
              {MakeScalarShape(kToken),
               "an array cannot hold tuples, tokens, opaques or buffers"},
              {MakeArrayShape(kF32, {2}, {.format = LayoutFormat::kNone}),
               "an array's layout must be dense or sparse"},
              {MakeArrayShape(kF32, {2}, Order({0}), {true, true}),
               "the rank is 1, but `dynamic` has length 2"},
              {MakeBufferShape(Shape()), "b(()): a buffer must hold an array"},
              {MakeTupleShape({F32({-1})}),
               "f32[-1]{0}: dimension 0 has a negative size"},
          }));
}

// Each differs from the others in one member.
std::vector<Layout> DifferentLayouts() {
  return {{},
          {.format = LayoutFormat::kNone},
          Sparse(10),
          Sparse(20),
          Order({0}),
          {.padded_dimensions = {3}},
          {.padding_value = PaddingValue::kOne},
          Tiled({}, {2}),
          Tiled({}, {4}),
          {.tail_padding_alignment = 2},
          {.index_type = kU8},
          {.pointer_type = kU8},
          {.element_size_in_bits = 4},
          {.memory_space = 1},
          {.split_configs = {{0, {1}}}},
          {.physical_shape = std::make_shared<Shape>(F32({1}))},
          {.physical_shape = std::make_shared<Shape>(F32({2}))},
          {.dynamic_shape_metadata_prefix_bytes = 8},
          {.dimension_levels = {DimensionLevel()}},
          {.unknown_fields = {"Q(3)"}}};
}

TEST(LayoutTest, EveryMemberCountsForEquality) {
  const std::vector<Layout> a = DifferentLayouts();
  const std::vector<Layout> b = DifferentLayouts();
  for (size_t i = 0; i < a.size(); ++i) {
    EXPECT_EQ(absl::HashOf(a[i]), absl::HashOf(b[i]));
    for (size_t j = 0; j < b.size(); ++j)
      EXPECT_EQ(a[i] == b[j], i == j) << a[i] << b[j];
  }
}

TEST(LayoutTest, FieldsPrintInOrder) {
  const Layout layout = {
      .minor_to_major = {1, 0},
      .tiles = {{{Tile::kCombine, 8}}, {{2, 1}}},
      .tail_padding_alignment = 4,
      .index_type = kU8,
      .pointer_type = kU16,
      .element_size_in_bits = 4,
      .memory_space = 1,
      .split_configs = {{0, {1, 2}}, {1, {3}}},
      .physical_shape = std::make_shared<Shape>(F32({9})),
      .dynamic_shape_metadata_prefix_bytes = 8,
      .dimension_levels = {{},
                           {DimensionLevel::Kind::kCompressed, false, false}},
      .unknown_fields = {"Q(3)"}};
  EXPECT_EQ(layout.ToString(),
            "{1,0:D(D,C+~)T(*,8)(2,1)L(4)#(u8)*(u16)E(4)S(1)SC(0:1,2)(1:3)P("
            "f32[9]{0})M(8)Q(3)}");
  EXPECT_EQ(MakeTokenShape().layout().ToString(), "invalid{}");
}

TEST(ShapeTest, IsAValue) {
  Shape shape = Bounded({2, 3}, {false, false});
  EXPECT_EQ(shape, F32({2, 3}));
  EXPECT_NE(shape, F32({2, 3}, Order({0, 1})));
  EXPECT_NE(shape, Bounded({2, 3}, {true, false}));
  EXPECT_NE(Tuple({shape}), Buffer(shape));
  const Shape moved = std::move(shape);
  EXPECT_EQ(moved.rank(), 2);
  // NOLINTNEXTLINE(bugprone-use-after-move): its value is promised.
  EXPECT_EQ(shape, Tuple({}));
  shape = Tuple({moved});
  shape = shape.tuple_shapes()[0];
  EXPECT_EQ(shape.identity(), moved.identity());
}

TEST(ShapeTest, ChangedCopies) {
  const Shape shape =
      Tuple({Bounded({8, kAny}, {true}), Buffer(F32({2, 3}, Order({0, 1}))),
             MakeTokenShape()});
  EXPECT_EQ(shape.WithElementType(kS8).ToString(),
            "(s8[<=8,?]{1,0}, b(s8[2,3]{0,1}), token[])");
  EXPECT_EQ(shape.WithDefaultLayout().WithStaticDimensions().ToString(),
            "(f32[8,?]{1,0}, b(f32[2,3]{1,0}), token[])");
  EXPECT_EQ(shape.WithElementType(kToken), shape);
  EXPECT_EQ(shape.WithLayout(Order({0})), shape);
  EXPECT_EQ(Buffer(F32({2})).WithLayout(Sparse(1)).ToString(),
            "b(f32[2]sparse{1})");
}

TEST(ShapeTest, NestingIsLimited) {
  Shape deep = F32({});
  for (int i = 0; i < Shape::kMaxDepth; ++i) deep = Tuple({deep});
  EXPECT_EQ(Show(ValidateShape(deep)), "ok");
  EXPECT_EQ(Show(MakeTupleShape({deep})),
            "the shape is nested more than 256 deep");

  Shape wide = F32({});
  for (int i = 0; i < 23; ++i) wide = Tuple({wide, wide});
  EXPECT_EQ(MakeTupleShape({wide}).value().subshape_count(),
            Shape::kMaxSubshapes);
  EXPECT_EQ(wide.WithElementType(kS8).leaf_count(), TwoTo(23));
  Shape apart = F32({});
  for (int i = 0; i < 22; ++i) apart = Tuple({apart, Shape(), apart});
  const Shape changed = apart.WithElementType(kS8);
  EXPECT_EQ(changed.tuple_shapes()[0].identity(),
            changed.tuple_shapes()[2].identity());
  for (int i = 0; i < 100; ++i) wide = Tuple({wide, wide});
  EXPECT_EQ(wide.leaf_count(), INT64_MAX);
  EXPECT_EQ(Show(ValidateShape(wide)),
            "the tuple has more than 16777216 subshapes");
}

TEST(ProgramShapeTest, NamesPrintButDoNotCompare) {
  const ProgramShape named = {{F32({2}), F32({})}, {"x"}, F32({2})};
  const ProgramShape unnamed = {named.parameters, {}, named.result};
  EXPECT_EQ(named.ToString(), "(x: f32[2]{0}, f32[]) -> f32[2]{0}");
  EXPECT_EQ(unnamed.ToStringWithoutLayout(), "(f32[2], f32[]) -> f32[2]");
  EXPECT_EQ(named, unnamed);
  EXPECT_EQ(absl::HashOf(named), absl::HashOf(unnamed));
  EXPECT_NE(named, ProgramShape());
}

TEST(CompareTest, EachRelationIsLooserThanTheLast) {
  struct Pair {
    Shape a;
    Shape b;
    // How many hold, of IgnoringElementType, IgnoringFpPrecision, Compatible
    // and EqualIgnoringLayout.
    int related;
  };
  const Shape token = MakeTokenShape();
  const Shape opaque = MakeOpaqueShape();
  const Pair pairs[] = {
      {F32({2, 3}), F32({2, 3}, Order({0, 1})), 4},
      {token, MakeTokenShape(), 4},
      {opaque, MakeOpaqueShape(), 4},
      {F32({8}), Bounded({8}, {true}), 3},
      {F32({8}), F32({kAny}), 3},
      {F32({2}), Array(kBF16, {2}), 2},
      {Tuple({F32({})}), Tuple({Array(kF64, {})}), 2},
      {Buffer(F32({})), Buffer(Array(kF64, {})), 2},
      {F32({2}), Array(kS32, {2}), 1},
      {Array(kC64, {}), Array(kC128, {}), 1},
      {F32({}), F32({1}), 0},
      {F32({}), F32({kAny}), 0},
      {F32({7}), Bounded({8}, {true}), 0},
      {F32({}), Shape(), 0},
      {F32({}), Tuple({F32({})}), 0},
      {F32({}), Buffer(F32({})), 0},
      {Shape(), Tuple({Shape()}), 0},
      {token, F32({}), 0},
      {token, Shape(), 0},
      {opaque, F32({}), 0},
      {opaque, Shape(), 0},
      {token, opaque, 0},
  };
  for (const auto& [a, b, related] : pairs) {
    int level = 0;
    for (const auto relation :
         {CompatibleIgnoringElementType, CompatibleIgnoringFpPrecision,
          Compatible, EqualIgnoringLayout}) {
      EXPECT_EQ(relation(a, b), level < related)
          << a << " " << b << " " << level;
      EXPECT_EQ(relation(b, a), level < related)
          << b << " " << a << " " << level;
      ++level;
    }
    EXPECT_EQ(SameDimensions(a, b), related > 0);
  }
}

TEST(ShapeIndexTest, ComparesByEntries) {
  const ShapeIndex index = {1, 0};
  const ShapeIndex longer = {2, 1, 0};
  const ShapeIndexView tail = ShapeIndexView(longer).subspan(1);
  EXPECT_TRUE(index == tail && tail == index && index != longer &&
              tail != ShapeIndexView());
  EXPECT_TRUE(tail == ShapeIndexView(index) && tail != longer &&
              longer != tail);
  EXPECT_EQ(ShapeIndex(tail), index);
  EXPECT_EQ(absl::HashOf(ShapeIndex(tail)), absl::HashOf(index));
  EXPECT_EQ(index.ToString(), "{1,0}");
  EXPECT_EQ(ShapeIndex().ToString(), "{}");
}

TEST(SubshapesTest, GetsReplacesAndVisits) {
  const Shape shape = Tuple({F32({}), Tuple({MakeTokenShape(), Shape()})});
  EXPECT_EQ(
      "", Mismatches({
              {GetSubshape(shape, {}), "(f32[], (token[], ()))"},
              {GetSubshape(shape, {1, 0}), "token[]"},
              {GetSubshape(shape, {0, 0}),
               "(f32[], (token[], ())): there is no subshape at {0,0}"},
              {GetSubshape(Shape(), {-1}), "(): there is no subshape at {-1}"},
              {ReplaceSubshape(shape, {1, 1}, F32({})),
               "(f32[], (token[], f32[]))"},
              {ReplaceSubshape(Shape(), {0}, shape),
               "(): there is no subshape at {0}"},
          }));
  std::string visited;
  const auto record = [&](const Shape&, ShapeIndexView index) {
    visited += index.ToString();
  };
  ForEachSubshape(shape, record);
  visited += " ";
  ForEachLeaf(shape, record);
  EXPECT_EQ(visited, "{}{0}{1}{1,0}{1,1} {0}{1,0}");
  EXPECT_EQ(shape.depth(), 3);
}

TEST(ExplainTest, ForAPerson) {
  const Layout fields = {.minor_to_major = {0},
                         .tail_padding_alignment = 4,
                         .element_size_in_bits = 4,
                         .memory_space = 1,
                         .split_configs = {{0, {2}}},
                         .unknown_fields = {"Q(\x1b)"}};
  EXPECT_EQ(
      "",
      Mismatches({
          {ExplainShape(F32({5, 130}, Tiled({1, 0}, {8, 128}))),
           R"(shape       f32[5,130]{1,0:T(8,128)}
type        f32, 32-bit float (8 exponent, 23 mantissa)
dimensions  5 x 130 (650 elements)
order       dimensions 0, 1 from slowest to fastest (row-major)
strides     130, 1 (in elements, before tiling)
tiles       8 x 128
size        2600 bytes (2.5 KiB)
allocated   8192 bytes (8.0 KiB)
padding     5592 bytes (5.5 KiB), 68.3% of the allocation
)"},
          {ExplainShape(Array(kS4, {7}, fields)),
           R"(shape       s4[7]{0:L(4)E(4)S(1)SC(0:2)Q(\x1b)}
type        s4, 4-bit signed integer
dimensions  7 (7 elements)
strides     1 (in elements)
tail        padded to a multiple of 4 elements (not counted without a tile)
packing     4 bits an element
memory      space 1
split       dimension 0 at {2}
unknown     Q(\x1b) (not counted in the sizes)
size        4 bytes
)"},
          {ExplainShape(Tuple({F32({}, Tiled({}, {2})), Tuple({F32({kAny})})})),
           R"(shape       (f32[]{:T(2)}, (f32[?]{0}))
kind        a tuple of 2 elements
size        16 bytes for its table of pointers
leaves      unknown: a dimension has no bound
  {0}       f32[]{:T(2)}: 4 bytes, allocated 8 bytes
  {1,0}     f32[?]{0}: unknown: a dimension has no bound
)"},
          {ExplainShape(F32({-1})),
           "f32[-1]{0}: dimension 0 has a negative size"},
      }));
}

TEST(ExplainTest, AsJson) {
  EXPECT_EQ(
      "",
      Mismatches({
          {ExplainShapeAsJson(F32({5, 130}, Tiled({1, 0}, {8, 128}))),
           R"j({"shape":"f32[5,130]{1,0:T(8,128)}","kind":"array","byte_size":2600,)j"
           R"("allocated_size":8192,"padding_size":5592,"element_type":"f32",)"
           R"("element_count":650,"dimensions":[5,130],"dynamic_dimensions":[false,false],)"
           R"j("layout":"{1,0:T(8,128)}","minor_to_major":[1,0],"strides":[130,1],"memory_space":0})j"},
          {ExplainShapeAsJson(F32({kAny})),
           R"({"shape":"f32[?]{0}","kind":"array","byte_size":null,"allocated_size":null,)"
           R"("padding_size":null,"element_type":"f32","element_count":null,)"
           R"("dimensions":[null],"dynamic_dimensions":[true],"layout":"{0}",)"
           R"("minor_to_major":[0],"strides":null,"memory_space":0})"},
          {ExplainShapeAsJson(Tuple({MakeTokenShape()})),
           R"j({"shape":"(token[])","kind":"tuple","byte_size":8,"total_byte_size":0,)j"
           R"("total_allocated_size":0,"leaves":[{"index":[0],"shape":"token[]",)"
           R"("kind":"token","byte_size":0}]})"},
      }));
}

}  // namespace
}  // namespace hlo::test
