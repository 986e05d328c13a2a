// What an edit must pass before it changes anything.

#ifndef HLO_EDITOR_INTERNAL_CHECKS_H_
#define HLO_EDITOR_INTERNAL_CHECKS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"

#define HLO_REFUSE_UNLESS(check)                         \
  do {                                                   \
    if (absl::Status refusal = (check); !refusal.ok()) { \
      return refusal;                                    \
    }                                                    \
  } while (false)

namespace hlo::internal {

template <typename... Pieces>
absl::Status Refusal(const Pieces&... pieces) {
  return absl::InvalidArgumentError(Cat(pieces...));
}

// The parser keeps room for every known attribute beside the unknown ones.
inline constexpr size_t kMostAttributes = kMaxAttributes - kAttributeCount;

// These check that the part belongs to `module`, and is not erased.
absl::Status CheckLive(const ModuleData& module, Computation computation);
absl::Status CheckLive(const ModuleData& module, Instruction instruction);
// Checks that each is a live instruction of `computation`.
absl::Status CheckMembers(Computation computation,
                          absl::Span<const Instruction> instructions);

absl::Status CheckLegalName(std::string_view name);
// Checks that `name` is legal, and that no instruction of `scope` has it.
absl::Status CheckNewName(Computation scope, std::string_view name);
// Checks that `name` is legal, and that no computation has it.
absl::Status CheckNewName(ModuleData& module, std::string_view name);

// Checks that `caller` may call each callee: they are live, and none leads back
// to it.
absl::Status CheckCallees(Computation caller,
                          absl::Span<const Computation> callees);

// Checks that `instruction` may depend on `needed`, which are in the same
// computation.
absl::Status CheckMayFollow(Instruction instruction,
                            absl::Span<const Instruction> needed);
absl::Status CycleRefusal(Instruction instruction);

// Checks that `instruction` is not the root, and that nothing refers to it.
absl::Status CheckUnused(Instruction instruction);

// Checks that `caller` has an operand for each parameter of `callee`.
absl::Status CheckPassesAll(Instruction caller, Computation callee);

// Checks that erasing `instruction` would leave no gap among the parameters.
absl::Status CheckKeepsNumbering(Instruction instruction);

// Checks that an instruction of `computation` may refer to `references`.
absl::Status CheckReferences(Computation computation,
                             const References& references);

// Checks that the attributes of other dialects are few enough, and differ in
// name.
absl::Status CheckUnknownNames(absl::Span<const Attribute> attributes);

// Checks that no operand at `indices` is a start, which `user` hands on to its
// done.
absl::Status CheckDropsNoStart(Instruction user,
                               absl::Span<const int64_t> indices);

// Returns whether `instruction` is an update or a done that is kept as written,
// because its start is of an old form or is not in the text.
bool IsForeignLink(Instruction instruction);
// Returns `wanted`, or kLoneName if the module is a fragment: one that names a
// callee or a start that it does not hold, as an instruction from a profiler
// does. The parser accepts a fragment under no other name.
std::string_view NameThatReadsBack(const Module& module,
                                   std::string_view wanted);

InstructionList WithoutRepeats(InstructionList list);
// Returns the numbers sorted, without repeats.
IntList Ascending(absl::Span<const int64_t> numbers);
// Returns a copy that an edit does not disturb.
inline InstructionList ListOf(absl::Span<const Instruction> instructions) {
  return {instructions.begin(), instructions.end()};
}

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_CHECKS_H_
