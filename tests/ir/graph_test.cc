#include <cstdint>
#include <list>
#include <random>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/ranked_lists.h"

namespace hlo {
namespace {

constexpr std::string_view kGraph = R"(HloModule graph
twice {
  x = f32[] parameter(0)
  ROOT sum = f32[] add(x, x)
}
ENTRY main {
  x = f32[] parameter(0)
  p = pred[] parameter(1)
  first = f32[] call(x), to_apply=twice
  second = f32[] negate(x), control-predecessors={first}
  ROOT choice = f32[] conditional(p, first, second), true_computation=twice, false_computation=twice
})";

template <typename Range>
std::string NamesOf(const Range& parts) {
  std::string names;
  for (const auto& part : parts) names.append(part.name()).append(" ");
  return names;
}

TEST(Graph, ListsEachReverseEdgeOnce) {
  const Module module = ParseModule(kGraph).value();
  const Computation twice = module.FindComputation("twice").value();
  EXPECT_EQ(NamesOf(twice.parameters()[0].users()), "sum ");
  EXPECT_EQ(NamesOf(module.entry().parameters()[0].users()), "first second ");
  EXPECT_EQ(NamesOf(module.entry().root().users()), "");
  EXPECT_EQ(NamesOf(module.FindInstruction("first")->control_successors()),
            "second ");
  EXPECT_EQ(NamesOf(twice.callers()), "first choice ");
}

TEST(Graph, FindsByNameInScope) {
  const Module module = ParseModule(kGraph).value();
  EXPECT_EQ(module.FindInstruction("x")->parent().name(), "twice");
  EXPECT_EQ(module.entry().FindInstruction("x")->parent().name(), "main");
  EXPECT_FALSE(module.entry().FindInstruction("sum"));
  EXPECT_FALSE(module.FindComputation("sum"));
}

TEST(Graph, IsIndexedAndSettledByManyReadersAtOnce) {
  Module edited = ParseModule(kGraph).value();
  Editor editor(edited);
  const Instruction x = edited.entry().parameters()[0];
  const Instruction copy =
      *editor.AddInstruction(x.parent(), Opcode::kCopy, {x});
  ASSERT_TRUE(editor.ReplaceAllUses(x, copy).ok());
  const Module fresh = ParseModule(kGraph).value();
  std::vector<std::jthread> readers;
  for (int i = 0; i < 4; ++i) {
    readers.emplace_back([&] {
      EXPECT_EQ(fresh.FindInstruction("first")->users().size(), 1);
      EXPECT_EQ(NamesOf(edited.entry().instructions()),
                "x p copy first second choice ");
    });
  }
}

std::string FramesOf(const Module& module, std::string_view name) {
  std::string text;
  for (const StackFrame& frame : module.FindInstruction(name)->stack_frames()) {
    text.append(frame.file).append(":").append(std::to_string(frame.line));
    text.append(":").append(frame.function).append(" ");
  }
  return text;
}

TEST(StackFrames, SurviveDanglingIdsAndCycles) {
  const Module module = ParseModule(R"(HloModule frames
FileNames
1 "a.py"
FunctionNames
1 "outer"
2 "inner"
FileLocations
1 {file_name_id=1 function_name_id=1 line=10 end_line=10 column=1 end_column=2}
2 {file_name_id=1 function_name_id=2 line=20 end_line=20 column=1 end_column=2}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=2}

ENTRY main {
  none = f32[] parameter(0)
  nested = f32[] negate(none), metadata={stack_frame_id=2}
  cycle = f32[] negate(none), metadata={stack_frame_id=3}
  orphan = f32[] negate(none), metadata={stack_frame_id=5}
  dangling = f32[] negate(none), metadata={source_file="b.py" source_line=7 stack_frame_id=42}
})")
                            .value();
  // The parser refuses these rows.
  auto& frames = internal::Access::Data(module).stack_frame_tables.stack_frames;
  frames.insert(frames.end(), {{1, 4}, {2, 3}, {2, 99}});
  EXPECT_EQ(FramesOf(module, "none"), "");
  EXPECT_EQ(FramesOf(module, "nested"), "a.py:20:inner a.py:10:outer ");
  EXPECT_EQ(FramesOf(module, "cycle"), "a.py:10:outer a.py:20:inner ");
  EXPECT_EQ(FramesOf(module, "orphan"), "a.py:20:inner ");
  EXPECT_EQ(FramesOf(module, "dangling"), "b.py:7: ");
}

TEST(RankedLists, KeepRanksInOrderWhenInsertionsCrowd) {
  internal::RankedLists ranks;
  std::list<uint32_t> model = {0};
  ranks.Append(0, 0);
  std::mt19937 random(1);
  auto position = model.begin();
  for (uint32_t item = 1; item < 20000; ++item) {
    ranks.InsertBefore(0, item, *position);
    const auto inserted = model.insert(position, item);
    if (random() % 2 == 0) position = inserted;
    if (random() % 1000 == 0) position = model.begin();
  }
  uint64_t last = 0;
  for (const uint32_t item : model) {
    ASSERT_GT(ranks.RankOf(item), last);
    last = ranks.RankOf(item);
  }
}

}  // namespace
}  // namespace hlo
