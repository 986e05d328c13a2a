// What the calls that take a dump folder share.

#ifndef HLO_PYTHON_DUMP_OPTIONS_H_
#define HLO_PYTHON_DUMP_OPTIONS_H_

#include <cstdint>

#include "hlo/io/dump/dump.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/regexes.h"
#include "hlo/python/support.h"

namespace hlo::python {

using ModuleName = Typed<"int | str | re.Pattern[str] | None">;
using StageName = Typed<"int | str | None">;

// Runs `call` with the options, while other threads run, and raises its first
// fault.
template <typename Function>
auto WithChoice(const ModuleName& module, const StageName& stage,
                Regexes& regexes, Function call) {
  DumpOptions options;
  if (nb::isinstance<nb::int_>(module)) {
    options.choice.id = nb::cast<int64_t>(module);
  } else {
    options.choice.name = regexes.TestFor(module);
  }
  if (!stage.is_none()) options.choice.stage = Bytes(nb::str(stage));
  auto result = [&] {
    const WithoutGil release;
    return call(options);
  }();
  regexes.RaiseAnyError();
  if (!result.faults.errors.empty()) Require(result.faults.errors[0]);
  if (!result.faults.ok()) RaiseParseError(result.faults.diagnostics);
  return result;
}

template <typename Rows>
nb::object LoadedRows(const Rows& rows) {
  nb::list list;
  for (const auto& row : rows) list.append(Loaded(row.ToJson()));
  return list;
}

}  // namespace hlo::python

#endif  // HLO_PYTHON_DUMP_OPTIONS_H_
