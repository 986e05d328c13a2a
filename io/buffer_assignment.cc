// Reads a buffer assignment, as text or as a proto.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hlo/analysis/memory/assignment.h"
#include "hlo/base/strings.h"
#include "hlo/io/memory_reports.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/parser/pasted/line_forms.h"

namespace hlo {
namespace {

using Allocation = BufferAssignment::Allocation;

// Reads what follows `allocation 3: `, as `size 64, color 1, maybe-live-out:`.
std::optional<Allocation> ReadAllocation(std::string_view fields) {
  Allocation allocation = {.bytes = -1};
  for (absl::string_view field :
       absl::StrSplit(internal::ToAbsl(fields), ", ")) {
    absl::ConsumeSuffix(&field, ":");
    if (absl::ConsumePrefix(&field, "size ")) {
      if (!absl::SimpleAtoi(field, &allocation.bytes)) return std::nullopt;
    } else if (absl::ConsumePrefix(&field, "color ")) {
      if (!absl::SimpleAtoi(field, &allocation.space)) return std::nullopt;
    } else if (field == "constant") {
      allocation.kind = Allocation::Kind::kConstant;
    } else if (field == "thread-local") {
      allocation.kind = Allocation::Kind::kThreadLocal;
    } else if (allocation.kind == Allocation::Kind::kTemporary &&
               (field == "maybe-live-out" ||
                absl::ConsumePrefix(&field, "parameter "))) {
      allocation.kind = Allocation::Kind::kInterface;
    }
  }
  return allocation.bytes < 0 ? std::nullopt : std::optional(allocation);
}

Allocation DecodeAllocation(std::string_view bytes) {
  enum : uint8_t {
    kSize = 2,
    kIsThreadLocal = 3,
    kIsParameter = 5,
    kMayLiveOut = 7,
    kColor = 8,
    kIsConstant = 12,
  };
  const auto field = [bytes](uint32_t number) {
    return static_cast<int64_t>(internal::proto::LastInt(bytes, number));
  };
  Allocation allocation = {.bytes = field(kSize), .space = field(kColor)};
  if (field(kIsParameter) != 0 || field(kMayLiveOut) != 0)
    allocation.kind = Allocation::Kind::kInterface;
  if (field(kIsThreadLocal) != 0)
    allocation.kind = Allocation::Kind::kThreadLocal;
  if (field(kIsConstant) != 0) allocation.kind = Allocation::Kind::kConstant;
  return allocation;
}

}  // namespace

std::optional<BufferAssignment> ReadBufferAssignment(std::string_view text) {
  BufferAssignment assignment;
  for (std::string_view line : internal::SplitLines(text)) {
    line = internal::TrimLine(line);
    // A sum that lacks one would pass for exact, so they must come in turn.
    const size_t head = internal::MatchLineStart(line, "allocation 9: ");
    if (head == 0) continue;
    const std::optional<Allocation> allocation =
        ReadAllocation(line.substr(head));
    if (!allocation || !line.starts_with(internal::Cat(
                           "allocation ", assignment.allocations.size(), ":")))
      return std::nullopt;
    assignment.allocations.push_back(*allocation);
  }
  if (assignment.allocations.empty()) return std::nullopt;
  return assignment;
}

std::optional<BufferAssignment> internal::DecodeBufferAssignment(
    std::string_view bytes) {
  constexpr uint32_t kAllocations = 3;
  BufferAssignment assignment;
  proto::WireReader reader(bytes);
  for (proto::WireField field; reader.Next(field);) {
    if (field.HoldsBytes(kAllocations))
      assignment.allocations.push_back(DecodeAllocation(field.bytes));
  }
  if (assignment.allocations.empty() ||
      reader.damage() != proto::WireReader::Damage::kNone)
    return std::nullopt;
  return assignment;
}

}  // namespace hlo
