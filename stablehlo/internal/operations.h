// The table that maps each operation to its opcode and attributes.

#ifndef HLO_STABLEHLO_INTERNAL_OPERATIONS_H_
#define HLO_STABLEHLO_INTERNAL_OPERATIONS_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "hlo/ir/attribute.h"
#include "hlo/ir/opcode.h"
#include "hlo/stablehlo/internal/syntax.h"

namespace hlo::internal::stablehlo {

class Step;

// How the custom form of an operation is written.
enum class Syntax : uint8_t {
  // Operands, values and `keyword = value`, then attributes, then types.
  kUsual,
  kModule,
  kFunction,
  kMesh,
  kConstant,
  kReturn,
  kReduce,
  kWhile,
};

struct AttributeRule {
  AttributeId id = AttributeId::kUnknown;
  // These are its names in the generic form and in the custom form. A callee
  // with no name is the next region.
  std::string_view name;
  std::string_view keyword;
  // Whether leaving it out means zero or empty, where HLO wants it written.
  bool defaults_to_zero = false;
};

struct OperationInfo {
  // It has no dialect, unless the name is Shardy's or MLIR's own.
  std::string_view name;
  Opcode opcode = Opcode::kUnknown;
  std::array<AttributeRule, 9> attributes = {};
  // If this is null, the operation is one instruction with the same operands.
  void (*lower)(Step&) = nullptr;
  Syntax syntax = Syntax::kUsual;
  // These name the values that the custom form writes with no keyword.
  std::array<std::string_view, 2> unnamed = {};
};

// `name` has its dialect. Returns null if there is no such row.
const OperationInfo* FindOperation(std::string_view name);

inline bool HasSyntax(const Operation& operation, Syntax syntax) {
  return operation.info != nullptr && operation.info->syntax == syntax;
}

// Whether it ends a region. One of another dialect is known by its name.
inline bool IsTerminator(const Operation& operation) {
  return operation.info != nullptr ? operation.info->syntax == Syntax::kReturn
                                   : operation.name.ends_with(".yield") ||
                                         operation.name.ends_with(".return");
}

// Whether the name, of an operation or an attribute, is of a dialect that is
// read.
bool IsOfKnownDialect(std::string_view name);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_OPERATIONS_H_
