// The editor and the parser share the builder, and so agree.

#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/editor/fixture.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/support/module_text.h"

namespace hlo {
namespace {

class DerivedTest : public EditorTest {
 protected:
  DerivedTest() {
    module = ParseModule(test::kDerivedShapes).value();
    editor = Editor(module);
  }
};

TEST_F(DerivedTest, AShapeThatFollowsFromTheDataCannotBeSet) {
  EXPECT_EQ(editor.SetShape(I("t"), S("s32[7]")).message(),
            "the shape of 'after-all' follows from its data, and is token[]");
  EXPECT_FALSE(editor
                   .AddInstruction(module.entry(), Opcode::kAfterAll, {},
                                   {.shape = S("s32[7]")})
                   .ok());
}

TEST_F(DerivedTest, ItFollowsItsOperandOrNothingChanges) {
  ASSERT_DONE(editor.SetShape(I("x"), S("f32[2,3]{0,1}")));
  EXPECT_EQ(I("e").shape(), S("f32[2,3]{0,1}"));
  EXPECT_EQ(
      editor.SetShape(I("x"), S("f32[6]")).message(),
      "in 'k', operand 0 is f32[6], but its layout constraint is for f32[2,3]");
  EXPECT_EQ(I("e").shape(), S("f32[2,3]{0,1}"));
}

TEST_F(DerivedTest, AScalarBroadcastNeedsNoDimensions) {
  const auto made = editor.AddInstruction(module.entry(), Opcode::kBroadcast,
                                          {I("s")}, {.shape = S("f32[4]")});
  ASSERT_DONE(made);
  EXPECT_EQ(*made->Get(attr::kDimensions), IntList());
}

TEST_F(DerivedTest, CalleesRunOnTheThreadOfTheirStart) {
  ASSERT_DONE(editor.SetAttribute(I("u"), attr::kAsyncExecutionThread, "host"));
  EXPECT_EQ(C("twice").execution_thread(), "host");
  EXPECT_FALSE(
      editor.SetAttribute(C("twice"), attr::kExecutionThread, "other").ok());
}

TEST_F(DerivedTest, AChainFollowsItsNewStart) {
  ASSERT_DONE(editor.ReplaceOperand(I("v"), 0, I("n")));
  EXPECT_EQ(I("w").async_wrapped()->opcode(), Opcode::kNegate);
}

TEST_F(DerivedTest, AComputationKnowsItsModuleAfterAMove) {
  Module moved = std::move(module);
  EXPECT_EQ(&moved.entry().module(), &moved);
  module = std::move(moved);
  EXPECT_EQ(&module.entry().module(), &module);
}

TEST_F(EditorTest, AWideUserKeepsTrackOfItsOperands) {
  const std::vector<Instruction> many(100, I("n"));
  const Instruction wide =
      editor.AddInstruction(main, Opcode::kTuple, many).value();
  ASSERT_DONE(editor.ReplaceOperand(wide, 7, I("e")));
  ASSERT_DONE(editor.ReplaceOperand(wide, 8, I("t")));
  ASSERT_DONE(editor.ReplaceOperand(wide, 8, I("e")));
  EXPECT_EQ(Order(I("t").users()), "start ");
  ASSERT_DONE(editor.ReplaceAllUses(I("n"), I("x")));
  EXPECT_EQ(Order(wide.operands().subspan(6, 4)), "x e e x ");
  EXPECT_TRUE(I("n").users().empty());
}

size_t DeadCount(const std::string& body) {
  Module module =
      ParseModule(test::ModuleWith(body + "\nROOT r = f32[4] copy(x)")).value();
  const size_t uncalled =
      3 + 3 + 1 - (body.find("sum") == std::string::npos ? 0 : 3);
  return Editor(module).RemoveDeadCode() - uncalled;
}

TEST(DeadCodeTest, KeepsSideEffectsAndPairsWhole) {
  EXPECT_EQ(
      DeadCount("b = f32[4] collective-broadcast(x), replica_groups={{0,1}}"),
      0);
  EXPECT_EQ(DeadCount("s = f32[4] all-reduce-start(x), to_apply=sum d = f32[4] "
                      "all-reduce-done(s)"),
            0);
  EXPECT_EQ(DeadCount("a = f32[4] all-reduce(x), to_apply=sum, channel_id=1"),
            0);
  EXPECT_EQ(
      DeadCount(
          "s = (f32[4], f32[4], u32[]) copy-start(x) d = f32[4] copy-done(s)"),
      2);
  EXPECT_EQ(DeadCount("s = (f32[4], f32[4], u32[]) copy-start(x) t = tuple(s) "
                      "d = f32[4] copy-done(s)"),
            3);
}

TEST(CloneTest, ALoneInstructionPrintsTheSame) {
  const Module module =
      ParseModule("%r = f32[2,3]{0,1} negate(f32[2,3]{0,1} %x)").value();
  EXPECT_EQ(Print(Clone(module)), Print(module));
}

TEST(ThreadsTest, ASharedCalleeGoesToTheStartThatIsLeft) {
  Module module = ParseModule(R"(f { a = f32[] parameter(0) }
e { x = f32[] parameter(0)
    one = ((f32[]), f32[]) call-start(x), to_apply=f, async_execution_thread="one"
    two = ((f32[]), f32[]) call-start(x), to_apply=f, async_execution_thread="two"
    ROOT r = f32[] call-done(one) })")
                      .value();
  EXPECT_TRUE(test::HasContestedThread(module));
  EXPECT_EQ(module.FindComputation("f")->execution_thread(), "two");
  for (const bool by_hand : {false, true}) {
    Module copy = Clone(module);
    if (by_hand) {
      ASSERT_DONE(Editor(copy).Erase(*copy.FindInstruction("two")));
    } else {
      Editor(copy).RemoveDeadCode();
    }
    EXPECT_FALSE(test::HasContestedThread(copy));
    EXPECT_EQ(copy.FindComputation("f")->execution_thread(), "one");
  }
}

TEST(InlineTest, WhatItLeavesUnusedInAFusionGoes) {
  Module module = ParseModule(R"(
second { a = f32[] parameter(0) b = f32[] parameter(1) c = negate(b) }
fused { p = f32[] parameter(0) q = f32[] parameter(1)
        inner = f32[] call(p, q), to_apply=second }
e { x = f32[] parameter(0) y = f32[] parameter(1)
    r = f32[] fusion(x, y), kind=kLoop, calls=fused })")
                      .value();
  ASSERT_DONE(Editor(module).Inline(*module.FindInstruction("inner")));
  EXPECT_EQ(Verify(module).ToString(), "");
  EXPECT_EQ(Order(module.entry().root().operands()), "y ");
}

TEST(InlineTest, AFusionUnderACopiedStartGetsItsOwnComputation) {
  Module module = ParseModule(R"(
fused { a = f32[] parameter(0) b = negate(a) }
wrapped { c = f32[] parameter(0) d = f32[] fusion(c), kind=kLoop, calls=fused }
callee { g = f32[] parameter(0) s = ((f32[]), f32[]) async-start(g), calls=wrapped
         h = f32[] async-done(s) }
e { x = f32[] parameter(0) y = f32[] call(x), to_apply=wrapped
    r = f32[] call(y), to_apply=callee })")
                      .value();
  ASSERT_DONE(Editor(module).Inline(module.entry().root()));
  EXPECT_EQ(Verify(module).ToString(), "");
}

TEST(InlineTest, AStartedComputationRemainsOneOperation) {
  Module module = ParseModule(R"(
two { a = f32[] parameter(0) b = negate(a) c = abs(b) }
one { d = f32[] parameter(0) inner = f32[] call(d), to_apply=two }
wrapped { g = f32[] parameter(0) outer = f32[] call(g), to_apply=one }
e { x = f32[] parameter(0) s = ((f32[]), f32[]) async-start(x), calls=wrapped
    r = f32[] async-done(s) })")
                      .value();
  Editor editor(module);
  const Instruction call =
      editor.Inline(*module.FindInstruction("outer")).value();
  EXPECT_EQ(editor.Inline(call).status().message(),
            "'s' starts one operation, which 'two' is not");
  EXPECT_EQ(Verify(module).ToString(), "");
}

TEST(InlineTest, AControlEdgeKeepsNothingInAFusion) {
  Module module = ParseModule(R"(
f { a = f32[] parameter(0) b = abs(a) t = token[] after-all(), control-predecessors={b}
    z = f32[] constant(0) c = add(b, z), control-predecessors={t} }
fused { p = f32[] parameter(0) inner = f32[] call(p), to_apply=f }
e { x = f32[] parameter(0) r = f32[] fusion(x), kind=kLoop, calls=fused })")
                      .value();
  const Instruction sum =
      Editor(module).Inline(*module.FindInstruction("inner")).value();
  EXPECT_EQ(Verify(module).ToString(), "");
  EXPECT_EQ(Order(sum.control_predecessors()), "b ");
}

TEST(InlineTest, AParameterThatWaitsIsRefused) {
  Module module = ParseModule(R"(
f { t = token[] after-all() a = f32[] parameter(0), control-predecessors={t} }
e { x = f32[] parameter(0) r = f32[] call(x), to_apply=f })")
                      .value();
  EXPECT_EQ(Editor(module).Inline(module.entry().root()).status().message(),
            "the control predecessors of the parameter 'a' would be lost");
}

TEST(DeadCodeTest, WhatRawTextNamesLivesAsLongAsThatText) {
  Module module = ParseModule(R"(
e { x = f32[] parameter(0) a = abs(x) b = f32[] negate(x), waits_for={a}
    c = abs(x) r = f32[] negate(x), waits_for={c} })")
                      .value();
  EXPECT_EQ(Editor(module).RemoveDeadCode(), 2);
  EXPECT_EQ(Order(module.entry().instructions()), "x c r ");
}

TEST(PruningTest, AStartThatIsHandedOnStays) {
  Module module = ParseModule(R"(
e { t = token[] after-all() s = (f32[], u32[], token[]) recv(t) r = tuple(s, t) })")
                      .value();
  Editor editor(module);
  EXPECT_EQ(editor.EraseTupleElements(module.entry().root(), {0}).message(),
            "'s' would never be finished");
  ASSERT_DONE(editor.EraseTupleElements(module.entry().root(), {1}));
}

TEST(OtherDialectsTest, AnOldDoneKeepsAnOldStart) {
  Module module = ParseModule(R"(e { x = f32[] parameter(0)
    s = (f32[], u32[]) recv(), channel_id=1
    d = f32[] recv-done(s), channel_id=1 })")
                      .value();
  EXPECT_EQ(
      Editor(module)
          .ReplaceOperand(module.entry().root(), 0,
                          module.entry().parameters()[0], ShapeChange::kAllow)
          .message(),
      "'d' is of another dialect, and cannot continue 'x'");
}

TEST(OtherDialectsTest, AFragmentKeepsItsName) {
  Module whole = ParseInstruction("%r = f32[] negate(f32[] %x)").value();
  ASSERT_DONE(Editor(whole).RenameModule("m"));
  for (const char* text :
       {"%r = f32[] fusion(f32[] %x), kind=kLoop, calls=%gone",
        "%r = f32[] async-done(((), f32[]) %gone)"}) {
    Module module = ParseInstruction(text).value();
    EXPECT_FALSE(Editor(module).RenameModule("m").ok()) << text;
  }
}

}  // namespace
}  // namespace hlo
