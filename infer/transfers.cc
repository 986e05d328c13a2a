// The rules of asynchronous operations and transfers to and from the device.

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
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

// Whether `part` is `whole`, or as much of it as has been bound so far: `()`,
// or the first elements of a tuple.
bool IsBoundPartOf(const Operation& op, const Shape& part, const Shape& whole) {
  if (!part.is_tuple()) return op.Same(part, whole);
  const auto bound = part.tuple_shapes();
  const auto all = whole.tuple_shapes();
  return bound.size() <= all.size() &&
         std::ranges::equal(bound, all.first(bound.size()),
                            [&](const Shape& a, const Shape& b) {
                              return IsBoundPartOf(op, a, b);
                            });
}

// Whether an async-start leaves operands or results to its updates and done.
bool BindsLate(const Operation& op, const Shape& whole) {
  if (op.declared() == nullptr || !IsTupleOf(*op.declared(), 2)) return false;
  const auto parts = op.declared()->tuple_shapes();
  return !op.Same(*op.declared(), whole) &&
         op.Same(parts[0], UncheckedTuple(OperandShapes(op))) &&
         IsBoundPartOf(op, parts[1], whole.tuple_shapes()[1]);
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
  Shape whole = StartTuple(op, UncheckedTuple(std::move(callee.parameters)),
                           callee.result);
  if (!BindsLate(op, whole)) return whole;
  op.WarnOfNewForm(Part::ResultShape(),
                   "until August 2026, an async start declares all its "
                   "operands and its result");
  return *op.declared();
}

// It binds its further operands, and may declare more of the result.
Inferred InferAsyncUpdate(Operation& op) {
  if (!RequireStarted(op, 2)) return Failed();
  const auto before = op.operand(0).tuple_shapes();
  std::vector<Shape> parts(before.begin(), before.end());
  if (op.operand_count() > 1) {
    std::vector<Shape> bound(before[0].tuple_shapes().begin(),
                             before[0].tuple_shapes().end());
    for (size_t i = 1; i < op.operand_count(); ++i)
      bound.push_back(op.operand(i));
    parts[0] = UncheckedTuple(std::move(bound));
  }
  if (op.declared() == nullptr || !IsTupleOf(*op.declared(), 2)) {
    return UncheckedTuple(std::move(parts));
  }
  const Shape& result = op.declared()->tuple_shapes()[1];
  return StartTuple(op, parts[0],
                    IsBoundPartOf(op, parts[1], result) ? result : parts[1]);
}

Inferred InferDone(Operation& op) {
  if (!RequireStarted(op, 2)) return Failed();
  const Shape& result = op.operand(0).tuple_shapes()[1];
  // The verifier holds what an async-done adds to the computation that it ends.
  const bool may_add =
      op.opcode() == Opcode::kAsyncDone && op.declared() != nullptr;
  return may_add && IsBoundPartOf(op, result, *op.declared()) ? *op.declared()
                                                              : result;
}

Inferred InferCopyStart(Operation& op) {
  const Shape& source = op.operand(0);
  Shape result = UncheckedTuple({source, source, ScalarOf(ElementType::kU32)});
  // The copy may go to another memory.
  if (op.declared() == nullptr ||
      !op.Same(*op.declared(), result, kLayoutFields))
    return result;
  const auto ends = op.declared()->tuple_shapes();
  if (!op.Same(ends[0], ends[1], kMemorySpace | kSplitConfigs)) {
    return op.BadResult(
        "an async copy changes only the memory space and the splits, but this "
        "one turns {} into {}",
        WithLayout{ends[1]}, WithLayout{ends[0]});
  }
  return *op.declared();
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
