#include "hlo/printer/internal/unique_names.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

struct SplitName {
  std::string_view stem;
  int64_t number = 0;
  bool has_number = false;
  bool has_leading_zeros = false;
};

SplitName SplitAny(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return {name};
  const std::string_view digits = name.substr(dot + 1);
  const char* end = digits.data() + digits.size();
  int64_t number = 0;
  const auto parsed = std::from_chars(digits.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end) return {name};
  return {name.substr(0, dot), number, true,
          digits.size() > 1 &&
              (digits[0] == '0' || (digits[0] == '-' && digits[1] == '0'))};
}

SplitName Split(std::string_view name) {
  // The usual name ends in a dot and a few digits, of which the first is not 0.
  constexpr int64_t kLargestScale = 1'000'000'000;
  int64_t value = 0;
  int64_t scale = 1;
  size_t first = name.size();
  for (; first > 1 && scale < kLargestScale; --first, scale *= 10) {
    const char c = name[first - 1];
    if (c < '0' || c > '9') break;
    value += (c - '0') * scale;
  }
  if (scale == 1 || name[first - 1] != '.' || name[first] == '0')
    return SplitAny(name);
  return {name.substr(0, first - 1), value, true};
}

class Uniquer {
 public:
  // The name to use, if it is not `name`, which must outlive this.
  std::optional<std::string> Add(std::string_view name) {
    const SplitName split = Split(name);
    Stem& stem = FindStem(split.stem);
    int64_t number = split.number;
    if (Take(stem, number)) {
      if (!split.has_leading_zeros) return std::nullopt;
    } else {
      while (!Take(stem, stem.lowest_free)) ++stem.lowest_free;
      number = stem.lowest_free;
    }
    return Cat(split.stem, ".", number);
  }

 private:
  // The numbers in use are bits, in words of 64. A stem holds the word that it
  // used last, since its numbers come in runs.
  struct Stem {
    uint32_t id;
    int64_t lowest_free = 0;
    int64_t word_index = 0;
    uint64_t word = 0;
  };

  Stem& FindStem(std::string_view text) {
    const Spelling spelling(text);
    if (Stem* found = stems_.Find(spelling)) return *found;
    stems_.Insert(spelling, {static_cast<uint32_t>(stems_.entries().size())});
    return *stems_.Find(spelling);
  }

  bool Take(Stem& stem, int64_t number) {
    if (number >> 6 != stem.word_index) {
      if (stem.word != 0) words_[{stem.id, stem.word_index}] = stem.word;
      stem.word_index = number >> 6;
      const auto found = words_.find({stem.id, stem.word_index});
      stem.word = found == words_.end() ? 0 : found->second;
    }
    const uint64_t bit = uint64_t{1} << (number & 63);
    return (std::exchange(stem.word, stem.word | bit) & bit) == 0;
  }

  SpellingMap<Stem> stems_;
  absl::flat_hash_map<std::pair<uint32_t, int64_t>, uint64_t> words_;
};

std::vector<Computation> InOrderOfMaking(const Module& module) {
  std::vector<Computation> order = Access::Data(module).computations;
  if (Access::Data(module).is_lone_instruction) {
    std::rotate(order.begin(), order.end() - 1, order.end());
  }
  return order;
}

}  // namespace

UniqueNames::UniqueNames(const Module& module) {
  Uniquer instruction_names;
  Uniquer computation_names;
  std::deque<std::string> sanitized;
  for (const Computation computation : InOrderOfMaking(module)) {
    std::string_view name = computation.name();
    if (IsReservedName(name)) {
      name = computations_[computation.id()] = SanitizeName(name);
      name = sanitized.emplace_back(name);
    }
    if (std::optional<std::string> unique = computation_names.Add(name)) {
      computations_[computation.id()] = *std::move(unique);
    }
    for (const Instruction instruction : computation.instructions()) {
      if (auto unique = instruction_names.Add(instruction.name())) {
        instructions_[instruction.id()] = *std::move(unique);
      }
    }
  }
}

std::string_view StemOf(std::string_view name) { return Split(name).stem; }

}  // namespace hlo::internal
