// Expands opcodes.def into tables at compile time.

#include "hlo/ir/opcode.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/internal/opcode_info.h"

namespace hlo {
namespace internal {
namespace {

using enum AttributeId;

// The vocabulary of the rows.
using Callees = CalleeRole;
using Data = DataRule;
using Holds = StartResult;
using Op = Opcode;
using Rule = ShapeRule;
using Wire = WireRule;
using Work = WorkRule;
constexpr Arity Exactly(uint8_t count) { return {count, false}; }
constexpr Arity AtLeast(uint8_t count) { return {count, true}; }
constexpr AsyncInfo Starts(Op done) { return {AsyncRole::kStart, done}; }
constexpr AsyncInfo StartsAsync(Op operation, Op done) {
  return {AsyncRole::kStart, done, operation};
}
constexpr AsyncInfo Updates(Op done) { return {AsyncRole::kUpdate, done}; }
constexpr AsyncInfo kFinishes = {AsyncRole::kDone};

struct Use {
  constexpr AttributeUse operator()(AttributeId id, int8_t number = 0) const {
    return {id, presence, number};
  }

  Presence presence;
};

// NOLINTBEGIN(readability-identifier-naming): the rows call them.
constexpr Use Required = {Presence::kRequired};
constexpr Use InParentheses = {Presence::kInParentheses};
constexpr Use Optional = {Presence::kOptional};
constexpr Use OmittedIfBlank = {Presence::kOmittedIfBlank};
constexpr Use Defaulted = {Presence::kDefaulted};
constexpr Use AlwaysPrinted = {Presence::kAlwaysPrinted};
constexpr Use DroppedByXla = {Presence::kDroppedByXla};
constexpr Use Newer = {Presence::kNewer};
// NOLINTEND(readability-identifier-naming)

constexpr OpcodeInfo kOpcodes[kOpcodeCount] = {
#define HLO_OPCODE(enumerator, spelling, ...) {.name = spelling, __VA_ARGS__},
#include "hlo/ir/opcodes.def"
#undef HLO_OPCODE
    {.name = "unknown",
     .arity = AtLeast(0),
     .traits = kSideEffect,
     .callees = Callees::kOpaque},
};

constexpr AttributeUse kOfAnyInstruction[] = {
    Optional(kSharding),
    OmittedIfBlank(kFrontendAttributes),
    OmittedIfBlank(kControlPredecessors),
    OmittedIfBlank(kStatistics),
    OmittedIfBlank(kResultAccuracy),
    Optional(kOrigin),
    OmittedIfBlank(kBackendConfig),
};

constexpr AttributeSchema MakeSchema(std::initializer_list<AttributeUse> uses) {
  AttributeSchema schema;
  for (const AttributeUse use : uses) schema.Add(use);
  return schema;
}

constexpr AttributeSchema kComputationSchema =
    MakeSchema({Defaulted(kExecutionThread)});

constexpr AttributeSchema kModuleSchema = MakeSchema({
    Defaulted(kIsScheduled),
    Defaulted(kInputOutputAlias),
    Defaulted(kBufferDonor),
    Defaulted(kAliasPassthroughParams),
    Optional(kEntryComputationLayout),
    Defaulted(kAllowSpmdShardingPropagationToParameters),
    Defaulted(kAllowSpmdShardingPropagationToOutput),
    Defaulted(kReplicaCount, 1),
    Defaulted(kNumPartitions, 1),
    OmittedIfBlank(kFrontendAttributes),
    OmittedIfBlank(kOriginRecoveryTable),
    Newer(kDebugAttributes),
});

constexpr auto kSchemas = [] {
  std::array<AttributeSchema, kOpcodeCount> schemas;
  for (size_t i = 0; i < kOpcodeCount; ++i) {
    for (const AttributeUse use : kOpcodes[i].attributes) {
      if (use.id != kUnknown) schemas[i].Add(use);
    }
    const bool is_approximate = (kOpcodes[i].traits & kApproximate) != 0;
    for (const AttributeUse use : kOfAnyInstruction) {
      if (use.id != kResultAccuracy || is_approximate) schemas[i].Add(use);
    }
  }
  return schemas;
}();

constexpr auto kPaddedNames = [] {
  std::array<ShortText, kOpcodeCount> names;
  for (size_t i = 0; i < kOpcodeCount; ++i) {
    names[i] = ShortText(kOpcodes[i].name);
  }
  return names;
}();
static_assert(std::ranges::all_of(kOpcodes, [](const OpcodeInfo& info) {
  return info.name.size() < kShortTextSize;
}));

constexpr auto kHasAsyncSugar = [] {
  std::array<bool, kOpcodeCount> has_sugar = {};
  for (size_t i = 0; i < kOpcodeCount; ++i) {
    has_sugar[i] =
        kOpcodes[i].async.role == AsyncRole::kNone &&
        kOpcodes[i].attributes[0].presence != Presence::kInParentheses;
  }
  // Most rows name kUnknown here, which rules that out too.
  for (const OpcodeInfo& info : kOpcodes) {
    has_sugar[static_cast<size_t>(info.async.synchronous)] = false;
  }
  return has_sugar;
}();

// Opcodes by spelling, open-addressed. The size and three letters tell nearly
// all of them apart.
constexpr size_t kSlotCount = 1024;

constexpr size_t FirstSlot(std::string_view name) {
  return name.size() * 97 + static_cast<size_t>(name.front()) * 31 +
         static_cast<size_t>(name[name.size() / 2]) * 7 +
         static_cast<size_t>(name.back());
}

constexpr auto kSlots = [] {
  std::array<Opcode, kSlotCount> slots = {};
  slots.fill(Opcode::kUnknown);
  for (size_t i = 0; i + 1 < kOpcodeCount; ++i) {
    size_t slot = FirstSlot(kOpcodes[i].name);
    while (slots[slot % kSlotCount] != Opcode::kUnknown) ++slot;
    slots[slot % kSlotCount] = static_cast<Opcode>(i);
  }
  return slots;
}();

}  // namespace

const AttributeUse* AttributeSchema::Find(std::string_view name) const {
  for (const AttributeUse& use : uses()) {
    if (name == AttributeName(use.id)) return &use;
  }
  return nullptr;
}

PaddedText PaddedNameOf(Opcode opcode) {
  return kPaddedNames[static_cast<size_t>(opcode)];
}

Opcode FindOpcode(PaddedText name) {
  if (name.empty() || !name.is_short()) return Opcode::kUnknown;
  for (size_t slot = FirstSlot(name);; ++slot) {
    const Opcode opcode = kSlots[slot % kSlotCount];
    if (name == PaddedNameOf(opcode) || opcode == Opcode::kUnknown)
      return opcode;
  }
}

const OpcodeInfo& InfoOf(Opcode opcode) {
  return kOpcodes[static_cast<size_t>(opcode)];
}

const AttributeSchema& SchemaOf(Opcode opcode) {
  return kSchemas[static_cast<size_t>(opcode)];
}

const AttributeSchema& ComputationSchema() { return kComputationSchema; }

const AttributeSchema& ModuleSchema() { return kModuleSchema; }

bool HasAsyncSugar(Opcode opcode) {
  return kHasAsyncSugar[static_cast<size_t>(opcode)];
}

}  // namespace internal

std::string_view OpcodeName(Opcode opcode) {
  return internal::InfoOf(opcode).name;
}

std::optional<Opcode> OpcodeFromName(std::string_view name) {
  if (name.size() > internal::kShortTextSize) return std::nullopt;
  const Opcode opcode = internal::FindOpcode(internal::ShortText(name));
  return opcode == Opcode::kUnknown ? std::nullopt : std::optional(opcode);
}

absl::Span<const Opcode> AllOpcodes() {
  static constexpr Opcode kAll[] = {
#define HLO_OPCODE(enumerator, ...) Opcode::enumerator,
#include "hlo/ir/opcodes.def"
#undef HLO_OPCODE
  };
  return kAll;
}

}  // namespace hlo
