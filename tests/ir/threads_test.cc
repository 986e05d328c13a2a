#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

std::string AskEverything(const Module& module) {
  return Print(module) + PrintJson(module) + PrintDot(module.entry()) +
         Verify(module).ToString() + ComputeStats(module).ToString() +
         Fingerprint(module) + Diff(module, module).ToString() +
         Print(ExtractInstruction(module.entry().root(), 1).value());
}

TEST(Threads, ReadOneModuleAtOnce) {
  constexpr std::string_view kText = R"(
twice { x = f32[] parameter(0) ROOT sum = f32[] add(x, x) }
ENTRY main {
  y = f32[] parameter(0)
  wrong = s32[] negate(y)
  ROOT z = f32[] call(y), to_apply=twice
})";
  const std::string expected = AskEverything(ParseModule(kText).value());
  const Module shared = ParseModule(kText).value();
  std::vector<std::jthread> readers(4);
  for (std::jthread& reader : readers) {
    reader = std::jthread([&] { EXPECT_EQ(AskEverything(shared), expected); });
  }
}

}  // namespace

}  // namespace hlo
