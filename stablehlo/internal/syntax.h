// What the parser makes of a module. A custom form gives the same as the
// generic form would. All of it lies in the parser's arena, and points into the
// text.

#ifndef HLO_STABLEHLO_INTERNAL_SYNTAX_H_
#define HLO_STABLEHLO_INTERNAL_SYNTAX_H_

#include <cstdint>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/ir/metadata.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::stablehlo {

struct Node;
struct Operation;
struct OperationInfo;

// An item of a list has no key.
struct Entry {
  std::string_view key;
  const Node* node;
};

// The value of an attribute.
struct Node {
  enum class Kind : uint8_t {
    kUnit,
    kNumber,
    kString,
    // Also `true`, and the word of an enumerator such as `#stablehlo<precision
    // HIGH>`.
    kWord,
    kSymbol,
    kList,
    kDictionary,
    // The fields of something like `#stablehlo.gather<...>`.
    kFields,
    // Of a function's type, `type` is the tuple of its results.
    kType,
    // `value` is what follows the keyword of `dense<...>`, with its brackets.
    kElements,
    // Only its text is known.
    kOpaque,
  };

  Kind kind = Kind::kUnit;
  std::string_view text;
  // A string or a symbol has its escapes decoded.
  std::string_view value;
  absl::Span<const Entry> items;
  const Shape* type = nullptr;
};

// An index into the parser's values.
using ValueId = uint32_t;

struct Value {
  const Shape* type;
  // This is where an argument is declared, or a value that loose lines lack is
  // used.
  std::string_view text;
  // Here and below, this is the text `(...)` after `loc`, or empty.
  std::string_view location;
  // So many regions are around it.
  uint32_t depth;
  // It is null unless the value is a constant.
  const Node* elements = nullptr;
};

// It has one block.
struct Region {
  absl::Span<const ValueId> arguments;
  absl::Span<const Operation* const> operations;
  // These are the values from outside that it uses, at any depth, each once.
  absl::Span<const ValueId> captures;
};

struct Operation {
  std::string_view name;
  // It is null for what has no row in the table of operations.
  const OperationInfo* info = nullptr;
  // This is its first line, without its location.
  std::string_view text;
  std::string_view location;
  absl::Span<const ValueId> operands;
  // Its results have consecutive ids.
  ValueId first_result = 0;
  uint32_t result_count = 0;
  absl::Span<const Entry> attributes;
  absl::Span<const Region> regions;
};

// One frame of a Python stack.
struct Frame : StackFrame {
  const Frame* caller = nullptr;
};

// What a `loc(...)` comes to.
struct Location {
  std::string_view op_type;
  std::string_view op_name;
  const Frame* frame = nullptr;
  // Whether it is a place in a file, with at most one name around it. That
  // names a function within a stack, and otherwise the operation.
  bool is_place = false;
};

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_SYNTAX_H_
