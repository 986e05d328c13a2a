// Worked examples of validation, sizes, indices and transforms.

#include <cstdint>
#include <memory>
#include <string>

#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/transforms.h"
#include "hlo/shape/validate.h"
#include "hlo/tests/shape/examples.h"

namespace hlo::test {
namespace {

using enum ElementType;

constexpr DimensionLevel kCompressed = {DimensionLevel::Kind::kCompressed};

// A layout for a vector: {0}, with the fields of `fields`.
Layout Vector(Layout fields) {
  fields.minor_to_major = {0};
  return fields;
}

TEST(ValidateTest, CatchesOverflow) {
  EXPECT_EQ(
      "", Mismatches({
              {ValidateShape(F32({TwoTo(61) - 1})), "ok"},
              {ValidateShape(F32({TwoTo(61)})),
               "f32[2305843009213693952]{0}: the size in bytes exceeds 2^63-1"},
              {ValidateShape(F32({0, TwoTo(32), TwoTo(32)})), "ok"},
              {ValidateShape(F32({TwoTo(32), TwoTo(32), 0})),
               "f32[4294967296,4294967296,0]{2,1,0}: the size in bytes exceeds "
               "2^63-1"},
              {ValidateShape(F32({8, 8}, Sparse(461168601842738790))), "ok"},
              {ValidateShape(F32({8, 8}, Sparse(461168601842738791))),
               "f32[8,8]sparse{461168601842738791}: the values and indices "
               "together exceed 2^63-1 bytes"},
              {ValidateShape(F32({1}, Padded({0}, {TwoTo(61)}))),
               "f32[1]{0}: padded to [2305843009213693952], the size in bytes "
               "exceeds 2^63-1"},
          }));
}

TEST(ValidateTest, NamesTheFaultInALayout) {
  const auto check = [](const Layout& layout) {
    return ValidateLayout(layout, F32({4}));
  };
  EXPECT_EQ(
      "",
      Mismatches({
          {ValidateShape(F32({2, 3}, Order({0, 0}))),
           "f32[2,3]{0,0}: the layout must list each dimension from 0 to 1 "
           "once"},
          {ValidateShape(F32({2, 3}, Order({0, 5}))),
           "f32[2,3]{0,5}: the layout must list each dimension from 0 to 1 "
           "once"},
          {ValidateShape(F32({}, Order({0}))),
           "f32[]{0}: a scalar has no dimensions for its layout to list"},
          {ValidateShape(F32({kAny}, Padded({0}, {4}))),
           "f32[?]{0}: a dimension with no bound cannot be padded"},
          {ValidateLayout(Order({}), Shape()),
           "(): only an array has a layout"},
          {ValidateLayout({.format = LayoutFormat::kNone}, Shape()), "ok"},
          {check({.format = LayoutFormat::kNone}),
           "f32[4]{0}: an array's layout must be dense or sparse"},
          {check(Padded({0}, {3})),
           "f32[4]{0}: dimension 0 is padded to 3, less than its size"},
          {check(Padded({0}, {4, 4})),
           "f32[4]{0}: the padded sizes [4,4] are not one for each dimension"},
          {check(Sparse(-1)), "f32[4]sparse{-1}: the capacity is negative"},
          {check(Vector(Sparse(1))),
           "f32[4]sparse{1}: a sparse layout has a capacity and nothing else"},
          {check(Vector({.max_sparse_elements = 1})),
           "f32[4]{0}: only a sparse layout has a capacity"},
          {check(Tiled({0}, {})), "f32[4]{0:T()}: a tile has no dimensions"},
          {check(Tiled({0}, {0})),
           "f32[4]{0:T(0)}: a tile's size must be positive or *, not 0"},
          {check(Vector({.tail_padding_alignment = 0})),
           "f32[4]{0:L(0)}: the tail padding alignment L must be positive"},
          {check(Vector({.element_size_in_bits = -1})),
           "f32[4]{0:E(-1)}: the element size E is negative"},
          {check(Vector({.split_configs = {{1, {1}}}})),
           "f32[4]{0:SC(1:1)}: SC splits dimension 1, but the rank is 1"},
          {check(Vector({.split_configs = {{0, {1}}, {0, {2}}}})),
           "f32[4]{0:SC(0:1)(0:2)}: SC splits dimension 0 twice"},
          {check(Vector({.split_configs = {{0, {4}}}})),
           "f32[4]{0:SC(0:4)}: the points at which SC splits dimension 0 must "
           "increase and lie inside it"},
          {check(Vector({.dimension_levels = {kCompressed, kCompressed}})),
           "f32[4]{0:D(C,C)}: D must give one level for each dimension"},
          {check(Vector({.index_type = kU8})),
           "f32[4]{0:#(u8)}: #, * and P are only for arrays that D makes "
           "sparse"},
          {check(Vector(
               {.pointer_type = kS8, .dimension_levels = {kCompressed}})),
           "f32[4]{0:D(C)*(s8)}: # and * must name unsigned integer types"},
          {check(Vector({.physical_shape = std::make_shared<Shape>(F32({-1})),
                         .dimension_levels = {kCompressed}})),
           "f32[-1]{0}: dimension 0 has a negative size"},
      }));
}

TEST(SizesTest, Plain) {
  const Shape sparse = F32({40, 50}, Sparse(10));
  const Shape tuple =
      Tuple({F32({9}), Tuple({Array(kS8, {}), Array(kS8, {})})});
  EXPECT_EQ(
      "",
      Mismatches({
          {ByteSize(F32({2, 3, 4})), "96"},
          {ByteSize(F32({})), "4"},
          {ByteSize(F32({0, 9})), "0"},
          {ByteSize(F32({2, 3, 4}, Padded({2, 1, 0}, {3, 5, 4}))), "240"},
          {ByteSize(Bounded({8, 3}, {true, false})), "96"},
          {ByteSize(Buffer(F32({2}))), "8"},
          {ByteSize(Array(kS4, {7})), "7"},
          {ByteSize(Array(kS4, {7}, Vector({.element_size_in_bits = 4}))), "4"},
          {ByteSize(
               Array(kS4, {INT64_MAX}, Vector({.element_size_in_bits = 4}))),
           "4611686018427387904"},
          {ElementCount(sparse), "2000"},
          {ByteSizeOfElements(sparse), "40"},
          {ByteSizeOfSparseIndices(sparse), "160"},
          {ByteSize(sparse), "200"},
          {ByteSize(tuple), "16"},
          {ByteSizeOfTupleIndexTable(tuple, 4), "8"},
          {TotalByteSize(tuple), "38"},
          {ByteSize(MakeTokenShape()), "0"},
          {ByteSize(MakeOpaqueShape(), 4), "4"},
      }));
}

TEST(SizesTest, Allocated) {
  const Shape tiled = F32({5, 130}, Tiled({1, 0}, {8, 128}));
  EXPECT_EQ(
      "",
      Mismatches({
          {ByteSize(tiled), "2600"},
          {AllocatedSize(tiled), "8192"},
          {AllocatedSize(F32({5, 130}, Tiled({0, 1}, {8, 128}))), "69632"},
          {AllocatedSize(F32({5, 7}, Tiled({1, 0}, {2, 4}, {3, 1}))), "192"},
          {AllocatedSize(F32({}, Tiled({}, {256}))), "1024"},
          {AllocatedSize(F32(
               {10}, Vector({.tiles = {{{4}}}, .tail_padding_alignment = 16}))),
           "64"},
          {AllocatedSize(F32({10}, Vector({.tail_padding_alignment = 16}))),
           "40"},
          {AllocatedSize(F32(
               {10}, Vector({.tiles = {{{4}}}, .split_configs = {{0, {3}}}}))),
           "32"},
          {AllocatedSize(
               F32({5, 7, 3}, Tiled({2, 1, 0}, {Tile::kCombine, 2, 4}))),
           "576"},
          {AllocatedSize(F32({0, TwoTo(32), TwoTo(32)}, Tiled({0, 1, 2}, {8}))),
           "0"},
          {TotalAllocatedSize(Tuple({tiled, MakeOpaqueShape(), Buffer(tiled)})),
           "16392"},
      }));
}

TEST(SizesTest, SomeDoNotExist) {
  const Shape half = Array(kS8, {TwoTo(62)});
  EXPECT_EQ(
      "",
      Mismatches({
          {ByteSize(F32({kAny})), "f32[?]{0}: a dimension has no bound"},
          {TotalByteSize(Tuple({F32({kAny}), F32({})})),
           "f32[?]{0}: a dimension has no bound"},
          {ByteSize(F32({4}, Vector({.dimension_levels = {kCompressed}}))),
           "f32[4]{0:D(C)}: the layout is not dense"},
          {ByteSize(Shape(), 0), "the pointer size must be positive, not 0"},
          {ElementCount(Shape()), "(): not an array"},
          {AllocatedSize(Shape()), "(): not an array"},
          {ByteSizeOfTupleIndexTable(F32({})), "f32[]: not a tuple"},
          {ByteSizeOfSparseIndices(F32({})),
           "f32[]: not an array in the sparse format"},
          {AllocatedSize(F32({}, Tiled({}, {TwoTo(61)}))),
           "f32[]{:T(2305843009213693952)}: the size in bytes exceeds 2^63-1"},
          {ByteSize(F32({16}, Vector({.element_size_in_bits = TwoTo(62)}))),
           "f32[16]{0:E(4611686018427387904)}: the size in bytes exceeds "
           "2^63-1"},
          {TotalByteSize(Tuple({half, half})),
           "(s8[4611686018427387904]{0}, s8[4611686018427387904]{0}): the size "
           "in bytes exceeds 2^63-1"},
      }));
}

TEST(IndicesTest, Convert) {
  const Shape plain = F32({2, 3, 4}, Order({1, 0, 2}));
  const Shape padded = F32({2, 3, 4}, Padded({1, 0, 2}, {3, 5, 4}));
  EXPECT_EQ(
      "",
      Mismatches({
          {Strides(plain), "[3,1,6]"},
          {LinearIndex(plain, {1, 0, 2}), "15"},
          {MultiIndex(plain, 15), "[1,0,2]"},
          {Strides(padded), "[5,1,15]"},
          {Stride(padded, 2), "15"},
          {LinearIndex(padded, {1, 0, 2}), "35"},
          {MultiIndex(padded, 35), "[1,0,2]"},
          {MultiIndex(F32({}), 0), "[]"},
          {MultiIndex(padded, 3),
           "f32[2,3,4]{1,0,2}: linear index 3 is in the padding, at [0,3,0]"},
          {MultiIndex(plain, 24),
           "f32[2,3,4]{1,0,2}: linear index 24 is outside the array"},
          {Stride(plain, 3), "f32[2,3,4]{1,0,2}: there is no dimension 3"},
          {LinearIndex(plain, {2, 0, 0}),
           "f32[2,3,4]{1,0,2}: there is no element at [2,0,0]"},
          {LinearIndex(plain, {0}),
           "f32[2,3,4]{1,0,2}: there is no element at [0]"},
          {Strides(F32({4}, Sparse(1))),
           "f32[4]sparse{1}: the layout is not dense"},
          {Strides(F32({0, TwoTo(32), TwoTo(32)})),
           "f32[0,4294967296,4294967296]{2,1,0}: the stride of dimension 0 "
           "exceeds 2^63-1"},
      }));
}

TEST(IndicesTest, Tiled) {
  // Pairs of rows are interleaved, as in the layouts of 16-bit types on TPUs.
  const Shape paired = F32({4, 8}, Tiled({1, 0}, {2, 4}, {2, 1}));
  EXPECT_EQ(
      "",
      Mismatches({
          {TiledOffset(F32({3, 5}, Tiled({1, 0}, {2, 2})), {2, 3}), "17"},
          {TiledOffset(F32({5, 3}, Tiled({0, 1}, {2, 2})), {3, 2}), "17"},
          {TiledOffset(F32({5, 130}, Tiled({1, 0}, {8, 128})), {1, 129}),
           "1153"},
          {TiledOffset(F32({2, 3}, Tiled({1, 0}, {Tile::kCombine, 4})), {1, 2}),
           "5"},
          {TiledOffset(paired, {1, 0}), "1"},
          {TiledOffset(paired, {0, 1}), "2"},
          {TiledOffset(paired, {2, 5}), "26"},
          {TiledOffset(F32({4}, Tiled({0}, {4}, {3})), {0}),
           "f32[4]{0:T(4)(3)}: a later tile does not divide the tile before "
           "it"},
          {TiledOffset(F32({}, Tiled({}, {TwoTo(62), 2})), {}),
           "f32[]{:T(4611686018427387904,2)}: the tiles hold more than 2^63-1 "
           "elements"},
          {TiledOffset(F32({4}, Vector({.split_configs = {{0, {2}}}})), {0}),
           "f32[4]{0:SC(0:2)}: a split array has no single run of offsets"},
      }));
}

TEST(IndicesTest, VisitStopsWhenAsked) {
  std::string visited;
  const auto record = [&](absl::Span<const int64_t> index) {
    visited += internal::ListText(index);
    return index[1] == 0;
  };
  EXPECT_EQ(Show(ForEachIndex(F32({2, 3}, Order({0, 1})), record)), "ok");
  EXPECT_EQ(Show(ForEachIndex(Shape(), record)), "(): not an array");
  EXPECT_EQ(visited, "[0,0][1,0][0,1]");
}

TEST(PermutationTest, Helpers) {
  EXPECT_TRUE(IsPermutation({}) && IsPermutation({1, 0}) &&
              IsIdentityPermutation({0, 1}));
  EXPECT_FALSE(IsPermutation({1}) || IsPermutation({-1}) ||
               IsIdentityPermutation({1, 0}));
  EXPECT_EQ("", Mismatches({
                    {InversePermutation({2, 0, 1}), "[1,2,0]"},
                    {Permute({7, 8, 9}, {2, 0, 1}), "[9,7,8]"},
                    {ComposePermutations({2, 0, 1}, {1, 0, 2}), "[0,2,1]"},
                    {InversePermutation({0, 0}),
                     "[0,0] is not a permutation of length 2"},
                    {ComposePermutations({1}, {0}),
                     "[1] is not a permutation of length 1"},
                }));
}

TEST(TransformsTest, NewShapes) {
  const Shape shape = F32({2, 3, 4}, Order({0, 1, 2}));
  EXPECT_EQ(
      "",
      Mismatches({
          {PermuteDimensions(shape, {2, 0, 1}), "f32[4,2,3]{1,2,0}"},
          {PermuteDimensions(shape, {1, 2, 0}), "f32[3,4,2]{2,0,1}"},
          {PermuteDimensions(Bounded({2, kAny, 4}, {true}), {2, 1, 0}),
           "f32[4,?,<=2]{0,1,2}"},
          {PermuteDimensions(shape, {1, 0}),
           "f32[2,3,4]{0,1,2}: [1,0] is not a permutation of length 3"},
          {PermuteDimensions(F32({4}, Sparse(1)), {0}),
           "f32[4]sparse{1}: the layout is not dense"},
          {DescendingShapeWithSamePhysicalLayout(
               F32({2, 3}, Tiled({0, 1}, {8}))),
           "f32[3,2]{1,0:T(8)}"},
          {AppendMajorDimension(F32({2, 3}, Order({0, 1})), 5),
           "f32[2,3,5]{0,1,2}"},
          {AppendMajorDimension(F32({}), TwoTo(40)), "f32[1099511627776]{0}"},
          {AppendMajorDimension(F32({4}, Vector({.split_configs = {{0, {2}}}})),
                                5),
           "f32[4,5]{0,1:SC(1:2)}"},
          {AppendMajorDimension(F32({}), -1),
           "f32[-1]{0}: dimension 0 has a negative size"},
      }));
  EXPECT_EQ(AppendMajorDimension(F32({2}, Padded({0}, {3})), 5).value(),
            F32({2, 5}, Padded({0, 1}, {3, 5})));
}

TEST(TransformsTest, Bitcasts) {
  const auto transpose = [](const Layout& from, const Layout& to,
                            ElementType type = kF32) {
    return TransposeIsBitcast(F32({2, 3, 4}, from), Array(type, {4, 2, 3}, to),
                              {2, 0, 1});
  };
  const Shape tiled = F32({16, 128}, Tiled({1, 0}, {8, 128}));
  EXPECT_EQ(
      "",
      Mismatches({
          {transpose(Order({0, 1, 2}), Order({1, 2, 0})), "true"},
          {transpose(Order({0, 1, 2}), Order({2, 1, 0})), "false"},
          {transpose(Order({0, 1, 2}), Order({1, 2, 0}), kS32), "false"},
          {transpose(Order({0, 1, 2}), Tiled({1, 2, 0}, {8})), "false"},
          {transpose(Padded({0, 1, 2}, {3, 5, 4}),
                     Padded({1, 2, 0}, {4, 3, 5})),
           "true"},
          {transpose(Padded({0, 1, 2}, {3, 5, 4}), Order({1, 2, 0})), "false"},
          {transpose(Order({0, 1, 2}), Sparse(1)),
           "f32[4,2,3]sparse{1}: the layout is not dense"},
          {ReshapeIsBitcast(F32({2, 3}), F32({6})), "true"},
          {ReshapeIsBitcast(F32({2, 3}, Order({0, 1})), F32({6})), "false"},
          {ReshapeIsBitcast(F32({1, 6}, Order({0, 1})), F32({3, 2})), "true"},
          {ReshapeIsBitcast(F32({2, 3}), F32({7})), "false"},
          {ReshapeIsBitcast(tiled,
                            F32({2, 8, 128}, Tiled({2, 1, 0}, {8, 128}))),
           "true"},
          {ReshapeIsBitcast(tiled, F32({8, 256}, Tiled({1, 0}, {8, 128}))),
           "false"},
          {ReshapeIsBitcast(tiled, F32({kAny})),
           "f32[?]{0}: a dimension has no bound"},
      }));
}

}  // namespace
}  // namespace hlo::test
