// Operations in the generic form, and regions.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/decoding.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

// Returns null after an error.
const Operation* Parser::ParseOperation() {
  Pending pending;
  Operation& operation = pending.operation;
  const char* start = lexer_.cursor();
  if (lexer_.Peek() == '%') ParseResultNames(pending);
  const bool is_generic = lexer_.Peek() == '"';
  if (!is_generic && lexer_.PeekWord().empty())
    lexer_.FailExpected("an operation");
  operation.name = is_generic ? lexer_.String() : lexer_.Word();
  const Spelling name(operation.name);
  const OperationInfo* const* known = infos_.Find(name);
  operation.info = known != nullptr ? *known : FindOperation(operation.name);
  if (known == nullptr) infos_.Insert(name, operation.info);
  if (operation.name.starts_with("vhlo."))
    lexer_.Fail(DiagnosticCode::kNotHlo, operation.name, kVhloAdvice);
  ParseForm(pending, is_generic);
  operation.text = lexer_.Since(start);
  operation.text = operation.text.substr(0, operation.text.find('\n'));
  if (operation.text.ends_with('\r')) operation.text.remove_suffix(1);
  operation.location = SkipLocation();
  return faults_.ok() ? Complete(pending) : nullptr;
}

// A function starts its names anew.
void Parser::ParseForm(Pending& pending, bool is_generic) {
  const Operation& operation = pending.operation;
  const bool is_function = HasSyntax(operation, Syntax::kFunction);
  const bool has_symbols = is_function || HasSyntax(operation, Syntax::kModule);
  if (is_function) definitions_.Clear();
  const bool was_in_function =
      std::exchange(is_in_function_, is_in_function_ || is_function);
  const size_t outer_depth =
      std::exchange(symbol_depth_, symbol_depth_ + (has_symbols ? 1 : 0));
  is_generic ? ParseGenericForm(pending) : ParseCustomForm(pending);
  symbol_depth_ = outer_depth;
  is_in_function_ = was_in_function;
  // These make no instruction, which a result would have to be.
  const bool is_declaration =
      has_symbols || HasSyntax(operation, Syntax::kMesh);
  if ((is_declaration || IsTerminator(operation)) &&
      !pending.result_types.empty())
    lexer_.Fail(DiagnosticCode::kMalformedInstruction, operation.name,
                Cat(Quoted(operation.name), " can have no result"));
}

void Parser::ParseResultNames(Pending& pending) {
  do {
    const std::string_view name = lexer_.Name('%');
    const int64_t count = lexer_.Try(':') ? lexer_.Integer() : 1;
    if (count < 1 || count > Shape::kMaxSubshapes)
      lexer_.Fail(DiagnosticCode::kNumberOutOfRange, name,
                  "a name cannot stand for so many results");
    pending.names.emplace_back(name, static_cast<uint32_t>(count));
    pending.named_count += pending.names.back().second;
  } while (lexer_.Try(','));
  lexer_.Expect('=');
}

void Parser::ParseGenericForm(Pending& pending) {
  lexer_.List('(', ')', [&] { pending.uses.push_back(ParseUse()); });
  if (lexer_.Try('<')) {
    ParseAttributesOf(pending);
    lexer_.Expect('>');
  }
  if (lexer_.Try('(')) {
    do {
      pending.regions.push_back(ParseRegion({}));
    } while (lexer_.Try(','));
    if (is_cut_short_) return;
    lexer_.Expect(')');
  }
  ParseAttributesOf(pending);
  lexer_.Expect(':');
  const char* start = lexer_.cursor();
  ParseFunctionType(pending.operand_types, pending.result_types);
  if (pending.operand_types.size() != pending.uses.size()) {
    lexer_.Fail(
        DiagnosticCode::kOperandCount, lexer_.Since(start),
        Cat("there are ", Counted(std::ssize(pending.operand_types), "type"),
            " for ", Counted(std::ssize(pending.uses), "operand")));
  }
}

void Parser::ParseAttributesOf(Pending& pending) {
  if (lexer_.Peek() != '{') return;
  for (const Entry entry : ParseSharedValue()->items)
    AddAttribute(entry, pending);
}

// The forms differ in how they group fields, so an operation of StableHLO has
// them all as its own.
void Parser::AddAttribute(Entry entry, Pending& pending) {
  if (entry.key == "sharding" && pending.operation.name.starts_with("sdy."))
    entry.key = "sdy.sharding";
  const bool is_group =
      entry.node->kind == Node::Kind::kFields || entry.key == "window";
  if (!is_group || !IsOfKnownDialect(pending.operation.name))
    return pending.attributes.push_back(entry);
  for (const Entry field : entry.node->items) {
    const absl::Span<const Entry> inner = field.key == "dot_dimension_numbers"
                                              ? field.node->items
                                              : absl::MakeConstSpan(&field, 1);
    pending.attributes.insert(pending.attributes.end(), inner.begin(),
                              inner.end());
  }
}

const Operation* Parser::Complete(Pending& pending) {
  Operation& operation = pending.operation;
  if (!pending.names.empty() &&
      pending.named_count != pending.result_types.size()) {
    lexer_.Fail(
        DiagnosticCode::kMalformedInstruction, operation.text,
        Cat("this names ",
            Counted(static_cast<int64_t>(pending.named_count), "result"),
            ", but has ", pending.result_types.size()));
    return nullptr;
  }
  ValueId* operands = arena_.Allocate<ValueId>(pending.uses.size());
  for (size_t i = 0; i < pending.uses.size() && faults_.ok(); ++i)
    operands[i] = Resolve(pending.uses[i], i < pending.operand_types.size()
                                               ? pending.operand_types[i]
                                               : nullptr);
  operation.operands = {operands, pending.uses.size()};
  if (!faults_.ok()) return nullptr;
  if (operation.info == nullptr) {
    MakeStatic(pending);
  } else if (operation.info->opcode == Opcode::kCustomCall) {
    UnwrapCustomCall(pending);
  }
  operation.first_result = static_cast<ValueId>(values_.size());
  operation.result_count = static_cast<uint32_t>(pending.result_types.size());
  for (const Shape* type : pending.result_types) NewValue(type);
  if (HasSyntax(operation, Syntax::kConstant) && operation.result_count == 1)
    values_.back().elements = Dictionary(pending.attributes).Take("value");
  for (ValueId next = operation.first_result;
       const auto& [name, count] : pending.names)
    Define(name, std::exchange(next, next + count), count);
  operation.attributes = arena_.Copy<Entry>(pending.attributes);
  operation.regions = arena_.Copy<Region>(pending.regions);
  return faults_.ok() ? arena_.New(operation) : nullptr;
}

Parser::Use Parser::ParseUse() {
  Use use = {.name = lexer_.Name('%')};
  if (lexer_.Try('#')) use.index = lexer_.Integer();
  use.text = lexer_.Since(use.name.data());
  return use;
}

// A function with no body names none of its arguments, and a result has no
// name.
Parser::Argument Parser::ParseArgument() {
  Argument argument;
  if (lexer_.Peek() == '%') {
    argument.name = lexer_.Name('%');
    lexer_.Expect(':');
  }
  argument.type = ParseType();
  argument.attributes = lexer_.Peek() == '{'
                            ? ParseSharedValue()
                            : arena_.New(Node{.text = argument.name});
  argument.location = SkipLocation();
  return argument;
}

std::vector<Parser::Argument> Parser::ParseArguments() {
  std::vector<Argument> arguments;
  lexer_.List('(', ')', [&] { arguments.push_back(ParseArgument()); });
  return arguments;
}

// A custom form has given the `arguments` already.
Region Parser::ParseRegion(std::vector<Argument> arguments) {
  if (open_regions_.size() > kMostNesting) {
    lexer_.Fail(DiagnosticCode::kLimitExceeded, {lexer_.cursor(), 1},
                Cat("regions are nested more than ", kMostNesting, " deep"));
  }
  if (!lexer_.Expect('{')) return {};
  if (lexer_.Peek() == '^') {
    lexer_.Name('^');
    if (lexer_.Peek() == '(') arguments = ParseArguments();
    lexer_.Expect(':');
  }
  open_regions_.push_back({++region_count_});
  std::vector<ValueId> ids;
  for (const Argument& argument : arguments) {
    if (argument.name.empty())
      lexer_.FailExpected("names for the arguments before this");
    ids.push_back(NewValue(argument.type, argument.name, argument.location));
    if (faults_.ok()) Define(argument.name, ids.back(), 1);
  }
  std::vector<const Operation*> operations;
  ParseOperations(operations);
  return {arena_.Copy<ValueId>(ids), arena_.Copy<const Operation*>(operations),
          CloseRegion()};
}

void Parser::ParseOperations(std::vector<const Operation*>& operations) {
  const bool was_ok = faults_.ok();
  while (faults_.ok() && !is_cut_short_ && !lexer_.Try('}')) {
    if (lexer_.Peek() == '^')
      lexer_.Fail(DiagnosticCode::kSyntax, {lexer_.cursor(), 1},
                  "a region of StableHLO has only one block");
    if (const Operation* operation = ParseOperation())
      operations.push_back(operation);
  }
  // What is whole of a function or a module is of use, but not that of a loop.
  if (is_partial_ && was_ok && open_regions_.size() == symbol_depth_ + 1)
    is_cut_short_ |= faults_.ForgiveCut();
}

std::string_view Parser::SkipLocation() {
  return lexer_.Peek() == 'l' && lexer_.TryWord("loc") ? lexer_.Bracketed()
                                                       : std::string_view();
}

}  // namespace hlo::internal::stablehlo
