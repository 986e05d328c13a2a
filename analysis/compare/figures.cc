#include "hlo/analysis/compare/figures.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

constexpr const char* kFigureNames[] = {
    "memory",       "flops", "bytes-accessed", "bytes-sent", "collectives",
    "instructions", "time"};
static_assert(std::size(kFigureNames) == std::size(kAllFigures));

// What only moves or converts data comes and goes with the compiler's choices.
bool ComputesSomething(Instruction instruction) {
  const Opcode opcode = instruction.opcode();
  return IsElementwise(opcode)
             ? opcode != Opcode::kConvert && opcode != Opcode::kCopy
             : CostRulesOf(instruction).work > WorkRule::kNone;
}

// Sums what instructions add by the line that each is blamed on.
class LineSums {
 public:
  explicit LineSums(const Module& module)
      : line_of_(module.instruction_id_limit()) {
    for (const Computation computation : module.computations()) {
      for (const Instruction instruction : computation.instructions())
        Place(instruction);
    }
  }

  void Add(Instruction instruction, Figure figure, Quantity amount) {
    if (Sum* sum = line_of_[instruction.id()]) sum->amounts[figure] += amount;
  }

  std::vector<ModuleFigures::Line> Lines() const {
    std::vector<ModuleFigures::Line> lines;
    for (const auto& [key, sum] : sums_) {
      const auto& [file, function, number] = key;
      Digest work;
      for (const Opcode opcode : sum.opcodes) work.AddText(OpcodeName(opcode));
      lines.push_back({std::string(file), std::string(function), number,
                       static_cast<uint16_t>(work.ToWord()), sum.amounts});
    }
    return lines;
  }

 private:
  struct Sum {
    ByFigure<Quantity> amounts;
    std::set<Opcode> opcodes;
  };

  void Place(Instruction instruction) {
    const std::optional<StackFrame> frame = BlamedFrame(instruction);
    if (!frame) return;
    Sum& sum =
        sums_[{BriefFileName(frame->file), frame->function, frame->line}];
    line_of_[instruction.id()] = &sum;
    sum.amounts[Figure::kInstructions] += 1;

    if (ComputesSomething(instruction))
      sum.opcodes.insert(instruction.opcode());
  }

  std::map<std::tuple<std::string_view, std::string_view, int32_t>, Sum> sums_;
  std::vector<Sum*> line_of_;
};

void AddMemory(const Module& module,
               const std::optional<BufferAssignment>& assignment,
               ModuleFigures& figures, LineSums& lines) {
  const absl::StatusOr<MemoryUse> memory = ComputeMemory(module, assignment);
  figures.totals[Figure::kMemory] =
      memory.ok() ? memory->peak() : Amount::Unknown();
  if (!memory.ok()) return;
  figures.allocated_bytes = memory->spaces[0].allocated_bytes;
  for (const MemoryUse::Buffer& buffer :
       memory->LiveAt(memory->spaces[0].peak_step))
    lines.Add(buffer.instruction, Figure::kMemory, buffer.bytes);
}

void AddCost(const Module& module, ModuleFigures& figures, LineSums& lines) {
  const ModuleCost cost = ComputeCost(module, {.by = CostGrouping::kOpcode});
  figures.awaits_partitioning = cost.awaits_partitioning;
  figures.totals[Figure::kFlops] =
      Amount(cost.total.flops, cost.total.is_lower_bound);
  figures.totals[Figure::kBytesAccessed] =
      Amount(cost.total.bytes_accessed, cost.total.is_lower_bound);
  for (const ModuleCost::Part& part : cost.parts) {
    lines.Add(part.instruction, Figure::kFlops, part.cost.flops);
    lines.Add(part.instruction, Figure::kBytesAccessed,
              part.cost.bytes_accessed);
  }
}

// Partitioning adds collectives, so until then those that are there are only
// some.
void AddCommunication(const Module& module, ModuleFigures& figures,
                      LineSums& lines) {
  const Communication all = ComputeCommunication(module).value_or(
      Communication{.is_incomplete = true});
  const bool lacks_some = all.awaits_partitioning || all.is_incomplete;
  figures.totals[Figure::kBytesSent] =
      Amount(all.total.wire_bytes, lacks_some || all.total.is_lower_bound);
  figures.totals[Figure::kCollectives] =
      Amount(all.total.executions, lacks_some || all.total.is_lower_bound);
  for (const Communication::Collective& each : all.collectives) {
    lines.Add(each.instruction, Figure::kBytesSent,
              each.wire_bytes * each.executions);
    lines.Add(each.instruction, Figure::kCollectives, each.executions);
  }
}

ModuleFigures Measure(const Module& module,
                      const std::optional<BufferAssignment>& assignment,
                      LineSums& lines) {
  ModuleFigures figures = {std::string(module.name()), Fingerprint(module),
                           IsScheduled(module)};
  figures.totals[Figure::kInstructions] =
      Amount(static_cast<int64_t>(module.instruction_count()),
             LacksInstructions(module));
  AddMemory(module, assignment, figures, lines);
  AddCost(module, figures, lines);
  AddCommunication(module, figures, lines);
  return figures;
}

}  // namespace
}  // namespace internal

const char* FigureName(Figure figure) {
  return internal::kFigureNames[static_cast<size_t>(figure)];
}

std::optional<Figure> FigureFromName(std::string_view name) {
  const Figure* found = std::ranges::find(kAllFigures, name, FigureName);
  return found == std::end(kAllFigures) ? std::nullopt : std::optional(*found);
}

ModuleFigures FiguresOf(const Module& module,
                        const std::optional<BufferAssignment>& assignment) {
  internal::LineSums lines(module);
  ModuleFigures figures = internal::Measure(module, assignment, lines);
  figures.lines = lines.Lines();
  return figures;
}

ModuleFigures FiguresOf(const ModuleTime& time) {
  const std::optional<ModuleTime::Runs> runs = time.runs();
  const auto per_run = [&](Quantity all) {
    return Quantity::Exactly(
        absl::uint128(std::round(all.ToDouble() / runs->count)));
  };
  ModuleFigures figures = {time.name};
  if (time.module != nullptr) {
    internal::LineSums lines(*time.module);
    figures = internal::Measure(*time.module, std::nullopt, lines);
    for (const ModuleTime::Row& row : time.rows) {
      if (runs && row.candidates.size() == 1)
        lines.Add(row.candidates[0], Figure::kTime, per_run(row.time));
    }
    figures.lines = lines.Lines();
  }
  if (runs) figures.totals[Figure::kTime] = per_run(runs->elapsed);
  return figures;
}

}  // namespace hlo
