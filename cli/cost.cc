#include "hlo/analysis/cost/cost.h"

#include "hlo/analysis/facts/grouping.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/io/companions.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr WordFlag<CostGroupingFromName> kByFlag = {
    "by", "opcode|source|op-name|computation|instruction",
    "what to sum by (default: source, if there is any)"};
constexpr WordFlag<CostMetricFromName> kMetricFlag = {
    "metric", "flops|matrix-flops|transcendentals|bytes",
    "what ranks the rows, and what a profile shows"};
constexpr const Flag* kCostFlags[] = {
    &kByFlag,      &kMetricFlag,     &kPeakFlopsFlag, &kBandwidthFlag,
    &kTopRowsFlag, &kJsonReportFlag, &kProfileFlag,   &kStacksFlag,
    &kFullFlag,    &kStrictFlag,     &kPartialFlag,   &kJobsFlag};

ExitCode RunCost(const Arguments& arguments, Console& console) {
  const CostOptions options = {
      .by = arguments.Get(kByFlag),
      .metric = arguments.Get(kMetricFlag).value_or(CostMetric::kFlops),
      .peak_flops = arguments.Get(kPeakFlopsFlag).value_or(0),
      .bandwidth = arguments.Get(kBandwidthFlag).value_or(0)};
  if (arguments.Has(kPeakFlopsFlag) != arguments.Has(kBandwidthFlag)) {
    return console.Fail(ExitCode::kTrouble,
                        "a roofline needs both --peak-flops and --bandwidth");
  }
  const auto summarize = [&](const Module& module, const Companions&) {
    return SummaryOf(ComputeCost(module, options));
  };
  if (const auto code = RankIfSeveral(arguments, console,
                                      {&kByFlag, &kPeakFlopsFlag}, summarize))
    return *code;
  return ForEachReport(
      arguments, console,
      [&](const Module& module, const Companions&, Console& out) {
        const ModuleCost cost = ComputeCost(module, options);
        if (!arguments.Has(kProfileFlag)) {
          WriteReport(ReportOf(cost, RowsWanted(arguments)), arguments, out);
          return ExitCode::kSuccess;
        }
        WriteProfile(ProfileOf(module, cost, arguments.Get(kStacksFlag)),
                     arguments, out);
        if (cost.total.is_lower_bound) {
          out.Note(
              "this is a lower bound; without --profile, cost lists what is "
              "not counted");
        }
        return ExitCode::kSuccess;
      });
}

}  // namespace

constinit const Command kCostCommand = {
    .name = "cost",
    .operands = "FILE...",
    .max_operands = Command::kAnyNumber,
    .summary = "count FLOPs and bytes accessed, by source line",
    .description =
        "Counts the FLOPs, transcendentals and bytes of one run, through "
        "fusions,\n"
        "calls and loops, and lists the matrix products. What cannot be "
        "counted is\n"
        "listed, and makes the total a lower bound.",
    .flags = kCostFlags,
    .run = RunCost,
};

}  // namespace hlo::cli
