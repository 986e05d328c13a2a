#ifndef HLO_IR_INTERNAL_VALUE_WORDS_H_
#define HLO_IR_INTERNAL_VALUE_WORDS_H_

#include <string_view>
#include <type_traits>

#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/sharding_words.h"

namespace hlo::internal {

// The words that a value of this kind is, or that its braces may hold.
inline absl::Span<const std::string_view> WordsOf(ValueKind kind) {
  using Words = absl::Span<const std::string_view>;
  static constexpr std::string_view kBools[] = {"false", "true"};
  if (kind == ValueKind::kBool || kind == ValueKind::kBoolList) return kBools;
  if (kind == ValueKind::kPrecisionList) return SpellingsOf(Precision()).words;
  if (kind == ValueKind::kSharding) return kShardingKindWords;
  return VisitKind(kind, []<typename T>(std::type_identity<T>) {
    if constexpr (SpelledEnum<T>) return Words(SpellingsOf(T()).words);
    return Words();
  });
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_VALUE_WORDS_H_
