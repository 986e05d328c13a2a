// The attributes whose value is one of a few words.

#ifndef HLO_IR_ENUMS_H_
#define HLO_IR_ENUMS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/types/span.h"

namespace hlo {

// Where an attribute has a default, it is the first enumerator.

enum class ApiVersion : uint8_t {
  kOriginal,
  kStatusReturning,
  kStatusReturningUnified,
  kTypedFfi,
  kUnspecified,
};
enum class ComparisonDirection : uint8_t { kEq, kNe, kGe, kGt, kLe, kLt };
enum class ComparisonType : uint8_t { kFloat, kTotalOrder, kSigned, kUnsigned };
enum class ConvolutionKind : uint8_t { kUnset, kFprop, kDgrad, kWgrad };
enum class CustomCallSchedule : uint8_t { kNone, kLatest, kEarliest };
enum class DotAlgorithm : uint8_t {
  kUnset,
  kAnyF8AnyF8F32,
  kAnyF8AnyF8F32FastAccum,
  kF16F16F16,
  kF16F16F32,
  kBf16Bf16Bf16,
  kBf16Bf16F32,
  kBf16Bf16F32X3,
  kBf16Bf16F32X6,
  kBf16Bf16F32X9,
  kTf32Tf32F32,
  kTf32Tf32F32X3,
  kF32F32F32,
  kF64F64F64,
};
enum class FftType : uint8_t { kFft, kIfft, kRfft, kIrfft };
enum class FusionKind : uint8_t { kLoop, kInput, kOutput, kCustom };
enum class GroupMode : uint8_t {
  kCrossReplica,
  kCrossPartition,
  kCrossReplicaAndPartition,
  kFlattenedId,
};
enum class PaddingType : uint8_t { kInvalid, kValid, kSame };
enum class Precision : uint8_t { kDefault, kHigh, kHighest };
enum class RandomAlgorithm : uint8_t { kDefault, kThreeFry, kPhilox };
enum class RandomDistribution : uint8_t { kInvalid, kUniform, kNormal };
enum class Transposition : uint8_t { kInvalid, kNone, kTranspose, kAdjoint };

namespace internal {

struct EnumSpellings {
  absl::Span<const std::string_view> words;  // In enumerator order.
  bool ignores_case = false;
};

// The argument only selects the overload.
EnumSpellings SpellingsOf(ApiVersion);
EnumSpellings SpellingsOf(ComparisonDirection);
EnumSpellings SpellingsOf(ComparisonType);
EnumSpellings SpellingsOf(ConvolutionKind);
EnumSpellings SpellingsOf(CustomCallSchedule);
EnumSpellings SpellingsOf(DotAlgorithm);
EnumSpellings SpellingsOf(FftType);
EnumSpellings SpellingsOf(FusionKind);
EnumSpellings SpellingsOf(GroupMode);
EnumSpellings SpellingsOf(PaddingType);
EnumSpellings SpellingsOf(Precision);
EnumSpellings SpellingsOf(RandomAlgorithm);
EnumSpellings SpellingsOf(RandomDistribution);
EnumSpellings SpellingsOf(Transposition);

template <typename T>
concept SpelledEnum = requires(T value) { SpellingsOf(value); };

}  // namespace internal

// Returns the word in the text, such as "EQ" or "kLoop".
template <internal::SpelledEnum Enum>
std::string_view EnumName(Enum value) {
  const auto words = internal::SpellingsOf(value).words;
  const auto index = static_cast<size_t>(value);
  return index < words.size() ? words[index] : "";
}

}  // namespace hlo

#endif  // HLO_IR_ENUMS_H_
