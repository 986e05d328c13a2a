// Local stand-ins for all that needs a second device.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/semantics.h"
#include "hlo/passes/extract.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/passes/internal/no_worse.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo {
namespace internal {
namespace {

// Returns whether `instruction` is a send or a recv, or the done of one, whose
// other end is a device.
bool IsDeviceTransfer(Instruction instruction) {
  const bool* is_host = instruction.Get(attr::kIsHostTransfer);
  return is_host != nullptr && !*is_host;
}

bool Communicates(Instruction instruction) {
  return IsCollective(instruction.opcode()) || IsDeviceTransfer(instruction);
}

// Returns the operands that a collective's result is made from. Two kinds write
// into their second operand, and give that back.
absl::Span<const Instruction> DataOf(Instruction collective) {
  const bool is_in_place =
      InfoOf(collective.opcode()).rule == ShapeRule::kRaggedAllToAll ||
      collective.Has(attr::kSliceSizesPerBuffer);
  const auto operands = collective.operands();
  return is_in_place && operands.size() > 1 ? operands.subspan(1, 1) : operands;
}

bool IsResizable(const Shape& shape) {
  return shape.is_array() && shape.is_static() &&
         std::ranges::all_of(shape.dimensions(),
                             [](int64_t size) { return size > 0; });
}

std::optional<FrontendAttributes> WithoutShardy(const FrontendAttributes* all) {
  if (all == nullptr) return std::nullopt;
  FrontendAttributes rest = *all;
  const auto is_shardy = [](const auto& entry) {
    return entry.first.starts_with("xla.sdy.");
  };
  if (std::erase_if(rest, is_shardy) == 0) return std::nullopt;
  return rest;
}

class Localizer {
 public:
  explicit Localizer(Module& module) : module_(module), composer_(module) {}

  absl::Status Run() && {
    for (const Instruction instruction : AllBackwards()) Unwrap(instruction);
    composer_.editor().RemoveDeadCode();
    for (const Instruction instruction : AllBackwards()) {
      if (!instruction.is_erased()) Localize(instruction);
    }
    for (const Instruction instruction : AllBackwards()) Unshard(instruction);
    UnshardHeader();
    composer_.Tidy();
    return composer_.status();
  }

 private:
  // Lists the instructions backwards, so that a done comes before its start.
  InstructionList AllBackwards() const {
    InstructionList all;
    for (const Computation computation : module_.computations()) {
      const auto instructions = computation.instructions();
      all.insert(all.end(), instructions.rbegin(), instructions.rend());
    }
    return all;
  }

  // An async computation is one operation, and a stand-in may be several.
  void Unwrap(Instruction done) {
    if (done.opcode() != Opcode::kAsyncDone || !done.async_wrapped()) return;
    const Computation wrapped = done.async_wrapped()->parent();
    if (std::ranges::none_of(wrapped.instructions(), Communicates)) return;
    const std::optional<Instruction> call = composer_.CallFor(done);
    if (!call) return;
    const absl::StatusOr<Instruction> result = composer_.editor().Inline(*call);
    composer_.Check(result.status());
    if (result.ok()) composer_.ReplaceKeepingName(done, *result);
  }

  void Localize(Instruction instruction) {
    const Opcode opcode = instruction.opcode();
    const AsyncRole role = AsyncRoleOf(opcode);
    if (IsDeviceTransfer(instruction)) {
      composer_.ReplaceKeepingName(instruction, LocalTransfer(instruction));
    } else if (IsCollective(opcode) && role == AsyncRole::kNone) {
      StandIn(instruction, DataOf(instruction));
    } else if (role == AsyncRole::kDone &&
               IsCollective(instruction.operands()[0].opcode())) {
      StandIn(instruction, DataOf(instruction.operands()[0]));
    } else if (IsPartitioningMarker(instruction) ||
               instruction.Has(attr::kDomain)) {
      Bypass(instruction);
    } else if (InfoOf(opcode).rule == ShapeRule::kDeviceId) {
      composer_.Replace(instruction, composer_.Filled(instruction.parent(),
                                                      instruction.shape()));
    }
  }

  void Bypass(Instruction marker) {
    const auto operands = marker.operands();
    if (operands.size() == 1 && operands[0].shape() == marker.shape())
      return composer_.Replace(marker, operands[0]);
    StandIn(marker, operands);
  }

  // Each element of the result is made from the operand in its place.
  void StandIn(Instruction old, absl::Span<const Instruction> data) {
    const Shape& shape = old.shape();
    const Computation parent = old.parent();
    if (data.size() == 1 && data[0].shape().is_tuple() == shape.is_tuple())
      return composer_.ReplaceKeepingName(old, Fitted(data[0], shape));
    if (!shape.is_tuple() || shape.tuple_shapes().size() != data.size())
      return composer_.Replace(old, composer_.Filled(parent, shape));
    InstructionList elements;
    for (size_t i = 0; i < data.size(); ++i)
      elements.push_back(Fitted(data[i], shape.tuple_shapes()[i]));
    composer_.ReplaceKeepingName(
        old, composer_.Add(parent, Opcode::kTuple, elements));
  }

  // A start holds its data, a context and a token. Nothing arrives or leaves.
  Instruction LocalTransfer(Instruction transfer) {
    const Computation parent = transfer.parent();
    const Instruction first = transfer.operands()[0];
    const Shape& shape = transfer.shape();
    if (shape.is_token()) return composer_.Element(first, 2);
    if (!DoneOf(transfer.opcode())) {
      return composer_.Add(
          parent, Opcode::kTuple,
          {composer_.Element(first, 0), composer_.Element(first, 2)});
    }
    const bool sends = transfer.operands().size() > 1;
    return composer_.Add(
        parent, Opcode::kTuple,
        {sends ? first : composer_.Filled(parent, shape.tuple_shapes()[0]),
         composer_.Filled(parent, shape.tuple_shapes()[1]),
         transfer.operands().back()});
  }

  // Returns a new instruction of `shape`: `value`, repeated or cut to size.
  Instruction Fitted(Instruction value, const Shape& shape) {
    const Computation parent = value.parent();
    if (!SameDimensions(value.shape(), shape)) {
      if (IsResizable(value.shape()) && IsResizable(shape) &&
          value.shape().rank() == shape.rank()) {
        value = Sliced(Repeated(value, shape), shape);
        if (value.shape() == shape) return value;
      } else {
        value = composer_.Filled(parent, shape);
      }
    }
    const Opcode opcode =
        Compatible(value.shape(), shape) ? Opcode::kCopy : Opcode::kConvert;
    return composer_.Add(parent, opcode, {value}, {.shape = shape});
  }

  // Repeats `value` often enough to cover `shape`.
  Instruction Repeated(Instruction value, const Shape& shape) {
    DimensionVector spread;
    DimensionVector joined;
    IntList places;
    for (int64_t i = 0; i < shape.rank(); ++i) {
      const int64_t size = value.shape().dimensions()[i];
      const int64_t wanted = shape.dimensions()[i];
      const int64_t times = (wanted - 1) / size + 1;
      if (times > 1) spread.push_back(times);
      places.push_back(std::ssize(spread));
      spread.push_back(size);
      joined.push_back(wanted % size == 0 ? wanted : times * size);
    }
    if (std::ssize(spread) == shape.rank()) return value;
    const ElementType type = value.shape().element_type();
    const Instruction copies =
        composer_.Add(value.parent(), Opcode::kBroadcast, {value},
                      {Attributes().Set(attr::kDimensions, places),
                       UncheckedArray(type, spread)});
    return composer_.Add(value.parent(), Opcode::kReshape, {copies},
                         {.shape = UncheckedArray(type, joined)});
  }

  Instruction Sliced(Instruction value, const Shape& shape) {
    if (SameDimensions(value.shape(), shape)) return value;
    SliceRanges ranges;
    for (const int64_t size : shape.dimensions()) ranges.push_back({0, size});
    return composer_.Add(value.parent(), Opcode::kSlice, {value},
                         {Attributes().Set(attr::kSlice, ranges),
                          shape.WithElementType(value.shape().element_type())});
  }

  void Unshard(Instruction instruction) {
    Editor& editor = composer_.editor();
    if (instruction.Has(attr::kSharding)) {
      composer_.Check(
          editor.RemoveAttribute(instruction, AttributeName(attr::kSharding)));
    }
    if (auto rest = WithoutShardy(instruction.Get(attr::kFrontendAttributes))) {
      composer_.Check(editor.SetAttribute(
          instruction, attr::kFrontendAttributes, *std::move(rest)));
    }
  }

  void UnshardHeader() {
    Editor& editor = composer_.editor();
    for (const AttributeId id :
         {AttributeId::kNumPartitions, AttributeId::kReplicaCount,
          AttributeId::kAllowSpmdShardingPropagationToParameters,
          AttributeId::kAllowSpmdShardingPropagationToOutput}) {
      editor.RemoveModuleAttribute(AttributeName(id));
    }
    if (auto rest = WithoutShardy(module_.Get(attr::kFrontendAttributes))) {
      composer_.Check(editor.SetModuleAttribute(attr::kFrontendAttributes,
                                                *std::move(rest)));
    }
  }

  Module& module_;
  Composer composer_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<Module> ForSingleDevice(const Module& module) {
  HLO_REFUSE_UNLESS(internal::CheckPrintable(module, module));
  Module local = Clone(module);
  HLO_REFUSE_UNLESS(internal::Localizer(local).Run());
  return internal::IfNoWorse(std::move(local), module);
}

}  // namespace hlo
