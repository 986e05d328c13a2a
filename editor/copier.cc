#include "hlo/editor/internal/copier.h"

#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/internal/stack_frames.h"

namespace hlo::internal {
namespace {

template <typename Row>
int32_t AppendRow(std::vector<Row>& table, const Row& row) {
  table.push_back(row);
  return static_cast<int32_t>(table.size());
}

int32_t CopyName(const std::vector<std::string>& from, int32_t id,
                 std::vector<std::string>& to,
                 absl::flat_hash_map<int32_t, int32_t>& copies) {
  const std::string* name = RowWithId(from, id);
  int32_t& copy = copies[id];
  if (name != nullptr && copy == 0) copy = AppendRow(to, *name);
  return copy;
}

}  // namespace

void Copier::Map(Instruction original, Instruction copy) {
  instructions_.insert_or_assign(original.id(), copy);
}

void Copier::Map(Computation original, Computation copy) {
  computations_.insert_or_assign(original.id(), copy);
}

std::optional<Computation> Copier::CopyOf(Computation original) const {
  const auto found = computations_.find(original.id());
  if (found == computations_.end() || found->second.is_erased()) return {};
  return found->second;
}

std::optional<Computation> Copier::CalleeFor(Computation original) const {
  const std::optional<Computation> copy = CopyOf(original);
  return !copy && &source_ == &target_ ? original : copy;
}

std::optional<Instruction> Copier::StandInFor(
    Instruction original, std::optional<Computation> into) const {
  const auto found = instructions_.find(original.id());
  const Instruction copy =
      found == instructions_.end() ? original : found->second;
  if (copy.is_erased() || copy.parent() != into) return std::nullopt;
  return copy;
}

Computation Copier::Copy(Computation original) {
  ComputationRecord& record = *target_.NewComputation();
  const Computation copy = Access::Handle(&record);
  record.name = target_.arena.CopyText(original.name());
  if (is_clone_) record.range = Access::Record(original).range;
  const std::vector<Attribute> attributes = Copy(original.attributes());
  record.attributes = target_.arena.Copy<Attribute>(attributes);

  const auto copies_of = [this](absl::Span<const Instruction> originals,
                                std::vector<Instruction>& copies) {
    copies.clear();
    for (const Instruction i : originals) {
      copies.push_back(instructions_.find(i.id())->second);
    }
    return absl::MakeConstSpan(copies);
  };
  std::vector<Instruction> list;
  for (const Instruction instruction : original.instructions()) {
    Copy(instruction, copy, copies_of(instruction.operands(), list));
  }
  record.instructions = {copies_of(original.instructions(), list),
                         target_.arena};
  record.parameters = {copies_of(original.parameters(), list), target_.arena};
  record.root = &Access::Record(copies_of({original.root()}, list)[0]);
  Map(original, copy);
  return copy;
}

InstructionRecord& Copier::Copy(Instruction original, Computation into,
                                absl::Span<const Instruction> operands) {
  const InstructionRecord& from = Access::Record(original);
  const Draft draft = {.attributes = Copy(from.attributes(), into),
                       .operands = {operands.begin(), operands.end()},
                       .name = target_.arena.CopyText(from.name()),
                       .shape = CopyShape(from.shape),
                       .opcode = from.opcode,
                       .opcode_text = original.opcode_name(),
                       .metadata = CopyMetadata(from),
                       .range = is_clone_ ? from.range : SourceRange()};
  InstructionRecord& record =
      *Builder(target_).Store(draft, &Access::Record(into));
  Map(original, Access::Handle(&record));
  return record;
}

std::vector<Attribute> Copier::Copy(absl::Span<const Attribute> attributes,
                                    std::optional<Computation> into) {
  std::vector<Attribute> copies;
  copies.reserve(attributes.size());
  for (const Attribute attribute : attributes) {
    const AttributeRecord& record = Access::Record(attribute);
    if (CanHoldReferences(record.value.kind())) {
      copies.push_back(
          target_.AddAttribute(record.attribute, Remapped(record.value, into)));
      continue;
    }
    const auto [copy, is_new] = attributes_.try_emplace(&record, attribute);
    if (is_new) {
      copy->second =
          target_.AddAttribute(record.attribute, Detached(record.value));
    }
    copies.push_back(copy->second);
  }
  return copies;
}

AttributeValue Copier::Remapped(const AttributeValue& value,
                                std::optional<Computation> into) const {
  if (const auto* callee = value.As<Computation>()) return *CalleeFor(*callee);
  if (const auto* raw = value.As<RawText>()) return Remapped(*raw, into);
  if (const auto* callees = value.As<ComputationList>()) {
    ComputationList copies;
    for (const Computation callee : *callees) {
      copies.push_back(*CalleeFor(callee));
    }
    return copies;
  }
  InstructionList copies;
  for (const Instruction original : *value.As<InstructionList>()) {
    if (const auto copy = StandInFor(original, into)) copies.push_back(*copy);
  }
  return copies;
}

RawText Copier::Remapped(const RawText& raw,
                         std::optional<Computation> into) const {
  RawText copy = {.name = raw.name, .text = raw.text};
  for (const auto& [offset, size, target] : raw.references) {
    if (const auto* callee = std::get_if<Computation>(&target)) {
      if (const auto to = CalleeFor(*callee)) {
        copy.references.push_back({offset, size, *to});
      }
    } else if (auto to = StandInFor(std::get<Instruction>(target), into)) {
      copy.references.push_back({offset, size, *to});
    }
  }
  return copy;
}

const ShapeRecord* Copier::CopyShape(const ShapeRecord* shape) {
  if (&source_ == &target_) return shape;
  const ShapeRecord*& copy = shapes_[shape->id];
  if (copy == nullptr) copy = target_.AddShape(shape->shape);
  return copy;
}

absl::Span<const MetadataEntry> Copier::CopyMetadata(
    const InstructionRecord& original) {
  const bool shares_frames = is_clone_ || &source_ == &target_;
  MetadataEntries entries;
  for (MetadataEntry entry : original.metadata()) {
    if (entry.field() == MetadataField::kStackFrameId && !shares_frames) {
      entry = {entry.field(), CopyFrame(entry.number())};
    }
    if (!entry.is_blank()) entries.push_back(entry);
  }
  return StoreMetadata(entries, target_.arena);
}

int32_t Copier::CopyFrame(int32_t id) {
  const auto& from = source_.stack_frame_tables.stack_frames;
  // The frames still to copy, innermost first. Each is entered as 0 at once,
  // which cuts a cycle.
  std::vector<int32_t> chain;
  while (RowWithId(from, id) != nullptr && frames_.emplace(id, 0).second) {
    chain.push_back(id);
    id = from[id - 1].parent_frame_id;
  }
  int32_t parent = frames_[id];
  for (const int32_t next : std::views::reverse(chain)) {
    parent = frames_[next] =
        AppendRow(target_.stack_frame_tables.stack_frames,
                  {CopyLocation(from[next - 1].file_location_id), parent});
  }
  return parent;
}

int32_t Copier::CopyLocation(int32_t id) {
  const StackFrameTables& from = source_.stack_frame_tables;
  StackFrameTables& to = target_.stack_frame_tables;
  const auto* original = RowWithId(from.file_locations, id);
  int32_t& copy = locations_[id];
  if (original == nullptr || copy != 0) return copy;
  StackFrameTables::Location location = *original;
  location.file_name_id = CopyName(from.file_names, location.file_name_id,
                                   to.file_names, file_names_);
  location.function_name_id =
      CopyName(from.function_names, location.function_name_id,
               to.function_names, function_names_);
  return copy = AppendRow(to.file_locations, location);
}

}  // namespace hlo::internal
