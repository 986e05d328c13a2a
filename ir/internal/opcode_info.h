// The rows of opcodes.def, and those for the attributes of modules and
// computations. Parser, printer, JSON, Python and the docs all walk these.

#ifndef HLO_IR_INTERNAL_OPCODE_INFO_H_
#define HLO_IR_INTERNAL_OPCODE_INFO_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/cost_rules.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {

inline constexpr size_t kOpcodeCount =
    static_cast<size_t>(Opcode::kUnknown) + 1;
inline constexpr size_t kAttributeCount =
    static_cast<size_t>(AttributeId::kUnknown) + 1;

enum class Presence : uint8_t {
  kRequired,
  kInParentheses,   // Required, and written in place of the operands.
  kOptional,        // Printed if it was written.
  kOmittedIfBlank,  // Optional, and an empty value is the same as none.
  kDefaulted,       // Has a default, which is not printed.
  kAlwaysPrinted,   // Has a default, which is printed.
  kDroppedByXla,    // Optional. XLA reads it and never prints it.
  kNewer,           // Optional. Only XLA after jaxlib 0.10.2 reads it.
};

// How an opcode takes one attribute.
struct AttributeUse {
  constexpr bool is_required() const {
    return presence == Presence::kRequired ||
           presence == Presence::kInParentheses;
  }
  bool has_default() const {
    return presence == Presence::kDefaulted ||
           presence == Presence::kAlwaysPrinted;
  }

  AttributeId id = AttributeId::kUnknown;
  Presence presence = Presence::kOptional;
  // Of an integer or a bool. Any other default is the empty value.
  int8_t default_number = 0;
};

// A set of attributes, a bit for each.
class AttributeSet {
 public:
  constexpr bool Contains(AttributeId id) const {
    return (words_[Word(id)] & Bit(id)) != 0;
  }
  constexpr bool ContainsAll(const AttributeSet& other) const {
    uint64_t missing = 0;
    for (size_t i = 0; i < kWords; ++i) missing |= other.words_[i] & ~words_[i];
    return missing == 0;
  }
  constexpr bool empty() const { return AttributeSet().ContainsAll(*this); }
  constexpr void Insert(AttributeId id) { words_[Word(id)] |= Bit(id); }

 private:
  static constexpr size_t kWords = (kAttributeCount + 63) / 64;
  static constexpr size_t Word(AttributeId id) {
    return static_cast<size_t>(id) / 64;
  }
  static constexpr uint64_t Bit(AttributeId id) {
    return uint64_t{1} << static_cast<size_t>(id) % 64;
  }

  uint64_t words_[kWords] = {};
};

// All the attributes that an opcode, a computation or a module takes.
class AttributeSchema {
 public:
  constexpr void Add(AttributeUse use) {
    allowed_.Insert(use.id);
    if (use.is_required()) required_.Insert(use.id);
    if (use.presence == Presence::kAlwaysPrinted)
      always_printed_.Insert(use.id);
    if (use.presence == Presence::kInParentheses)
      in_parentheses_.Insert(use.id);
    if (use.presence == Presence::kDroppedByXla) dropped_by_xla_.Insert(use.id);
    uses_[size_++] = use;
    places_[static_cast<size_t>(use.id)] = size_;
  }

  // In print order.
  absl::Span<const AttributeUse> uses() const { return {uses_.data(), size_}; }
  const AttributeSet& allowed() const { return allowed_; }
  const AttributeSet& required() const { return required_; }
  const AttributeSet& always_printed() const { return always_printed_; }
  const AttributeSet& in_parentheses() const { return in_parentheses_; }
  const AttributeSet& dropped_by_xla() const { return dropped_by_xla_; }

  // Null if the attribute is not taken.
  const AttributeUse* Find(AttributeId id) const {
    const uint8_t place = places_[static_cast<size_t>(id)];
    return place == 0 ? nullptr : &uses_[place - 1];
  }
  const AttributeUse* Find(std::string_view name) const;

 private:
  AttributeSet allowed_;
  AttributeSet required_;
  AttributeSet always_printed_;
  AttributeSet in_parentheses_;
  AttributeSet dropped_by_xla_;
  std::array<AttributeUse, 21> uses_ = {};
  std::array<uint8_t, kAttributeCount> places_ = {};  // In `uses_`, from 1.
  uint8_t size_ = 0;
};

struct Arity {
  bool Allows(size_t count) const {
    return count == least || (is_variadic && count > least);
  }

  uint8_t least = 0;
  bool is_variadic = false;
};

enum OpcodeTrait : uint16_t {
  kElementwise = 1 << 0,
  kCollective = 1 << 1,
  kSideEffect = 1 << 2,   // Whatever its attributes and callees.
  kInferable = 1 << 3,    // The text may leave out the result shape.
  kApproximate = 1 << 4,  // Takes `result_accuracy`.
  kCommutative = 1 << 5,
  // XLA builds the result shape from the data, whatever the text gives.
  kDerivedShape = 1 << 6,
  // Passes values on as they are, so precision and layout cannot change.
  kExactResult = 1 << 8,
  // Its operands may differ in floating-point type even in exact precision.
  kMixesPrecision = 1 << 9,
};

enum class ShapeRule : uint8_t {
#define HLO_SHAPE_RULE(Name) k##Name,
#include "hlo/ir/internal/shape_rules.def"
#undef HLO_SHAPE_RULE
};

// Families of element types, to be joined with `|`.
enum TypeFamily : uint8_t {
  kPreds = 1 << 0,
  kSignedIntegers = 1 << 1,
  kUnsignedIntegers = 1 << 2,
  kFloats = 1 << 3,
  kComplexes = 1 << 4,
  kIntegers = kSignedIntegers | kUnsignedIntegers,
  kNumbers = kIntegers | kFloats | kComplexes,
};

struct AsyncInfo {
  AsyncRole role = AsyncRole::kNone;
  Opcode done = Opcode::kUnknown;         // Of a start or an update.
  Opcode synchronous = Opcode::kUnknown;  // The `copy` of `copy-start`.
};

struct OpcodeInfo {
  bool Has(OpcodeTrait trait) const { return (traits & trait) != 0; }

  std::string_view name;
  Arity arity;
  uint16_t traits = 0;
  ShapeRule rule = ShapeRule::kDeclared;
  uint8_t types = kPreds | kNumbers;  // Of an elementwise opcode's operands.
  AsyncInfo async;
  CalleeRole callees = CalleeRole::kNone;
  CostRules cost;
  // Its own, up to the first kUnknown. SchemaOf() has them all.
  std::array<AttributeUse, 14> attributes = {};
};

// OpcodeName() and OpcodeFromName(), which here gives kUnknown for no opcode.
PaddedText PaddedNameOf(Opcode opcode);
Opcode FindOpcode(PaddedText name);

const OpcodeInfo& InfoOf(Opcode opcode);
const AttributeSchema& SchemaOf(Opcode opcode);
const AttributeSchema& ComputationSchema();
const AttributeSchema& ModuleSchema();

// Whether `opcode` may be written with `-start`, `-update` and `-done`. Those
// with a real `-start` or `-done` opcode may not.
bool HasAsyncSugar(Opcode opcode);

inline bool IsAsync(Opcode opcode) {
  return opcode == Opcode::kAsyncStart || opcode == Opcode::kAsyncUpdate ||
         opcode == Opcode::kAsyncDone;
}

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_OPCODE_INFO_H_
