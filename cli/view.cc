#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ios>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/reports.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

constexpr Flag kPageFlag = {
    "output", "FILE", "write the page there, or for - to standard output"};
constexpr const Flag* kViewFlags[] = {&kPageFlag, &kMeshFlag, &kStrictFlag,
                                      &kPartialFlag};

// `model.html` for `dumps/model.hlo.gz`. Where the file's name does not say
// which module it is, the module's does.
std::string DefaultPageName(const std::string& file, const Module& module,
                            bool is_one_of_several) {
  std::error_code ignored;
  if (is_one_of_several || !std::filesystem::is_regular_file(file, ignored))
    return internal::SanitizeName(module.name()) + ".html";
  std::filesystem::path name = std::filesystem::path(file).filename();
  for (const char* ending : {".gz", ".zst", ".txt", ".pb", ".xplane", ".hlo"}) {
    if (name.extension() == ending) name.replace_extension();
  }
  return name += ".html";
}

ExitCode SavePage(std::string_view page, const std::string& path,
                  const std::string& input, Console& console) {
  std::error_code absent;
  if (std::filesystem::equivalent(path, input == "-" ? "/dev/stdin" : input,
                                  absent)) {
    return console.Fail(
        ExitCode::kTrouble,
        internal::Cat(path, " is the input; name another file with --output"));
  }
  std::ofstream file(path, std::ios::binary);
  file << page;
  file.close();
  if (file.fail()) {
    return console.Fail(ExitCode::kTrouble,
                        internal::Cat("cannot write ", path, ": ",
                                      std::generic_category().message(errno)));
  }
  console.Note(internal::Cat("wrote ", path));
  return ExitCode::kSuccess;
}

ExitCode View(const std::string& file, const std::vector<Module>& modules,
              const HtmlOptions& options, const Arguments& arguments,
              Console& console) {
  if (modules.size() > 1) {
    return console.Fail(
        ExitCode::kTrouble,
        internal::Cat(file, " holds ", modules.size(),
                      " modules, and a page only one; choose it with --module "
                      "and --stage, as `hlo ls` lists them"));
  }
  const absl::StatusOr<std::string> page = PrintHtml(modules[0], options);
  if (!page.ok()) return console.Fail(ExitCode::kFailure, page.status());
  const std::optional<std::string_view> output = arguments.Text(kPageFlag);
  if (output == "-") {
    console.Write(*page);
    return ExitCode::kSuccess;
  }
  const bool is_one_of_several =
      arguments.Has(kModuleFlag) && file == arguments.operands()[0];
  return SavePage(*page,
                  output ? std::string(*output)
                         : DefaultPageName(file, modules[0], is_one_of_several),
                  file, console);
}

ExitCode RunView(const Arguments& arguments, Console& console) {
  const auto mesh = MeshWanted(arguments);
  if (!mesh.ok()) return console.Fail(ExitCode::kTrouble, mesh.status());
  return WithChosenFile(arguments.operands()[0], arguments, console,
                        [&](const std::string& file, const ParseResult& read) {
                          return View(file, read.modules,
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
