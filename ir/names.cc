#include "hlo/ir/internal/names.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

bool IsTypeName(std::string_view name) {
  // Nearly every name in a dump ends in `.number`, and no type does.
  if (name.size() > 13 || name.find('.') != std::string_view::npos)
    return false;
  const std::optional<ElementType> type = ElementTypeFromName(name);
  return type && type != ElementType::kTuple && type != ElementType::kBuffer;
}

bool HasReservedPrefix(std::string_view name) {
  return name.starts_with("__") && !name.starts_with("__xla_");
}

}  // namespace

bool IsReservedName(std::string_view name) {
  return HasReservedPrefix(name) || IsTypeName(name);
}

std::string SanitizeName(std::string_view name) {
  std::string legal(name.empty() ? "_" : name);
  for (char& c : legal) {
    if (!absl::ascii_isalnum(c) && c != '-' && c != '.') c = '_';
  }
  if (!absl::ascii_isalpha(legal[0])) legal[0] = '_';
  if (IsTypeName(legal)) legal += '_';
  if (HasReservedPrefix(legal)) legal[0] = 'a';
  return legal;
}

bool IsKeyword(std::string_view word) {
  return std::ranges::find(kKeywords, word) != std::end(kKeywords);
}

}  // namespace hlo::internal
