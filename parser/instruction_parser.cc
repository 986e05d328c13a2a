// instruction ::= ['ROOT'] name '=' operation attributes
// operation   ::= [shape] opcode '(' [operand {',' operand}] ')'
//               | shape 'parameter' '(' integer ')'
//               | shape 'constant' '(' value ')'

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// XLA's lexer takes these for keywords unless they have a `%`.
bool IsKeyword(std::string_view word) {
  static constexpr std::string_view kKeywords[] = {
      "true",       "false",         "inf",
      "nan",        "HloModule",     "ENTRY",
      "ROOT",       "maximal",       "replicated",
      "manual",     "unknown",       "unreduced",
      "shard_as",   "shard_like",    "last_tile_dim_replicate",
      "FileNames",  "FunctionNames", "FileLocations",
      "StackFrames"};
  return std::ranges::find(kKeywords, word) != std::end(kKeywords);
}

// As nearly all names in a dump do; such a name is no type or keyword.
bool HasDotNearItsEnd(std::string_view name) {
  const size_t count = std::min(name.size(), kBlockSize);
  const uint32_t dots = Bits(LoadBlock(Lexer::EndOf(name) - count) == '.');
  return (dots & ((1U << count) - 1)) != 0;
}

}  // namespace

bool ModuleParser::ReadInstruction() {
  std::string_view root_keyword;
  if (reader_.At('R') && reader_.TryConsumeWord("ROOT")) {
    root_keyword = {reader_.previous_end() - 4, 4};
  }
  InstructionDraft draft;
  draft.start = reader_.cursor();
  std::string_view name;
  bool succeeded = true;
  if (scope_->invents_parameters && AtShape(reader_)) {
    draft.name = "_";
  } else if (ReadDefinedName(name, "an instruction")) {
    draft.name = name;
    succeeded = CheckName(draft) && reader_.Expect('=', "after the name");
  } else {
    return false;
  }
  succeeded = succeeded && ReadRightHandSide(draft, /*takes_attributes=*/true);
  // What is missing from the last one of a file that is cut short is no error.
  draft.is_damaged |= reader_.AtEnd() && !scope_->invents_parameters;
  // An instruction that was read to its end needs no recovery, right or wrong.
  const bool is_sound = succeeded && !draft.is_damaged && Complete(draft);
  InstructionRecord* instruction =
      is_sound ? Commit(draft)
               : CommitDamaged(draft.name, draft.shape, draft.start);
  if (succeeded) {
    if (!name.empty()) Define(name, instruction);
    if (!root_keyword.empty()) SetRoot(root_keyword, instruction);
  } else if (!name.empty()) {
    scope_->names.Insert(Spelling(name), instruction);
  }
  return succeeded;
}

bool ModuleParser::CheckName(InstructionDraft& draft) {
  const std::string_view name = draft.name;
  if (*draft.start != '%' && *Lexer::EndOf(name) == '=') {
    return reader_.Fail(kSyntax, name,
                        "expected a space before this '=', or a ',' before an "
                        "attribute");
  }
  if (name[0] == '_' || !HasDotNearItsEnd(name)) CheckUnusualName(draft);
  return true;
}

void ModuleParser::CheckUnusualName(InstructionDraft& draft) {
  const std::string_view name = draft.name;
  if (IsReservedName(name)) {
    draft.name = module_->arena.CopyText(SanitizeName(name));
    draft.is_damaged = !reader_.Tolerate(
        kReservedName, name,
        Cat(Quoted(name), " is reserved, and cannot name an instruction; ",
            reader_.strict() ? "rename it to " : "read as ",
            Quoted(draft.name)));
  } else if (*draft.start != '%' && reader_.strict() && IsKeyword(name)) {
    draft.is_damaged = true;
    reader_.Fail(kReservedName, name,
                 Cat(Quoted(name), " is a keyword; write it with a '%'"));
  }
}

bool ModuleParser::ReadRightHandSide(InstructionDraft& draft,
                                     bool takes_attributes) {
  if (!ReadResultShape(draft) || !ReadOpcode(draft)) return false;
  bool has_operands = false;
  if (draft.opcode == Opcode::kParameter) {
    has_operands = ReadParameterNumber(draft);
  } else if (draft.opcode == Opcode::kConstant) {
    has_operands = ReadConstantValue(draft);
  } else {
    has_operands =
        reader_.ReadList('(', ')', [&] { return ReadOperand(draft); });
  }
  return has_operands &&
         (!takes_attributes || !reader_.At(',') || ReadAttributes(draft));
}

bool ModuleParser::ReadResultShape(InstructionDraft& draft) {
  const char* start = reader_.cursor();
  draft.shape = shapes_.TryRead(reader_);
  if (draft.shape == nullptr) {
    if (!AtShape(reader_)) return true;
    draft.shape = shapes_.ReadNew(reader_);
  }
  draft.shape_text = reader_.TextFrom(start);
  return draft.shape != nullptr;
}

bool ModuleParser::ReadUnusualOpcode(InstructionDraft& draft) {
  draft.opcode_text = reader_.PeekWord();
  if (draft.opcode_text.empty()) {
    return reader_.Expected(draft.shape ? "an opcode" : "a shape or an opcode");
  }
  reader_.Consume(draft.opcode_text);
  if (!reader_.At('(')) return reader_.Expect('(', "after the opcode");
  if (const std::optional<Opcode> opcode = OpcodeFromName(draft.opcode_text)) {
    draft.opcode = *opcode;
  } else if (!ReadAsyncSugar(draft) && !ReadForeignOpcode(draft)) {
    draft.is_damaged = true;
  }
  return true;
}

bool ModuleParser::ReadOpcode(InstructionDraft& draft) {
  draft.opcode_text = reader_.GuessWord();
  const std::optional<Opcode> opcode = OpcodeFromName(draft.opcode_text);
  if (opcode && *Lexer::EndOf(draft.opcode_text) == '(') {
    draft.opcode = *opcode;
    reader_.Consume(draft.opcode_text);
  } else if (!ReadUnusualOpcode(draft)) {
    return false;
  }
  draft.schema = &SchemaOf(draft.opcode);
  return draft.shape != nullptr || draft.is_damaged ||
         InfoOf(draft.opcode).Has(kInferable) ||
         reader_.Fail(kMissingShape, draft.opcode_text,
                      Cat("the shape of ", Quoted(draft.opcode_text),
                          " cannot be inferred; write it before the opcode"));
}

bool ModuleParser::ReadParameterNumber(InstructionDraft& draft) {
  reader_.TryConsume('(');
  const char* start = reader_.cursor();
  int64_t number = 0;
  if (!reader_.ReadInt(number)) return false;
  if (number < 0) {
    return reader_.Fail(kParameterNumbering, reader_.TextFrom(start),
                        "a parameter's number cannot be negative");
  }
  draft.Add(ParameterNumber(number));
  return reader_.Expect(')', "after the parameter's number");
}

bool ModuleParser::ReadConstantValue(InstructionDraft& draft) {
  if (draft.shape == nullptr) return false;
  // A few scalars make up most constants, so short ones are cached, by the text
  // from the shape to the parenthesis.
  constexpr ptrdiff_t kLongestCached = 48;
  const char* end =
      SkipBrackets(reader_.cursor(), ')',
                   reader_.cursor() + std::min(reader_.end() - reader_.cursor(),
                                               kLongestCached));
  const char* start = draft.shape_text.data();
  const Spelling spelling({start, end == nullptr ? start : end});
  if (const Attribute* cached = attribute_cache_.Find(spelling)) {
    draft.Add(*cached);
    reader_.AdvanceTo(end);
    return true;
  }
  reader_.TryConsume('(');
  Literal literal;
  if (!ReadConstant(reader_, draft.shape->shape, literal) ||
      !reader_.Expect(')', "after the value")) {
    return false;
  }
  AddAttribute(draft, attr::kLiteral, std::move(literal));
  if (reader_.previous_end() == end) {
    attribute_cache_.Insert(spelling, draft.attributes.back());
  }
  return true;
}

InstructionRecord* ModuleParser::Commit(const InstructionDraft& draft) {
  Arena& arena = module_->arena;
  InstructionRecord* instruction = module_->NewInstruction(scope_->computation);
  instruction->SetName(draft.name);
  instruction->opcode = draft.opcode;
  instruction->shape = draft.shape;
  if (!draft.operands.empty()) instruction->SetOperands(draft.operands, arena);
  if (!draft.attributes.empty())
    instruction->SetAttributes(draft.attributes, arena);
  if (!draft.metadata.empty()) instruction->SetMetadata(draft.metadata, arena);
  instruction->range = reader_.RangeOf(reader_.TextFrom(draft.start));
  scope_->instructions.push_back(Access::Handle(instruction));
  if (draft.opcode == Opcode::kParameter) {
    const int64_t number = *draft.attributes[0].value().As<int64_t>();
    scope_->parameters.emplace_back(number, Access::Handle(instruction));
  } else if (draft.opcode == Opcode::kUnknown) {
    NoteUnknownOpcode(draft, *instruction);
  } else if (IsAsync(draft.opcode)) {
    NoteAsync(draft, instruction);
  }
  return instruction;
}

void ModuleParser::NoteUnknownOpcode(const InstructionDraft& draft,
                                     const InstructionRecord& instruction) {
  module_->unknown_opcodes[instruction.id] = draft.opcode_text;
}

void ModuleParser::Define(std::string_view name,
                          InstructionRecord* instruction) {
  InstructionRecord** first = scope_->names.Insert(Spelling(name), instruction);
  if (first != nullptr) *first = Redefine(name, **first);
}

// Returns a stand-in, since either could be meant from here on.
InstructionRecord* ModuleParser::Redefine(std::string_view name,
                                          const InstructionRecord& first) {
  if (const auto use = undefined_names_.find(first.id);
      use != undefined_names_.end()) {
    reader_.diagnostics()[use->second].notes.push_back(
        {reader_.RangeOf(name), "it is defined here, after its use"});
    undefined_names_.erase(use);
  } else if (!first.is_damaged) {
    reader_.Fail(kRedefinition, name,
                 Cat("there is already an instruction ", Quoted(name)));
    reader_.Note(first.range, "first defined here");
  }
  return CommitDamaged(name, nullptr, name.data());
}

void ModuleParser::SetRoot(std::string_view keyword,
                           InstructionRecord* instruction) {
  if (!scope_->root_keyword.empty()) {
    reader_.Fail(kRedefinition, keyword, "a computation has only one ROOT");
    reader_.Note(scope_->root_keyword, "the first is here");
  }
  scope_->root_keyword = keyword;
  scope_->computation->root = instruction;
}

}  // namespace hlo::internal
