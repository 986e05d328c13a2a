// Infers the shape of an operation's result, from its operands and attributes:
//
//   InferShape(Opcode::kTranspose, {matrix},
//              Attributes().Set(attr::kDimensions, {1, 0}))
//
// Any arguments are safe. An error is InvalidArgument, and says what is wrong.

#ifndef HLO_INFER_INFER_H_
#define HLO_INFER_INFER_H_

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"

namespace hlo {

// Returns the shape, layout included, that an instruction has if its text gives
// none. It is an error if the operands do not determine one, as with `reshape`.
//
// As in XLA's text, the operands of a binary operation may need broadcasting,
// and the `dimensions` of a `broadcast` are the sizes of new leading
// dimensions. Verify() and the overload below accept neither.
absl::StatusOr<Shape> InferShape(Opcode opcode,
                                 absl::Span<const Shape> operands,
                                 const Attributes& attributes = {});

// Infers the shape for any opcode, and takes whatever the operands leave free
// from `declared`: the sizes of a `reshape`, the element type of a `dot`. The
// rest of `declared` is ignored, so compare the result with it.
absl::StatusOr<Shape> InferShape(Opcode opcode,
                                 absl::Span<const Shape> operands,
                                 const Attributes& attributes,
                                 const Shape& declared);

}  // namespace hlo

#endif  // HLO_INFER_INFER_H_
