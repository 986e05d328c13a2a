// The names of values, their scopes, and what each region captures.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

ValueId Parser::NewValue(const Shape* type, std::string_view text,
                         std::string_view location) {
  values_.push_back(
      {type, text, location, static_cast<uint32_t>(open_regions_.size() - 1)});
  return static_cast<ValueId>(values_.size() - 1);
}

const Parser::Definition* Parser::Lookup(std::string_view name) {
  const Definition* found = definitions_.Find(Spelling(name));
  const bool is_in_scope = found != nullptr &&
                           found->depth < open_regions_.size() &&
                           open_regions_[found->depth].number == found->region;
  return is_in_scope ? found : nullptr;
}

// Loose lines may be from several functions, and so repeat a name.
void Parser::Define(std::string_view name, ValueId first, uint32_t count) {
  const uint32_t depth = values_[first].depth;
  const Definition definition = {first, count, depth,
                                 open_regions_[depth].number};
  Definition* earlier = definitions_.Insert(Spelling(name), definition);
  if (earlier == nullptr) return;
  if (is_in_function_ && Lookup(name) != nullptr)
    lexer_.Fail(DiagnosticCode::kRedefinition, name,
                Cat(Quoted(name), " is already defined"));
  *earlier = definition;
}

// In loose lines, a name with another type is a value of another function.
ValueId Parser::MissingValue(const Use& use, const Shape* type) {
  if (const Definition* known = Lookup(use.text);
      known != nullptr && *values_[known->first].type == *type)
    return known->first;
  const ValueId id = NewValue(type, use.text);
  missing_values_.push_back(id);
  values_[id].depth = 0;
  Define(use.text, id, 1);
  return id;
}

// `type` is null if it is not written.
ValueId Parser::Resolve(const Use& use, const Shape* type) {
  const Definition* definition = Lookup(use.name);
  std::optional<ValueId> found;
  if (definition != nullptr && use.index >= 0 && use.index < definition->count)
    found = definition->first + static_cast<ValueId>(use.index);
  if (!is_in_function_ && type != nullptr &&
      (!found || *type != *values_[*found].type))
    found = MissingValue(use, type);
  if (!found) {
    lexer_.Fail(DiagnosticCode::kUndefinedName, use.text,
                Cat(Quoted(use.text), " is not defined"));
    return 0;
  }
  const ValueId id = *found;
  if (type != nullptr && *type != *values_[id].type) {
    lexer_.Fail(DiagnosticCode::kWrittenShapeMismatch, use.text,
                Cat(Quoted(use.text), " is ", ShapeInMessage(*values_[id].type),
                    ", but is written as ", ShapeInMessage(*type)));
  }
  if (values_[id].depth + 1 < open_regions_.size())
    open_regions_.back().captures.push_back(id);
  return id;
}

// Returns its captures, which the region around it takes over unless it defines
// them.
absl::Span<const ValueId> Parser::CloseRegion() {
  std::vector<ValueId> captures = std::move(open_regions_.back().captures);
  open_regions_.pop_back();
  std::ranges::sort(captures);
  captures.erase(std::ranges::unique(captures).begin(), captures.end());
  for (const ValueId id : captures) {
    if (values_[id].depth + 1 < open_regions_.size())
      open_regions_.back().captures.push_back(id);
  }
  return arena_.Copy<ValueId>(captures);
}

}  // namespace hlo::internal::stablehlo
