#include "hlo/analysis/collectives/internal/overlap.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/cost/internal/model.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

using Overlap = Communication::Overlap;

// Returns the most bytes that a link could send during some work. In the time
// of one, a device of today accesses over 4 bytes of memory or does over 512
// FLOPs.
Quantity BytesCoveredBy(const Cost& work) {
  constexpr int64_t kBytesAccessedForEach = 4;
  constexpr int64_t kFlopsForEach = 512;
  // A kernel whose FLOPs are not known may do 8,192 for each byte.
  constexpr int64_t kBenefitOfDoubt = 64;
  return (work.bytes_accessed / kBytesAccessedForEach +
          work.flops / kFlopsForEach) *
         (work.is_lower_bound ? kBenefitOfDoubt : 1);
}

// The time from a start to its done, as the bytes that a link could have sent
// by then in their computation.
struct Flight {
  Overlap overlap;
  Quantity begin;
  Quantity end;
};

// Pairs the starts of each computation with their dones, in one pass.
class OverlapFinder {
 public:
  // `starts` are those of collectives.
  explicit OverlapFinder(const absl::flat_hash_set<Instruction>& starts)
      : starts_(starts) {}

  std::optional<Flight> Of(Instruction start) {
    if (walked_.insert(start.parent()).second) Walk(start.parent());
    const auto found = flights_.find(start);
    return found == flights_.end() ? std::nullopt
                                   : std::optional(found->second);
  }

 private:
  // The work so far in a computation.
  struct Progress {
    Cost cost;
    int64_t instructions = 0;
    int64_t lower_bounds = 0;
    Quantity covered;
  };
  struct Begun {
    Instruction start;
    Progress progress;
  };

  void Walk(Computation computation) {
    Progress now;
    // The key is the start, or its latest update.
    absl::flat_hash_map<Instruction, Begun> begun;
    for (const Instruction instruction : computation.instructions()) {
      const AsyncRole role = AsyncRoleOf(instruction.opcode());
      if (starts_.contains(instruction)) {
        begun.emplace(instruction, Begun{instruction, now});
      } else if (role == AsyncRole::kUpdate || role == AsyncRole::kDone) {
        const auto node = begun.extract(instruction.operands()[0]);
        if (node.empty()) continue;
        if (role == AsyncRole::kDone) Finish(node.mapped(), instruction, now);
        if (role == AsyncRole::kUpdate)
          begun.emplace(instruction, node.mapped());
      } else if (!begun.empty() && role == AsyncRole::kNone &&
                 !IsCollective(instruction.opcode())) {
        const Cost cost = model_.Of(instruction);
        now.cost += cost;
        now.covered += BytesCoveredBy(cost);
        now.instructions += IsFree(cost) ? 0 : 1;
        now.lower_bounds += cost.is_lower_bound ? 1 : 0;
      }
    }
  }

  void Finish(const Begun& begun, Instruction done, const Progress& now) {
    const Progress& then = begun.progress;
    Cost between = {.is_lower_bound = now.lower_bounds > then.lower_bounds};
    for (const MetricInfo& metric : kMetrics) {
      between.*metric.member =
          now.cost.*metric.member - then.cost.*metric.member;
      between.is_lower_bound |= now.cost.*metric.member == Quantity::Max();
    }
    flights_.emplace(begun.start,
                     Flight{{begun.start, done,
                             now.instructions - then.instructions, between},
                            then.covered,
                            now.covered});
  }

  const absl::flat_hash_set<Instruction>& starts_;
  CostModel model_;
  absl::flat_hash_set<Computation> walked_;
  absl::flat_hash_map<Instruction, Flight> flights_;
};

// The compiler marks a start whose done it waits for at once.
bool IsSynchronous(Instruction start) {
  const Json config = ParseJson(ConfigText(start));
  return Member(Unwrapped(config, "collective_backend_config"), "is_sync") ==
         true;
}

// Returns the collective if it is a start, or the async-start that it runs in.
std::optional<Instruction> StartFor(Instruction collective,
                                    const CallContexts& contexts) {
  const Instruction outermost =
      contexts.Around(collective).wrapper.value_or(collective);
  const bool is_async = AsyncRoleOf(outermost.opcode()) == AsyncRole::kStart &&
                        !IsSynchronous(outermost);
  return is_async ? std::optional(outermost) : std::nullopt;
}

using InFlight = std::pair<Communication::Collective*, Flight>;

// Collectives along one axis queue for one link, in the order of their starts.
void ShareLinks(std::vector<InFlight> all) {
  std::ranges::stable_sort(all, {}, [](const InFlight& each) {
    return std::pair(each.second.begin, each.second.end);
  });
  // Each link has sent so much, and has been in use up to there.
  struct Link {
    Quantity sent;
    Quantity busy_until;
  };
  absl::flat_hash_map<std::pair<Computation, std::string_view>, Link> links;
  for (const auto& [one, flight] : all) {
    Link& link = links[{flight.overlap.start.parent(), one->along}];
    link.sent = std::max(link.sent, flight.begin);
    // A short flight within a long one may go first, and so delay that instead.
    link.busy_until = std::max(link.busy_until, flight.end);
    const Quantity hidden =
        std::min({one->wire_bytes, flight.end - flight.begin,
                  link.busy_until - link.sent});
    link.sent += hidden;
    one->exposed_bytes = one->wire_bytes - hidden;
  }
}

}  // namespace

void AddOverlaps(const CallContexts& contexts,
                 std::vector<Communication::Collective>& collectives) {
  std::vector<std::optional<Instruction>> start_of;
  absl::flat_hash_set<Instruction> starts;
  for (const Communication::Collective& collective : collectives) {
    start_of.push_back(StartFor(collective.instruction, contexts));
    if (start_of.back()) starts.insert(*start_of.back());
  }
  OverlapFinder finder(starts);
  std::vector<InFlight> in_flight;
  for (size_t i = 0; i < collectives.size(); ++i) {
    const std::optional<Flight> flight =
        start_of[i] ? finder.Of(*start_of[i]) : std::nullopt;
    if (!flight) continue;
    collectives[i].overlap = flight->overlap;
    in_flight.emplace_back(&collectives[i], *flight);
  }
  ShareLinks(std::move(in_flight));
}

}  // namespace hlo::internal
