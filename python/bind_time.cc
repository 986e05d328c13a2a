// The measured time of a profile, as the command's JSON and as stacks.

#include <cstddef>
#include <optional>
#include <string>

#include "hlo/analysis/time/time.h"
#include "hlo/io/time/measure.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/report_options.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using OptionalPath = Typed<"str | os.PathLike[str] | None">;

MeasuredTime Measured(const Path& path, const OptionalPath& dump) {
  const MeasureOptions options = {.dump =
                                      dump.is_none() ? "" : PathBytes(dump)};
  MeasuredTime time = [&, file = PathBytes(path)] {
    const WithoutGil release;
    return Require(MeasureTime(file, options));
  }();
  for (const std::string& note : time.notes)
    Lookup("warnings", "warn")(Str(note));
  return time;
}

Typed<"list[hlotext.reports.ModuleTime]"> TimeOfProfile(
    const Path& path, const Word& by, const OptionalPath& dump,
    double peak_flops, double bandwidth, size_t top) {
  const TimeView view = {Chosen(by, "by", CostGroupingFromName), peak_flops,
                         bandwidth};
  const MeasuredTime time = Measured(path, dump);
  nb::list modules;
  for (const ModuleTime& module : time.modules)
    modules.append(Loaded(ReportOf(module, top, view).ToJson()));
  return nb::object(modules);
}

nb::bytes StacksOfProfile(const Path& path, const Word& format,
                          const Word& stacks, const OptionalPath& dump) {
  const std::optional<StackKind> kind =
      Chosen(stacks, "stacks", StackKindFromName);
  return Serialized(ProfileOf(Measured(path, dump), kind), format);
}

}  // namespace

void BindTime(nb::module_& extension) {
  extension
      .def("time", TimeOfProfile, nb::arg("path"), nb::kw_only(),
           nb::arg("by") = nb::none(), nb::arg("dump") = nb::none(),
           nb::arg("peak_flops") = 0.0, nb::arg("bandwidth") = 0.0,
           nb::arg("top") = 0,
           "What `hlo time --json` prints for a profile or its folder, the "
           "busiest module\nfirst. Its notes are warnings.")
      .def("time_profile", StacksOfProfile, nb::arg("path"),
           nb::arg("format") = "pprof", nb::kw_only(),
           nb::arg("stacks") = nb::none(), nb::arg("dump") = nb::none(),
           "What `hlo time --profile` writes: \"pprof\" or \"folded\".");
}

}  // namespace hlo::python
