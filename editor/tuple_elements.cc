// Erasing elements of a tuple, wherever it travels.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/editor/internal/pruning.h"
#include "hlo/editor/internal/tuple_web.h"

namespace hlo {
namespace internal {
namespace {

class ElementEraser {
 public:
  // `indices` must be ascending.
  ElementEraser(ModuleData& module, TupleWeb web, IntList indices)
      : module_(module),
        writer_(ModuleWriter::Of(module)),
        web_(std::move(web)),
        indices_(std::move(indices)) {
    outermost_.Add({});
    for (const auto& [value, place] : web_.members) {
      const auto [entry, is_new] = prunings_.try_emplace(value, indices_);
      if (is_new) values_.push_back(value);
      entry->second.Add(place);
    }
  }

  // What reads an element that goes may only hand it on to another that does.
  absl::Status CheckUnread() const {
    const absl::flat_hash_set<Instruction> makers(web_.makers.begin(),
                                                  web_.makers.end());
    absl::flat_hash_set<Instruction> still_used;
    for (const Instruction maker : web_.makers) {
      for (const Instruction operand : KeptOperands(maker))
        still_used.insert(operand);
    }
    for (const Instruction reader : web_.readers) {
      if (NewIndex(reader)) continue;
      const bool is_only_handed_on =
          !still_used.contains(reader) && !reader.is_root() &&
          writer_.index().referrers(reader).empty() &&
          std::ranges::all_of(reader.users(), [&](Instruction user) {
            return makers.contains(user);
          });
      if (is_only_handed_on) continue;
      return Refusal(Quoted(reader.name()), " reads element ",
                     *reader.Get(attr::kIndex), ", and is in use");
    }
    return absl::OkStatus();
  }

  void Apply() {
    const Computation entry = module_.owner->entry();
    PruneHeader(module_, OfList(entry.parameters()), Of(entry.root()));
    for (const Instruction value : ValuesAndTheirAliasers())
      PruneInstruction(value, OfAliasedOperands(value), Of(value));
    for (const Instruction maker : web_.makers)
      writer_.index().SetOperands(maker, KeptOperands(maker));
    for (const Instruction reader : web_.readers) Redirect(reader);
    std::vector<Computation> changed;
    for (const Instruction value : values_) changed.push_back(value.parent());
    TidyFusions(std::move(changed));
  }

 private:
  InstructionList KeptOperands(Instruction maker) const {
    return outermost_.PrunedElements(ListOf(maker.operands()));
  }

  std::optional<int64_t> NewIndex(Instruction reader) const {
    const auto moved = outermost_.Moved({*reader.Get(attr::kIndex)});
    return moved ? std::optional(moved->front()) : std::nullopt;
  }

  Pruning Of(Instruction value) const {
    const auto found = prunings_.find(value);
    return found == prunings_.end() ? Pruning() : found->second;
  }

  Pruning OfList(absl::Span<const Instruction> values) const {
    Pruning all(indices_);
    for (int64_t i = 0; i < std::ssize(values); ++i)
      all.AddWithin(i, Of(values[i]));
    return all;
  }

  Pruning OfAliasedOperands(Instruction user) const {
    return user.Has(attr::kOutputToOperandAliasing) ? OfList(user.operands())
                                                    : Pruning();
  }

  InstructionList ValuesAndTheirAliasers() const {
    InstructionList all = values_;
    for (const Instruction value : values_) {
      for (const Instruction user : value.users()) {
        if (user.Has(attr::kOutputToOperandAliasing)) all.push_back(user);
      }
    }
    return WithoutRepeats(std::move(all));
  }

  void Redirect(Instruction reader) {
    const std::optional<int64_t> index = NewIndex(reader);
    if (!index) return writer_.Erase(reader);
    SetNumber(Access::Record(reader), attr::kIndex, *index);
  }

  ModuleData& module_;
  ModuleWriter& writer_;
  const TupleWeb web_;
  const IntList indices_;
  Pruning outermost_{indices_};
  InstructionList values_;  // The values of the web, each once.
  absl::flat_hash_map<Instruction, Pruning> prunings_;
};

}  // namespace
}  // namespace internal

absl::Status Editor::EraseTupleElements(Instruction tuple,
                                        absl::Span<const int64_t> indices) {
  HLO_REFUSE_UNLESS(internal::CheckLive(*module_, tuple));
  absl::StatusOr<internal::TupleWeb> web = internal::TraceTuple(tuple);
  HLO_REFUSE_UNLESS(web.status());
  for (const int64_t index : indices) {
    if (index >= 0 && index < std::ssize(tuple.shape().tuple_shapes()))
      continue;
    return internal::Refusal(internal::Quoted(tuple.name()), " has no element ",
                             index);
  }
  for (const Instruction maker : web->makers)
    HLO_REFUSE_UNLESS(internal::CheckDropsNoStart(maker, indices));
  internal::ElementEraser eraser(*module_, *std::move(web),
                                 internal::Ascending(indices));
  HLO_REFUSE_UNLESS(eraser.CheckUnread());
  eraser.Apply();
  return absl::OkStatus();
}

}  // namespace hlo
