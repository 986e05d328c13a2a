// Going on after a syntax error, so that one run reports each independent one.
//
// The slip may be a missing or extra bracket, so counting brackets is not
// enough: these look for text that can only begin an instruction or a
// computation. Every loop consumes a token.

#include <cstddef>
#include <string_view>

#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo::internal {
namespace {

bool AtModuleKeyword(const Lexer& lexer) {
  const std::string_view word = lexer.PeekWord();
  return word == "ENTRY" || word == "HloModule";
}

}  // namespace

// `ROOT`, or `name = ` before a shape or a call.
bool ModuleParser::AtInstruction(Lexer lexer) {
  if (lexer.PeekWord() == "ROOT") return true;
  const std::string_view name = lexer.PeekName();
  if (name.empty() || !lexer.PeekKey().empty()) return false;
  lexer.Consume(name);
  if (!lexer.TryConsume('=')) return false;
  if (AtShape(lexer)) return true;
  return lexer.Next().kind == TokenKind::kWord && lexer.At('(');
}

// `ENTRY`, or a name before a body or a signature.
bool ModuleParser::AtComputation(Lexer lexer) {
  if (AtModuleKeyword(lexer)) return true;
  const std::string_view name = lexer.PeekName();
  if (name.empty()) return false;
  lexer.Consume(name);
  if (lexer.TryConsume('{')) return AtInstruction(lexer);
  if (!lexer.TryConsume('(')) return false;
  if (lexer.TryConsume(')')) return lexer.At("->");
  const std::string_view parameter = lexer.PeekName();
  return !parameter.empty() && *Lexer::EndOf(parameter) == ':';
}

// Stops before the next instruction or the brace that ends the computation.
// False if that brace is missing.
bool ModuleParser::SkipToNextInstruction(const char* start) {
  const bool is_inline = depth_ > 1;
  const char* error = reader_.cursor();
  reader_.AdvanceTo(start);
  size_t open_braces = 0;
  size_t open_bodies =
      0;  // Of inline computations in the text that is skipped.
  while (!reader_.AtEnd() && !reader_.has_given_up()) {
    if (!is_inline && open_bodies == 0 && AtComputation(reader_)) return false;
    const bool has_moved =
        reader_.cursor() > start && reader_.cursor() >= error;
    if (has_moved && open_bodies == 0 && AtInstruction(reader_)) return true;
    if (reader_.TryConsume('{')) {
      if (open_bodies > 0 || AtInstruction(reader_)) ++open_bodies;
      ++open_braces;
      continue;
    }
    if (reader_.At('}')) {
      Lexer after = reader_;
      after.Next();
      const bool ends_computation = after.AtEnd() || AtComputation(after);
      if (is_inline ? open_braces == 0 : ends_computation) return true;
      if (open_braces > 0) --open_braces;
      if (open_bodies > 0) --open_bodies;
    }
    reader_.Next();
  }
  return false;
}

// After an error in the head of a computation: stops at its body, or in it.
bool ModuleParser::SkipToBody() {
  while (!reader_.AtEnd() && !reader_.has_given_up() &&
         !AtModuleKeyword(reader_)) {
    if (AtInstruction(reader_)) return true;
    if (reader_.FollowsLineBreak() && AtComputation(reader_)) break;
    reader_.Next();
  }
  return false;
}

void ModuleParser::SkipToComputation() {
  while (!reader_.AtEnd() && !reader_.has_given_up() &&
         !AtComputation(reader_)) {
    has_skipped_text_ |= AtInstruction(reader_);
    reader_.Next();
  }
}

// With a shape its users can still be checked; without, they are damaged too.
InstructionRecord* ModuleParser::CommitDamaged(PaddedText name,
                                               const ShapeRecord* shape,
                                               const char* start) {
  if (unknown_shape_ == nullptr) unknown_shape_ = module_->AddShape(Shape());
  InstructionDraft draft;
  draft.range = reader_.RangeOf(reader_.TextFrom(start));
  draft.name = name;
  draft.shape = shape == nullptr ? unknown_shape_ : shape;
  InstructionRecord* instruction = Commit(draft);
  instruction->is_damaged = true;
  scope_->computation->is_damaged = true;
  return instruction;
}

// A suggestion reads every name in scope, which only so many errors may do.
bool ModuleParser::WorthSuggesting() const {
  constexpr size_t kMostSuggestions = 20;
  return reader_.error_count() < kMostSuggestions;
}

}  // namespace hlo::internal
