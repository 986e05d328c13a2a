#include "hlo/analysis/memory/memory.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::memory_test {
namespace {

using internal::Append;
using internal::Cat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

// `flip` cannot work in place, `bump` can, and `poke` must.
constexpr std::string_view kCallees = R"(
  flip { p = u8[100] parameter(0) q = reverse(p), dimensions={0} }
  bump { p = u8[100] parameter(0) q = add(p, p) }
  poke { p = u8[100] parameter(0)
         q = u8[100] dynamic-update-slice(p, u8[1] constant({1}), s32[] constant(0)) }
  same { p = u8[100] parameter(0) }
  bulge { p = u8[100] parameter(0) wide = u8[10,100] broadcast(p), dimensions={1}
          q = u8[100] custom-call(wide), custom_call_target="" }
)";
constexpr std::string_view kDonated = ", input_output_alias={ {}: (0, {}) }";

// The entry has `x`, of 100 bytes, and then `body`.
Module Scheduled(std::string_view body, std::string_view header = "",
                 std::string_view callees = "") {
  return ParseModule(Cat("HloModule m, is_scheduled=true", header, kCallees,
                         callees, "ENTRY e { x = u8[100] parameter(0)\n", body,
                         "\n}"))
      .value();
}

struct Estimated {
  explicit Estimated(std::string_view body, std::string_view header = "",
                     std::string_view callees = "")
      : module(Scheduled(body, header, callees)),
        memory(ComputeMemory(module).value()) {
    for (const MemoryUse::Space& space : memory.spaces) {
      EXPECT_GE(space.temporary_bytes, 0);
      int64_t live = 0;
      for (const auto& buffer : memory.LiveAt(space.peak_step, space.id))
        live += buffer.bytes;
      EXPECT_EQ(live, space.peak_bytes);
    }
  }

  int64_t peak() const { return memory.spaces[0].peak_bytes; }
  std::vector<std::string> LiveAt(std::string_view name) const {
    std::vector<std::string> names;
    for (const auto& buffer : memory.LiveAt(
             memory.StepOf(module.FindInstruction(name).value()).value())) {
      names.emplace_back(buffer.instruction.name());
    }
    return names;
  }

  Module module;
  MemoryUse memory;
};

TEST(Memory, KeepsABufferFromItsInstructionToItsLastUse) {
  const Estimated e(R"(
      a = u8[200] concatenate(x, x), dimensions={0}
      t = tuple(a)
      g = u8[200] get-tuple-element(t), index=0
      b = u8[2,100] bitcast(g)
      c = u8[1,100] slice(b), slice={[0:1], [0:100]}
      d = u8[1,10] slice(c), slice={[0:1], [0:10]})");
  const MemoryUse::Space& main = e.memory.spaces[0];
  EXPECT_THAT(main.live_bytes, ElementsAre(100, 300, 300, 300, 300, 400, 210));
  EXPECT_EQ(e.memory.schedule[main.peak_step].name(), "c");
  EXPECT_EQ(main.argument_bytes, 100);
  EXPECT_EQ(main.output_bytes, 10);
  EXPECT_EQ(main.temporary_bytes, 290);
  EXPECT_THAT(e.LiveAt("d"), ElementsAre("x", "c", "d"));
}

TEST(Memory, WritesOverAnOperandOnlyIfThatIsSafe) {
  const struct {
    const char* text;
    bool is_in_place;
  } cases[] = {
      {"not(x)", true},
      {"copy(x)", false},
      {"reverse(x), dimensions={0}", false},
      {"fusion(x), kind=kLoop, calls=bump", true},
      {"fusion(x), kind=kLoop, calls=flip", false},
      {"fusion(x), kind=kLoop, calls=poke", true},
      {"fusion(x, x), kind=kLoop, calls=mixed", false},
      {"call(x), to_apply=poke", true},
      {"conditional(pred[] constant(true), x, x), true_computation=poke, "
       "false_computation=same",
       true},
      {"custom-call(x), custom_call_target=\"\"", false},
      {"custom-call(x), custom_call_target=\"\", "
       "output_to_operand_aliasing={{}: (0, {})}",
       true},
      {"custom-call(x), custom_call_target=\"Sharding\"", true},
      {"bitcast(x)  s = ((u8[100]), u8[100]) async-start(r), calls=poke  d = "
       "u8[100] async-done(s)",
       true},
      {"bitcast(x)  s = ((u8[100]), u8[100]) async-start(r), calls=flip  d = "
       "u8[100] async-done(s)",
       false},
  };
  constexpr std::string_view kMixed = R"(mixed { p = u8[100] parameter(0)
      q = u8[100] parameter(1) f = reverse(q), dimensions={0}  r = add(p, f) })";
  for (const auto& [text, is_in_place] : cases) {
    const std::string root = Cat("r = u8[100] ", text);
    EXPECT_EQ(Estimated(root, kDonated, kMixed).peak(), is_in_place ? 100 : 200)
        << text;
    EXPECT_EQ(Estimated(root, "", kMixed).peak(), 200) << text;
  }
}

TEST(Memory, GivesEachOutputABufferAndConstantsNone) {
  const Estimated e(
      "a = not(x)  c = u8[7] constant({...})  r = tuple(x, a, a, c)");
  EXPECT_EQ(e.peak(), 407);
  EXPECT_EQ(e.memory.spaces[0].output_bytes, 307);
  EXPECT_EQ(e.memory.constant_bytes, 7);
}

TEST(Memory, SharesALoopsStateAndLooksIntoItsBody) {
  const Estimated e(R"(
      a = not(x)
      loop = while((u8[100], u8[100]) tuple(a, x)), condition=test, body=body
      r = u8[100] get-tuple-element(loop), index=0)",
                    "", R"(
    test { s = (u8[100], u8[100]) parameter(0) t = pred[] constant(true) }
    body { s = (u8[100], u8[100]) parameter(0)
           old = u8[100] get-tuple-element(s), index=0
           kept = u8[100] get-tuple-element(s), index=1
           big = u8[10,100] broadcast(old), dimensions={1}
           bigger = u8[2,10,100] broadcast(big), dimensions={1,2}
           new = u8[100] custom-call(bigger), custom_call_target=""
           n = tuple(new, kept) })");
  EXPECT_EQ(e.peak(), 3100);
  EXPECT_EQ(e.memory.schedule[e.memory.spaces[0].peak_step].name(), "bigger");
  EXPECT_THAT(e.LiveAt("big"), UnorderedElementsAre("x", "new", "big"));
  EXPECT_THAT(e.LiveAt("r"), UnorderedElementsAre("x", "new"));
}

TEST(Memory, CountsOneBranchAtATime) {
  EXPECT_EQ(Estimated("r = conditional(s32[] constant(0), x, x, x), "
                      "branch_computations={bulge, flip, bulge}")
                .peak(),
            1200);
}

TEST(Memory, ListsASharedCalleeWhereMemoryIsFullest) {
  const Estimated e(R"(a = call(x), to_apply=bulge
                       b = call(a), to_apply=bulge
                       c = u8[100] custom-call(b), custom_call_target=""
                       d = call(x), to_apply=bulge)");
  EXPECT_EQ(e.peak(), 1300);
  EXPECT_THAT(e.LiveAt("wide"), UnorderedElementsAre("x", "q", "wide"));
}

TEST(Memory, KeepsAnAsyncOperandUntilItsDone) {
  for (const char* pair :
       {"s = (u8[100], u8[100], u32[]) copy-start(a)  m = not(x)  d = u8[100] "
        "copy-done(s)",
        "s = (u8[100], u8[100]) all-gather-start(a), dimensions={0}  m = not(x)"
        "  d = u8[100] all-gather-done(s)"}) {
    const Estimated e(
        Cat("a = not(x) ", pair, " r = u8[1] slice(d), slice={[0:1]}"));
    EXPECT_THAT(e.LiveAt("m"), ::testing::IsSupersetOf({"a", "s", "m"}))
        << pair;
    EXPECT_THAT(e.LiveAt("r"), UnorderedElementsAre("x", "s", "r")) << pair;
  }
}

TEST(Memory, HasAPeakForEachSpaceWithItsPadding) {
  const Estimated e(R"(h = u8[100]{0:S(5)} copy(x)
                       v = u8[100]{0:T(128)S(1)} copy(h)
                       r = u8[100] copy(v))");
  ASSERT_EQ(e.memory.spaces.size(), 3U);
  EXPECT_EQ(e.peak(), 200);
  EXPECT_EQ(e.memory.spaces[1].peak_bytes, 128);
  EXPECT_EQ(e.memory.spaces[2].id, 5);
  EXPECT_EQ(
      e.memory.LiveAt(e.memory.spaces[1].peak_step, 1).at(0).padding_bytes, 28);
  EXPECT_EQ(e.memory.ViewOf(2, std::nullopt).status().code(),
            absl::StatusCode::kNotFound);
}

TEST(Memory, SaysWhatDonatingWouldSave) {
  constexpr std::string_view kBody =
      "y = (u8[7], u8[100]) parameter(1)  r = tuple(u8[100] not(x))";
  const Estimated e(kBody);
  ASSERT_EQ(e.memory.donations.size(), 1U);
  EXPECT_EQ(e.memory.donations[0].parameter.name(), "x");
  EXPECT_EQ(e.memory.donation_saving_bytes, 100);
  for (const char* header : {", input_output_alias={ {0}: (0, {}) }",
                             ", buffer_donor={ (0, {}) }"}) {
    const Estimated donated(kBody, header);
    EXPECT_EQ(donated.peak(), e.peak() - 100) << header;
    EXPECT_EQ(donated.memory.spaces[0].aliased_bytes, 100) << header;
    EXPECT_TRUE(donated.memory.donations.empty()) << header;
  }
}

TEST(Memory, SaysThatAnUnscheduledModuleGivesARoughEstimate) {
  const Module module =
      ParseModule("ENTRY e { x = f32[?] parameter(0) }").value();
  const std::string text = ComputeMemory(module)->ToString();
  EXPECT_THAT(text, HasSubstr("rough estimate"));
  EXPECT_THAT(text, HasSubstr("unknown size"));
}

TEST(Memory, PlansASharedCalleeOnce) {
  std::string callees = "c0 { p = u8[100] parameter(0) q = not(p) }\n";
  for (int i = 0; i < 20000; ++i) {
    Append(&callees, "c", i + 1,
           " { p = u8[100] parameter(0) o = call(p), to_apply=c", i,
           " q = call(o), to_apply=c", i, " }\n");
  }
  EXPECT_EQ(Estimated("r = call(x), to_apply=c20000", "", callees).peak(),
            100 * 20002);
}

TEST(Memory, TakesShapesThatDisagree) {
  EXPECT_GT(Estimated(R"(
      a = (u8[1], u8[2]) get-tuple-element(x), index=3
      b = u8[5] tuple(a, x)
      c = (u8[1], u8[1]) call(a, b), to_apply=poke
      d = u8[3] while(c), condition=flip, body=poke
      e = (u8[1], u8[1]) copy-done(d)
      f = u8[9] fusion(e, e), kind=kLoop, calls=poke
      g = () conditional(s32[] constant(0), a, f), branch_computations={same, poke})",
                      ", input_output_alias={ {4}: (7, {2}) }")
                .peak(),
            100);
}

TEST(Memory, RefusesWhatExceedsItsLimits) {
  std::string spaces;
  std::string tuples = "t0 = tuple(x)\n";
  for (size_t i = 0; i < 22; ++i) {
    Append(&spaces, "s", i, " = u8[100]{0:S(", i, ")} copy(x)\n");
    Append(&tuples, "t", i + 1, " = tuple(t", i, ", t", i, ")\n");
  }
  const std::string huge =
      R"(a = u8[4611686018427387904] iota(), iota_dimension=0
                              b = copy(a))";
  for (const std::string& body : {spaces, tuples, huge}) {
    EXPECT_EQ(ComputeMemory(Scheduled(body)).status().code(),
              absl::StatusCode::kResourceExhausted)
        << body;
  }
}

}  // namespace
}  // namespace hlo::memory_test
