#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "hlo/tests/editor/fixture.h"

namespace hlo {
namespace {

class RefusalTest : public EditorTest {
 protected:
  void SetUp() override { before_ = Snapshot(module); }

  template <typename Result>
  void Refused(const Result& result, const char* reason) {
    SCOPED_TRACE(reason);
    EXPECT_TRUE(absl::IsInvalidArgument(StatusOf(result)));
    EXPECT_THAT(std::string(StatusOf(result).message()),
                testing::HasSubstr(reason));
    EXPECT_EQ(Snapshot(module), before_);
  }

  absl::StatusOr<Instruction> Add(Opcode opcode,
                                  const InstructionList& operands,
                                  const InstructionOptions& options = {}) {
    return editor.AddInstruction(main, opcode, operands, options);
  }

 private:
  std::string before_;
};

TEST_F(RefusalTest, OfHandlesFromElsewhere) {
  const Module other = Clone(module);
  const Instruction foreign = other.entry().root();
  const Instruction erased = Add(Opcode::kCopy, {I("x")}).value();
  ASSERT_DONE(editor.Erase(erased));
  Refused(Add(Opcode::kCopy, {foreign}), "another module");
  Refused(Add(Opcode::kCopy, {erased}), "erased");
  Refused(Add(Opcode::kCopy, {I("a")}), "is in 'sum'");
  Refused(editor.AddParameter(other.entry(), S("f32[]")), "another module");
  Refused(editor.SetRoot(foreign), "another module");
  Refused(editor.SetEntry(other.entry()), "another module");
  Refused(editor.Clone(foreign), "another module");
  Refused(editor.Erase(erased), "erased");
  Refused(editor.ReplaceAllUses(I("zero"), I("a")), "is in 'sum'");
  Refused(editor.SetAttribute(I("r"), attr::kToApply, other.computations()[0]),
          "another module");
}

TEST_F(RefusalTest, OfMalformedInstructions) {
  Refused(Add(Opcode::kAdd, {I("x")}), "takes 2 operands");
  Refused(Add(Opcode::kUnknown, {}), "unknown opcode");
  Refused(Add(Opcode::kTranspose, {I("x")}),
          "needs the attribute 'dimensions'");
  Refused(Add(Opcode::kCopy, {I("x")}, {Attributes().Set(attr::kK, 1)}),
          "does not take");
  Refused(Add(Opcode::kBroadcast, {I("zero")},
              {Attributes().Set(attr::kDimensions, {})}),
          "needs a shape");
  Refused(Add(Opcode::kAdd, {I("x"), I("zero")}), "f32[]");
  Refused(Add(Opcode::kParameter, {},
              {Attributes().Set(attr::kParameterNumber, 5), S("f32[]")}),
          "is number 2");
  Refused(Add(Opcode::kRecv, {I("x")}, {.shape = S("f32[]")}), "tuple");
  Refused(editor.RemoveAttribute(I("r"), "to_apply"), "needs the attribute");
  Refused(editor.RemoveAttribute(I("c"), "true_computation"),
          "on pred[] takes");
  Refused(editor.SetAttribute(I("x"), attr::kParameterNumber, 1), "fixed");
  Refused(
      editor.SetAttribute(I("x"), attr::kParameterReplication, {true, true}),
      "2 flags for 1 array");
  Refused(editor.SetShape(I("zero"), S("s32[]")), "cannot hold");
  Refused(editor.SetShape(I("p"), S("s32[]")), "on s32[] takes");
  Refused(editor.SetShape(I("e"), S("f32[6]")), "layout constraint");
  Refused(editor.ReplaceOperand(I("n"), 1, I("x")), "no operand 1");
  Refused(editor.ReplaceAllUses(I("n"), I("zero")), "is f32[]");
}

TEST_F(RefusalTest, OfBadNames) {
  Refused(editor.Rename(I("n"), "x"), "already has");
  Refused(editor.Rename(C("sum"), "main"), "already a computation");
  Refused(editor.AddComputation("sum"), "already a computation");
  for (const char* name : {"", "1a", "a b", "%a", "f32", "__a"}) {
    Refused(editor.Rename(I("n"), name), "not a legal name");
    Refused(editor.RenameModule(name), "not a legal name");
  }
}

TEST_F(RefusalTest, OfCycles) {
  Refused(editor.ReplaceOperand(I("n"), 0, I("n")), "depend on itself");
  Refused(editor.ReplaceOperand(I("n"), 0, I("t")), "depend on itself");
  Refused(editor.ReplaceAllUses(I("x"), I("e")), "depend on itself");
  Refused(editor.Replace(I("n"), I("e")), "depends on it");
  Refused(editor.Replace(I("t"), I("x")), "depend on itself");
  Refused(editor.MoveBefore(I("e"), I("n")), "depends on");
  Refused(editor.SetAttribute(I("n"), attr::kControlPredecessors, {I("k")}),
          "depend on itself");
  Refused(editor.SetAttribute(I("out"), attr::kToApply, main), "call itself");
  Refused(editor.SetAttribute(I("r"), attr::kToApply, main), "call itself");
}

TEST_F(RefusalTest, OfBrokenAsyncChains) {
  Refused(Add(Opcode::kAsyncDone, {I("x")}, {.shape = S("f32[]")}),
          "must be an async start");
  Refused(editor.ReplaceAllUses(I("start"), I("x"), ShapeChange::kAllow),
          "must be an async start");
  Refused(editor.SetAttribute(I("done"), attr::kCalls, C("sum")),
          "differs from that of the start");
  Refused(editor.SetShape(I("start"), S("f32[]")), "((operands...), result");
  Refused(Add(Opcode::kAsyncStart, {I("x")},
              {Attributes(I("start").attributes()), I("start").shape()}),
          "already run by");
}

TEST_F(RefusalTest, OfErasingWhatIsNeeded) {
  Refused(editor.Erase(I("n")), "'e' depends on 'n'");
  Refused(editor.Erase(I("r")), "is the root");
  Refused(editor.Erase(C("sum")), "calls 'sum'");
  Refused(editor.Erase(main), "is the entry");
  Refused(editor.Replace(I("a"), I("b")), "only the last");
}

TEST_F(RefusalTest, OfWhatTextCannotHold) {
  const Instruction k = I("k");
  const auto raw = [&](const RawText& text) {
    return editor.SetAttribute(k, AttributeId::kUnknown, text);
  };
  Refused(editor.SetAttribute(k, AttributeId::kWindow, true), "wrong kind");
  Refused(editor.SetAttribute(k, attr::kDimLabels, {.input_batch = 99}),
          "once");
  Refused(
      editor.SetAttribute(k, attr::kSharding,
                          {.kind = Sharding::Kind::kTiled, .tile_counts = {2}}),
      "read back");
  Refused(editor.SetAttribute(k, attr::kFrontendAttributes, {{"a b", ""}}),
          "read back");
  Refused(editor.SetAttribute(k, attr::kOutputToOperandAliasing,
                              {{.must_alias = true}}),
          "output_to_operand_aliasing");
  Refused(editor.SetAttribute(k, AttributeId::kFeatureGroupCount,
                              RawText{"", "{}"}),
          "raw text");
  for (const char* name : {"", "a b", "metadata", "sharding"}) {
    Refused(raw({name, "1"}), "cannot name");
  }
  for (const char* text : {"", "{", "1, b=2", "\"", "1 // a", " 1"}) {
    Refused(raw({"hint", text}), "raw text");
  }
  Refused(raw({"hint", "x", {{0, 2, I("x")}}}), "raw text");
  Refused(editor.SetModuleAttribute(AttributeId::kUnknown,
                                    RawText{"hint", "x", {{0, 1, I("x")}}}),
          "refer");
  Refused(editor.SetMetadata(k, {.unknown_fields = {"a=}"}}), "read back");
  Refused(editor.SetMetadata(k, {.unknown_fields = {"op_name=\"a\""}}),
          "read back");
  Refused(editor.SetShape(I("n"),
                          *MakePaddedShape(ElementType::kF32, {2}, {0}, {4})),
          "cannot hold");
}

// Most of the edits are nonsense, so this tries refusals as much as changes.
class RandomEdits : public EditorTest, public testing::WithParamInterface<int> {
 protected:
  template <typename T>
  T Any(absl::Span<const T> choices) {
    return choices[random_() % choices.size()];
  }

  absl::Status AddSomething(Instruction model, Computation into) {
    InstructionList operands;
    for (size_t n = random_() % 4; n > 0; --n) {
      operands.push_back(Any(into.instructions()));
    }
    return editor
        .AddInstruction(
            into, random_() % 2 ? model.opcode() : Any(AllOpcodes()), operands,
            {Attributes(model.attributes()), model.shape()})
        .status();
  }

  absl::Status EditSomething() {
    const Computation c =
        random_() % 2 ? module.entry() : Any(module.computations());
    const Computation callee = Any(module.computations());
    const Instruction a = Any(c.instructions());
    const Instruction b = Any(c.instructions());
    switch (random_() % 14) {
      case 0:
        return editor.ReplaceOperand(a, random_() % 2, b, ShapeChange::kAllow);
      case 1:
        return editor.ReplaceAllUses(a, b, ShapeChange::kAllow);
      case 2:
        return editor.Replace(a, b);
      case 3:
        return editor.MoveBefore(a, b);
      case 4:
        return editor.SetAttribute(a, attr::kControlPredecessors, {b});
      case 5:
        return editor.SetAttribute(a, attr::kToApply, callee);
      case 6:
        return editor.SetShape(a, b.shape());
      case 7:
        return editor.Erase(a);
      case 8:
        return editor.Erase(callee);
      case 9:
        return editor.SetRoot(a);
      case 10:
        return editor.Clone(a).status();
      case 11:
        return module.instruction_count() < 40 ? editor.Clone(callee).status()
                                               : absl::OkStatus();
      default:
        return AddSomething(a, c);
    }
  }

 private:
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(RandomEdits, LeaveAModuleThatReadsBack) {
  for (int step = 0; step < 150 && !HasFailure(); ++step) {
    const std::string before = Snapshot(module);
    if (!EditSomething().ok()) {
      ASSERT_EQ(Snapshot(module), before);
      continue;
    }
    if (step % 50 == 49) editor.RemoveDeadCode();
    ExpectConsistent(module);
    ASSERT_DONE(ParseModule(Print(module))) << before;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(0, 5));

}  // namespace
}  // namespace hlo
