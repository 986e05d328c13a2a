// The custom forms of operations. Nearly all are written alike, and their rows
// say what the keywords mean.

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

void Parser::ParseCustomForm(Pending& pending) {
  const Operation& operation = pending.operation;
  if (operation.info == nullptr && !IsOfKnownDialect(operation.name)) {
    lexer_.Fail(DiagnosticCode::kUnknownOpcode, operation.name,
                Cat(Quoted(operation.name),
                    " is no operation of StableHLO; one of another dialect is "
                    "read only in the "
                    "generic form, which --mlir-print-op-generic gives"));
    return;
  }
  switch (operation.info == nullptr ? Syntax::kUsual : operation.info->syntax) {
    case Syntax::kUsual:
      return ParseUsualForm(pending);
    case Syntax::kModule:
      if (lexer_.Peek() == '@') ParseSymbolName(pending);
      if (lexer_.TryWord("attributes")) ParseAttributesOf(pending);
      return pending.regions.push_back(ParseRegion({}));
    case Syntax::kFunction:
      return ParseFunction(pending);
    case Syntax::kMesh:
      ParseSymbolName(pending);
      lexer_.Expect('=');
      pending.attributes.push_back({"mesh", ParseValue()});
      return ParseAttributesOf(pending);
    case Syntax::kConstant:
      return ParseConstant(pending);
    case Syntax::kReturn:
      ParseAttributesOf(pending);
      if (lexer_.Peek() == '%') ParseUsualForm(pending);
      return;
    case Syntax::kReduce:
      return ParseReduce(pending);
    case Syntax::kWhile:
      return ParseWhile(pending);
  }
}

void Parser::ParseUsualForm(Pending& pending) {
  for (size_t unnamed_count = 0; faults_.ok() && !lexer_.Try(':');) {
    // A barrier around nothing has no types.
    if (pending.operation.name.ends_with("barrier") && lexer_.Try("()")) return;
    ParseUsualItem(pending, unnamed_count);
  }
  ParseTypesOf(pending);
}

void Parser::ParseUsualItem(Pending& pending, size_t& unnamed_count) {
  if (lexer_.Peek() == '%') return pending.uses.push_back(ParseUse());
  if (Lexer block = lexer_; block.Try('{'))
    return block.Peek() == '^' ? pending.regions.push_back(ParseRegion({}))
                               : ParseAttributesOf(pending);
  if (lexer_.Try(',') || lexer_.Try(')') || lexer_.TryWord("inits") ||
      lexer_.TryWord("attributes"))
    return;
  Lexer ahead = lexer_;
  if (ahead.Try('(')) {
    // Operands have no types, and the arguments of a region do.
    const bool is_region = ahead.Peek() == '%'
                               ? !ahead.Name('%').empty() && ahead.Peek() == ':'
                               : ahead.Try(')') && ahead.Peek() == '{' &&
                                     pending.operation.name.starts_with("sdy.");
    if (is_region)
      return pending.regions.push_back(ParseRegion(ParseArguments()));
    lexer_.Try('(');
    return;
  }
  const std::string_view keyword = ahead.Advance(ahead.PeekWord().size());
  if (!keyword.empty() && ahead.Try('=')) {
    lexer_ = ahead;
    return AddAttribute({keyword, ParseSharedValue()}, pending);
  }
  // Shardy writes the name of a computation as `<"name">`.
  if (Lexer name = lexer_; name.Try("<\"") && lexer_.Try('<')) {
    pending.attributes.push_back({"name", ParseValue()});
    lexer_.Expect('>');
    return;
  }
  const OperationInfo* info = pending.operation.info;
  if (info == nullptr && unnamed_count++ == 0)
    return pending.attributes.push_back({"value", ParseSharedValue()});
  if (info == nullptr || unnamed_count == info->unnamed.size() ||
      info->unnamed[unnamed_count].empty())
    return lexer_.FailExpected("an operand, a keyword or ':'");
  pending.attributes.push_back(
      {info->unnamed[unnamed_count++], ParseSharedValue()});
}

// Where the types are a plain list, the last are the results', and an operand
// of which no more is said has that of the result.
void Parser::ParseTypesOf(Pending& pending) {
  Types& operands = pending.operand_types;
  Types& results = pending.result_types;
  if (lexer_.Peek() == '(') return ParseFunctionType(operands, results);
  ParseTypeList(operands);
  if (lexer_.Try("->")) {
    if (!lexer_.Try('(')) return ParseTypeList(results);
    return lexer_.ListUntil(')', [&] { results.push_back(ParseType()); });
  }
  const OperationInfo* info = pending.operation.info;
  const Opcode opcode = info == nullptr ? Opcode::kUnknown : info->opcode;
  size_t count = pending.named_count;
  if (pending.names.empty() && opcode != Opcode::kUnknown)
    count = opcode == Opcode::kOptBarrier ? operands.size() : 1;
  results.assign(operands.end() - std::min(count, operands.size()),
                 operands.end());
  const Shape& last = *operands.back();
  if (opcode == Opcode::kTuple) {
    operands.clear();
    for (const Shape& element : last.tuple_shapes())
      operands.push_back(&element);
  } else if (opcode == Opcode::kComplex) {
    operands.assign(
        2, Keep(last.WithElementType(ComplexComponentType(last.element_type())),
                lexer_.cursor()));
  } else {
    operands.resize(pending.uses.size(), &last);
  }
}

void Parser::ParseSymbolName(Pending& pending) {
  if (lexer_.Peek() != '@') lexer_.FailExpected("a name with '@'");
  pending.attributes.push_back({"sym_name", ParseValue()});
}

void Parser::ParseFunction(Pending& pending) {
  if (!lexer_.PeekWord().empty())
    pending.attributes.push_back({"sym_visibility", ParseValue()});
  ParseSymbolName(pending);
  const char* start = lexer_.cursor();
  std::vector<Argument> arguments = ParseArguments();
  std::vector<Argument> results;
  if (lexer_.Try("->"))
    results = lexer_.Peek() == '('
                  ? ParseArguments()
                  : std::vector<Argument>{{.type = ParseType(),
                                           .attributes = arena_.New(Node())}};
  Types types;
  for (const Argument& result : results) types.push_back(result.type);
  pending.attributes.push_back(
      {"function_type", arena_.New(Node{.kind = Node::Kind::kType,
                                        .text = lexer_.Since(start),
                                        .type = TupleOf(types)})});
  for (const auto& [key, all] :
       {std::pair("arg_attrs", &arguments), std::pair("res_attrs", &results)}) {
    std::vector<Entry> items;
    for (const Argument& each : *all) items.push_back({{}, each.attributes});
    pending.attributes.push_back({key, arena_.New(ListOf(items))});
  }
  if (lexer_.TryWord("attributes")) ParseAttributesOf(pending);
  if (Lexer ahead = lexer_; ahead.Peek() == '{' && !ahead.Try("{-#"))
    pending.regions.push_back(ParseRegion(std::move(arguments)));
}

// Its value ends in the type.
void Parser::ParseConstant(Pending& pending) {
  ParseAttributesOf(pending);
  const Node* value = ParseValue();
  if (value->type == nullptr)
    lexer_.Fail(DiagnosticCode::kMalformedLiteral, value->text,
                "a constant needs elements and their type");
  pending.attributes.push_back({"value", value});
  pending.result_types.push_back(value->type);
}

// Reads `(%i = %0, ...) : TYPES attributes {...} cond {...} do {...}`.
void Parser::ParseWhile(Pending& pending) {
  std::vector<Argument> arguments;
  lexer_.List('(', ')', [&] {
    arguments.push_back({lexer_.Name('%')});
    lexer_.Expect('=');
    pending.uses.push_back(ParseUse());
  });
  if (lexer_.Try(':')) ParseTypeList(pending.operand_types);
  if (pending.operand_types.size() != arguments.size())
    return lexer_.FailExpected("a type for each operand before this");
  for (size_t i = 0; i < arguments.size(); ++i)
    arguments[i].type = pending.operand_types[i];
  pending.result_types = pending.operand_types;
  if (lexer_.TryWord("attributes")) ParseAttributesOf(pending);
  for (const char* keyword : {"cond", "do"}) {
    lexer_.ExpectWord(keyword);
    pending.regions.push_back(ParseRegion(arguments));
  }
}

// Reads `(%x init: %zero), ... applies OPERATION across dimensions = [...] :
// TYPE`, which has a reducer at its end if it applies nothing.
void Parser::ParseReduce(Pending& pending) {
  std::vector<Use> initial_values;
  while (lexer_.Try('(')) {
    pending.uses.push_back(ParseUse());
    if (lexer_.ExpectWord("init")) lexer_.Expect(':');
    initial_values.push_back(ParseUse());
    if (lexer_.Expect(')')) lexer_.Try(',');
  }
  pending.uses.insert(pending.uses.end(), initial_values.begin(),
                      initial_values.end());
  const std::string_view applied =
      lexer_.TryWord("applies") ? lexer_.Word() : "";
  lexer_.ExpectWord("across");
  ParseUsualForm(pending);
  if (!faults_.ok()) return;
  pending.regions.push_back(
      applied.empty() ? ParseReducer() : ReducerApplying(applied, pending));
}

// Its arguments are written in pairs, one for each operand.
Region Parser::ParseReducer() {
  lexer_.ExpectWord("reducer");
  std::vector<Argument> arguments;
  std::vector<Argument> seconds;
  while (faults_.ok() && lexer_.Peek() == '(') {
    const std::vector<Argument> pair = ParseArguments();
    if (pair.size() != 2) {
      lexer_.FailExpected("a pair of arguments before this");
      return {};
    }
    arguments.push_back(pair[0]);
    seconds.push_back(pair[1]);
  }
  arguments.insert(arguments.end(), seconds.begin(), seconds.end());
  return ParseRegion(std::move(arguments));
}

Region Parser::ReducerApplying(std::string_view name, const Pending& reduce) {
  if (reduce.operand_types.size() != 2) {
    lexer_.FailExpected("the types of two operands before this");
    return {};
  }
  const Shape* type = reduce.operand_types[1];
  const auto arguments =
      arena_.Copy<ValueId>({NewValue(type, name), NewValue(type, name)});
  const Operation applied = {.name = name,
                             .info = FindOperation(name),
                             .text = name,
                             .operands = arguments,
                             .first_result = NewValue(type),
                             .result_count = 1};
  if (IsTerminator(applied))
    lexer_.Fail(DiagnosticCode::kMalformedInstruction, name,
                Cat(Quoted(name), " can have no result"));
  const Operation end = {
      .name = "return",
      .info = FindOperation("return"),
      .text = name,
      .operands = arena_.Copy<ValueId>({applied.first_result})};
  return {arguments, arena_.Copy<const Operation*>(
                         {arena_.New(applied), arena_.New(end)})};
}

}  // namespace hlo::internal::stablehlo
