// What must hold for every shape, tried on seeded random ones.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/transforms.h"
#include "hlo/shape/validate.h"
#include "hlo/tests/shape/examples.h"
#include "hlo/tests/shape/random_shapes.h"

namespace hlo::test {
namespace {

constexpr int kRounds = 400;

std::vector<DimensionVector> AllIndices(const Shape& array) {
  std::vector<DimensionVector> indices;
  const auto keep = [&](absl::Span<const int64_t> index) {
    indices.emplace_back(index.begin(), index.end());
    return true;
  };
  EXPECT_EQ(Show(ForEachIndex(array, keep)), "ok");
  return indices;
}

// The place of each element, in the order in which a reshape reads them.
std::vector<int64_t> Offsets(const Shape& array) {
  std::vector<int64_t> offsets;
  for (const DimensionVector& index : AllIndices(array.WithDefaultLayout()))
    offsets.push_back(TiledOffset(array, index).value());
  return offsets;
}

// `array` in one or two tiles, of which the second divides the first.
Shape WithTiles(const Shape& array, RandomShapes& random) {
  Tile first = {DimensionVector(1 + random.Below(3))};
  Tile second;
  for (int64_t& size : first.dimensions) {
    second.dimensions.push_back(1 + random.Below(2));
    size = second.dimensions.back() * (1 + random.Below(2));
  }
  Layout layout = array.layout();
  layout.tiles = {first, second};
  if (random.OneIn(2)) {
    layout.tiles.pop_back();
    if (random.OneIn(3))
      layout.tiles[0].dimensions[random.Below(std::ssize(first.dimensions))] =
          Tile::kCombine;
  }
  return array.WithLayout(layout);
}

// As many elements as `array` has, in other dimensions and often another order.
Shape Reshaped(const Shape& array, RandomShapes& random) {
  DimensionVector dimensions(1 + random.Below(3), 1);
  int64_t rest = ElementCount(array).value();
  for (const int64_t prime : {2, 3}) {
    for (; rest > 1 && rest % prime == 0; rest /= prime)
      dimensions[random.Below(std::ssize(dimensions))] *= prime;
  }
  dimensions[0] *= rest;
  Layout layout = Layout::Descending(std::ssize(dimensions));
  if (random.OneIn(2))
    layout.minor_to_major = random.Permutation(std::ssize(dimensions));
  layout.tiles = array.layout().tiles;
  return Array(array.element_type(), dimensions, layout);
}

TEST(PropertyTest, IndexConversionsAreInverse) {
  RandomShapes random(1);
  for (int round = 0; round < kRounds; ++round) {
    const Shape array = random.SmallArray(/*allow_padding=*/true);
    const std::vector<DimensionVector> indices = AllIndices(array);
    ASSERT_EQ(std::ssize(indices), ElementCount(array).value());
    // Each place holds the next element of the walk, or padding.
    size_t found = 0;
    const int64_t room =
        ByteSize(array).value() / ByteWidth(array.element_type());
    for (int64_t linear = 0; linear < room; ++linear) {
      const auto index = MultiIndex(array, linear);
      if (!index.ok()) continue;
      ASSERT_EQ(*index, indices.at(found++)) << array;
      ASSERT_EQ(LinearIndex(array, *index).value(), linear) << array;
    }
    ASSERT_EQ(found, indices.size()) << array;
  }
}

TEST(PropertyTest, TiledElementsHaveTheirOwnPlacesInTheAllocation) {
  RandomShapes random(2);
  for (int round = 0; round < kRounds; ++round) {
    const Shape array =
        WithTiles(random.SmallArray(/*allow_padding=*/true), random);
    const int64_t room =
        AllocatedSize(array).value() / ByteWidth(array.element_type());
    std::set<int64_t> taken;
    for (const int64_t offset : Offsets(array))
      ASSERT_TRUE(offset >= 0 && offset < room && taken.insert(offset).second)
          << array;
  }
}

TEST(PropertyTest, PermutingMovesNoElement) {
  RandomShapes random(3);
  for (int round = 0; round < kRounds; ++round) {
    Shape array = random.SmallArray(/*allow_padding=*/true);
    if (random.OneIn(3)) array = WithTiles(array, random);
    const DimensionVector permutation = random.Permutation(array.rank());
    const Shape permuted = PermuteDimensions(array, permutation).value();
    for (const DimensionVector& index : AllIndices(array)) {
      ASSERT_EQ(
          TiledOffset(permuted, Permute(index, permutation).value()).value(),
          TiledOffset(array, index).value())
          << array;
    }
    ASSERT_TRUE(TransposeIsBitcast(array, permuted, permutation).value())
        << array;
    ASSERT_EQ(
        PermuteDimensions(permuted, InversePermutation(permutation).value())
            .value(),
        array);
    const Shape descending =
        DescendingShapeWithSamePhysicalLayout(array).value();
    ASSERT_TRUE(descending.layout().is_descending());
    ASSERT_EQ(DescendingShapeWithSamePhysicalLayout(permuted).value(),
              descending);
  }
}

TEST(PropertyTest, ReshapeIsBitcastAgreesWithBruteForce) {
  RandomShapes random(4);
  int bitcasts = 0;
  for (int round = 0; round < 4 * kRounds; ++round) {
    Shape a = random.SmallArray(/*allow_padding=*/random.OneIn(4));
    if (random.OneIn(2)) a = WithTiles(a, random);
    const Shape b = Reshaped(a, random);
    const bool same = AllocatedSize(a).value() == AllocatedSize(b).value() &&
                      Offsets(a) == Offsets(b);
    const bool claimed = ReshapeIsBitcast(a, b).value();
    ASSERT_EQ(ReshapeIsBitcast(b, a).value(), claimed);
    ASSERT_TRUE(claimed == same || (same && !a.layout().tiles.empty()))
        << a << " " << b;
    bitcasts += claimed ? 1 : 0;
  }
  EXPECT_GT(bitcasts, kRounds);
}

TEST(PropertyTest, RelationsAreSymmetricAndEqualityFollowsTheText) {
  RandomShapes random(5);
  RandomShapes twin(5);
  std::vector<Shape> shapes;
  for (int round = 0; round < 60; ++round) {
    const Shape shape = random.Next();
    shapes.insert(shapes.end(), {shape, twin.Next(), shape.WithDefaultLayout(),
                                 shape.WithStaticDimensions(),
                                 shape.WithElementType(ElementType::kF16)});
  }
  std::vector<std::string> texts;
  for (const Shape& shape : shapes) texts.push_back(shape.ToString());
  for (size_t i = 0; i < shapes.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const Shape& a = shapes[i];
      const Shape& b = shapes[j];
      bool stricter = a == b;
      ASSERT_EQ(stricter, texts[i] == texts[j]) << a << " " << b;
      ASSERT_TRUE(!stricter || absl::HashOf(a) == absl::HashOf(b));
      for (const auto relation :
           {EqualIgnoringLayout, Compatible, CompatibleIgnoringFpPrecision,
            CompatibleIgnoringElementType}) {
        const bool related = relation(a, b);
        ASSERT_TRUE(related == relation(b, a) && (related || !stricter))
            << a << " " << b;
        stricter = related;
      }
    }
  }
}

TEST(PropertyTest, WalksAgreeWithCountsAndEveryShapeIsExplained) {
  RandomShapes random(6);
  for (int round = 0; round < kRounds; ++round) {
    const Shape shape = random.Next();
    int64_t subshapes = 0;
    int64_t leaves = 0;
    ForEachSubshape(shape, [&](const Shape& subshape, ShapeIndexView index) {
      EXPECT_EQ(GetSubshape(shape, index).value(), subshape);
      ++subshapes;
    });
    ForEachLeaf(shape, [&](const Shape&, ShapeIndexView) { ++leaves; });
    ASSERT_EQ(subshapes, shape.subshape_count());
    ASSERT_EQ(leaves, shape.leaf_count());
    ASSERT_NE(ExplainShape(shape).value().find(shape.ToString()),
              std::string::npos);
    ASSERT_NE(ExplainShapeAsJson(shape).value().find(shape.ToString()),
              std::string::npos);
  }
}

// The product from left to right, which stays above 2^63-1 once it gets there.
absl::int128 WideProduct(const DimensionVector& factors, int64_t last) {
  absl::int128 product = 1;
  for (const int64_t factor : factors)
    product *= product > INT64_MAX ? 1 : factor;
  return product > INT64_MAX ? product : product * last;
}

TEST(PropertyTest, OverflowAgreesWith128BitArithmetic) {
  RandomShapes random(7);
  const auto near_power_of_two = [&](int limit) {
    return TwoTo(static_cast<int>(random.Below(limit))) - 1 + random.Below(3);
  };
  int valid = 0;
  for (int round = 0; round < 10 * kRounds; ++round) {
    const ElementType type = random.ArrayType();
    DimensionVector dimensions(1 + random.Below(4));
    for (int64_t& size : dimensions) size = near_power_of_two(50);
    Layout layout = Layout::Descending(std::ssize(dimensions));
    const absl::int128 real_bytes = WideProduct(dimensions, ByteWidth(type));
    absl::int128 bytes = real_bytes;
    if (round % 3 == 1) {
      for (const int64_t size : dimensions)
        layout.padded_dimensions.push_back(size + near_power_of_two(40));
      bytes = WideProduct(layout.padded_dimensions, ByteWidth(type));
    } else if (round % 3 == 2) {
      layout = Sparse(near_power_of_two(63));
      bytes = absl::int128(layout.max_sparse_elements) *
              (ByteWidth(type) + 8 * std::ssize(dimensions));
    }
    const Shape array = Array(type, dimensions, layout);
    const bool fits = std::max(bytes, real_bytes) <= INT64_MAX;
    ASSERT_EQ(ValidateShape(array).ok(), fits) << array;
    ASSERT_EQ(ByteSize(array).value_or(-1),
              fits ? static_cast<int64_t>(bytes) : -1)
        << array;
    valid += fits ? 1 : 0;
  }
  EXPECT_TRUE(valid > 3 * kRounds && valid < 7 * kRounds) << valid;
}

TEST(PropertyTest, NoFunctionAnswersForAnInvalidShape) {
  RandomShapes random(8);
  const auto wild = [&] {
    constexpr int64_t kValues[] = {0,  1,         1,         2,
                                   -1, TwoTo(31), INT64_MAX, INT64_MIN};
    return kValues[random.Below(std::ssize(kValues))];
  };
  for (int round = 0; round < 10 * kRounds; ++round) {
    const int64_t rank = random.Below(3);
    DimensionVector dimensions(rank);
    std::generate(dimensions.begin(), dimensions.end(), wild);
    Layout layout = Order(random.Permutation(random.OneIn(8) ? 3 : rank));
    if (random.OneIn(5)) layout.padded_dimensions = {wild(), wild()};
    if (random.OneIn(2)) layout.tiles = {{{wild(), wild()}}, {{wild()}}};
    if (random.OneIn(5)) layout.tail_padding_alignment = wild();
    if (random.OneIn(5)) layout.element_size_in_bits = wild();
    if (random.OneIn(5)) layout.split_configs = {{wild(), {wild()}}};
    const Shape array = Array(random.ArrayType(), dimensions, layout);
    const DimensionVector origin(rank);
    const bool answers[] = {ElementCount(array).ok(),
                            ByteSize(array).ok(),
                            AllocatedSize(array).ok(),
                            Strides(array).ok(),
                            LinearIndex(array, origin).ok(),
                            MultiIndex(array, 0).ok(),
                            TiledOffset(array, origin).ok(),
                            DescendingShapeWithSamePhysicalLayout(array).ok(),
                            AppendMajorDimension(array, 2).ok(),
                            ReshapeIsBitcast(array, array).ok(),
                            ExplainShape(array).ok(),
                            ExplainShapeAsJson(array).ok()};
    ASSERT_EQ(std::count(std::begin(answers), std::end(answers), true) > 0,
              ValidateShape(array).ok())
        << array;
  }
}

}  // namespace
}  // namespace hlo::test
