// Folders of modules. Each result is what the command's --json gives.

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/io/dump/dump.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using DumpPath = Typed<"str | os.PathLike[str]">;
using ModuleName = Typed<"int | str | re.Pattern[str] | None">;
using StageName = Typed<"int | str | None">;
using OptionalPattern = Typed<"str | re.Pattern[str] | None">;
using GraphPattern = Typed<"str | Pattern | None">;
using JsonObjects = Typed<"list[dict[str, typing.Any]]">;

std::string PathBytes(const DumpPath& path) {
  return Bytes(Lookup("os", "fsencode")(path));
}

// Python's patterns for threads that cannot run Python. A test passes a text
// that it has not met, and notes it. So a call is made again until Settle()
// finds that no such text fails.
class PatternTests {
 public:
  FindOptions::TextTest For(nb::handle pattern) {
    if (pattern.is_none()) return nullptr;
    Answers& answers = *all_.emplace_back(std::make_unique<Answers>(
        Callable(Lookup("re", "compile")(pattern), "search")));
    return [&answers](std::string_view text) {
      const std::lock_guard lock(answers.mutex);
      if (answers.failing.contains(text)) return false;
      answers.asked.emplace(text);
      return true;
    };
  }

  bool Settle() {
    bool is_settled = true;
    for (const auto& answers : all_) {
      for (const std::string& text : std::exchange(answers->asked, {})) {
        if (!answers->search(Str(text)).is_none()) continue;
        answers->failing.insert(text);
        is_settled = false;
      }
    }
    return is_settled;
  }

 private:
  struct Answers {
    explicit Answers(Callable search) : search(std::move(search)) {}

    Callable search;
    std::mutex mutex;
    std::set<std::string, std::less<>> asked;
    std::set<std::string, std::less<>> failing;
  };

  std::vector<std::unique_ptr<Answers>> all_;
};

// Runs `call` with the options, while other threads run. Raises its first
// fault.
template <typename Function>
auto WithChoice(const ModuleName& module, const StageName& stage,
                PatternTests& tests, Function call) {
  DumpOptions options;
  if (nb::isinstance<nb::int_>(module)) {
    options.choice.id = nb::cast<int64_t>(module);
  } else {
    options.choice.name = tests.For(module);
  }
  if (!stage.is_none()) options.choice.stage = Bytes(nb::str(stage));
  while (true) {
    auto result = [&] {
      const WithoutGil release;
      return call(options);
    }();
    if (!tests.Settle()) continue;
    const DumpFaults& faults = result.faults;
    if (!faults.errors.empty()) Require(faults.errors[0]);
    if (!faults.ok())
      throw Failure{"ParseError", absl::StrJoin(faults.diagnostics, "")};
    return result;
  }
}

template <typename Rows>
JsonObjects Loaded(const Rows& rows) {
  const Callable loads = Lookup("json", "loads");
  nb::list list;
  for (const auto& row : rows) list.append(loads(Str(row.ToJson())));
  return nb::object(list);
}

JsonObjects Ls(const DumpPath& path, const ModuleName& module,
               const StageName& stage, bool largest) {
  PatternTests tests;
  ModuleList list = WithChoice(module, stage, tests,
                               [folder = PathBytes(path)](const auto& options) {
                                 return ListModules(folder, options);
                               });
  if (largest) list.SortLargestFirst();
  return Loaded(list.modules);
}

JsonObjects StatsOfDump(const DumpPath& path, const ModuleName& module,
                        const StageName& stage) {
  PatternTests tests;
  return Loaded(WithChoice(module, stage, tests,
                           [folder = PathBytes(path)](const auto& options) {
                             return ComputeDumpStats(folder, options);
                           })
                    .rows);
}

JsonObjects HistoryOfDump(const DumpPath& path, const ModuleName& module,
                          const StageName& stage, const OptionalPattern& opcode,
                          const OptionalPattern& name,
                          const OptionalPattern& op_name,
                          const OptionalPattern& shape, int64_t min_bytes,
                          const GraphPattern& pattern) {
  PatternTests tests;
  std::optional<FindOptions> search = {{.opcode = tests.For(opcode),
                                        .name = tests.For(name),
                                        .op_name = tests.For(op_name),
                                        .shape = tests.For(shape),
                                        .min_bytes = min_bytes}};
  if (!pattern.is_none())
    search->pattern =
        Require(hlo::Pattern::Parse(Bytes(nb::str(pattern))), "ParseError");
  if (!search->opcode && !search->name && !search->op_name && !search->shape &&
      !search->pattern && min_bytes == 0) {
    search.reset();
  }
  const History history = WithChoice(
      module, stage, tests, [&, folder = PathBytes(path)](const auto& options) {
        return TraceHistory(folder, options, search);
      });
  std::vector<History::Step> steps;
  for (const History::Timeline& timeline : history.timelines) {
    steps.insert(steps.end(), timeline.steps.begin(), timeline.steps.end());
  }
  return Loaded(steps);
}

JsonObjects DiffOfDumps(const DumpPath& before, const DumpPath& after,
                        const ModuleName& module, const StageName& stage,
                        bool metadata, bool schedule) {
  PatternTests tests;
  return Loaded(WithChoice(module, stage, tests,
                           [&, a = PathBytes(before),
                            b = PathBytes(after)](const auto& options) {
                             return DiffDumps(a, b, options,
                                              {.compare_metadata = metadata,
                                               .compare_schedule = schedule});
                           })
                    .pairs);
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
           nb::arg("schedule") = false,
           "Pairs the modules of two folders by name, and compares each pair.");
}

}  // namespace hlo::python
