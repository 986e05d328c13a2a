#include "hlo/passes/upgrade/internal/rewriter.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

absl::Status Rewriter::Run(Instruction old, Rewrite rewrite) {
  old_ = old;
  status_ = absl::OkStatus();
  added_.clear();
  rewrite(*this, old);
  for (; !status_.ok() && !added_.empty(); added_.pop_back()) {
    editor_.Erase(added_.back()).IgnoreError();
  }
  return status_;
}

bool Rewriter::Check(absl::Status status) {
  status_.Update(std::move(status));
  return status_.ok();
}

void Rewriter::Fail(std::string_view reason) {
  Check(absl::InvalidArgumentError(ToAbsl(reason)));
}

Shape Rewriter::OrFail(absl::StatusOr<Shape> shape) {
  return Check(shape.status()) ? *std::move(shape) : Shape();
}

Instruction Rewriter::Add(std::string_view role, Opcode opcode,
                          absl::Span<const Instruction> operands,
                          const Shape& shape, Attributes attributes) {
  if (!status_.ok()) return old_;
  // A sharding that names one device suits any shape.
  const Sharding* sharding = old_.Get(attr::kSharding);
  if (sharding != nullptr && sharding->kind == Sharding::Kind::kMaximal) {
    attributes.Set(attr::kSharding, *sharding);
  }
  const absl::StatusOr<Instruction> added = editor_.AddInstruction(
      old_.parent(), opcode, operands,
      {.attributes = std::move(attributes),
       .shape = shape,
       .name = editor_.UnusedName(Cat(old_.name(), ".", role)),
       .metadata = old_.metadata()});
  if (!Check(added.status())) return old_;
  added_.push_back(*added);
  Check(editor_.MoveBefore(*added, old_));
  return *added;
}

Instruction Rewriter::AddElement(std::string_view role, Instruction tuple,
                                 int64_t index) {
  if (!status_.ok()) return old_;
  return Add(role, Opcode::kGetTupleElement, {tuple},
             tuple.shape().tuple_shapes()[index],
             Attributes().Set(attr::kIndex, index));
}

Attributes Rewriter::OldAttributes() const {
  return Attributes(old_.attributes()).Remove(attr::kControlPredecessors);
}

void Rewriter::SetOperand(size_t index, Instruction operand) {
  if (!status_.ok()) return;
  Check(editor_.ReplaceOperand(old_, index, operand, ShapeChange::kAllow));
}

void Rewriter::SetShape(const Shape& shape) {
  if (status_.ok()) Check(editor_.SetShape(old_, shape));
}

void Rewriter::SetUsesTo(Instruction value) {
  if (status_.ok()) Check(editor_.ReplaceAllUses(old_, value));
}

void Rewriter::ReplaceWith(Instruction heir) {
  if (status_.ok() && Check(editor_.Replace(old_, heir, ShapeChange::kAllow))) {
    Check(editor_.Rename(heir, old_.name()));
  }
}

Computation Rewriter::ScalarFunction(std::string_view stem,
                                     const std::vector<ElementType>& types,
                                     Opcode opcode,
                                     const Attributes& attributes) {
  if (!status_.ok()) return old_.parent();
  const auto known = functions_.find(std::pair(opcode, types));
  if (known != functions_.end()) return known->second;

  const std::string name =
      editor_.UnusedName(Cat(stem, "_", ElementTypeName(types[0])));
  const absl::StatusOr<Computation> function = editor_.AddComputation(name);
  if (!Check(function.status())) return old_.parent();
  for (const ElementType type : types) {
    for (const char* side : {".lhs", ".rhs"}) {
      const Shape scalar = OrFail(MakeScalarShape(type));
      Check(
          editor_
              .AddParameter(*function, scalar, editor_.UnusedName(name + side))
              .status());
    }
  }
  if (!status_.ok()) return old_.parent();
  Check(editor_
            .AddInstruction(*function, opcode,
                            function->parameters().subspan(0, 2),
                            {.attributes = attributes,
                             .name = editor_.UnusedName(name + ".result")})
            .status());
  functions_.emplace(std::pair(opcode, types), *function);
  return *function;
}

}  // namespace hlo::internal
