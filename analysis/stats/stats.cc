#include "hlo/analysis/stats/stats.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/collectives/internal/transfers.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/stats/internal/tensors.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace {

using Tally = absl::flat_hash_map<std::string_view, int64_t>;

template <typename Row, typename Weight>
std::vector<Row> Heaviest(std::vector<Row> rows, size_t top, Weight weight) {
  internal::SortLargestFirst(rows, weight);
  if (top != 0 && rows.size() > top) rows.erase(rows.begin() + top, rows.end());
  return rows;
}

std::vector<Stats::Count> Ranked(const Tally& tally) {
  std::vector<Stats::Count> counts;
  for (const auto& [name, count] : tally) {
    counts.push_back({std::string(name), count});
  }
  std::ranges::sort(counts, {}, [](const Stats::Count& row) {
    return std::pair(-row.count, std::string_view(row.name));
  });
  return counts;
}

void CountOperations(const Module& module, internal::ByteCounter& bytes,
                     Stats& stats) {
  Tally opcodes;
  Tally targets;
  Amount constant_bytes;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      ++opcodes[instruction.opcode_name()];
      if (instruction.opcode() == Opcode::kConstant) {
        constant_bytes += bytes.Of(instruction.shape());
      } else if (instruction.opcode() == Opcode::kCustomCall) {
        const std::string* target = instruction.Get(attr::kCustomCallTarget);
        if (target != nullptr) ++targets[*target];
      }
    }
  }
  stats.opcodes = Ranked(opcodes);
  stats.custom_call_targets = Ranked(targets);
  stats.constant_bytes = constant_bytes.Exactly();
}

std::vector<Stats::SourceLine> BusiestSourceLines(const Module& module,
                                                  size_t top) {
  std::vector<Stats::SourceLine> lines;
  for (const internal::RankedGroup& group : internal::RankBy(
           CostGrouping::kSource, internal::EachInstructionOnce(module))) {
    const std::optional<StackFrame> frame =
        internal::BlamedFrame(group.largest);
    if (!frame || (top != 0 && lines.size() == top)) continue;
    lines.push_back({std::string(frame->file), frame->line,
                     std::string(frame->function), std::ssize(group.members)});
  }
  return lines;
}

Quantity PaddingOfAll(const Stats::Tensor& tensor) {
  return Quantity(tensor.allocated_bytes - tensor.bytes) * tensor.count;
}

void RankTensors(std::vector<Stats::Tensor> tensors, size_t top, Stats& stats) {
  stats.largest_tensors = Heaviest(tensors, top, &Stats::Tensor::bytes);
  std::erase_if(tensors, [](const Stats::Tensor& tensor) {
    return PaddingOfAll(tensor) == 0;
  });
  Quantity padding;
  for (const Stats::Tensor& tensor : tensors) padding += PaddingOfAll(tensor);
  stats.padding_bytes = padding.ToInt64();
  stats.most_padded_tensors = Heaviest(std::move(tensors), top, PaddingOfAll);
}

std::vector<Stats::Collective> CollectivesOf(
    const Module& module, const internal::CallContexts& contexts) {
  static_assert(Stats::Collective::kMaxLoops ==
                internal::CallContext::kMaxLoops);
  std::vector<Stats::Collective> collectives;
  for (const auto& [instruction, bytes, wire_bytes, runs, route] :
       internal::FindTransfers(module, contexts).all) {
    const internal::CallContext& context = contexts.Around(instruction);
    collectives.push_back({instruction,
                           context.wrapper,
                           bytes.Exactly(),
                           route.group_size,
                           {},
                           runs.Exactly()});
    for (const uint32_t position : context.loops) {
      const auto& [loop, trip_count] = contexts.loops[position];
      collectives.back().loops.push_back({loop, trip_count});
    }
  }
  return collectives;
}

}  // namespace

Stats ComputeStats(const Module& module, const StatsOptions& options) {
  Stats stats;
  stats.file = module.source().name();
  stats.module = module.name();
  stats.instructions = static_cast<int64_t>(module.instruction_count());
  stats.computations = static_cast<int64_t>(module.computations().size());

  internal::ByteCounter bytes;
  stats.parameter_bytes = bytes.Of(module.entry().parameters()).Exactly();
  stats.output_bytes = bytes.Of(module.entry().root().shape()).Exactly();
  CountOperations(module, bytes, stats);
  stats.source_lines = BusiestSourceLines(module, options.top);

  const internal::CallContexts contexts = internal::TraceCalls(module);
  RankTensors(internal::CollectTensors(module, contexts), options.top, stats);
  stats.collectives = CollectivesOf(module, contexts);
  for (const auto& [loop, trip_count] : std::views::reverse(contexts.loops)) {
    stats.loops.push_back({loop, trip_count});
  }
  return stats;
}

}  // namespace hlo
