#include "hlo/passes/reduce.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/passes/internal/no_worse.h"
#include "hlo/passes/reduce/internal/cursor.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/subshapes.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace {

using internal::reduce::Change;
using internal::reduce::Cursor;
using internal::reduce::Step;

// Each change that is kept lowers this, so the search ends.
struct Bulk {
  size_t instructions = 0;
  size_t operations = 0;  // Those that are not parameters.
  int64_t shapes = 0;
  double sizes = 0;
  size_t special_layouts = 0;
  size_t bytes = 0;

  auto operator<=>(const Bulk&) const = default;
};

// All but the bytes, which take longer to learn.
Bulk BulkOf(const Module& module) {
  Bulk bulk = {.instructions = module.instruction_count()};
  const auto add_leaf = [&](const Shape& leaf, ShapeIndexView) {
    for (const int64_t size : leaf.dimensions())
      bulk.sizes += static_cast<double>(std::max<int64_t>(size, 0));
    bulk.special_layouts +=
        leaf.is_array() &&
        (!leaf.layout().is_descending() || leaf.layout().has_fields());
  };
  for (const Computation computation : module.computations()) {
    bulk.operations +=
        computation.instructions().size() - computation.parameters().size();
    for (const Instruction instruction : computation.instructions()) {
      bulk.shapes += instruction.shape().subshape_count();
      ForEachLeaf(instruction.shape(), add_leaf);
    }
  }
  return bulk;
}

// Absent if the module is not valid at all.
std::optional<VerifyOptions> StrictestMet(const Module& module) {
  VerifyOptions met = {.max_errors = 1};
  if (!Verify(module, met).ok()) return std::nullopt;
  met.layout_sensitive =
      Verify(module, {.layout_sensitive = true, .max_errors = 1}).ok();
  met.allow_mixed_precision = false;
  met.allow_mixed_precision = !Verify(module, met).ok();
  return met;
}

// The order is kept, so that the first candidate is as near to the input as can
// be.
std::string TextOf(const Module& module) {
  return Print(module, {.keep_order = true});
}

}  // namespace

class Reducer::Search {
 public:
  explicit Search(const Module& module)
      : validity_(StrictestMet(module)),
        best_{Clone(module), TextOf(module)},
        bulk_(BulkOf(module)),
        cursor_(best_.module) {
    bulk_.bytes = best_.text.size();
  }

  const Candidate& best() const { return best_; }
  size_t kept_count() const { return kept_count_; }

  absl::Span<const Candidate> Propose(size_t most) {
    while (candidates_.empty() && !cursor_.is_done()) {
      LookAhead(std::max<size_t>(most, 1));
      if (has_known_pass_ && candidates_.size() == 1) KeepFirstPass();
    }
    return absl::MakeConstSpan(candidates_)
        .first(candidates_.size() - (has_known_pass_ ? 1 : 0));
  }

  void Judge(const std::vector<bool>& passed) {
    for (size_t i = 0; i < std::min(passed.size(), plans_.size()); ++i) {
      if (passed[i]) verdicts_[plans_[i].hash] = true;
    }
    KeepFirstPass();
  }

 private:
  struct Plan {
    Cursor cursor;
    Bulk bulk;
    size_t hash;
  };

  // Goes on as if each candidate had failed, which is what most do. So the
  // first that passes is the one that a search of one at a time would have
  // kept.
  void LookAhead(size_t most) {
    for (; !cursor_.is_done() && candidates_.size() < most && !has_known_pass_;
         cursor_.Pass(best_.module)) {
      const Change& first = cursor_.run().front();
      const bool is_new = runs_made_
                              .emplace(&cursor_.step(), first.at, first.which,
                                       cursor_.run().size())
                              .second;
      if (!is_new) continue;
      absl::StatusOr<Module> made =
          cursor_.step().make(best_.module, cursor_.run());
      if (made.ok()) Consider(*std::move(made));
    }
  }

  void Consider(Module module) {
    Bulk bulk = BulkOf(module);
    if (bulk > bulk_ || (validity_ && !Verify(module, *validity_).ok())) return;
    std::string text = TextOf(module);
    bulk.bytes = text.size();
    if (bulk >= bulk_) return;
    const size_t hash = absl::HashOf(text);
    const auto [verdict, is_new] = verdicts_.emplace(hash, false);
    if (!is_new && !verdict->second) return;
    has_known_pass_ = !is_new;
    candidates_.push_back(
        {std::move(module), std::move(text), cursor_.step().name});
    plans_.push_back({cursor_, bulk, hash});
  }

  void KeepFirstPass() {
    const auto first = std::ranges::find_if(
        plans_, [&](const Plan& plan) { return verdicts_[plan.hash]; });
    if (first != plans_.end()) {
      ++kept_count_;
      runs_made_.clear();
      best_ = std::move(candidates_[first - plans_.begin()]);
      bulk_ = first->bulk;
      cursor_ = first->cursor;
      cursor_.Keep(best_.module);
    }
    candidates_.clear();
    plans_.clear();
    has_known_pass_ = false;
  }

  const std::optional<VerifyOptions> validity_;
  Candidate best_;
  size_t kept_count_ = 0;
  Bulk bulk_;
  Cursor cursor_;  // Past the candidates.
  std::vector<Candidate> candidates_;
  std::vector<Plan> plans_;  // One for each candidate.
  // The last candidate passed before, beside an earlier one that was kept. It
  // waits its turn, and is not proposed.
  bool has_known_pass_ = false;
  // Of `best_`. A short list is cut the same way in every round.
  absl::flat_hash_set<std::tuple<const Step*, Instruction, int64_t, size_t>>
      runs_made_;
  // By the hash of the text. False from the moment that it is proposed.
  absl::flat_hash_map<size_t, bool> verdicts_;
};

absl::StatusOr<Reducer> Reducer::For(const Module& module) {
  HLO_REFUSE_UNLESS(internal::CheckPrintable(module, module));
  return Reducer(std::make_unique<Search>(module));
}

Reducer::Reducer(std::unique_ptr<Search> search) : search_(std::move(search)) {}
Reducer::Reducer(Reducer&&) noexcept = default;
Reducer& Reducer::operator=(Reducer&&) noexcept = default;
Reducer::~Reducer() = default;

absl::Span<const Reducer::Candidate> Reducer::Propose(size_t most) {
  return search_->Propose(most);
}

void Reducer::Judge(const std::vector<bool>& passed) { search_->Judge(passed); }

const Reducer::Candidate& Reducer::best() const { return search_->best(); }

size_t Reducer::kept_count() const { return search_->kept_count(); }

absl::StatusOr<Module> Reduce(const Module& module,
                              absl::FunctionRef<bool(const Module&)> test) {
  absl::StatusOr<Reducer> reducer = Reducer::For(module);
  HLO_REFUSE_UNLESS(reducer.status());
  if (!test(reducer->best().module))
    return absl::FailedPreconditionError("the module does not pass the test");
  for (auto next = reducer->Propose(); !next.empty(); next = reducer->Propose())
    reducer->Judge({test(next[0].module)});
  return Clone(reducer->best().module);
}

}  // namespace hlo
