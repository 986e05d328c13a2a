// A product that promotion makes wider than its inputs. A cast that the user
// wrote is taken as meant.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/stack_frames.h"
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

// Promotion is a part of the expression that needs it, while a cast has columns
// of its own.
bool IsMadeBy(Instruction convert, Instruction user) {
  const std::optional<StackFrame> frame = InnermostFrame(convert);
  if (!convert.op_name().empty() && convert.op_name() == user.op_name())
    return true;
  return frame && frame->end_column != 0 && frame == InnermostFrame(user);
}

// Returns the type that an operand had before the product's own promotion.
ElementType TypeGiven(Instruction operand, Instruction product) {
  const bool is_promoted =
      operand.opcode() == Opcode::kConvert && IsMadeBy(operand, product);
  return TypeOfValue(is_promoted ? operand.operands()[0] : operand);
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
  Quantity total;
  std::vector<Waste> wastes;
  for (const Instruction product : subject.Where(IsMatrixProduct)) {
    const Amount flops = subject.MatrixFlopsOf(product);
    total += flops.value();
    // The types of a gradient's products are JAX's choice, and with no name one
    // cannot be told.
    if (product.opcode() == Opcode::kCustomCall ||
        product.operands().size() < 2 || product.op_name().empty() ||
        product.op_name().find("transpose(") != std::string_view::npos ||
        AsksForPrecision(product))
      continue;
    const ElementType lhs = TypeGiven(product.operands()[0], product);
    const ElementType rhs = TypeGiven(product.operands()[1], product);
    if (!IsNarrowerFloat(lhs, rhs) && !IsNarrowerFloat(rhs, lhs)) continue;
    wastes.push_back(
        {product, flops,
         Cat(ElementTypeName(lhs), " times ", ElementTypeName(rhs),
             " is done in ",
             ElementTypeName(IsNarrowerFloat(lhs, rhs) ? rhs : lhs))});
  }
  return Joined(wastes,
                std::max<Quantity>(kLeastFlops, total / 100 * kLeastPercent));
}

}  // namespace hlo::internal
