// Rewrites a module so that running it says where a NaN came from.
// hlotext.jax.find_nan() runs the results.
//
// Each element that an instruction makes on each trip has a number, and later
// ones have higher numbers. Beside every array of floats goes a shadow, which
// holds for each NaN or infinity the number of the element at which that began.

#ifndef HLO_PASSES_WATCH_H_
#define HLO_PASSES_WATCH_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo {

// Where and when an element was made.
struct ElementOrigin {
  Instruction instruction;
  // This is the innermost call by way of which it ran, if there is one.
  std::optional<Instruction> caller;
  // These are in the order of the result's arrays, and then row by row.
  int64_t element = 0;
  size_t loop_count = 0;
};

// It holds also of a function of CHLO that was kept as a custom call.
bool WorksElementByElement(Instruction instruction);

// It points into its module, which must be valid and must not change meanwhile.
class NanWatch {
 public:
  // Numbers of infinities are higher by this much than those of NaNs.
  static constexpr int64_t kInfinityOffset = int64_t{1} << 61;

  // It gives InvalidArgument for dynamic sizes, or for calls that unfold to
  // over 2^22 instructions or nest 200 deep.
  static absl::StatusOr<NanWatch> Of(const Module& module);

  // Returns a module that takes one more argument, a target, and gives two s64
  // scalars. With a target of -1, the first is the lowest number among the
  // result's NaNs, or else at least kInfinityOffset. With that number as the
  // target, it is negative if an infinity led to that NaN, and then is the
  // infinity's origin less kInfinityOffset. The second counts the trips of all
  // loops; above most_trips(), the first means nothing.
  absl::StatusOr<Module> Shadowed() const;

  // Returns nothing if no element has that number.
  std::optional<ElementOrigin> Decode(int64_t number) const;
  int64_t most_trips() const { return kInfinityOffset / stride_ - 1; }

  // Returns a module that gives one f64 array: the trip of each loop around
  // that origin, and two figures for each operand. Of an elementwise
  // instruction they are the real and imaginary part at that element, and
  // otherwise the least and the greatest.
  absl::StatusOr<Module> Probed(int64_t number) const;

 private:
  explicit NanWatch(const Module& module) : module_(&module) {}

  const Module* module_;
  // Each has the number of its first element as `element`, as on the first
  // trip.
  std::vector<ElementOrigin> sites_;
  // Each trip of any loop adds so much to the numbers.
  int64_t stride_ = 1;
};

}  // namespace hlo

#endif  // HLO_PASSES_WATCH_H_
