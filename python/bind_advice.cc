// Findings and comparisons, as the commands' JSON.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "hlo/io/compare/builds.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/lint/folders/folders.h"
#include "hlo/python/dump_options.h"
#include "hlo/python/handles.h"
#include "hlo/python/regexes.h"
#include "hlo/python/report_options.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using ModuleOrPath = Typed<"Module | str | os.PathLike[str]">;
using Codes = Typed<"collections.abc.Iterable[str]">;

std::vector<std::string> CodesIn(const Codes& codes) {
  if (nb::isinstance<nb::str>(codes)) return {Bytes(codes)};
  std::vector<std::string> all;
  for (const nb::handle code : codes) all.push_back(Bytes(code));
  return all;
}

Typed<"list[hlotext.reports.Finding]"> LintOf(const ModuleOrPath& source,
                                              const Codes& select,
                                              const Codes& ignore,
                                              const ModuleName& module,
                                              const StageName& stage) {
  const LintOptions options = {CodesIn(select), CodesIn(ignore)};
  Require(CheckCodes(options));
  if (nb::isinstance<PyModule>(source))
    return LoadedRows(
        nb::cast<PyModule>(source)
            .shared->Read([&](const Module& m) { return Lint(m, options); })
            .findings);
  Regexes regexes;
  const auto lint = [&, path = PathBytes(source)](const DumpOptions& dump) {
    return LintPaths({path}, dump, options);
  };
  return LoadedRows(WithChoice(module, stage, regexes, lint).findings);
}

// With `other`, a dump is read at the stage of that.
Build BuildOf(const ModuleOrPath& source, const ModuleName& module,
              const StageName& stage, const Build* other = nullptr) {
  if (nb::isinstance<PyModule>(source)) {
    SharedModule& shared = *nb::cast<PyModule>(source).shared;
    return {{shared.Read([&](const Module& m) {
      return FiguresOf(m, shared.companions().FindAssignment());
    })}};
  }
  Regexes regexes;
  return WithChoice(module, stage, regexes,
                    [&, path = PathBytes(source)](const DumpOptions& options) {
                      Build build = ReadBuild(path, options);
                      if (other != nullptr)
                        BringToOneStage(*other, path, options, build);
                      return build;
                    });
}

Typed<"list[hlotext.reports.Comparison]"> CompareOf(
    const ModuleOrPath& before, const ModuleOrPath& after,
    const Typed<"str | None">& fail_above, const ModuleName& module,
    const StageName& stage, size_t top) {
  const std::vector<GrowthLimit> limits =
      fail_above.is_none() ? std::vector<GrowthLimit>()
                           : Require(ParseGrowthLimits(Bytes(fail_above)));
  Build first = BuildOf(before, module, stage);
  Build second = BuildOf(after, module, stage, &first);
  if (IsAtLaterStage(first, second))
    first = BuildOf(before, module, stage, &second);
  const std::vector<Comparison> comparisons =
      CompareBuilds(std::move(first), std::move(second));
  Require(CheckLimitsApply(comparisons, limits));
  nb::list all;
  for (const Comparison& each : comparisons)
    all.append(Loaded(ReportOf(each, top, limits).ToJson()));
  return nb::object(all);
}

void SaveBaseline(const ModuleOrPath& source, const Path& path,
                  const ModuleName& module, const StageName& stage) {
  Require(WriteFile(PathBytes(path),
                    PrintBaseline(BuildOf(source, module, stage).modules)));
}

}  // namespace

void BindAdvice(nb::module_& extension) {
  const auto module = nb::arg("module") = nb::none();
  const auto stage = nb::arg("stage") = nb::none();
  extension
      .def("lint", LintOf, nb::arg("source"), nb::kw_only(),
           nb::arg("select") = nb::tuple(), nb::arg("ignore") = nb::tuple(),
           module, stage,
           "What `hlo lint --json` prints for a module, a file or a dump "
           "folder.")
      .def("compare", CompareOf, nb::arg("before"), nb::arg("after"),
           nb::kw_only(), nb::arg("fail_above") = nb::none(), module, stage,
           nb::arg("top") = 0,
           "What `hlo compare --json` prints. With limits such as "
           "\"memory:5%\", each\n"
           "module's `excesses` say which it breaks.")
      .def("save_baseline", SaveBaseline, nb::arg("source"), nb::arg("path"),
           nb::kw_only(), module, stage,
           "Writes the figures that compare() needs, as `hlo compare --save` "
           "does.");
}

}  // namespace hlo::python
