// The number that XLA's protos give each enumerator.

#ifndef HLO_IO_PROTO_INTERNAL_ENUM_NUMBERS_H_
#define HLO_IO_PROTO_INTERNAL_ENUM_NUMBERS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hlo/ir/enums.h"
#include "hlo/ir/sharding.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/layout.h"

namespace hlo::internal::proto {

template <typename Enum>
struct EnumNumber {
  Enum value;
  int64_t number;
};

template <typename Enum>
inline constexpr std::nullptr_t kEnumNumbers = nullptr;

template <typename T>
concept NumberedEnum = !std::is_null_pointer_v<decltype(kEnumNumbers<T>)>;

// The numbers of the enumerators, in their order here.
template <typename Enum, typename... Ints>
constexpr auto InOrder(Ints... numbers) {
  uint8_t next = 0;
  return std::array{EnumNumber<Enum>{static_cast<Enum>(next++), numbers}...};
}

#define HLO_ENUM_NUMBERS(Enum, ...) \
  template <>                       \
  inline constexpr auto kEnumNumbers<Enum> = InOrder<Enum>(__VA_ARGS__)

HLO_ENUM_NUMBERS(ApiVersion, 1, 2, 3, 4, 0);
HLO_ENUM_NUMBERS(ConvolutionKind, 0, 1, 2, 3);
HLO_ENUM_NUMBERS(CustomCallSchedule, 0, 1, 2);
HLO_ENUM_NUMBERS(DotAlgorithm, 0, 1, 2, 3, 4, 5, 6, 7, 8, 13, 9, 10, 11, 12);
HLO_ENUM_NUMBERS(FftType, 0, 1, 2, 3);
HLO_ENUM_NUMBERS(PaddingType, 0, 1, 2);
HLO_ENUM_NUMBERS(Precision, 0, 1, 2);
HLO_ENUM_NUMBERS(RandomAlgorithm, 0, 1, 2);
HLO_ENUM_NUMBERS(RandomDistribution, 0, 1, 2);
HLO_ENUM_NUMBERS(Transposition, 0, 1, 2, 3);

#undef HLO_ENUM_NUMBERS

// clang-format off
template <>
inline constexpr auto kEnumNumbers<ElementType> = [] {
  using enum ElementType;
  return std::to_array<EnumNumber<ElementType>>({
      {kF32, 11}, {kS32, 4}, {kPred, 1}, {kBF16, 16}, {kTuple, 13},
      {kS1, 30}, {kS2, 26}, {kS4, 21}, {kS8, 2}, {kS16, 3}, {kS64, 5},
      {kU1, 31}, {kU2, 27}, {kU4, 22}, {kU8, 6}, {kU16, 7}, {kU32, 8}, {kU64, 9},
      {kF16, 10}, {kF64, 12}, {kC64, 15}, {kC128, 18},
      {kF8E5M2, 19}, {kF8E5M2FNUZ, 24}, {kF8E4M3, 28}, {kF8E4M3FN, 20},
      {kF8E4M3FNUZ, 25}, {kF8E4M3B11FNUZ, 23}, {kF8E3M4, 29}, {kF8E8M0FNU, 33},
      {kF4E2M1FN, 32}, {kF6E3M2FN, 35}, {kF6E2M3FN, 36},
      {kOpaque, 14}, {kToken, 17}, {kBuffer, 34},
  });
}();

template <>
inline constexpr auto kEnumNumbers<DimensionLevel::Kind> = [] {
  using enum DimensionLevel::Kind;
  return std::to_array<EnumNumber<DimensionLevel::Kind>>({
      {kDense, 0}, {kCompressed, 1}, {kSingleton, 2}, {kLooseCompressed, 3},
  });
}();

template <>
inline constexpr auto kEnumNumbers<Sharding::Kind> = [] {
  using enum Sharding::Kind;
  return std::to_array<EnumNumber<Sharding::Kind>>({
      {kReplicated, 0}, {kMaximal, 1}, {kTuple, 2}, {kTiled, 3}, {kManual, 4},
      {kUnknown, 5}, {kUnreduced, 6},
  });
}();
// clang-format on

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ENUM_NUMBERS_H_
