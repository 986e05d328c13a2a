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

// These are defined in module.h.
class Instruction;
class Module;

// Returns whether the operation's two operands may change places.
bool IsCommutative(Opcode opcode);

// The part that an opcode plays in an asynchronous operation. An update or a
// done takes up what its first operand began. `send` and `recv` are starts.
enum class AsyncRole : uint8_t { kNone, kStart, kUpdate, kDone };
AsyncRole AsyncRoleOf(Opcode opcode);
// DoneOf() returns the opcode that finishes a start or an update, and StartOf()
// the one that an update or a done began with.
std::optional<Opcode> DoneOf(Opcode opcode);
std::optional<Opcode> StartOf(Opcode opcode);
// Returns `all-reduce` for `all-reduce-start`, and so on. Any other opcode
// gives itself.
Opcode SynchronousForm(Opcode opcode);

// Says what an instruction does with the computations that it names.
enum class CalleeRole : uint8_t {
  kNone,
  kCalled,      // Runs it once, on the operands.
  kFused,       // Runs it as one kernel with no buffers of its own.
  kAsync,       // Runs it once, until the done.
  kBranch,      // Runs one of them.
  kLoop,        // Runs them on whole arrays, again and again.
  kPerElement,  // Runs them on scalars, as a reducer or a comparator.
  kOpaque,      // Only a backend, or another dialect, knows.
};
CalleeRole CalleeRoleOf(Opcode opcode);

// Returns whether it names a callee that the module lacks, as an instruction
// from a profiler does.
bool HasLostCallee(Instruction instruction);

// Returns whether `instruction` must run even if nothing uses its value,
// without looking into its callees. What is of another dialect may mean
// anything, and so counts.
bool HasOwnSideEffect(Instruction instruction);

// Answers as HasOwnSideEffect(), but also looks into callees, however indirect.
// It describes the module as it was when this was made. Making it reads the
// module once.
class SideEffects {
 public:
  explicit SideEffects(const Module& module);

  bool Of(Instruction instruction) const;

 private:
  std::vector<bool> by_computation_;
};

// Returns whether the attribute, like metadata, says only where a value came
// from. Modules that differ in nothing else are equivalent.
bool IsDebugInformation(AttributeId id);

}  // namespace hlo

#endif  // HLO_IR_SEMANTICS_H_
