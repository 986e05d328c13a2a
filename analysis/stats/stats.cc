#include "hlo/analysis/stats/stats.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/stats/internal/parts.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo {
namespace {

using internal::CheckedInt;
using internal::IfKnown;
using Tally = absl::flat_hash_map<std::string_view, int64_t>;

template <typename Row, typename Weight>
std::vector<Row> Heaviest(std::vector<Row> rows, size_t top, Weight weight) {
  std::ranges::stable_sort(rows, std::greater<>(), weight);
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
  CheckedInt constant_bytes = 0;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      ++opcodes[instruction.opcode_name()];
      if (instruction.opcode() == Opcode::kConstant) {
        constant_bytes = constant_bytes + bytes.Of(instruction.shape());
      } else if (instruction.opcode() == Opcode::kCustomCall) {
        const std::string* target = instruction.Get(attr::kCustomCallTarget);
        if (target != nullptr) ++targets[*target];
      }
    }
  }
  stats.opcodes = Ranked(opcodes);
  stats.custom_call_targets = Ranked(targets);
  stats.constant_bytes = IfKnown(constant_bytes);
}

std::vector<Stats::SourceLine> BusiestSourceLines(const Module& module,
                                                  size_t top) {
  struct Line {
    StackFrame frame;
    int64_t count = 0;
  };
  std::vector<Line> lines;
  absl::flat_hash_map<std::pair<std::string_view, int32_t>, size_t> positions;
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      const auto frame = internal::InnermostFrame(instruction);
      if (!frame) continue;
      const auto [entry, is_new] =
          positions.try_emplace({frame->file, frame->line}, lines.size());
      if (is_new) lines.push_back({*frame});
      ++lines[entry->second].count;
    }
  }
  std::vector<Stats::SourceLine> busiest;
  for (const auto& [frame, count] :
       Heaviest(std::move(lines), top, &Line::count)) {
    busiest.push_back({std::string(frame.file), frame.line,
                       std::string(frame.function), count});
  }
  return busiest;
}

CheckedInt PaddingOfAll(const Stats::Tensor& tensor) {
  return CheckedInt(tensor.allocated_bytes - tensor.bytes) * tensor.count;
}

void RankTensors(std::vector<Stats::Tensor> tensors, size_t top, Stats& stats) {
  stats.largest_tensors = Heaviest(tensors, top, &Stats::Tensor::bytes);
  std::erase_if(tensors, [](const Stats::Tensor& tensor) {
    return tensor.allocated_bytes <= tensor.bytes;
  });
  CheckedInt padding = 0;
  for (const Stats::Tensor& tensor : tensors) {
    padding = padding + PaddingOfAll(tensor);
  }
  stats.padding_bytes = IfKnown(padding);
  stats.most_padded_tensors =
      Heaviest(std::move(tensors), top, [](const Stats::Tensor& tensor) {
        // An overflow, which is -1, becomes the largest.
        return static_cast<uint64_t>(PaddingOfAll(tensor).value());
      });
}

}  // namespace

Stats ComputeStats(const Module& module, const StatsOptions& options) {
  Stats stats;
  stats.file = module.source().name();
  stats.module = module.name();
  stats.instructions = static_cast<int64_t>(module.instruction_count());
  stats.computations = static_cast<int64_t>(module.computations().size());

  internal::ByteCounter bytes;
  CheckedInt parameter_bytes = 0;
  for (const Instruction parameter : module.entry().parameters()) {
    parameter_bytes = parameter_bytes + bytes.Of(parameter.shape());
  }
  stats.parameter_bytes = IfKnown(parameter_bytes);
  stats.output_bytes = IfKnown(bytes.Of(module.entry().root().shape()));
  CountOperations(module, bytes, stats);
  stats.source_lines = BusiestSourceLines(module, options.top);

  const internal::CallContexts contexts = internal::TraceCalls(module);
  RankTensors(internal::CollectTensors(module, contexts), options.top, stats);
  stats.collectives = internal::CollectCollectives(module, contexts, bytes);
  for (const auto& [loop, trip_count] : std::views::reverse(contexts.loops)) {
    stats.loops.push_back({loop, trip_count});
  }
  return stats;
}

}  // namespace hlo
