#include "hlo/analysis/find.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::find_test {
namespace {

constexpr char kText[] = R"(HloModule m
ENTRY e {
  x = f32[8] parameter(0)
  open = f32[?] parameter(1)
  %y = f32[8]  negate(x), metadata={op_name="layer/\"neg\""}
  pair = (f32[8], f32[8]) tuple(x,
                                y)
  start = ((f32[8]), f32[8]) all-to-all-start(y)
  ROOT done = f32[8] all-to-all-done(start)
})";

FindOptions::TextTest Is(std::string_view wanted) {
  return [wanted](std::string_view text) { return text == wanted; };
}

TEST(FindInstructions, AppliesEveryCondition) {
  const Module module = ParseModule(kText).value();
  const std::pair<FindOptions, const char*> cases[] = {
      {{}, "x open y pair start done "},
      {{.opcode = Is("parameter")}, "x open "},
      {{.opcode = Is("async-done")}, "done "},
      {{.opcode = Is("all-to-all-start")}, "start "},
      {{.opcode = Is("all-to-all")}, "start "},
      {{.name = Is("y")}, "y "},
      {{.op_name = Is("layer/\"neg\"")}, "y "},
      {{.shape = Is("f32[8]{0}")}, "x y done "},
      {{.min_bytes = 64}, "open pair start "},
      {{.min_bytes = 65}, "open "},
      {{.opcode = Is("parameter"), .shape = Is("f32[8]{0}")}, "x "},
      {{.opcode = Is("negate"), .name = Is("x")}, ""},
  };
  for (const auto& [options, wanted] : cases) {
    std::string names;
    for (const FoundInstruction& found : FindInstructions(module, options)) {
      names.append(found.instruction.name()).append(" ");
    }
    EXPECT_EQ(names, wanted);
  }
}

TEST(FindInstructions, ShowsEachOnOneLine) {
  const Module module = ParseModule(kText).value();
  const std::vector<FoundInstruction> all = FindInstructions(module, {});
  ASSERT_EQ(all.size(), 6U);
  EXPECT_EQ(all[0].ToString(), "<input>:3: x = f32[8] parameter(0)");
  EXPECT_EQ(all[3].ToString(),
            "<input>:6: %pair = (f32[8]{0}, f32[8]{0}) tuple(%x, %y)");
  EXPECT_FALSE(all[1].bytes);
  EXPECT_EQ(
      all[2].ToJson(),
      R"({"file":"<input>","line":5,"module":"m","computation":"e","name":"y",)"
      R"("opcode":"negate","shape":"f32[8]{0}","bytes":32,"op_name":"layer/\"neg\"",)"
      R"("source":null,"text":"%y = f32[8]  negate(x), metadata={op_name=\"layer/\\\"neg\\\"\"}"})");
}

}  // namespace
}  // namespace hlo::find_test
