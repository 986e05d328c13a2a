#include "hlo/python/support.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/python/gil.h"

namespace hlo::python {
namespace {

constexpr char kBadBytes[] = "surrogateescape";

template <typename T>
T Own(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal<T>(result);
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

DiagnosticList ToPython(const Diagnostics& diagnostics) {
  const Callable type = Lookup("hlotext.values", "Diagnostic");
  nb::list list;
  for (const Diagnostic& diagnostic : diagnostics) {
    std::optional<uint32_t> line;
    std::optional<uint32_t> column;
    if (diagnostic.range) {
      const auto position =
          diagnostic.source.PositionAt(diagnostic.range->begin);
      line = position.line;
      column = position.column;
    }
    list.append(
        type(Str(DiagnosticCodeName(diagnostic.code)),
             diagnostic.severity == Severity::kError ? "error" : "warning",
             Str(diagnostic.message), Str(diagnostic.source.name()), line,
             column, Str(diagnostic.ToString())));
  }
  return nb::object(list);
}

}  // namespace hlo::python
