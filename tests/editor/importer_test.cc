#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/tests/editor/fixture.h"

namespace hlo {
namespace {

constexpr std::string_view kImportable = R"(HloModule source
FileNames
1 "unused.py"
2 "used.py"
FunctionNames
1 "f"
FileLocations
1 {file_name_id=1 function_name_id=1 line=1 end_line=1 column=1 end_column=1}
2 {file_name_id=2 function_name_id=1 line=2 end_line=2 column=1 end_column=1}
3 {file_name_id=2 function_name_id=1 line=3 end_line=3 column=1 end_column=1}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=1}
3 {file_location_id=3 parent_frame_id=3}

sum { one = f32[] constant(1) }
ENTRY outer {
  first = f32[] parameter(1)
  second = f32[] parameter(0)
  odd = f32[] new-op(first), with=sum, after=second, control-predecessors={second}, metadata={op_name="odd" stack_frame_id=3}
  ROOT plain = f32[] call(), to_apply=sum, metadata={op_name="plain" stack_frame_id=9}
})";

TEST(Clone, IsExactAndOutlivesTheOriginal) {
  for (const std::string_view text : {kImportable, kEditable}) {
    std::optional<Module> original = ParseModule(text).value();
    const std::string snapshot = Snapshot(*original);
    const auto position = original->entry().root().source_position();
    const Module copy = Clone(*original);
    ASSERT_DONE(Editor(*original).Rename(original->entry().root(), "changed"));
    original.reset();
    EXPECT_EQ(Snapshot(copy), snapshot);
    EXPECT_EQ(copy.entry().root().source_position(), position);
    ExpectConsistent(copy);
  }
}

TEST_F(EditorTest, ImportsAComputationWithItsCalleesAndFrames) {
  {
    const Module source = ParseModule(kImportable).value();
    Importer importer(source, module);
    const Computation copy = importer.Import(source.entry()).value();
    EXPECT_TRUE(IsEquivalent(copy, source.entry()));
    EXPECT_EQ(importer.Import(source.entry()).value(), copy);
    EXPECT_TRUE(I("odd").stack_frames() ==
                source.FindInstruction("odd")->stack_frames());
  }
  EXPECT_EQ(Order(C("sum.1").callers()), "odd plain ");
  EXPECT_EQ(Order(C("outer").parameters()), "second first ");
  EXPECT_THAT(Print(I("odd")),
              testing::HasSubstr("new-op(%first), with=sum.1"));
  EXPECT_EQ(module.stack_frame_tables().file_names.size(), 1);
  EXPECT_EQ(I("odd").stack_frames().size(), 2);
  EXPECT_EQ(I("plain").metadata().stack_frame_id, 0);
}

TEST_F(EditorTest, ImportsOneInstructionWithGivenOperands) {
  const Module source = ParseModule(kImportable).value();
  const Instruction odd = source.FindInstruction("odd").value();
  Importer importer(source, module);
  const Instruction alone = importer.Import(odd, main, {I("zero")}).value();
  EXPECT_EQ(Order(alone.operands()), "zero ");
  EXPECT_EQ(Order(alone.control_predecessors()), "");

  const Instruction parameter =
      importer.Import(source.entry().parameters()[0], main, {}).value();
  EXPECT_EQ(main.parameters()[2], parameter);
  ASSERT_DONE(importer.Map(source.computations()[0], C("branch")));
  const Instruction tied = importer.Import(odd, main, {I("c")}).value();
  EXPECT_EQ(tied.name(), "odd.1");
  EXPECT_EQ(Order(tied.control_predecessors()), "second ");
  EXPECT_EQ(tied.callees()[0], C("branch"));
}

TEST_F(EditorTest, ARefusedImportChangesNothing) {
  const Module source = ParseModule(kImportable).value();
  const std::string before = Snapshot(module);
  Importer importer(source, module);
  const Instruction call = source.entry().root();
  EXPECT_FALSE(importer.Import(call, main, {I("a")}).ok());
  EXPECT_FALSE(importer.Import(C("sum")).ok());
  ASSERT_DONE(importer.Map(call.callees()[0], main));
  EXPECT_FALSE(importer.Import(call, C("sum"), {}).ok());
  EXPECT_EQ(Snapshot(module), before);
}

TEST_F(EditorTest, ACloneSharesCalleesUnlessItStartsThem) {
  EXPECT_EQ(editor.Clone(I("r"))->callees(), I("r").callees());
  EXPECT_NE(editor.Clone(I("start"))->callees(), I("start").callees());
  EXPECT_TRUE(IsEquivalent(editor.Clone(main).value(), main));
}

TEST(Importer, CopiesDeepCalls) {
  std::string text = "c0 { k = f32[] constant(1) }\n";
  for (int i = 0; i < 2000; ++i) {
    internal::Append(&text, "c", i + 1, " { a = f32[] call(), to_apply=c", i,
                     " }\n");
  }
  const Module source = ParseModule(text).value();
  Module target = NewModule();
  Editor editor(target);
  ASSERT_DONE(
      editor.SetEntry(Importer(source, target).Import(source.entry()).value()));
  EXPECT_EQ(editor.RemoveDeadCode(), 1);
  EXPECT_TRUE(IsEquivalent(target, source));
}

}  // namespace
}  // namespace hlo
