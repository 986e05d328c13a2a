#include "hlo/analysis/cost/cost.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/report/quantity.h"

namespace hlo::cost_test {
namespace {

using internal::Append;
using internal::Cat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kCallees = R"(
  sum { a = f32[] parameter(0) b = f32[] parameter(1) c = f32[] add(a, b) }
  less { a = f32[] parameter(0) b = f32[] parameter(1)
         c = pred[] compare(a, b), direction=LT }
  square { a = f32[8,4] parameter(0) b = f32[8,4] multiply(a, a) }
  grow { a = f32[8,4] parameter(0) b = f32[8,4] exponential(a) }
  twice { a = f32[8,4] parameter(0) b = f32[8,4] add(a, a) c = f32[8,4] add(b, b) }
)";

struct Costed {
  // The entry has `x`, an f32[8,4], `s`, an f32[], `i`, an s32[], and `body`.
  explicit Costed(std::string_view body, std::string_view callees = "",
                  const CostOptions& options = {})
      : module(ParseModule(Cat("HloModule m\n", kCallees, callees, R"(
            ENTRY e { x = f32[8,4] parameter(0) s = f32[] parameter(1)
                      i = s32[] parameter(2) )",
                               body, "\n}"))
                   .value()),
        cost(ComputeCost(module, options)) {}

  Module module;
  ModuleCost cost;
};

std::vector<std::string> GroupNames(const ModuleCost& cost) {
  std::vector<std::string> names;
  for (const ModuleCost::Group& group : cost.groups)
    names.push_back(group.name);
  return names;
}

TEST(Quantity, IsExactBeyond64BitsAndStopsAt128) {
  const Quantity big = Quantity(int64_t{1} << 62) * 1000;
  EXPECT_EQ(big.ToString(), "4611686018427387904000");
  EXPECT_EQ(big.ToInt64(), std::nullopt);
  EXPECT_EQ(big / 1000, int64_t{1} << 62);
  EXPECT_EQ(big * big, Quantity::Max());
  EXPECT_EQ(Quantity::Max() + 1, Quantity::Max());
  EXPECT_EQ(Quantity::Max() * 0, 0);
  EXPECT_EQ(Quantity(2) - 3, 0);
}

TEST(Cost, CountsEachKindOfOperation) {
  const struct {
    const char* text;
    int64_t flops;
    int64_t transcendentals;
    int64_t bytes;
  } cases[] = {
      {"f32[8,4] add(x, x)", 32, 0, 384},
      {"bf16[8,4] convert(x)", 32, 0, 192},
      {"f32[8,4] copy(x)", 0, 0, 256},
      {"f32[8,4] tanh(x)", 0, 32, 256},
      {"f32[8,4] rng(s, s), distribution=rng_uniform", 0, 32, 136},
      {"f32[32] bitcast(x)", 0, 0, 0},
      {"f32[4,8]{0,1} transpose(x), dimensions={1,0}", 0, 0, 0},
      {"f32[4,8]{1,0} transpose(x), dimensions={1,0}", 0, 0, 256},
      {"f32[2,4] slice(x), slice={[0:2], [0:4]}", 0, 0, 64},
      {"f32[1,4] dynamic-slice(x, i, i), dynamic_slice_sizes={1,4}", 0, 0, 40},
      {"f32[8,4] dynamic-update-slice(x, f32[1,1] reshape(s), i, i)", 0, 0, 24},
      {"f32[8,8] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={1}",
       512, 0, 512},
      {"f32[8] reduce(x, s), dimensions={1}, to_apply=sum", 24, 0, 164},
      {"f32[7,3] reduce-window(x, s), window={size=2x2}, to_apply=sum", 63, 0,
       216},
      {"f32[8,4] select-and-scatter(x, f32[4,2] broadcast(s), s), "
       "window={size=2x2 stride=2x2}, select=less, scatter=sum",
       32, 0, 328},
      {"f32[8,4] map(x, x), dimensions={0,1}, to_apply=sum", 32, 0, 384},
      {"f32[8,4] sort(x), dimensions={0}, to_apply=less", 160, 0, 256},
      {"(f32[8,3], s32[8,3]) topk(x), k=3", 64, 0, 320},
      {"f32[8,4] all-reduce(x), replica_groups={}, to_apply=sum", 32, 0, 256},
      {"f32[2,4] reduce-scatter(x), replica_groups={{0,1,2,3}}, "
       "dimensions={0}, "
       "to_apply=sum",
       24, 0, 160},
      {"c64[8,3] fft(x), fft_type=RFFT, fft_length={4}", 512, 0, 320},
      {"f32[8,4] copy-done((f32[8,4], f32[8,4], u32[]) copy-start(x))", 0, 0,
       256},
      {"f32[8,4] call(x), to_apply=twice", 64, 0, 768},
      {"f32[8,4] fusion(x), kind=kLoop, calls=twice", 64, 0, 256},
      {"f32[8,4] custom-call(x), custom_call_target=\"Sharding\"", 0, 0, 0},
  };
  for (const auto& [text, flops, transcendentals, bytes] : cases) {
    const Cost total = Costed(Cat("r = ", text)).cost.total;
    EXPECT_EQ(total.flops, flops) << text;
    EXPECT_EQ(total.transcendentals, transcendentals) << text;
    EXPECT_EQ(total.bytes_accessed, bytes) << text;
    EXPECT_FALSE(total.is_lower_bound) << text;
  }
}

TEST(Cost, CountsOnlyWhatAFusionTouchesOfItsParameters) {
  const Costed c("r = f32[8,4] fusion(x, x, i), kind=kLoop, calls=f", R"(
    inner { p = f32[32] parameter(0) q = f32[4] slice(p), slice={[0:4]} }
    f { target = f32[8,4] parameter(0) p = f32[8,4] parameter(1) i = s32[] parameter(2)
        row = f32[4] fusion(f32[32] bitcast(p)), kind=kLoop, calls=inner
        u = f32[8,4] dynamic-update-slice(target, f32[1,4] reshape(row), i, i) })");
  EXPECT_EQ(c.cost.total.bytes_accessed, 16 + 4 + 16);
}

// Its state is a counter, a limit and `x`, which each trip squares.
std::string LoopCallees(std::string_view test, std::string_view next) {
  constexpr std::string_view kHead =
      R"({ p = (s32[], s32[], f32[8,4]) parameter(0)
      n = s32[] get-tuple-element(p), index=0  limit = s32[] get-tuple-element(p), index=1 )";
  return Cat(R"(
    below { a = s32[] parameter(0) b = s32[] parameter(1)
            c = pred[] compare(a, b), direction=LT }
    test )",
             kHead, "t = pred[] ", test, "}\nbody ", kHead, R"(
      v = f32[8,4] get-tuple-element(p), index=2  w = f32[8,4] exponential(v)
      two = s32[] constant(2)  r = (s32[], s32[], f32[8,4]) tuple()",
             next, ", w) }");
}

std::string Loop(int start, int limit, std::string_view config = "") {
  return Cat("t = tuple(s32[] constant(", start, "), s32[] constant(", limit,
             "), x)  loop = while(t), condition=test, body=body", config);
}

TEST(Cost, MultipliesALoopByItsTrips) {
  constexpr std::string_view kUp = "s32[] add(n, two), limit";
  constexpr std::string_view kDown = "s32[] subtract(n, two), limit";
  const struct {
    int start;
    int limit;
    std::string_view test;
    std::string_view next;
    std::optional<int64_t> trips;
  } cases[] = {
      {0, 10, "compare(n, limit), direction=LT", kUp, 5},
      {0, 10, "compare(n, limit), direction=LE", kUp, 6},
      {0, 10, "compare(limit, n), direction=GT", kUp, 5},
      {0, 10, "compare(n, limit), direction=NE", kUp, 5},
      {0, 10, "fusion(n, limit), kind=kLoop, calls=below", kUp, 5},
      {10, 0, "compare(n, limit), direction=GE", kDown, 6},
      {10, 0, "compare(n, limit), direction=LT", kUp, 0},
      {0, 9, "compare(n, limit), direction=NE", kUp, std::nullopt},
      {0, 10, "compare(n, limit), direction=LT", kDown, std::nullopt},
      {0, 2147483647, "compare(n, limit), direction=LT", kUp, std::nullopt},
      {0, 10, "compare(n, limit), direction=LT", "s32[] add(n, two), n",
       std::nullopt},
  };
  for (const auto& [start, limit, test, next, trips] : cases) {
    const Costed c(Loop(start, limit), LoopCallees(test, next));
    EXPECT_EQ(c.cost.total.transcendentals, 32 * trips.value_or(1))
        << test << next;
    // The counter's sum for each trip, and its test once more.
    EXPECT_EQ(c.cost.total.flops, trips ? 2 * *trips + 1 : 2) << test << next;
    EXPECT_EQ(c.cost.total.is_lower_bound, !trips) << test << next;
    EXPECT_EQ(c.cost.gaps.size(), trips ? 0U : 1U) << test << next;
  }
}

TEST(Cost, IsExactBeyond64Bits) {
  const Costed c(
      Loop(
          0, 0,
          R"(, backend_config={"known_trip_count":{"n":"9000000000000000001"}})"),
      LoopCallees("constant(true)", "n, limit"));
  EXPECT_THAT(c.cost.ToJson(),
              HasSubstr(R"("transcendentals":288000000000000000032,)"));
  EXPECT_FALSE(c.cost.total.is_lower_bound);
}

TEST(Cost, CountsASharedCalleeOnceAndSaysWhenTheTotalStops) {
  std::string callees = "c0 { p = f32[8,4] parameter(0) q = negate(p) }\n";
  for (int i = 0; i < 20000; ++i) {
    Append(&callees, "c", i + 1,
           " { p = f32[8,4] parameter(0) o = call(p), to_apply=c", i,
           " q = call(o), to_apply=c", i, " }\n");
  }
  const Costed c("r = call(x), to_apply=c20000", callees);
  EXPECT_EQ(c.cost.total.flops, Quantity::Max());
  EXPECT_TRUE(c.cost.total.is_lower_bound);
  EXPECT_EQ(ComputeCost(*c.module.FindComputation("c50")).flops,
            int64_t{32} << 50);
}

TEST(Cost, HasGroupsThatAddUpToTheTotal) {
  for (const char* by :
       {"opcode", "source", "op-name", "computation", "instruction"}) {
    const Costed c(R"(
        f = f32[8,4] fusion(x), kind=kLoop, calls=twice
        g = f32[8,4] call(f), to_apply=twice
        m = f32[8] reduce(g, s), dimensions={1}, to_apply=sum
        r = f32[8,4] conditional(i, x, x, x), branch_computations={square, grow, twice})",
                   "", {.by = CostGroupingFromName(by)});
    // The conditional takes FLOPs from `twice`, and transcendentals from
    // `grow`.
    EXPECT_EQ(c.cost.total,
              (Cost{64 + 64 + 24 + 64, 0, 32, 256 + 768 + 164 + 768}));
    Cost sum;
    for (const ModuleCost::Group& group : c.cost.groups) sum += group.cost;
    EXPECT_EQ(sum, c.cost.total) << by;
  }
}

constexpr std::string_view kFused = R"(f { p = f32[8,4] parameter(0)
    a = f32[8,4] negate(p)
    d = f32[8,8] dot(a, a), lhs_contracting_dims={1}, rhs_contracting_dims={1},
        metadata={op_name="m/jvp(a/b)/dot" source_file="lib/m.py" source_line=2} })";
constexpr std::string_view kFusion =
    R"(r = f32[8,8] fusion(x), kind=kOutput, calls=f,
    metadata={op_name="m/x;y" source_file="lib/m.py" source_line=1})";

TEST(Cost, GivesWhatIsFusedToItsOwnLineOrElseToTheFusions) {
  const Costed c(kFusion, kFused);
  EXPECT_THAT(GroupNames(c.cost), ElementsAre("lib/m.py:2", "lib/m.py:1"));
  EXPECT_EQ(c.cost.groups[0].cost, (Cost{512, 512, 0, 0}));
  EXPECT_EQ(c.cost.groups[1].cost, (Cost{32, 0, 0, 384}));
  EXPECT_EQ(ComputeCost(c.module.entry().root()), c.cost.total);
  EXPECT_THAT(
      GroupNames(
          Costed(kFusion, kFused, {.by = CostGrouping::kInstruction}).cost),
      ElementsAre("r"));
  EXPECT_THAT(
      GroupNames(Costed(kFusion, kFused,
                        {CostGrouping::kOpcode, CostMetric::kBytesAccessed})
                     .cost),
      ElementsAre("fusion", "negate", "dot"));
}

TEST(Cost, FoldsStacks) {
  const Costed c(kFusion, kFused);
  EXPECT_EQ(ProfileOf(c.module, c.cost).ToFolded(),
            "lib/m.py:1;negate 32\nlib/m.py:2;dot 512\n");
  EXPECT_EQ(ProfileOf(c.module, c.cost, StackKind::kOpName).ToFolded(),
            "m;x,y;negate 32\nm;jvp(a/b);dot;dot 512\n");
}

TEST(Cost, ListsWhatItCannotCount) {
  const Costed c(R"(
      a = f32[8,4] custom-call(x), custom_call_target="mine"
      b = f32[8,4] custom-call(a), custom_call_target="mine"
      c = f32[8,8] custom-call(x, x), custom_call_target="__cublas$gemm"
      d = f32[?] frobnicate()
      e = f32[?] negate(d))");
  std::vector<std::string> gaps;
  for (const ModuleCost::Gap& gap : c.cost.gaps) {
    gaps.push_back(Cat(gap.name, " ", gap.executions.ToString()));
  }
  EXPECT_THAT(gaps, ElementsAre("mine 2", "__cublas$gemm 1", "frobnicate 1",
                                "negate 1"));
  EXPECT_EQ(c.cost.total, (Cost{1, 0, 0, 1024, true}));
  EXPECT_THAT(c.cost.ToString(), HasSubstr("at least"));
}

TEST(Cost, BelievesAKernelsOwnEstimate) {
  for (
      const char* config :
      {R"({"custom_call_config":{"cost_estimate":{"flops":"5","transcendentals":6,"bytes_accessed":"7"}}})",
       R"("{cost_estimate_json = \"{\\22flops\\22: 5, \\22transcendentals\\22: 6, \\22bytes_accessed\\22: 7}\"}")"}) {
    const Costed c(Cat(
        R"(r = f32[8,4] custom-call(x), custom_call_target="k", backend_config=)",
        config));
    EXPECT_EQ(c.cost.total, (Cost{5, 0, 6, 7})) << config;
  }
}

TEST(Cost, DrawsARoofline) {
  const Costed c(R"(a = f32[8,4] negate(x)
      d = f32[8,8] dot(a, a), lhs_contracting_dims={1}, rhs_contracting_dims={1})",
                 "", {.peak_flops = 64, .bandwidth = 128});
  const ModuleCost::Roofline roofline =
      c.cost.roofline.value_or(ModuleCost::Roofline());
  EXPECT_EQ(roofline.seconds, 8 + 2);
  EXPECT_EQ(roofline.memory_bound_seconds, 2);
  ASSERT_EQ(roofline.kernels.size(), 2U);
  EXPECT_FALSE(roofline.kernels[0].is_memory_bound);
  EXPECT_EQ(roofline.kernels[1].instruction.name(), "a");
}

}  // namespace
}  // namespace hlo::cost_test
