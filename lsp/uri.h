// Files, as the protocol names them.

#ifndef HLO_LSP_URI_H_
#define HLO_LSP_URI_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace hlo::lsp {

// Absent unless it is a `file:` URI.
std::optional<std::string> PathOfUri(std::string_view uri);

// The URI of a file that a module names. A dump is often made on another
// machine, so one that is not there is sought, by ever less of its path, beside
// the document and in `folders`. Absent for such as `<stdin>`.
std::optional<std::string> UriOfSourceFile(
    std::string_view file, std::string_view document_uri,
    absl::Span<const std::string> folders);

}  // namespace hlo::lsp

#endif  // HLO_LSP_URI_H_
