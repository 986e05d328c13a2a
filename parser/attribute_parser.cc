// attributes ::= {',' key '=' value}

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// The schema of `op-start` is that of `op`, and then its own.
const AttributeUse* FindUse(const InstructionDraft& draft,
                            std::string_view key) {
  const bool wraps =
      draft.wrapped != Opcode::kUnknown && draft.opcode == Opcode::kAsyncStart;
  if (wraps) {
    if (const AttributeUse* use = SchemaOf(draft.wrapped).Find(key)) return use;
    if (key == AttributeName(attr::kCalls)) return nullptr;
  }
  const AttributeUse* use = draft.schema->Find(key);
  return use != nullptr && use->presence != Presence::kInParentheses ? use
                                                                     : nullptr;
}

}  // namespace

bool ModuleParser::ReadAttributes(InstructionDraft& draft) {
  if (recorder_ != nullptr && !ReadAndRecordAttributes(draft)) return false;
  while (reader_.At(',')) {
    ReadUsualAttributes(draft);
    if (reader_.TryConsume(',') && !ReadAttribute(draft)) return false;
  }
  return draft.foreign.empty() || ResolveForeignAttributes(draft);
}

bool ModuleParser::ReadAttribute(InstructionDraft& draft) {
  const std::string_view key = reader_.PeekKey();
  if (key.empty()) {
    if (reader_.FollowsLineBreak() && !reader_.AtEnd() &&
        (reader_.At('}') || AtInstruction(reader_) || AtComputation(reader_))) {
      return reader_.Fail(kSyntax, {reader_.previous_end() - 1, 1},
                          "no attribute follows this ','; remove it");
    }
    return reader_.Expected("an attribute, with no space before its '='");
  }
  reader_.ConsumeKey(key);
  if (key == "metadata" && draft.is_of_instruction()) {
    return ReadInstructionMetadata(draft, key);
  }
  const AttributeUse* use = FindUse(draft, key);
  if (use == nullptr) return ReadForeign(draft, key);
  if (draft.Has(use->id)) return reader_.FailRepeated(key);
  if (use->presence == Presence::kNewer &&
      !reader_.Tolerate(kNewSyntax, key,
                        Cat(Quoted(key), " here is from August 2026"))) {
    return false;
  }
  return ReadAttributeValue(draft, use->id, key);
}

bool ModuleParser::ReadInstructionMetadata(InstructionDraft& draft,
                                           std::string_view key) {
  if (std::exchange(draft.has_metadata, true)) return reader_.FailRepeated(key);
  MetadataEntries entries;
  if (!ReadMetadata(reader_, module_->arena, entries)) return false;
  draft.metadata = module_->arena.Copy<MetadataEntry>(entries);
  return true;
}

bool ModuleParser::ReadAttributeValue(InstructionDraft& draft, AttributeId id,
                                      std::string_view key) {
  const ValueKind kind = AttributeKind(id);
  const char* start = reader_.cursor();
  if (kind != ValueKind::kRawText) {
    if (CanHoldReferences(kind) ? ReadReferences(draft, id)
                                : ReadPlainValue(draft, id, key)) {
      return true;
    }
    if (!reader_.TakeForeignValue()) return false;
    reader_.AdvanceTo(start);
  }
  if (!SkipRawValue(reader_)) return false;
  AddAttribute(draft, id,
               RawText{std::string(AttributeName(id)),
                       std::string(reader_.TextFrom(start))});
  return true;
}

bool ModuleParser::ReadPlainValue(InstructionDraft& draft, AttributeId id,
                                  std::string_view key) {
  const ValueKind kind = AttributeKind(id);
  const std::optional<AttributeValue> value = ReadValue(reader_, kind);
  if (!value) return false;
  const std::string_view text = reader_.TextFrom(key.data());
  const Spelling spelling =
      last_attribute_.text == text ? last_attribute_ : Spelling(text);
  // Unusual spacing keeps the shortcut away, but need not cost memory too.
  const Attribute* known = attribute_cache_.Find(spelling);
  if (known != nullptr && known->id() == id) {
    draft.Add(*known);
    return true;
  }
  AddAttribute(draft, id, *value);
  // A shape or a literal could go on past any guess.
  if (kind != ValueKind::kShape && kind != ValueKind::kLiteral) {
    attribute_cache_.Insert(spelling, draft.attributes.back());
  }
  return true;
}

bool ModuleParser::ReadReferences(InstructionDraft& draft, AttributeId id) {
  const ValueKind kind = AttributeKind(id);
  if (kind == ValueKind::kInstructionList) return ReadPredecessors(draft);
  if (const std::string_view lost = FindLostCallee(); !lost.empty()) {
    return reader_.FailAsForeign(
        lost, "the callee is not in the text; kept as a name");
  }
  std::optional<Computation> callee;
  if (kind == ValueKind::kComputationList) {
    ComputationList callees;
    const bool succeeded = reader_.ReadList('{', '}', [&] {
      if (!ReadCallee(draft, callee)) return false;
      if (callee) callees.push_back(*callee);
      return true;
    });
    AddAttribute(draft, id, std::move(callees));
    return succeeded;
  }
  if (!ReadCallee(draft, callee)) return false;
  if (callee) AddCallee(draft, id, *callee);
  return true;
}

void ModuleParser::AddCallee(InstructionDraft& draft, AttributeId id,
                             Computation callee) {
  AddAttribute(draft, id, Access::Borrow(module_->arena.New(callee)));
}

bool ModuleParser::ReadPredecessors(InstructionDraft& draft) {
  InstructionList predecessors;
  absl::flat_hash_set<const InstructionRecord*> seen;
  if (!reader_.Expect('{')) return false;
  do {
    const std::string_view name = reader_.PeekName();
    if (name.empty()) return reader_.Expected("an instruction's name");
    reader_.Consume(name);
    InstructionRecord* predecessor = Resolve(name, nullptr);
    draft.is_damaged |= HasUnknownShape(*predecessor);
    if (seen.insert(predecessor).second) {
      predecessors.push_back(Access::Handle(predecessor));
    }
  } while (reader_.TryConsume(','));
  AddAttribute(draft, attr::kControlPredecessors, std::move(predecessors));
  return reader_.Expect('}', "to end the list");
}

// What it means may depend on the attributes after it, so dialect.cc comes back
// to it when all are read.
bool ModuleParser::ReadForeign(InstructionDraft& draft, std::string_view key) {
  if (std::ranges::count(draft.foreign, key, &InstructionDraft::Foreign::name) >
      0) {
    return reader_.FailRepeated(key);
  }
  if (draft.foreign.size() + kAttributeCount >= kMaxAttributes) {
    return reader_.Fail(kLimitExceeded, key, "too many unknown attributes");
  }
  const char* start = reader_.cursor();
  if (!SkipRawValue(reader_)) return false;
  draft.foreign.push_back({key, reader_.TextFrom(start)});
  return true;
}

RawText ModuleParser::MakeRawText(std::string_view name,
                                  std::string_view text) {
  RawText raw = {std::string(name), std::string(text)};
  if (scope_ == nullptr) return raw;
  Lexer lexer = reader_;
  lexer.AdvanceTo(text.data());
  while (lexer.cursor() < Lexer::EndOf(text)) {
    const std::string_view word = lexer.PeekName();
    lexer.Next();
    if (word.empty() || lexer.At('=')) continue;
    const auto offset = static_cast<size_t>(word.data() - text.data());
    if (InstructionRecord** target = scope_->names.Find(Spelling(word))) {
      raw.references.push_back({offset, word.size(), Access::Handle(*target)});
      Record(NodeKind::kUse, word, *target);
    } else if (ComputationRecord** callee = computations_.Find(Spelling(word));
               callee != nullptr && (*callee)->root != nullptr) {
      raw.references.push_back({offset, word.size(), Access::Handle(*callee)});
      Record(NodeKind::kUse, word, *callee);
    }
  }
  return raw;
}

Attribute ModuleParser::NewParameterNumber(int64_t number) {
  const Attribute attribute =
      module_->AddAttribute(attr::kParameterNumber, number);
  // Beyond this, a number alone could demand a large table.
  constexpr int64_t kMostShared = 1 << 14;
  if (number < kMostShared) {
    parameter_numbers_.resize(
        std::max<size_t>(parameter_numbers_.size(), number + 1));
    parameter_numbers_[number] = attribute;
  }
  return attribute;
}

}  // namespace hlo::internal
