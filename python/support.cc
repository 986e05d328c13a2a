#include "hlo/python/support.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/python/gil.h"

namespace hlo::python {
namespace {

constexpr char kBadBytes[] = "surrogateescape";

template <typename T>
T Own(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal<T>(result);
}

nb::object StrOrNone(std::string_view text) {
  return text.empty() ? nb::none() : nb::object(Str(text));
}

nb::object ListOf(const std::vector<RenderedDiagnostic>& diagnostics) {
  const Callable type = Lookup("hlotext.values", "Diagnostic");
  const Callable fix_type = Lookup("hlotext.values", "Fix");
  nb::list list;
  for (const auto& [diagnostic, position, text] : diagnostics) {
    nb::list fixes;
    for (const auto& [range, replacement] : diagnostic.fixes)
      fixes.append(fix_type(range.begin, range.end, Str(replacement)));
    list.append(
        type(Str(DiagnosticCodeName(diagnostic.code)),
             diagnostic.severity == Severity::kError ? "error" : "warning",
             Str(diagnostic.message), Str(diagnostic.source.name()),
             position ? std::optional(position->line) : std::nullopt,
             position ? std::optional(position->column) : std::nullopt,
             Str(text), StrOrNone(diagnostic.computation),
             StrOrNone(diagnostic.instruction), nb::tuple(fixes)));
  }
  return list;
}

PyObject* OsErrorFor(const absl::Status& error) {
  if (absl::IsAlreadyExists(error)) return PyExc_FileExistsError;
  if (absl::IsNotFound(error)) return PyExc_FileNotFoundError;
  return absl::IsPermissionDenied(error) ? PyExc_PermissionError
                                         : PyExc_OSError;
}

}  // namespace

nb::str Str(std::string_view text) {
  const auto size = static_cast<Py_ssize_t>(text.size());
  // NOLINTNEXTLINE(*-stringview-data-usage): the size is passed.
  return Own<nb::str>(PyUnicode_DecodeUTF8(text.data(), size, kBadBytes));
}

nb::bytes Encoded(nb::handle text) {
  if (nb::isinstance<nb::bytes>(text)) return nb::borrow<nb::bytes>(text);
  if (!nb::isinstance<nb::str>(text)) {
    nb::raise_type_error("expected text, not %s", nb::inst_name(text).c_str());
  }
  return Own<nb::bytes>(
      PyUnicode_AsEncodedString(text.ptr(), "utf-8", kBadBytes));
}

std::string Bytes(nb::handle text) {
  const nb::bytes bytes = Encoded(text);
  return {bytes.c_str(), bytes.size()};
}

Callable Lookup(const char* module, const char* name) {
  const auto found =
      Own<nb::object>(TakingGil([&] { return PyImport_ImportModule(module); }));
  return {found, name};
}

void Require(const absl::Status& status, const char* type) {
  if (!status.ok()) throw Failure{type, std::string(status.message())};
}

void RaiseOsError(const absl::Status& error) {
  PyErr_SetObject(OsErrorFor(error),
                  Str(internal::ToStd(error.message())).ptr());
  throw nb::python_error();
}

nb::object Loaded(std::string_view json) {
  return Lookup("json", "loads")(Str(json));
}

std::vector<RenderedDiagnostic> Rendered(const Diagnostics& diagnostics) {
  return {diagnostics.begin(), diagnostics.end()};
}

DiagnosticList ToPython(const Diagnostics& diagnostics) {
  return ListOf(Rendered(diagnostics));
}

void RaiseParseError(const std::vector<RenderedDiagnostic>& diagnostics) {
  std::string message;
  for (const RenderedDiagnostic& each : diagnostics) message += each.text;
  const Callable type = Lookup("hlotext.errors", "ParseError");
  PyErr_SetObject(type.ptr(), type(Str(message), ListOf(diagnostics)).ptr());
  throw nb::python_error();
}

}  // namespace hlo::python
