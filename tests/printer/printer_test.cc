#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/support/files.h"
#include "hlo/tests/support/module_text.h"

namespace hlo {
namespace {

using test::ModuleWith;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kInputs = "testdata/round_trip";

TEST(RecordedAnswerTest, EachStyleIsXlasByteForByte) {
  const std::pair<std::string, PrintOptions> styles[] = {
      {"xla", PrintOptions::Xla()},
      {"short", PrintOptions::Short()},
      {"canonical", PrintOptions::Canonical()},
      {"full", PrintOptions::Full()},
      {"fingerprint", PrintOptions::Fingerprint()}};
  for (const std::string& path :
       test::ListFiles(std::string(kInputs), ".hlo")) {
    const absl::StatusOr<Module> module =
        ParseModule(test::ReadFile(path), {.strict = true});
    ASSERT_TRUE(module.ok()) << path << module.status();
    std::string stem = path.substr(0, path.rfind('.') + 1);
    stem.insert(kInputs.size(), "/answers");
    for (const auto& [name, options] : styles) {
      EXPECT_EQ(Print(*module, options), test::ReadFile(stem + name + ".txt"));
    }
    EXPECT_THAT(*module, RoundTrips()) << path;
    EXPECT_THAT(*module, IsValidHlo()) << path;
  }
}

// XLA has no answer for those of later releases; the dialect tests cover them.
bool IsOnlyOfLaterReleases(AttributeId id) {
  return id == attr::kHasDynamicRoot || id == attr::kDebugAttributes;
}

TEST(UniqueNamesTest, NoComputationIsRenamedToACalleeThatIsMissing) {
  const Module module = ParseModule(R"(HloModule _
    c { a = f32[] parameter(0) }
    c.0 { b = f32[] parameter(0) }
    ENTRY e { x = f32[] parameter(0) y = f32[] call(x), to_apply=c.1 })")
                            .value();
  const Module reread = ParseModule(Print(module)).value();
  EXPECT_TRUE(reread.entry().root().callees().empty());
  EXPECT_TRUE(reread.FindComputation("c.2").has_value());
}

TEST(RecordedAnswerTest, TheInputsCoverBothTables) {
  std::set<Opcode> opcodes;
  std::set<AttributeId> attributes;
  const auto note = [&](const auto& owner) {
    for (const Attribute attribute : owner.attributes()) {
      attributes.insert(attribute.id());
    }
  };
  for (const std::string& path :
       test::ListFiles(std::string(kInputs), ".hlo")) {
    const Module module = *ParseModule(test::ReadFile(path));
    note(module);
    for (const Computation computation : module.computations()) {
      note(computation);
      for (const Instruction instruction : computation.instructions()) {
        opcodes.insert(instruction.opcode());
        note(instruction);
      }
    }
  }
  for (const Opcode opcode : AllOpcodes()) {
    EXPECT_TRUE(opcodes.contains(opcode)) << OpcodeName(opcode);
  }
  for (const AttributeId id : AllAttributeIds()) {
    EXPECT_NE(attributes.contains(id), IsOnlyOfLaterReleases(id))
        << AttributeName(id);
  }
}

std::string Formatted(std::string_view body, const PrintOptions& options = {}) {
  const absl::StatusOr<Module> module = ParseModule(ModuleWith(body));
  return module.ok() ? Print(*module, options) : module.status().ToString();
}

TEST(LosslessTest, KeepsWhatXlaDrops) {
  for (const std::string line : {
           "%y = s8[11]{0} constant({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})",
           "%y = (s8[], s8[]) constant(( 1, 2 ))",
           "%y = s4[2]{0:E(4)} constant({1, 2})",
           "%y = f32[9]{0} constant(5)",
           "%y = f32[4]{0} copy(%x), metadata={stack_frame_id=7}",
           "%y = f32[4]{0} copy(%x), metadata={source_line=3 "
           "deduplicated_name=\"z\"}",
           "%y = f32[4]{0} copy(%x), "
           "statistics={visualizing_index=0,time=0.123456789}",
           "%y = f32[4]{0} copy(%x), origin={{\"a\\\"b\"}}",
           "%y = f32[4]{0} copy(%x), backend_config=\" {}\"",
           "%y = f32[4]{0} copy(%x), "
           "backend_config={\"wait_on_operation_queues\":[],\"a\":1}",
           "%y = f32[4]{0} all-reduce(%x), replica_groups={}, "
           "mode=cross_replica, to_apply=%sum",
       }) {
    EXPECT_THAT(Formatted(line), HasSubstr(line));
    EXPECT_THAT(Formatted(line, PrintOptions::Xla()), Not(HasSubstr(line)));
  }
}

TEST(LosslessTest, NoStyleChangesOrInventsAValue) {
  for (const std::string value :
       {"f32[] constant(-0)", "c64[] constant((nan, 2))",
        "c64[] constant((3.40282347e+38, 0))", "f8e8m0fnu[] constant(5.9e-39)",
        "s32[8]{0} constant({...})"}) {
    EXPECT_THAT(Formatted("y = " + value), HasSubstr(value));
    EXPECT_THAT(Formatted("y = " + value, PrintOptions::Full()),
                HasSubstr(value));
  }
}

TEST(LosslessTest, KeepsUnusedStackFrames) {
  const Module module =
      *ParseModule(test::ReadFile("testdata/round_trip/annotations.hlo"));
  EXPECT_THAT(Print(module),
              HasSubstr("FileNames\n1 \"model.py\"\n2 \"unused.py\"\n"));
}

TEST(LosslessTest, UsesAsyncSugarOnlyWhereItHidesNothing) {
  const std::string start = "s = ((f32[4]), f32[4]) ";
  EXPECT_THAT(Formatted(start + "abs-start(x), backend_config=\"outer\""),
              HasSubstr("abs-start(%x), backend_config=\"outer\""));
  const std::string text = Formatted(
      start +
      "async-start(x), backend_config=\"outer\", calls={ "
      "p = f32[4] parameter(0) k = abs(p), backend_config=\"inner\" }");
  EXPECT_THAT(text, HasSubstr("abs(%p), backend_config=\"inner\""));
  EXPECT_THAT(text,
              HasSubstr("async-start(%x), calls=%_, backend_config=\"outer\""));
}

TEST(OptionsTest, KeepOrderKeepsTheTexts) {
  constexpr std::string_view kBody = "y = s8[] constant(1) z = tuple(y, x)";
  EXPECT_THAT(Formatted(kBody), HasSubstr("constant(1)\n  %x ="));
  EXPECT_THAT(Formatted(kBody, {.keep_order = true}),
              HasSubstr("parameter(0)\n  %y ="));
}

TEST(OptionsTest, IndentingMovesEveryLine) {
  const std::string text = Formatted("", {.indent_amount = 1});
  EXPECT_TRUE(text.starts_with("  HloModule m"));
  EXPECT_THAT(
      text, HasSubstr("\n  ENTRY %main (x: f32[4]) -> f32[4] {\n    ROOT %x"));
}

TEST(OptionsTest, EachSwitchChangesItsPart) {
  const Module module = *ParseModule(
      ModuleWith("y.1 = f32[20] concatenate(x, x, x, x, x), dimensions={0}, "
                 "metadata={op_name=\"n\" source_line=1}"));
  const std::pair<PrintOptions, std::string_view> cases[] = {
      {{.print_metadata_only_op_name = true}, "metadata={op_name=\"n\"}"},
      {{.print_extra_attributes = false}, "%x), metadata"},
      {{.print_result_shape = false}, "%y.1 = concatenate"},
      {{.print_operand_shape = true, .print_operand_names = false},
       "(f32[4]{0}, f32"},
      {{.include_layout_in_shapes = false}, "f32[20] concatenate"},
      {{.print_ids = false}, "%y = "},
      {{.compact_operands = true}, "%x, ...(+1))"},
      {{.print_operand_index_annotation_interval = 2}, "%x, /*index=2*/%x"},
  };
  for (const auto& [options, expected] : cases) {
    EXPECT_THAT(Print(module.entry().root(), options), HasSubstr(expected));
  }
}

TEST(OptionsTest, BodiesGiveWayToNamesRatherThanExplode) {
  std::string text = "f0 { p = s8[] parameter(0) }\n";
  for (int i = 1; i <= 60; ++i) {
    const std::string call = " = call(p), to_apply=f" + std::to_string(i - 1);
    text += "f" + std::to_string(i) + " { p = s8[] parameter(0) a" + call +
            " b" + call + " }\n";
  }
  EXPECT_THAT(Print(*ParseModule(text), PrintOptions::Canonical()),
              HasSubstr("to_apply=f59"));
}

}  // namespace
}  // namespace hlo
