// The rules of asynchronous operations and transfers to and from the device.

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/infer/internal/rules.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/validate.h"

namespace hlo::internal {
namespace {

// Of at least `size` elements, which is not 0.
bool IsTupleOf(const Shape& shape, size_t size) {
  return shape.tuple_shapes().size() >= size;
}

bool RequireDeclaredTuple(Operation& op, size_t size, std::string_view form) {
  return RequireDeclared(op) &&
         (IsTupleOf(*op.declared(), size) ||
          op.BadResult("{} gives {}, but the result is declared {}",
                       op.opcode(), form, *op.declared()));
}

bool RequireStarted(Operation& op, size_t size) {
  return IsTupleOf(op.operand(0), size) ||
         op.BadOperand(0, "{} needs the tuple that started it, not {}",
                       op.opcode(), op.operand(0));
}

// The data, the state of the transfer, and a token.
Shape InFlight(const Shape& data) {
  return UncheckedTuple({data, ScalarOf(ElementType::kU32), MakeTokenShape()});
}

}  // namespace

Shape StartTuple(const Operation& op, const Shape& input, const Shape& output) {
  std::vector<Shape> parts = {input, output};
  if (op.declared() != nullptr && IsTupleOf(*op.declared(), 2)) {
    const auto context = op.declared()->tuple_shapes().subspan(2);
    parts.insert(parts.end(), context.begin(), context.end());
  }
  return UncheckedTuple(std::move(parts));
}

Inferred InferAsyncStart(Operation& op) {
  if (!RequireArguments(op, attr::kCalls)) return Failed();
  ProgramShape callee = op.Get(attr::kCalls).signature();
  return StartTuple(op, UncheckedTuple(std::move(callee.parameters)),
                    callee.result);
}

Inferred InferAsyncUpdate(Operation& op) {
  if (!RequireStarted(op, 2)) return Failed();
  return op.operand(0);
}

Inferred InferDone(Operation& op) {
  if (!RequireStarted(op, 2)) return Failed();
  return op.operand(0).tuple_shapes()[1];
}

Inferred InferCopyStart(Operation& op) {
  const Shape& source = op.operand(0);
  Shape result = UncheckedTuple({source, source, ScalarOf(ElementType::kU32)});
  // The copy may go to another memory.
  const bool is_declared =
      op.declared() != nullptr && op.SameOrder(*op.declared(), result);
  return is_declared ? *op.declared() : result;
}

Inferred InferCopyDone(Operation& op) {
  if (!RequireStarted(op, 2)) return Failed();
  return op.operand(0).tuple_shapes()[0];
}

Inferred InferSend(Operation& op) {
  op.WarnUnless(RequireToken(op, 1));
  return InFlight(op.operand(0));
}

Inferred InferSendDone(Operation& /*op*/) { return MakeTokenShape(); }

Inferred InferRecv(Operation& op) {
  op.WarnUnless(RequireToken(op, 0));
  if (!RequireDeclaredTuple(op, 1, "(DATA, u32[], token[])")) {
    return Failed();
  }
  return InFlight(op.declared()->tuple_shapes()[0]);
}

Inferred InferRecvDone(Operation& op) {
  if (!RequireStarted(op, 1)) return Failed();
  return UncheckedTuple({op.operand(0).tuple_shapes()[0], MakeTokenShape()});
}

Inferred InferInfeed(Operation& op) {
  if (!RequireToken(op, 0) || !RequireDeclaredTuple(op, 1, "(DATA, token[])")) {
    return Failed();
  }
  return UncheckedTuple({op.declared()->tuple_shapes()[0], MakeTokenShape()});
}

Inferred InferOutfeed(Operation& op) {
  if (!RequireToken(op, 1)) return Failed();
  const Shape* fed = op.Find(attr::kOutfeedShape);
  if (fed != nullptr && fed->is_tuple() && !ValidateShape(*fed).ok()) {
    return op.BadAttribute(attr::kOutfeedShape, "{} is not a valid shape",
                           WithLayout{*fed});
  }
  if (fed != nullptr && !op.Same(op.operand(0), *fed)) {
    return op.BadAttribute(
        attr::kOutfeedShape, "the operand is {}, but outfeed_shape is {}{}",
        op.operand(0), *fed, Difference(op.operand(0), *fed));
  }
  return MakeTokenShape();
}

}  // namespace hlo::internal
