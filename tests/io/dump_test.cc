#include "hlo/io/dump/dump.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/io/dump/internal/catalog.h"

namespace hlo {
namespace {

using absl::StrCat;
using testing::ElementsAre;
using testing::HasSubstr;

// A module that applies each of `opcodes` in turn, and names the result so.
std::string ChainOf(const std::string& name,
                    const std::vector<std::string>& opcodes) {
  std::string text =
      StrCat("HloModule ", name, "\nENTRY e {\n  x = f32[2] parameter(0)\n");
  std::string last = "x";
  for (const std::string& opcode : opcodes) {
    absl::StrAppend(&text, "  ", opcode, " = f32[2] ", opcode, "(", last,
                    ")\n");
    last = opcode;
  }
  return text + "}\n";
}

std::string FolderWith(
    const std::vector<std::pair<std::string, std::string>>& files) {
  static int count = 0;
  const std::filesystem::path folder =
      StrCat(testing::TempDir(), "/dump", count++);
  std::filesystem::remove_all(folder);
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
  }
  return folder;
}

// "ID NAME STAGE"
std::string Label(const StoredModule& module) {
  return StrCat(module.id.value_or(-1), " ", module.name, " ",
                module.stage.ToString());
}

std::vector<std::string> Labels(const ModuleList& list) {
  std::vector<std::string> labels;
  for (const ListedModule& module : list.modules) {
    labels.push_back(StrCat(Label(module.latest()), " of ",
                            module.stages.size(), ": ",
                            module.instructions.value_or(-1)));
  }
  return labels;
}

TEST(DumpNameTest, ReadsTheNamesOfEveryYearAndBackend) {
  const std::pair<const char*, const char*> names[] = {
      {"a/module_0004.jit_f.before_optimizations.txt", "4 jit_f before"},
      {"module_0004.jit_f.cpu_after_optimizations.hlo.pb", "4 jit_f after"},
      {"module_0018.jit_f.7.sm_7.0_gpu_after_optimizations.txt.gz",
       "18 jit_f.7 after"},
      {"1649161872.module_1959.jit_f.1200.before_optimizations.txt",
       "1959 jit_f.1200 before"},
      {"module_0056.f.2224.0010.spmd.after_dce.before_cse.txt",
       "56 f.2224 0010 dce"},
      {"module_0004.f.0052.copy-insertion.after_removing_copies.txt",
       "4 f 0052 copy-insertion after_removing_copies"},
      {"module_0001.f.cl_77.0017.tiling.before_rewriting.txt",
       "1 f 0017 tiling before_rewriting"},
      {"module_0007.Graph.1234.cl_77.after_optimizations.txt",
       "7 Graph.1234 after"},
      {"module_0004.cpu_after_optimizations.txt", "4  after"},
      {"module_0081.f.68.before_run_auto_sharding.txt",
       "81 f.68 before_run_auto_sharding"},
      {"module_0001.f.txt", "1 f "},
      {"module_0001/f.hlo", ""},
      {"module_a.f.hlo", ""},
      {"module_7.hlo", ""},
      {"module_1...txt", "1  "},
  };
  for (const auto& [path, label] : names) {
    const std::optional<internal::DumpName> name =
        internal::ReadDumpName({path});
    EXPECT_EQ(name ? Label(name->module) : "", label) << path;
  }
}

class DumpTest : public testing::Test {
 protected:
  const std::string folder_ = FolderWith({
      {"module_0010.f.before_optimizations.txt",
       ChainOf("f", {"abs", "negate"})},
      {"module_0010.f.0000.p.after_pipeline-start.before_simplify.txt",
       ChainOf("f", {"abs", "negate"})},
      {"module_0010.f.0001.p.after_simplify.before_insert.txt",
       ChainOf("f", {"abs"})},
      {"module_0010.f.0002.p.after_insert.before_order.txt",
       ChainOf("f", {"abs", "copy", "sign"})},
      {"module_0010.f.10000.p.after_order.before_simplify.txt",
       ChainOf("f", {"copy", "abs", "sign"})},
      {"module_0010.f.cpu_after_optimizations.txt",
       ChainOf("f", {"abs", "sign"})},
      {"module_0010.f.cpu_after_optimizations-buffer-assignment.txt",
       "BufferAssignment:\n"},
      {"module_0009.g.before_optimizations.txt", ChainOf("g", {})},
      {"more/two.hlo",
       ChainOf("h", {}) + ChainOf("i", {"abs", "copy", "sign"})},
  });
};

TEST_F(DumpTest, ListsEachModuleOnceWhateverTheThreads) {
  for (const size_t jobs : {1, 4}) {
    std::vector<size_t> progress;
    ModuleList list = ListModules(
        folder_, {.jobs = jobs, .progress = [&](size_t done, size_t) {
                    progress.push_back(done);
                  }});
    EXPECT_TRUE(list.faults.ok());
    EXPECT_THAT(Labels(list),
                ElementsAre("9 g before of 1: 1", "10 f after of 6: 3",
                            "-1 h  of 1: 1", "-1 i  of 1: 4"));
    EXPECT_EQ(list.modules[2].latest().bytes, ChainOf("h", {}).size());
    EXPECT_THAT(progress, ElementsAre(1, 2, 3));
    list.SortLargestFirst();
    EXPECT_EQ(list.modules[0].latest().name, "i");
  }
}

TEST_F(DumpTest, Chooses) {
  const auto chosen = [&](ModuleChoice choice) {
    return Labels(ListModules(folder_, {.choice = std::move(choice)}));
  };
  EXPECT_THAT(chosen({.id = 9}), ElementsAre("9 g before of 1: 1"));
  EXPECT_THAT(
      chosen({.name = [](std::string_view name) { return name == "i"; }}),
      ElementsAre("-1 i  of 1: 4"));
  for (const char* stage :
       {"insert", "2", "0002", "after_insert", "before_order"}) {
    EXPECT_THAT(chosen({.stage = stage}),
                ElementsAre("10 f 0002 insert of 1: 4"))
        << stage;
  }
  EXPECT_TRUE(absl::IsNotFound(
      ListModules(folder_, {.choice = {.id = 11}}).faults.errors.at(0)));
}

TEST_F(DumpTest, HasFiguresForTheChosenStage) {
  const DumpStats stats =
      ComputeDumpStats(folder_, {.choice = {.id = 10, .stage = "before"}});
  ASSERT_EQ(stats.rows.size(), 1);
  EXPECT_EQ(stats.rows[0].instructions, 3);
  EXPECT_EQ(stats.rows[0].parameter_bytes, 8);
}

std::vector<std::string> StepsOf(const History& history) {
  std::vector<std::string> steps;
  for (const History::Step& step : history.timelines.at(0).steps) {
    std::string& text = steps.emplace_back(step.module.stage.ToString());
    if (step.matches) {
      for (const std::string& name : step.came)
        absl::StrAppend(&text, " came ", name);
      for (const std::string& name : step.went)
        absl::StrAppend(&text, " went ", name);
    } else {
      for (const auto& [opcode, change] : step.opcodes)
        absl::StrAppend(&text, " ", change, " ", opcode);
    }
  }
  return steps;
}

TEST_F(DumpTest, TracesWhatEachPassDid) {
  EXPECT_THAT(
      StepsOf(TraceHistory(folder_)),
      ElementsAre("before", "0001 simplify -1 negate",
                  "0002 insert 1 copy 1 sign", "10000 order", "after -1 copy"));
  EXPECT_THAT(StepsOf(TraceHistory(folder_, {.choice = {.stage = "simplify"}})),
              ElementsAre("0001 simplify -1 negate"));
  const FindOptions copies = {
      .opcode = [](std::string_view opcode) { return opcode == "copy"; }};
  EXPECT_THAT(StepsOf(TraceHistory(folder_, {}, copies)),
              ElementsAre("0002 insert came copy", "after went copy"));
  EXPECT_THAT(TraceHistory(folder_, {.choice = {.id = 9}})
                  .faults.errors.at(0)
                  .ToString(),
              HasSubstr("--xla_dump_hlo_pass_re"));
}

TEST_F(DumpTest, ABadFileDoesNotStopTheOthers) {
  std::ofstream(folder_ +
                "/module_0010.f.0001.p.after_simplify.before_insert.txt")
      << "HloModule f\nENTRY";
  std::ofstream(folder_ + "/module_0009.g.before_optimizations.txt")
      << "HloModule g\nENTRY";
  const ModuleList list = ListModules(folder_);
  EXPECT_EQ(Labels(list)[0], "9 g before of 1: -1");
  EXPECT_EQ(list.modules.size(), 4);
  ASSERT_EQ(list.faults.diagnostics.size(), 1);
  EXPECT_THAT(list.faults.diagnostics[0].text, HasSubstr("module_0009"));
  const History history = TraceHistory(folder_);
  EXPECT_EQ(StepsOf(history)[1], "0002 insert 1 copy -1 negate 1 sign");
  EXPECT_EQ(history.faults.diagnostics.size(), 1);
}

TEST(DumpFolderTest, TakesNamesFromHeadersAndFilesByTheirContents) {
  const ModuleList list = ListModules(FolderWith({
      {"module_0001.before_optimizations.txt", ChainOf("long", {})},
      {"module_0001.gpu_after_optimizations.txt", ChainOf("long", {"abs"})},
      {"module_0002.f.1234.odd.stage.txt", ChainOf("f.1234", {})},
      {"notes", ChainOf("plain", {})},
      {"run.log", "It printed:\n" + ChainOf("quoted", {})},
  }));
  EXPECT_THAT(Labels(list),
              ElementsAre("1 long after of 2: 2", "2 f.1234 odd.stage of 1: 1",
                          "-1 plain  of 1: 1"));
  EXPECT_THAT(list.faults.skipped, ElementsAre(HasSubstr("run.log")));
}

TEST(DumpFolderTest, NeverSettlesTwoRunsInSilence) {
  const std::string folder = FolderWith({
      {"module_0001.f.0001.p.after_a.before_b.txt", ChainOf("f", {"abs"})},
      {"module_0001.f.0001.p.after_c.before_b.txt", ChainOf("f", {"sign"})},
      {"module_0002.g.cpu_after_optimizations.txt", ChainOf("g", {})},
      {"module_0002.g.gpu_after_optimizations.txt", ChainOf("g", {})},
  });
  EXPECT_THAT(ListModules(folder).faults.notes,
              ElementsAre(HasSubstr("module 1 f"), HasSubstr("module 2 g")));
  const History history = TraceHistory(folder);
  EXPECT_TRUE(history.timelines.empty());
  EXPECT_THAT(std::string(history.faults.errors.at(0).message()),
              HasSubstr("several runs"));
}

TEST(DumpDiffTest, SeesAMissingStageAndEveryRunOfAPass) {
  const std::string whole = FolderWith({
      {"module_0001.f.cl_1.before_optimizations.txt", ChainOf("f", {})},
      {"module_0001.f.cl_1.0001.p.after_a.before_b.txt", ChainOf("f", {"abs"})},
      {"module_0001.f.cl_1.0002.p.after_a.before_b.txt", ChainOf("f", {})},
      {"module_0001.f.cl_1.after_optimizations.txt", ChainOf("f", {})},
  });
  const std::string crashed = FolderWith({
      {"module_0001.f.cl_2.before_optimizations.txt", ChainOf("f", {})},
      {"module_0001.f.cl_2.0001.p.after_a.before_b.txt",
       ChainOf("f", {"sign"})},
      {"module_0001.f.cl_2.0002.p.after_a.before_b.txt", ChainOf("f", {})},
  });
  const DumpDiff stages = DiffDumps(whole, crashed);
  EXPECT_TRUE(stages.differs());
  EXPECT_THAT(stages.pairs.at(0).unmatched_stages,
              ElementsAre("only the first has the stage after"));
  const DumpDiff runs = DiffDumps(whole, crashed, {.choice = {.stage = "a"}});
  ASSERT_EQ(runs.pairs.size(), 2);
  EXPECT_EQ(runs.pairs[0].status, DumpDiff::Pair::Status::kChanged);
  EXPECT_EQ(runs.pairs[1].status, DumpDiff::Pair::Status::kSame);
}

TEST(DumpDiffTest, PairsEqualModulesFirstAndAtAStageThatBothHave) {
  const std::string before = FolderWith({
      {"module_0001.f.1.before_optimizations.txt", ChainOf("f.1", {"abs"})},
      {"module_0002.f.2.before_optimizations.txt", ChainOf("f.2", {"sign"})},
      {"module_0003.g.before_optimizations.txt", ChainOf("g", {"abs"})},
      {"module_0003.g.after_optimizations.txt", ChainOf("g", {})},
      {"module_0004.old.before_optimizations.txt", ChainOf("old", {})},
      {"both.hlo", ChainOf("a", {}) + ChainOf("b", {"abs"})},
  });
  const std::string after = FolderWith({
      {"module_0001.f.7.before_optimizations.txt", ChainOf("f.7", {"sign"})},
      {"module_0002.f.8.before_optimizations.txt",
       ChainOf("f.8", {"abs", "copy"})},
      {"module_0003.g.before_optimizations.txt", ChainOf("g", {"abs"})},
      {"both.hlo",
       ChainOf("b", {"abs"}) + ChainOf("new", {}) + ChainOf("a", {})},
  });
  const DumpDiff diff = DiffDumps(before, after);
  std::vector<std::string> pairs;
  for (const DumpDiff::Pair& pair : diff.pairs) {
    pairs.push_back(
        StrCat(pair.before ? pair.before->name : "",
               pair.status == DumpDiff::Pair::Status::kSame ? "=" : ">",
               pair.after ? pair.after->name : ""));
  }
  EXPECT_THAT(pairs, ElementsAre("f.1>f.8", "f.2=f.7", "g>g", "old>", "a=a",
                                 "b=b", ">new"));
  EXPECT_EQ(diff.pairs[0].summary.added, 1);
  EXPECT_TRUE(diff.pairs[2].summary.empty());
  EXPECT_FALSE(DiffDumps(before, before).differs());
}

}  // namespace
}  // namespace hlo
