// The accessors that read a record directly. Those that need the index of the
// graph are in graph_index.cc, and the orders in post_order.cc.

#include "hlo/ir/module.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"

namespace hlo {
namespace {

using internal::Access;

std::optional<SourceRange> IfWritten(SourceRange range) {
  return range.end == 0 ? std::nullopt : std::optional(range);
}

std::optional<SourcePosition> PositionOf(const internal::ModuleData& module,
                                         SourceRange range) {
  if (range.end == 0) return std::nullopt;
  return module.source.PositionAt(range.begin);
}

}  // namespace

std::string_view Instruction::name() const { return record_->name(); }

Opcode Instruction::opcode() const { return record_->opcode; }

std::string_view Instruction::opcode_name() const {
  if (opcode() != Opcode::kUnknown) return OpcodeName(opcode());
  const auto& spellings = record_->parent->module->unknown_opcodes;
  const auto found = spellings.find(id());
  return found == spellings.end() ? OpcodeName(opcode()) : found->second;
}

const Shape& Instruction::shape() const { return record_->shape->shape; }

Computation Instruction::parent() const {
  return Access::Handle(record_->parent);
}

bool Instruction::is_root() const { return record_->parent->root == record_; }

absl::Span<const Instruction> Instruction::operands() const {
  return record_->operands();
}

absl::Span<const Instruction> Instruction::control_predecessors() const {
  if (!record_->has_references) return {};
  const InstructionList* list = Get(attr::kControlPredecessors);
  return list == nullptr ? absl::Span<const Instruction>() : *list;
}

std::vector<Computation> Instruction::callees() const {
  std::vector<Computation> callees;
  internal::ForEachCallee(
      *this, [&](Computation callee) { callees.push_back(callee); });
  return callees;
}

std::optional<Instruction> Instruction::async_wrapped() const {
  if (!internal::IsAsync(opcode())) return std::nullopt;
  const auto& starts = record_->parent->module->async_starts;
  const Computation* wrapped =
      Access::Handle(starts.find(id())->second).Get(attr::kCalls);
  if (wrapped == nullptr) return std::nullopt;
  return wrapped->root();
}

absl::Span<const Attribute> Instruction::attributes() const {
  return record_->attributes();
}

const AttributeValue* Instruction::Find(AttributeId id) const {
  return internal::FindOrDefault(attributes(), internal::SchemaOf(opcode()),
                                 id);
}

Metadata Instruction::metadata() const {
  return internal::FromEntries(record_->metadata());
}

std::string_view Instruction::op_name() const {
  const internal::MetadataEntry* entry = internal::FindEntry(
      record_->metadata(), internal::MetadataField::kOpName);
  return entry == nullptr ? std::string_view() : entry->text();
}

std::optional<SourceRange> Instruction::source_range() const {
  return IfWritten(record_->range);
}

std::optional<SourcePosition> Instruction::source_position() const {
  return PositionOf(*record_->parent->module, record_->range);
}

uint32_t Instruction::id() const { return record_->id; }

bool Instruction::is_erased() const { return record_->is_erased; }

std::string_view Computation::name() const { return record_->name; }

const Module& Computation::module() const { return *record_->module->owner; }

bool Computation::is_entry() const { return record_->module->entry == record_; }

std::string_view Computation::execution_thread() const {
  if (record_->attributes.empty()) return internal::kMainThread;
  const std::string* thread = Get(attr::kExecutionThread);
  return thread == nullptr ? internal::kMainThread : *thread;
}

absl::Span<const Instruction> Computation::parameters() const {
  return record_->parameters.span();
}

Instruction Computation::root() const { return Access::Handle(record_->root); }

ProgramShape Computation::signature() const {
  ProgramShape signature;
  for (const Instruction parameter : parameters()) {
    signature.parameters.push_back(parameter.shape());
    signature.parameter_names.emplace_back(parameter.name());
  }
  signature.result = root().shape();
  return signature;
}

std::vector<Computation> Computation::callees() const {
  std::vector<Computation> callees;
  absl::flat_hash_set<uint32_t> seen;
  for (const Instruction instruction : instructions()) {
    internal::ForEachCallee(instruction, [&](Computation callee) {
      if (seen.insert(callee.id()).second) callees.push_back(callee);
    });
  }
  return callees;
}

absl::Span<const Attribute> Computation::attributes() const {
  return record_->attributes;
}

const AttributeValue* Computation::Find(AttributeId id) const {
  return internal::FindOrDefault(attributes(), internal::ComputationSchema(),
                                 id);
}

std::optional<SourceRange> Computation::source_range() const {
  return IfWritten(record_->range);
}

std::optional<SourcePosition> Computation::source_position() const {
  return PositionOf(*record_->module, record_->range);
}

uint32_t Computation::id() const { return record_->id; }

bool Computation::is_erased() const { return record_->is_erased; }

Module::Module(std::unique_ptr<internal::ModuleData> data)
    : data_(std::move(data)) {
  if (data_ != nullptr) data_->owner = this;
}
Module::Module(Module&& other) noexcept : Module(std::move(other.data_)) {}
Module& Module::operator=(Module&& other) noexcept {
  data_ = std::move(other.data_);
  if (data_ != nullptr) data_->owner = this;
  return *this;
}
Module::~Module() = default;

std::string_view Module::name() const { return data_->name; }

Computation Module::entry() const { return Access::Handle(data_->entry); }

absl::Span<const Attribute> Module::attributes() const {
  return data_->attributes;
}

const AttributeValue* Module::Find(AttributeId id) const {
  return internal::FindOrDefault(attributes(), internal::ModuleSchema(), id);
}

const StackFrameTables& Module::stack_frame_tables() const {
  return data_->stack_frame_tables;
}

const Source& Module::source() const { return data_->source; }

std::optional<SourceRange> Module::source_range() const {
  return IfWritten(data_->range);
}

size_t Module::instruction_count() const {
  size_t count = 0;
  for (const Computation computation : computations()) {
    count += computation.instructions().size();
  }
  return count;
}

uint32_t Module::instruction_id_limit() const {
  return data_->instruction_id_limit;
}

uint32_t Module::computation_id_limit() const {
  return data_->computation_id_limit;
}

}  // namespace hlo
