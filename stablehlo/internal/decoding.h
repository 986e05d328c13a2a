// Turns the values of MLIR's attributes into those of HLO's. Each function
// fails through `faults`, and then returns something harmless.

#ifndef HLO_STABLEHLO_INTERNAL_DECODING_H_
#define HLO_STABLEHLO_INTERNAL_DECODING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/values.h"
#include "hlo/stablehlo/internal/lexer.h"
#include "hlo/stablehlo/internal/syntax.h"

namespace hlo::internal::stablehlo {

// The attributes of an operation, an argument or a module. It knows which were
// taken, so that none is dropped in silence.
class Dictionary {
 public:
  explicit Dictionary(absl::Span<const Entry> entries)
      : entries_(entries), is_taken_(entries.size()) {}

  // Returns null if it has neither.
  const Node* Take(std::string_view name, std::string_view other_name = {});
  // Returns the text `{...}` of all that are left, or nothing, and takes them.
  std::string TakeRest();
  void WarnOfRest(Faults& faults) const;

 private:
  absl::Span<const Entry> entries_;
  absl::InlinedVector<bool, 16> is_taken_;
};

int64_t IntegerOf(const Node& written, Faults& faults);
double RealOf(const Node& node, Faults& faults);
// A unit attribute is true.
bool FlagOf(const Node& node, Faults& faults);
// Takes a list, an array, dense elements or one number. Lists of lists are
// joined.
IntList IntegersOf(const Node& node, Faults& faults);
// Takes the rows of a matrix.
IntLists RowsOf(const Node& node, Faults& faults);
// Returns nothing for a value that means the same as leaving it out.
std::optional<AttributeValue> ValueOfKind(ValueKind kind, const Node& node,
                                          Faults& faults);

// literals.cc
// Returns a scalar if the elements are a splat, and an unknown value if they
// were elided. `resource` holds the digits of a `dense_resource`.
Literal LiteralOf(const Node& elements, Faults& faults,
                  std::optional<std::string_view> resource = std::nullopt);
// Returns the scalar of `type` that a number spells.
Literal ScalarOf(const Node& number, ElementType type, Faults& faults);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_DECODING_H_
