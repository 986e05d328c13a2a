// A module to edit, and checks of what every edit promises.

#ifndef HLO_TESTS_EDITOR_FIXTURE_H_
#define HLO_TESTS_EDITOR_FIXTURE_H_

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/editor/invariants.h"

namespace hlo {

inline constexpr std::string_view kEditable =
    R"(HloModule editable, entry_computation_layout={(f32[2,3]{0,1}, pred[])->f32[2]{0:S(1)}}
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT s = f32[] add(a, b)
}
wrapped {
  w = f32[2,3] parameter(0)
  ROOT v = f32[2,3] sqrt(w)
}
branch {
  in = f32[] parameter(0)
  ROOT out = f32[] call(in, in), to_apply=sum
}
ENTRY main {
  x = f32[2,3] parameter(0)
  p = pred[] parameter(1)
  zero = f32[] constant(0)
  n = f32[2,3] negate(x)
  e = f32[2,3] exponential(n), metadata={op_name="exp"}
  t = f32[2,3] tanh(x), control-predecessors={e}
  start = ((f32[2,3]), f32[2,3], s32[]) async-start(t), calls=wrapped
  done = f32[2,3] async-done(start)
  c = f32[] conditional(p, zero, zero), true_computation=branch, false_computation=branch
  k = f32[2,3] custom-call(e, done), custom_call_target="k", operand_layout_constraints={f32[2,3]{1,0}, f32[2,3]{1,0}}
  ROOT r = f32[2] reduce(k, c), dimensions={1}, to_apply=sum
})";

inline absl::Status StatusOf(const absl::Status& status) { return status; }
template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

#define ASSERT_DONE(edit) ASSERT_EQ(StatusOf(edit), absl::OkStatus())

using test::Snapshot;

// Such as "x p zero ".
inline std::string Order(absl::Span<const Instruction> instructions) {
  std::string names;
  for (const Instruction i : instructions) names.append(i.name()).append(" ");
  return names;
}

inline void ExpectConsistent(const Module& module) {
  EXPECT_EQ(test::FindInconsistency(module), "");
}

class EditorTest : public testing::Test {
 protected:
  void TearDown() override {
    ExpectConsistent(module);
    EXPECT_THAT(module, RoundTrips());
  }

  Instruction I(std::string_view name) const {
    return module.FindInstruction(name).value();
  }
  Computation C(std::string_view name) const {
    return module.FindComputation(name).value();
  }
  static Shape S(std::string_view text) { return ParseShape(text).value(); }

  Module module = ParseModule(kEditable).value();
  Editor editor{module};
  const Computation main = module.entry();
};

}  // namespace hlo

#endif  // HLO_TESTS_EDITOR_FIXTURE_H_
