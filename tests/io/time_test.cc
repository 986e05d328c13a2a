// Measured time, from profiles written by hand. Times are in microseconds.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/io/time/measure.h"
#include "hlo/tests/io/wire_text.h"

namespace hlo::test::time_test {
namespace {

using ::hlo::internal::Cat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

constexpr int64_t kMicrosecond = 1'000'000;

struct Event {
  int64_t start;
  int64_t duration;
  std::string name;
  // An event without it has no statistics at all.
  std::string instruction;
  int64_t program = 1;
  int64_t run = 0;
};

struct Line {
  std::string name;
  std::vector<Event> events;
};

std::string Kind(uint32_t field, int64_t id, const std::string& name,
                 const std::string& rest = "") {
  return Sub(field, Int(1, id) + Sub(2, Int(1, id) + Sub(2, name) + rest));
}

std::string Plane(const std::string& name, std::initializer_list<Line> lines) {
  std::string plane = Sub(2, name) + Kind(5, 1, "hlo_op") +
                      Kind(5, 2, "hlo_module") + Kind(5, 3, "program_id") +
                      Kind(5, 4, "run_id") + Kind(5, 5, "m");
  int64_t id = 0;
  for (const Line& line : lines) {
    std::string events;
    for (const Event& event : line.events) {
      plane += Kind(4, ++id, event.name);
      const std::string stats = Sub(4, Int(1, 1) + Sub(5, event.instruction)) +
                                Sub(4, Int(1, 2) + Int(7, 5)) +
                                Sub(4, Int(1, 3) + Int(4, event.program)) +
                                Sub(4, Int(1, 4) + Int(4, event.run));
      events += Sub(4, Int(1, id) + Int(2, event.start * kMicrosecond) +
                           Int(3, event.duration * kMicrosecond) +
                           (event.instruction.empty() ? "" : stats));
    }
    plane += Sub(3, Sub(2, line.name) + events);
  }
  return Sub(1, plane);
}

std::string Gpu(const std::vector<Event>& events) {
  return Plane("/device:GPU:0", {{"Stream #1", events}});
}

// The kernels run one after another in a command buffer. The first takes 1, and
// each takes twice as long as the last, so that a sum shows what is in it.
std::string CommandBuffer(std::initializer_list<const char*> kernels) {
  std::vector<Event> events;
  for (int64_t time = 1; const char* kernel : kernels) {
    events.push_back({time, time, kernel, "command_buffer_3"});
    time *= 2;
  }
  return Gpu(events);
}

std::string Program(const std::string& computations, int64_t id = 1) {
  const absl::StatusOr<Module> module =
      ParseModule(R"(HloModule m, is_scheduled=true
      sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }
      same.1 { p1 = f32[8,8] parameter(0) r1 = tanh(p1) }
      same.2 { p2 = f32[8,8] parameter(0) r2 = tanh(p2) }
      other { p3 = f32[8,8] parameter(0) r3 = negate(p3) })" +
                  computations);
  EXPECT_TRUE(module.ok()) << module.status();
  const std::string proto =
      Sub(5, Int(1, 1) + Sub(6, Sub(1, ToProto(*module).bytes)));
  // The kind's own id is not the program's.
  return Sub(1, Sub(2, "/host:metadata") + Kind(5, 1, "Hlo Proto") +
                    Kind(4, 99, Cat("m(", id, ")"), proto));
}

constexpr const char* kChain = R"(ENTRY e {
  x = f32[8,8] parameter(0)
  fusion.1 = f32[8,8] fusion(x), kind=kLoop, calls=same.1, metadata={source_file="a.py" source_line=1}
  gemm = f32[8,8] custom-call(fusion.1, x), custom_call_target="__cublas$gemm",
    metadata={source_file="a.py" source_line=2}
  fusion.2 = f32[8,8] fusion(gemm), kind=kLoop, calls=same.2, metadata={source_file="a.py" source_line=3}
  first = f32[8,8] custom-call(fusion.2), custom_call_target="mine", metadata={source_file="a.py" source_line=4}
  second = f32[8,8] custom-call(first), custom_call_target="mine", metadata={source_file="a.py" source_line=4}
  last = f32[8,8] fusion(second), kind=kLoop, calls=other
})";

constexpr const char* kLoop = R"(
condition { s = f32[8,8] parameter(0) go = pred[] constant(true) }
body {
  t = f32[8,8] parameter(0)
  fusion.2 = f32[8,8] fusion(t), kind=kLoop, calls=same.2
  inner = f32[8,8] fusion(fusion.2), kind=kLoop, calls=other
}
ENTRY e {
  x = f32[8,8] parameter(0)
  fusion.1 = f32[8,8] fusion(x), kind=kLoop, calls=same.1
  loop = while(fusion.1), condition=condition, body=body
  product = dot(loop, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
  moved = copy(product)
  total = f32[8,8] all-reduce(moved), to_apply=sum
})";

absl::StatusOr<MeasuredTime> Measure(const std::string& profile) {
  return MeasureTime(*Source::FromText(profile, "p"));
}

ModuleTime TimeOf(const std::string& profile) {
  const absl::StatusOr<MeasuredTime> time = Measure(profile);
  EXPECT_TRUE(time.ok()) << time.status();
  return time.ok() ? time->modules[0] : ModuleTime();
}

int64_t Microseconds(Quantity time) {
  return (time / kMicrosecond).ToInt64().value_or(-1);
}

std::map<std::string, int64_t> RowsOf(const ModuleTime& time) {
  std::map<std::string, int64_t> rows;
  for (const ModuleTime::Row& row : time.rows)
    rows[row.name] += Microseconds(row.time);
  return rows;
}

TEST(Time, CountsTheKernelsOfAGpuAndNotTheirLaunches) {
  const ModuleTime time =
      TimeOf(Program(kChain) +
             Plane("/host:CPU", {{"python", {{0, 500, "launch", "gemm"}}}}) +
             Plane("/device:GPU:0", {{"Stream #1",
                                      {{0, 1, "fusion_1", "fusion.1"},
                                       {1, 2, "split", "gemm"},
                                       {3, 4, "join", "gemm"}}},
                                     {"XLA Ops", {{1, 6, "gemm", "gemm"}}}}));
  EXPECT_THAT(RowsOf(time), ElementsAre(Pair("fusion.1", 1), Pair("gemm", 6)));
  EXPECT_EQ(time.rows[1].calls, 1);
}

TEST(Time, LinesACommandBufferUpWithTheSchedule) {
  const ModuleTime time = TimeOf(
      Program(kChain) + CommandBuffer({"fusion_1", "split", "join", "fusion_1",
                                       "mine", "mine", "last"}));
  EXPECT_THAT(RowsOf(time),
              UnorderedElementsAre(
                  Pair("fusion.1", 1), Pair("gemm", 2 + 4), Pair("fusion.2", 8),
                  Pair("one of first, second", 16 + 32), Pair("last", 64)));
  // Both candidates are of one line, so that much is known.
  EXPECT_THAT(ReportOf(time).ToString(),
              testing::ContainsRegex("48.0 us .* >= 1 .* a.py:4"));
}

TEST(Time, FollowsACommandBufferThroughALoop) {
  EXPECT_THAT(RowsOf(TimeOf(Program(kLoop) +
                            CommandBuffer({"fusion_1", "fusion_1", "inner",
                                           "fusion_1", "inner"}))),
              UnorderedElementsAre(Pair("fusion.1", 1), Pair("fusion.2", 2 + 8),
                                   Pair("inner", 4 + 16)));
}

TEST(Time, GuessesNothingWhereKernelsAreMissingOrStrange) {
  EXPECT_THAT(RowsOf(TimeOf(Program(kChain) + CommandBuffer({"fusion_1"}))),
              ElementsAre(Pair("one of fusion.1, fusion.2", 1)));
  EXPECT_THAT(RowsOf(TimeOf(Program(kChain) +
                            CommandBuffer({"last", "strange", "last"}))),
              ElementsAre(Pair("kernel strange", 2), Pair("last", 1 + 4)));
}

TEST(Time, FindsTheRunsOfAGpuAndAnOddFirstOne) {
  const ModuleTime time =
      TimeOf(Program(kChain) + Gpu({{0, 10, "a", "fusion.1"},
                                    {30, 10, "b", "last"},
                                    {100, 10, "a", "fusion.1"},
                                    {110, 10, "b", "last"},
                                    {200, 10, "a", "fusion.1"},
                                    {210, 10, "b", "last"}}));
  EXPECT_THAT(
      time.devices[0].runs,
      ElementsAre(40 * kMicrosecond, 20 * kMicrosecond, 20 * kMicrosecond));
  EXPECT_THAT(
      ReportOf(time).ToString(),
      HasSubstr("it takes 40.0 us, and the median of the others 20.0 us"));
}

TEST(Time, GivesACopyOrACollectiveToNoLibraryCallBesideIt) {
  const std::string program = Program(kLoop);
  EXPECT_THAT(
      RowsOf(TimeOf(program +
                    CommandBuffer({"inner", "gemm", "MemcpyP2P", "fusion_1"}))),
      UnorderedElementsAre(Pair("inner", 1), Pair("product", 2),
                           Pair("total", 4), Pair("fusion.1", 8)));
  EXPECT_THAT(
      RowsOf(TimeOf(program + CommandBuffer({"inner", "set_while_condition",
                                             "gemm", "AllReduceOneShot"}))),
      testing::IsSupersetOf({Pair("product", 4), Pair("total", 8)}));
}

TEST(Time, StartsFromTheLastKernelThatHasAName) {
  EXPECT_THAT(RowsOf(TimeOf(Program(kChain) +
                            Gpu({{0, 1, "fusion_1", "fusion.1"},
                                 {1, 2, "split", "command_buffer"}}))),
              ElementsAre(Pair("fusion.1", 1), Pair("gemm", 2)));
}

TEST(Time, TrustsNoOrderOfKernelsThatOverlap) {
  const std::string profile =
      Program(kChain) +
      Plane("/device:GPU:0",
            {{"Stream #1",
              {{0, 1, "last", "command_buffer"},
               {1, 8, "fusion_1", "command_buffer"}}},
             {"Stream #2", {{2, 2, "fusion_1", "command_buffer"}}}});
  EXPECT_THAT(
      RowsOf(TimeOf(profile)),
      ElementsAre(Pair("last", 1), Pair("one of fusion.1, fusion.2", 10)));
}

TEST(Time, CountsEachCallOfAnInstructionThatHasAStreamToItself) {
  const ModuleTime time =
      TimeOf(Program(kChain) +
             Plane("/device:GPU:0",
                   {{"Stream #1", {{0, 1, "k", "gemm"}, {4, 1, "k", "gemm"}}},
                    {"Stream #2", {{2, 1, "k", "last"}}}}));
  EXPECT_EQ(time.rows[0].calls, 2);
}

TEST(Time, LeavesRunsThatAreCutOffOutOfTheMean) {
  const ModuleTime time =
      TimeOf(Program(kChain) + Gpu({{0, 10, "b", "last"},
                                    {100, 10, "a", "fusion.1"},
                                    {110, 10, "b", "last"},
                                    {200, 10, "a", "fusion.1"}}));
  EXPECT_THAT(ReportOf(time).ToString(),
              HasSubstr("20.0 us, as the mean of 1 run"));
}

TEST(Time, TakesOpcodesFromTheTextOfATpuThatLacksTheModule) {
  const ModuleTime time = TimeOf(
      Plane("/device:TPU:0",
            {{"XLA Ops",
              {{0, 9, "%f.3 = f32[] call(f32[] %x), to_apply=%g"},
               {1, 8, "%psum = f32[] all-reduce(f32[] %x), to_apply=%g"}}}}));
  EXPECT_THAT(RowsOf(time), ElementsAre(Pair("f.3", 1), Pair("psum", 8)));
  EXPECT_THAT(ReportOf(time).ToString(), HasSubstr("88.9%  collectives"));
}

TEST(Time, CountsACollectiveAsExposedOnlyWhereNothingElseRuns) {
  const ModuleTime time = TimeOf(
      Program(kLoop) +
      Plane("/device:GPU:0", {{"Stream #1",
                               {{0, 4, "gemm", "product"},
                                {4, 1, "MemcpyD2D", "moved"},
                                {12, 2, "k", "inner"}}},
                              {"Stream #2", {{2, 6, "ncclKernel", "total"}}}}));
  std::vector<int64_t> active;
  for (const Quantity each : time.devices[0].active)
    active.push_back(Microseconds(each));
  EXPECT_THAT(active, ElementsAre(4, 2, 0, 1, 3));
  EXPECT_EQ(Microseconds(time.devices[0].elapsed), 14);
  EXPECT_EQ(RowsOf(time)["total"], 6);
}

TEST(Time, GivesALoopOnlyWhatItsCalleesLeave) {
  // A thread writes an event when it ends, so the loop's comes last.
  const ModuleTime time =
      TimeOf(Program(kLoop) +
             Plane("/host:CPU",
                   {{"worker", {{1, 3, "", "inner"}, {0, 10, "", "loop"}}},
                    {"helper", {{5, 4, "", "inner"}, {0, 99, "waiting"}}}}));
  EXPECT_THAT(RowsOf(time), ElementsAre(Pair("inner", 7), Pair("loop", 3)));
}

TEST(Time, ReadsATpuAndNamesItsSlowestDevice) {
  std::string profile = Program(kLoop);
  for (const int64_t device : {0, 1, 2}) {
    const int64_t slow = device == 1 ? 6 : 2;
    profile += Plane(Cat("/device:TPU:", device),
                     {{"XLA Modules", {{0, 10, "m(1)"}}},
                      {"XLA Ops",
                       {{0, slow, "%product = f32[8,8] dot(...)"},
                        {slow, 9 - slow, "%total = ..."}}},
                      {"Async XLA Ops", {{0, 9, "%moved = ..."}}}});
  }
  const ModuleTime time = TimeOf(profile);
  EXPECT_THAT(RowsOf(time),
              ElementsAre(Pair("product", 10), Pair("total", 17)));
  EXPECT_THAT(
      ReportOf(time).ToString(),
      HasSubstr("works for 6.00 us (TPU:1), and the median for 2.00 us"));
}

TEST(Time, GivesRatesAndNearnessToTheRoofline) {
  const ModuleTime time =
      TimeOf(Program(kLoop) + Gpu({{0, 4, "gemm", "product"}}));
  // The product has 1024 FLOPs, and accesses 768 bytes.
  EXPECT_THAT(
      ReportOf(time, 0, {.peak_flops = 1024e6, .bandwidth = 384e6}).ToJson(),
      HasSubstr(
          R"("flops_per_second":256000000,"bytes_per_second":192000000,"is_lower_bound":false,"roofline_percent":50)"));
  EXPECT_THAT(ReportOf(time).ToJson(), HasSubstr(R"("roofline_percent":null)"));
}

TEST(Time, NeverTakesAModuleForAnotherOfItsName) {
  const absl::StatusOr<MeasuredTime> time =
      Measure(Program(kChain, 1) + Program(kLoop, 2) +
              Gpu({{0, 3, "k", "fusion.1", 1}, {3, 2, "k", "fusion.1", 2}}));
  ASSERT_EQ(time->modules.size(), size_t{2});
  EXPECT_EQ(time->modules[0].label(), "m(1)");
  EXPECT_EQ(time->modules[0].module->entry().root().name(), "last");
  EXPECT_EQ(time->modules[1].module->entry().root().name(), "total");

  const ModuleTime lacking =
      TimeOf(Program(kChain, 1) + Gpu({{0, 3, "k", "fusion.1", 2}}));
  EXPECT_EQ(lacking.module, nullptr);
  EXPECT_THAT(RowsOf(lacking), ElementsAre(Pair("fusion.1", 3)));
  EXPECT_THAT(ReportOf(lacking).ToString(), HasSubstr("--dump=FOLDER"));
  EXPECT_THAT(ReportOf(lacking).ToString(), Not(HasSubstr("matrix")));
}

TEST(Time, KeepsWhatRanOutsideAnyModule) {
  const ModuleTime time = TimeOf(Gpu({{0, 3, "MemcpyH2D"}}));
  EXPECT_EQ(time.name, "");
  EXPECT_THAT(RowsOf(time), ElementsAre(Pair("kernel MemcpyH2D", 3)));
}

TEST(Time, SaysWhatAProfileLacks) {
  EXPECT_THAT(std::string(Measure(Program(kChain)).status().message()),
              HasSubstr("block_until_ready"));
  EXPECT_THAT(std::string(Measure("x = f32[] constant(1)").status().message()),
              HasSubstr("is no profile"));
  const std::string events = Gpu({{0, 3, "k", "last"}});
  EXPECT_THAT(Measure(events + Sub(3, "5 events were dropped"))->notes,
              testing::Contains(HasSubstr("too low")));
  EXPECT_THAT(
      std::string(Measure(Program(kChain) + events.substr(0, events.size() - 3))
                      .status()
                      .message()),
      HasSubstr("cut short"));
  const std::string damaged_event = Sub(
      1, Sub(2, "/device:GPU:0") + Sub(3, Sub(2, "Stream") + Sub(4, "\x0f")));
  EXPECT_THAT(std::string(Measure(damaged_event).status().message()),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace hlo::test::time_test
