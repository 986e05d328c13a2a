// Builds a module's entry anew, with every call and fusion unfolded, and shows
// an observer each instruction that makes floats. What the observer keeps is
// threaded through loops and branches.

#ifndef HLO_PASSES_WATCH_INTERNAL_UNFOLDER_H_
#define HLO_PASSES_WATCH_INTERNAL_UNFOLDER_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/passes/watch.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// An instruction of the new module, with the shadow of each of its arrays if it
// has one.
struct Shadowed {
  Instruction value;
  std::vector<std::optional<Instruction>> shadows;
};

// A shadow has this where there is nothing to say.
inline constexpr int64_t kNoOrigin = std::numeric_limits<int64_t>::max();

inline bool HoldsFloats(const Shape& leaf) {
  return leaf.is_array() &&
         (IsFloating(leaf.element_type()) || IsComplex(leaf.element_type()));
}

class Unfolder {
 public:
  explicit Unfolder(const Module& original);
  virtual ~Unfolder() = default;

  // Call one of these, once. The second returns the new module, lowered for a
  // run.
  absl::Status Build();
  absl::StatusOr<Module> Run();

  const std::vector<ElementOrigin>& sites() const { return sites_; }
  int64_t element_count() const { return element_count_; }

 protected:
  // These are called after the entry's parameters, for each site, and for the
  // result. The last returns the new root.
  virtual void Begin() {}
  virtual void Observe(const ElementOrigin& site,
                       absl::Span<const Shadowed> operands, Shadowed& made) = 0;
  virtual Instruction End(const Shadowed& result) = 0;
  virtual bool has_shadows() const { return false; }

  // These add to the computation at hand.
  Instruction Emit(Opcode opcode, absl::Span<const Instruction> operands,
                   const InstructionOptions& options = {}) {
    return composer_.Add(*into_, opcode, operands, options);
  }
  Instruction Parameter(const Shape& shape);
  Instruction Constant(const Literal& value);
  Instruction Number(int64_t value);
  Instruction Spread(Instruction scalar, const Shape& like);
  Instruction Compare(Instruction a, ComparisonDirection direction,
                      Instruction b);
  // With no `dimensions`, it reduces all.
  Instruction Reduce(Instruction array, Opcode combiner, Instruction start,
                     std::optional<IntList> dimensions = std::nullopt);
  // For kParameter, it gives its second argument.
  Computation Combiner(Opcode opcode, ElementType type);
  Instruction ShadowOrNone(const std::optional<Instruction>& shadow,
                           const Shape& leaf) {
    return shadow ? *shadow : Spread(Number(kNoOrigin), leaf);
  }
  // Returns each array of a value, tuples or not.
  InstructionList ArraysOf(Instruction value);

  // This counts the trips of all loops so far.
  Instruction clock() const { return threaded_[0]; }
  // The clock is followed by what Begin() added, and then by the trip of each
  // loop around.
  InstructionList threaded_;

 private:
  static constexpr size_t kMostDepth = 200;
  static constexpr size_t kMostInstructions = size_t{1} << 22;

  Shadowed Unfold(Computation computation,
                  absl::Span<const Shadowed> arguments);
  Shadowed UnfoldOne(Instruction instruction,
                     absl::Span<const Shadowed> operands);
  Shadowed ElementOf(const Shadowed& tuple, int64_t index);
  Shadowed UnfoldLoop(Instruction loop, const Shadowed& start);
  Shadowed UnfoldBranches(Instruction conditional,
                          absl::Span<const Shadowed> operands);
  Shadowed Copy(Instruction instruction, absl::Span<const Shadowed> operands);
  void Show(Instruction instruction, absl::Span<const Shadowed> operands,
            Shadowed& made);

  // A value enters and leaves a computation in one tuple with its shadows and
  // all that is threaded.
  Instruction Pack(const Shadowed& value);
  Shadowed Unpack(Instruction tuple);
  Computation NewComputation(
      const Shape& parameter,
      absl::FunctionRef<Instruction(Instruction)> emit_root);

  const Instruction original_root_;
  Module module_;
  Composer composer_{module_};
  absl::flat_hash_map<Instruction, Instruction> originals_;
  absl::flat_hash_map<std::pair<Opcode, ElementType>, Computation> combiners_;
  absl::flat_hash_map<std::pair<Computation, int64_t>, Instruction> numbers_;
  std::optional<Computation> into_;
  std::optional<Instruction> caller_;
  size_t depth_ = 0;
  size_t loop_count_ = 0;
  size_t unfolded_count_ = 0;
  std::vector<ElementOrigin> sites_;
  int64_t element_count_ = 0;
};

absl::StatusOr<Module> AddShadows(const Module& module, int64_t stride);
// `site` is the number of the site's first element.
absl::StatusOr<Module> AddProbe(const Module& module, int64_t site,
                                int64_t clock, const ElementOrigin& origin);

}  // namespace hlo::internal

#endif  // HLO_PASSES_WATCH_INTERNAL_UNFOLDER_H_
