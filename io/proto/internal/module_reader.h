// Reads an HloModuleProto.

#ifndef HLO_IO_PROTO_INTERNAL_MODULE_READER_H_
#define HLO_IO_PROTO_INTERNAL_MODULE_READER_H_

#include <string_view>

#include "hlo/base/source.h"
#include "hlo/parser/parser.h"

namespace hlo::internal::proto {

// `bytes` is a part of `whole`, whose padding scanners rely on. The module and
// the diagnostics get `file` as their source.
ParseResult ReadModuleProto(std::string_view bytes, const Source& whole,
                            const Source& file, const ParseOptions& options);

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_MODULE_READER_H_
