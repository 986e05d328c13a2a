#include "hlo/analysis/cost/cost.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/strings/numbers.h"
#include "hlo/base/strings.h"
#include "hlo/cli/batch.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kByFlag = {"by", "opcode|source|op-name|computation|instruction",
                          "what to sum by (default: source, if there is any)"};
constexpr Flag kMetricFlag = {"metric",
                              "flops|matrix-flops|transcendentals|bytes",
                              "what ranks the rows, and what a profile shows"};
constexpr Flag kPeakFlopsFlag = {
    "peak-flops", "RATE", "the device's FLOPs a second, as 989T or 9.89e14"};
constexpr Flag kBandwidthFlag = {"bandwidth", "RATE",
                                 "its memory's bytes a second, as 3.35T"};
constexpr const Flag* kCostFlags[] = {
    &kByFlag,      &kMetricFlag,     &kPeakFlopsFlag, &kBandwidthFlag,
    &kTopRowsFlag, &kJsonReportFlag, &kProfileFlag,   &kStacksFlag,
    &kStrictFlag,  &kPartialFlag,    &kJobsFlag};

// Sets `rate` if the flag was given. False if its value is wrong.
bool ReadRate(const Flag& flag, const Arguments& arguments, Console& console,
              double& rate) {
  const std::optional<std::string_view> text = arguments.Text(flag);
  if (!text) return true;
  const size_t power =
      text->empty() ? 0 : std::string_view("kMGTPE").find(text->back()) + 1;
  const std::string_view number =
      text->substr(0, text->size() - (power > 0 ? 1 : 0));
  if (absl::SimpleAtod(internal::ToAbsl(number), &rate)) {
    rate *= std::pow(1000.0, static_cast<double>(power));
    if (std::isfinite(rate) && rate >= 1) return true;
  }
  console.Fail(
      ExitCode::kTrouble,
      internal::Cat("--", flag.name,
                    " takes a number from 1 up, such as 2e12 or 2T, not ",
                    internal::Quoted(*text)));
  return false;
}

ExitCode RunCost(const Arguments& arguments, Console& console) {
  CostOptions options = {
      .by = CostGroupingFromName(arguments.Text(kByFlag).value_or("")),
      .metric = CostMetricFromName(arguments.Text(kMetricFlag).value_or(""))
                    .value_or(CostMetric::kFlops)};
  if (!ReadRate(kPeakFlopsFlag, arguments, console, options.peak_flops) ||
      !ReadRate(kBandwidthFlag, arguments, console, options.bandwidth)) {
    return ExitCode::kTrouble;
  }
  if (arguments.Has(kPeakFlopsFlag) != arguments.Has(kBandwidthFlag)) {
    return console.Fail(ExitCode::kTrouble,
                        "a roofline needs both --peak-flops and --bandwidth");
  }
  return ForEachReport(
      arguments, console, [&](const Module& module, Console& out) {
        const ModuleCost cost = ComputeCost(module, options);
        if (!arguments.Has(kProfileFlag)) {
          WriteReport(cost, arguments, out);
          return ExitCode::kSuccess;
        }
        WriteProfile(ProfileOf(module, cost, StacksWanted(arguments)),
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
