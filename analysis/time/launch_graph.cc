// Makes an automaton of a schedule. It allows more orders than can happen, such
// as a loop of any length, which can only make a kernel's candidates more.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/allocation.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/time/internal/lineup.h"
#include "hlo/analysis/time/internal/work_kinds.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {
namespace {

// The key ignores attributes and order, so that no two fusions which the
// compiler finds equal are told apart.
size_t KeyOfFused(Computation fused) {
  size_t key = 0;
  for (const Instruction each : fused.instructions())
    key += absl::HashOf(each.opcode(), FirstArray(each.shape()).element_type(),
                        FirstArray(each.shape()).dimensions());
  return key;
}

// A custom fusion other than Triton's may be a library call or a copy.
bool IsGenerated(Instruction fusion) {
  const FusionKind* kind = fusion.Get(attr::kKind);
  return kind == nullptr || *kind != FusionKind::kCustom ||
         ConfigText(fusion).find("__triton") != std::string_view::npos;
}

}  // namespace

LaunchGraph::LaunchGraph(const Module& module)
    : module_(module),
      nodes_(module.instruction_id_limit() + module.computation_id_limit()) {
  const CallContexts contexts = TraceCalls(module);
  for (const Computation computation : module.computations()) {
    if (contexts.of[computation.id()].holds_tensors)
      AddComputation(computation);
  }
  nodes_[EndOf(module.entry())].successors.push_back(
      module.entry().instructions()[0].id());
}

uint32_t LaunchGraph::EndOf(Computation computation) const {
  return static_cast<uint32_t>(module_.instruction_id_limit() +
                               computation.id());
}

void LaunchGraph::AddComputation(Computation computation) {
  const absl::Span<const Instruction> all = computation.instructions();
  for (size_t i = 0; i < all.size(); ++i) {
    const uint32_t next =
        i + 1 < all.size() ? all[i + 1].id() : EndOf(computation);
    nodes_[all[i].id()].instruction = all[i];
    AddSite(all[i]);
    // Nothing runs beside a start that its done follows at once.
    if (AsyncRoleOf(all[i].opcode()) == AsyncRole::kStart &&
        KindOfWork(all[i]) == WorkKind::kCollective)
      overlaps_collectives_ |=
          i + 1 == all.size() ||
          !absl::c_linear_search(all[i + 1].operands(), all[i]);
    if (CalleesAllocate(all[i]) && !all[i].callees().empty()) {
      LinkCallees(all[i], next);
    } else {
      nodes_[all[i].id()].successors.push_back(next);
    }
  }
}

void LaunchGraph::AddSite(Instruction instruction) {
  const Site site = instruction.id();
  nodes_[site].is_site = LaunchesKernels(instruction);
  if (!nodes_[site].is_site) return;
  const WorkKind kind = KindOfWork(instruction);
  const Computation* fused = instruction.opcode() == Opcode::kFusion
                                 ? instruction.Get(attr::kCalls)
                                 : nullptr;
  const bool is_generated = fused != nullptr && IsGenerated(instruction);
  nodes_[site].always_launches =
      is_generated && kind != WorkKind::kCopy && kind != WorkKind::kCollective;
  if (!nodes_[site].always_launches) copiers_.push_back(site);
  if (kind == WorkKind::kCollective) return collectives_.push_back(site);
  if (!is_generated && kind != WorkKind::kCopy && !SpansCallees(instruction))
    library_calls_.push_back(site);
  if (fused == nullptr) return;
  const size_t key = KeyOfFused(*fused);
  fusions_[key].push_back(instruction.id());
  keys_by_kernel_[absl::StrReplaceAll(ToAbsl(instruction.name()),
                                      {{".", "_"}, {"-", "_"}})] = key;
}

// A loop is come back to after its body and after its condition, which a known
// trip count spares.
void LaunchGraph::LinkCallees(Instruction caller, uint32_t next) {
  const bool is_loop = CalleeRoleOf(caller.opcode()) == CalleeRole::kLoop;
  if (is_loop) nodes_[caller.id()].successors.push_back(next);
  for (const Computation callee : caller.callees()) {
    nodes_[caller.id()].successors.push_back(callee.instructions()[0].id());
    nodes_[EndOf(callee)].successors.push_back(is_loop ? caller.id() : next);
  }
}

// A profile that would fill the memory with sets loses its way instead.
SiteSet LaunchGraph::Intern(Sites sites) {
  constexpr size_t kMostSitesInSets = size_t{1} << 24;
  std::ranges::sort(sites);
  sites.erase(std::ranges::unique(sites).begin(), sites.end());
  if (const auto known = set_numbers_.find(sites); known != set_numbers_.end())
    return known->second;
  if (sites.empty() || (sites.size() > 1 && sites_in_sets_ > kMostSitesInSets))
    return SiteSet::kEmpty;
  sites_in_sets_ += sites.size();
  const auto number = static_cast<SiteSet>(sets_.size());
  return set_numbers_[sets_.emplace_back(std::move(sites))] = number;
}

LaunchGraph::Kernel LaunchGraph::KernelOf(Instruction instruction) {
  std::optional<SiteSet>& alone = nodes_[instruction.id()].alone;
  if (!alone) alone = Intern({instruction.id()});
  return {
      .sites = *alone,
      .is_named = true,
      .runs_beside = AsyncRoleOf(instruction.opcode()) != AsyncRole::kNone ||
                     IsCollective(instruction.opcode())};
}

LaunchGraph::Kernel LaunchGraph::IdentifyCollective(std::string_view name) {
  const std::optional<Opcode> named = CollectiveOfKernel(name);
  Sites sites = collectives_;
  std::erase_if(sites, [&](Site site) {
    const Opcode opcode = At(site).async_wrapped().value_or(At(site)).opcode();
    return named && IsCollective(opcode) && SynchronousForm(opcode) != named;
  });
  return {.sites = Intern(std::move(sites)),
          .is_named = true,
          .runs_beside = overlaps_collectives_,
          .is_collective = true};
}

LaunchGraph::Kernel LaunchGraph::Identify(std::string_view name) {
  if (const auto known = identified_.find(ToAbsl(name));
      known != identified_.end())
    return known->second;
  Kernel& kernel = identified_[std::string(name)];
  // ROCm adds a suffix, and XLA numbers a fusion's further kernels as
  // `name__1`.
  if (name.ends_with(".kd")) name.remove_suffix(3);
  for (const std::string_view stem : {name, name.substr(0, name.rfind("__"))}) {
    const auto key = keys_by_kernel_.find(ToAbsl(stem));
    if (key != keys_by_kernel_.end())
      return kernel = {.sites = Intern(fusions_.at(key->second)),
                       .is_named = true,
                       .may_stay = stem != name};
  }
  if (KindOfKernel(name) == WorkKind::kCollective)
    return kernel = IdentifyCollective(name);
  std::optional<SiteSet>& sites =
      IsHousekeeping(name) ? copier_set_ : library_set_;
  if (!sites) sites = Intern(IsHousekeeping(name) ? copiers_ : library_calls_);
  return kernel = {.sites = *sites};
}

SiteSet LaunchGraph::Advance(SiteSet sites, const Kernel& next) {
  const auto [known, is_new] =
      forward_.try_emplace({sites, next.sites, next.may_stay});
  if (!is_new) return known->second;
  Sites found;
  const auto consider = [&](Site site) {
    if (std::ranges::binary_search(SitesIn(next.sites), site))
      found.push_back(site);
  };
  for (const Site site : SitesIn(sites)) {
    if (next.may_stay) consider(site);
    std::ranges::for_each(After(site), consider);
  }
  return known->second = Intern(std::move(found));
}

SiteSet LaunchGraph::LeadingTo(SiteSet sites, SiteSet later, bool may_stay) {
  if (SitesIn(sites).size() == 1) return sites;
  const auto [known, is_new] = backward_.try_emplace({sites, later, may_stay});
  if (!is_new) return known->second;
  const auto is_later = [&](Site site) {
    return std::ranges::binary_search(SitesIn(later), site);
  };
  Sites found;
  for (const Site site : SitesIn(sites)) {
    if ((may_stay && is_later(site)) ||
        std::ranges::any_of(After(site), is_later))
      found.push_back(site);
  }
  return known->second = Intern(std::move(found));
}

const LaunchGraph::Sites& LaunchGraph::After(Site site) {
  // Many sites may share a long run of library calls, which would be quadratic.
  constexpr size_t kMostSites = 256;
  std::optional<Sites>& after = nodes_[site].after;
  if (after) return *after;
  Sites& found = after.emplace();
  absl::flat_hash_set<uint32_t> seen;
  std::vector<uint32_t> stack = nodes_[site].successors;
  while (!stack.empty() && found.size() <= kMostSites) {
    const uint32_t id = stack.back();
    stack.pop_back();
    if (!seen.insert(id).second) continue;
    const Node& node = nodes_[id];
    if (node.is_site) found.push_back(id);
    if (!node.always_launches)
      stack.insert(stack.end(), node.successors.begin(), node.successors.end());
  }
  if (found.size() > kMostSites) found.clear();
  std::ranges::sort(found);
  return found;
}

}  // namespace hlo::internal
