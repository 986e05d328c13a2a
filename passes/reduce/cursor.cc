#include "hlo/passes/reduce/internal/cursor.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace hlo::internal::reduce {
namespace {

constexpr const Step* kSteps[] = {
    &kCutEntry,
    &kHoistCallee,
    &kCutFusion,
    &kRemoveDeadCode,
    &kStripDebugInformation,
    &kStripAttributeKinds,
    &kDropUnreadElements,
    &kInlineCallees,
    &kBypass,
    &kDropElements,
    &kMakeConstant,
    &kDropOperands,
    &kDropParameters,
    &kStripAttributes,
    &kResetLayouts,
    &kCollapseSizes,
    &kHalveSizes,
    &kCollapseParameters,
    &kHalveParameters,
    &kMergeParameters,
};

}  // namespace

Cursor::Cursor(const Module& module)
    : coarse_size_(module.instruction_count()) {
  BeginSweep(module);
  Settle(module);
}

const Step& Cursor::step() const { return *kSteps[step_]; }

Changes Cursor::run() const {
  return absl::MakeConstSpan(*changes_).subspan(next_, run_length_);
}

void Cursor::Pass(const Module& module) {
  next_ += run_length_;
  Settle(module);
}

// The run has left the list, so what follows it is now in its place.
void Cursor::Keep(const Module& module) {
  if (step().picks_entry) {
    *this = Cursor(module);
    return;
  }
  needs_another_round_ = true;
  List(module);
  Settle(module);
}

void Cursor::List(const Module& module) {
  std::vector<Change> all = step().list(module);
  const size_t most = parts_ * step().first_parts;
  if (step().picks_entry && all.size() > most) {
    all.erase(all.begin() + static_cast<ptrdiff_t>(most), all.end());
    needs_another_round_ = true;
  }
  changes_ = std::make_shared<const std::vector<Change>>(std::move(all));
}

void Cursor::BeginSweep(const Module& module) {
  List(module);
  const size_t parts = parts_ * step().first_parts;
  listed_at_first_ = changes_->size();
  next_ = 0;
  run_length_ = std::max<size_t>((listed_at_first_ + parts - 1) / parts, 1);
  needs_another_round_ |= run_length_ > 1;
}

void Cursor::Settle(const Module& module) {
  while (next_ >= changes_->size() && !is_done_) {
    // A step that does well goes again at once, in runs that suit what is left.
    const bool did_well = 3 * changes_->size() < 2 * listed_at_first_;
    if (!did_well && ++step_ == std::size(kSteps)) EndRound(module);
    BeginSweep(module);
  }
}

void Cursor::EndRound(const Module& module) {
  step_ = 0;
  is_done_ = !std::exchange(needs_another_round_, false);
  // What was a large change is worth another try in a much smaller module.
  const size_t size = module.instruction_count();
  if (2 * size <= coarse_size_) {
    coarse_size_ = size;
    parts_ = 1;
  } else {
    constexpr size_t kMostParts = size_t{1} << 30;
    parts_ = std::min(2 * parts_, kMostParts);
  }
}

}  // namespace hlo::internal::reduce
