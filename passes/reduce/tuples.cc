// Dropping the elements of tuples: results, arguments and the state of loops.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/facts/loops.h"
#include "hlo/editor/internal/tuple_web.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {
namespace {

using IndexSet = absl::flat_hash_set<int64_t>;

enum class Elements : uint8_t { kUnread, kAny };

// Where a tuple may begin.
bool IsSourceOfTuple(Instruction at) {
  return at.opcode() == Opcode::kTuple ||
         (at.opcode() == Opcode::kParameter && at.shape().is_tuple());
}

// The elements that this step leaves alone.
IndexSet HeldElements(const TupleWeb& web,
                      const absl::flat_hash_set<Instruction>& counters,
                      Elements wanted) {
  const absl::flat_hash_set<Instruction> makers(web.makers.begin(),
                                                web.makers.end());
  IndexSet held;
  for (const Instruction reader : web.readers) {
    const bool is_read =
        reader.is_root() ||
        std::ranges::any_of(reader.users(),
                            [&](Instruction i) { return !makers.contains(i); });
    if (is_read && (wanted == Elements::kUnread || counters.contains(reader) ||
                    !Composer::CanFill(reader.shape()))) {
      held.insert(*reader.Get(attr::kIndex));
    }
  }
  return held;
}

template <Elements kWanted>
std::vector<Change> ListElements(const Module& module) {
  const absl::flat_hash_set<Instruction> counters = LoopCounters(module);
  absl::flat_hash_set<Instruction> traced;
  // Whoever runs the module reads these.
  if (kWanted == Elements::kUnread) traced.insert(module.entry().root());
  std::vector<Change> changes;
  for (const Change& source : ChoicesAtEach(module, IsSourceOfTuple)) {
    if (traced.contains(source.at)) continue;
    const absl::StatusOr<TupleWeb> web = TraceTuple(source.at);
    if (!web.ok()) continue;
    for (const auto& [value, place] : web->members) {
      if (place.empty()) traced.insert(value);
    }
    const IndexSet held = HeldElements(*web, counters, kWanted);
    for (int64_t i = std::ssize(source.at.shape().tuple_shapes()); i-- > 0;) {
      if (!held.contains(i)) changes.push_back({source.at, i});
    }
  }
  return changes;
}

// What still reads them gets a constant.
void DropElementsOf(Workbench& bench, Instruction tuple,
                    const IntList& indices) {
  const absl::StatusOr<TupleWeb> web = TraceTuple(tuple);
  if (!web.ok()) return;
  const IndexSet gone(indices.begin(), indices.end());
  Composer& composer = bench.composer();
  for (const Instruction reader : web->readers) {
    if (!gone.contains(*reader.Get(attr::kIndex))) continue;
    composer.Replace(reader, composer.Filled(reader.parent(), reader.shape()));
  }
  if (composer.status().ok())
    composer.Check(bench.editor().EraseTupleElements(tuple, indices));
}

absl::StatusOr<Module> DropElements(const Module& module, Changes changes) {
  Workbench bench(module);
  ForEachInstruction(bench, changes, [&](Instruction at, const IntList& which) {
    DropElementsOf(bench, at, which);
  });
  return bench.TidyAndFinish();
}

}  // namespace

constinit const Step kDropUnreadElements = {
    .name = "drop unread tuple elements and loop state",
    .list = ListElements<Elements::kUnread>,
    .make = DropElements,
};

constinit const Step kDropElements = {
    .name = "drop tuple elements and loop state",
    .list = ListElements<Elements::kAny>,
    .make = DropElements,
};

}  // namespace hlo::internal::reduce
