// Cost, memory and collectives, as the commands' JSON, as profiles and as a
// page.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/collectives/collectives.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/io/memory_reports.h"
#include "hlo/ir/module.h"
#include "hlo/python/handles.h"
#include "hlo/python/report_options.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using MeshAxes = Typed<"str | collections.abc.Mapping[str, int]">;

CostMetric ChosenMetric(const Word& metric) {
  return Chosen(metric, "metric", CostMetricFromName)
      .value_or(CostMetric::kFlops);
}

Typed<"hlotext.reports.Cost"> CostOfModule(const PyModule& self, const Word& by,
                                           const Word& metric,
                                           double peak_flops, double bandwidth,
                                           size_t top) {
  if ((peak_flops > 0) != (bandwidth > 0)) {
    throw nb::value_error("a roofline needs both peak_flops and bandwidth");
  }
  const CostOptions options = {Chosen(by, "by", CostGroupingFromName),
                               ChosenMetric(metric), peak_flops, bandwidth};
  return Loaded(self.shared->Read([&](const Module& module) {
    return ComputeCost(module, options).ToJson(top);
  }));
}

nb::bytes CostProfile(const PyModule& self, const Word& format,
                      const Word& stacks, const Word& metric) {
  const CostOptions options = {.metric = ChosenMetric(metric)};
  const auto kind = Chosen(stacks, "stacks", StackKindFromName);
  return Serialized(self.shared->Read([&](const Module& module) {
    return ProfileOf(module, ComputeCost(module, options), kind);
  }),
                    format);
}

// Calls `render` with the module's memory and the view asked for.
template <typename Render>
auto WithMemory(const PyModule& self, const std::optional<PyInstruction>& at,
                int64_t space, Render render) {
  const std::optional<Instruction> instruction =
      at ? std::optional(at->Read([](Instruction i) { return i; }))
         : std::nullopt;
  return self.shared->Read([&](const Module& module) {
    const MemoryUse memory = Require(
        ComputeMemory(module, self.shared->companions().FindAssignment()));
    return render(module, memory, Require(memory.ViewOf(space, instruction)));
  });
}

Typed<"hlotext.reports.Memory"> MemoryOfModule(
    const PyModule& self, const std::optional<PyInstruction>& at, size_t top) {
  return Loaded(WithMemory(
      self, at, 0,
      [&](const Module&, const MemoryUse& memory, const MemoryView& view) {
        return memory.ToJson(top, view);
      }));
}

nb::bytes MemoryProfile(const PyModule& self, const Word& format,
                        const Word& stacks,
                        const std::optional<PyInstruction>& at, int64_t space) {
  const auto kind = Chosen(stacks, "stacks", StackKindFromName);
  return Serialized(
      WithMemory(self, at, space,
                 [&](const Module& module, const MemoryUse& memory,
                     const MemoryView& view) {
                   return ProfileOf(module, memory, kind, view);
                 }),
      format);
}

Mesh MeshFrom(const MeshAxes& axes) {
  if (!nb::hasattr(axes, "items")) return Require(ParseMeshAxes(Bytes(axes)));
  Mesh mesh;
  for (const nb::handle item : axes.attr("items")()) {
    int64_t size = 0;
    if (!nb::try_cast(item[1], size))
      throw nb::type_error("an axis's size is an int");
    mesh.axes.push_back({Bytes(item[0]), size});
  }
  return mesh;
}

Typed<"hlotext.reports.Collectives"> CollectivesOfModule(const PyModule& self,
                                                         const MeshAxes& mesh,
                                                         size_t top) {
  CommunicationOptions options = {.find_earlier_mesh = [&] {
    return self.shared->companions().FindEarlierMesh();
  }};
  if (!mesh.is_none()) options.mesh = MeshFrom(mesh);
  return Loaded(self.shared->Read([&](const Module& module) {
    return Require(ComputeCommunication(module, options)).ToJson(top);
  }));
}

Typed<"hlotext._page.Page"> PageOfModule(const PyModule& self,
                                         const MeshAxes& mesh) {
  HtmlOptions options = {.find_earlier_mesh = [&] {
    return self.shared->companions().FindEarlierMesh();
  }};
  if (!mesh.is_none()) options.mesh = MeshFrom(mesh);
  const std::string page = self.shared->Read([&](const Module& module) {
    options.assignment = self.shared->companions().FindAssignment();
    return Require(PrintHtml(module, options));
  });
  return Lookup("hlotext._page", "Page")(Str(page));
}

Typed<"hlotext.reports.MemoryReport"> MemoryReportOf(const Text& text) {
  const std::optional<OutOfMemoryReport> report =
      ReadOutOfMemoryReport(Require(Source::FromText(Bytes(text))));
  if (!report) throw Failure{"ParseError", "this is no out-of-memory report"};
  return Loaded(ReportOf(*report, 0).ToJson());
}

template <typename Part>
Typed<"hlotext.reports.PartCost"> CostOfPart(const Part& self) {
  return Loaded(
      self.Read([](auto part) { return ComputeCost(part).ToJson(); }));
}

}  // namespace

void BindCosts(nb::module_& extension, GraphClasses& classes) {
  extension.def(
      "memory_report", MemoryReportOf, nb::arg("text"),
      "What `hlo memory --json` prints for an out-of-memory report.\n\n"
      "`text` may be the message of JAX's exception. Raises ParseError if it "
      "is none.");
  classes.module
      .def("cost", CostOfModule, nb::kw_only(), nb::arg("by") = nb::none(),
           nb::arg("metric") = "flops", nb::arg("peak_flops") = 0.0,
           nb::arg("bandwidth") = 0.0, nb::arg("top") = 0,
           "What `hlo cost --json` prints. `top` limits the lists, unless it "
           "is 0.")
      .def("cost_profile", CostProfile, nb::arg("format") = "pprof",
           nb::kw_only(), nb::arg("stacks") = nb::none(),
           nb::arg("metric") = "flops",
           "What `hlo cost --profile` writes: \"pprof\" or \"folded\".")
      .def("memory", MemoryOfModule, nb::kw_only(), nb::arg("at") = nb::none(),
           nb::arg("top") = 0,
           "What `hlo memory --json` prints: an estimate of the peak, and the "
           "buffers\nthat are live there or `at` an instruction.")
      .def("memory_profile", MemoryProfile, nb::arg("format") = "pprof",
           nb::kw_only(), nb::arg("stacks") = nb::none(),
           nb::arg("at") = nb::none(), nb::arg("space") = 0,
           "What `hlo memory --profile` writes: \"pprof\" or \"folded\".")
      .def("collectives", CollectivesOfModule, nb::kw_only(),
           nb::arg("mesh") = nb::none(), nb::arg("top") = 0,
           "What `hlo collectives --json` prints. `mesh` may be a JAX mesh's "
           "`shape`.")
      .def("view", PageOfModule, nb::kw_only(), nb::arg("mesh") = nb::none(),
           "The page of `hlo view`, which a notebook shows and save() writes.");
  classes.computation.def(
      "cost", CostOfPart<PyComputation>,
      "The FLOPs and bytes of one execution, with its callees.");
  classes.instruction.def(
      "cost", CostOfPart<PyInstruction>,
      "The FLOPs and bytes of one execution, with its callees.");
}

}  // namespace hlo::python
