// Inlining, and erasing parameters and tuple elements.

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/editor/fixture.h"

namespace hlo {
namespace {

class SignatureTest : public EditorTest {
 protected:
  void Use(std::string_view text) {
    module = ParseModule(text).value();
    editor = Editor(module);
    ASSERT_THAT(module, IsValidHlo());
  }

  void ExpectRefused(const absl::Status& status, std::string_view message) {
    EXPECT_EQ(std::string(status.message()), message);
  }
};

constexpr std::string_view kLoopWithState = R"(
HloModule m, input_output_alias={ {2}: (0, {2}, may-alias), {1}: (0, {1}, may-alias) },
  allow_spmd_sharding_propagation_to_output={true,false,false}
more {
  c = (s32[], f32[2], f32[3]) parameter(0)
  n = s32[] get-tuple-element(c), index=0
  ROOT lt = pred[] compare(n, n), direction=LT
}
turn {
  s = (s32[], f32[2], f32[3]) parameter(0)
  i = s32[] get-tuple-element(s), index=0
  idle = f32[2] get-tuple-element(s), index=1
  v = f32[3] get-tuple-element(s), index=2
  w = f32[3] negate(v)
  ROOT t = (s32[], f32[2], f32[3]) tuple(i, idle, w), origin={({"a"}, {"b"}, {"c"})}
}
ENTRY main {
  p = (s32[], f32[2], f32[3]) parameter(0), parameter_replication={true,true,false}
  box = ((s32[], f32[2], f32[3])) tuple(p)
  q = (s32[], f32[2], f32[3]) get-tuple-element(box), index=0
  loop = (s32[], f32[2], f32[3]) while(q), condition=more, body=turn
  ROOT out = (s32[], f32[2], f32[3]) copy(loop), sharding={{replicated}, {manual}, {maximal device=0}}
})";

TEST_F(SignatureTest, AnElementLeavesAllThatCountsIt) {
  Use(kLoopWithState);
  ASSERT_DONE(editor.EraseTupleElements(I("loop"), {1}));
  EXPECT_EQ(
      Print(I("t").parent().root()),
      R"(%t = (s32[], f32[3]{0}) tuple(%i, %w), origin={({"a"}, {"c"})})");
  EXPECT_THAT(module, IsEquivalentHlo(R"(
HloModule m, input_output_alias={ {1}: (0, {1}, may-alias) },
  allow_spmd_sharding_propagation_to_output={true,false}
more {
  c = (s32[], f32[3]) parameter(0)
  n = s32[] get-tuple-element(c), index=0
  ROOT lt = pred[] compare(n, n), direction=LT
}
turn {
  s = (s32[], f32[3]) parameter(0)
  i = s32[] get-tuple-element(s), index=0
  v = f32[3] get-tuple-element(s), index=1
  w = f32[3] negate(v)
  ROOT t = (s32[], f32[3]) tuple(i, w)
}
ENTRY main {
  p = (s32[], f32[3]) parameter(0), parameter_replication={true,false}
  box = ((s32[], f32[3])) tuple(p)
  q = (s32[], f32[3]) get-tuple-element(box), index=0
  loop = (s32[], f32[3]) while(q), condition=more, body=turn
  ROOT out = (s32[], f32[3]) copy(loop), sharding={{replicated}, {maximal device=0}}
})"));
}

TEST_F(SignatureTest, AnElementThatIsNeededStays) {
  Use(kLoopWithState);
  const std::string before = Snapshot(module);
  ExpectRefused(editor.EraseTupleElements(I("p"), {1, 2}),
                "'v' reads element 2, and is in use");
  ExpectRefused(editor.EraseTupleElements(I("p"), {3}), "'p' has no element 3");
  ExpectRefused(editor.EraseTupleElements(I("w"), {0}), "'w' is not a tuple");
  EXPECT_EQ(Snapshot(module), before);
  Use(R"(e { a = f32[] parameter(0) t = tuple(a, a)
             ROOT k = f32[] custom-call(t), custom_call_target="k" })");
  ExpectRefused(editor.EraseTupleElements(I("t"), {0}),
                "the custom-call 'k' needs the whole tuple");
}

TEST_F(SignatureTest, BranchesAndConstantsLoseElementsTogether) {
  Use(R"(yes { a = f32[] parameter(0) ROOT t = tuple(a, a) }
         no { b = f32[] parameter(0) ROOT c = (f32[], f32[]) constant((1, 2)) }
         ENTRY e { p = pred[] parameter(0) x = f32[] parameter(1)
           r = conditional(p, x, x), true_computation=yes, false_computation=no
           ROOT g = get-tuple-element(r), index=1 })");
  ASSERT_DONE(editor.EraseTupleElements(I("t"), {0}));
  EXPECT_EQ(*I("c").Get(attr::kLiteral),
            Literal::Tuple({ParseLiteral("f32[] 2").value()}).value());
  EXPECT_EQ(*I("g").Get(attr::kIndex), 0);
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(SignatureTest, AFusionKeepsNothingUnused) {
  Use(R"(f { a = f32[2] parameter(0) b = f32[2] parameter(1)
             n = negate(a) m = abs(b) ROOT t = tuple(n, m) }
         ENTRY e { x = f32[2] parameter(0) y = f32[2] parameter(1)
           ROOT r = (f32[2], f32[2]) fusion(x, y), kind=kLoop, calls=f,
             output_to_operand_aliasing={{0}: (0, {}), {1}: (1, {})} })");
  ASSERT_DONE(editor.EraseTupleElements(I("r"), {0}));
  EXPECT_EQ(Order(C("f").instructions()), "b m t ");
  EXPECT_EQ(Order(I("r").operands()), "y ");
  EXPECT_EQ(*I("r").Get(attr::kOutputToOperandAliasing),
            OperandAliases({{{0}, 0}}));
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(SignatureTest, CallersAndTheHeaderLoseAParameter) {
  Use(R"(HloModule m, entry_computation_layout={(s8[], f32[2]{0:S(1)})->f32[2]},
           buffer_donor={ (0, {}), (1, {}) },
           allow_spmd_sharding_propagation_to_parameters={false,true}
         g { a = s8[] parameter(0) b = f32[2] parameter(1) ROOT n = negate(b) }
         ENTRY e { x = s8[] parameter(0) y = f32[2] parameter(1)
           c = call(x, y), to_apply=g
           s = ((s8[], f32[2]), f32[2], s32[]) async-start(x, c), calls=g
           u = ((s8[], f32[2]), f32[2], s32[]) async-update(s)
           ROOT d = f32[2] async-done(u) })");
  ExpectRefused(editor.EraseParameters({I("x")}), "'c' depends on 'x'");
  ASSERT_DONE(editor.EraseParameters({I("a")}));
  ASSERT_DONE(editor.EraseParameters({I("x")}));
  EXPECT_EQ(I("u").shape(), S("((f32[2]), f32[2], s32[])"));
  EXPECT_THAT(Print(module),
              testing::StartsWith(
                  "HloModule m, buffer_donor={ (0, {}) }, "
                  "entry_computation_layout={(f32[2]{0:S(1)})->f32[2]{0}}, "
                  "allow_spmd_sharding_propagation_to_parameters={true}\n"));
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(SignatureTest, SomeCallersFixTheParameters) {
  ASSERT_DONE(editor.ReplaceAllUses(I("b"), I("a")));
  ExpectRefused(editor.EraseParameters({I("b")}),
                "the reduce 'r' decides which parameters 'sum' has");
  ExpectRefused(editor.EraseParameters({I("n")}), "'n' is not a parameter");
}

TEST_F(SignatureTest, ASparseConstantStaysSparse) {
  module =
      ParseModule("e { c = f32[9]sparse{10} constant(f32[9]{1: 2}) }").value();
  EXPECT_FALSE(Editor(module).SetShape(I("c"), S("f32[9]{0}")).ok());
}

constexpr std::string_view kCalledTwice = R"(
f { a = f32[] parameter(0) ROOT n = negate(a) }
g { b = f32[] parameter(0)
    effect = f32[] custom-call(b), custom_call_target="k", custom_call_has_side_effect=true
    ROOT v = f32[] fusion(b), kind=kLoop, calls=f }
ENTRY e { x = f32[] parameter(0) first = abs(x)
  c = call(x), to_apply=g, control-predecessors={first}
  last = exponential(x), control-predecessors={c}
  d = call(c), to_apply=g
  ROOT r = add(d, last) })";

TEST_F(SignatureTest, InliningKeepsTheOrderAndSharesNoFusion) {
  Use(kCalledTwice);
  const Computation entry = module.entry();
  const Instruction result = editor.Inline(I("c")).value();
  EXPECT_EQ(Order(entry.instructions()), "x first effect v last d r ");
  EXPECT_EQ(I("d").operands()[0], result);
  EXPECT_EQ(Order(result.control_predecessors()), "first ");
  EXPECT_EQ(Order(I("last").control_predecessors()), "effect v ");
  EXPECT_THAT(module, IsValidHlo());

  ASSERT_DONE(editor.Inline(I("d")));
  EXPECT_FALSE(module.FindComputation("g"));
  ASSERT_DONE(editor.Inline(result));
  EXPECT_THAT(
      module,
      MatchesHlo("add(fusion(negate(parameter(...))), exponential(...))"));
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(SignatureTest, InliningTheIdentityLeavesItsOperand) {
  Use("g { ROOT a = f32[] parameter(0) }"
      "ENTRY e { x = f32[] parameter(0) ROOT c = call(x), to_apply=g }");
  EXPECT_EQ(editor.Inline(I("c")).value(), I("x"));
  EXPECT_EQ(module.instruction_count(), 1);
  ExpectRefused(editor.Inline(I("x")).status(),
                "'x' is not a call or a fusion");
}

}  // namespace
}  // namespace hlo
