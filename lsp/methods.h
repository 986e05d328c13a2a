// The table of requests about a document.

#ifndef HLO_LSP_METHODS_H_
#define HLO_LSP_METHODS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/lsp/client.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

struct Method {
  // What its parameters point at.
  enum class Place : uint8_t { kDocument, kPosition, kRange, kCallItem };

  // Empty if they name no document.
  std::string_view UriIn(const Value& params) const;
  // The result as JSON, or a Handler's error. `document` must be checked.
  absl::StatusOr<std::string> Answer(const Value& params, Document& document,
                                     const Client& client) const;

  std::string_view name;
  Place place;
  Handler* handle;
};

// Returns null if there is no such method.
const Method* FindMethod(std::string_view name);

}  // namespace hlo::lsp

#endif  // HLO_LSP_METHODS_H_
