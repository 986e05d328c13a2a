// Memory use as text for a person, as JSON, and as a profile.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "hlo/analysis/internal/figures.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/analysis/internal/provenance.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace internal {
namespace {

using LiveBuffer = MemoryUse::Buffer;

const char* KindName(LiveBuffer::Kind kind) {
  constexpr const char* kNames[] = {"argument", "donated", "output",
                                    "temporary", "callee"};
  return kNames[static_cast<size_t>(kind)];
}

const MemoryUse::Space& ShownSpace(const MemoryUse& memory,
                                   const MemoryView& view) {
  const MemoryUse::Space* space = memory.FindSpace(view.space);
  return space == nullptr ? memory.spaces[0] : *space;
}

size_t ShownStep(const MemoryUse::Space& space, const MemoryView& view) {
  return view.step && *view.step < space.live_bytes.size() ? *view.step
                                                           : space.peak_step;
}

std::string SplitText(const MemoryUse::Space& space) {
  return Cat("arguments ", ByteFigure(space.argument_bytes), " + outputs ",
             ByteFigure(space.output_bytes), " - aliased ",
             ByteFigure(space.aliased_bytes), " + temporaries ",
             ByteFigure(space.temporary_bytes));
}

std::string StepText(const MemoryUse& memory, size_t step) {
  const Instruction instruction = memory.schedule[step];
  const std::string source = SourceCell(instruction);
  return EscapeForTerminal(Cat("step ", step, " of ", memory.schedule.size(),
                               ": ", instruction.name(),
                               instruction.parent().is_entry()
                                   ? ""
                                   : Cat(" in ", instruction.parent().name()),
                               source.empty() ? "" : Cat(" (", source, ")")));
}

std::string MemorySummary(const MemoryUse& memory) {
  const MemoryUse::Space& main = memory.spaces[0];
  std::string text = Cat("  Estimated peak: ", ByteFigure(main.peak_bytes),
                         " = ", SplitText(main), "\n  It falls at ",
                         StepText(memory, main.peak_step), "\n");
  for (const MemoryUse::Space& space : memory.spaces) {
    if (space.id == 0) continue;
    Append(&text, "  Memory space S(", space.id, ") peaks at ",
           ByteFigure(space.peak_bytes), ", at ",
           StepText(memory, space.peak_step), "\n");
  }
  text +=
      memory.is_scheduled
          ? "  XLA may allocate more, as its heap has holes.\n"
          : "  This is a rough estimate: the module is not scheduled, so its "
            "order is a guess\n  and what XLA would fuse takes memory.\n";
  if (memory.awaits_partitioning) text += kUnpartitionedNote;
  if (memory.has_unknown_sizes)
    text += "  Arrays of unknown size are left out.\n";
  return text;
}

// Each column is as high as the fullest of its steps.
std::string Chart(const MemoryUse::Space& space, size_t marked_step) {
  constexpr size_t kColumns = 64;
  constexpr int kRows = 5;
  constexpr const char* kEighths[] = {" ", "▁", "▂", "▃", "▄",
                                      "▅", "▆", "▇", "█"};
  if (space.peak_bytes == 0) return "";
  const size_t steps = space.live_bytes.size();
  std::vector<int> heights(std::min(kColumns, steps));
  const auto column_of = [&](size_t step) {
    return step * heights.size() / steps;
  };
  for (size_t step = 0; step < steps; ++step) {
    const double part = static_cast<double>(space.live_bytes[step]) /
                        static_cast<double>(space.peak_bytes);
    int& height = heights[column_of(step)];
    height = std::max(height, static_cast<int>(part * kRows * 8));
  }
  std::string text =
      Cat("\nLive bytes over time",
          space.id == 0 ? "" : Cat(" in S(", space.id, ")"), "\n");
  for (int row = kRows - 1; row >= 0; --row) {
    const std::string label = row == kRows - 1 ? ByteFigure(space.peak_bytes)
                              : row == 0       ? "0"
                                               : "";
    absl::StrAppendFormat(&text, "  %10s |", label);
    for (const int height : heights)
      text += kEighths[std::clamp(height - row * 8, 0, 8)];
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return Cat(text, std::string(14 + column_of(marked_step), ' '), "^ step ",
             marked_step, "\n");
}

// A layout is long, and the padding has its own column.
std::string PlainShapeText(const Shape& shape) {
  return shape.is_tuple() ? "" : shape.ToStringWithoutLayout();
}

// Buffers that differ only in their names and lifetimes, as those of a model's
// layers do.
struct Alike {
  const LiveBuffer* first;
  std::string source;
  int64_t count = 0;
  size_t first_step = 0;
  size_t last_step = 0;
};

std::vector<Alike> GroupAlike(const std::vector<LiveBuffer>& live) {
  std::vector<Alike> groups;
  absl::flat_hash_map<
      std::tuple<std::string, int64_t, LiveBuffer::Kind, std::string>, size_t>
      places;
  for (const LiveBuffer& buffer : live) {
    const std::string source = SourceCell(buffer.instruction);
    // Each argument has a name of its own in op_name.
    const bool has_line =
        InnermostFrame(Spokesman(buffer.instruction)).has_value();
    const bool is_argument = buffer.kind <= LiveBuffer::Kind::kDonated;
    const auto [place, is_new] = places.try_emplace(
        {PlainShapeText(buffer.shape), buffer.bytes, buffer.kind,
         has_line || !is_argument ? source : ""},
        groups.size());
    if (is_new) groups.push_back({&buffer, source, 0, buffer.first_step});
    Alike& group = groups[place->second];
    ++group.count;
    group.first_step = std::min(group.first_step, buffer.first_step);
    group.last_step = std::max(group.last_step, buffer.last_step);
  }
  std::ranges::stable_sort(groups, std::greater<>(), [](const Alike& group) {
    return group.first->bytes * group.count;
  });
  return groups;
}

std::string LiveTable(const MemoryUse& memory, const MemoryUse::Space& space,
                      size_t step, size_t top) {
  const std::vector<LiveBuffer> live = memory.LiveAt(step, space.id);
  const std::vector<Alike> groups = GroupAlike(live);
  TextTable table(step == space.peak_step
                      ? "Live at the peak"
                      : Cat(ByteFigure(space.live_bytes[step]), " live at ",
                            StepText(memory, step)),
                  4,
                  {"bytes", "share", "padding", "count", "shape", "kind",
                   "steps", "first", "source"});
  for (size_t i = 0; i < RowsShown(groups.size(), top); ++i) {
    const Alike& group = groups[i];
    const LiveBuffer& buffer = *group.first;
    const int64_t bytes = buffer.bytes * group.count;
    table.Add({ByteFigure(bytes), ShareFigure(bytes, space.live_bytes[step]),
               buffer.padding_bytes == 0
                   ? ""
                   : ByteFigure(buffer.padding_bytes * group.count),
               Cat(group.count), PlainShapeText(buffer.shape),
               KindName(buffer.kind),
               Cat(group.first_step, "-", group.last_step),
               BriefName(buffer.instruction), group.source});
  }
  return table.ToString() + MoreLine(groups.size(), top);
}

std::string DonationTable(const MemoryUse& memory, size_t top) {
  int64_t total = 0;
  for (const MemoryUse::Donation& donation : memory.donations)
    total += donation.bytes;
  TextTable table(
      Cat("Could be donated to outputs: ", ByteFigure(total),
          ", which would take ", ByteFigure(memory.donation_saving_bytes),
          " off the peak"),
      1, {"bytes", "shape", "parameter", "source"});
  for (size_t i = 0; i < RowsShown(memory.donations.size(), top); ++i) {
    const auto& [parameter, index, shape, bytes] = memory.donations[i];
    table.Add({ByteFigure(bytes), PlainShapeText(shape),
               Cat(BriefName(parameter), index.empty() ? "" : index.ToString()),
               SourceCell(parameter)});
  }
  return table.ToString() + MoreLine(memory.donations.size(), top);
}

void WriteBuffer(const LiveBuffer& buffer, JsonWriter& json) {
  WriteInstruction(buffer.instruction, json);
  json.Key("shape").String(buffer.shape.ToString());
  json.Key("kind").String(KindName(buffer.kind));
  json.Key("bytes")
      .Int(buffer.bytes)
      .Key("padding_bytes")
      .Int(buffer.padding_bytes);
  json.Key("first_step").Unsigned(buffer.first_step);
  json.Key("last_step").Unsigned(buffer.last_step);
}

void WriteSpace(const MemoryUse& memory, const MemoryUse::Space& space,
                size_t top, const MemoryView& view, JsonWriter& json) {
  json.Key("peak_bytes").Int(space.peak_bytes);
  json.Key("argument_bytes").Int(space.argument_bytes);
  json.Key("output_bytes").Int(space.output_bytes);
  json.Key("aliased_bytes").Int(space.aliased_bytes);
  json.Key("temporary_bytes").Int(space.temporary_bytes);
  json.Key("peak_step").Unsigned(space.peak_step);
  WriteInstruction(memory.schedule[space.peak_step],
                   json.Key("peak_instruction").BeginObject());
  json.EndObject().Key("step").Unsigned(ShownStep(space, view));
  WriteObjects("buffers", memory.LiveAt(ShownStep(space, view), space.id), top,
               json,
               [&](const LiveBuffer& buffer) { WriteBuffer(buffer, json); });
  json.Key("live_bytes").IntArray(space.live_bytes);
}

}  // namespace
}  // namespace internal

std::string MemoryUse::ToString(size_t top, const MemoryView& view) const {
  const Space& space = internal::ShownSpace(*this, view);
  const size_t step = internal::ShownStep(space, view);
  return internal::Cat(internal::ModuleHeading(module, file),
                       internal::MemorySummary(*this),
                       internal::Chart(space, step),
                       internal::LiveTable(*this, space, step, top),
                       internal::DonationTable(*this, internal::Halved(top)));
}

std::string MemoryUse::ToJson(size_t top, const MemoryView& view) const {
  std::string text;
  internal::JsonWriter json(&text);
  json.BeginObject().Key("file").String(file).Key("module").String(module);
  json.Key("is_scheduled").Bool(is_scheduled);
  json.Key("awaits_partitioning").Bool(awaits_partitioning);
  json.Key("has_unknown_sizes").Bool(has_unknown_sizes);
  json.Key("constant_bytes").Int(constant_bytes);
  internal::WriteSpace(*this, spaces[0], top, view, json);
  internal::WriteObjects("other_spaces", absl::MakeConstSpan(spaces).subspan(1),
                         0, json, [&](const Space& space) {
                           internal::WriteSpace(
                               *this, space, top, view,
                               json.Key("space").Int(space.id));
                         });
  json.Key("donation_saving_bytes").Int(donation_saving_bytes);
  internal::WriteObjects("donations", donations, top, json,
                         [&](const Donation& donation) {
                           internal::WriteInstruction(donation.parameter, json);
                           json.Key("index").IntArray(donation.index);
                           json.Key("shape").String(donation.shape.ToString());
                           json.Key("bytes").Int(donation.bytes);
                         });
  json.EndObject();
  return text;
}

StackProfile ProfileOf(const Module& module, const MemoryUse& memory,
                       std::optional<StackKind> stacks,
                       const MemoryView& view) {
  const MemoryUse::Space& space = internal::ShownSpace(memory, view);
  const std::vector<MemoryUse::Buffer> live =
      memory.LiveAt(internal::ShownStep(space, view), space.id);
  const bool has_sources = std::ranges::any_of(live, [](const auto& buffer) {
    return internal::InnermostFrame(internal::Spokesman(buffer.instruction))
        .has_value();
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
    labels.push_back(internal::Cat(internal::KindName(buffer.kind), " ",
                                   internal::PlainShapeText(buffer.shape)));
    builder.Add(internal::Spokesman(buffer.instruction), labels.back(),
                {buffer.bytes, buffer.padding_bytes, 1});
  }
  return profile;
}

}  // namespace hlo
