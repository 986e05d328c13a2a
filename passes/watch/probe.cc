// Records the trips and the operands at one element of one execution.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/lower/internal/steps.h"
#include "hlo/passes/watch/internal/unfolder.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

class Prober : public Unfolder {
 public:
  Prober(const Module& module, int64_t site, int64_t clock,
         const ElementOrigin& origin)
      : Unfolder(module), site_(site), clock_(clock), origin_(origin) {}

 private:
  static Shape Row(int64_t size) { return ArrayOf(ElementType::kF64, {size}); }
  Instruction Real(double value) {
    return Constant(
        *Literal::FromValues<double>(ArrayOf(ElementType::kF64, {}), {value}));
  }
  Instruction& record() { return threaded_[1]; }

  // The record has one figure more, as an array cannot be joined of none.
  void Begin() override {
    threaded_.push_back(
        Spread(Real(0), Row(static_cast<int64_t>(
                            origin_.loop_count +
                            2 * origin_.instruction.operands().size() + 1))));
  }

  void Observe(const ElementOrigin& site, absl::Span<const Shadowed> operands,
               Shadowed& made) override {
    if (site.element != site_) return;
    InstructionList figures(
        threaded_.end() - static_cast<int64_t>(site.loop_count),
        threaded_.end());
    for (const Shadowed& operand : operands)
      std::ranges::copy(
          FiguresOfOperand(operand.value, WorksElementByElement(made.value)),
          std::back_inserter(figures));
    figures.push_back(Real(0));
    for (Instruction& figure : figures)
      figure = Emit(Opcode::kReshape, {Widened(figure)}, {.shape = Row(1)});
    const Instruction row = Emit(Opcode::kConcatenate, figures,
                                 {Attributes().Set(attr::kDimensions, {0})});
    record() =
        Emit(Opcode::kSelect,
             {Spread(Compare(clock(), ComparisonDirection::kEq, Number(clock_)),
                     row.shape()),
              row, record()});
  }

  Instruction End(const Shadowed&) override { return record(); }

  Instruction Widened(Instruction array) {
    return Emit(
        Opcode::kConvert, {array},
        {.shape = ArrayOf(ElementType::kF64, array.shape().dimensions())});
  }

  std::array<Instruction, 2> FiguresOfOperand(Instruction operand,
                                              bool is_elementwise) {
    const Shape& shape = operand.shape();
    if (!shape.is_array()) return {Real(NAN), Real(NAN)};
    const bool is_complex = IsComplex(shape.element_type());
    if (!is_elementwise) {
      const Instruction all =
          Widened(is_complex ? Emit(Opcode::kAbs, {operand}) : operand);
      return {Reduce(all, Opcode::kMinimum, Real(INFINITY)),
              Reduce(all, Opcode::kMaximum, Real(-INFINITY))};
    }
    const int64_t position = shape.is_scalar() ? 0 : origin_.element;
    const Instruction row =
        Emit(Opcode::kReshape, {operand},
             {.shape = ArrayOf(shape.element_type(), {*ElementCount(shape)})});
    const Instruction element =
        Emit(Opcode::kSlice, {row},
             {Attributes().Set(attr::kSlice, {{position, position + 1, 1}})});
    if (is_complex)
      return {Emit(Opcode::kReal, {element}), Emit(Opcode::kImag, {element})};
    return {element, Real(0)};
  }

  const int64_t site_;
  const int64_t clock_;
  const ElementOrigin origin_;
};

}  // namespace

absl::StatusOr<Module> AddProbe(const Module& module, int64_t site,
                                int64_t clock, const ElementOrigin& origin) {
  return Prober(module, site, clock, origin).Run();
}

}  // namespace hlo::internal
