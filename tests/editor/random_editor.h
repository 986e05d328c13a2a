// Makes edits of every kind at random, with no regard for whether they are
// sensible.

#ifndef HLO_TESTS_EDITOR_RANDOM_EDITOR_H_
#define HLO_TESTS_EDITOR_RANDOM_EDITOR_H_

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "hlo/hlo.h"

namespace hlo::test {

// Instructions whose shape, attributes or thread follow from others.
inline constexpr std::string_view kDerivedShapes = R"(HloModule derived
twice { a = f32[] parameter(0) ROOT b = f32[] add(a, a) }
ENTRY main {
  x = f32[2,3] parameter(0)
  s = f32[] parameter(1)
  t = token[] after-all()
  d = f32[2,3] add-dependency(x, t)
  e = f32[2,3] add-dependency(d, t)
  o = token[] outfeed(e, t)
  m = f32[] map(s), to_apply=twice
  b = f32[4] broadcast(m)
  k = f32[] custom-call(e), custom_call_target="k", operand_layout_constraints={f32[2,3]{1,0}}
  u = ((f32[]), f32[], s32[]) call-start(s), to_apply=twice, async_execution_thread="side"
  v = ((f32[]), f32[], s32[]) call-update(u)
  w = f32[] call-done(v)
  n = ((f32[]), f32[], s32[]) negate-start(s)
  ROOT r = f32[] negate-done(n)
})";

class RandomEditor {
 public:
  RandomEditor(Module& module, uint64_t seed)
      : module_(module), editor_(module), random_(seed) {}

  absl::Status Edit();
  const std::string& last_edit() const { return last_edit_; }

 private:
  template <typename List>
  auto OneOf(const List& list) {
    return list[random_() % std::size(list)];
  }
  // Half are in the entry, where most of the interesting ones are.
  Computation AnyComputation();
  Instruction AnyIn(Computation computation) {
    return OneOf(computation.instructions());
  }
  Shape AnyShape();
  std::pair<AttributeId, AttributeValue> AnyAttribute(Computation computation);
  absl::Status AddLike(Instruction model);

  Module& module_;
  Editor editor_;
  std::mt19937_64 random_;
  std::string last_edit_;
};

}  // namespace hlo::test

#endif  // HLO_TESTS_EDITOR_RANDOM_EDITOR_H_
