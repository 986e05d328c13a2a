// The top of a text: modules, aliases and resources.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

Parser::Parser(Faults& faults, bool is_partial)
    : faults_(faults),
      lexer_(faults.text().data(), faults),
      is_partial_(is_partial),
      unit_start_(lexer_.cursor()),
      last_used_alias_(faults.text().data()) {}

Parser::Nesting::Nesting(Parser& parser, size_t limit) : parser_(parser) {
  if (++parser.nesting_ <= limit) return;
  parser.lexer_.Fail(DiagnosticCode::kLimitExceeded,
                     {parser.lexer_.cursor(), 1},
                     Cat("this is nested more than ", limit, " deep"));
}

// Aliases come both before and after their module, so only one that is defined
// again shows that the next has begun.
bool Parser::EndsUnit(const Unit& unit) {
  if (unit.module == nullptr && unit.operations.empty()) return false;
  Lexer ahead = lexer_;
  if (ahead.FollowsSeparator()) return true;
  if (ahead.Peek() == '#' || ahead.Peek() == '!') {
    const std::string_view name = ahead.Name(ahead.Peek());
    const auto earlier = location_aliases_.find(name);
    if (earlier != location_aliases_.end())
      return earlier->first.data() >= unit_start_;
    return aliases_.contains(name) ||
           (unit.module != nullptr &&
            !(ahead.Try('=') && ahead.TryWord("loc")));
  }
  if (ahead.Peek() == '{') return false;
  return unit.module != nullptr || ahead.PeekWord() == "module" ||
         ahead.Try("\"builtin.module\"");
}

std::optional<Unit> Parser::ParseUnit() {
  Unit unit;
  values_.clear();
  definitions_.Clear();
  types_.Clear();
  shared_values_.Clear();
  locations_.Clear();
  resources_.clear();
  aliases_.clear();
  // Those after the last that was used may be the first of this module.
  absl::erase_if(location_aliases_, [this](const auto& alias) {
    return alias.first.data() < std::max(last_used_alias_ + 1, unit_start_);
  });
  unit_start_ = lexer_.cursor();
  while (faults_.ok() && !lexer_.AtEnd() && !EndsUnit(unit)) {
    if (lexer_.Peek() == '#' || lexer_.Peek() == '!') {
      ParseAlias();
    } else if (lexer_.Try("{-#")) {
      ParseResources();
    } else if (const Operation* operation = ParseOperation()) {
      if (HasSyntax(*operation, Syntax::kModule) && unit.operations.empty()) {
        unit.module = operation;
      } else {
        unit.operations.push_back(operation);
      }
    }
  }
  const bool is_empty = unit.module == nullptr && unit.operations.empty();
  if (is_partial_ && !is_empty) is_cut_short_ |= faults_.ForgiveCut();
  if (!faults_.ok() || is_empty) return std::nullopt;
  unit.missing_values = std::exchange(missing_values_, {});
  unit.is_cut_short = is_cut_short_;
  return unit;
}

void Parser::ParseAlias() {
  const std::string_view name = lexer_.Name(lexer_.Peek());
  lexer_.Expect('=');
  if (!lexer_.TryWord("loc")) {
    const Node* value = ParseValue();
    aliases_[name] = value;
    return;
  }
  lexer_.Expect('(');
  const Location* location = arena_.New(ParseLocation());
  location_aliases_.erase(name);
  location_aliases_.emplace(name, location);
  lexer_.Expect(')');
}

// Reads `dialect_resources: {builtin: {NAME: "0x..."}} #-}`, and passes over
// other sections.
void Parser::ParseResources() {
  while (faults_.ok() && !lexer_.Try("#-}")) {
    if (lexer_.Try('{') || lexer_.Try('}') || lexer_.Try(',')) continue;
    const std::string_view key =
        lexer_.Peek() == '"' ? lexer_.String() : lexer_.Word();
    lexer_.Expect(':');
    if (lexer_.Peek() == '"') {
      resources_[key] = lexer_.String();
    } else if (lexer_.Peek() != '{') {
      ParseValue();
    }
  }
}

std::optional<std::string_view> Parser::ResourceNamed(
    std::string_view name) const {
  const auto found = resources_.find(name);
  return found == resources_.end() ? std::nullopt
                                   : std::optional(found->second);
}

}  // namespace hlo::internal::stablehlo
