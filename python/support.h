// What all the bindings share: strings, type annotations and errors.

#ifndef HLO_PYTHON_SUPPORT_H_
#define HLO_PYTHON_SUPPORT_H_

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/python/gil.h"

namespace hlo::python {

namespace nb = nanobind;

// HLO strings are bytes. Those that are not UTF-8 become lone surrogates in a
// `str`, and come back as they were.
nb::str Str(std::string_view text);
// These take a `str` or `bytes`, and raise TypeError for anything else.
nb::bytes Encoded(nb::handle text);
std::string Bytes(nb::handle text);

template <size_t kSize>
struct Annotation {
  constexpr Annotation(const char (&literal)[kSize]) {  // NOLINT(*-explicit-*)
    for (size_t i = 0; i < kSize; ++i) text[i] = literal[i];
  }

  char text[kSize] = {};
};

// Any object, which signatures and stubs show with the type `kAnnotation`.
template <Annotation kAnnotation>
struct Typed : nb::object {
  static constexpr auto Name = nb::detail::const_name(kAnnotation.text);
  static bool check_(nb::handle) { return true; }

  using nb::object::object;
  Typed(nb::object object)  // NOLINT(*-explicit-*)
      : nb::object(std::move(object)) {}
};

using Any = Typed<"typing.Any">;
using Text = Typed<"str | bytes">;
using DiagnosticList = Typed<"list[hlotext.values.Diagnostic]">;

// An attribute whose call may run Python code, and so lose and retake the GIL.
struct Callable : nb::object {
  Callable(nb::handle owner, const char* name)
      : nb::object(nb::getattr(owner, name)) {}

  template <typename... Arguments>
  nb::object operator()(Arguments&&... arguments) const {
    return TakingGil([&] {
      return nb::object::operator()(std::forward<Arguments>(arguments)...);
    });
  }
};

// Returns something that `module`, such as "hlotext.values", defines.
Callable Lookup(const char* module, const char* name);

// It needs no GIL, and becomes the exception `type` of hlotext.errors.
struct Failure {
  const char* type;
  std::string message;
};

void Require(const absl::Status& status, const char* type = "Error");

template <typename T>
T Require(absl::StatusOr<T> result, const char* type = "Error") {
  Require(result.status(), type);
  return *std::move(result);
}

// Raises the kind of OSError that fits `error`.
[[noreturn]] void RaiseOsError(const absl::Status& error);

// Returns the dicts and lists that `json` spells.
nb::object Loaded(std::string_view json);

std::vector<RenderedDiagnostic> Rendered(const Diagnostics& diagnostics);
DiagnosticList ToPython(const Diagnostics& diagnostics);
[[noreturn]] void RaiseParseError(
    const std::vector<RenderedDiagnostic>& diagnostics);

}  // namespace hlo::python

#endif  // HLO_PYTHON_SUPPORT_H_
