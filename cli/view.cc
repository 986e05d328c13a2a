#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/reports.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/io/companions.h"
#include "hlo/io/files.h"
#include "hlo/io/load.h"
#include "hlo/io/time/measure.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/lint/folders/folders.h"
#include "hlo/lint/lint.h"

namespace hlo::cli {
namespace {

constexpr PathFlag kPageFlag = {
    "output", "FILE", "write the page there, or for - to standard output"};
constexpr const Flag* kViewFlags[] = {
    &kPageFlag,      &kMeshFlag,   &kDumpFlag,   &kPeakFlopsFlag,
    &kBandwidthFlag, &kStrictFlag, &kPartialFlag};

HtmlOptions HtmlOptionsOf(const Arguments& arguments,
                          const Companions& companions) {
  return {.mesh = arguments.Get(kMeshFlag),
          .assignment = companions.FindAssignment(),
          .find_earlier_mesh = [&] { return companions.FindEarlierMesh(); },
          .peak_flops = arguments.Get(kPeakFlopsFlag).value_or(0),
          .bandwidth = arguments.Get(kBandwidthFlag).value_or(0)};
}

// Some rules need the module's other stage, which lies beside it in its dump.
Advice AdviceFromDump(const StoredModule& module, const Arguments& arguments,
                      Console& console) {
  DumpOptions options = DumpOptionsOf(arguments, console);
  options.choice = {.id = module.id, .name = [&](std::string_view name) {
                      return name == module.name;
                    }};
  return LintPaths({std::filesystem::path(module.file).parent_path()}, options);
}

ExitCode WritePage(const std::string& file, const Module& module,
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

ExitCode ViewModule(LoadedFile& file, const Arguments& arguments,
                    Console& console) {
  return IfOneModule(file, console, [&](const LoadedFile&) {
    if (arguments.Has(kDumpFlag) || arguments.Has(kPeakFlopsFlag) ||
        arguments.Has(kBandwidthFlag))
      console.Note(
          "--dump, --peak-flops and --bandwidth are only for a profile's "
          "times");
    HtmlOptions options = HtmlOptionsOf(arguments, file.companions[0]);
    options.diagnostics = file.diagnostics;
    const std::string& operand = arguments.operands()[0];
    const StoredModule& stored = file.stored[0];
    const bool is_in_folder = IsFolder(operand);
    if (is_in_folder && stored.stage.kind >= Stage::Kind::kBefore &&
        !file.is_profile())
      options.advice = AdviceFromDump(stored, arguments, console);
    return WritePage(is_in_folder ? stored.file : operand, file.modules[0],
                     options, arguments, console);
  });
}

// Shows the module that took most time. Returns nothing if the profile has no
// times of a module that fits the choice, as it may still hold the module.
template <typename PathOrBytes>
std::optional<ExitCode> ViewTime(const PathOrBytes& profile,
                                 const Arguments& arguments, Console& console) {
  std::map<const Module*, Companions> companions;
  MeasureOptions measuring = MeasureOptionsOf(arguments, console);
  measuring.on_module = [&](const Module& module, const Companions& beside) {
    companions[&module] = beside;
  };
  const absl::StatusOr<MeasuredTime> time = MeasureTime(profile, measuring);
  if (!time.ok()) {
    if (arguments.Has(kDumpFlag))
      return console.Fail(ExitCode::kTrouble, time.status());
    console.Note(
        internal::Cat("the page can have no times: ", time.status().message()));
    return std::nullopt;
  }
  for (const std::string& note : time->notes) console.Note(note);
  const auto busiest = std::ranges::find_if(
      time->modules,
      [](const ModuleTime& each) { return each.module != nullptr; });
  if (busiest != time->modules.begin() && !time->modules[0].name.empty())
    console.Note(internal::Cat(
        "the profile lacks ", time->modules[0].label(),
        ", which took most time; --dump=FOLDER takes it from a dump"));
  if (busiest == time->modules.end()) return std::nullopt;
  if (time->modules.size() > 1)
    console.Note(internal::Cat(
        "this is ", busiest->label(),
        "; `hlo time` lists the other modules, and --module chooses one"));
  HtmlOptions options =
      HtmlOptionsOf(arguments, companions[busiest->module.get()]);
  options.time = &*time;
  return WritePage(arguments.operands()[0], *busiest->module, options,
                   arguments, console);
}

ExitCode RunView(const Arguments& arguments, Console& console) {
  const std::string& path = arguments.operands()[0];
  if (IsProfileFolder(path)) {
    if (const auto code = ViewTime(path, arguments, console)) return *code;
  }
  LoadOptions options = LoadOptionsOf(arguments);
  options.defers_profile = !IsFolder(path);
  return WithFile(path, options, console, [&](LoadedFile& file) {
    if (options.defers_profile && file.is_profile()) {
      const Source bytes = file.file.source();
      if (const auto code = ViewTime(bytes, arguments, console)) return *code;
      file = Load(bytes, LoadOptionsOf(arguments));
    }
    return ViewModule(file, arguments, console);
  });
}

}  // namespace

constinit const Command kViewCommand = {
    .name = "view",
    .operands = "FILE",
    .summary = "write one HTML page that shows a module",
    .description =
        "Writes a page with the module's text, graph, memory, cost, "
        "collectives,\n"
        "advice and errors. Of a profile it shows the module that took most "
        "time, and\n"
        "where that time went. It needs no server and uses no network. For "
        "model.hlo\n"
        "it is model.html, in the current folder, where it replaces only an "
        "earlier\n"
        "page. It holds all of the module, so anonymize one that is private "
        "first.",
    .flags = kViewFlags,
    .run = RunView,
};

}  // namespace hlo::cli
