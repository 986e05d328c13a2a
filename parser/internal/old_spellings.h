// The opcodes and attributes that XLA has renamed or retired.

#ifndef HLO_PARSER_INTERNAL_OLD_SPELLINGS_H_
#define HLO_PARSER_INTERNAL_OLD_SPELLINGS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "hlo/ir/attribute_id.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {

struct OldOpcode {
  std::string_view name;
  std::string_view years;
  Opcode modern = Opcode::kUnknown;  // kUnknown if it is kept as written.
  std::optional<ComparisonDirection> direction;
};

struct OldAttribute {
  enum Fate : uint8_t {
    kRenamed,    // To `modern`.
    kConverted,  // To `modern`, with another value.
    kDropped,    // It changed no result.
    kKept,       // As written.
  };

  std::string_view name;
  std::string_view years;
  Fate fate;
  AttributeId modern = AttributeId::kUnknown;
};

// Each is null if there never was one.
const OldOpcode* FindOldOpcode(std::string_view name);
// One that became another applies only where `schema` or `operation` takes
// that.
const OldAttribute* FindOldAttribute(std::string_view name,
                                     const AttributeSchema& schema,
                                     Opcode operation);

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_OLD_SPELLINGS_H_
