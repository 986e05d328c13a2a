// Parsing, printing and pickling.

#include <algorithm>
#include <cstddef>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/companions.h"
#include "hlo/io/load.h"
#include "hlo/io/read.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

// A pickle holds this number and the lossless text. Every release reads the
// pickles of all earlier ones.
constexpr int kPickleVersion = 1;

// Text, or an object of JAX or XLA that has it.
using Parsable = Typed<"str | bytes | typing.Any">;

nb::bytes EncodedSource(const Parsable& source) {
  if (nb::isinstance<nb::str>(source) || nb::isinstance<nb::bytes>(source)) {
    return Encoded(source);
  }
  return Encoded(Lookup("hlotext._sources", "text_of")(source));
}

std::vector<PyModule> ModulesOf(const Source& source, bool strict,
                                bool partial) {
  LoadedFile loaded = [&] {
    const WithoutGil release;
    return Load(source, LoadOptions({.strict = strict, .partial = partial}));
  }();
  const std::vector<Companions> companions = std::move(loaded.companions);
  std::vector<PyModule> modules = ModulesOrRaise(std::move(loaded));
  for (size_t i = 0; i < modules.size(); ++i)
    modules[i].shared->companions() = companions[i];
  return modules;
}

std::vector<PyModule> ParseAll(const Parsable& text, const nb::str& name,
                               bool strict, bool partial) {
  const nb::bytes encoded = EncodedSource(text);
  const std::string_view bytes(encoded.c_str(), encoded.size());
  const std::string file = Bytes(name);
  const Source source = [&] {
    const WithoutGil release;
    return Require(Source::FromText(bytes, file));
  }();
  return ModulesOf(source, strict, partial);
}

PyModule ParseOne(const Parsable& text, const nb::str& name, bool strict,
                  bool partial) {
  const std::vector<PyModule> modules = ParseAll(text, name, strict, partial);
  if (modules.size() == 1) return modules.front();
  throw Failure{"ParseError",
                internal::Cat(Bytes(name), " holds ", modules.size(),
                              " modules; parse_all() reads them all")};
}

// Going by way of a `bytes` would hold the text twice.
std::vector<PyModule> ParseDescriptor(int descriptor, const Text& name,
                                      bool strict, bool partial) {
  const std::string file = Bytes(name);
  const absl::StatusOr<Source> source = [&] {
    const WithoutGil release;
    return Source::FromDescriptor(descriptor, file);
  }();
  if (!source.ok()) RaiseOsError(source.status());
  return ModulesOf(*source, strict, partial);
}

using Style =
    Typed<"typing.Literal['lossless', 'xla', 'short', 'canonical', 'full']">;

PrintOptions StyleOptions(const std::string& style) {
  if (style == "lossless") return {};
  if (style == "xla") return PrintOptions::Xla();
  if (style == "short") return PrintOptions::Short();
  if (style == "canonical") return PrintOptions::Canonical();
  if (style == "full") return PrintOptions::Full();
  throw Failure{"Error",
                internal::Cat("there is no style ", internal::Quoted(style))};
}

std::string TextOf(const PyModule& module, const PrintOptions& options) {
  return module.shared->Read(
      [&](const Module& m) { return Print(m, options); });
}

template <typename Part>
std::string TextOf(const Handle<Part>& part, const PrintOptions& options) {
  return part.Read([&](Part p) { return Print(p, options); });
}

template <typename Owner>
void BindPrinting(nb::class_<Owner>& type) {
  type.def("__str__", [](const Owner& self) { return Str(TextOf(self, {})); })
      .def(
          "to_string",
          [](const Owner& self, const Style& style, bool keep_order,
             bool metadata, bool backend_config, bool large_constants) {
            PrintOptions options = StyleOptions(Bytes(style));
            options.keep_order = keep_order;
            options.print_metadata &= metadata;
            options.print_backend_config &= backend_config;
            options.print_large_constants &= large_constants;
            return Str(TextOf(self, options));
          },
          nb::arg("style") = "lossless", nb::kw_only(),
          nb::arg("keep_order") = false, nb::arg("metadata") = true,
          nb::arg("backend_config") = true, nb::arg("large_constants") = true,
          "The text. Any style but the first is XLA's, byte for byte.\n\n"
          "`keep_order` keeps the order of the text that was read. The other\n"
          "switches, if false, leave out what they name.");
}

using PickleState = Typed<"tuple[int, bytes]">;

void BindPickling(nb::class_<PyModule>& type) {
  type.def("__getstate__",
           [](const PyModule& self) -> PickleState {
             const std::string text = TextOf(self, {.keep_order = true});
             return nb::object(nb::make_tuple(
                 kPickleVersion, nb::bytes(text.data(), text.size())));
           })
      .def("__setstate__",
           [](PyModule* self, const PickleState& state) {
             if (!nb::object(state[0]).equal(nb::int_(kPickleVersion))) {
               throw Failure{"Error",
                             "this pickle needs a later release of hlotext"};
             }
             new (self) PyModule(ParseOne(nb::object(state[1]),
                                          nb::str("<pickle>"), false, false));
           })
      // Protocols 0 and 1 would otherwise make the object through its base
      // class.
      .def(
          "__reduce__", [](nb::handle self) -> Typed<"tuple[typing.Any, ...]"> {
            return nb::object(nb::make_tuple(Lookup("copyreg", "__newobj__"),
                                             nb::make_tuple(self.type()),
                                             self.attr("__getstate__")()));
          });
}

}  // namespace

std::vector<PyModule> ModulesOrRaise(ParseResult result) {
  if (!result.ok()) RaiseParseError(Rendered(result.diagnostics));
  std::vector<PyModule> modules;
  for (Module& module : result.modules) {
    // The warnings are the file's, so they go with its first module.
    modules.emplace_back(std::move(module),
                         std::exchange(result.diagnostics, {}));
  }
  return modules;
}

void BindText(nb::module_& extension, GraphClasses& classes) {
  extension
      .def("parse", ParseOne, nb::arg("text"), nb::kw_only(),
           nb::arg("name") = "<input>", nb::arg("strict") = false,
           nb::arg("partial") = false,
           "Reads one module, or raises ParseError. Other threads run "
           "meanwhile.\n\n"
           "`text` is HLO or StableHLO, a jax.export.Exported, or what\n"
           "jax.jit(f).lower(...) or its compile() returns.\n"
           "`name` is the file name in diagnostics. `strict` reads only\n"
           "what jaxlib 0.10.2 reads. `partial` reads what is whole of a text\n"
           "that is cut short; `warnings` then says what is missing.")
      .def("parse_all", ParseAll, nb::arg("text"), nb::kw_only(),
           nb::arg("name") = "<input>", nb::arg("strict") = false,
           nb::arg("partial") = false,
           "As parse(), for a text that may hold several modules.")
      .def("parse_descriptor", ParseDescriptor, nb::arg("descriptor"),
           nb::kw_only(), nb::arg("name"), nb::arg("strict"),
           nb::arg("partial"),
           "As parse_all(), from a file that was just opened.");
  classes.module.def_prop_ro(
      "warnings",
      [](const PyModule& self) { return ToPython(self.shared->warnings()); },
      "The parser's, such as for an old spelling. A file's first module has "
      "them.");
  BindPrinting(classes.module);
  BindPrinting(classes.computation);
  BindPrinting(classes.instruction);
  BindPickling(classes.module);
}

}  // namespace hlo::python
