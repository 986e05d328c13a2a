// Writes attributes by their rows in ir/proto_fields.def.

#ifndef HLO_IO_PROTO_INTERNAL_ATTRIBUTE_WRITER_H_
#define HLO_IO_PROTO_INTERNAL_ATTRIBUTE_WRITER_H_

#include "absl/types/span.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/encoder.h"
#include "hlo/io/proto/internal/loss_report.h"
#include "hlo/ir/attribute.h"

namespace hlo::internal::proto {

// Callees, and what a row holds by hand, are left to the caller.
void WriteAttributes(Encoder& out, LossReport& losses, const Owner& owner,
                     absl::Span<const Attribute> attributes);

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ATTRIBUTE_WRITER_H_
