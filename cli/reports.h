// What `cost`, `memory` and `collectives` share.

#ifndef HLO_CLI_REPORTS_H_
#define HLO_CLI_REPORTS_H_

#include <cstddef>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"

namespace hlo::cli {

inline constexpr Flag kJsonReportFlag = {
    "json", "", "write a line of JSON for each module"};
inline constexpr Flag kTopRowsFlag = {
    "top", "N", "list N rows (default 10, and all in JSON; 0 for all)"};
inline constexpr Flag kProfileFlag = {
    "profile", "pprof|folded",
    "write a profile for pprof, or for flame graphs"};
inline constexpr Flag kStacksFlag = {
    "stacks", "python|op-name",
    "the profile's stacks (default: python, if the module has any)"};
inline constexpr Flag kMeshFlag = {
    "mesh", "AXES", "as data=4,model=8, major first (default: the module's)"};

// Checks the flags above, and calls `report` with each module of each file.
ExitCode ForEachReport(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(const Module&, Console&)> report);

// Writes `report` as text or as JSON. `more` follows the number of rows.
template <typename Report, typename... More>
void WriteReport(const Report& report, const Arguments& arguments,
                 Console& console, const More&... more) {
  const bool json = arguments.Has(kJsonReportFlag);
  const auto top = static_cast<size_t>(
      arguments.Count(kTopRowsFlag).value_or(json ? 0 : 10));
  if (json) {
    console.Write(report.ToJson(top, more...) + "\n");
  } else {
    console.WriteRendered(report.ToString(top, more...));
  }
}

absl::StatusOr<std::optional<Mesh>> MeshWanted(const Arguments& arguments);
std::optional<StackKind> StacksWanted(const Arguments& arguments);
void WriteProfile(const StackProfile& profile, const Arguments& arguments,
                  Console& console);

}  // namespace hlo::cli

#endif  // HLO_CLI_REPORTS_H_
