// node      ::= ['ROOT'] [name '='] [shape] body {',' attribute}
// body      ::= name | '_' | (opcode | '_') '(' list of node ')'
// attribute ::= key '=' (value | '_' | '{' node '}')
//
// As in HLO that is written inline, an attribute belongs to the node before it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/semantics.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// Every attribute that an instruction which matches the node could have.
std::vector<AttributeId> PossibleAttributes(const PatternNode& node) {
  std::vector<AttributeId> ids;
  AttributeSet seen;
  const auto add = [&](Opcode opcode) {
    for (const AttributeUse& use : SchemaOf(opcode).uses()) {
      if (!seen.Contains(use.id)) ids.push_back(use.id);
      seen.Insert(use.id);
    }
  };
  if (node.wrapped) add(*node.wrapped);
  for (const Opcode opcode : AllOpcodes()) {
    if (node.opcode.value_or(opcode) == opcode) add(opcode);
  }
  return ids;
}

// Whether the `key=` ahead names an operand, as in `add(x, m=negate(_))`.
bool AtNamedOperand(Lexer lexer) {
  const std::string_view key = lexer.PeekKey();
  lexer.ConsumeKey(key);
  if (!AtShape(lexer)) lexer.Consume(lexer.PeekWord());
  return (AtShape(lexer) || lexer.At('(')) &&
         key != AttributeName(attr::kOutfeedShape) &&
         key != AttributeName(attr::kLiteral);
}

class PatternParser {
 public:
  PatternParser(Reader& reader, PatternTree& tree)
      : reader_(reader), tree_(tree) {}

  bool ReadAll() {
    const PatternNode* top = nullptr;
    return ReadNode(top, /*is_operand=*/false) &&
           (reader_.AtEnd() || reader_.Expected("the end of the pattern")) &&
           CheckNames() && CountChoices();
  }

 private:
  bool ReadNode(const PatternNode*& result, bool is_operand) {
    if (tree_.nodes.size() == Pattern::kMaxInstructions) {
      return reader_.Fail(kLimitExceeded, reader_.Peek().text,
                          Cat("a pattern may have ", Pattern::kMaxInstructions,
                              " instructions at most"));
    }
    PatternNode& node = tree_.nodes.emplace_back();
    result = &node;
    const char* start = reader_.cursor();
    node.is_root = reader_.TryConsumeWord("ROOT");
    const bool succeeded = reader_.Nested(Pattern::kMaxDepth, [&] {
      return ReadHead(node) && ReadAttributes(node, is_operand);
    });
    node.text = reader_.TextFrom(start);
    return succeeded;
  }

  bool ReadHead(PatternNode& node) {
    Lexer ahead = reader_;
    const std::string_view first = ahead.PeekName();
    ahead.Consume(first);
    if (!first.empty() && ahead.TryConsume('=')) {
      SetName(node, first);
      defined_.insert(first);
      reader_.AdvanceTo(ahead.previous_end());
    }
    ahead = reader_;
    const bool has_shape = AtShape(ahead) || (ahead.TryConsumeWord("_") &&
                                              !ahead.PeekName().empty());
    if (has_shape && !ReadShapePattern(reader_, node.shape)) return false;
    const std::string_view word = reader_.PeekName();
    if (word.empty()) {
      return has_shape ||
             reader_.Expected(
                 "an operation such as 'add(_, _)', a name or '_'");
    }
    const bool has_percent = reader_.At('%');
    reader_.Consume(word);
    if (reader_.At('(') && !has_percent) return ReadOperation(node, word);
    if (node.name && word != "_") {
      return reader_.Fail(
          kSyntax, word,
          "expected an operation such as 'add(_, _)' or '_' after '='");
    }
    if (!has_percent && OpcodeFromName(word)) like_opcodes_.push_back(word);
    SetName(node, word);
    return true;
  }

  void SetName(PatternNode& node, std::string_view name) {
    if (name == "_") return;
    node.name = std::ranges::find(tree_.names, name) - tree_.names.begin();
    if (node.name == tree_.names.size()) tree_.names.push_back(name);
  }

  bool ReadOperation(PatternNode& node, std::string_view word) {
    if (word != "_" && !SetOpcode(node, word)) return false;
    if (node.opcode == Opcode::kConstant || node.opcode == Opcode::kParameter) {
      return ReadValueInParentheses(node);
    }
    node.operands = {};
    return node.operands.Read(reader_, '(', ')',
                              [&](const PatternNode*& operand) {
                                return ReadNode(operand, /*is_operand=*/true);
                              }) &&
           CheckOperandCount(node, word);
  }

  bool SetOpcode(PatternNode& node, std::string_view word) {
    if ((node.opcode = OpcodeFromName(word))) return true;
    if (const auto sugar = FindAsyncSugar(word)) {
      node.opcode = sugar->link;
      node.wrapped = sugar->wrapped;
      return true;
    }
    Suggestion suggestion(word);
    for (const Opcode opcode : AllOpcodes())
      suggestion.Consider(OpcodeName(opcode));
    return reader_.Fail(
        kUnknownOpcode, word,
        Cat("unknown opcode ", Quoted(word), suggestion.ToClause()));
  }

  bool CheckOperandCount(PatternNode& node, std::string_view word) {
    if (!node.opcode) return true;
    const Arity arity = InfoOf(*node.opcode).arity;
    const size_t count = node.operands.items.size();
    if (arity.Allows(count) || (node.operands.gap && count < arity.least))
      return true;
    return reader_.Fail(
        kOperandCount, word,
        Cat(Quoted(word), " takes ", arity.is_variadic ? "at least " : "",
            Counted(arity.least, "operand"), ", but has ", count,
            count < arity.least
                ? "; write '_' for any one, or '...' for the rest"
                : ""));
  }

  bool ReadValueInParentheses(PatternNode& node) {
    reader_.TryConsume('(');
    if (!reader_.At(')') && !reader_.TryConsumeWord("_") &&
        !reader_.TryConsume("...")) {
      const bool is_constant = node.opcode == Opcode::kConstant;
      const AttributeId id =
          is_constant ? attr::kLiteral.id : attr::kParameterNumber.id;
      AttributePattern& value = node.attributes.emplace_back();
      value.name = AttributeName(id);
      if (!(is_constant ? ReadLiteralPattern(reader_, value.test)
                        : ReadValuePattern(reader_, {id}, value.test))) {
        return false;
      }
    }
    return reader_.Expect(')');
  }

  bool ReadAttributes(PatternNode& node, bool is_operand) {
    for (Lexer ahead = reader_; ahead.TryConsume(','); ahead = reader_) {
      const std::string_view key = ahead.PeekKey();
      if (is_operand && (key.empty() || AtNamedOperand(ahead))) break;
      reader_.TryConsume(',');
      if (key.empty())
        return reader_.Expected("an attribute, with no space before its '='");
      reader_.ConsumeKey(key);
      if (!ReadAttribute(node, key)) return false;
    }
    return true;
  }

  bool ReadAttribute(PatternNode& node, std::string_view key) {
    if (key == "metadata") {
      return node.metadata ? reader_.FailRepeated(key)
                           : Read(reader_, node.metadata.emplace());
    }
    if (std::ranges::count(node.attributes, key, &AttributePattern::name) > 0) {
      return reader_.FailRepeated(key);
    }
    std::vector<AttributeId> ids = PossibleAttributes(node);
    Suggestion suggestion(key);
    for (const AttributeId id : ids) suggestion.Consider(AttributeName(id));
    std::erase_if(ids,
                  [&](AttributeId id) { return AttributeName(id) != key; });
    if (ids.empty()) {
      const auto opcode = node.wrapped ? node.wrapped : node.opcode;
      return reader_.Fail(
          kUnknownAttribute, key,
          Cat(opcode ? Cat(Quoted(OpcodeName(*opcode)), " has no")
                     : "no instruction has the",
              " attribute ", Quoted(key), suggestion.ToClause()));
    }
    AttributePattern& attribute = node.attributes.emplace_back();
    attribute.name = key;
    if (AttributeKind(ids[0]) == ValueKind::kComputation &&
        reader_.TryConsume('{')) {
      return ReadNode(attribute.callee_root, /*is_operand=*/false) &&
             reader_.Expect('}', "after the pattern of the callee's root");
    }
    return (!AtShape(reader_) && reader_.TryConsumeWord("_")) ||
           ReadValuePattern(reader_, ids, attribute.test);
  }

  // `add(multiply, _)` would match any add, which cannot be what was meant.
  bool CheckNames() {
    for (const std::string_view word : like_opcodes_) {
      if (defined_.contains(word)) continue;
      return reader_.Fail(
          kReservedName, word,
          Cat(Quoted(word), " is an opcode; write '", word,
              "(...)' to match it, or '%", word, "' for a name"));
    }
    return true;
  }

  bool CountChoices() {
    std::vector<int> uses(tree_.names.size());
    for (const PatternNode& node : tree_.nodes) {
      if (node.name) ++uses[*node.name];
    }
    const auto recurs_in = [](const PatternNode* node) {
      return node != nullptr && node->holds_recurring_name;
    };
    int choices = 0;
    for (PatternNode& node : std::views::reverse(tree_.nodes)) {
      node.order_matters = std::ranges::any_of(node.operands.items, recurs_in);
      node.holds_recurring_name =
          node.order_matters || (node.name && uses[*node.name] > 1) ||
          std::ranges::any_of(node.attributes, recurs_in,
                              &AttributePattern::callee_root);
      if (node.order_matters && (!node.opcode || IsCommutative(*node.opcode)) &&
          ++choices > Pattern::kMaxChoices) {
        return reader_.Fail(kLimitExceeded, node.text,
                            Cat("a pattern may have ", Pattern::kMaxChoices,
                                " commutative operations above names that "
                                "recur; write '_' for some names"));
      }
    }
    return true;
  }

  Reader& reader_;
  PatternTree& tree_;
  absl::flat_hash_set<std::string_view> defined_;  // By `name =`.
  std::vector<std::string_view> like_opcodes_;
};

}  // namespace

bool ReadPattern(Reader& reader, PatternTree& tree) {
  return PatternParser(reader, tree).ReadAll();
}

}  // namespace hlo::internal
