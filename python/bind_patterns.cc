// hlotext.Pattern and hlotext.Match.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/analysis/pattern/pattern.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

// `instruction` keeps the module of the captures alive.
struct PyMatch {
  explicit PyMatch(PatternMatch match)
      : instruction(match.instruction), captures(std::move(match.captures)) {}

  PyInstruction instruction;
  Captures captures;
};

void BindMatch(nb::module_& extension) {
  nb::class_<PyMatch>(
      extension, "Match",
      "An instruction that matches a Pattern. `match[name]` is a capture.")
      .def_prop_ro(
          "instruction", [](const PyMatch& self) { return self.instruction; },
          "What the whole pattern matched.")
      .def_prop_ro(
          "captures",
          [](const PyMatch& self) -> Typed<"dict[str, Instruction]"> {
            nb::dict captures;
            for (const auto& [name, captured] : self.captures)
              captures[Str(name)] = nb::cast(PyInstruction(captured));
            return nb::object(captures);
          },
          "The instruction that each name stands for.")
      .def("__getitem__",
           [](const PyMatch& self, const Text& name) {
             const auto found = self.captures.find(Bytes(name));
             if (found == self.captures.end())
               throw nb::key_error(Bytes(name).c_str());
             return PyInstruction(found->second);
           })
      .def("__repr__", [](const PyMatch& self) {
        std::string text =
            internal::Cat("<Match ", self.instruction.part.name());
        for (const auto& [name, captured] : self.captures)
          internal::Append(&text, " ", name, "=", captured.name());
        return Str(text + ">");
      });
}

void BindPattern(nb::module_& extension) {
  nb::class_<Pattern>(extension, "Pattern",
                      "HLO with holes, such as `add(multiply(x, x), _)`.")
      .def(
          "__init__",
          [](Pattern* self, const Text& text) {
            new (self) Pattern(ToPattern(text));
          },
          nb::arg("text"), "Raises ParseError if it is no pattern.")
      .def(
          "match",
          [](const Pattern& self, const PyInstruction& instruction) {
            auto match =
                instruction.Read([&](Instruction i) { return self.Match(i); });
            return match ? std::optional(PyMatch(*std::move(match)))
                         : std::nullopt;
          },
          nb::arg("instruction"), "None unless this very instruction matches.")
      .def(
          "find_all",
          [](const Pattern& self, const PyModule& module) {
            const auto matches = module.shared->Read(
                [&](const Module& m) { return self.FindAll(m); });
            return std::vector<PyMatch>(matches.begin(), matches.end());
          },
          nb::arg("module"), "Every match, in the order of the text.")
      .def(
          "explain_mismatch",
          [](const Pattern& self, const PyInstruction& instruction) {
            return Str(instruction.Read(
                [&](Instruction i) { return self.ExplainMismatch(i); }));
          },
          nb::arg("instruction"),
          "Which part does not match, and what stands there. Empty if all "
          "does.")
      .def("__str__", [](const Pattern& self) { return Str(self.text()); })
      .def("__repr__",
           [](const Pattern& self) {
             return nb::str("Pattern({!r})").format(Str(self.text()));
           })
      .def(
          "__reduce__",
          [](const Pattern& self) -> Typed<"tuple[type[Pattern], tuple[str]]"> {
            return nb::object(nb::make_tuple(nb::type<Pattern>(),
                                             nb::make_tuple(Str(self.text()))));
          });
}

}  // namespace

Pattern ToPattern(nb::handle pattern) {
  if (nb::isinstance<Pattern>(pattern)) return nb::cast<Pattern>(pattern);
  return Require(Pattern::Parse(Bytes(pattern)), "ParseError");
}

void BindPatterns(nb::module_& extension) {
  BindMatch(extension);
  BindPattern(extension);
}

}  // namespace hlo::python
