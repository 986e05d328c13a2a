#include <string>
#include <utility>

#include "hlo/tests/editor/fixture.h"

namespace hlo {
namespace {

using ::testing::HasSubstr;

TEST(NewModule, IsValidAtEveryStep) {
  Module module = NewModule("my module");
  EXPECT_EQ(module.name(), "my_module");
  EXPECT_THAT(module, IsValidHlo());
  Editor editor(module);
  const Shape scalar = ParseShape("f32[]").value();
  const Computation sum = editor.AddComputation("sum").value();
  EXPECT_THAT(module, RoundTrips());
  const Instruction a = editor.AddParameter(sum, scalar, "a").value();
  const Instruction b = editor.AddParameter(sum, scalar).value();
  ASSERT_DONE(editor.AddInstruction(sum, Opcode::kAdd, {a, b}));

  const Computation main = module.entry();
  const Instruction x = *editor.AddParameter(main, *ParseShape("f32[2,3]"));
  const Instruction zero = *editor.AddConstant(main, *ParseLiteral("f32[] 0"));
  ASSERT_DONE(editor.AddInstruction(
      main, Opcode::kReduce, {x, zero},
      {.attributes =
           Attributes().Set(attr::kDimensions, {1}).Set(attr::kToApply, sum)}));
  EXPECT_EQ(Order(main.instructions()), "parameter.1 constant reduce ");
  ExpectConsistent(module);
  EXPECT_THAT(module, IsValidHlo());
  EXPECT_THAT(module, IsEquivalentHlo(R"(
    sum { a = f32[] parameter(0) b = f32[] parameter(1) s = add(a, b) }
    ENTRY main {
      x = f32[2,3] parameter(0)
      r = f32[2] reduce(x, f32[] constant(0)), dimensions={1}, to_apply=sum
    })"));
}

TEST_F(EditorTest, AnExplicitRootStays) {
  const Computation added = editor.AddComputation().value();
  const Instruction first = editor.AddParameter(added, S("f32[]")).value();
  ASSERT_DONE(editor.SetRoot(first));
  ASSERT_DONE(editor.AddInstruction(added, Opcode::kCopy, {first}));
  EXPECT_EQ(added.root(), first);
}

TEST_F(EditorTest, FillsInWhatTheParserWould) {
  const Instruction token = *editor.AddInstruction(main, Opcode::kAfterAll, {});
  const Instruction outfeed =
      editor
          .AddInstruction(main, Opcode::kOutfeed, {I("x"), token},
                          {.shape = MakeTokenShape()})
          .value();
  EXPECT_EQ(*outfeed.Get(attr::kOutfeedShape), I("x").shape());
  const Instruction map =
      editor
          .AddInstruction(main, Opcode::kMap, {I("x"), I("n")},
                          {Attributes().Set(attr::kToApply, C("sum"))})
          .value();
  EXPECT_EQ(*map.Get(attr::kDimensions), (IntList{0, 1}));
}

TEST_F(EditorTest, AReplacementMovesUpWithItsOperands) {
  const Instruction one = *editor.AddInstruction(main, Opcode::kAbs, {I("x")});
  const Instruction two =
      *editor.AddInstruction(main, Opcode::kAdd, {I("n"), one});
  ASSERT_DONE(editor.ReplaceAllUses(I("n"), two));
  EXPECT_EQ(Order(main.instructions()),
            "x p zero n abs add e t start done c k r ");
  EXPECT_EQ(Order(I("n").users()), "add ");
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(EditorTest, ReplacesOneOfTwoEqualOperands) {
  const Instruction one =
      *editor.AddConstant(main, *ParseLiteral("f32[] 1"), "one");
  ASSERT_DONE(editor.ReplaceOperand(I("c"), 2, one));
  EXPECT_EQ(Order(I("c").operands()), "p zero one ");
  EXPECT_EQ(Order(I("zero").users()), "c ");
}

TEST_F(EditorTest, ReplaceHandsOverControlEdgesAndNamesInRawText) {
  const Instruction old = I("e");
  ASSERT_DONE(
      editor.SetAttribute(old, attr::kControlPredecessors, {I("zero")}));
  ASSERT_DONE(editor.SetAttribute(I("r"), AttributeId::kUnknown,
                                  RawText{"after", "{%e}", {{2, 1, old}}}));
  const Instruction log = *editor.AddInstruction(main, Opcode::kLog, {I("n")});
  ASSERT_DONE(editor.Replace(old, log));
  EXPECT_TRUE(old.is_erased());
  EXPECT_EQ(Order(main.instructions()), "x p zero n log t start done c k r ");
  EXPECT_EQ(Order(log.control_predecessors()), "zero ");
  EXPECT_EQ(Order(log.control_successors()), "t ");
  EXPECT_THAT(Print(I("r")), HasSubstr("after={%log}"));
}

TEST_F(EditorTest, MovesAnInstructionInASchedule) {
  ASSERT_DONE(editor.MoveBefore(I("c"), I("p").parent().instructions()[3]));
  EXPECT_EQ(Order(main.instructions()), "x p zero c n e t start done k r ");
}

TEST_F(EditorTest, ACalleeMovesAheadOfItsCaller) {
  const Computation other = editor.Clone(C("sum")).value();
  ASSERT_DONE(editor.SetAttribute(I("out"), attr::kToApply, other));
  EXPECT_EQ(module.computations()[2], other);
  EXPECT_EQ(other.name(), "sum.1");
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(EditorTest, TheEntryLayoutFollowsTheSignature) {
  const Module before = Clone(module);
  const auto layout = [](const Module& of) {
    return of.Get(attr::kEntryComputationLayout)->ToString();
  };
  ASSERT_DONE(editor.ReplaceAllUses(
      I("r"), *editor.AddInstruction(main, Opcode::kCopy, {I("r")})));
  const Instruction extra = editor.AddParameter(main, S("s8[4]")).value();
  EXPECT_EQ(layout(module),
            "(f32[2,3]{0,1}, pred[], s8[4]{0}) -> f32[2]{0:S(1)}");
  ASSERT_DONE(editor.SetShape(extra, S("s8[5]")));
  ASSERT_DONE(editor.SetRoot(extra));
  EXPECT_EQ(layout(module), "(f32[2,3]{0,1}, pred[], s8[5]{0}) -> s8[5]{0}");
  ASSERT_DONE(editor.SetRoot(I("c")));
  ASSERT_DONE(editor.Erase(extra));
  EXPECT_EQ(layout(module), "(f32[2,3]{0,1}, pred[]) -> f32[]");
  EXPECT_EQ(layout(before), "(f32[2,3]{0,1}, pred[]) -> f32[2]{0:S(1)}");
  ASSERT_DONE(editor.SetEntry(editor.Clone(C("branch")).value()));
  EXPECT_FALSE(module.Has(attr::kEntryComputationLayout));
  EXPECT_THAT(module, IsValidHlo());
}

TEST_F(EditorTest, SetsAndRemovesProperties) {
  const Instruction n = I("n");
  ASSERT_DONE(editor.Rename(n, "minus"));
  ASSERT_DONE(editor.SetShape(n, S("f32[2,3]{0,1}")));
  ASSERT_DONE(
      editor.SetMetadata(n, {.op_name = "a\"b", .unknown_fields = {"z=1"}}));
  ASSERT_DONE(editor.SetAttribute(n, attr::kSharding, Sharding()));
  ASSERT_DONE(
      editor.SetAttribute(n, AttributeId::kUnknown, RawText{"hint", "1"}));
  ASSERT_DONE(
      editor.SetAttribute(n, AttributeId::kUnknown, RawText{"hint", "2"}));
  EXPECT_EQ(
      Print(n),
      R"(%minus = f32[2,3]{0,1} negate(%x), hint=2, sharding={replicated}, )"
      R"(metadata={op_name="a\"b" z=1})");
  EXPECT_FALSE(module.FindInstruction("n"));
  ASSERT_DONE(editor.RemoveAttribute(n, "hint"));
  ASSERT_DONE(editor.RemoveAttribute(I("t"), "control-predecessors"));
  EXPECT_EQ(n.attributes().size(), 1);
  EXPECT_TRUE(I("e").control_successors().empty());

  ASSERT_DONE(editor.SetAttribute(C("sum"), attr::kExecutionThread, "side"));
  EXPECT_EQ(C("sum").execution_thread(), "side");
  ASSERT_DONE(editor.RemoveAttribute(C("sum"), "execution_thread"));
  EXPECT_EQ(C("sum").execution_thread(), "main");
  ASSERT_DONE(editor.RenameModule("renamed"));
  ASSERT_DONE(editor.SetModuleAttribute(attr::kReplicaCount, 4));
  EXPECT_THAT(Print(module), HasSubstr("replica_count=4"));
  editor.RemoveModuleAttribute("replica_count");
  EXPECT_EQ(*module.Get(attr::kReplicaCount), 1);
}

TEST_F(EditorTest, FollowsAModuleThatIsMoved) {
  Module moved = std::move(module);
  ASSERT_DONE(editor.Rename(main, "entry"));
  module = std::move(moved);
  EXPECT_EQ(C("entry"), main);
}

TEST(RemoveDeadCode, KeepsWhatMayHaveAnEffect) {
  Module module = ParseModule(R"(
    leaf { l = f32[] constant(1) }
    pure { q = f32[] call(), to_apply=leaf }
    noisy { o = f32[] custom-call(), custom_call_target="log", custom_call_has_side_effect=true }
    started { z = f32[] call(), to_apply=noisy }
    ENTRY main {
      unused = f32[] parameter(0)
      a = f32[] call(), to_apply=pure
      b = f32[] negate(a)
      quiet = f32[] custom-call(b), custom_call_target="pure"
      effect = f32[] call(), to_apply=noisy
      start = ((), f32[]) async-start(), calls=started
      done = f32[] async-done(start)
      first = f32[] constant(2)
      second = f32[] constant(3), control-predecessors={first}
      unknown = f32[] new-op()
      ROOT r = f32[] constant(4)
    })")
                      .value();
  const Instruction dead = module.FindInstruction("q").value();
  EXPECT_EQ(Editor(module).RemoveDeadCode(), 5);
  EXPECT_EQ(Order(module.entry().instructions()),
            "unused effect start done first second unknown r ");
  EXPECT_EQ(module.computations().size(), 3);
  EXPECT_TRUE(dead.is_erased() && dead.parent().is_erased());
  EXPECT_EQ(dead.parent().root(), dead);
  EXPECT_EQ(Editor(module).RemoveDeadCode(), 0);
  ExpectConsistent(module);
}

// The shared operand has enough users to be searched through a table.
TEST(Editor, RewritesEveryInstructionOfALongChain) {
  constexpr int kLength = 2000;
  Module module = NewModule();
  Editor editor(module);
  const Computation main = module.entry();
  const Instruction shared = *editor.AddParameter(main, *ParseShape("f32[]"));
  InstructionList chain = {shared};
  for (int i = 0; i < kLength; ++i) {
    chain.push_back(
        *editor.AddInstruction(main, Opcode::kAdd, {chain[i], shared}));
  }
  ASSERT_DONE(editor.SetRoot(chain.back()));
  for (int i = 1; i <= kLength; ++i) {
    ASSERT_DONE(editor.Replace(
        chain[i],
        *editor.AddInstruction(main, Opcode::kMultiply, chain[i].operands())));
  }
  EXPECT_EQ(main.instructions().size(), kLength + 1);
  EXPECT_EQ(main.root().opcode(), Opcode::kMultiply);
  ExpectConsistent(module);
}

}  // namespace
}  // namespace hlo
