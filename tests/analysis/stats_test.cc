#include "hlo/analysis/stats/stats.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::stats_test {
namespace {

using internal::Append;
using internal::Cat;
using Amount = std::optional<int64_t>;
constexpr Amount kUnknown;

constexpr std::string_view kSum =
    "sum { a = f32[] parameter(0) ROOT b = f32[] add(a, a) }\n";

struct Measured {
  explicit Measured(const std::string& text, const StatsOptions& options = {})
      : module(ParseModule(text).value()),
        stats(ComputeStats(module, options)) {}

  Module module;
  Stats stats;
};

TEST(Stats, CountsOperationsAndBytes) {
  const Measured m(R"(HloModule m
    unused { c = s8[3] constant({1, 2, 3}) }
    ENTRY e {
      p = (f32[4], (s4[8]{0:E(4)}, token[])) parameter(0)
      c = f64[100] constant({...})
      a = f32[2] custom-call(), custom_call_target="b"
      b = f32[2] custom-call(), custom_call_target="a"
      d = f32[2] custom-call(), custom_call_target="b"
      u = f32[2] frobnicate()
      ROOT t = tuple(a, b, c)
    })");
  EXPECT_TRUE(m.stats.ToJson().starts_with(
      R"({"file":"<input>","module":"m","instructions":8,"computations":2,)"
      R"("parameter_bytes":20,"output_bytes":816,"constant_bytes":803,"padding_bytes":0,)"
      R"("opcodes":{"custom-call":3,"constant":2,"frobnicate":1,"parameter":1,"tuple":1},)"
      R"("custom_call_targets":{"b":2,"a":1},)"))
      << m.stats.ToJson();
}

TEST(Stats, CountsOnlyTensorsThatTakeMemory) {
  const Measured m(R"(
    fused { p = f32[5,130]{1,0:T(8,128)} parameter(0)
            huge = f32[5,130,999] broadcast(p), dimensions={0,1}
            ROOT t = (f32[5,130]{1,0:T(8,128)}, s32[7]) custom-call(huge), custom_call_target="" }
    ENTRY e {
      x = f32[5,130]{1,0:T(8,128)} parameter(0)
      f = (f32[5,130]{1,0:T(8,128)}, s32[7]) fusion(x), kind=kLoop, calls=fused
      g = get-tuple-element(f), index=0
      ROOT t = tuple(g, g)
    })");
  ASSERT_EQ(m.stats.largest_tensors.size(), 2U);
  const Stats::Tensor& tensor = m.stats.largest_tensors[0];
  EXPECT_EQ(tensor.first.name(), "x");
  EXPECT_EQ(tensor.count, 2);
  EXPECT_EQ(tensor.bytes, 5 * 130 * 4);
  EXPECT_EQ(tensor.allocated_bytes, 8 * 256 * 4);
  EXPECT_EQ(m.stats.padding_bytes, 2 * (8 * 256 - 5 * 130) * 4);
  EXPECT_EQ(m.stats.most_padded_tensors.size(), 1U);
  EXPECT_EQ(ComputeStats(m.module, {.top = 1}).largest_tensors.size(), 1U);
}

TEST(Stats, SizesCollectivesAndTheirGroups) {
  const struct {
    const char* header;
    const char* instructions;
    Amount bytes;
    Amount group_size;
  } cases[] = {
      {"",
       "c = f32[8] all-reduce(x), replica_groups={{0,1},{2,3}}, to_apply=sum",
       32, 2},
      {"", "c = f32[8] all-reduce(x), replica_groups={{0},{1,2}}, to_apply=sum",
       32, 2},
      {"", "c = f32[8] all-reduce(x), to_apply=sum", 32, kUnknown},
      {"",
       "c = f32[2] reduce-scatter(x), replica_groups=[2,4]<=[8], "
       "dimensions={0}, to_apply=sum",
       32, 4},
      {"",
       "c = f32[8] all-to-all(x), "
       "replica_groups=[1,1099511627776]<=[1099511627776]",
       32, int64_t{1} << 40},
      {"",
       "c = f32[16] all-gather(x), replica_groups=mesh['a'=2,'b'=4] {'a'}, "
       "dimensions={0}",
       64, 2},
      {"",
       "s = (f32[8], f32[16]) all-gather-start(x), replica_groups={{0,1}}, "
       "dimensions={0} "
       "d = f32[16] all-gather-done(s)",
       64, 2},
      {"",
       "s = (f32[8], f32[8], u32[], u32[]) collective-permute-start(x), "
       "source_target_pairs={{0,1}} "
       "d = f32[8] collective-permute-done(s)",
       32, kUnknown},
      {"",
       "s = ((f32[8]), f32[8]) all-to-all-start(x), replica_groups={{0,1}} "
       "d = f32[8] all-to-all-done(s)",
       32, 2},
      {"", "c = f32[?] all-to-all(x), replica_groups={{0,1}}", kUnknown, 2},
      {", replica_count=2, num_partitions=3",
       "c = f32[8] all-reduce(x), to_apply=sum", 32, 2},
      {", replica_count=2, num_partitions=3",
       "c = f32[8] all-reduce(x), channel_id=1, to_apply=sum", 32, 6},
      {", replica_count=2, num_partitions=3",
       "c = f32[8] all-to-all(x), channel_id=1", 32, 3},
      {", replica_count=2, num_partitions=3",
       "c = f32[8] all-reduce(x), channel_id=1, replica_groups={{0},{1}}, "
       "to_apply=sum",
       32, 3},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.instructions);
    const Measured m(Cat("HloModule m", c.header, "\n", kSum,
                         "ENTRY e { x = f32[8] parameter(0) ", c.instructions,
                         " }"));
    ASSERT_EQ(m.stats.collectives.size(), 1U);
    EXPECT_EQ(m.stats.collectives[0].bytes, c.bytes);
    EXPECT_EQ(m.stats.collectives[0].group_size, c.group_size);
    EXPECT_EQ(m.stats.collectives[0].executions, 1);
  }
}

TEST(Stats, KnowsTripCounts) {
  const struct {
    const char* type;
    const char* start;
    const char* direction;
    const char* limit;
    const char* step;
    const char* config;
    Amount trips;
  } cases[] = {
      {"s32", "0", "LT", "80", "1", "{}", 80},
      {"s32", "-3", "LT", "4", "3", "{}", 3},
      {"s32", "0", "LE", "4", "2", "{}", 3},
      {"s32", "9", "LT", "4", "1", "{}", 0},
      {"s32", "0", "LT", "4", "0", "{}", kUnknown},
      {"s32", "0", "GT", "4", "1", "{}", kUnknown},
      {"f32", "0", "LT", "4", "1", "{}", kUnknown},
      {"s8", "0", "LT", "127", "1", "{}", 127},
      {"s8", "0", "LE", "127", "1", "{}", kUnknown},
      {"u64", "0", "LT", "18446744073709551615", "1", "{}", kUnknown},
      {"f32", "0", "LT", "4", "1", R"({"known_trip_count":{"n":"7"}})", 7},
      {"f32", "0", "LT", "4", "1", R"("{\"known_trip_count\" : { \"n\": 7 }}")",
       7},
      {"f32", "0", "LT", "4", "1", R"({"known_trip_count":{}})", 0},
      {"f32", "0", "LT", "4", "1", R"({"known_trip_count":{"n":"-1"}})",
       kUnknown},
  };
  for (const auto& c : cases) {
    const std::string counter = Cat(
        "s = (", c.type, "[]) parameter(0) i = get-tuple-element(s), index=0 ");
    const std::string constant = Cat("c = ", c.type, "[] constant(");
    const std::string text = Cat(
        "test { ", counter, constant, c.limit,
        ") r = compare(i, c), direction=", c.direction, " }\n", "body { ",
        counter, constant, c.step, ") n = add(c, i) r = tuple(n) }\n",
        "ENTRY e { ", constant, c.start, ") i = copy(c) t = tuple(i) ",
        "w = while(t), condition=test, body=body, backend_config=", c.config,
        " }");
    const Measured m(text);
    ASSERT_EQ(m.stats.loops.size(), 1U);
    EXPECT_EQ(m.stats.loops[0].trip_count, c.trips) << text;
  }
}

// A loop of `trips` turns over `body`.
std::string Loop(std::string_view name, std::string_view body, int trips) {
  return Cat(name, " = f32[] while(p), condition=test, body=", body,
             R"(, backend_config={"known_trip_count":{"n":")", trips, "\"}} ");
}

const char kLoopParts[] = R"(
    test { p = f32[] parameter(0) t = pred[] constant(true) }
    c0 { p = f32[] parameter(0) c = f32[] all-to-all(p) }
)";

TEST(Stats, FollowsCollectivesThroughLoopsCallsAndFusions) {
  const Measured m(
      Cat(kLoopParts,
          "inner { p = f32[] parameter(0) f = f32[] fusion(p), kind=kCustom, "
          "calls=c0 }\n",
          "outer { p = f32[] parameter(0) ", Loop("w2", "inner", 5), "}\n",
          "ENTRY e { p = f32[] parameter(0) ", Loop("w1", "outer", 3),
          "once = f32[] call(p), to_apply=inner }"));
  ASSERT_EQ(m.stats.collectives.size(), 1U);
  const Stats::Collective& collective = m.stats.collectives[0];
  EXPECT_EQ(collective.executions, 3 * 5 + 1);
  EXPECT_EQ(collective.wrapper, m.module.FindInstruction("f"));
  EXPECT_NE(
      m.stats.ToString().find("all-to-all (fused)  f32[]  w1 x3, w2 x5  f\n"),
      std::string::npos)
      << m.stats.ToString();
}

TEST(Stats, DoesNotWalkEveryPathOfCalls) {
  std::string text = kLoopParts;
  for (int i = 1; i <= 2000; ++i) {
    Append(&text, "c", i, " { p = f32[] parameter(0) ",
           Loop("a", Cat("c", i - 1), 1), Loop("b", Cat("c", i - 1), 1), "}\n");
  }
  const Measured m(text);
  ASSERT_EQ(m.stats.collectives.size(), 1U);
  EXPECT_EQ(m.stats.collectives[0].executions, kUnknown);
  ASSERT_EQ(m.stats.collectives[0].loops.size(), Stats::Collective::kMaxLoops);
  EXPECT_EQ(m.stats.collectives[0].loops.back().instruction.parent().name(),
            "c1");
}

TEST(Stats, DoesNotWalkEveryLeafOfSharedTuples) {
  std::string text = "e { t0 = f32[1152921504606846976] parameter(0)\n";
  for (int i = 1; i <= 20; ++i)
    Append(&text, "t", i, " = tuple(t", i - 1, ", t", i - 1, ")\n");
  const Measured m(text + "c = copy(t20) }");
  EXPECT_EQ(m.stats.parameter_bytes, int64_t{1} << 62);
  EXPECT_EQ(m.stats.output_bytes, kUnknown);
  ASSERT_EQ(m.stats.largest_tensors.size(), 1U);
  EXPECT_EQ(m.stats.largest_tensors[0].count, (1 << 20) + 1);
  EXPECT_NE(m.stats.ToString().find("parameters 4.0 EiB, output ?"),
            std::string::npos);
}

TEST(Stats, RanksSourceLinesAndEscapesThem) {
  const Measured m(R"(HloModule m
    FileNames 1 "a.py"
    FunctionNames 1 "f"
    FileLocations 1 {file_name_id=1 function_name_id=1 line=7 end_line=7 column=1 end_column=2}
    StackFrames 1 {file_location_id=1 parent_frame_id=1}
    ENTRY e {
      a = f32[] parameter(0), metadata={source_file="\033[2J" source_line=3}
      b = f32[] negate(a), metadata={stack_frame_id=1}
      c = f32[] negate(b), metadata={source_file="a.py" source_line=7}
      d = f32[] negate(c), metadata={stack_frame_id=9}
    })");
  EXPECT_TRUE(m.stats.ToString().ends_with(R"(
Source lines
  count  share  line       function
      2  50.0%  a.py:7     f
      1  25.0%  \x1b[2J:3
)")) << m.stats.ToString();
}

}  // namespace
}  // namespace hlo::stats_test
