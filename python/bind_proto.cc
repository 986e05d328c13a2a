// Writing a binary proto.

#include "hlo/base/diagnostic.h"
#include "hlo/io/proto/proto.h"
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

}  // namespace

void BindProto(GraphClasses& classes) {
  classes.module.def(
      "to_proto", ProtoOf,
      "A serialised HloModuleProto. Raises Error, which names what the proto\n"
      "cannot hold. What XLA itself leaves out gives a UserWarning.");
}

}  // namespace hlo::python
