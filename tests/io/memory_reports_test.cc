#include "hlo/io/memory_reports.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo::memory_reports_test {
namespace {

using ::testing::HasSubstr;

constexpr char kTpu[] =
    R"(Ran out of memory in memory space hbm. Used 6.00G of 4.00G hbm.
  Largest program allocations in hbm:
  1. Size: 512.00M
     Operator: op_name="jit(f)/mul" source_file="f.py" source_line=7
     Shape: f32[1048576,2]{1,0:T(8,128)}
     Unpadded size: 8.00M
     XLA label: %fusion.1 = f32[1048576,2]{1,0:T(8,128)} fusion(f32[10...
     Allocation type: HLO temp
     ==========================
  2. Size: 1.5K
     Shape: (f32[3], s32[])
     Unpadded size: 1.0K
     XLA label: pair = tuple(a, b)
     ==========================
)";

std::optional<OutOfMemoryReport> Reported(std::string_view text) {
  return ReadOutOfMemoryReport(Source::FromText(text).value());
}

std::string JsonOf(std::string_view text) {
  return ReportOf(Reported(text).value(), 0).ToJson();
}

TEST(OutOfMemory, GivesSizesExactlyOnlyWhereTheShapeDoes) {
  const OutOfMemoryReport report = Reported(kTpu).value();
  EXPECT_EQ(report.needed_bytes, 6LL << 30);
  EXPECT_EQ(report.available_bytes, 4LL << 30);
  ASSERT_EQ(report.buffers.size(), 2);
  EXPECT_THAT(
      JsonOf(kTpu),
      HasSubstr(
          R"({"bytes":536870912,"is_rounded":false,"padding_bytes":528482304,"shape":"f32[1048576,2]","space":"hbm","kind":"HLO temp","label":"fusion.1","op_name":"jit(f)/mul","source":"f.py:7"})"));
  EXPECT_TRUE(report.buffers[1].is_rounded);
  EXPECT_EQ(report.buffers[1].padding_bytes, 512);
  EXPECT_EQ(report.buffers[1].shape, "(f32[3], s32[])");
}

TEST(OutOfMemory, ReadsTheSameHoweverItWasPasted) {
  const std::string clean = JsonOf(kTpu);
  EXPECT_EQ(JsonOf(absl::StrReplaceAll(kTpu, {{"\n", "\r\n"}})), clean);
  EXPECT_EQ(JsonOf(absl::StrReplaceAll(kTpu, {{"\n", "\n[rank 0] E0101 "}})),
            clean);
  EXPECT_EQ(JsonOf(absl::StrReplaceAll(kTpu, {{"\n", "\\n"}, {"\"", "\\\""}})),
            clean);
  EXPECT_EQ(JsonOf(absl::StrReplaceAll(
                kTpu, {{"\n", "<br>"}, {"\"", "&quot;"}, {" ", "\u00a0"}})),
            clean);
  EXPECT_EQ(
      JsonOf(absl::StrReplaceAll(kTpu, {{"\n", R"(\\n)"}, {"\"", R"(\\\")"}})),
      clean);
  EXPECT_EQ(JsonOf(std::string(kTpu) + kTpu), clean);
  EXPECT_TRUE(Reported(kTpu + absl::StrReplaceAll(kTpu, {{"512.00M", "9.00G"}}))
                  .value()
                  .has_more_reports);
}

TEST(OutOfMemory, JoinsAGpusLikeBuffers) {
  const std::string buffer =
      ":\n\t\tSize: 4.00MiB\n\t\tEntry Parameter Subshape: "
      "f32[1024,1024]\n\t\t=====\n";
  const auto report = Reported("total allocation: 1.50GiB\n\tBuffer 1" +
                               buffer + "\tBuffer 2" + buffer);
  const std::string text = ReportOf(report.value()).ToString();
  EXPECT_THAT(text, HasSubstr("needs 1.5 GiB"));
  EXPECT_THAT(text,
              HasSubstr("8.0 MiB   0.5%      2  f32[1024,1024]  argument"));
  EXPECT_FALSE(Reported("Size: 3 apples"));
  EXPECT_EQ(Reported("Out of memory while trying to allocate 2048 bytes.")
                .value()
                .refused_bytes,
            2048);
}

TEST(BufferAssignment, SumsMainMemoryAndSaysWhatTheEstimateLacks) {
  const std::string text = R"(BufferAssignment:
allocation 0: 0x55d0, size 16, parameter 0, shape |f32[4]| at ShapeIndex {}:
 value: <1 x @0> (size=16,offset=0): f32[4]{0}
allocation 1: size 16, output shape is |f32[4]|, maybe-live-out:
allocation 2: size 4, constant:
allocation 3: size 8, thread-local:
allocation 4: size 100, preallocated-temp:
allocation 5: size 64, color 1, preallocated-temp:
)";
  const Module module =
      ParseModule("e { x = f32[4] parameter(0) y = abs(x) }").value();
  const MemoryUse memory =
      ComputeMemory(module, ReadBufferAssignment(text)).value();
  EXPECT_EQ(memory.spaces[0].allocated_bytes, 132);
  EXPECT_EQ(memory.spaces.at(1).allocated_bytes, 64);
  EXPECT_THAT(memory.ToString(), HasSubstr("The rest is 100 B of holes"));
  const MemoryUse cut =
      ComputeMemory(module, ReadBufferAssignment(
                                text.substr(0, text.find("allocation 1"))))
          .value();
  EXPECT_FALSE(cut.spaces[0].allocated_bytes);
  EXPECT_THAT(cut.ToString(), HasSubstr("cut short"));
  EXPECT_FALSE(ReadBufferAssignment(
      absl::StrReplaceAll(text, {{"allocation 1", "allocation 9"}})));
}

}  // namespace
}  // namespace hlo::memory_reports_test
