#include "hlo/passes/upgrade.h"

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/base/diagnostic.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace {

struct UpgradeCase {
  const char* old;
  // Written by hand. XLA's verifier accepts each. A comment gives what XLA on
  // a CPU computes, both for this and for the upgraded module.
  const char* modern;
};

constexpr UpgradeCase kUpgradeCases[] = {
    // {{22, 44, 66}, {28, 50, 72}}
    {R"(e {
      a = f32[2,3] constant({{1, 2, 3}, {4, 5, 6}})
      row = f32[1,3] constant({{10, 20, 30}})
      s = f32[] constant(2)
      x = f32[2,3] add(a, row)
      ROOT r = f32[2,3] multiply(s, x) })",
     R"(e {
      a = f32[2,3] constant({{1, 2, 3}, {4, 5, 6}})
      row = f32[1,3] constant({{10, 20, 30}})
      s = f32[] constant(2)
      flat = f32[3] reshape(row)
      rows = f32[2,3] broadcast(flat), dimensions={1}
      all = f32[2,3] broadcast(s), dimensions={}
      x = f32[2,3] add(a, rows)
      ROOT r = f32[2,3] multiply(all, x) })"},
    // {{2, 2}, {4, 4}}
    {R"(e {
      p = pred[] constant(false)
      a = s32[2,1] constant({{1}, {5}})
      two = s32[] constant(2)
      four = s32[] constant(4)
      b = s32[2,2] broadcast-dim-one(a)
      c = s32[2,2] clamp(two, b, four)
      ROOT r = s32[2,2] select(p, b, c) })",
     R"(e {
      p = pred[] constant(false)
      a = s32[2,1] constant({{1}, {5}})
      two = s32[] constant(2)
      four = s32[] constant(4)
      flat = s32[2] reshape(a)
      b = s32[2,2] broadcast(flat), dimensions={0}
      twos = s32[2,2] broadcast(two), dimensions={}
      fours = s32[2,2] broadcast(four), dimensions={}
      c = s32[2,2] clamp(twos, b, fours)
      ps = pred[2,2] broadcast(p), dimensions={}
      ROOT r = s32[2,2] select(ps, b, c) })"},
    // ({3, 4}, (8))
    {R"(e {
      p = pred[] constant(false)
      a = tuple(f32[2] constant({1, 2}), (s32[]) tuple(s32[] constant(7)))
      b = tuple(f32[2] constant({3, 4}), (s32[]) tuple(s32[] constant(8)))
      ROOT r = (f32[2], (s32[])) tuple-select(p, a, b) })",
     R"(e {
      p = pred[] constant(false)
      a = tuple(f32[2] constant({1, 2}), (s32[]) tuple(s32[] constant(7)))
      b = tuple(f32[2] constant({3, 4}), (s32[]) tuple(s32[] constant(8)))
      a0 = f32[2] get-tuple-element(a), index=0
      b0 = f32[2] get-tuple-element(b), index=0
      ps = pred[2] broadcast(p), dimensions={}
      r0 = f32[2] select(ps, a0, b0)
      a1 = (s32[]) get-tuple-element(a), index=1
      b1 = (s32[]) get-tuple-element(b), index=1
      a10 = s32[] get-tuple-element(a1), index=0
      b10 = s32[] get-tuple-element(b1), index=0
      r10 = s32[] select(p, a10, b10)
      r1 = (s32[]) tuple(r10)
      ROOT r = (f32[2], (s32[])) tuple(r0, r1) })"},
    // ({-inf, 1, 3, nan}, {3, 2, 0, 1})
    {R"(e {
      k = f32[4] constant({3, nan, 1, -inf})
      v = s32[4] constant({0, 1, 2, 3})
      ROOT r = (f32[4], s32[4]) sort(k, v) })",
     R"(less {
      a = f32[] parameter(0)
      b = f32[] parameter(1)
      c = s32[] parameter(2)
      d = s32[] parameter(3)
      ROOT lt = pred[] compare(a, b), direction=LT, type=TOTALORDER }
     e {
      k = f32[4] constant({3, nan, 1, -inf})
      v = s32[4] constant({0, 1, 2, 3})
      ROOT r = (f32[4], s32[4]) sort(k, v), dimensions={0}, to_apply=less })"},
    // {{5, 6}}
    {R"(e {
      a = s32[2,3] constant({{1, 2, 3}, {4, 5, 6}})
      i = s32[2] constant({1, 1})
      ROOT r = s32[1,2] dynamic-slice(a, i), dynamic_slice_sizes={1,2} })",
     R"(e {
      a = s32[2,3] constant({{1, 2, 3}, {4, 5, 6}})
      i = s32[2] constant({1, 1})
      row = s32[1] slice(i), slice={[0:1]}
      column = s32[1] slice(i), slice={[1:2]}
      i0 = s32[] reshape(row)
      i1 = s32[] reshape(column)
      ROOT r = s32[1,2] dynamic-slice(a, i0, i1), dynamic_slice_sizes={1,2} })"},
    // ({1, 2}, 3)
    {R"(e {
      a = f32[2] constant({1, 2})
      b = s32[] constant(3)
      ROOT r = (f32[2], s32[]) cross-replica-sum(a, b) })",
     R"(f { u = f32[] parameter(0)  v = f32[] parameter(1)  w = f32[] add(u, v) }
     s { u = s32[] parameter(0)  v = s32[] parameter(1)  w = s32[] add(u, v) }
     e {
      a = f32[2] constant({1, 2})
      b = s32[] constant(3)
      x = f32[2] all-reduce(a), to_apply=f
      y = s32[] all-reduce(b), to_apply=s
      ROOT r = (f32[2], s32[]) tuple(x, y) })"},
    {R"(e {
      in = f32[4] infeed(), sharding={devices=[2]0,1}
      ROOT out = () outfeed(in), outfeed_config="c" })",
     R"(e {
      t = token[] after-all()
      in = (f32[4], token[]) infeed(t), sharding={{devices=[2]0,1}, {replicated}}
      data = f32[4] get-tuple-element(in), index=0
      u = token[] after-all()
      out = token[] outfeed(data, u), outfeed_config="c"
      ROOT r = () tuple(), control-predecessors={out} })"},
    {R"(e {
      in = (f32[], u32[]) recv(), channel_id=1
      ROOT a = f32[] recv-done(in), channel_id=1
      out = (f32[], u32[]) send(a), channel_id=2, control-predecessors={in}
      sent = () send-done(out), channel_id=2 })",
     R"(e {
      t = token[] after-all()
      in = (f32[], u32[], token[]) recv(t), channel_id=1
      a = (f32[], token[]) recv-done(in), channel_id=1
      ROOT data = f32[] get-tuple-element(a), index=0
      u = token[] after-all()
      out = (f32[], u32[], token[]) send(data, u), channel_id=2,
          control-predecessors={in}
      sent = token[] send-done(out), channel_id=2 })"},
    {R"(f { u = f32[] parameter(0)  v = f32[] parameter(1)  w = f32[] add(u, v) }
     e {
      a = f32[2] parameter(0)
      b = (f32[2]{0:S(1)}, u32[]) copy-start(a)
      c = f32[2]{0:S(1)} copy-done(b)
      d = (f32[2], f32[2]) all-reduce-start(c), to_apply=f
      ROOT r = f32[2] all-reduce-done(d) })",
     R"(f { u = f32[] parameter(0)  v = f32[] parameter(1)  w = f32[] add(u, v) }
     e {
      a = f32[2] parameter(0)
      b = (f32[2]{0:S(1)}, f32[2], u32[]) copy-start(a)
      c = f32[2]{0:S(1)} copy-done(b)
      d = f32[2] all-reduce-start(c), to_apply=f
      ROOT r = f32[2] all-reduce-done(d) })"},
    {R"(e {
      a = f32[4] custom-call(), custom_call_target="t", operation_queue_id=0,
          api_version=API_VERSION_UNSPECIFIED, metadata={future=1}
      b = f32[4] all-to-all(a), dimensions={0},
          replica_groups=mesh['x'=2,'y'=1] {'y'}
      ROOT r = (f32[1], s32[1]) topk(b), k=1, is_stable=false })",
     R"(e {
      a = f32[4] custom-call(), custom_call_target="t"
      b = f32[4] all-to-all(a), dimensions={0}, replica_groups={{0},{1}}
      ROOT r = (f32[1], s32[1]) topk(b), k=1 })"},
};

void ExpectUpgrades(const UpgradeCase& test) {
  SCOPED_TRACE(test.old);
  const absl::StatusOr<Module> original = ParseModule(test.old);
  absl::StatusOr<Module> module = ParseModule(test.old);
  const absl::StatusOr<Module> modern = ParseModule(test.modern);
  ASSERT_TRUE(module.ok() && modern.ok()) << module.status() << modern.status();
  EXPECT_EQ(Upgrade(*module).ToStatus(), absl::OkStatus());

  const absl::StatusOr<Module> read =
      ParseModule(Print(*module), {.strict = true});
  ASSERT_TRUE(read.ok()) << read.status();
  EXPECT_EQ(Diff(*modern, *read).ToString(), "");
  for (const Instruction instruction : original->entry().instructions()) {
    EXPECT_TRUE(read->FindInstruction(instruction.name())) << instruction;
  }
}

TEST(Upgrade, GivesTheModuleWrittenTheModernWay) {
  for (const UpgradeCase& test : kUpgradeCases) ExpectUpgrades(test);
}

TEST(Upgrade, LeavesAModernModuleAlone) {
  for (const UpgradeCase& test : kUpgradeCases) {
    absl::StatusOr<Module> module = ParseModule(test.modern);
    ASSERT_TRUE(module.ok()) << module.status();
    const std::string before = Print(*module, {.keep_order = true});
    EXPECT_TRUE(Upgrade(*module).empty());
    EXPECT_EQ(Print(*module, {.keep_order = true}), before);
  }
}

TEST(Upgrade, NamesWhatItCannotUpgradeAndLeavesIt) {
  const char* const cases[][2] = {
      {"() trace(a)", "nothing for 'trace'"},
      {"f32[2,3] negate(a), operation_queue_id=1", "'operation_queue_id=1'"},
      {"f32[2,3]{1,0:D(D,C)} negate(a)", "no layout like"},
      {"f32[2,3] sort(a)", "which dimension"},
      {"f32[4,3] add(a, a)", "f32[2,3] cannot be broadcast to f32[4,3]"},
      {"(f32[2,3]) tuple-select(a, a, a)", "needs a pred[]"},
      {"f32[2,3] broadcast-dim-one()", "needs 1 operand"},
      {"(f32[2,3], u32[]) send(a), channel_id=1", "not only its -done"},
      {"f32[2,3] collective-broadcast(a, a), has_dynamic_root=true",
       "'has_dynamic_root'"},
  };
  for (const auto& [text, reason] : cases) {
    absl::StatusOr<Module> module = ParseModule(
        absl::StrCat("e {\n  a = f32[2,3] parameter(0)\n  x = ", text, "\n}"));
    ASSERT_TRUE(module.ok()) << module.status();
    const std::string before = Print(*module);
    const std::string errors = Upgrade(*module).ToString();
    EXPECT_NE(errors.find(":3:3: error: cannot upgrade 'x': "),
              std::string::npos)
        << errors;
    EXPECT_NE(errors.find(reason), std::string::npos) << errors;
    EXPECT_EQ(Print(*module), before);
  }
}

}  // namespace
}  // namespace hlo
