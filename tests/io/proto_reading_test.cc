#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/io/read.h"
#include "hlo/tests/io/wire_text.h"
#include "hlo/tests/support/files.h"

namespace hlo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string Negate(const std::string& rest = "") {
  return Op(2, "y", "negate", Operand(1) + rest);
}

std::string Sequence(const std::string& ids) {
  return Sub(7, Sub(1, Int(1, 9) + Sub(2, Sub(1, ids))));
}

std::string Nested(std::string inner, const std::string& head,
                   uint32_t number) {
  for (int i = 0; i < 2000; ++i) inner = head + Sub(number, inner);
  return inner;
}

TEST(ProtoReadingTest, GivesTheTextThatXlaDoes) {
  for (const std::string& answer :
       ListFiles("testdata/round_trip/answers", ".txt")) {
    if (!answer.ends_with(".pb.txt")) continue;
    const ParseResult result =
        ReadBytes(ReadFile(answer.substr(0, answer.size() - 4)));
    ASSERT_EQ(result.diagnostics.ToString(), "") << answer;
    EXPECT_EQ(Print(result.modules.at(0), PrintOptions::Full()),
              ReadFile(answer));
  }
}

TEST(ProtoReadingTest, ReadsWhatXlaWritesAndCannotLoad) {
  for (const std::string name : {"annotations", "literals"}) {
    const std::string path = "testdata/round_trip/answers/" + name;
    const ParseResult result = ReadBytes(ReadFile(path + ".pb"));
    ASSERT_EQ(result.diagnostics.ToString(), "");
    const auto body = [](const std::string& text) {
      return text.substr(text.find("ENTRY"));
    };
    EXPECT_EQ(body(Print(result.modules.at(0), PrintOptions::Full())),
              body(ReadFile(path + ".full.txt")));
  }
}

TEST(ProtoReadingTest, RefusesWhatIsMalformed) {
  const std::string tuple = Int(2, 13);
  const std::pair<std::string, const char*> cases[] = {
      {EntryOf(Op(2, "y", "negate", Operand(7))),
       "'y' in 'main': an operand has the id 7, and nothing before"},
      {EntryOf(Op(2, "y", "negate", Operand(int64_t{1} << 40 | 1))),
       "an operand has the id 1099511627777"},
      {EntryOf(Op(2, "y", "negate", Operand(2))), "part of a cycle"},
      {EntryOf(Op(2, "y", "negate", Operand(3)) +
               Op(3, "z", "negate", Operand(2))),
       "part of a cycle"},
      {EntryOf(Negate(Int(37, 5))), "a control predecessor has the id 5"},
      {EntryOf(Op(2, "y", "call", Operand(1) + Callee(9))),
       "a callee has the id 9"},
      {EntryOf(Negate() + Op(2, "z", "negate", Operand(1))),
       "'z' in 'main': its id, 2, is already"},
      {ModuleOf(Function(9, "f") + Function(9, "g")),
       "'g': its id, 9, is already that of 'f'"},
      {ModuleOf(Function(8, "f")), "the entry has the id 9"},
      {EntryOf(""), "'main': the root has the id 2"},
      {EntryOf(Op(2, "y", "add", Operand(1))),
       "'add' takes 2 operands, but has 1"},
      {EntryOf(Op(2, "y", "call", Operand(1))),
       "needs the attribute 'to_apply'"},
      {ModuleOf(Function(8, "f") + Function(9, "g", Negate(Callee(8)))),
       "'negate' takes 0 callees, but has 1"},
      {EntryOf(Op(2, "y", "parameter", Int(9, 2))), "parameter 1 is missing"},
      {EntryOf(Op(2, "y", "parameter", Int(9, -1))), "cannot be negative"},
      {EntryOf(Op(2, "y", "iota")), "has 0 numbers, and needs one"},
      {EntryOf(Op(2, "y", "compare", Operand(1) + Operand(1) + Sub(63, "XX"))),
       "unknown value 'XX'"},
      {EntryOf(
           Op(2, "y", "constant", Sub(8, Sub(1, Vector()) + Sub(8, "1234")))),
       "are not a value of f32[4]"},
      {EntryOf(Op(2, "y", "a b")),
       "error: 'y' in 'main': unknown opcode 'a b'"},
      {EntryOf(Op(2, "y", "iota", "", "")), "has no shape"},
      {EntryOf(Op(2, "y", "iota", "", Int(2, 99))), "has the unknown value 99"},
      {EntryOf(Op(2, "y", "iota", "", Int(2, 11) + Int(3, -4))),
       "[malformed-shape]"},
      {EntryOf(Op(2, "y", "tuple", "", Nested(tuple, tuple, 4))),
       "a shape may be nested 256 deep"},
      {EntryOf(Op(2, "y", "constant", Sub(8, Nested("", Sub(1, tuple), 10)))),
       "a literal may be nested 256 deep"},
      {EntryOf(Negate(Sub(40, Nested("", Int(1, 2), 5)))),
       "a tuple inside a tuple"},
      {EntryOf(Negate(Sub(40, Sub(14, Sub(4, Int(1, 3)))))),
       "the mesh has no axis 3"},
      {EntryOf(Negate(Sub(88, Sub(1, Int(1, int64_t{1} << 40))))),
       "repeated or out of range"},
      {EntryOf(Negate(Sub(99, Int(2, 0)))), "the module has no payload 0"},
      {EntryOf(Negate(Int(7, 1))),
       "field 7 of HloInstructionProto does not hold a value of its type"},
      {EntryOf(Negate(), Sequence("\2\1")),
       "'y' in 'main': an operand has the id 1"},
      {EntryOf(Negate(), Sequence("\1")),
       "'y' in 'main': the schedule leaves this out"},
      {EntryOf(Negate(), Sequence("\1\1")), "the schedule has this twice"},
      {EntryOf(Negate(), Sequence("\1\2\3")), "the schedule has the id 3"},
      {EntryOf(Negate(), Sub(17, Sub(4, Int(1, 1)))),
       "the table of file locations has no row 1"},
      {EntryOf(Negate(),
               Sub(20, Sub(1, Sub(3, EntryOf(Negate(), Sub(20, Sub(1, ""))))))),
       "may not have a recovery table"},
  };
  for (const auto& [bytes, message] : cases) {
    const ParseResult result = ReadBytes(bytes);
    EXPECT_THAT(result.diagnostics.ToString(), HasSubstr(message));
    EXPECT_EQ(result.diagnostics.error_count(), size_t{1}) << message;
    EXPECT_TRUE(result.modules.empty()) << message;
  }
}

TEST(ProtoReadingTest, RefusesEveryCut) {
  const std::string bytes = EntryOf(Negate());
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(ReadBytes(bytes.substr(0, size)).ok()) << size;
  }
  EXPECT_THAT(Outcome(bytes.substr(0, 50)), HasSubstr("is cut short"));
}

TEST(ProtoReadingTest, BoundsWhatReferencesExpandTo) {
  std::string axes;
  for (int i = 0; i < 2000; ++i) axes += Sub(4, "");
  const std::string mesh =
      Sub(2, Sub(1, Sub(1, std::string(100'000, 'x')) + Int(2, 2)));
  EXPECT_THAT(Outcome(EntryOf(Negate(Sub(40, Sub(14, mesh + axes))))),
              HasSubstr("[limit-exceeded]"));
}

TEST(ProtoReadingTest, WarnsOnceOfEachUnknownField) {
  const std::string unknown =
      Int(120, 0) + Sub(5000, "x") + Sub(7, Int(77, 1)) + Int(13, 1);
  const ParseResult result = ReadBytes(EntryOf(
      Negate(unknown) +
          Op(3, "z", "abs", Operand(1) + unknown, Vector() + Int(40, 1)),
      Int(60, 1) + Int(11, 1)));
  EXPECT_EQ(result.modules.size(), size_t{1});
  EXPECT_EQ(result.diagnostics.size(), size_t{7});
  EXPECT_THAT(
      result.diagnostics.ToString(),
      AllOf(HasSubstr("f: warning: 'y' in 'main': field 120 of "
                      "HloInstructionProto is unknown"),
            HasSubstr("field 5000 of HloInstructionProto"),
            HasSubstr("field 77 of OpMetadata"),
            HasSubstr("field 13 of HloInstructionProto does not go with"),
            HasSubstr("field 40 of ShapeProto"),
            HasSubstr("field 60 of HloModuleProto"),
            HasSubstr("'is_dynamic'")));
}

TEST(ProtoReadingTest, KeepsAnUnknownOpcodeUnlessStrict) {
  const std::string bytes = ModuleOf(
      Function(8, "f") +
      Function(9, "main", Op(2, "y", "frob", Operand(1) + Callee(8)), 2));
  EXPECT_THAT(Outcome(bytes),
              AllOf(HasSubstr("warning: 'y' in 'main': unknown opcode 'frob'"),
                    HasSubstr("frob(%x.1), called_computations={%f}")));
  EXPECT_FALSE(ReadBytes(bytes, {.strict = true}).ok());
}

TEST(ProtoReadingTest, ReadsOlderAndRarerForms) {
  const std::string iota = Int(1, 2) + Int(2, 2) + Int(3, 4) + Int(4, 0);
  const std::pair<std::string, const char*> cases[] = {
      {Op(2, "y", "all-to-all",
          Operand(1) + Sub(49, Sub(1, "\1\2")) + Int(45, 3)),
       "channel_id=3, replica_groups={{1,2}}"},
      {Op(2, "y", "all-to-all", Operand(1) + Sub(87, Sub(2, iota))),
       "replica_groups=[2,2]<=[4]"},
      {Op(2, "y", "copy-start", Operand(1) + Int(73, 1)),
       "cross_program_prefetch_index=0"},
      {Op(2, "y", "less-than", Operand(1) + Operand(1)),
       "compare(%x, %x), direction=LT"},
      {Op(2, "y", "constant"), "f32[4]{0} constant({...})"},
      {Op(2, "1 a/b", "negate", Operand(1)), "%a_a_b = "},
      {Negate(Sub(99, Int(2, 1))), "backend_config=\"second\""},
      {Negate(Sub(7, Sub(20, Int(2, 0)))), "metadata_payload=\"first\""},
  };
  for (const auto& [body, text] : cases) {
    EXPECT_THAT(Outcome(EntryOf(body, Sub(22, "first") + Sub(22, "second"))),
                AllOf(HasSubstr(text), Not(HasSubstr("error"))));
  }
}

TEST(ProtoReadingTest, PutsInstructionsInTheOrderOfTheSchedule) {
  const std::string bytes =
      EntryOf(Negate() + Op(3, "z", "abs", Operand(1)), Sequence("\1\3\2"));
  EXPECT_THAT(Outcome(bytes), AllOf(HasSubstr("is_scheduled=true"),
                                    HasSubstr("abs(%x)\n  ROOT %y")));
}

TEST(ProtoReadingTest, XlaStyleOrdersComputationsByIds) {
  const std::string calls = Op(3, "y", "call", Operand(1) + Callee(7)) +
                            Op(2, "z", "call", Operand(1) + Callee(8));
  const ParseResult result = ReadBytes(
      ModuleOf(Function(5, "b") + Function(7, "d") + Function(8, "c") +
               Function(9, "e", calls) + Function(3, "a")));
  EXPECT_THAT(Print(result.modules.at(0), PrintOptions::Xla()),
              testing::ContainsRegex("%a .*%b .*%c .*%d .*%e "));
}

TEST(ProtoReadingTest, XlaStyleNumbersFramesByTheIdsOfInstructions) {
  const auto location = [](int64_t line) {
    return Sub(3, Int(1, 1) + Int(2, 1) + Int(3, line));
  };
  const std::string tables = Sub(1, "a.py") + Sub(2, "f") + location(10) +
                             location(20) + Sub(4, Int(1, 1)) +
                             Sub(4, Int(1, 2));
  const std::string body = Op(3, "z", "abs", Operand(1) + Sub(7, Int(15, 1))) +
                           Negate(Sub(7, Int(15, 2)));
  EXPECT_THAT(Print(ReadBytes(EntryOf(body, Sub(17, tables))).modules.at(0),
                    PrintOptions::Xla()),
              HasSubstr("negate(%x), metadata={stack_frame_id=1}"));
}

// XLA loses these when it reads text, and not when it loads a proto.
TEST(ProtoReadingTest, XlaStyleKeepsWhatOnlyItsParserLoses) {
  const std::string nibbles = Int(2, 21) + Int(3, 2);
  const std::string constant =
      Op(3, "k", "constant", Sub(8, Sub(1, nibbles) + Sub(21, "\1\16")),
         nibbles + Sub(5, Int(1, 0) + Int(7, 4)));
  const std::string call =
      Op(2, "y", "custom-call", Int(56, 1) + Int(77, 1) + Callee(8));
  const ParseResult result = ReadBytes(
      ModuleOf(Function(8, "f") + Function(9, "main", constant + call, 2)));
  EXPECT_THAT(Print(result.modules.at(0), PrintOptions::Xla()),
              AllOf(HasSubstr("s4[2]{0:E(4)} constant({1, -2})"),
                    HasSubstr("called_computations={%f}")));
}

TEST(ProtoReadingTest, TheVerifierNamesTheInstruction) {
  const std::string bytes =
      EntryOf(Negate() + Op(3, "z", "abs", Operand(1), Int(2, 11) + Int(3, 5)));
  EXPECT_THAT(ReadAndCheck(*Source::FromText(bytes, "f")).ToString(),
              AllOf(HasSubstr("f: error: 'z' in 'main': "),
                    HasSubstr("[result-shape]")));
}

TEST(ProtoReadingTest, AnEmptyThreadIsTheMainOne) {
  const ParseResult result = ReadBytes(EntryOf(Negate() + Sub(8, "")));
  EXPECT_EQ(result.modules.at(0).entry().execution_thread(), "main");
}

}  // namespace
}  // namespace hlo::test
