// Checks of one instruction that go beyond its shape rule.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/strings/numbers.h"
#include "hlo/base/strings.h"
#include "hlo/infer/internal/exactness.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

Finding CheckOnePrecision(const Operation& operation) {
  std::optional<ElementType> first;
  Finding finding;
  for (size_t i = 0; i < operation.operand_count() && !finding; ++i) {
    ForEachLeaf(operation.operand(i), [&](const Shape& leaf, ShapeIndexView) {
      const ElementType type = leaf.element_type();
      if (finding || !IsFloating(type)) return;
      if (!first) first = type;
      if (type == *first) return;
      finding = FaultAt(DiagnosticCode::kMixedPrecision, Part::Operand(i),
                        "{} mixes {} and {} operands", operation.opcode(),
                        *first, type);
    });
  }
  return finding;
}

Finding CheckReducerPrecision(const Operation& operation) {
  const Opcode opcode = operation.opcode();
  if (opcode != Opcode::kReduce && opcode != Opcode::kReduceWindow &&
      opcode != Opcode::kMap) {
    return std::nullopt;
  }
  const auto parameters = operation.Get(attr::kToApply).parameters();
  for (size_t i = 0; i < operation.operand_count(); ++i) {
    const ElementType passed = operation.operand(i).element_type();
    const ElementType taken = parameters[i].shape().element_type();
    if (passed == taken) continue;
    return WithNoteAt(parameters[i],
                      FaultAt(DiagnosticCode::kMixedPrecision, Part::Operand(i),
                              "{} passes {} elements to a computation of {}",
                              opcode, passed, taken));
  }
  return std::nullopt;
}

Finding CheckResult(const Operation& operation, const Shape& expected,
                    const VerifyOptions& options) {
  const Opcode opcode = operation.opcode();
  const Shape& declared = *operation.declared();
  bool fits = false;
  if (opcode == Opcode::kDynamicUpdateSlice) {
    // The LayoutChecker looks at these, unless the update is in a fusion.
    fits = operation.Same(expected, declared, kTiles | kMemorySpace);
  } else if (InfoOf(opcode).Has(kExactResult)) {
    fits = operation.Same(expected, declared);
  } else {
    fits = options.allow_mixed_precision && opcode != Opcode::kScan
               ? CompatibleIgnoringFpPrecision(expected, declared)
               : Compatible(expected, declared);
  }
  if (fits) return std::nullopt;
  return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                 "this {} gives {}, but its result is declared {}{}", opcode,
                 expected, declared, Difference(expected, declared));
}

Finding CheckBitcastSize(const Shape& operand, const Shape& result) {
  const auto before = TotalByteSize(operand);
  const auto after = TotalByteSize(result);
  if (before.ok() && after.ok() && *before != *after) {
    return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                   "a bitcast cannot turn the {} of {} into the {} of {}",
                   Count(*before, "byte"), operand, *after, result);
  }
  return std::nullopt;
}

bool HasLeaves(const Origin& origin) {
  return origin.kind != Origin::Kind::kTuple ||
         std::ranges::any_of(origin.elements, HasLeaves);
}

// Empty tuples hold no values, so either side may leave them out at its end.
bool IsNestedLike(const Origin& origin, const Shape& shape) {
  if (origin.kind != Origin::Kind::kTuple) return !shape.is_tuple();
  if (!shape.is_tuple()) return false;
  const auto elements = shape.tuple_shapes();
  int64_t leaves = 0;
  for (size_t i = 0; i < origin.elements.size(); ++i) {
    if (i >= elements.size() || elements[i].leaf_count() == 0) {
      if (HasLeaves(origin.elements[i])) return false;
    } else {
      if (!IsNestedLike(origin.elements[i], elements[i])) return false;
      leaves += elements[i].leaf_count();
    }
  }
  return leaves == shape.leaf_count();
}

}  // namespace

Finding CheckOperation(Operation& operation, const VerifyOptions& options,
                       Inferred& inferred) {
  inferred = operation.Infer();
  if (!inferred) return operation.fault();
  if (!options.allow_mixed_precision) {
    if (!InfoOf(operation.opcode()).Has(kMixesPrecision)) {
      if (Finding finding = CheckOnePrecision(operation)) return finding;
    }
    if (Finding finding = CheckReducerPrecision(operation)) return finding;
  }
  if (options.layout_sensitive && operation.opcode() == Opcode::kBitcast &&
      !operation.Ignores(kElementSize)) {
    return CheckBitcastSize(operation.operand(0), *inferred);
  }
  Finding finding = CheckResult(operation, *inferred, options);
  return finding ? finding : operation.warning();
}

Finding CheckComposite(Instruction call) {
  if (!*call.Get(attr::kIsComposite)) return std::nullopt;
  const FrontendAttributes none;
  const FrontendAttributes* written = call.Get(attr::kFrontendAttributes);
  const FrontendAttributes& all = written == nullptr ? none : *written;
  const auto bad = [&](std::string_view message) {
    return FaultAt(DiagnosticCode::kInvalidAttribute,
                   Part::Of(written == nullptr ? attr::kIsComposite.id
                                               : attr::kFrontendAttributes.id),
                   message);
  };
  const auto name = all.find("composite.name");
  if (name == all.end() || name->second.empty()) {
    return bad("a composite call needs the frontend attribute composite.name");
  }
  const auto attributes = all.find("composite.attributes");
  if (attributes != all.end() && attributes->second.empty()) {
    return bad("composite.attributes must be left out rather than empty");
  }
  const auto version = all.find("composite.version");
  int64_t number = 0;
  if (version != all.end() &&
      (!absl::SimpleAtoi(version->second, &number) || number < 0)) {
    return bad("composite.version must be a whole number, 0 or more");
  }
  return std::nullopt;
}

Finding CheckCustomCallTarget(Instruction custom_call) {
  if (!IsCustomCall(custom_call, "GetRngSeed")) return std::nullopt;
  if (!custom_call.operands().empty()) {
    return FaultAt(DiagnosticCode::kOperandCount, Part::Operand(0),
                   "GetRngSeed takes no operands");
  }
  const Shape& result = custom_call.shape();
  if (result.is_scalar() && result.element_type() == ElementType::kU64) {
    return std::nullopt;
  }
  return FaultAt(DiagnosticCode::kResultShape, Part::ResultShape(),
                 "GetRngSeed gives u64[], but its result is declared {}",
                 result);
}

Finding CheckOrigin(const Origin& origin, const Shape& shape) {
  if (origin.kind == Origin::Kind::kSyntheticCall ||
      IsNestedLike(origin, shape)) {
    return std::nullopt;
  }
  return FaultAt(DiagnosticCode::kInvalidAttribute, Part::Of(attr::kOrigin),
                 "origin must have an entry for each array of {}, nested alike",
                 shape);
}

}  // namespace hlo::internal
