// What `stats`, `cost`, `memory`, `collectives` and `time` share.

#ifndef HLO_CLI_REPORTS_H_
#define HLO_CLI_REPORTS_H_

#include <initializer_list>
#include <optional>

#include "absl/functional/function_ref.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/companions.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/time/measure.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"

namespace hlo::cli {

inline constexpr Flag kJsonReportFlag = {
    "json", "", "write a line of JSON for each module"};
inline constexpr CountFlag kTopRowsFlag = {
    "top", "N", "list N rows (default 10, and all in JSON; 0 for all)"};
inline constexpr Flag kProfileFlag = {
    "profile", "pprof|folded",
    "write a profile for pprof, or for flame graphs"};
inline constexpr WordFlag<StackKindFromName> kStacksFlag = {
    "stacks", "python|op-name",
    "the profile's stacks (default: python, if the module has any)"};
inline constexpr RateFlag kPeakFlopsFlag = {
    "peak-flops", "RATE", "the device's FLOPs a second, as 989T or 9.89e14"};
inline constexpr RateFlag kBandwidthFlag = {
    "bandwidth", "RATE", "its memory's bytes a second, as 3.35T"};
inline constexpr PathFlag kDumpFlag = {
    "dump", "FOLDER", "take the modules that the profile lacks from this dump"};
inline constexpr MeshFlag kMeshFlag = {
    "mesh", "AXES", "as data=4,model=8, major first (default: the module's)"};

inline constexpr Flag kFullFlag = {
    "full", "",
    "print the full report for each module of a folder or a profile"};

using ModuleReporter =
    absl::FunctionRef<ExitCode(const Module&, const Companions&, Console&)>;

// Returns what is wrong with the flags above together, or null.
const char* ReportMisuse(const Arguments& arguments);

// Checks the flags above, and calls `report` with each module of each file.
ExitCode ForEachReport(const Arguments& arguments, Console& console,
                       ModuleReporter report, bool takes_memory_report = false);

// Writes one ranked table if the operands are folders or profiles with several
// chosen modules, and no flag asks for more. Otherwise it returns nothing.
// `detail_flags` are the command's own that do.
std::optional<ExitCode> RankIfSeveral(
    const Arguments& arguments, Console& console,
    std::initializer_list<const Flag*> detail_flags, Summarizer summarize);

RowLimit RowsWanted(const Arguments& arguments);
// Writes `report` as text or as JSON.
void WriteReport(const Report& report, const Arguments& arguments,
                 Console& console);
void WriteProfile(const StackProfile& profile, const Arguments& arguments,
                  Console& console);

// These follow from --dump, --module and --stage. Progress goes to `console`.
MeasureOptions MeasureOptionsOf(const Arguments& arguments, Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_REPORTS_H_
