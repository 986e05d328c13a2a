// operand ::= [shape] name {'#' integer} | operation

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/validate.h"

namespace hlo::internal {

bool ModuleParser::ReadOperands(InstructionDraft& user) {
  return reader_.ReadList('(', ')', [&] { return ReadOperand(user); });
}

bool ModuleParser::ReadOperand(InstructionDraft& user) {
  const char* start = reader_.cursor();
  std::string_view name = reader_.PeekName();
  const ShapeRecord* shape = nullptr;
  if (*start != '%' && IsShapeAfter(name, reader_)) {
    shape = shapes_.Read(reader_);
    if (shape == nullptr) return false;
    name = reader_.PeekName();
  }
  const char* shape_end = reader_.previous_end();
  if (name.empty()) {
    if (shape == nullptr || !scope_->invents_parameters) {
      return SkipEmptyOperand(start) && ReadOperand(user);
    }
    user.operands.push_back(Access::Handle(AddParameter(
        module_->arena.CopyText(Cat("_", scope_->parameters.size())), shape)));
    Record(NodeKind::kOperand, {start, shape_end},
           &Access::Record(user.operands.back()));
    Record(NodeKind::kShape, {start, shape_end}, shape);
    return true;
  }
  const bool is_bare = !reader_.At('%');
  reader_.Consume(name);
  if (is_bare && reader_.At('(')) {
    reader_.AdvanceTo(start);
    return ReadInlineOperand(user);
  }
  const size_t node = OpenNode(NodeKind::kOperand, start);
  if (shape != nullptr) Record(NodeKind::kShape, {start, shape_end}, shape);
  InstructionRecord* operand = Resolve(name, shape);
  const bool succeeded = !reader_.At('#') || ReadTupleIndices(name, operand);
  CloseNode(node, operand);
  if (!succeeded) return false;
  if (HasUnknownShape(*operand)) {
    user.is_damaged = true;
  } else if (shape != nullptr && shape != operand->shape) {
    user.is_damaged |= !CheckOperandShape(*operand, *shape, {start, shape_end});
  }
  user.operands.push_back(Access::Handle(operand));
  return true;
}

// XLA passes over the slips in `add(a,, b)` and `add(a, f32[], b)`.
bool ModuleParser::SkipEmptyOperand(const char* start) {
  if (!reader_.At(',')) return reader_.Expected("an operand");
  while (reader_.TryConsume(',') || reader_.Try([&] {
    return AtShape(reader_) && shapes_.Read(reader_) != nullptr &&
           reader_.At(',');
  })) {
  }
  reader_.Warn(DiagnosticCode::kIgnoredText, reader_.TextFrom(start),
               "this names no operand, and is passed over");
  return true;
}

bool ModuleParser::CheckOperandShape(const InstructionRecord& operand,
                                     const ShapeRecord& written,
                                     std::string_view text) {
  const Shape& actual = operand.shape->shape;
  // The module does not keep this shape, so the verifier will not see it.
  if (written.shape.is_tuple() && written.shape != actual) {
    if (const absl::Status status = ValidateShape(written.shape);
        !status.ok()) {
      return reader_.Fail(DiagnosticCode::kMalformedShape, text,
                          std::string(status.message()));
    }
  }
  return Compatible(written.shape, actual) ||
         reader_.WithFix(
             reader_.Fail(
                 DiagnosticCode::kWrittenShapeMismatch, text,
                 Cat("the operand is written as ",
                     written.shape.ToStringWithoutLayout(), ", but ",
                     Quoted(operand.name()), " is ", ShapeInMessage(actual))),
             text, ShapeInPlaceOf(text, actual)) ||
         reader_.Note(operand.range, "it is defined here");
}

// It takes no attributes: the next comma belongs to the list of operands.
bool ModuleParser::ReadInlineOperand(InstructionDraft& user) {
  return reader_.Nested(kMaxInlineDepth, [&] {
    InstructionDraft draft;
    draft.start = reader_.cursor();
    if (!ReadShapeAndOpcode(draft)) return false;
    const size_t operand_node = OpenNode(NodeKind::kOperand, draft.start);
    draft.node = OpenNode(NodeKind::kInstruction, draft.start);
    const bool succeeded =
        recorder_ ? ReadAndRecordOperation(draft) : ReadParentheses(draft);
    CloseNode(operand_node);
    CloseNode(draft.node);
    if (!succeeded) return false;
    const int64_t count = inline_operand_counts_[draft.opcode]++;
    std::string name = Cat(OpcodeName(draft.opcode), ".anon");
    if (count > 0) Append(&name, ".", count);
    draft.name = module_->arena.CopyText(name);
    if (draft.is_damaged || !Complete(draft)) {
      user.is_damaged = true;
    } else {
      InstructionRecord* operand = Commit(draft);
      user.operands.push_back(Access::Handle(operand));
      CloseNode(operand_node, operand);
      CloseNode(draft.node, operand);
    }
    return true;
  });
}

InstructionRecord* ModuleParser::Resolve(std::string_view name,
                                         const ShapeRecord* shape) {
  InstructionRecord** found = scope_->names.Find(Spelling(name));
  InstructionRecord* target =
      found != nullptr ? *found : ResolveUndefined(name, shape);
  if (scope_->invents_parameters && shape != nullptr &&
      !HasUnknownShape(*target) &&
      !Compatible(shape->shape, target->shape->shape)) {
    // Where names repeat, it is the namesake from another program.
    may_span_programs_ |=
        scope_->names.Find(scope_->draft.written_name) != nullptr;
    if (may_span_programs_) target = AddParameter(PaddedText(name), shape);
  }
  Record(NodeKind::kUse, name, target);
  return target;
}

InstructionRecord* ModuleParser::ResolveUndefined(std::string_view name,
                                                  const ShapeRecord* shape) {
  if (scope_->invents_parameters && shape != nullptr) {
    return AddParameter(PaddedText(name), shape);
  }
  Suggestion suggestion(name);
  if (WorthSuggesting() && !scope_->invents_parameters) {
    for (const auto& entry : scope_->names.entries()) {
      suggestion.Consider(entry.key());
    }
  }
  const size_t index = reader_.diagnostics().size();
  reader_.WithFix(
      reader_.Fail(
          DiagnosticCode::kUndefinedName, name,
          Cat("no instruction ", Quoted(name), " is defined before this",
              scope_->invents_parameters
                  ? "; write its shape before it to make it a parameter"
                  : suggestion.ToClause())),
      suggestion);
  // A stand-in keeps its other uses quiet.
  InstructionRecord* stand_in =
      CommitDamaged(PaddedText(name), nullptr, name.data());
  scope_->names.Insert(Spelling(name), stand_in);
  if (index < reader_.diagnostics().size())
    undefined_names_[stand_in->id] = index;
  return stand_in;
}

InstructionRecord* ModuleParser::AddParameter(PaddedText name,
                                              const ShapeRecord* shape) {
  InstructionDraft draft;
  draft.name = name;
  draft.SetOpcode(Opcode::kParameter);
  draft.shape = shape;
  draft.Add(ParameterNumber(std::ssize(scope_->parameters)));
  InstructionRecord* parameter = Commit(draft);
  scope_->names.Insert(Spelling(name), parameter);
  return parameter;
}

// `t#0#1` is a get-tuple-element `t_0_1` of another, `t_0`. Each is made once,
// and is found again by its spelling, which no name can have.
bool ModuleParser::ReadTupleIndices(std::string_view name,
                                    InstructionRecord*& operand) {
  while (reader_.At('#')) {
    const std::string_view mark(reader_.cursor(), 1);
    reader_.Consume(mark);
    int64_t index = 0;
    if (!reader_.ReadInt(index) ||
        !reader_.Tolerate(DiagnosticCode::kNewSyntax, mark,
                          "'#' after an operand is from August 2026; read as "
                          "get-tuple-element")) {
      return false;
    }
    if (HasUnknownShape(*operand)) continue;
    const Spelling spelling(reader_.TextFrom(name.data()));
    if (InstructionRecord** made = scope_->names.Find(spelling)) {
      operand = *made;
      continue;
    }
    const Shape& tuple = operand->shape->shape;
    if (index < 0 || index >= std::ssize(tuple.tuple_shapes())) {
      return reader_.Fail(
          DiagnosticCode::kMalformedInstruction, spelling.text,
          Cat(ShapeInMessage(tuple), " has no element ", index));
    }
    InstructionDraft draft;
    draft.range = reader_.RangeOf(spelling.text);
    draft.name = module_->arena.CopyText(
        Cat(Access::Handle(operand).name(), "_", index));
    draft.SetOpcode(Opcode::kGetTupleElement);
    draft.shape = builder_.Intern(tuple.tuple_shapes()[index]);
    draft.operands = {Access::Handle(operand)};
    AddAttribute(draft, attr::kIndex, index);
    operand = Commit(draft);
    scope_->names.Insert(spelling, operand);
  }
  return true;
}

}  // namespace hlo::internal
