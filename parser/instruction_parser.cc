// instruction ::= ['ROOT'] name '=' operation attributes
// operation   ::= [shape] opcode '(' [operand {',' operand}] ')'
//               | shape 'parameter' '(' integer ')'
//               | shape 'constant' '(' value ')'

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/infer/internal/exactness.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/spelling_extents.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// Tests for the form that nearly all names in a dump have. A name with a dot is
// no type or keyword.
bool IsOrdinaryName(std::string_view name) {
  const PaddedText start(name.substr(0, kShortTextSize));
  return name.front() != '_' && start.PlacesOf('.') != 0;
}

bool ReadAsyncSugar(InstructionDraft& draft) {
  const std::optional<AsyncSugar> sugar = FindAsyncSugar(draft.opcode_text);
  if (!sugar) return false;
  draft.opcode = sugar->link;
  draft.wrapped = sugar->wrapped;
  return true;
}

}  // namespace

HLO_FLATTEN bool ModuleParser::ReadInstruction() {
  std::string_view root_keyword;
  if (reader_.At('R') && reader_.TryConsumeWord("ROOT")) {
    root_keyword = {reader_.previous_end() - 4, 4};
  }
  InstructionDraft& draft = scope_->draft;
  draft.Restart(reader_.cursor());
  const bool is_usual = TryReadUsualHead(draft);
  if (is_usual && !IsOrdinaryName(draft.name)) CheckReservedName(draft);
  const bool has_head =
      is_usual || (ReadName(draft) && ReadShapeAndOpcode(draft));
  if (draft.name.empty()) return false;
  const bool succeeded = recorder_ != nullptr
                             ? ReadAndRecordRest(draft, root_keyword, has_head)
                             : has_head && ReadParentheses(draft) &&
                                   (!reader_.At(',') || ReadAttributes(draft));
  // What is missing from the last one of a file that is cut short is no error.
  draft.is_damaged |= reader_.AtEnd() && !scope_->invents_parameters;
  // An instruction that was read to its end needs no recovery, right or wrong.
  const bool is_sound = succeeded && !draft.is_damaged && Complete(draft);
  InstructionRecord* instruction =
      is_sound ? Commit(draft)
               : CommitDamaged(draft.name, draft.shape, draft.start);
  CloseNode(draft.node, instruction);
  const Spelling& name = draft.written_name;
  if (succeeded) {
    if (!name.text.empty()) Define(name, instruction);
    if (!root_keyword.empty()) SetRoot(root_keyword, instruction);
  } else if (!name.text.empty()) {
    scope_->names.Insert(name, instruction);
  }
  return succeeded;
}

// Reads the name and the `=` after it.
bool ModuleParser::ReadName(InstructionDraft& draft) {
  if (scope_->invents_parameters && AtShape(reader_)) {
    draft.name = module_->arena.CopyText(kLoneName);
    return true;
  }
  std::string_view name;
  if (!ReadDefinedName(name, "an instruction")) return false;
  draft.written_name = Spelling(name);
  draft.name = draft.written_name.text;
  if (*draft.start != '%' && *Lexer::EndOf(name) == '=') {
    return reader_.Fail(kSyntax, name,
                        "expected a space before this '=', or a ',' before an "
                        "attribute");
  }
  CheckReservedName(draft);
  return reader_.Expect('=', "after the name");
}

void ModuleParser::CheckReservedName(InstructionDraft& draft) {
  const std::string_view name = draft.written_name.text;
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

bool ModuleParser::ReadShapeAndOpcode(InstructionDraft& draft) {
  if (AtShape(reader_)) {
    const char* start = reader_.cursor();
    draft.shape = shapes_.Read(reader_);
    if (draft.shape == nullptr) return false;
    draft.shape_text = reader_.TextFrom(start);
  }
  if (!ReadOpcode(draft)) return false;
  return draft.shape != nullptr || draft.is_damaged ||
         InfoOf(draft.opcode).Has(kInferable) ||
         reader_.Fail(kMissingShape, draft.opcode_text,
                      Cat("the shape of ", Quoted(draft.opcode_text),
                          " cannot be inferred; write it before the opcode"));
}

bool ModuleParser::ReadOpcode(InstructionDraft& draft) {
  draft.opcode_text = reader_.PeekWord();
  if (draft.opcode_text.empty()) {
    return reader_.Expected(draft.shape ? "an opcode" : "a shape or an opcode");
  }
  reader_.Consume(draft.opcode_text);
  if (!reader_.At('(')) return reader_.Expect('(', "after the opcode");
  draft.opcode = FindOpcode(PaddedText(draft.opcode_text));
  if (draft.opcode == Opcode::kUnknown && !ReadAsyncSugar(draft) &&
      !ReadForeignOpcode(draft)) {
    draft.is_damaged = true;
  }
  draft.schema = &SchemaOf(draft.opcode);
  return true;
}

bool ModuleParser::ReadParentheses(InstructionDraft& draft) {
  if (draft.opcode == Opcode::kParameter) return ReadParameterNumber(draft);
  if (draft.opcode == Opcode::kConstant) return ReadConstantValue(draft);
  return TryReadUsualOperands(draft) || ReadOperands(draft);
}

HLO_FLATTEN bool ModuleParser::ReadParameterNumber(InstructionDraft& draft) {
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

HLO_FLATTEN bool ModuleParser::ReadConstantValue(InstructionDraft& draft) {
  if (draft.shape == nullptr) return false;
  // A few scalars make up most constants, so short ones are cached, by the text
  // from the shape to the parenthesis.
  constexpr ptrdiff_t kLongestCached = 48;
  const char* start = draft.shape_text.data();
  const char* end = GuessEndOfBrackets(reader_.cursor(), ')', reader_.end(),
                                       kLongestCached, start);
  const Spelling spelling({start, end});
  if (const Attribute* cached = attribute_cache_.Find(spelling)) {
    draft.Add(*cached);
    reader_.AdvanceTo(end);
    return true;
  }
  if (!ReadNewConstantValue(draft)) return false;
  if (reader_.previous_end() == end) {
    attribute_cache_.Insert(spelling, draft.attributes.back());
  }
  return true;
}

bool ModuleParser::ReadNewConstantValue(InstructionDraft& draft) {
  reader_.TryConsume('(');
  Literal literal;
  if (!ReadConstant(reader_, draft.shape->shape, literal)) return false;
  AddAttribute(draft, attr::kLiteral, std::move(literal));
  return reader_.Expect(')', "after the value");
}

HLO_FLATTEN bool ModuleParser::Complete(InstructionDraft& draft) {
  const ShapeRecord* written = draft.shape;
  draft.range = reader_.RangeOf(reader_.TextFrom(draft.start));
  if (!builder_.Complete(draft)) return ReportFault(draft);
  return (draft.shape == written && draft.opcode != Opcode::kAsyncUpdate) ||
         RemarkOn(draft, written);
}

// Reports what the builder accepts, but a reader of the text should still hear
// of.
bool ModuleParser::RemarkOn(const InstructionDraft& draft,
                            const ShapeRecord* written) {
  const Shape& shape = draft.shape->shape;
  // A shape that is written without a layout says nothing about it.
  const bool has_layout = draft.shape_text.find('{') != std::string_view::npos;
  if (written != nullptr &&
      !(has_layout ? shape == written->shape
                   : EqualIgnoringLayout(shape, written->shape))) {
    reader_.Warn(kIgnoredText, draft.shape_text,
                 Cat("the shape of ", Quoted(draft.opcode_text),
                     " follows from its data, and replaces the one written"));
    reader_.WithFix(true, draft.shape_text,
                    ShapeInPlaceOf(draft.shape_text, shape));
  }
  return draft.opcode != Opcode::kAsyncUpdate ||
         (draft.operands.size() == 1 &&
          EqualBut(shape, draft.operands[0].shape(), kNoDetails)) ||
         reader_.Tolerate(kNewSyntax, draft.opcode_text,
                          "until August 2026, an async update takes one "
                          "operand and keeps its shape");
}

// Returns true if the builder's fault is no fault after all, but a form of an
// earlier year.
bool ModuleParser::ReportFault(InstructionDraft& draft) {
  const Fault& fault = builder_.fault();
  if (fault.part.kind == Part::Kind::kOperand &&
      Access::Record(draft.operands[fault.part.operand]).is_damaged) {
    return false;
  }
  if (HasLostStart(draft)) {
    draft.opcode = Opcode::kUnknown;
    return reader_.Tolerate(
        kUnknownOpcode, draft.opcode_text,
        "its async start is not in the text; kept as written");
  }
  if (IsRetiredForm(draft)) return KeepRetiredForm(draft);
  if (fault.code == kMissingAttribute && !draft.foreign.empty()) {
    const std::string_view misspelt = draft.foreign.front().name;
    return reader_.Fail(
        fault.code, misspelt,
        Cat(fault.message, ", and does not take ", Quoted(misspelt)));
  }
  reader_.Fail(fault.code, draft.opcode_text, fault.message);
  return fault.other &&
         reader_.Note(Access::Record(*fault.other).range,
                      Cat(Quoted(fault.other->name()), " is here"));
}

HLO_FLATTEN void ModuleParser::Define(const Spelling& name,
                                      InstructionRecord* instruction) {
  InstructionRecord** first = scope_->names.Insert(name, instruction);
  if (first == nullptr) return;
  const bool is_namesake =
      scope_->invents_parameters && !(*first)->is_damaged &&
      (may_span_programs_ || (*first)->shape != instruction->shape);
  if (!is_namesake) {
    *first = Redefine(name.text, **first);
    return;
  }
  // A profiler's table spans programs.
  reader_.Warn(kRedefinition, name.text,
               "names repeat, so these are taken to be of several programs");
  may_span_programs_ = true;
  *first = instruction;
}

// Returns a stand-in, since either definition could be meant from here on.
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
  return CommitDamaged(PaddedText(name), nullptr, name.data());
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
