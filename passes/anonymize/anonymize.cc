#include "hlo/passes/anonymize.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/passes/anonymize/internal/parts.h"
#include "hlo/passes/internal/no_worse.h"

namespace hlo {
namespace internal {
namespace {

// Diagnostics and minimal printing would quote the text that it came from.
void ForgetSource(Module& module) {
  ModuleData& data = Access::Data(module);
  data.source = data.parsed_text = Source();
  data.range = {};
  for (const Computation computation : module.computations()) {
    Access::Record(computation).range = {};
    for (const Instruction instruction : computation.instructions())
      Access::Record(instruction).range = {};
  }
}

// These name values of the user's program, and change no result.
absl::Status RemoveAnnotations(Module& module) {
  Editor editor(module);
  editor.RemoveDebugInformation();
  editor.RemoveModuleAttribute(AttributeName(attr::kDebugAttributes));
  return RewriteValues(
      module, [](Attribute attribute) -> std::optional<AttributeValue> {
        if (attribute.value().As<Statistics>()) return Statistics();
        const auto* layout = attribute.value().As<ProgramShape>();
        if (layout == nullptr) return std::nullopt;
        return ProgramShape{layout->parameters, {}, layout->result};
      });
}

}  // namespace

std::string Pseudonyms::Of(std::string_view name) {
  const auto [entry, is_new] = given_.try_emplace(ToAbsl(name));
  if (is_new) {
    entry->second = Cat(stem_, given_.size());
    changes_.push_back({kind_, std::string(name), entry->second});
  }
  return entry->second;
}

absl::Status RewriteValues(
    Module& module,
    absl::FunctionRef<std::optional<AttributeValue>(Attribute)> rewrite) {
  absl::flat_hash_map<const AttributeValue*, std::optional<AttributeValue>>
      made;
  const auto rewrite_all = [&](auto& owner, absl::Span<const Attribute> all) {
    // A copy, since setting one replaces the list.
    for (const Attribute attribute : std::vector(all.begin(), all.end())) {
      const auto [entry, is_new] = made.try_emplace(&attribute.value());
      if (is_new) entry->second = rewrite(attribute);
      if (entry->second)
        HLO_REFUSE_UNLESS(SetAttribute(owner, attribute.id(), *entry->second));
    }
    return absl::OkStatus();
  };
  ModuleData& header = Access::Data(module);
  HLO_REFUSE_UNLESS(rewrite_all(header, header.attributes));
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : ListOf(computation.instructions())) {
      HLO_REFUSE_UNLESS(rewrite_all(instruction, instruction.attributes()));
    }
  }
  return absl::OkStatus();
}

}  // namespace internal

std::string_view KindName(NameChange::Kind kind) {
  constexpr std::string_view kNames[] = {"module", "computation", "instruction",
                                         "mesh-axis", "custom-call-target"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view KindName(Leftover::Kind kind) {
  constexpr std::string_view kNames[] = {"backend-config", "frontend-attribute",
                                         "custom-call-target", "constant",
                                         "other-text"};
  return kNames[static_cast<size_t>(kind)];
}

absl::StatusOr<Anonymization> Anonymize(const Module& module,
                                        const AnonymizeOptions& options) {
  HLO_REFUSE_UNLESS(internal::CheckPrintable(module, module));
  Module copy = Clone(module);
  std::vector<NameChange> names;
  internal::ForgetSource(copy);
  HLO_REFUSE_UNLESS(internal::RemoveAnnotations(copy));
  HLO_REFUSE_UNLESS(internal::RenameParts(copy, module, names));
  HLO_REFUSE_UNLESS(internal::RenameMeshAxes(copy, names));
  HLO_REFUSE_UNLESS(internal::RemoveContents(copy, options, names));
  absl::StatusOr<Module> result = internal::IfNoWorse(std::move(copy), module);
  HLO_REFUSE_UNLESS(result.status());
  std::vector<Leftover> leftovers = internal::ListLeftovers(*result, options);
  return Anonymization{*std::move(result), std::move(names),
                       std::move(leftovers)};
}

}  // namespace hlo
