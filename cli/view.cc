#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/reports.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/io/companions.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr PathFlag kPageFlag = {
    "output", "FILE", "write the page there, or for - to standard output"};
constexpr const Flag* kViewFlags[] = {&kPageFlag, &kMeshFlag, &kStrictFlag,
                                      &kPartialFlag};

ExitCode View(const std::string& file, const Module& module,
              const HtmlOptions& options, const Arguments& arguments,
              Console& console) {
  const Destination output =
      arguments.Has(kPageFlag)
          ? Destination{*arguments.Get(kPageFlag)}
          : Destination{OutputStem(file, module, arguments) + ".html",
                        {MayReplace::kOwnOutput, IsViewerPage}};
  absl::Status status = output.Check(file);
  if (!status.ok()) return console.Fail(ExitCode::kTrouble, status);
  const absl::StatusOr<std::string> page = PrintHtml(module, options);
  if (!page.ok()) return console.Fail(ExitCode::kFailure, page.status());
  status = output.Write(*page, console);
  if (!status.ok()) return console.Fail(ExitCode::kTrouble, status);
  if (output.path != "-") console.Note(internal::Cat("wrote ", output.path));
  return ExitCode::kSuccess;
}

ExitCode RunView(const Arguments& arguments, Console& console) {
  return WithOneModule(arguments, console, [&](const LoadedFile& file) {
    const Companions& companions = file.companions[0];
    return View(file.stored[0].file, file.modules[0],
                {arguments.Get(kMeshFlag), file.diagnostics,
                 companions.FindAssignment(),
                 [&] { return companions.FindEarlierMesh(); }},
                arguments, console);
  });
}

}  // namespace

constinit const Command kViewCommand = {
    .name = "view",
    .operands = "FILE",
    .summary = "write one HTML page that shows a module",
    .description =
        "Writes a page with the module's text, graph, memory, cost, "
        "collectives and\n"
        "errors. It needs no server and uses no network. For model.hlo it is\n"
        "model.html, in the current folder, where it replaces only an earlier "
        "page.\n"
        "It holds all of the module, so anonymize one that is private first.",
    .flags = kViewFlags,
    .run = RunView,
};

}  // namespace hlo::cli
