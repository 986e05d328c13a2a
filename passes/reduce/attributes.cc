// Stripping what a module can do without: metadata, shardings, configs,
// layouts.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/passes/extract/internal/extractor.h"
#include "hlo/passes/reduce/internal/step.h"

namespace hlo::internal::reduce {
namespace {

// Any instruction may have it or lack it.
bool IsGeneral(AttributeId id) {
  return id == AttributeId::kUnknown ||
         SchemaOf(Opcode::kUnknown).allowed().Contains(id);
}

// A shape rule would miss a list of dimensions or a window.
bool MayGo(Instruction owner, AttributeId id) {
  const AttributeUse* use = SchemaOf(owner.opcode()).Find(id);
  const ValueKind kind = AttributeKind(id);
  return IsGeneral(id) ||
         (use != nullptr && !use->is_required() &&
          kind != ValueKind::kIntList && kind != ValueKind::kWindow &&
          kind != ValueKind::kComputation);
}

// Each kind of attribute in the header, and each general one.
std::vector<Change> ListAttributeKinds(const Module& module) {
  std::set<AttributeId> ids;
  for (const Attribute attribute : module.attributes())
    ids.insert(attribute.id());
  ids.erase(attr::kEntryComputationLayout);  // It is always printed.
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      for (const Attribute attribute : instruction.attributes()) {
        if (IsGeneral(attribute.id())) ids.insert(attribute.id());
      }
    }
  }
  std::vector<Change> changes;
  for (const AttributeId id : ids)
    changes.push_back({module.entry().root(), static_cast<int64_t>(id)});
  return changes;
}

// The names of those whose id is among `ids`.
std::vector<std::string_view> NamesOf(absl::Span<const Attribute> attributes,
                                      const IntList& ids) {
  std::vector<std::string_view> names;
  for (const Attribute attribute : attributes) {
    if (std::ranges::count(ids, static_cast<int64_t>(attribute.id())) > 0)
      names.push_back(attribute.name());
  }
  return names;
}

// One that the builder insists on stays.
void Strip(Editor& editor, Instruction owner, const IntList& ids) {
  for (const std::string_view name : NamesOf(owner.attributes(), ids))
    editor.RemoveAttribute(owner, name).IgnoreError();
}

absl::StatusOr<Module> StripAttributeKinds(const Module& module,
                                           Changes changes) {
  IntList ids;
  for (const Change& change : changes) ids.push_back(change.which);
  Module copy = Clone(module);
  Editor editor(copy);
  for (const std::string_view name : NamesOf(copy.attributes(), ids))
    editor.RemoveModuleAttribute(name);
  for (const Computation computation : copy.computations()) {
    for (const Instruction instruction : ListOf(computation.instructions()))
      Strip(editor, instruction, ids);
  }
  return copy;
}

std::vector<Change> ListAttributes(const Module& module) {
  std::vector<Change> changes;
  for (const Change& each :
       ChoicesAtEach(module, [](Instruction) { return 1; })) {
    for (const Attribute attribute : each.at.attributes()) {
      if (MayGo(each.at, attribute.id()))
        changes.push_back({each.at, static_cast<int64_t>(attribute.id())});
    }
  }
  return changes;
}

void StripOne(Workbench& bench, Instruction at, int64_t id) {
  Strip(bench.editor(), at, {id});
}

absl::StatusOr<Module> ResetLayouts(const Module& module, Changes) {
  Workbench bench(module);
  for (const Computation computation : bench.module().computations()) {
    for (const Instruction at : ListOf(computation.instructions())) {
      const Shape plain = at.shape().WithDefaultLayout();
      if (plain != at.shape())
        bench.composer().Check(bench.editor().SetShape(at, plain));
    }
  }
  bench.composer().Check(WriteEntryLayout(bench.module()));
  return bench.Finish();
}

}  // namespace

constinit const Step kStripDebugInformation = {
    .name = "strip metadata",
    .list = OneChange,
    .make = [](const Module& module, Changes) -> absl::StatusOr<Module> {
      Module copy = Clone(module);
      Editor(copy).RemoveDebugInformation();
      return copy;
    },
};

constinit const Step kStripAttributeKinds = {
    .name = "strip shardings, configs and the like",
    .list = ListAttributeKinds,
    .make = StripAttributeKinds,
};

constinit const Step kStripAttributes = {
    .name = "strip single attributes",
    .list = ListAttributes,
    .make = OneByOne<StripOne>,
};

constinit const Step kResetLayouts = {
    .name = "reset layouts",
    .list = OneChange,
    .make = ResetLayouts,
};

}  // namespace hlo::internal::reduce
