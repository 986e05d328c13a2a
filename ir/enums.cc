#include "hlo/ir/enums.h"

#include <string_view>

namespace hlo::internal {

EnumSpellings SpellingsOf(ApiVersion) {
  static constexpr std::string_view kWords[] = {
      "API_VERSION_ORIGINAL", "API_VERSION_STATUS_RETURNING",
      "API_VERSION_STATUS_RETURNING_UNIFIED", "API_VERSION_TYPED_FFI",
      "API_VERSION_UNSPECIFIED"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(ComparisonDirection) {
  static constexpr std::string_view kWords[] = {"EQ", "NE", "GE",
                                                "GT", "LE", "LT"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(ComparisonType) {
  static constexpr std::string_view kWords[] = {"FLOAT", "TOTALORDER", "SIGNED",
                                                "UNSIGNED"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(ConvolutionKind) {
  static constexpr std::string_view kWords[] = {"unset", "fprop", "dgrad",
                                                "wgrad"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(CustomCallSchedule) {
  static constexpr std::string_view kWords[] = {
      "SCHEDULE_NONE", "SCHEDULE_LATEST", "SCHEDULE_EARLIEST"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(DotAlgorithm) {
  static constexpr std::string_view kWords[] = {
      "unset",
      "dot_any_f8_any_f8_f32",
      "dot_any_f8_any_f8_f32_fast_accum",
      "dot_f16_f16_f16",
      "dot_f16_f16_f32",
      "dot_bf16_bf16_bf16",
      "dot_bf16_bf16_f32",
      "dot_bf16_bf16_f32_x3",
      "dot_bf16_bf16_f32_x6",
      "dot_bf16_bf16_f32_x9",
      "dot_tf32_tf32_f32",
      "dot_tf32_tf32_f32_x3",
      "dot_f32_f32_f32",
      "dot_f64_f64_f64"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(FftType) {
  static constexpr std::string_view kWords[] = {"FFT", "IFFT", "RFFT", "IRFFT"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(FusionKind) {
  static constexpr std::string_view kWords[] = {"kLoop", "kInput", "kOutput",
                                                "kCustom"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(GroupMode) {
  static constexpr std::string_view kWords[] = {
      "cross_replica", "cross_partition", "cross_replica_and_partition",
      "flattened_id"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(PaddingType) {
  static constexpr std::string_view kWords[] = {
      "PADDING_INVALID", "PADDING_VALID", "PADDING_SAME"};
  return {.words = kWords};
}

EnumSpellings SpellingsOf(Precision) {
  static constexpr std::string_view kWords[] = {"default", "high", "highest"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(RandomAlgorithm) {
  static constexpr std::string_view kWords[] = {"rng_default", "rng_three_fry",
                                                "rng_philox"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(RandomDistribution) {
  static constexpr std::string_view kWords[] = {"rng_invalid", "rng_uniform",
                                                "rng_normal"};
  return {.words = kWords, .ignores_case = true};
}

EnumSpellings SpellingsOf(Transposition) {
  static constexpr std::string_view kWords[] = {
      "TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"};
  return {.words = kWords};
}

}  // namespace hlo::internal
