// Lines the kernels of a GPU's command buffers up with the schedule, to find
// the instruction that launched each.
//
// A fusion's kernel is named after it, but equal fusions share one kernel, and
// a library's kernels have names of their own. So the schedule is taken as an
// automaton, and each kernel gets the sites that it has on any path through
// that which explains the kernels around it.

#ifndef HLO_ANALYSIS_TIME_INTERNAL_LINEUP_H_
#define HLO_ANALYSIS_TIME_INTERNAL_LINEUP_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// A site is the id of an instruction that launches kernels.
using Site = uint32_t;
// A set of sites is known by a number, so that a step which was taken once
// costs a lookup, however many equal layers a model has.
enum class SiteSet : uint32_t { kEmpty };

// Knows which kernels a scheduled module launches, and in which orders.
class LaunchGraph {
 public:
  // What is known of a kernel by itself.
  struct Kernel {
    // These could have launched it.
    SiteSet sites = SiteSet::kEmpty;
    // Whether its name points to them. A library's kernel only excludes the
    // others.
    bool is_named = false;
    // Whether it may come from the same site as the kernel before.
    bool may_stay = true;
    // Whether it may run beside the rest, in no order with it.
    bool runs_beside = false;
    bool is_collective = false;
  };

  explicit LaunchGraph(const Module& module);

  Kernel Identify(std::string_view name);
  Kernel KernelOf(Instruction instruction);

  // Returns the sites of `next` that may follow one of `sites`.
  SiteSet Advance(SiteSet sites, const Kernel& next);
  // Returns those of `sites` that one of `later` may follow.
  SiteSet LeadingTo(SiteSet sites, SiteSet later, bool may_stay);

  // They are sorted.
  absl::Span<const Site> SitesIn(SiteSet set) const {
    return sets_[static_cast<size_t>(set)];
  }
  Instruction At(Site site) const { return *nodes_[site].instruction; }

 private:
  using Sites = std::vector<Site>;
  using Steps =
      absl::flat_hash_map<std::tuple<SiteSet, SiteSet, bool>, SiteSet>;

  // An instruction, or the end of a computation.
  struct Node {
    std::optional<Instruction> instruction;
    std::vector<uint32_t> successors;
    bool is_site = false;
    // A generated fusion launches a kernel each time. Any other site may launch
    // none.
    bool always_launches = false;
    std::optional<Sites> after;
    std::optional<SiteSet> alone;
  };

  uint32_t EndOf(Computation computation) const;
  void AddComputation(Computation computation);
  void AddSite(Instruction instruction);
  void LinkCallees(Instruction caller, uint32_t next);
  Kernel IdentifyCollective(std::string_view name);
  SiteSet Intern(Sites sites);
  // Returns the sites that may launch the next kernel, or none if those are
  // very many.
  const Sites& After(Site site);

  const Module& module_;
  std::vector<Node> nodes_;
  // Fusions that may be equal have the same key.
  absl::flat_hash_map<size_t, Sites> fusions_;
  absl::flat_hash_map<std::string, size_t> keys_by_kernel_;
  Sites collectives_;
  Sites library_calls_;
  // These may copy or fill memory, as all library calls and collectives may
  // too.
  Sites copiers_;
  std::optional<SiteSet> library_set_;
  std::optional<SiteSet> copier_set_;
  bool overlaps_collectives_ = false;
  absl::flat_hash_map<std::string, Kernel> identified_;
  std::deque<Sites> sets_ = {{}};
  absl::flat_hash_map<absl::Span<const Site>, SiteSet> set_numbers_;
  size_t sites_in_sets_ = 0;
  Steps forward_;
  Steps backward_;
};

// Follows one device through the graph. It holds kernels back until a later one
// bears them out, and gives them on in the order in which they came.
class Lineup {
 public:
  using Sink = absl::FunctionRef<void(const TimedEvent&, SiteSet)>;

  // `last` launched the kernel before the first, if that is known.
  Lineup(LaunchGraph& graph, std::optional<Instruction> last);

  // `known` is the instruction of a kernel that ran outside a command buffer.
  void Add(const TimedEvent& event, std::optional<Instruction> known,
           Sink sink);
  // Gives on what is held, as far as the kernels so far place it.
  void Flush(Sink sink);

 private:
  struct Step {
    TimedEvent event;
    LaunchGraph::Kernel kernel;
    // These are its sites by the order too.
    SiteSet sites;
  };

  void GiveUpOrder(Sink sink);

  LaunchGraph& graph_;
  // The last kernel came from one of these. There are none if the way is lost.
  std::optional<SiteSet> sites_;
  bool is_certain_ = false;
  // These are of the kernel in order that ends last.
  size_t stream_ = 0;
  int64_t end_ = 0;
  std::vector<Step> held_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_TIME_INTERNAL_LINEUP_H_
