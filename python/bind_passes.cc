// The verifier and the passes.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/export/dot/dot.h"
#include "hlo/export/json/json.h"
#include "hlo/passes/extract.h"
#include "hlo/passes/upgrade.h"
#include "hlo/python/handles.h"
#include "hlo/python/regexes.h"
#include "hlo/python/support.h"
#include "hlo/python/to_python.h"
#include "hlo/verifier/verifier.h"

namespace hlo::python {
namespace {

std::vector<PyInstruction> Find(const PyModule& module, const Regex& opcode,
                                const Regex& name, const Regex& op_name,
                                const Regex& shape, int64_t min_bytes,
                                const Typed<"str | Pattern">& pattern,
                                bool matmul, const Text& source) {
  const FindOptions options = {.min_bytes = min_bytes,
                               .matrix_products = matmul,
                               .source = Bytes(source)};
  std::optional<Pattern> graph;
  if (!pattern.is_none()) graph = ToPattern(pattern);
  Regexes regexes;
  const FindOptions texts = {regexes.TestFor(opcode), regexes.TestFor(name),
                             regexes.TestFor(op_name), regexes.TestFor(shape)};
  std::vector<FoundInstruction> matches = module.shared->Read(
      [&](const Module& m) { return FindInstructions(m, options); });
  KeepMatches(texts, matches);
  regexes.RaiseAnyError();
  if (graph) {
    module.shared->Read([&](const Module&) {
      std::erase_if(matches, [&](const FoundInstruction& match) {
        return !graph->Match(match.instruction);
      });
    });
  }
  std::vector<PyInstruction> found;
  found.reserve(matches.size());
  for (const FoundInstruction& match : matches)
    found.emplace_back(match.instruction);
  return found;
}

// Rendered at once, because the modules may be edited later.
struct PyDiff {
  PyModule before;
  PyModule after;
  ModuleDiff changes;
  std::string text;
  DiffSummary summary;
};

PyDiff DiffOf(const PyModule& before, const PyModule& after, bool metadata,
              bool schedule, bool names) {
  PyDiff diff = {before, after};
  before.shared->ReadWith(*after.shared, [&](const Module& a, const Module& b) {
    diff.changes = Diff(a, b,
                        {.compare_metadata = metadata,
                         .compare_schedule = schedule,
                         .compare_names = names});
    diff.text = diff.changes.ToString();
    diff.summary = Summarize(diff.changes);
  });
  return diff;
}

void BindDiff(nb::module_& extension) {
  nb::class_<PyDiff>(extension, "Diff",
                     "What differs between two modules. It is false if nothing "
                     "does,\nand str() gives what `hlo diff` prints.")
      .def("__bool__", [](const PyDiff& d) { return !d.changes.empty(); })
      .def("__str__", [](const PyDiff& d) { return Str(d.text); })
      .def(
          "summary",
          [](const PyDiff& d) -> Typed<"hlotext.reports.DiffSummary"> {
            return Loaded(d.summary.ToJson());
          },
          "Like changes counted together, as `hlo diff --json` gives them.")
      .def_prop_ro(
          "header",
          [](const PyDiff& d) -> Typed<"list[hlotext.values.FieldChange]"> {
            return ToPython(d.changes.header);
          },
          "The changes in the module's attributes.")
      .def_prop_ro(
          "computations",
          [](const PyDiff& d)
              -> Typed<"list[hlotext.values.ComputationChange]"> {
            return ToPython(d.changes.computations);
          },
          "Callers first. A change in a callee is not one in its caller.")
      .def_prop_ro(
          "uncompared_constants",
          [](const PyDiff& d) { return d.changes.uncompared_constants; },
          "How many constants are `{...}` in both modules, and so may differ.")
      .def_prop_ro(
          "ignored_moves",
          [](const PyDiff& d) { return d.changes.ignored_moves; },
          "How many instructions moved in a schedule that was not compared.");
  extension.def("diff", DiffOf, nb::arg("before"), nb::arg("after"),
                nb::kw_only(), nb::arg("metadata") = false,
                nb::arg("schedule") = false, nb::arg("names") = false,
                "Matches instructions by their place in the graph, ignoring "
                "names and order.\n\nWith `schedule`, the order of scheduled "
                "modules counts, and with `names` every name.");
}

void BindModulePasses(nb::class_<PyModule>& type) {
  using Self = const PyModule&;
  type.def(
          "verify",
          [](Self self, bool layout_sensitive, bool exact_precision,
             size_t max_errors) {
            return ToPython(self.shared->Read([&](const Module& m) {
              return Verify(m, {.layout_sensitive = layout_sensitive,
                                .allow_mixed_precision = !exact_precision,
                                .max_errors = max_errors});
            }));
          },
          nb::kw_only(), nb::arg("layout_sensitive") = false,
          nb::arg("exact_precision") = false,
          nb::arg("max_errors") = VerifyOptions().max_errors,
          "What is wrong with its shapes and structure. Empty if it is "
          "valid.\n\n"
          "The options are those of `hlo check`; `max_errors=0` is no limit.")
      .def(
          "upgrade",
          [](Self self) { return ToPython(self.shared->Edit(Upgrade)); },
          "Rewrites old forms in place. Returns what could not be upgraded.")
      .def(
          "stats", [](Self self, size_t top) -> Typed<"hlotext.reports.Stats"> {
            return Loaded(self.shared->Read([&](const Module& m) {
              return ComputeStats(m, {top}).ToJson();
            }));
          },
          nb::kw_only(), nb::arg("top") = StatsOptions().top,
          "What `hlo stats --json` prints. `top` limits the longer lists.")
      .def("find", Find, nb::kw_only(), nb::arg("opcode") = nb::none(),
           nb::arg("name") = nb::none(), nb::arg("op_name") = nb::none(),
           nb::arg("shape") = nb::none(), nb::arg("min_bytes") = 0,
           nb::arg("pattern") = nb::none(), nb::arg("matmul") = false,
           nb::arg("source") = "",
           "The instructions that match `pattern`, and in which `re.search` "
           "finds\nevery expression given.")
      .def(
          "to_json",
          [](Self self) {
            return Str(self.shared->Read(
                [](const Module& m) { return PrintJson(m); }));
          },
          "What `hlo json` prints.")
      .def(
          "fingerprint",
          [](Self self) {
            return Str(self.shared->Read(
                [](const Module& m) { return Fingerprint(m); }));
          },
          "A stable hash that ignores names, order and metadata.")
      .def(
          "is_equivalent",
          [](Self self, Self other) {
            return self.shared->ReadWith(*other.shared,
                                         [](const Module& a, const Module& b) {
                                           return IsEquivalent(a, b);
                                         });
          },
          nb::arg("other"), "Whether diff() of the two is empty.");
}

void BindPartPasses(GraphClasses& classes) {
  classes.computation
      .def(
          "extract",
          [](const PyComputation& self) {
            return PyModule(Require(self.Read(ExtractComputation)));
          },
          "A module of its own, of which it is the entry.")
      .def(
          "to_dot",
          [](const PyComputation& self) {
            return Str(self.Read([](Computation c) { return PrintDot(c); }));
          },
          "A Graphviz graph of it.")
      .def(
          "fingerprint",
          [](const PyComputation& self) {
            return Str(self.Read([](Computation c) { return Fingerprint(c); }));
          },
          "As Module.fingerprint(), of it and its callees.");
  classes.instruction
      .def(
          "extract",
          [](const PyInstruction& self, int64_t depth) {
            return PyModule(Require(self.Read(
                [&](Instruction i) { return ExtractInstruction(i, depth); })));
          },
          nb::arg("depth") = 0,
          "A module of it and `depth` levels of operands. The rest are "
          "parameters.")
      .def(
          "to_dot",
          [](const PyInstruction& self, size_t depth) {
            return Str(self.Read(
                [&](Instruction i) { return PrintDotAround(i, depth); }));
          },
          nb::arg("depth") = 2,
          "A Graphviz graph of what lies within `depth` edges of it.");
}

}  // namespace

void BindPasses(nb::module_& extension, GraphClasses& classes) {
  BindDiff(extension);
  BindModulePasses(classes.module);
  BindPartPasses(classes);
}

}  // namespace hlo::python
