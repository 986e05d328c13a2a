// The kinds of content and of name, and the words that users know them by.

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/passes/anonymize.h"

namespace hlo {

absl::Span<const ContentKind> AllContentKinds() {
  using enum ContentKind;
  static constexpr ContentKind kAll[] = {kBackendConfig,    kFrontendAttribute,
                                         kCustomCallTarget, kConstant,
                                         kKernel,           kOtherText};
  return kAll;
}

std::string_view PluralKindName(ContentKind kind) {
  constexpr std::string_view kNames[] = {"backend-configs",
                                         "frontend-attributes",
                                         "custom-call-targets",
                                         "constants",
                                         "kernels",
                                         "other-text"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view KindName(ContentKind kind) {
  const std::string_view plural = PluralKindName(kind);
  return plural.substr(0, plural.size() - (plural.ends_with('s') ? 1 : 0));
}

absl::StatusOr<ContentKind> ContentKindFromName(std::string_view name) {
  std::string known;
  for (const ContentKind kind : AllContentKinds()) {
    if (name == PluralKindName(kind) || name == KindName(kind)) return kind;
    internal::Append(&known, known.empty() ? "" : ", ", PluralKindName(kind));
  }
  return absl::InvalidArgumentError(internal::Cat(
      internal::Quoted(name), " is no kind to keep; the kinds are ", known));
}

std::string_view KindName(NameChange::Kind kind) {
  constexpr std::string_view kNames[] = {
      "module", "computation", "instruction", "mesh-axis", "custom-call-target",
      "mesh",   "thread",      "text"};
  return kNames[static_cast<size_t>(kind)];
}

bool AnonymizeOptions::Removes(ContentKind kind) const {
  switch (kind) {
    case ContentKind::kBackendConfig:
    case ContentKind::kKernel:
      return remove_backend_configs;
    case ContentKind::kFrontendAttribute:
      return remove_frontend_attributes;
    case ContentKind::kCustomCallTarget:
      return remove_custom_call_targets;
    case ContentKind::kConstant:
      return remove_constants;
    case ContentKind::kOtherText:
      break;
  }
  return false;
}

}  // namespace hlo
