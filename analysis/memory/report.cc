// Makes the report and the profile of a module's memory.

#include "hlo/report/report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {
namespace {

using LiveBuffer = MemoryUse::Buffer;

const MemoryUse::Space& ShownSpace(const MemoryUse& memory,
                                   const MemoryView& view) {
  const MemoryUse::Space* space = memory.FindSpace(view.space);
  return space == nullptr ? memory.spaces[0] : *space;
}

size_t ShownStep(const MemoryUse::Space& space, const MemoryView& view) {
  return view.step && *view.step < space.live_bytes.size() ? *view.step
                                                           : space.peak_step;
}

std::string StepText(const MemoryUse& memory, size_t step) {
  const Instruction instruction = memory.schedule[step];
  const Computation parent = instruction.parent();
  const std::string source = SourceLabel(instruction);
  return Cat("step ", step, " of ", memory.schedule.size(), ": ",
             instruction.name(),
             parent.is_entry() ? "" : Cat(" in ", parent.name()),
             source.empty() ? "" : Cat(" (", source, ")"));
}

// XLA's blocks last for the whole run, so they exceed what is live at any step.
std::string DifferenceLine(const MemoryUse& memory) {
  const MemoryUse::Space& main = memory.spaces[0];
  const int64_t excess = *main.allocated_bytes - main.peak_bytes;
  if (excess < 0)
    return Cat("The estimate is ", ByteFigure(-excess),
               " too high, as XLA orders or shares buffers better");
  Quantity idle = main.allocated_interface_bytes;
  for (const LiveBuffer& buffer : memory.LiveAt(main.peak_step)) {
    if (buffer.kind <= LiveBuffer::Kind::kOutput) idle = idle - buffer.bytes;
  }
  idle = std::min<Quantity>(idle, excess);
  std::vector<std::string> parts;
  if (idle < excess)
    parts.push_back(Cat(ByteFigure(excess - idle),
                        " of holes and alignment in XLA's heap"));
  if (idle > 0)
    parts.push_back(Cat(ByteFigure(idle),
                        " of arguments and outputs that hold nothing then"));
  return parts.empty() ? "All of the allocation is in use then"
                       : Cat("The rest is ", absl::StrJoin(parts, ", and "));
}

// Only a TPU's layouts have tiles.
bool HasTiles(const MemoryUse& memory) {
  return std::ranges::any_of(memory.buffers, [](const LiveBuffer& buffer) {
    return buffer.shape.is_array() && !buffer.shape.layout().tiles.empty();
  });
}

const char* RemarkOnSpace(const MemoryUse& memory, int64_t id) {
  constexpr int64_t kFastSpace = 1;
  if (id == kHostSpace) return ", the host's,";
  if (id != kFastSpace) return "";
  return HasTiles(memory)
             ? ", a TPU's VMEM,"
             : ", a TPU's VMEM or what a GPU sets aside for collectives,";
}

std::string OtherSpaceLine(const MemoryUse& memory,
                           const MemoryUse::Space& space) {
  return Cat(
      "Memory space S(", space.id, ")", RemarkOnSpace(memory, space.id),
      space.allocated_bytes
          ? Cat(" has ", ByteFigure(*space.allocated_bytes), " allocated, and")
          : "",
      " peaks at ", memory.peak().is_lower_bound() ? "no less than " : "",
      ByteFigure(space.peak_bytes), ", at ", StepText(memory, space.peak_step));
}

std::string PeakLine(const MemoryUse& memory, const MemoryUse::Space& space) {
  return Cat(
      "Estimated peak: ", memory.peak().is_lower_bound() ? "at least " : "",
      space.ToString());
}

std::vector<std::string> MemoryHeadlines(const MemoryUse& memory,
                                         const MemoryUse::Space& shown) {
  if (shown.id != 0)
    return {OtherSpaceLine(memory, shown), PeakLine(memory, shown)};
  const MemoryUse::Space& main = memory.spaces[0];
  std::vector<std::string> lines;
  if (main.allocated_bytes) {
    lines.push_back(Cat(
        "XLA allocated ", ByteFigure(*main.allocated_bytes),
        " = arguments and outputs ", ByteFigure(main.allocated_interface_bytes),
        " + temporaries ",
        ByteFigure(*main.allocated_bytes - main.allocated_interface_bytes)));
  }
  lines.push_back(PeakLine(memory, main));
  lines.push_back(Cat("It falls at ", StepText(memory, main.peak_step)));
  if (main.allocated_bytes) lines.push_back(DifferenceLine(memory));
  if (memory.constant_bytes > 0)
    lines.push_back(Cat("Constants take ", ByteFigure(memory.constant_bytes),
                        " more, with the program"));
  for (const MemoryUse::Space& space : memory.spaces) {
    if (space.id != 0) lines.push_back(OtherSpaceLine(memory, space));
  }
  return lines;
}

std::vector<std::string> MemoryNotes(const MemoryUse& memory) {
  std::vector<std::string> notes;
  if (!memory.is_scheduled) {
    notes = {
        "This is a rough estimate: the module is not scheduled, so its order "
        "is a guess",
        "and what XLA would fuse takes memory."};
  } else if (!memory.spaces[0].allocated_bytes) {
    notes = {"XLA may allocate more, as its heap has holes."};
  }
  if (memory.awaits_partitioning) notes.emplace_back(kUnpartitionedNote);
  if (memory.has_unknown_sizes)
    notes.emplace_back("Arrays of unknown size are left out.");
  if (memory.has_unfit_assignment)
    notes.emplace_back(
        "The buffer assignment is cut short or of another module, and is not "
        "used.");
  if (memory.is_incomplete)
    notes.emplace_back(
        "A callee or an instruction is missing, and is left out.");
  return notes;
}

// A layout is long, and the padding has its own column.
std::string PlainShapeText(const Shape& shape) {
  return shape.is_tuple() ? "" : shape.ToStringWithoutLayout();
}

Table::Row AlikeBuffersRow(const std::vector<const LiveBuffer*>& alike,
                           int64_t whole) {
  const LiveBuffer& first = *alike[0];
  const Quantity count = std::ssize(alike);
  const size_t born =
      std::ranges::min(alike, {}, &LiveBuffer::first_step)->first_step;
  const size_t last =
      std::ranges::max(alike, {}, &LiveBuffer::last_step)->last_step;
  return {
      {{"", "bytes", Value::Bytes(count * first.bytes)},
       {"", "share", Value::Share(count * first.bytes, whole)},
       {"", "padding", Value::Bytes(count * first.padding_bytes).UnlessZero()},
       {"", "count", count},
       {"", "shape", PlainShapeText(first.shape)},
       {"", "kind", KindName(first.kind)},
       {"", "steps", Cat(born, "-", last)},
       {"", "first", Value::Name(first.instruction.name())},
       {"", "source", Value::Name(SourceLabel(first.instruction))}},
      first.instruction};
}

Table LiveTable(const MemoryUse& memory, const MemoryUse::Space& space,
                size_t step, size_t top) {
  const std::vector<LiveBuffer> live = memory.LiveAt(step, space.id);
  auto groups = GroupBuffers(live);
  SortLargestFirst(groups, [](const auto& alike) {
    return alike[0]->bytes * std::ssize(alike);
  });
  const int64_t whole = space.live_bytes[step];
  return Table::Of(
      "",
      step == space.peak_step
          ? "Live at the peak"
          : Cat(ByteFigure(whole), " live at ", StepText(memory, step)),
      groups, top,
      [&](const auto& alike) { return AlikeBuffersRow(alike, whole); });
}

Table DonationTable(const MemoryUse& memory, size_t top) {
  int64_t total = 0;
  for (const MemoryUse::Donation& donation : memory.donations)
    total += donation.bytes;
  const std::string title = Cat(
      "Could be donated to outputs: ", ByteFigure(total), ", which would take ",
      ByteFigure(memory.donation_saving_bytes), " off the peak");
  return Table::Of(
      "donations", title, memory.donations, top,
      [](const MemoryUse::Donation& donation) {
        const auto& [parameter, index, shape, bytes] = donation;
        return Table::Row{
            IdentityOf(parameter) +
                Record{
                    {"index", std::vector<int64_t>(index.begin(), index.end())},
                    {"shape", shape.ToString()},
                    {"bytes", "bytes", Value::Bytes(bytes)},
                    {"", "shape", PlainShapeText(shape)},
                    {"", "parameter",
                     Value::Name(Cat(parameter.name(),
                                     index.empty() ? "" : index.ToString()))},
                    {"", "source", Value::Name(SourceLabel(parameter))}},
            parameter};
      });
}

Record BufferRecord(const LiveBuffer& buffer) {
  return IdentityOf(buffer.instruction) +
         Record{{"shape", buffer.shape.ToString()},
                {"kind", KindName(buffer.kind)},
                {"bytes", buffer.bytes},
                {"padding_bytes", buffer.padding_bytes},
                {"first_step", buffer.first_step},
                {"last_step", buffer.last_step}};
}

Record SpaceRecord(const MemoryUse& memory, const MemoryUse::Space& space,
                   size_t top, const MemoryView& view) {
  const size_t step = ShownStep(space, view);
  return {
      {"allocated_bytes",
       space.allocated_bytes ? Value::Bytes(*space.allocated_bytes) : Value()},
      {"peak_bytes",
       Value::Bytes(Amount(space.peak_bytes, memory.peak().is_lower_bound()))},
      {"argument_bytes", Value::Bytes(space.argument_bytes)},
      {"output_bytes", Value::Bytes(space.output_bytes)},
      {"aliased_bytes", Value::Bytes(space.aliased_bytes)},
      {"temporary_bytes", Value::Bytes(space.temporary_bytes)},
      {"peak_step", space.peak_step},
      {"peak_instruction", IdentityOf(memory.schedule[space.peak_step])},
      {"step", step},
      {"buffers",
       Table::Of("", "", memory.LiveAt(step, space.id), top, BufferRecord)
           .ToList()},
      {"live_bytes", space.live_bytes}};
}

}  // namespace
}  // namespace internal

std::string MemoryUse::Space::ToString() const {
  using internal::ByteFigure;
  return internal::Cat(ByteFigure(peak_bytes), " = arguments ",
                       ByteFigure(argument_bytes), " + outputs ",
                       ByteFigure(output_bytes), " - aliased ",
                       ByteFigure(aliased_bytes), " + temporaries ",
                       ByteFigure(temporary_bytes));
}

const char* KindName(MemoryUse::Buffer::Kind kind) {
  constexpr const char* kNames[] = {"argument", "donated", "output",
                                    "temporary", "callee"};
  return kNames[static_cast<size_t>(kind)];
}

std::vector<std::vector<const MemoryUse::Buffer*>> GroupBuffers(
    const std::vector<MemoryUse::Buffer>& buffers) {
  return internal::GroupAlike(buffers, [](const MemoryUse::Buffer& buffer) {
    // Each argument has a name of its own in op_name.
    const bool is_nameless = buffer.kind <= MemoryUse::Buffer::Kind::kDonated &&
                             !internal::BlamedFrame(buffer.instruction);
    return std::tuple(
        internal::PlainShapeText(buffer.shape), buffer.bytes, buffer.kind,
        is_nameless ? "" : internal::SourceLabel(buffer.instruction));
  });
}

Report ReportOf(const MemoryUse& memory, RowLimit top, const MemoryView& view) {
  const MemoryUse::Space& space = internal::ShownSpace(memory, view);
  const size_t step = internal::ShownStep(space, view);
  Report report = Report::About(memory.module, memory.file);
  report.figures =
      report.figures +
      Record{{"is_scheduled", memory.is_scheduled},
             {"awaits_partitioning", memory.awaits_partitioning},
             {"has_unknown_sizes", memory.has_unknown_sizes},
             {"is_lower_bound", memory.peak().is_lower_bound()},
             {"constant_bytes", Value::Bytes(memory.constant_bytes)},
             {"donation_saving_bytes",
              Value::Bytes(memory.donation_saving_bytes)}} +
      internal::SpaceRecord(memory, memory.spaces[0], top.main, view);
  report.headlines = internal::MemoryHeadlines(memory, space);
  report.notes = internal::MemoryNotes(memory);
  report.chart = {
      internal::Cat(
          "Live bytes over time",
          space.id == 0 ? "" : internal::Cat(" in S(", space.id, ")")),
      space.live_bytes, step};
  report.tables.push_back(internal::LiveTable(memory, space, step, top.main));
  report.tables.push_back(internal::DonationTable(memory, top.lesser));
  // Donation saves only main memory. JSON covers every space, and so keeps it.
  if (space.id != 0) report.tables.back().HideFromText();
  report.tables.push_back(Table::Of(
      "other_spaces", "", absl::MakeConstSpan(memory.spaces).subspan(1), 0,
      [&](const MemoryUse::Space& other) {
        return Record{{"space", other.id}} +
               internal::SpaceRecord(memory, other, top.main, view);
      }));
  return report;
}

Record SummaryOf(const MemoryUse& memory) {
  const MemoryUse::Space& main = memory.spaces[0];
  const char* basis = main.allocated_bytes         ? "XLA's allocation"
                      : memory.awaits_partitioning ? "rough, all devices"
                      : memory.is_scheduled        ? "estimate"
                                                   : "rough estimate";
  return {{"", "memory",
           Value::Bytes(main.allocated_bytes ? *main.allocated_bytes
                                             : memory.peak())},
          {"", "arguments", Value::Bytes(main.argument_bytes)},
          {"", "outputs", Value::Bytes(main.output_bytes)},
          {"", "constants", Value::Bytes(memory.constant_bytes).UnlessZero()},
          {"", "basis", basis}};
}

std::string MemoryUse::ToString(RowLimit top, const MemoryView& view) const {
  return ReportOf(*this, top, view).ToString();
}

std::string MemoryUse::ToJson(size_t top, const MemoryView& view) const {
  return ReportOf(*this, top, view).ToJson();
}

StackProfile ProfileOf(const Module& module, const MemoryUse& memory,
                       std::optional<StackKind> stacks,
                       const MemoryView& view) {
  const MemoryUse::Space& space = internal::ShownSpace(memory, view);
  const std::vector<MemoryUse::Buffer> live =
      memory.LiveAt(internal::ShownStep(space, view), space.id);
  const bool has_sources = std::ranges::any_of(live, [](const auto& buffer) {
    return internal::BlamedFrame(buffer.instruction).has_value();
  });
  StackProfile profile = {.metrics = {{"live_bytes", true},
                                      {"padding_bytes", true},
                                      {"buffers", false}}};
  internal::ProfileBuilder builder(
      module,
      stacks.value_or(has_sources ? StackKind::kPython : StackKind::kOpName),
      profile);
  std::deque<std::string> labels;
  for (const MemoryUse::Buffer& buffer : live) {
    labels.push_back(internal::Cat(KindName(buffer.kind), " ",
                                   internal::PlainShapeText(buffer.shape)));
    builder.Add(buffer.instruction, labels.back(),
                {buffer.bytes, buffer.padding_bytes, 1});
  }
  return profile;
}

}  // namespace hlo
