#include "hlo/printer/internal/unique_names.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"

namespace hlo::internal {
namespace {

struct SplitName {
  std::string_view stem;
  int64_t number = 0;
  bool has_leading_zeros = false;
};

HLO_OUT_OF_LINE SplitName Split(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return {name};
  const std::string_view digits = name.substr(dot + 1);
  const char* end = digits.data() + digits.size();
  int64_t number = 0;
  const auto parsed = std::from_chars(digits.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end) return {name};
  return {name.substr(0, dot), number,
          digits.size() > 1 &&
              (digits[0] == '0' || (digits[0] == '-' && digits[1] == '0'))};
}

class Uniquer {
 public:
  // The name to use, if it is not `name`, which must outlive this.
  std::optional<PaddedText> Add(PaddedText name) {
    const SplitName split = Split(name);
    Stem& stem = FindStem(Spelling(split.stem));
    const bool is_free = Take(stem, split.number);
    if (is_free && !split.has_leading_zeros) return std::nullopt;
    return Respell(split.stem, is_free ? split.number : TakeLowest(stem));
  }

  HLO_FLATTEN void AddEach(absl::Span<const Instruction> instructions,
                           Renamings& names) {
    for (const Instruction each : instructions) {
      const auto unique = Add(Access::Record(each).name());
      if (unique) names.Set(each, *unique);
    }
  }

  void Reserve(std::string_view name) { Add(arena_.CopyText(name)); }

  // `name` is copied, since that of a computation is not padded.
  void Add(Computation computation, std::string_view name, Renamings& names) {
    const PaddedText padded = arena_.CopyText(name);
    const std::string_view unique = Add(padded).value_or(padded);
    if (unique != names.Of(computation)) names.Set(computation, unique);
  }

 private:
  // The numbers in use are bits, in words of 64. A stem knows the word that it
  // used last, since its numbers come in runs.
  struct Stem {
    uint32_t id = 0;
    uint32_t last_word = 0;  // In `words_`.
    int64_t last_block = std::numeric_limits<int64_t>::min();
    int64_t lowest_free = 0;
  };

  Stem& FindStem(const Spelling& spelling) {
    Stem* found = stems_.Find(spelling);
    return found != nullptr ? *found : AddStem(spelling);
  }

  HLO_OUT_OF_LINE Stem& AddStem(const Spelling& spelling) {
    stems_.Insert(spelling, {static_cast<uint32_t>(stems_.entries().size())});
    return *stems_.Find(spelling);
  }

  bool Take(Stem& stem, int64_t number) {
    if (number >> 6 != stem.last_block) TurnTo(stem, number >> 6);
    uint64_t& word = words_[stem.last_word];
    const uint64_t bit = uint64_t{1} << (number & 63);
    return (std::exchange(word, word | bit) & bit) == 0;
  }

  HLO_OUT_OF_LINE void TurnTo(Stem& stem, int64_t block) {
    const auto [entry, is_new] = word_of_block_.try_emplace(
        {stem.id, block}, static_cast<uint32_t>(words_.size()));
    if (is_new) words_.push_back(0);
    stem.last_block = block;
    stem.last_word = entry->second;
  }

  HLO_OUT_OF_LINE int64_t TakeLowest(Stem& stem) {
    while (!Take(stem, stem.lowest_free)) ++stem.lowest_free;
    return stem.lowest_free;
  }

  HLO_OUT_OF_LINE PaddedText Respell(std::string_view stem, int64_t number) {
    return arena_.CopyText(Cat(stem, ".", number));
  }

  Arena arena_;
  SpellingMap<Stem> stems_;
  std::vector<uint64_t> words_;
  absl::flat_hash_map<std::pair<uint32_t, int64_t>, uint32_t> word_of_block_;
};

// Whether its number may be 0 or start with one, and so have another spelling.
bool MayHaveZero(PaddedText name) {
  if (!name.is_short()) return true;
  const size_t first = std::bit_width(name.PlacesOf('.'));
  return first < name.size() &&
         (name.data()[first] == '0' || name.data()[first] == '-');
}

// Tells whether a hash comes twice. The table of a large module is not in the
// cache, so hashes wait in a batch while their slots are fetched.
class RepeatFinder {
 public:
  explicit RepeatFinder(size_t count)
      : slots_(std::bit_ceil(count * 7 / 4 + 1)), mask_(slots_.size() - 1) {}

  void Add(uint64_t hash) {
    __builtin_prefetch(&slots_[hash & mask_]);
    batch_[batch_size_++] = hash;
    if (batch_size_ == std::size(batch_)) EnterBatch();
  }

  bool HasRepeat() {
    EnterBatch();
    return has_repeat_;
  }

 private:
  // The low half of a hash picks the slot that holds its high half.
  void EnterBatch() {
    for (const uint64_t hash :
         absl::MakeSpan(batch_, std::exchange(batch_size_, 0))) {
      const uint32_t high = static_cast<uint32_t>(hash >> 32) | 1;
      size_t i = hash & mask_;
      while (slots_[i] != 0 && slots_[i] != high) i = (i + 1) & mask_;
      has_repeat_ |= std::exchange(slots_[i], high) != 0;
    }
  }

  std::vector<uint32_t> slots_;
  size_t mask_;
  uint64_t batch_[64] = {};
  size_t batch_size_ = 0;
  bool has_repeat_ = false;
};

// Whether a Uniquer would leave every instruction's name alone, as it does in
// any dump. This is much quicker, and may say no in doubt.
HLO_FLATTEN bool HasDistinctNames(const Module& module) {
  RepeatFinder hashes(module.instruction_id_limit());
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      PaddedText name = Access::Record(instruction).name();
      if (MayHaveZero(name)) {
        const SplitName split = Split(name);
        if (split.has_leading_zeros) return false;
        if (split.number == 0) name = PaddedText(split.stem);
      }
      hashes.Add(name.Hash());
    }
  }
  return !hashes.HasRepeat();
}

std::vector<Computation> InOrderOfMaking(const Module& module) {
  std::vector<Computation> order = Access::Data(module).computations;
  if (Access::Data(module).is_lone_instruction) {
    std::rotate(order.begin(), order.end() - 1, order.end());
  }
  return order;
}

// A fragment keeps the name of a callee that it lacks as text. No computation
// may be renamed to that, or it would be called.
void ReserveLostCallees(const Module& module, Uniquer& computations) {
  for (const Computation computation : module.computations()) {
    for (const Instruction caller : computation.instructions()) {
      if (!Access::Record(caller).has_references) continue;
      for (const Attribute attribute : caller.attributes()) {
        const auto* raw = attribute.value().As<RawText>();
        if (raw == nullptr || !NamesCallees(attribute.id())) continue;
        for (const auto name :
             absl::StrSplit(raw->text, absl::ByAnyChar("{}%, \t\r\n"),
                            absl::SkipEmpty())) {
          if (!module.FindComputation(ToStd(name)))
            computations.Reserve(ToStd(name));
        }
      }
    }
  }
}

void NameComputations(const Module& module, Uniquer& computations,
                      Renamings& names) {
  for (const Computation computation : InOrderOfMaking(module)) {
    const std::string_view name = computation.name();
    computations.Add(computation,
                     IsReservedName(name) ? SanitizeName(name) : name, names);
  }
}

}  // namespace

Renamings UniqueNames(const Module& module) {
  Renamings names;
  Uniquer computations;
  NameComputations(module, computations, names);
  if (names.renames_computations()) {
    names = {};
    Uniquer wary;
    ReserveLostCallees(module, wary);
    NameComputations(module, wary, names);
  }
  if (HasDistinctNames(module)) return names;
  Uniquer instructions;
  for (const Computation computation : InOrderOfMaking(module))
    instructions.AddEach(computation.instructions(), names);
  return names;
}

void AvoidNamesOfSugar(const PrintOrder& order, const AsyncPlan& plan,
                       Renamings& names) {
  if (!plan.hides_any()) return;
  static constexpr ShortText kComputation(kHiddenComputationName);
  static constexpr ShortText kParameter(kHiddenParameterName);
  Uniquer instructions;
  Uniquer computations;
  ReserveLostCallees(order.computations()[0].module(), computations);
  for (const Computation computation : order.computations()) {
    if (plan.Hides(computation)) continue;
    for (const Instruction start : order.Of(computation)) {
      if (start.opcode() != Opcode::kAsyncStart) continue;
      const std::optional<Instruction> wrapped = plan.SugarOf(start);
      if (!wrapped) continue;
      computations.Add(kComputation);
      for (size_t i = 0; i < start.operands().size(); ++i)
        instructions.Add(kParameter);
      instructions.Add(PaddedNameOf(wrapped->opcode()));
    }
    computations.Add(computation, names.Of(computation), names);
    for (const Instruction each : order.Of(computation)) {
      if (const auto name = instructions.Add(names.Of(each)))
        names.Set(each, *name);
    }
  }
}

std::string_view Renamings::Of(Computation computation) const {
  if (computations_.empty()) return computation.name();
  const auto found = computations_.find(computation.id());
  return found == computations_.end() ? computation.name() : found->second;
}

PaddedText Renamings::Renamed(const InstructionRecord& instruction) const {
  const auto found = instructions_.find(instruction.id);
  return found == instructions_.end() ? instruction.name() : found->second;
}

std::string_view StemOf(std::string_view name) { return Split(name).stem; }

}  // namespace hlo::internal
