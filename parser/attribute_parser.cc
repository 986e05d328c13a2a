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
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

bool IsOfInstruction(const AttributeDraft& draft) {
  return draft.schema != &ModuleSchema() &&
         draft.schema != &ComputationSchema();
}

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

// The `key=value` ahead, if it is written as XLA writes it. Empty if the next
// token might go on with it.
std::string_view GuessAttribute(const char* start, const char* limit) {
  const char* value = FindFirst(
      start, [](Block block) { return (block == '=') | (block <= ' '); });
  const char* end = nullptr;
  if (*value++ != '=') return {};
  if (*value == '{') {
    constexpr ptrdiff_t kLongestCached = 1 << 16;
    end = SkipBrackets(value, '}',
                       value + std::min(limit - value, kLongestCached));
  } else if (*value == '"') {
    end = SkipString(value, limit);
  } else if (const char* space = FindNear(value, ' '); space[-1] == ',') {
    end = space - 1;
  } else if (*space == '\n' || *space == '\r') {
    end = space;
  }
  return end == nullptr ? std::string_view() : std::string_view(start, end);
}

}  // namespace

void AttributeDraft::Remove(AttributeId id) {
  const AttributeList old = std::exchange(attributes, {});
  seen = {};
  for (const Attribute attribute : old) {
    if (attribute.id() != id) Add(attribute);
  }
}

bool ModuleParser::ReadAttributes(InstructionDraft& draft) {
  while (reader_.TryConsume(',')) {
    if (!ReadAttribute(draft)) return false;
  }
  return draft.foreign.empty() || ResolveForeignAttributes(draft);
}

bool ModuleParser::ReadAttribute(InstructionDraft& draft) {
  constexpr std::string_view kMetadata = "metadata=";
  if (reader_.At(kMetadata) && IsOfInstruction(draft)) {
    if (std::exchange(draft.has_metadata, true)) {
      return FailRepeated({reader_.cursor(), kMetadata.size() - 1});
    }
    reader_.TryConsume(kMetadata);
    return ReadMetadata(reader_, module_->arena, draft.metadata);
  }
  return TryReadCachedAttribute(draft) || ReadNewAttribute(draft);
}

bool ModuleParser::TryReadCachedAttribute(InstructionDraft& draft) {
  const Spelling spelling(GuessAttribute(reader_.cursor(), reader_.end()));
  const Attribute* cached = attribute_cache_.Find(spelling);
  if (cached == nullptr) return false;
  const AttributeId id = Access::Record(*cached).attribute;
  const AttributeUse* use = draft.schema->Find(id);
  if (use == nullptr || use->presence == Presence::kNewer || draft.Has(id) ||
      draft.wrapped != Opcode::kUnknown) {
    return false;
  }
  draft.Add(*cached);
  reader_.Consume(spelling.text);
  return true;
}

bool ModuleParser::ReadNewAttribute(InstructionDraft& draft) {
  const std::string_view key = reader_.PeekKey();
  if (key.empty()) {
    return reader_.Expected("an attribute, with no space before its '='");
  }
  reader_.ConsumeKey(key);
  const AttributeUse* use = FindUse(draft, key);
  if (use == nullptr) return ReadForeign(draft, key);
  if (draft.Has(use->id)) return FailRepeated(key);
  if (use->presence == Presence::kNewer &&
      !reader_.Tolerate(kNewSyntax, key,
                        Cat(Quoted(key), " here is from August 2026"))) {
    return false;
  }
  return ReadAttributeValue(draft, use->id, key);
}

bool ModuleParser::FailRepeated(std::string_view key) {
  return reader_.Fail(kRedefinition, key, Cat(Quoted(key), " is given twice"));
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
  if (const auto* version = value->As<ApiVersion>();
      version != nullptr && *version == ApiVersion::kUnspecified &&
      !reader_.Tolerate(kOldSyntax, reader_.TextFrom(key.data()),
                        "XLA prints API_VERSION_UNSPECIFIED, but does not read "
                        "it")) {
    return false;
  }
  AddAttribute(draft, id, *value);
  const std::string_view text = reader_.TextFrom(key.data());
  // A shape or a literal could go on past any guess.
  if (kind != ValueKind::kShape && kind != ValueKind::kLiteral &&
      GuessAttribute(key.data(), reader_.end()).size() == text.size()) {
    attribute_cache_.Insert(Spelling(text), draft.attributes.back());
  }
  return true;
}

bool ModuleParser::ReadReferences(InstructionDraft& draft, AttributeId id) {
  const ValueKind kind = AttributeKind(id);
  if (kind == ValueKind::kInstructionList) return ReadPredecessors(draft);
  std::optional<Computation> callee;
  if (kind == ValueKind::kComputationList) {
    ComputationList callees;
    const bool succeeded = reader_.ReadList('{', '}', [&] {
      if (!ReadCallee(callee, draft.is_damaged)) return false;
      if (callee) callees.push_back(*callee);
      return true;
    });
    AddAttribute(draft, id, std::move(callees));
    return succeeded;
  }
  // A profiler shows the name of a callee and not its body, and so does the
  // module that is printed for such an instruction.
  if (module_->name == kLoneName && !reader_.strict()) {
    const std::string_view name = reader_.PeekName();
    if (!name.empty() && computations_.Find(Spelling(name)) == nullptr) {
      return reader_.FailAsForeign(name,
                                   "the callee is not defined; kept as a name");
    }
  }
  if (!ReadCallee(callee, draft.is_damaged)) return false;
  if (callee)
    AddAttribute(draft, id, Access::Borrow(module_->arena.New(*callee)));
  return true;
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
  if (std::ranges::count(draft.foreign, key, &AttributeDraft::Foreign::name) >
      0) {
    return FailRepeated(key);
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
    } else if (ComputationRecord** callee = computations_.Find(Spelling(word));
               callee != nullptr && (*callee)->root != nullptr) {
      raw.references.push_back({offset, word.size(), Access::Handle(*callee)});
    }
  }
  return raw;
}

Attribute ModuleParser::ParameterNumber(int64_t number) {
  // Beyond this, a number alone could demand a large table.
  constexpr int64_t kMostShared = 1 << 14;
  if (number >= kMostShared) {
    return module_->AddAttribute(attr::kParameterNumber, number);
  }
  if (number >= std::ssize(parameter_numbers_)) {
    parameter_numbers_.resize(number + 1);
  }
  std::optional<Attribute>& shared = parameter_numbers_[number];
  if (!shared) shared = module_->AddAttribute(attr::kParameterNumber, number);
  return *shared;
}

}  // namespace hlo::internal
