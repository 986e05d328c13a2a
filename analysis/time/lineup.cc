#include "hlo/analysis/time/internal/lineup.h"

#include <cstddef>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>

#include "hlo/analysis/time/timings.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

Lineup::Lineup(LaunchGraph& graph, std::optional<Instruction> last)
    : graph_(graph) {
  if (last && !graph.KernelOf(*last).runs_beside)
    sites_ = graph.KernelOf(*last).sites;
}

void Lineup::Add(const TimedEvent& event, std::optional<Instruction> known,
                 Sink sink) {
  constexpr size_t kMostHeld = size_t{1} << 14;
  if (held_.size() >= kMostHeld) Flush(sink);
  LaunchGraph::Kernel kernel =
      known ? graph_.KernelOf(*known) : graph_.Identify(event.kernel);
  // Kernels that run side by side may start in either order.
  const bool is_concurrent = event.stream != stream_ && event.start < end_;
  kernel.runs_beside |= kernel.is_collective && is_concurrent;
  if (kernel.runs_beside) return held_.push_back({event, kernel, kernel.sites});
  if (event.end() >= end_)
    std::tie(stream_, end_) = std::pair(event.stream, event.end());
  if (is_certain_ && !is_concurrent) Flush(sink);
  const SiteSet by_name = kernel.is_named ? kernel.sites : SiteSet::kEmpty;
  const SiteSet by_order = !sites_         ? by_name
                           : is_concurrent ? SiteSet::kEmpty
                                           : graph_.Advance(*sites_, kernel);
  held_.push_back({event, kernel, by_order});
  sites_ = by_order == SiteSet::kEmpty ? by_name : by_order;
  is_certain_ = kernel.is_named && graph_.SitesIn(by_order).size() == 1;
  // The schedule does not explain this kernel, and so vouches for none that
  // wait.
  if (by_order == SiteSet::kEmpty) GiveUpOrder(sink);
}

void Lineup::GiveUpOrder(Sink sink) {
  for (const Step& step : held_)
    sink(step.event,
         step.kernel.is_named ? step.kernel.sites : SiteSet::kEmpty);
  held_.clear();
}

// Going backward drops the sites from which no way leads on.
void Lineup::Flush(Sink sink) {
  const Step* later = nullptr;
  for (Step& step : std::views::reverse(held_)) {
    if (step.kernel.runs_beside) continue;
    if (later != nullptr)
      step.sites =
          graph_.LeadingTo(step.sites, later->sites, later->kernel.may_stay);
    later = &step;
  }
  for (const Step& step : held_) sink(step.event, step.sites);
  held_.clear();
}

}  // namespace hlo::internal
