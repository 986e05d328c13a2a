// The passes behind hlotext.jax.find_nan().

#include <cstdint>
#include <optional>
#include <utility>

#include "hlo/ir/module.h"
#include "hlo/passes/watch.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

// Calls `use` with the module's watch, while other threads run.
template <typename Use>
auto WithWatch(const PyModule& module, Use use) {
  return module.shared->Read(
      [&](const Module& m) { return use(Require(NanWatch::Of(m))); });
}

Typed<"tuple[Module, int, int]"> ShadowedOf(const PyModule& module) {
  auto [shadowed, most_trips] = WithWatch(module, [](const NanWatch& watch) {
    return std::pair(Require(watch.Shadowed()), watch.most_trips());
  });
  return nb::object(nb::make_tuple(PyModule(std::move(shadowed)),
                                   NanWatch::kInfinityOffset, most_trips));
}

Typed<"tuple[Instruction, Instruction | None, int, int, bool] | None"> OriginOf(
    const PyModule& module, int64_t number) {
  const std::optional<ElementOrigin> origin = WithWatch(
      module, [&](const NanWatch& watch) { return watch.Decode(number); });
  if (!origin) return nb::object(nb::none());
  return nb::object(nb::make_tuple(
      PyInstruction(origin->instruction),
      origin->caller ? nb::cast(PyInstruction(*origin->caller)) : nb::none(),
      origin->element, origin->loop_count,
      WorksElementByElement(origin->instruction)));
}

PyModule ProbedOf(const PyModule& module, int64_t number) {
  return PyModule(WithWatch(module, [&](const NanWatch& watch) {
    return Require(watch.Probed(number));
  }));
}

}  // namespace

void BindWatch(nb::module_& extension) {
  extension
      .def("shadowed", ShadowedOf, nb::arg("module"),
           "The copy that traces NaNs, the offset of infinities, and the most "
           "trips "
           "that it can count.")
      .def("origin_of", OriginOf, nb::arg("module"), nb::arg("number"),
           "The instruction, caller, element and count of loops that a number "
           "stands for,\nand whether that is elementwise.")
      .def("probed", ProbedOf, nb::arg("module"), nb::arg("number"),
           "The copy that gives the trips and the operands at that origin.");
}

}  // namespace hlo::python
