#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

struct Compared {
  Compared(std::string_view a, std::string_view b,
           const DiffOptions& options = {})
      : before(ParseModule(a).value()),
        after(ParseModule(b).value()),
        diff(Diff(before, after, options)) {}

  // `name field: before -> after`, for each.
  std::vector<std::string> Fields() const {
    std::vector<std::string> lines;
    for (const ComputationChange& computation : diff.computations) {
      for (const InstructionChange& change : computation.instructions) {
        for (const auto& [field, old, now] : change.fields) {
          lines.push_back(absl::StrCat(std::string(change.after->name()), " ",
                                       field, ": ", old.value_or("-"), " -> ",
                                       now.value_or("-")));
        }
      }
    }
    return lines;
  }

  Module before;
  Module after;
  ModuleDiff diff;
};

bool AttributesDiffer(const std::string& a, const std::string& b) {
  const std::string start = R"(one { ROOT c = f32[] constant(1) }
two { ROOT c = f32[] constant(2) }
e { x = f32[4,4] parameter(0) y = f32[4,4] copy(x)
    ROOT r = f32[4,4] all-to-all(y), dimensions={0}, )";
  const Compared compared(start + a + " }", start + b + " }");
  EXPECT_EQ(IsEquivalent(compared.before, compared.after),
            compared.diff.empty());
  return !compared.diff.empty();
}

TEST(DiffMeaning, IgnoresSpelling) {
  const char* pairs[][2] = {
      {R"(backend_config={"a":1,"b":"A"})",
       R"(backend_config={"b":"\u0041", "a":1.0})"},
      {R"(backend_config={"a":[1,{"x":1,"y":2}]})",
       R"(backend_config={"a":[1,{"y":2,"x":1}]})"},
      {"replica_groups={{0,2},{1,3}}", "replica_groups=[2,2]<=[2,2]T(1,0)"},
      {"replica_groups={{0,2},{1,3}}",
       "replica_groups=mesh['p'=2,'q'=2] {'p'}"},
      {"sharding={devices=[2,2]0,2,1,3}",
       "sharding={devices=[2,2]<=[2,2]T(1,0)}"},
      {R"(sharding={unreduced metadata={op_name="a"}})",
       "sharding={unreduced}"},
      {"replica_groups=[1000000000,4]<=[4000000000]",
       "replica_groups=[1000000000,4]<=[2,1000000000,2]T(0,1,2)"},
      {"replica_groups=[1000000,4]<=[4,1000000]T(1,0)",
       "replica_groups=mesh['p'=4,'q'=1000000] {'p'}"},
      {"left=one, right=two", "right=two, left=one"},
      {"left=x, right=y", "right=y, left=x"},
  };
  for (const auto& [a, b] : pairs) EXPECT_FALSE(AttributesDiffer(a, b)) << a;
}

TEST(DiffMeaning, SeesThroughLikeSpellings) {
  const char* pairs[][2] = {
      {R"(backend_config={"x.y":1})", R"(backend_config={"x":{"y":1}})"},
      {R"(backend_config={"x[0]":{"y":1}})",
       R"(backend_config={"x":[{"y":1}]})"},
      {R"(backend_config={"x":"1"})", R"(backend_config={"x":1})"},
      {R"(backend_config={"x":{}})", R"(backend_config={"x":[]})"},
      {"replica_groups={{0,2},{1,3}}", "replica_groups=[2,2]<=[4]"},
      {"replica_groups={{0,1,2,3}}", "replica_groups=[2,2]<=[4]"},
      {"replica_groups={{0,1},{2,3}}", "replica_groups={{0,1},{3,2}}"},
      {"replica_groups={{0},{1,2,3}}", "replica_groups={{0,1,2},{3}}"},
      {"replica_groups=[1000000,4]<=[4000000]",
       "replica_groups=[1000000,4]<=[4,1000000]T(1,0)"},
      {"sharding={devices=[2,2]0,2,1,3}", "sharding={devices=[2,2]<=[4]}"},
      {R"(sharding={unreduced metadata={op_type="sdy::reduction_op" op_name="MIN"}})",
       "sharding={unreduced}"},
      {"left=one, right=two", "right=one, left=two"},
      {"left=x, right=y", "right=x, left=y"},
  };
  for (const auto& [a, b] : pairs) EXPECT_TRUE(AttributesDiffer(a, b)) << a;
}

TEST(DiffMeaning, SeesTheLayoutOfALiteralThatFingerprintsIgnore) {
  const auto call = [](const std::string& layout) {
    return R"(e { c = f32[] custom-call(), custom_call_target="f", literal=s32[2,2])" +
           layout + " {{1,2},{3,4}} }";
  };
  const Compared compared(call("{1,0}"), call("{0,1}"));
  EXPECT_FALSE(compared.diff.empty());
  EXPECT_FALSE(IsEquivalent(compared.before, compared.after));
  EXPECT_EQ(Fingerprint(compared.before), Fingerprint(compared.after));
}

TEST(DiffMeaning, CountsConstantsThatItCannotCompare) {
  const std::string two =
      "e { a = f32[2] constant({...}) b = s32[2] constant({...}) r = tuple(a, "
      "b) }";
  const Compared same(two, two);
  EXPECT_TRUE(same.diff.empty());
  EXPECT_EQ(same.diff.uncompared_constants, 2);

  const Compared filled(absl::StrReplaceAll(two, {{"s32[2] constant({...",
                                                   "s32[2] constant({1,2"}}),
                        two);
  EXPECT_FALSE(filled.diff.empty());
  EXPECT_EQ(filled.diff.uncompared_constants, 1);
}

// The callee of `caller` has its two middle steps in `order`.
std::string Scheduled(const std::string& order, const std::string& caller) {
  return "HloModule m, is_scheduled=true\nf { p = f32[] parameter(0) " +
         absl::StrReplaceAll(order, {{"A", "a = abs(p) "},
                                     {"B", "b = negate(p) "},
                                     {"C", "c = sine(p) "}}) +
         "ROOT t = clamp(a, b, c) }\nENTRY e { x = f32[] parameter(0) ROOT r = "
         "f32[] " +
         caller + "=f }";
}

TEST(DiffMeaning, ComparesTheScheduleOnRequest) {
  const std::string before = Scheduled("ABC", "call(x), to_apply");
  const std::string after = Scheduled("BCA", "call(x), to_apply");
  const Compared plain(before, after);
  EXPECT_TRUE(plain.diff.empty());
  EXPECT_EQ(plain.diff.ignored_moves, 1);

  const Compared strict(before, after, {.compare_schedule = true});
  EXPECT_THAT(strict.Fields(),
              ElementsAre("a schedule: step 2, after %p -> step 4, after %c"));
  EXPECT_EQ(strict.diff.ignored_moves, 0);
  EXPECT_TRUE(
      Compared(before, before, {.compare_schedule = true}).diff.empty());
}

TEST(DiffMeaning, FindsNoScheduleInAFusionOrAnUnscheduledModule) {
  const std::string fusion = "fusion(x), kind=kLoop, calls";
  EXPECT_THAT(Compared(Scheduled("ABC", fusion), Scheduled("BCA", fusion),
                       {.compare_schedule = true})
                  .Fields(),
              IsEmpty());
  const auto unscheduled = [](const std::string& order) {
    return absl::StrReplaceAll(Scheduled(order, "call(x), to_apply"),
                               {{"true", "false"}});
  };
  EXPECT_THAT(Compared(unscheduled("ABC"), unscheduled("BCA"),
                       {.compare_schedule = true})
                  .Fields(),
              IsEmpty());
}

TEST(DiffMeaning, ShowsOnlyTheElementOfAWideTupleThatDiffers) {
  const auto wide = [](const std::string& last) {
    std::string text = "e { p = (";
    for (int i = 0; i < 300; ++i) text += "f32[], ";
    return text + last + ") parameter(0) }";
  };
  EXPECT_THAT(Compared(wide("s32[]"), wide("u32[]")).Fields(),
              ElementsAre("p shape {300}: s32[] -> u32[]"));
}

TEST(DiffMeaning, ShowsOnlyTheFramesAroundAChange) {
  // Frame 20 is innermost, and `changed` has another line.
  const auto deep = [](int changed) {
    std::string text =
        "HloModule m FileNames 1 \"f\" FunctionNames 1 \"g\" FileLocations 1 "
        "{file_name_id=1 function_name_id=1 line=1} 2 {file_name_id=1 "
        "function_name_id=1 line=2} StackFrames ";
    for (int id = 1; id <= 20; ++id) {
      absl::StrAppend(&text, id, " {file_location_id=", id == changed ? 2 : 1,
                      " parent_frame_id=", id, "} ");
    }
    return text + "e { p = f32[] parameter(0), metadata={stack_frame_id=20} }";
  };
  const std::string four =
      " < g at f:1:0-0:0 < g at f:1:0-0:0 < g at f:1:0-0:0 < g at f:1:0-0:0";
  EXPECT_THAT(Compared(deep(0), deep(10), {.compare_metadata = true}).Fields(),
              ElementsAre("p stack: ..." + four + " < g at f:1:0-0:0" + four +
                          " < ... -> ..." + four + " < g at f:2:0-0:0" + four +
                          " < ..."));
}

}  // namespace

}  // namespace hlo
