// Opcodes and attributes of other years and forks. Nothing here runs for text
// that today's XLA reads.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/old_spellings.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;
using Foreign = InstructionDraft::Foreign;

// The attribute that `name` is on other opcodes, if its value is simple enough
// to mean the same on one that is not known.
std::optional<AttributeId> PlainAttributeNamed(std::string_view name) {
  for (const AttributeId id : AllAttributeIds()) {
    const ValueKind kind = AttributeKind(id);
    if (AttributeName(id) == name &&
        (kind == ValueKind::kBool || kind == ValueKind::kInt ||
         kind == ValueKind::kIntList || kind == ValueKind::kString ||
         kind == ValueKind::kComputation ||
         kind == ValueKind::kReplicaGroups)) {
      return id;
    }
  }
  return std::nullopt;
}

// `{1,0,1,0}` gives the group of each replica.
ReplicaGroups GroupsFromIds(const IntList& group_of_replica) {
  std::map<int64_t, IntList> members;
  int64_t replica = 0;
  for (const int64_t group : group_of_replica)
    members[group].push_back(replica++);
  ReplicaGroups groups;
  for (auto& [id, replicas] : members)
    groups.groups.push_back(std::move(replicas));
  return groups;
}

BackendConfig ConfigFromPartitions(const IntList& partitions) {
  const auto quote = [](std::string* out, int64_t n) {
    Append(out, '"', n, '"');
  };
  return {Cat(R"({"outer_dimension_partitions":[)",
              absl::StrJoin(partitions, ",", quote), "]}")};
}

// True for `compare(first, second), direction=GT` of the first two parameters,
// and false for LT.
std::optional<bool> PicksLargest(Computation comparator) {
  const Instruction root = comparator.root();
  const auto parameters = comparator.parameters();
  if (root.opcode() != Opcode::kCompare || parameters.size() < 2 ||
      root.operands() != parameters.first(2)) {
    return std::nullopt;
  }
  const ComparisonDirection* direction = root.Get(attr::kDirection);
  if (direction == nullptr) return std::nullopt;
  if (*direction == ComparisonDirection::kGt) return true;
  if (*direction == ComparisonDirection::kLt) return false;
  return std::nullopt;
}

}  // namespace

bool ModuleParser::ReadForeignOpcode(InstructionDraft& draft) {
  const std::string_view text = draft.opcode_text;
  const OldOpcode* old = FindOldOpcode(text);
  if (old == nullptr) {
    Suggestion suggestion(text);
    for (const Opcode opcode : AllOpcodes())
      suggestion.Consider(OpcodeName(opcode));
    return reader_.WithFix(reader_.Tolerate(kUnknownOpcode, text,
                                            Cat("unknown opcode ", Quoted(text),
                                                suggestion.ToClause())),
                           suggestion);
  }
  draft.opcode = old->modern;
  if (old->direction) AddAttribute(draft, attr::kDirection, *old->direction);
  return reader_.Tolerate(
      kOldSyntax, text,
      Cat(old->direction ? "an opcode for each comparison" : Quoted(text),
          " is from ", old->years,
          old->modern == Opcode::kUnknown
              ? ""
              : Cat("; today it is ", Quoted(OpcodeName(old->modern)))));
}

// Whether an instruction that does not fit its row of opcodes.def once did.
bool ModuleParser::IsRetiredForm(const InstructionDraft& draft) const {
  if (reader_.strict() || draft.shape == nullptr) return false;
  const size_t count = draft.operands.size();
  switch (draft.opcode) {
    case Opcode::kAllReduce:  // With no reducer.
      return draft.opcode_text != OpcodeName(draft.opcode) && count > 0;
    case Opcode::kSort:  // With no comparator.
      return !draft.Has(attr::kToApply) && count > 0 && draft.foreign.empty();
    case Opcode::kDot:  // With the metadata of sparse operands.
      return count > 2 &&
             std::ranges::count(draft.foreign, "sparsity", &Foreign::name) > 0;
    case Opcode::kIota:  // With no dimension.
      return count == 0 && draft.shape->shape.rank() == 1 &&
             draft.foreign.empty();
    case Opcode::kInfeed:  // These four with no token.
    case Opcode::kRecv:
      return count == 0;
    case Opcode::kOutfeed:
    case Opcode::kSend:
      return count == 1;
    default:  // What continues one of those.
      return AsyncRoleOf(draft.opcode) >= AsyncRole::kUpdate &&
             InfoOf(draft.opcode).arity.Allows(count) &&
             draft.operands[0].opcode() == Opcode::kUnknown;
  }
}

bool ModuleParser::KeepRetiredForm(InstructionDraft& draft) {
  if (draft.opcode == Opcode::kIota) {
    AddAttribute(draft, attr::kIotaDimension, int64_t{0});
    return reader_.Tolerate(kOldSyntax, draft.opcode_text,
                            "an iota with no dimension is from 2018; read as "
                            "iota_dimension=0");
  }
  draft.opcode = Opcode::kUnknown;
  return reader_.Tolerate(kOldSyntax, draft.opcode_text,
                          Cat("today's XLA does not read this form of ",
                              Quoted(draft.opcode_text), "; kept as written"));
}

bool ModuleParser::ResolveForeignAttributes(InstructionDraft& draft) {
  const char* end = reader_.previous_end();
  const std::vector<Foreign> all = std::exchange(draft.foreign, {});
  for (const Foreign foreign : all) {
    if (!ResolveForeign(draft, foreign)) draft.is_damaged = true;
  }
  reader_.AdvanceTo(end);
  return true;
}

bool ModuleParser::ResolveForeign(InstructionDraft& draft, Foreign foreign) {
  if (draft.opcode == Opcode::kUnknown && scope_ != nullptr) {
    const std::optional<AttributeId> id = PlainAttributeNamed(foreign.name);
    if (!id || !Reread(draft, *id, foreign)) {
      AddAttribute(draft, AttributeId::kUnknown,
                   MakeRawText(foreign.name, foreign.value));
    }
    return true;
  }
  // XLA still reads this one, and prints it as called_computations.
  const Opcode operation =
      draft.wrapped == Opcode::kUnknown ? draft.opcode : draft.wrapped;
  if (operation == Opcode::kCustomCall && foreign.name == "to_apply" &&
      draft.opcode != Opcode::kAsyncUpdate &&
      draft.opcode != Opcode::kAsyncDone) {
    return ReadCustomCallee(draft, foreign);
  }
  if (draft.wrapped != Opcode::kUnknown &&
      draft.opcode != Opcode::kAsyncStart &&
      SchemaOf(draft.wrapped).Find(foreign.name) != nullptr) {
    return reader_.Tolerate(kOldSyntax, foreign.name,
                            "repeating attributes along an async chain is from "
                            "2022 to 2024; only those of the start are kept");
  }
  const OldAttribute* old =
      FindOldAttribute(foreign.name, *draft.schema, operation);
  if (old == nullptr) return KeepUnknownAttribute(draft, foreign);
  const bool is_modernized = old->fate == OldAttribute::kDropped ||
                             (old->fate == OldAttribute::kRenamed &&
                              Reread(draft, old->modern, foreign)) ||
                             (old->fate == OldAttribute::kConverted &&
                              ConvertOldAttribute(draft, old->modern, foreign));
  if (!is_modernized) {
    draft.foreign.push_back(foreign);
    AddAttribute(draft, AttributeId::kUnknown,
                 MakeRawText(foreign.name, foreign.value));
  }
  return reader_.Tolerate(
      kOldSyntax, foreign.name,
      Cat(Quoted(foreign.name), " is from ", old->years,
          !is_modernized ? ", and has no equivalent today"
          : old->fate == OldAttribute::kDropped
              ? ", and is no longer needed"
              : Cat("; today it is ", Quoted(AttributeName(old->modern)))),
      /*drops_text=*/old->fate == OldAttribute::kDropped);
}

bool ModuleParser::ReadCustomCallee(InstructionDraft& draft, Foreign foreign) {
  if (draft.Has(attr::kCalledComputations)) {
    return reader_.Fail(kRedefinition, foreign.name,
                        "give 'to_apply' or 'called_computations', not both");
  }
  reader_.AdvanceTo(foreign.value.data());
  std::optional<Computation> callee;
  if (!ReadCallee(draft, callee) || !callee) return false;
  AddAttribute(draft, attr::kCalledComputations, ComputationList{*callee});
  return reader_.previous_end() == Lexer::EndOf(foreign.value) ||
         reader_.Expected("',' after the callee");
}

// The whole value as one of `kind`. Absent, with no error, if it is not one.
std::optional<AttributeValue> ModuleParser::RereadValue(ValueKind kind,
                                                        Foreign foreign) {
  reader_.AdvanceTo(foreign.value.data());
  std::optional<AttributeValue> value;
  if (kind == ValueKind::kComputation) {
    const std::string_view name = reader_.PeekName();
    ComputationRecord** callee = computations_.Find(Spelling(name));
    if (callee == nullptr || (*callee)->root == nullptr) return std::nullopt;
    value = Access::Handle(*callee);
    reader_.Consume(name);
    if (Lexer::EndOf(name) == Lexer::EndOf(foreign.value))
      Record(NodeKind::kUse, name, *callee);
  } else {
    reader_.Try([&] { return (value = ReadValue(reader_, kind)).has_value(); });
  }
  return reader_.previous_end() == Lexer::EndOf(foreign.value) ? value
                                                               : std::nullopt;
}

bool ModuleParser::Reread(InstructionDraft& draft, AttributeId id,
                          Foreign foreign) {
  if (draft.Has(id)) return false;
  const std::optional<AttributeValue> value =
      RereadValue(AttributeKind(id), foreign);
  if (value) AddAttribute(draft, id, *value);
  return value.has_value();
}

bool ModuleParser::ConvertOldAttribute(InstructionDraft& draft, AttributeId id,
                                       Foreign foreign) {
  if (draft.Has(id)) return false;
  const ValueKind kind = id == attr::kCrossProgramPrefetchIndex
                             ? ValueKind::kBool
                         : id == attr::kLargest ? ValueKind::kComputation
                                                : ValueKind::kIntList;
  const std::optional<AttributeValue> old = RereadValue(kind, foreign);
  if (!old) return false;
  if (id == attr::kReplicaGroups) {
    AddAttribute(draft, id, GroupsFromIds(*old->As<IntList>()));
  } else if (id == attr::kBackendConfig) {
    AddAttribute(draft, id, ConfigFromPartitions(*old->As<IntList>()));
  } else if (id == attr::kLargest) {
    const std::optional<bool> largest = PicksLargest(*old->As<Computation>());
    if (!largest) return false;
    AddAttribute(draft, id, *largest);
  } else if (*old->As<bool>()) {
    AddAttribute(draft, id, int64_t{0});
  }
  return true;
}

bool ModuleParser::KeepUnknownAttribute(InstructionDraft& draft,
                                        Foreign foreign) {
  Suggestion suggestion(foreign.name);
  if (scope_ != nullptr) suggestion.Consider("metadata");
  for (const AttributeSchema* schema :
       {draft.schema, &SchemaOf(draft.wrapped)}) {
    for (const AttributeUse& use : schema->uses()) {
      suggestion.Consider(AttributeName(use.id));
    }
  }
  // Written without sugar, the start would have it twice.
  if (draft.opcode == Opcode::kAsyncStart &&
      foreign.name == AttributeName(attr::kCalls)) {
    return reader_.Tolerate(
        kUnknownAttribute, foreign.name,
        Cat(Quoted(draft.opcode_text),
            " implies its computation, and takes no 'calls'"));
  }
  draft.foreign.push_back(foreign);
  AddAttribute(draft, AttributeId::kUnknown,
               MakeRawText(foreign.name, foreign.value));
  return reader_.WithFix(
      reader_.Tolerate(
          kUnknownAttribute, foreign.name,
          Cat("unknown attribute ", Quoted(foreign.name),
              scope_ == nullptr ? "" : Cat(" of ", Quoted(draft.opcode_text)),
              suggestion.ToClause())),
      suggestion);
}

}  // namespace hlo::internal
