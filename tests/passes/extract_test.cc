#include "hlo/passes/extract.h"

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace {

constexpr char kExtractSource[] = R"(HloModule m, is_scheduled=true,
    num_partitions=2, input_output_alias={ {}: (1, {}, may-alias) }
FileNames
1 "other.py"
2 "model.py"
FunctionNames
1 "step"
FileLocations
1 {file_name_id=1 function_name_id=1 line=1 end_line=1 column=1 end_column=1}
2 {file_name_id=2 function_name_id=1 line=7 end_line=7 column=1 end_column=2}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=1}

main {
  in = f32[2,2] parameter(0)
  ROOT square = f32[2,2] multiply(in, in), metadata={stack_frame_id=2}
}
ENTRY outer {
  x = f32[2,2]{0,1} parameter(0)
  y = f32[2,2] parameter(1)
  a = f32[2,2] subtract(y, x), metadata={stack_frame_id=1}
  start = (f32[2,2], f32[2,2], u32[]) copy-start(a)
  done = f32[2,2] copy-done(start)
  f = f32[2,2] fusion(done), kind=kLoop, calls=main, control-predecessors={a}
  ROOT r = f32[2,2] add(f, f)
})";

// The source is gone by the time that the result is printed.
std::string Extracted(const char* name, int64_t depth) {
  const absl::StatusOr<Module> part = [&]() -> absl::StatusOr<Module> {
    const absl::StatusOr<Module> source = ParseModule(kExtractSource);
    if (!source.ok()) return source.status();
    if (const auto instruction = source->FindInstruction(name)) {
      return ExtractInstruction(*instruction, depth);
    }
    return ExtractComputation(
        source->FindComputation(name).value_or(source->entry()));
  }();
  return part.ok() ? Print(*part) : part.status().ToString();
}

std::string DiffFrom(const std::string& expected, const std::string& text) {
  const absl::StatusOr<Module> a = ParseModule(expected);
  const absl::StatusOr<Module> b = ParseModule(text, {.strict = true});
  if (!a.ok()) return a.status().ToString();
  return b.ok() ? Diff(*a, *b).ToString() : b.status().ToString();
}

TEST(Extract, TakesWhatIsAskedAndWhatThatNeeds) {
  constexpr char kPair[] = R"(e {
    a = f32[2,2] parameter(0)
    start = (f32[2,2], f32[2,2], u32[]) copy-start(a)
    ROOT done = f32[2,2] copy-done(start) })";
  const struct {
    const char* name;
    int64_t depth;
    const char* expected;
  } cases[] = {
      {"y", 0, "e { ROOT y = f32[2,2] parameter(0) }"},
      {"r", 0, "e { f = f32[2,2] parameter(0)  ROOT r = f32[2,2] add(f, f) }"},
      {"start", 0, kPair},
      {"done", 0, kPair},
      {"main", 0,
       "e { p = f32[2,2] parameter(0)  ROOT r = f32[2,2] multiply(p, p) }"},
      {"r", 1, R"(
        c { p = f32[2,2] parameter(0)  ROOT s = f32[2,2] multiply(p, p) }
        e { done = f32[2,2] parameter(0)
            f = f32[2,2] fusion(done), kind=kLoop, calls=c
            ROOT r = f32[2,2] add(f, f) })"},
  };
  for (const auto& [name, depth, expected] : cases) {
    const std::string header =
        "HloModule m, is_scheduled=true, num_partitions=2\n";
    EXPECT_EQ(DiffFrom(header + expected, Extracted(name, depth)), "") << name;
  }
}

TEST(Extract, KeepsTheWholeHeaderForTheEntry) {
  EXPECT_EQ(DiffFrom(kExtractSource, Extracted("outer", 0)), "");
}

TEST(Extract, KeepsLayoutsNamesAndControlEdgesWithin) {
  const std::string text = Extracted("r", 100);
  for (const char* part :
       {"entry_computation_layout={(f32[2,2]{1,0}, f32[2,2]{0,1})->",
        "calls=%main, control-predecessors={%a}", "ENTRY %outer (y: "}) {
    EXPECT_NE(text.find(part), std::string::npos) << text;
  }
}

TEST(Extract, CarriesOnlyTheFramesInUse) {
  const std::string text = Extracted("f", 0);
  EXPECT_NE(text.find("1 \"model.py\""), std::string::npos) << text;
  EXPECT_NE(text.find("stack_frame_id=1}"), std::string::npos) << text;
  EXPECT_EQ(text.find("other.py"), std::string::npos) << text;
}

TEST(Extract, TakesABufferFromPinToUnpinOrRefuses) {
  const absl::StatusOr<Module> module = ParseModule(R"(
    callee { ROOT in = b(f32[2]) parameter(0) }
    ENTRY e {
      x = f32[2] parameter(0)
      pin = b(f32[2]) custom-call(x), custom_call_target="Pin"
      use = b(f32[2]) call(pin), to_apply=callee
      ROOT unpin = f32[2] custom-call(use), custom_call_target="Unpin" })");
  ASSERT_TRUE(module.ok()) << module.status();
  const absl::StatusOr<Module> part =
      ExtractInstruction(module->entry().instructions()[2]);
  ASSERT_TRUE(part.ok()) << part.status();
  EXPECT_EQ(Diff(*module, *part).ToString(), "");
  EXPECT_EQ(ExtractComputation(module->computations()[0]).status().code(),
            absl::StatusCode::kFailedPrecondition);
}

TEST(Extract, RefusesANegativeDepth) {
  EXPECT_EQ(Extracted("r", -1), "INVALID_ARGUMENT: the depth is negative");
}

}  // namespace
}  // namespace hlo
