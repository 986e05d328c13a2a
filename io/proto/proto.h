// Writes XLA's binary form of a module. hlo/io/read.h reads it.

#ifndef HLO_IO_PROTO_PROTO_H_
#define HLO_IO_PROTO_PROTO_H_

#include <string>

#include "hlo/base/diagnostic.h"
#include "hlo/ir/module.h"

namespace hlo {

struct ProtoResult {
  bool ok() const { return diagnostics.ok(); }

  // A serialised HloModuleProto. It is empty after an error.
  std::string bytes;
  Diagnostics diagnostics;
};

// Whatever the proto cannot hold is an error that names it. Only what XLA
// itself drops on the way, such as num_partitions, is left out with a warning;
// docs/forms.md lists both. The same module always gives the same bytes.
ProtoResult ToProto(const Module& module);

}  // namespace hlo

#endif  // HLO_IO_PROTO_PROTO_H_
