// Locations. JAX writes `"TYPE:"("SCOPE"(STACK))`, where a stack is
// `callsite(FRAME at STACK)` and a frame is `"FUNCTION"("FILE":LINE:COLUMN)`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "hlo/base/diagnostic.h"
#include "hlo/stablehlo/internal/parser.h"

namespace hlo::internal::stablehlo {

// `text` is that of an operation or a value, and may be empty.
const Location* Parser::LocationOf(std::string_view text) {
  if (text.empty()) return nullptr;
  const Spelling spelling(text);
  if (const Location* const* known = locations_.Find(spelling)) return *known;
  const Lexer saved = std::exchange(lexer_, Lexer(text.data() + 1, faults_));
  if (Lexer ahead = lexer_; ahead.Peek() == '#') {
    const auto alias = location_aliases_.find(ahead.Name('#'));
    if (alias != location_aliases_.end())
      last_used_alias_ = std::max(last_used_alias_, alias->first.data());
  }
  const Location* location = arena_.New(ParseLocation());
  lexer_ = saved;
  locations_.Insert(spelling, location);
  return location;
}

// An alias that is not defined gives nothing, since a paste often lacks them.
Location Parser::ParseLocation() {
  // A stack that is written without aliases nests once for each frame.
  constexpr size_t kMostFrames = 1000;
  const Nesting nesting(*this, kMostFrames);
  if (lexer_.Peek() == '#') {
    const std::string_view name = lexer_.Name('#');
    const auto alias = location_aliases_.find(name);
    if (alias != location_aliases_.end()) return *alias->second;
    if (!std::exchange(lacks_locations_, true))
      faults_.Warn(DiagnosticCode::kUndefinedName, name,
                   "the text lacks the definitions of some locations, so those "
                   "operations have no line of Python");
    return {};
  }
  if (lexer_.TryWord("unknown")) return {};
  if (lexer_.TryWord("callsite")) return ParseCallSite();
  if (lexer_.TryWord("fused")) return ParseFused();
  if (lexer_.Peek() != '"') lexer_.FailExpected("a location");
  const std::string_view name = ParseString();
  if (lexer_.Try(':')) return ParsePlace(name);
  Location location;
  if (lexer_.Try('(')) {
    location = ParseLocation();
    lexer_.Expect(')');
  }
  if (name.ends_with(':')) {
    location.op_type = name.substr(0, name.size() - 1);
  } else if (std::exchange(location.op_name, name).empty() &&
             location.is_place) {
    Frame* named = arena_.New(*location.frame);
    named->function = name;
    location.frame = named;
  } else {
    location.is_place = false;
  }
  return location;
}

// Reads `LINE`, `LINE:COLUMN`, and then perhaps `to :COLUMN` or `to
// LINE:COLUMN`.
Location Parser::ParsePlace(std::string_view file) {
  const auto number = [this] {
    return static_cast<int32_t>(std::clamp<int64_t>(
        lexer_.Integer(), 0, std::numeric_limits<int32_t>::max()));
  };
  Frame frame = {{.file = file}};
  frame.end_line = frame.line = number();
  if (lexer_.Try(':')) frame.end_column = frame.column = number();
  if (lexer_.TryWord("to")) {
    if (lexer_.Peek() != ':') frame.end_line = number();
    if (lexer_.Expect(':')) frame.end_column = number();
  }
  return {.frame = arena_.New(frame), .is_place = true};
}

Location Parser::ParseCallSite() {
  // A callee is a stack only after inlining. Aliases could double it on each
  // line.
  constexpr size_t kMostCalleeFrames = 32;
  lexer_.Expect('(');
  Location callee = ParseLocation();
  lexer_.ExpectWord("at");
  const Frame* caller = ParseLocation().frame;
  lexer_.Expect(')');
  absl::InlinedVector<const Frame*, 4> frames;
  for (const Frame* frame = callee.frame;
       frame != nullptr && frames.size() < kMostCalleeFrames;
       frame = frame->caller)
    frames.push_back(frame);
  for (const Frame* frame : std::views::reverse(frames)) {
    Frame* copy = arena_.New(*frame);
    copy->caller = std::exchange(caller, copy);
  }
  return {callee.op_type, callee.is_place ? "" : callee.op_name, caller};
}

// It has the first name and the first stack of its parts.
Location Parser::ParseFused() {
  if (lexer_.Peek() == '<') lexer_.Bracketed();
  Location fused;
  lexer_.List('[', ']', [&] {
    const Location part = ParseLocation();
    if (fused.op_type.empty()) fused.op_type = part.op_type;
    if (fused.op_name.empty()) fused.op_name = part.op_name;
    if (fused.frame == nullptr)
      std::tie(fused.frame, fused.is_place) =
          std::pair(part.frame, part.is_place);
  });
  return fused;
}

}  // namespace hlo::internal::stablehlo
