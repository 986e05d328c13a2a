// Writing a binary proto, and writing a file.

#include <string>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/io/proto/proto.h"
#include "hlo/io/write_file.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

nb::bytes ProtoOf(const PyModule& self) {
  const ProtoResult result =
      self.shared->Read([](const Module& module) { return ToProto(module); });
  if (!result.ok()) throw Failure{"Error", result.diagnostics.ToString()};
  for (const Diagnostic& warning : result.diagnostics) {
    Lookup("warnings", "warn")(Str(warning.message));
  }
  return nb::bytes(result.bytes.data(), result.bytes.size());
}

void WriteFileOrRaise(const Text& path, const Text& contents) {
  const std::string name = Bytes(path);
  if (name.find('\0') != std::string::npos)
    throw nb::value_error("embedded null byte");
  const std::string bytes = Bytes(contents);
  const absl::Status status = [&] {
    const WithoutGil release;
    return WriteFile(name, bytes);
  }();
  if (!status.ok()) RaiseOsError(status);
}

}  // namespace

void BindWriting(nb::module_& extension, GraphClasses& classes) {
  extension.def("write_file", WriteFileOrRaise, nb::arg("path"),
                nb::arg("contents"),
                "Writes a file whole or not at all, and never over a module.");
  classes.module.def(
      "to_proto", ProtoOf,
      "A serialised HloModuleProto. Raises Error, which names what the proto\n"
      "cannot hold. What XLA itself leaves out gives a UserWarning.");
}

}  // namespace hlo::python
