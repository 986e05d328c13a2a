// What a shape rule sees of an instruction, which need not exist yet.

#ifndef HLO_INFER_INTERNAL_OPERATION_H_
#define HLO_INFER_INTERNAL_OPERATION_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/infer/internal/exactness.h"
#include "hlo/infer/internal/fault.h"
#include "hlo/infer/internal/message.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// What a rule gives. Absent once the operation has a fault.
using Inferred = std::optional<Shape>;

// What a rule or one of its checks returns after recording a fault.
struct Failed {
  // NOLINTBEGIN(google-explicit-constructor)
  operator bool() const { return false; }
  operator Inferred() const { return std::nullopt; }
  // NOLINTEND(google-explicit-constructor)
};

// Rules may take it that the number of operands fits opcodes.def, that required
// attributes are there, that each attribute has its proper kind, and that
// operands which are arrays are valid but for their layouts.
class Operation {
 public:
  struct Inputs {
    Opcode opcode = Opcode::kUnknown;
    absl::Span<const Shape* const> operands;
    // The attributes of an instruction, or else those of none.
    absl::Span<const Attribute> written;
    const Attributes* detached = nullptr;
    const Shape* declared = nullptr;
    bool layout_sensitive = false;
    // What no comparison of shapes is to look at.
    ShapeDetails ignored = kNoDetails;
  };

  explicit Operation(const Inputs& inputs) : inputs_(inputs) {}

  // Applies the opcode's rule.
  Inferred Infer();
  // Why that gave nothing.
  const Fault& fault() const { return *fault_; }
  // What was wrong although it gave a shape.
  const std::optional<Fault>& warning() const { return warning_; }

  Opcode opcode() const { return inputs_.opcode; }
  bool layout_sensitive() const { return inputs_.layout_sensitive; }
  bool Ignores(ShapeDetail detail) const {
    return (inputs_.ignored & detail) != 0;
  }
  size_t operand_count() const { return inputs_.operands.size(); }
  const Shape& operand(size_t i) const { return *inputs_.operands[i]; }
  // The result shape in the text. Null if there is none.
  const Shape* declared() const { return inputs_.declared; }

  // Null if it is absent and has no default.
  template <typename T>
  const T* Find(AttributeKey<T> key) const {
    const AttributeValue* value = FindValue(key.id);
    return value == nullptr ? nullptr : value->template As<T>();
  }
  // Only for an attribute that is required or has a default.
  template <typename T>
  const T& Get(AttributeKey<T> key) const {
    return *Find(key);
  }

  // Layouts count, even if the operation is not layout_sensitive().
  bool Equal(const Shape& a, const Shape& b,
             ShapeDetails but = kNoDetails) const {
    return EqualBut(a, b, but | inputs_.ignored);
  }
  // Whether a value can pass from one shape to the other untouched.
  bool Same(const Shape& a, const Shape& b,
            ShapeDetails but = kNoDetails) const {
    return layout_sensitive() ? Equal(a, b, but) : Compatible(a, b);
  }

  // `size` is not negative. If it does not fit, the rule fails in the end.
  int64_t NarrowSize(absl::int128 size);

  // Each records a fault; see Say() for the text.
  template <typename... Values>
  Failed BadOperand(size_t i, std::string_view text, const Values&... values) {
    return Fail(DiagnosticCode::kOperandShape, Part::Operand(i), text,
                {Shown(values)...});
  }
  template <typename... Values>
  Failed BadOperandCount(std::string_view text, const Values&... values) {
    return Fail(DiagnosticCode::kOperandCount, Part::OpcodeWord(), text,
                {Shown(values)...});
  }
  template <typename... Values>
  Failed BadAttribute(AttributeId id, std::string_view text,
                      const Values&... values) {
    return Fail(DiagnosticCode::kInvalidAttribute, Part::Of(id), text,
                {Shown(values)...});
  }
  template <typename... Values>
  Failed BadResult(std::string_view text, const Values&... values) {
    return Fail(DiagnosticCode::kResultShape, Part::ResultShape(), text,
                {Shown(values)...});
  }
  // `other` is the parameter or root at fault, if it is one of them.
  template <typename... Values>
  Failed BadCallee(Part part, std::optional<Instruction> other,
                   std::string_view text, const Values&... values) {
    Fail(DiagnosticCode::kCalleeSignature, part, text, {Shown(values)...});
    fault_->other = other;
    return {};
  }

  // Makes a mere warning of the fault that a check recorded, if it failed.
  void WarnUnless(bool passed);
  // Warns of a form that only XLA after jaxlib 0.10.2 accepts.
  void WarnOfNewForm(Part part, std::string_view text);

 private:
  const AttributeValue* FindValue(AttributeId id) const;
  Failed Fail(DiagnosticCode code, Part part, std::string_view text,
              std::initializer_list<Shown> values);

  Inputs inputs_;
  std::optional<Fault> fault_;
  std::optional<Fault> warning_;
  bool too_large_ = false;
};

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_OPERATION_H_
