#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/reports.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

constexpr Flag kPageFlag = {
    "output", "FILE", "write the page there, or for - to standard output"};
constexpr const Flag* kViewFlags[] = {&kPageFlag, &kMeshFlag, &kStrictFlag,
                                      &kPartialFlag};

ExitCode View(const std::string& file, const Module& module,
              const HtmlOptions& options, const Arguments& arguments,
              Console& console) {
  const absl::StatusOr<std::string> page = PrintHtml(module, options);
  if (!page.ok()) return console.Fail(ExitCode::kFailure, page.status());
  const std::string path(arguments.Text(kPageFlag).value_or(
      OutputStem(file, module, arguments) + ".html"));
  if (path == "-") {
    console.Write(*page);
    return ExitCode::kSuccess;
  }
  const absl::Status status = SaveOutput(path, *page, file);
  if (!status.ok()) return console.Fail(ExitCode::kTrouble, status);
  console.Note(internal::Cat("wrote ", path));
  return ExitCode::kSuccess;
}

ExitCode RunView(const Arguments& arguments, Console& console) {
  const auto mesh = MeshWanted(arguments);
  if (!mesh.ok()) return console.Fail(ExitCode::kTrouble, mesh.status());
  return WithOneModule(arguments, console,
                       [&](const std::string& file, const ParseResult& read) {
                         return View(file, read.modules[0],
                                     {*mesh, read.diagnostics}, arguments,
                                     console);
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
        "model.html, in the current folder.",
    .flags = kViewFlags,
    .run = RunView,
};

}  // namespace hlo::cli
