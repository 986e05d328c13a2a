// What holds of the analyses: parts add up to totals, and reports are sound.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/hlo.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/fuzz/families.h"
#include "protozero/pbf_reader.hpp"

namespace hlo::test {
namespace {

template <typename Report>
std::string CheckReport(const Report& report, Dice& dice) {
  return dice.OneIn(2) ? CheckJsonSyntax(report.ToJson())
                       : CheckSafeToShow(report.ToString());
}

template <typename Sum, typename List, typename Member>
Sum SumOf(const List& list, Member member) {
  Sum sum = {};
  for (const auto& item : list) sum += item.*member;
  return sum;
}

bool HaveEqualFigures(Cost a, const Cost& b) {
  a.is_lower_bound = b.is_lower_bound;
  return a == b;
}

// Returns the numbers in one field of a message of profile.proto.
std::vector<int64_t> NumbersIn(protozero::pbf_reader message, uint32_t field) {
  if (!message.next(field)) return {};
  if (message.wire_type() == protozero::pbf_wire_type::varint)
    return {message.get_int64()};
  const auto numbers = message.get_packed_int64();
  return {numbers.begin(), numbers.end()};
}

// Reads a profile as pprof does, and sums one metric over its samples. Returns
// nothing if a sample has a location that the profile lacks.
std::optional<Quantity> PprofTotal(const std::string& bytes, size_t metric) {
  constexpr uint32_t kSample = 2;
  constexpr uint32_t kLocation = 4;
  absl::flat_hash_set<int64_t> locations;
  for (protozero::pbf_reader profile(bytes); profile.next(kLocation);)
    locations.insert(NumbersIn(profile.get_message(), 1).at(0));
  Quantity total;
  for (protozero::pbf_reader profile(bytes); profile.next(kSample);) {
    const protozero::pbf_reader sample = profile.get_message();
    for (const int64_t location : NumbersIn(sample, 1)) {
      if (!locations.contains(location)) return std::nullopt;
    }
    total += NumbersIn(sample, 2).at(metric);
  }
  return total;
}

std::string CheckProfile(const StackProfile& profile, Quantity total) {
  Quantity sum;
  for (const StackProfile::Sample& sample : profile.samples)
    sum += sample.values[profile.main_metric];
  const auto read = PprofTotal(PrintPprof(profile), profile.main_metric);
  // What does not fit 64 bits is written in larger units.
  return Unless(sum == total, "the profile does not add up") +
         Unless(read && (*read == total || !total.ToInt64()),
                "pprof reads another total") +
         CheckSafeToShow(profile.ToFolded());
}

std::string CompareCollectives(const Stats& stats, const Communication& sent) {
  if (stats.collectives.size() != sent.collectives.size())
    return "stats has other collectives\n";
  for (const Stats::Collective& counted : stats.collectives) {
    const auto one = std::ranges::find(sent.collectives, counted.instruction,
                                       &Communication::Collective::instruction);
    if (one == sent.collectives.end() ||
        one->group_size != counted.group_size ||
        (counted.bytes && one->bytes != *counted.bytes) ||
        (counted.executions && one->executions != *counted.executions)) {
      return internal::Cat("stats differs on ", counted.instruction.name(),
                           "\n");
    }
  }
  return "";
}

// `find --source` lists what `stats` counts for a line, but for what async
// sugar only implies.
std::string CompareSourceLines(const Module& module, const Stats& stats) {
  if (stats.source_lines.empty() || stats.source_lines[0].file.empty() ||
      stats.source_lines[0].line <= 0 ||
      !FindInstructions(module, {.opcode =
                                     [](std::string_view opcode) {
                                       return opcode == "async-start";
                                     }})
           .empty()) {
    return "";
  }
  const Stats::SourceLine& line = stats.source_lines[0];
  const auto found = FindInstructions(
      module, {.source = internal::Cat(line.file, ":", line.line)});
  return Unless(std::ssize(found) >= line.count, "find misses a source line");
}

std::string CheckSpace(const MemoryUse& memory, const MemoryUse::Space& space,
                       Dice& dice) {
  const size_t step = dice.Below(memory.schedule.size());
  const auto live =
      SumOf<int64_t>(memory.LiveAt(step, space.id), &MemoryUse::Buffer::bytes);
  const Quantity parts = Quantity(space.argument_bytes) + space.output_bytes +
                         space.temporary_bytes - space.aliased_bytes;
  return Unless(live == space.live_bytes[step], "buffers do not add up") +
         Unless(space.peak_bytes == std::ranges::max(space.live_bytes) &&
                    space.peak_bytes == space.live_bytes[space.peak_step],
                "the peak is not the highest step") +
         Unless(parts == space.peak_bytes, "the peak's parts do not add up");
}

// Its shape, its operation and one of its attributes, with holes for the rest.
std::string PatternOf(Instruction instruction, Dice& dice) {
  std::string text = internal::Cat("it = ", instruction.shape().ToString(), " ",
                                   instruction.opcode_name(), "(");
  for (size_t i = 0; i < instruction.operands().size(); ++i)
    text += i == 0 ? "_" : ", _";
  text += ")";
  if (instruction.attributes().empty()) return text;
  const Attribute attribute = dice.OneOf(instruction.attributes());
  return internal::Cat(text, ", ", attribute.name(), "=",
                       PrintValue(attribute.value()));
}

}  // namespace

std::string CheckCost(Module& module, Dice& dice) {
  const ModuleCost cost =
      ComputeCost(module, {.by = static_cast<CostGrouping>(dice.Below(5)),
                           .peak_flops = 1e12,
                           .bandwidth = dice.OneIn(2) ? 1e9 : 0});
  const Cost& total = cost.total;
  const auto parts = SumOf<Cost>(cost.parts, &ModuleCost::Part::cost);
  const auto groups = SumOf<Cost>(cost.groups, &ModuleCost::Group::cost);
  return Unless(HaveEqualFigures(parts, total), "parts do not add up") +
         Unless(HaveEqualFigures(groups, total), "groups do not add up") +
         Unless(HaveEqualFigures(ComputeCost(module.entry()), total),
                "the entry has another cost than the module") +
         Unless(total.matrix_flops <= total.flops, "a part exceeds the whole") +
         (dice.OneIn(3) ? CheckProfile(ProfileOf(module, cost), total.flops)
                        : CheckReport(cost, dice));
}

std::string CheckMemory(Module& module, Dice& dice) {
  const absl::StatusOr<MemoryUse> memory = ComputeMemory(module);
  if (!memory.ok()) {
    return Unless(absl::IsResourceExhausted(memory.status()),
                  memory.status().ToString());
  }
  for (const MemoryUse::Buffer& buffer : memory->buffers) {
    if (buffer.first_step > buffer.last_step ||
        buffer.last_step >= memory->schedule.size() || buffer.bytes < 0) {
      return internal::Cat("the buffer of ", buffer.instruction.name(),
                           " has no lifetime or size");
    }
  }
  const std::string failure =
      CheckSpace(*memory, dice.OneOf(memory->spaces), dice);
  const int64_t peak = memory->spaces[0].peak_bytes;
  return failure + (dice.OneIn(3)
                        ? CheckProfile(ProfileOf(module, *memory), peak)
                        : CheckReport(*memory, dice));
}

std::string CheckCommunication(Module& module, Dice& dice) {
  using Total = Communication::Total;
  const absl::StatusOr<Communication> sent = ComputeCommunication(module);
  if (!sent.ok()) return sent.status().ToString();
  bool adds_up = sent->total.count == std::ssize(sent->collectives);
  for (const auto* totals : {&sent->by_kind, &sent->by_axis}) {
    adds_up &=
        SumOf<int64_t>(*totals, &Total::count) == sent->total.count &&
        SumOf<Quantity>(*totals, &Total::wire_bytes) == sent->total.wire_bytes;
  }
  return Unless(adds_up, "totals do not add up") + CheckReport(*sent, dice);
}

// A module's baseline shows no growth against it, and every rule finishes at
// either stage.
std::string CheckAdvice(Module& module, Dice& /*dice*/) {
  const ModuleFigures figures = FiguresOf(module);
  const absl::StatusOr<std::vector<ModuleFigures>> stored =
      ParseBaseline(PrintBaseline({figures}));
  if (!stored.ok()) return stored.status().ToString();
  const Comparison same = {stored->at(0), figures};
  return CheckJsonSyntax(ReportOf(same).ToJson()) +
         Unless(FindExcesses(same, {{Figure::kFlops, 1, true}}).empty(),
                "it outgrew itself") +
         CheckSafeToShow(ReportOf(Lint({&module, &module})).ToString());
}

std::string CheckStats(Module& module, Dice& dice) {
  const Stats stats = ComputeStats(module);
  DistinctFusions(module);
  const absl::StatusOr<Communication> sent = ComputeCommunication(module);
  return Unless(SumOf<int64_t>(stats.opcodes, &Stats::Count::count) ==
                    stats.instructions,
                "opcodes do not add up") +
         (sent.ok() ? CompareCollectives(stats, *sent) : "") +
         CompareSourceLines(module, stats) + CheckReport(stats, dice);
}

std::string CheckDiff(Module& module, Dice& dice) {
  Module other = Clone(module);
  RandomEditor editor(other, dice.Seed());
  std::string edits;
  for (size_t count = dice.Below(4); count > 0; --count) {
    if (editor.Edit().ok()) edits += editor.last_edit() + "\n";
  }
  const bool is_strict = edits.empty() || dice.OneIn(4);
  const ModuleDiff diff = Diff(module, other, {is_strict, is_strict});
  if (diff.empty()) {
    return Unless(IsEquivalent(module, other), edits + "the diff misses this");
  }
  if (edits.empty() || (!is_strict && IsEquivalent(module, other)))
    return edits + "equivalent modules differ:\n" + diff.ToString();
  return dice.OneIn(2) ? CheckSafeToShow(diff.ToString())
                       : CheckReport(Summarize(diff), dice);
}

std::string CheckPatterns(Module& module, Dice& dice) {
  const Instruction model = dice.AnyInstruction(module);
  const std::string text = PatternOf(model, dice);
  const absl::StatusOr<Pattern> pattern = Pattern::Parse(text);
  if (!pattern.ok() || IsOfAnotherDialect(model)) return "";
  if (!pattern->Match(model)) return text + pattern->ExplainMismatch(model);
  const Instruction other = dice.AnyInstruction(module);
  if (pattern->Match(other).has_value() !=
      pattern->ExplainMismatch(other).empty()) {
    return text + " is explained otherwise than it matches";
  }
  const auto found = FindInstructions(module, {.pattern = *pattern});
  return found.empty() ? "" : CheckJsonSyntax(found[0].ToJson());
}

}  // namespace hlo::test
