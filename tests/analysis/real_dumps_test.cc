// The rules of cost, memory and collectives that real dumps showed a need for.

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo::real_dumps_test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The entry has the parameter `x`, of 4096 bytes, and then `body`.
Module ModuleOf(const std::string& header, const std::string& body,
                const std::string& callees = "") {
  return ParseModule(
             absl::StrCat("HloModule m", header, R"(
sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }
less { d = f32[] parameter(0) e = f32[] parameter(1) f = compare(d, e), direction=LT }
)",
                          callees,
                          "\nENTRY main {\nx = f32[32,32] parameter(0)\n", body,
                          "\n}"))
      .value();
}

constexpr char kScheduled[] = ", is_scheduled=true";

int64_t PeakOf(const Module& module) {
  return ComputeMemory(module)->spaces[0].peak_bytes;
}

TEST(MemoryInPlace, CollectivesAndSortsOverwriteWhatDies) {
  for (const char* last : {"s = f32[32,32] all-reduce-start(y), to_apply=sum z "
                           "= f32[32,32] all-reduce-done(s)",
                           "z = f32[32,32] all-reduce(y), to_apply=sum",
                           "z = sort(y), dimensions={0}, to_apply=less",
                           "z = f32[32,32] triangular-solve(x, y)"}) {
    EXPECT_EQ(PeakOf(ModuleOf(kScheduled, absl::StrCat("y = abs(x) ", last))),
              2 * 4096)
        << last;
  }
  EXPECT_EQ(PeakOf(ModuleOf(kScheduled,
                            "y = abs(x) z = sort(y), dimensions={0}, "
                            "to_apply=less t = tuple(y, z)")),
            3 * 4096);
}

TEST(MemoryInPlace, ACalleeOverwritesOnlyAnArgumentThatDies) {
  const std::string callee =
      "inner { p = f32[32,32] parameter(0) q = negate(p) }";
  const std::string call = "y = abs(x) z = f32[32,32] call(y), to_apply=inner ";
  EXPECT_EQ(PeakOf(ModuleOf(kScheduled, call, callee)), 2 * 4096);
  EXPECT_EQ(
      PeakOf(ModuleOf(kScheduled,
                      call + "w = f32[32,32] call(z), to_apply=inner", callee)),
      2 * 4096);
  EXPECT_EQ(PeakOf(ModuleOf(kScheduled, call + "t = tuple(y, z)", callee)),
            3 * 4096);
}

// The loop stacks `$value` eight times.
constexpr char kSavingLoop[] = R"(
test { s = (s32[], f32[32,32], f32[8,32,32]) parameter(0) i = get-tuple-element(s), index=0
       n = s32[] constant(8) more = compare(i, n), direction=LT }
trip { s = (s32[], f32[32,32], f32[8,32,32]) parameter(0) i = get-tuple-element(s), index=0
       h = get-tuple-element(s), index=1 stack = get-tuple-element(s), index=2
       made = tanh(h), metadata={source_file="f.py" source_line=3}
       offloaded = f32[32,32] custom-call(made), custom_call_target="MoveToHost"
       row = f32[1,32,32] reshape($value), metadata={source_file="f.py" source_line=9}
       zero = s32[] constant(0) one = s32[] constant(1) j = add(i, one)
       saved = f32[8,32,32] dynamic-update-slice(stack, row, i, zero, zero), metadata={source_file="f.py" source_line=$line}
       ROOT next = tuple(j, made, saved) })";

Module SavingLoop(const char* value, const char* line) {
  return ModuleOf(
      "", R"(
      start = s32[] constant(0) blank = f32[] constant(0)
      empty = f32[8,32,32] broadcast(blank), dimensions={} state = tuple(start, x, empty)
      loop = while(state), condition=test, body=trip, metadata={source_file="f.py" source_line=9}
      all = get-tuple-element(loop), index=2
      first = f32[1,32,32] slice(all), slice={[0:1],[0:32],[0:32]}
      back = f32[1,32,32] custom-call(first), custom_call_target="MoveToDevice")",
      absl::StrReplaceAll(kSavingLoop, {{"$value", value}, {"$line", line}}));
}

TEST(SavedValues, AreBlamedOnTheLineThatMadeThem) {
  const auto blame = [](const char* value, const char* line) {
    const std::string json = ComputeMemory(SavingLoop(value, line))->ToJson(1);
    return json.substr(json.find("\"buffers\""), 100);
  };
  EXPECT_THAT(blame("made", "9"), HasSubstr("f.py:3"));
  EXPECT_THAT(blame("h", "9"),
              HasSubstr("f.py:3"));  // The trip before made it.
  EXPECT_THAT(blame("made", "5"),
              HasSubstr("f.py:5"));  // The user wrote the update.
}

TEST(SavedValues, AreFollowedThroughAnInnerLoop) {
  const std::string outer = R"(
go_on { s = (f32[32,32], f32[2,8,32,32]) parameter(0) yes = pred[] constant(true) }
outer { s = (f32[32,32], f32[2,8,32,32]) parameter(0) h = get-tuple-element(s), index=0
        stacks = get-tuple-element(s), index=1 o = s32[] constant(0) blank = f32[8,32,32] constant({...})
        state = tuple(o, h, blank)
        inner = while(state), condition=test, body=trip, metadata={source_file="f.py" source_line=9}
        all = get-tuple-element(inner), index=2, metadata={source_file="f.py" source_line=9}
        one = f32[1,8,32,32] reshape(all)
        stacked = f32[2,8,32,32] dynamic-update-slice(stacks, one, o, o, o, o),
            metadata={op_name="jit(dynamic_update_index_in_dim)/x" source_file="f.py" source_line=77}
        ROOT next = tuple(h, stacked) })";
  const Module module = ModuleOf(
      "", R"(
      e = f32[2,8,32,32] parameter(1) t = tuple(x, e)
      loop = while(t), condition=go_on, body=outer, metadata={source_file="f.py" source_line=12})",
      absl::StrReplaceAll(kSavingLoop, {{"$value", "made"}, {"$line", "9"}}) +
          outer);
  const auto found = FindInstructions(module, {.source = "f.py:3"});
  EXPECT_EQ(found.at(found.size() - 1).instruction.name(), "stacked");
}

TEST(Offloading, KeepsWhatMoveToHostFeedsOutOfMainMemory) {
  const Module module = SavingLoop("offloaded", "9");
  const MemoryUse memory = ComputeMemory(module).value();
  EXPECT_LT(memory.spaces[0].peak_bytes, 4 * 4096);
  EXPECT_EQ(memory.spaces.at(1).id, 5);
  EXPECT_GE(memory.spaces[1].peak_bytes, 8 * 4096);
  EXPECT_GE(PeakOf(SavingLoop("made", "9")), 9 * 4096);
}

TEST(ShardMap, CountsOnceForEachShard) {
  const std::string callee =
      "body { p = f32[32,32] parameter(0) q = negate(p) }";
  const std::string call =
      R"(l = f32[32,32] custom-call(x), custom_call_target="SPMDFullToShardShape" c = f32[32,32] call(l), to_apply=body )";
  const Module shardy = ModuleOf(
      R"(, frontend_attributes={xla.sdy.meshes={mesh = #sdy.mesh<["a"=2, "b"=3]>}})",
      call +
          R"(g = f32[96,32] custom-call(c), custom_call_target="xla.sdy.LocalToGlobalShape", frontend_attributes={xla.sdy.manual_axes="#sdy<manual_axes{\"b\"}>"})",
      callee);
  EXPECT_EQ(ComputeCost(shardy).total.flops, 3 * 1024);
  EXPECT_GE(PeakOf(shardy), 4 * 4096);
  EXPECT_EQ(ComputeCost(shardy).groups.at(0).cost.flops, 3 * 1024);
  const std::string end =
      R"(g = f32[128,32] custom-call(c), custom_call_target="SPMDShardToFullShape")";
  EXPECT_EQ(ComputeCost(ModuleOf(", num_partitions=4", call + end, callee))
                .total.flops,
            4 * 1024);
  EXPECT_TRUE(
      ComputeCost(ModuleOf("", call + end, callee)).total.is_lower_bound);
  EXPECT_TRUE(
      ComputeCost(ModuleOf(", num_partitions=4", "c = negate(x) " + end))
          .total.is_lower_bound);
}

TEST(ShardMap, TakesNoLastCallOfAnInlinedBodyForTheBody) {
  const Module module =
      ModuleOf(", num_partitions=4", R"(
      l = f32[32,32] custom-call(x), custom_call_target="SPMDFullToShardShape"
      y = abs(l) c = f32[32,32] call(y), to_apply=last
      g = f32[128,32] custom-call(c), custom_call_target="SPMDShardToFullShape")",
               "last { p = f32[32,32] parameter(0) q = negate(p) }");
  EXPECT_TRUE(ComputeCost(module).total.is_lower_bound);
}

TEST(LibraryCalls, CountAsTheirOpcodesOrAsTheTextbookSays) {
  const auto flops = [](const std::string& call) {
    const Cost cost =
        ComputeCost(
            ModuleOf("", "k = s32[] constant(1) t = f32[32] parameter(1) r = " +
                             call))
            .total;
    return cost.is_lower_bound ? 0 : cost.flops;
  };
  const auto target = [&](const char* operands, const char* name) {
    return flops(absl::StrCat("(f32[32,32], s32[]) custom-call(", operands,
                              "), custom_call_target=\"", name, "\""));
  };
  EXPECT_EQ(target("k, x, x", "blas_strsm"),
            flops("f32[32,32] triangular-solve(x, x)"));
  EXPECT_EQ(target("x", "cusolver_potrf_ffi"), flops("cholesky(x)"));
  EXPECT_EQ(target("x", "lapack_sgetrf_ffi"), 2 * 32 * 32 * 32 / 3);
  EXPECT_EQ(target("x", "lapack_sgeqrf_ffi"), 2 * (2 * 32 * 32 * 32 / 3));
  EXPECT_EQ(target("x, t", "cusolver_orgqr"), target("x", "cusolver_geqrf"));
  EXPECT_EQ(target("x", "lapack_ssyevd_ffi"), 0);
  EXPECT_EQ(
      flops(
          R"(f32[32,32] custom-call(x, x), custom_call_target="__cublas$gemm", backend_config={"gemmBackendConfig":{"dotDimensionNumbers":{"lhsContractingDimensions":[1],"rhsContractingDimensions":[0]}}})"),
      2 * 32 * 32 * 32);
  const std::string attention =
      R"(_ffi", backend_config={attn_heads = 2 : i64, input_batch = 3 : i64, kv_max_seqlen = 5 : i64, q_max_seqlen = 7 : i64, qk_head_dim = 11 : i64, v_head_dim = 13 : i64})";
  const std::string call =
      R"(f32[32,32] custom-call(x, x), custom_call_target="te_fused_attn_)";
  EXPECT_EQ(flops(call + "forward" + attention), 2 * 6 * 35 * 24);
  EXPECT_EQ(flops(call + "backward" + attention), 4 * 6 * 35 * 24);
}

TEST(Conventions, AreNamedWhereTheyBearOnTheTotal) {
  const auto text = [](const std::string& body) {
    return ComputeCost(ModuleOf("", body)).ToString();
  };
  EXPECT_THAT(text("z = complex(x, x) r = dot(z, z), lhs_contracting_dims={1}, "
                   "rhs_contracting_dims={0}"),
              HasSubstr("complex products"));
  EXPECT_THAT(text("o = f32[] constant(0) r = reduce-window(x, o), "
                   "window={size=1x32 pad=0_0x31_0}, to_apply=sum"),
              HasSubstr("cumulative sums"));
  EXPECT_THAT(text("i = f32[1,32,32] reshape(x) k = f32[3,32,1] parameter(1) r "
                   "= convolution(i, k), window={size=3 pad=1_1}, "
                   "dim_labels=b0f_0io->b0f"),
              HasSubstr("padding is not counted"));
  EXPECT_THAT(ComputeCost(ModuleOf("", "r = abs(x)")).conventions,
              ElementsAre());
}

TEST(WhatIsMissing, MakesABoundAndNoExactZero) {
  for (const char* text :
       {"r = f32[8] call(f32[8] x), to_apply=lost", "r = f32[8] abs(x)"}) {
    const Module module = ParseModule(text).value();
    EXPECT_TRUE(ComputeCost(module).total.is_lower_bound) << text;
    EXPECT_EQ(ComputeCost(module).gaps.size(), 1) << text;
    EXPECT_TRUE(ComputeMemory(module)->is_incomplete) << text;
    EXPECT_TRUE(ComputeCommunication(module)->total.is_lower_bound) << text;
  }
  const Module dot =
      ParseModule("r = f32[8,8] dot(f32[8,8] a, f32[8,8] b)").value();
  EXPECT_TRUE(ComputeCost(dot).total.is_lower_bound);
  const Module lowered = ModuleOf(
      "", "y = f32[8] parameter(1), sharding={devices=[2]<=[2]} r = abs(y)");
  EXPECT_THAT(ComputeCommunication(lowered)->ToString(),
              HasSubstr("yet to come"));
}

Communication::Total TotalOf(const Module& module,
                             const CommunicationOptions& options = {}) {
  return ComputeCommunication(module, options)->total;
}

TEST(Traffic, SpansAllPartitionsHoweverManyThoseAre) {
  const std::string body =
      "r = f32[32,32] all-reduce(x), channel_id=1, replica_groups={{0}}, "
      "to_apply=sum";
  EXPECT_TRUE(TotalOf(ModuleOf("", body)).is_lower_bound);
  EXPECT_EQ(TotalOf(ModuleOf("", body)).wire_bytes, 4096);
  EXPECT_EQ(
      TotalOf(ModuleOf("", body), {ParseMeshAxes("a=4").value()}).wire_bytes,
      6144);
  EXPECT_EQ(TotalOf(ModuleOf(", num_partitions=4", body)).wire_bytes, 6144);
}

TEST(Traffic, TakesTheSizeOfAGathersGroupFromItsShapes) {
  const Module module = ModuleOf("",
                                 "r = f32[128,32] all-gather(x), channel_id=1, "
                                 "replica_groups={{0}}, dimensions={0}");
  EXPECT_EQ(TotalOf(module).wire_bytes, 3 * 4096);
}

TEST(Traffic, HasSendsButNotToItselfOrToTheHost) {
  const auto send = [](const std::string& attributes) {
    return TotalOf(ModuleOf("",
                            "k = after-all() s = (f32[32,32], u32[], token[]) "
                            "send(x, k), channel_id=1" +
                                attributes +
                                " d = token[] send-done(s), channel_id=1"))
        .wire_bytes;
  };
  EXPECT_EQ(send(", "
                 "frontend_attributes={_xla_send_recv_source_target_pairs={{0,"
                 "0},{1,2}}}"),
            4096);
  EXPECT_EQ(
      send(
          ", frontend_attributes={_xla_send_recv_source_target_pairs={{1,1}}}"),
      0);
  EXPECT_EQ(send(", is_host_transfer=true"), 0);
  EXPECT_EQ(TotalOf(ModuleOf("",
                             "r = f32[32,32] collective-permute(x), "
                             "source_target_pairs={{3,3}}"))
                .wire_bytes,
            0);
}

TEST(Traffic, TakesTheBranchThatSendsMost) {
  const Module module = ModuleOf(
      "",
      "n = s32[] parameter(1) r = f32[32,32] conditional(n, x, x, x), "
      "branch_computations={few, many, few}",
      R"(few { p = f32[32,32] parameter(0) q = f32[32,32] all-reduce(p), replica_groups={{0,1}}, to_apply=sum }
         many { p = f32[32,32] parameter(0) q = f32[32,32] all-reduce(p), replica_groups={{0,1,2,3}}, to_apply=sum })");
  const Communication result = ComputeCommunication(module).value();
  EXPECT_EQ(result.total.wire_bytes, 6144);
  EXPECT_EQ(result.by_axis.at(0).name, "stride 1, group of 4");
  EXPECT_EQ(result.by_axis.at(1).executions, 0);
}

TEST(Traffic, IsHiddenOnlyAsFarAsTheWorkCouldCoverIt) {
  const auto with = [](const std::string& config, const std::string& work) {
    return ModuleOf(
        kScheduled,
        "half = f32[16,32] slice(x), slice={[0:16],[0:32]} s = f32[16,32] "
        "all-reduce-start(half), replica_groups={{0,1}}, to_apply=sum" +
            config + " w = " + work +
            R"( d = f32[16,32] all-reduce-done(s) r = abs(d), metadata={source_file="f.py" source_line=4})");
  };
  const auto exposed = [](const Module& module) {
    return ComputeCommunication(module)->exposed_bytes;
  };
  const std::string tiny = "f32[4,32] slice(x), slice={[0:4],[0:32]}";
  EXPECT_EQ(exposed(with("", tiny)), 2048 - 1024 / 4);
  EXPECT_EQ(exposed(with("", "add(x, x)")), 0);
  EXPECT_EQ(
      exposed(with(
          R"(, backend_config={"collective_backend_config":{"is_sync":true}})",
          "add(x, x)")),
      2048);
  // Two that are in flight together share the 3072 bytes that the work covers.
  EXPECT_EQ(
      exposed(
          with("",
               "f32[16,32] all-reduce-start(half), replica_groups={{0,1}}, "
               "to_apply=sum v = add(x, x) e = f32[16,32] all-reduce-done(w)")),
      2 * 2048 - 3072 - 2);
  const std::string json = ComputeCommunication(with("", tiny))->ToJson();
  EXPECT_THAT(json, HasSubstr(R"("moves":"x","needed_by":{"name":"r")"));
}

}  // namespace
}  // namespace hlo::real_dumps_test
