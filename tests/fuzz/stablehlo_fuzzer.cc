#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "hlo/tests/fuzz/families.h"
#include "hlo/tests/fuzz/properties.h"
#include "re2/re2.h"

namespace {

// The parts of a text that another of their kind may replace.
struct PartKind {
  RE2 pattern;
  std::vector<std::string> seen = {""};
};

// A change of bytes nearly always stops the parser, and so never reaches the
// translation. This puts a part of an earlier input in place of a like one.
std::optional<std::string> WithPartReplaced(std::string text,
                                            hlo::test::Dice& dice) {
  constexpr size_t kMostSeen = 2000;
  static PartKind kinds[] = {
      {R"((-?\d+))",
       {"0", "-1", "2", "9223372036854775807", "-9223372036854775808"}},
      {R"((%\w+))"},
      {R"(((?:stablehlo|chlo|sdy|func)\.\w+))"},
      {R"((tensor<[^<>]*>|!stablehlo.token|tuple<[^()]*>))"},
      {R"((\[[^\[\]]*\]))"},
      {R"((\w+ = [^,{}]*,))"},
      {R"((\{[^{}]*\}))"},
      {R"((.+\n))"}};
  PartKind& kind = kinds[dice.Below(std::size(kinds))];
  std::vector<re2::StringPiece> parts;
  re2::StringPiece rest = text;
  for (re2::StringPiece part; RE2::FindAndConsume(&rest, kind.pattern, &part);)
    parts.push_back(part);
  if (parts.empty()) return std::nullopt;
  const re2::StringPiece part = dice.OneOf(parts);
  const std::string old(part.data(), part.size());
  const std::string other = dice.OneOf(kind.seen);
  if (kind.seen.size() < kMostSeen && dice.OneIn(16)) kind.seen.push_back(old);
  // A type must change everywhere for the text to stay consistent.
  if (dice.OneIn(3)) return absl::StrReplaceAll(text, {{old, other}});
  return text.replace(part.data() - text.data(), old.size(), other);
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  hlo::test::Dice dice(seed);
  char* bytes = reinterpret_cast<char*>(data);
  const std::optional<std::string> mutant =
      dice.OneIn(3) ? std::nullopt : WithPartReplaced({bytes, size}, dice);
  return mutant ? mutant->copy(bytes, max_size)
                : LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hlo::test::AbortOn(hlo::test::CheckStablehloProperties(
      {reinterpret_cast<const char*>(data), size}));
  return 0;
}
