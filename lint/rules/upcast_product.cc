// A product that promotion makes wider than its inputs. A cast that the user
// wrote is taken as meant.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

// Types of 8 bits or fewer are for storage, and are widened on purpose.
bool IsNarrowerFloat(ElementType narrow, ElementType wide) {
  return IsFloating(narrow) && IsFloating(wide) && BitWidth(narrow) >= 16 &&
         BitWidth(narrow) < BitWidth(wide);
}

ElementType TypeOfValue(Instruction value) {
  return FirstArray(value.shape()).element_type();
}

bool Widens(Instruction value) {
  return value.opcode() == Opcode::kConvert &&
         IsNarrowerFloat(TypeOfValue(value.operands()[0]), TypeOfValue(value));
}

// Returns the type that an operand had before the product's own promotion,
// which has the product's name.
ElementType TypeGiven(Instruction operand, Instruction product) {
  return TypeOfValue(Widens(operand) && operand.op_name() == product.op_name()
                         ? operand.operands()[0]
                         : operand);
}

// Returns the narrow type from which plain arithmetic made a wide operand, if
// it did so and was not cast back.
std::optional<ElementType> TypeBeforeArithmetic(Instruction operand) {
  constexpr size_t kMostSearched = 32;
  // Each value comes with whether arithmetic lies between it and the operand.
  std::vector<std::pair<Instruction, bool>> values = {{operand, false}};
  for (size_t i = 0; i < std::min(values.size(), kMostSearched); ++i) {
    const auto [value, is_behind_arithmetic] = values[i];
    const Opcode opcode = value.opcode();
    if (Widens(value))
      return is_behind_arithmetic
                 ? std::optional(TypeOfValue(value.operands()[0]))
                 : std::nullopt;
    const bool is_arithmetic = opcode == Opcode::kAdd ||
                               opcode == Opcode::kSubtract ||
                               opcode == Opcode::kMultiply;
    const bool rearranges = opcode == Opcode::kReshape ||
                            opcode == Opcode::kTranspose ||
                            opcode == Opcode::kConcatenate;
    if (!is_arithmetic && !rearranges) continue;
    for (const Instruction input : value.operands().subspan(0, kMostSearched))
      values.emplace_back(input, is_behind_arithmetic || is_arithmetic);
  }
  return std::nullopt;
}

// Returns nothing if it is as wide as it was meant to be.
std::optional<std::string> DescribeUpcast(Instruction product) {
  const absl::Span<const Instruction> operands = product.operands();
  const ElementType lhs = TypeGiven(operands[0], product);
  const ElementType rhs = TypeGiven(operands[1], product);
  if (IsNarrowerFloat(lhs, rhs) || IsNarrowerFloat(rhs, lhs))
    return Cat(ElementTypeName(lhs), " times ", ElementTypeName(rhs),
               " is done in ",
               ElementTypeName(IsNarrowerFloat(lhs, rhs) ? rhs : lhs));
  const std::optional<ElementType> narrow = TypeBeforeArithmetic(operands[0]);
  if (!narrow || !TypeBeforeArithmetic(operands[1])) return std::nullopt;
  return Cat("arithmetic left both operands in ", ElementTypeName(lhs),
             ", which were ", ElementTypeName(*narrow));
}

bool IsOfGradient(Instruction instruction) {
  return instruction.op_name().find("transpose(") != std::string_view::npos;
}

// Returns, for each computation's id, whether a gradient calls it. The names in
// a callee do not say so.
std::vector<bool> FindCalledByGradients(const CallContexts& contexts) {
  return contexts.HandDown([](Instruction caller, bool is_in_gradient) {
    return is_in_gradient || IsOfGradient(caller);
  });
}

bool AsksForPrecision(Instruction product) {
  const PrecisionList* all = product.Get(attr::kOperandPrecision);
  return product.Has(attr::kAlgorithm) ||
         (all != nullptr && absl::c_linear_search(*all, Precision::kHighest));
}

}  // namespace

std::vector<Finding> FindUpcastProducts(Subject& subject, Subject*) {
  constexpr int64_t kLeastFlops = 100'000'000;
  constexpr int64_t kLeastPercent = 1;
  const std::vector<bool> is_in_gradient =
      FindCalledByGradients(subject.contexts());
  Quantity total;
  std::vector<Waste> wastes;
  for (const Instruction product : subject.Where(IsMatrixProduct)) {
    const Amount flops = subject.MatrixFlopsOf(product);
    total += flops.value();
    // The types of a gradient's products are JAX's choice, and with no name one
    // cannot be told.
    if (product.opcode() == Opcode::kCustomCall ||
        product.operands().size() < 2 || product.op_name().empty() ||
        IsOfGradient(product) || is_in_gradient[product.parent().id()] ||
        AsksForPrecision(product))
      continue;
    if (std::optional<std::string> upcast = DescribeUpcast(product))
      wastes.push_back({product, flops, *std::move(upcast)});
  }
  return Joined(wastes,
                std::max<Quantity>(kLeastFlops, total / 100 * kLeastPercent));
}

}  // namespace hlo::internal
