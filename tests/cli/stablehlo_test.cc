// The commands on StableHLO. tests/stablehlo has the reader's rules.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli::stablehlo_test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Outcome RunWithText(const std::string& script) {
  return RunShell("cat \"$root\"/testdata/stablehlo/products.mlir >x.mlir\n" +
                  script);
}

TEST(Stablehlo, PlacesAreThoseOfItsText) {
  EXPECT_THAT(RunWithText("hlo find --opcode=cholesky x.mlir | cut -d: -f2 | "
                          "xargs -I@ sed -n @p x.mlir")
                  .out,
              HasSubstr("stablehlo.cholesky"));
  EXPECT_THAT(RunWithText("hlo find --opcode=cholesky x.mlir").out,
              HasSubstr("  // cholesky."));
}

TEST(Stablehlo, IsNeverRewrittenInPlace) {
  for (const std::string command :
       {"fmt -i x.mlir", "fmt --check x.mlir", "upgrade -i x.mlir",
        "rename --from=a --to=b -i x.mlir"}) {
    const Outcome outcome = RunWithText("cp x.mlir was; hlo " + command +
                                        " || cmp x.mlir was && echo same");
    EXPECT_EQ(outcome.out, "same\n") << command;
    EXPECT_THAT(outcome.err, HasSubstr("StableHLO")) << command;
  }
}

TEST(Stablehlo, OnlyItsStageChoosesThatOfADump) {
  const std::string dump = R"(
      mkdir -p d/module_0001.jit_f; cp x.mlir d/module_0001.jit_f/module.mlir
      cp step.hlo d/module_0001.jit_f.before_optimizations.txt
      )";
  EXPECT_THAT(RunWithText(dump + "hlo ls d").out,
              HasSubstr("stablehlo, before"));
  EXPECT_THAT(RunWithText(dump + "hlo fmt --stage=stablehlo d").out,
              HasSubstr("cholesky"));
  EXPECT_THAT(
      RunWithText(dump + "hlo stats d; hlo find --opcode=cholesky d").out,
      Not(HasSubstr("cholesky")));
  EXPECT_THAT(RunWithText(dump + "hlo cost d/module_0001.jit_f").err,
              HasSubstr("--stage=stablehlo"));
}

}  // namespace
}  // namespace hlo::cli::stablehlo_test
