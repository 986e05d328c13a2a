// The rules for one instruction that the parser enforces, and edits must too.

#ifndef HLO_EDITOR_INTERNAL_FORM_H_
#define HLO_EDITOR_INTERNAL_FORM_H_

#include <cstddef>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// The parser keeps room for every known attribute beside the unknown ones.
inline constexpr size_t kMostAttributes = kMaxAttributes - kAttributeCount;

// That none is missing, repeated or out of place. Form::Check() includes it.
absl::Status CheckAttributeSet(Opcode opcode, const Attributes& attributes);

// An instruction as it would be. It borrows its parts, and the number of
// operands must suit the opcode.
class Form {
 public:
  Form(Opcode opcode, const Shape& shape,
       absl::Span<const Instruction> operands, const Attributes& attributes)
      : opcode_(opcode),
        shape_(shape),
        operands_(operands),
        attributes_(attributes) {}

  absl::Status Check() const;

 private:
  absl::Status CheckResult() const;
  absl::Status CheckCounts() const;

  Opcode opcode_;
  const Shape& shape_;
  absl::Span<const Instruction> operands_;
  const Attributes& attributes_;
};

// That `user` could have `operand` at `index`.
absl::Status CheckUserTakes(Instruction user, size_t index,
                            Instruction operand);
// That each could have an instruction of this opcode and shape for `old`.
absl::Status CheckUsersTake(absl::Span<const Instruction> users,
                            Instruction old, Opcode opcode, const Shape& shape);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_FORM_H_
