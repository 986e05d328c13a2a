// Folders of modules. Each result is what the command's --json gives.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hlo/analysis/find.h"
#include "hlo/io/dump/dump.h"
#include "hlo/python/dump_options.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/regexes.h"
#include "hlo/python/report_options.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using GraphPattern = Typed<"str | Pattern | None">;

Typed<"list[hlotext.reports.ListedModule]"> Ls(const Path& path,
                                               const ModuleName& module,
                                               const StageName& stage,
                                               bool largest) {
  Regexes regexes;
  ModuleList list = WithChoice(module, stage, regexes,
                               std::bind_front(ListModules, PathBytes(path)));
  if (largest) list.SortLargestFirst();
  return LoadedRows(list.modules);
}

Typed<"list[hlotext.reports.ModuleFigures]"> StatsOfDump(
    const Path& path, const ModuleName& module, const StageName& stage) {
  Regexes regexes;
  const auto compute = std::bind_front(ComputeDumpStats, PathBytes(path));
  return LoadedRows(WithChoice(module, stage, regexes, compute).rows);
}

Typed<"list[hlotext.reports.HistoryStep]"> HistoryOfDump(
    const Path& path, const ModuleName& module, const StageName& stage,
    const Regex& opcode, const Regex& name, const Regex& op_name,
    const Regex& shape, int64_t min_bytes, const GraphPattern& pattern) {
  Regexes regexes;
  std::optional<FindOptions> search = {{.opcode = regexes.TestFor(opcode),
                                        .name = regexes.TestFor(name),
                                        .op_name = regexes.TestFor(op_name),
                                        .shape = regexes.TestFor(shape),
                                        .min_bytes = min_bytes}};
  if (!pattern.is_none()) search->pattern = ToPattern(pattern);
  if (!search->opcode && !search->name && !search->op_name && !search->shape &&
      !search->pattern && min_bytes == 0) {
    search.reset();
  }
  const History history =
      WithChoice(module, stage, regexes,
                 [&, folder = PathBytes(path)](const auto& options) {
                   return TraceHistory(folder, options, search);
                 });
  std::vector<History::Step> steps;
  for (const History::Timeline& timeline : history.timelines) {
    steps.insert(steps.end(), timeline.steps.begin(), timeline.steps.end());
  }
  return LoadedRows(steps);
}

Typed<"list[hlotext.reports.ModulePair]"> DiffOfDumps(
    const Path& before, const Path& after, const ModuleName& module,
    const StageName& stage, bool metadata, bool schedule, bool names) {
  Regexes regexes;
  const auto compare = [&, a = PathBytes(before),
                        b = PathBytes(after)](const auto& options) {
    return DiffDumps(a, b, options,
                     {.compare_metadata = metadata,
                      .compare_schedule = schedule,
                      .compare_names = names});
  };
  return LoadedRows(WithChoice(module, stage, regexes, compare).pairs);
}

}  // namespace

void BindDumps(nb::module_& extension) {
  const auto module = nb::arg("module") = nb::none();
  const auto stage = nb::arg("stage") = nb::none();
  extension
      .def("ls", Ls, nb::arg("path"), nb::kw_only(), module, stage,
           nb::arg("largest") = false,
           "The modules in a folder or a profile, as `hlo ls --json` gives "
           "them.\n\n"
           "`module` is an id, or a pattern for re.search. `stage` is "
           "\"before\",\n"
           "\"after\", a pass or the number of a step.")
      .def("dump_stats", StatsOfDump, nb::arg("path"), nb::kw_only(), module,
           stage, "The main figures of each module that ls() gives.")
      .def("history", HistoryOfDump, nb::arg("path"), nb::kw_only(), module,
           stage, nb::arg("opcode") = nb::none(), nb::arg("name") = nb::none(),
           nb::arg("op_name") = nb::none(), nb::arg("shape") = nb::none(),
           nb::arg("min_bytes") = 0, nb::arg("pattern") = nb::none(),
           "The passes of a dump that changed a module, as `hlo history "
           "--json`.\n\n"
           "With the conditions of Module.find(), those at which matches came "
           "or went.")
      .def("diff_dumps", DiffOfDumps, nb::arg("before"), nb::arg("after"),
           nb::kw_only(), module, stage, nb::arg("metadata") = false,
           nb::arg("schedule") = false, nb::arg("names") = false,
           "Pairs the modules of two folders by name, and compares each pair.");
}

}  // namespace hlo::python
