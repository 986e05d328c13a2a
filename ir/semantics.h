// What opcodes and attributes mean, from the columns of opcodes.def and
// attributes.def. IsElementwise() and IsCollective() come with opcode.h.

#ifndef HLO_IR_SEMANTICS_H_
#define HLO_IR_SEMANTICS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "hlo/ir/attribute_id.h"
#include "hlo/ir/opcode.h"  // IWYU pragma: export

namespace hlo {

// Defined in module.h.
class Instruction;
class Module;

// Its two operands may change places.
bool IsCommutative(Opcode opcode);

// An update or a done takes up what its first operand began. `send` and `recv`
// are starts.
enum class AsyncRole : uint8_t { kNone, kStart, kUpdate, kDone };
AsyncRole AsyncRoleOf(Opcode opcode);
// What finishes a start or an update, and what an update or a done began with.
std::optional<Opcode> DoneOf(Opcode opcode);
std::optional<Opcode> StartOf(Opcode opcode);
// `all-reduce` for `all-reduce-start`, and so on; any other opcode as it is.
Opcode SynchronousForm(Opcode opcode);

// What an instruction does with the computations that it names.
enum class CalleeRole : uint8_t {
  kNone,
  kCalled,      // Runs it once, on the operands.
  kFused,       // The same, as one kernel with no buffers of its own.
  kAsync,       // The same, until the done.
  kBranch,      // Runs one of them.
  kLoop,        // Runs them on whole arrays, again and again.
  kPerElement,  // Runs them on scalars, as a reducer or a comparator.
  kOpaque,      // Only a backend, or another dialect, knows.
};
CalleeRole CalleeRoleOf(Opcode opcode);

// Whether it must run even if nothing uses its value, its callees aside. What
// is of another dialect may mean anything, and so counts.
bool HasOwnSideEffect(Instruction instruction);

// The same with callees, however indirect, for the module as it was when this
// was made. Making it reads the module once.
class SideEffects {
 public:
  explicit SideEffects(const Module& module);

  bool Of(Instruction instruction) const;

 private:
  std::vector<bool> by_computation_;
};

// Like metadata, it says only where a value came from, so modules that differ
// in nothing else are equivalent.
bool IsDebugInformation(AttributeId id);

}  // namespace hlo

#endif  // HLO_IR_SEMANTICS_H_
