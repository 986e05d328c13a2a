// Reducing and anonymizing, and the ways to extract that serve a bug report.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/editor/editor.h"
#include "hlo/passes/anonymize.h"
#include "hlo/passes/extract.h"
#include "hlo/passes/lower.h"
#include "hlo/passes/reduce.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

// A string is an iterable too, but of letters.
ContentKindSet KindsNamed(nb::handle names) {
  if (nb::isinstance<nb::str>(names))
    return {Require(ContentKindFromName(Bytes(names)))};
  ContentKindSet kinds;
  for (const nb::handle name : names)
    kinds.insert(Require(ContentKindFromName(Bytes(name))));
  return kinds;
}

Typed<"hlotext.values.Anonymization"> AnonymizationOf(
    const PyModule& self, bool configs, bool frontend_attributes, bool targets,
    bool constants, const Typed<"collections.abc.Iterable[str]">& keep) {
  const AnonymizeOptions options = {configs, frontend_attributes, targets,
                                    constants, KindsNamed(keep)};
  Anonymization result = Require(self.shared->Read(
      [&](const Module& module) { return Anonymize(module, options); }));
  const Callable name_change = Lookup("hlotext.values", "NameChange");
  nb::list names;
  for (const NameChange& name : result.names) {
    names.append(name_change(Str(KindName(name.kind)), Str(name.before),
                             Str(name.after), Str(name.computation)));
  }
  const Callable leftover = Lookup("hlotext.values", "Leftover");
  nb::list leftovers;
  for (const auto& [kind, text, count] : result.leftovers)
    leftovers.append(leftover(Str(KindName(kind)), Str(text), count));
  const Callable removal = Lookup("hlotext.values", "Removal");
  nb::list removals;
  for (const auto& [kind, places] : result.removals) {
    nb::list names_of_places;
    for (const std::string& place : places) names_of_places.append(Str(place));
    removals.append(removal(Str(KindName(kind)), names_of_places));
  }
  nb::object anonymization = Lookup("hlotext.values", "Anonymization")(
      PyModule(std::move(result.module)), names, leftovers);
  anonymization.attr("removals") = removals;
  return anonymization;
}

Typed<"list[tuple[Instruction, int]]"> FusionsOf(const PyModule& self) {
  nb::list fusions;
  for (const auto& [fusion, count] : self.shared->Read(DistinctFusions))
    fusions.append(nb::make_tuple(PyInstruction(fusion), count));
  return nb::object(fusions);
}

PyModule ExtractedFrom(const PyInstruction& self,
                       const std::vector<PyInstruction>& inputs,
                       std::optional<int64_t> depth) {
  const InstructionList list = UnwrapAll(inputs);
  return PyModule(Require(self.Read([&](Instruction instruction) {
    return ExtractFrom(list, instruction,
                       depth.value_or(std::numeric_limits<int64_t>::max()));
  })));
}

// Python gets copies, since a test may edit them or keep them.
std::vector<PyModule> Proposals(Reducer& reducer, size_t most) {
  const WithoutGil release;
  std::vector<PyModule> modules;
  for (const Reducer::Candidate& candidate : reducer.Propose(most))
    modules.emplace_back(Clone(candidate.module));
  return modules;
}

void BindReducer(nb::module_& extension) {
  nb::class_<Reducer>(extension, "Reducer",
                      "The search behind hlotext.reduce(), for one thread.")
      .def(
          "__init__",
          [](Reducer* self, const PyModule& module) {
            new (self) Reducer(Require(module.shared->Read(Reducer::For)));
          },
          nb::arg("module"))
      .def("propose", Proposals, nb::arg("most"))
      .def("judge", &Reducer::Judge, nb::arg("passed"))
      .def("best",
           [](const Reducer& self) {
             return PyModule(Clone(self.best().module));
           })
      .def("kept_count", &Reducer::kept_count);
}

}  // namespace

void BindReproducers(nb::module_& extension, GraphClasses& classes) {
  BindReducer(extension);
  extension.def(
      "lower_for_run",
      [](const PyModule& module) {
        return PyModule(Require(module.shared->Read(LowerForRun)));
      },
      nb::arg("module"), "The copy that hlotext.jax.run() gives to jaxlib.");
  classes.module
      .def("anonymize", AnonymizationOf, nb::kw_only(),
           nb::arg("remove_backend_configs") = false,
           nb::arg("remove_frontend_attributes") = false,
           nb::arg("remove_custom_call_targets") = false,
           nb::arg("remove_constants") = false, nb::arg("keep") = nb::tuple(),
           "A copy with nothing private in it, as `hlo anonymize` makes it. "
           "`keep`\n"
           "names kinds that are to stay, such as \"kernels\" and "
           "\"constants\".")
      .def(
          "distinct_fusions", FusionsOf,
          "The first fusion of each kind and how many there are, the commonest "
          "first.")
      .def(
          "for_single_device",
          [](const PyModule& self) {
            return PyModule(Require(self.shared->Read(ForSingleDevice)));
          },
          "A copy with local stand-ins for its collectives and shardings.");
  classes.instruction.def(
      "extract_from", ExtractedFrom, nb::arg("inputs"),
      nb::arg("depth") = nb::none(),
      "A module of it and all that it needs, up to `inputs`, which are the "
      "first\nparameters.");
}

}  // namespace hlo::python
