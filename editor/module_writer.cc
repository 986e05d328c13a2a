#include "hlo/editor/internal/module_writer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/references.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

void ForEachDependency(Instruction instruction,
                       absl::FunctionRef<void(Instruction)> visit) {
  for (const Instruction operand : instruction.operands()) visit(operand);
  ForEachReferencedInstruction(instruction, visit);
}

void ForEachDependency(Computation computation,
                       absl::FunctionRef<void(Computation)> visit) {
  for (const Computation callee : computation.callees()) visit(callee);
}

// The search ends at whatever comes before `position`, which is why it is
// short.
template <typename Handle>
std::vector<Handle> LateDependencies(const GraphIndex& index, Handle position,
                                     absl::Span<const Handle> needed) {
  std::vector<Handle> late;
  absl::flat_hash_set<uint32_t> seen;
  const auto visit = [&](Handle handle) {
    if (index.RankOf(handle) >= index.RankOf(position) &&
        seen.insert(handle.id()).second) {
      late.push_back(handle);
    }
  };
  std::ranges::for_each(needed, visit);
  for (size_t i = 0; i < late.size(); ++i) {
    if (late[i] != position) ForEachDependency(late[i], visit);
  }
  std::sort(late.begin(), late.end(), [&](Handle a, Handle b) {
    return index.RankOf(a) < index.RankOf(b);
  });
  return late;
}

bool CallsAnotherThread(Instruction caller) {
  const std::string* own = caller.opcode() == Opcode::kAsyncStart
                               ? caller.Get(attr::kAsyncExecutionThread)
                               : nullptr;
  bool differs = false;
  ForEachCallee(caller, [&](Computation callee) {
    differs |= callee.execution_thread() !=
               (own ? *own : caller.parent().execution_thread());
  });
  return differs;
}

// Returns "add" for "add.12".
std::string_view WithoutNumber(std::string_view name) {
  const size_t dot = name.find_last_not_of("0123456789");
  const bool is_numbered = dot + 1 < name.size() && name[dot] == '.';
  return is_numbered ? name.substr(0, dot) : name;
}

}  // namespace

ModuleWriter& ModuleWriter::Of(ModuleData& module) {
  if (!module.writer) module.writer = std::make_shared<ModuleWriter>(module);
  return *module.writer;
}

ModuleWriter::ModuleWriter(ModuleData& module)
    : module_(module),
      index_(GraphIndex::ForEditing(module)),
      builder_(module) {}

std::string ModuleWriter::UnusedName(std::string_view stem) {
  std::string name = SanitizeName(stem);
  const std::string prefix(WithoutNumber(name));
  while (!index_.InstructionsNamed(name).empty() ||
         !index_.ComputationsNamed(name).empty()) {
    name = Cat(prefix, '.', ++last_suffixes_[prefix]);
  }
  return name;
}

bool ModuleWriter::IsUnused(Instruction instruction) const {
  return !instruction.is_root() && index_.users(instruction).empty() &&
         index_.referrers(instruction).empty();
}

Computation ModuleWriter::AddComputation(std::string_view name) {
  ComputationRecord* record = module_.NewComputation();
  record->name = module_.arena.CopyText(name);
  record->root_is_implicit = true;
  const Computation computation = Access::Handle(record);
  index_.Add(computation);

  const Draft placeholder = {.name = module_.arena.CopyText("empty-root"),
                             .shape = builder_.Intern(Shape()),
                             .opcode = Opcode::kTuple};
  placeholders_.emplace(record->id, Add(*builder_.Store(placeholder, record)));
  return computation;
}

Instruction ModuleWriter::Add(InstructionRecord& record) {
  const Instruction instruction = Access::Handle(&record);
  index_.Add(instruction);
  FollowCallees(instruction);
  if (record.opcode == Opcode::kParameter) {
    record.parent->parameters.PushBack(instruction, module_.arena);
    if (ProgramShape* layout = EntryLayout(instruction.parent())) {
      layout->parameters.push_back(instruction.shape());
    }
  }
  if (record.parent->root_is_implicit) MoveRoot(instruction);
  if (auto node = placeholders_.extract(record.parent->id)) {
    if (IsUnused(node.mapped())) Unlink(node.mapped());
  }
  return instruction;
}

void ModuleWriter::Erase(Instruction instruction) {
  if (instruction.opcode() == Opcode::kParameter) {
    auto& parameters = Access::Record(instruction).parent->parameters;
    parameters.Truncate(parameters.size() - 1);
    if (ProgramShape* layout = EntryLayout(instruction.parent())) {
      layout->parameters.resize(parameters.size());
      layout->parameter_names.clear();
    }
  }
  Unlink(instruction);
}

void ModuleWriter::Unlink(Instruction instruction) {
  index_.Erase(instruction);
  if (!instruction.callees().empty()) FollowCalls();
}

// No async-start reaches an uncalled computation, but it may hold one.
void ModuleWriter::Erase(Computation computation) {
  index_.Erase(computation);
  FollowCalls();
}

void ModuleWriter::SetRoot(Instruction root) {
  Access::Record(root).parent->root_is_implicit = false;
  MoveRoot(root);
}

void ModuleWriter::MoveRoot(Instruction root) {
  Access::Record(root).parent->root = &Access::Record(root);
  // The layout of the result is a promise to the caller, so it stays if it can.
  ProgramShape* layout = EntryLayout(root.parent());
  if (layout != nullptr && !EqualIgnoringLayout(layout->result, root.shape())) {
    layout->result = root.shape();
  }
}

void ModuleWriter::FollowShape(Instruction instruction) {
  const Shape& shape = instruction.shape();
  const int64_t* number = instruction.Get(attr::kParameterNumber);
  if (number == nullptr && !instruction.is_root()) return;
  ProgramShape* layout = EntryLayout(instruction.parent());
  if (layout == nullptr) return;
  if (instruction.is_root()) layout->result = shape;
  if (number != nullptr && *number < std::ssize(layout->parameters)) {
    layout->parameters[*number] = shape;
  }
}

void ModuleWriter::FollowCallees(Instruction caller) {
  if (caller.opcode() == Opcode::kAsyncStart) builder_.TrackAsync(caller);
  may_cross_threads_ |= CallsAnotherThread(caller);
  if (may_cross_threads_ && !caller.callees().empty()) FollowCalls();
}

// While every call keeps to its thread, none that comes or goes moves another.
void ModuleWriter::FollowCalls() {
  if (!may_cross_threads_ || module_.async_starts.empty()) return;
  const absl::Span<const Computation> all = module_.owner->computations();
  builder_.SpreadThreads(all);
  may_cross_threads_ = std::ranges::any_of(all, [](Computation computation) {
    return std::ranges::any_of(computation.instructions(), CallsAnotherThread);
  });
}

void ModuleWriter::FollowOperands(Instruction user) {
  for (std::vector links = {user}; !links.empty();) {
    const Instruction link = links.back();
    links.pop_back();
    if (!IsAsync(link.opcode())) continue;
    const InstructionRecord* start = module_.async_starts[link.id()];
    builder_.TrackAsync(link);
    if (module_.async_starts[link.id()] == start) continue;
    links.insert(links.end(), link.users().begin(), link.users().end());
  }
}

// A copy for each edit would make adding many parameters quadratic.
ProgramShape* ModuleWriter::EntryLayout(Computation computation) {
  if (!computation.is_entry()) return nullptr;
  for (Attribute& attribute : module_.attributes) {
    const auto* layout = attribute.value().As<ProgramShape>();
    if (layout == nullptr) continue;
    // It is changed in place only if just the writer and the header own it.
    if (layout != entry_layout_.get() || entry_layout_.use_count() > 2) {
      entry_layout_ = std::make_shared<ProgramShape>(*layout);
      attribute =
          module_.AddAttribute(attribute.id(), Access::LiveView(entry_layout_));
    }
    return entry_layout_.get();
  }
  return nullptr;
}

std::vector<Instruction> ModuleWriter::NotBefore(
    Instruction position, absl::Span<const Instruction> needed) const {
  return LateDependencies(index_, position, needed);
}

std::vector<Computation> ModuleWriter::NotBefore(
    Computation position, absl::Span<const Computation> needed) const {
  return LateDependencies(index_, position, needed);
}

void ModuleWriter::PlaceBefore(Instruction position,
                               absl::Span<const Instruction> needed) {
  for (const Instruction late : NotBefore(position, needed)) {
    index_.MoveBefore(late, position);
  }
}

void ModuleWriter::PlaceBefore(Computation position,
                               absl::Span<const Computation> needed) {
  for (const Computation late : NotBefore(position, needed)) {
    index_.MoveBefore(late, position);
  }
}

void SetNumber(InstructionRecord& record, AttributeKey<int64_t> key,
               int64_t number) {
  ModuleData& module = *record.parent->module;
  std::vector<Attribute> all(record.attributes().begin(),
                             record.attributes().end());
  Attribute& attribute = *std::ranges::find(all, key.id, &Attribute::id);
  if (attribute.value() == AttributeValue(number)) return;
  attribute = module.AddAttribute(key, number);
  record.SetAttributes(all, module.arena);
}

void GiveNextNumber(InstructionRecord& parameter) {
  SetNumber(parameter, attr::kParameterNumber,
            static_cast<int64_t>(parameter.parent->parameters.size()));
}

AttributeValue Detached(const AttributeValue& value) {
  if (!Access::IsBorrowed(value)) return value;
  return value.Visit([](const auto& held) { return AttributeValue(held); });
}

absl::Span<const MetadataEntry> StoreMetadata(MetadataEntries entries,
                                              Arena& arena) {
  for (MetadataEntry& entry : entries) {
    const MetadataFieldInfo& info = InfoOf(entry.field());
    if (info.numbers != nullptr) {
      entry = {entry.field(), arena.Copy(entry.numbers())};
    } else if (info.number == nullptr) {
      entry = {entry.field(), arena.CopyText(entry.text()), entry.is_plain()};
    }
  }
  return arena.Copy<MetadataEntry>(entries);
}

}  // namespace hlo::internal
