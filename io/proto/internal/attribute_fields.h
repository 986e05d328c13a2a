// The rows of ir/proto_fields.def.

#ifndef HLO_IO_PROTO_INTERNAL_ATTRIBUTE_FIELDS_H_
#define HLO_IO_PROTO_INTERNAL_ATTRIBUTE_FIELDS_H_

#include <array>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal::proto {

// A message that only gathers attributes, such as DotDimensionNumbers.
struct Wrapper {
  uint8_t number;
  const char* type;  // Its name in XLA's schema.
  const Wrapper* within = nullptr;
};

// How a field holds its value.
enum class Holding : uint8_t {
  kPlain,           // As codec.h has it for the type.
  kBytes,           // A string that need not be UTF-8.
  kBytesOrPayload,  // Or the other field refers to them.
  kInt32,
  kIndexOrFlag,   // An int32 whose 0 counts; the other field is true for 0.
  kTriState,      // 1 for true and 2 for false.
  kListOfOne,     // An integer, as a list.
  kRunTogether,   // Lists as one, to be cut by the ranks of the operands.
  kListAndFlag,   // The other field says whether there is a list.
  kEntryAndExit,  // A domain; the other is the exit. XLA names them the
                  // other way round.

  // The rest are no business of AttributeReader and WriteAttributes().
  kCallee,   // Among the instruction's callee ids.
  kByHand,   // It needs the instruction or the module.
  kLeftOut,  // XLA's own proto loses it too, so that is only a warning.
  kRefused,
};

struct AttributeField {
  bool is_value() const { return holding < Holding::kCallee; }

  AttributeId id;
  uint8_t number = 0;
  const Wrapper* within = nullptr;
  // Unless `holding` says otherwise, other forms or older places of the value.
  std::array<uint8_t, 3> others = {};
  Holding holding = Holding::kPlain;
  uint8_t position = 0;              // Of a callee, among the ids.
  Opcode opcode = Opcode::kUnknown;  // If the row is for one alone.
  bool is_of_module = false;
  // An absent field is 0, rather than the attribute's default.
  bool absent_is_zero = false;
};

// What has attributes: an opcode, a computation or a module.
struct Owner {
  static Owner Of(Opcode opcode) { return {SchemaOf(opcode), opcode}; }

  // `id` is not kUnknown.
  const AttributeField& FieldOf(AttributeId id) const;
  // The wrappers of its attributes that lie directly in `within`, or at the top
  // if that is null.
  absl::InlinedVector<const Wrapper*, 4> WrappersIn(
      const Wrapper* within) const;

  // Whether it holds an attribute that has a value even if none is written.
  bool Needs(const Wrapper* wrapper) const;

  const AttributeSchema& schema;
  Opcode opcode = Opcode::kUnknown;
};

// Whether some attribute of some opcode is in this field of an instruction.
bool IsAttributeField(uint32_t number);

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ATTRIBUTE_FIELDS_H_
