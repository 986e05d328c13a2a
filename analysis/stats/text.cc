// Stats as tables for a person.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/analysis/internal/text_table.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/internal/brief_text.h"
#include "hlo/shape/internal/checked_int.h"

namespace hlo {
namespace {

using internal::BriefShapeText;
using internal::Cat;
using internal::CheckedInt;
using internal::IfKnown;
using internal::kUnknownAmount;
using internal::TextTable;
using Amount = std::optional<int64_t>;

std::string CountCell(Amount count) { return count ? Cat(*count) : "?"; }

std::string BytesCell(Amount bytes) {
  return bytes ? internal::BriefByteText(*bytes) : "?";
}

std::string ShareCell(int64_t part, int64_t whole) {
  return absl::StrFormat(
      "%.1f%%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string Summary(const Stats& stats) {
  const std::string place = stats.file.empty() ? "" : Cat(" in ", stats.file);
  return Cat("Module ", internal::EscapeForTerminal(Cat(stats.module, place)),
             "\n  ", internal::Counted(stats.instructions, "instruction"),
             " in ", internal::Counted(stats.computations, "computation"),
             "\n  parameters ", BytesCell(stats.parameter_bytes), ", output ",
             BytesCell(stats.output_bytes), ", constants ",
             BytesCell(stats.constant_bytes), ", tile padding ",
             BytesCell(stats.padding_bytes), "\n");
}

std::string OpcodeTable(const Stats& stats) {
  TextTable table("Opcodes", 2, {"count", "share", "opcode"});
  for (const auto& [name, count] : stats.opcodes) {
    table.Add({Cat(count), ShareCell(count, stats.instructions), name});
  }
  return table.ToString();
}

std::string TensorTables(const Stats& stats) {
  TextTable largest("Largest tensors", 2, {"each", "count", "shape", "first"});
  for (const Stats::Tensor& tensor : stats.largest_tensors) {
    largest.Add({BytesCell(tensor.bytes), Cat(tensor.count),
                 BriefShapeText(tensor.shape),
                 std::string(tensor.first.name())});
  }
  TextTable padded("Lost to tile padding", 4,
                   {"lost", "share", "each", "count", "shape", "first"});
  for (const Stats::Tensor& tensor : stats.most_padded_tensors) {
    const int64_t lost = tensor.allocated_bytes - tensor.bytes;
    padded.Add({BytesCell(IfKnown(CheckedInt(lost) * tensor.count)),
                ShareCell(lost, tensor.allocated_bytes), BytesCell(lost),
                Cat(tensor.count), BriefShapeText(tensor.shape),
                std::string(tensor.first.name())});
  }
  return largest.ToString() + padded.ToString();
}

std::string LoopTable(const Stats& stats) {
  TextTable table("Loops", 1, {"trips", "name", "computation"});
  for (const auto& [loop, trip_count] : stats.loops) {
    table.Add({CountCell(trip_count), std::string(loop.name()),
               std::string(loop.parent().name())});
  }
  return table.ToString();
}

// Collectives that share a row.
struct CollectiveGroup {
  const Stats::Collective* first;
  int64_t count = 0;
  CheckedInt executions = 0;
  CheckedInt bytes = 0;
  // As `bytes`, but one run stands in for an unknown number.
  CheckedInt least_bytes = 0;

  std::string TotalCell() const {
    if (!bytes.overflowed() || least_bytes.overflowed()) {
      return BytesCell(IfKnown(bytes));
    }
    return Cat("? x ", BytesCell(least_bytes.value()));
  }
};

// Groups collectives by the cells that `describe` gives, heaviest first.
template <typename Describe>
std::vector<std::pair<TextTable::Row, CollectiveGroup>> GroupCollectives(
    const Stats& stats, Describe describe) {
  std::map<TextTable::Row, CollectiveGroup> groups;
  for (const Stats::Collective& collective : stats.collectives) {
    CollectiveGroup& group =
        groups.try_emplace(describe(collective), CollectiveGroup{&collective})
            .first->second;
    const CheckedInt each = collective.bytes.value_or(kUnknownAmount);
    const CheckedInt runs = collective.executions.value_or(kUnknownAmount);
    ++group.count;
    group.executions = group.executions + runs;
    group.bytes = group.bytes + each * runs;
    group.least_bytes =
        group.least_bytes + each * collective.executions.value_or(1);
  }
  std::vector<std::pair<TextTable::Row, CollectiveGroup>> rows(groups.begin(),
                                                               groups.end());
  std::ranges::stable_sort(rows, std::greater<>(), [](const auto& row) {
    return static_cast<uint64_t>(row.second.least_bytes.value());
  });
  return rows;
}

std::string OperationCell(const Stats::Collective& collective) {
  const std::string_view opcode = collective.instruction.opcode_name();
  if (!collective.wrapper) return std::string(opcode);
  const bool is_fused = collective.wrapper->opcode() == Opcode::kFusion;
  return Cat(opcode, is_fused ? " (fused)" : " (async)");
}

std::string LoopsCell(const Stats::Collective& collective) {
  return absl::StrJoin(collective.loops, ", ",
                       [](std::string* out, const Stats::Loop& loop) {
                         internal::Append(out, loop.instruction.name(), " x",
                                          CountCell(loop.trip_count));
                       });
}

std::string CollectiveTables(const Stats& stats) {
  TextTable totals("Collectives, in one run on one device", 4,
                   {"total", "runs", "count", "group", "opcode"});
  for (const auto& [cells, group] :
       GroupCollectives(stats, [](const Stats::Collective& collective) {
         return TextTable::Row{
             CountCell(collective.group_size),
             std::string(collective.instruction.opcode_name())};
       })) {
    totals.Add({group.TotalCell(), CountCell(IfKnown(group.executions)),
                Cat(group.count), cells[0], cells[1]});
  }
  TextTable each(
      "Collectives by shape", 4,
      {"total", "each", "count", "group", "opcode", "shape", "loops", "first"});
  for (const auto& [cells, group] :
       GroupCollectives(stats, [](const Stats::Collective& collective) {
         return TextTable::Row{
             CountCell(collective.group_size), OperationCell(collective),
             BriefShapeText(
                 internal::ProperResultShape(collective.instruction)),
             LoopsCell(collective), CountCell(collective.bytes)};
       })) {
    const Stats::Collective& first = *group.first;
    each.Add({group.TotalCell(), BytesCell(first.bytes), Cat(group.count),
              cells[0], cells[1], cells[2], cells[3],
              std::string(first.wrapper.value_or(first.instruction).name())});
  }
  return totals.ToString() + each.ToString();
}

std::string CustomCallTable(const Stats& stats) {
  TextTable table("Custom calls", 1, {"count", "target"});
  for (const auto& [target, count] : stats.custom_call_targets) {
    table.Add({Cat(count), target});
  }
  return table.ToString();
}

std::string SourceLineTable(const Stats& stats) {
  TextTable table("Source lines", 2, {"count", "share", "line", "function"});
  for (const Stats::SourceLine& line : stats.source_lines) {
    table.Add({Cat(line.count), ShareCell(line.count, stats.instructions),
               Cat(line.file, ":", line.line), line.function});
  }
  return table.ToString();
}

}  // namespace

std::string Stats::ToString() const {
  return Cat(Summary(*this), OpcodeTable(*this), TensorTables(*this),
             LoopTable(*this), CollectiveTables(*this), CustomCallTable(*this),
             SourceLineTable(*this));
}

}  // namespace hlo
