#include "hlo/passes/anonymize.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/passes/anonymize/internal/leftovers.h"
#include "hlo/passes/anonymize/internal/names.h"
#include "hlo/passes/anonymize/internal/scrubber.h"
#include "hlo/passes/internal/no_worse.h"

namespace hlo {
namespace internal {
namespace {

// Puts every part of a renamed module through the Scrubber. Text changes alike
// wherever it stands, so no edit could be refused, and records are set
// directly.
class ModuleScrubber {
 public:
  ModuleScrubber(Module& module, const AnonymizeOptions& options,
                 Pseudonyms& names)
      : module_(module),
        data_(Access::Data(module)),
        options_(options),
        names_(names) {}

  // `original` still has the targets by which a config is judged.
  std::vector<Removal> Run(const Module& original) && {
    // Diagnostics and minimal printing would quote the source.
    data_.source = data_.parsed_text = Source();
    data_.range = {};
    data_.stack_frame_tables = {};
    data_.attributes = Scrubbed(data_.attributes, {}, module_.name());
    for (size_t i = 0; i < original.computations().size(); ++i)
      Scrub(module_.computations()[i], original.computations()[i]);
    std::vector<Removal> removals;
    for (auto& [kind, places] : removed_from_)
      removals.push_back({kind, std::move(places)});
    return removals;
  }

 private:
  // What became of an attribute or a shape that many instructions may share.
  template <typename T>
  struct Outcome {
    std::optional<T> rest;
    std::optional<ContentKind> removed;
  };

  void Scrub(Computation computation, Computation original) {
    ComputationRecord& record = Access::Record(computation);
    record.range = {};
    record.attributes = data_.arena.Copy<Attribute>(
        Scrubbed(record.attributes, {}, computation.name()));
    for (size_t i = 0; i < original.instructions().size(); ++i) {
      Scrub(computation.instructions()[i],
            AttributeOwner::Of(original.instructions()[i]));
    }
  }

  void Scrub(Instruction instruction, AttributeOwner owner) {
    InstructionRecord& record = Access::Record(instruction);
    record.range = {};
    record.SetMetadata({});
    ScrubShapeOf(record);
    ModuleWriter::Of(data_).index().SetAttributes(
        instruction, Scrubbed(record.attributes(), owner, instruction.name()));
    if (instruction.opcode() != Opcode::kUnknown) return;
    Scrubber scrubber(options_, names_, owner);
    data_.SetUnknownOpcode(record,
                           scrubber.ScrubOpcode(instruction.opcode_name()));
    Record(scrubber.removed(), instruction.name());
  }

  void ScrubShapeOf(InstructionRecord& record) {
    const auto [entry, is_new] = shapes_.try_emplace(record.shape);
    auto& [rest, removed] = entry->second;
    if (is_new) {
      Scrubber scrubber(options_, names_, {});
      const Shape shape = scrubber.ScrubShape(record.shape->shape);
      removed = scrubber.removed();
      rest = removed ? data_.AddShape(shape) : record.shape;
    }
    record.shape = *rest;
    Record(removed, record.name());
  }

  std::vector<Attribute> Scrubbed(absl::Span<const Attribute> attributes,
                                  AttributeOwner owner,
                                  std::string_view place) {
    std::vector<Attribute> kept;
    for (const Attribute attribute : attributes) {
      const auto [entry, is_new] =
          attributes_.try_emplace({&Access::Record(attribute), owner});
      auto& [rest, removed] = entry->second;
      if (is_new) {
        Scrubber scrubber(options_, names_, owner);
        if (const auto value = scrubber.Scrub(attribute))
          rest = data_.AddAttribute(attribute.id(), *value);
        removed = scrubber.removed();
      }
      if (rest) kept.push_back(*rest);
      Record(removed, place);
    }
    return kept;
  }

  void Record(std::optional<ContentKind> removed, std::string_view place) {
    if (!removed) return;
    std::vector<std::string>& places = removed_from_[*removed];
    if (places.empty() || places.back() != place) places.emplace_back(place);
  }

  const Module& module_;
  ModuleData& data_;
  const AnonymizeOptions& options_;
  Pseudonyms& names_;
  absl::flat_hash_map<const ShapeRecord*, Outcome<const ShapeRecord*>> shapes_;
  absl::flat_hash_map<std::pair<const AttributeRecord*, AttributeOwner>,
                      Outcome<Attribute>>
      attributes_;
  std::map<ContentKind, std::vector<std::string>> removed_from_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<Anonymization> Anonymize(const Module& module,
                                        const AnonymizeOptions& options) {
  HLO_REFUSE_UNLESS(internal::CheckPrintable(module, module));
  Module copy = Clone(module);
  internal::Pseudonyms pseudonyms;
  pseudonyms.RenameParts(copy, module);
  std::vector<Removal> removals =
      internal::ModuleScrubber(copy, options, pseudonyms).Run(module);
  // A module frees nothing while it lives, and a copy holds only what is used.
  absl::StatusOr<Module> result = internal::IfNoWorse(Clone(copy), module);
  HLO_REFUSE_UNLESS(result.status());
  std::vector<NameChange> names = pseudonyms.TakeChanges();
  std::vector<Leftover> leftovers =
      internal::ListLeftovers(*result, names, options);
  return Anonymization{*std::move(result), std::move(names),
                       std::move(leftovers), std::move(removals)};
}

}  // namespace hlo
