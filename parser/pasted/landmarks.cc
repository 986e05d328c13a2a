#include "hlo/parser/pasted/landmarks.h"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "absl/strings/ascii.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

// With its `%`, if it has one. Empty if no name starts `text`.
std::string_view NameAt(std::string_view text) {
  const size_t start = text.starts_with('%') ? 1 : 0;
  if (start == text.size() || !IsWordStart(text[start])) return {};
  const auto end =
      std::find_if_not(text.begin() + start, text.end(), [](char c) {
        return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
      });
  return {text.begin(), end};
}

// Unlike `x[0]` in a program, it has an element type.
bool StartsWithShape(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("( ")));
  const std::string_view type = NameAt(text);
  return text.substr(type.size()).starts_with('[') &&
         ElementTypeFromName(type).has_value();
}

bool HasShapeAfter(std::string_view text, std::string_view pattern) {
  const size_t size = MatchLineStart(text, pattern);
  return size > 0 && StartsWithShape(text.substr(size));
}

// `tail` is the rest of the line after `word`.
Landmark::Kind KindOfLandmark(std::string_view word, std::string_view tail) {
  using enum Landmark::Kind;
  if (SkipLineSpaces(tail).size() == tail.size()) return kNone;
  if (word == kHeaderKeyword) {
    // The second is a header whose name is damaged.
    return IsHeaderTail(tail) || LineStartsLike(tail, {" p w="}) ? kHeader
                                                                 : kNone;
  }
  if (word == "ENTRY") {
    return LineStartsLike(tail, {" n (", " n {"}) ? kComputation : kNone;
  }
  if (word == "ROOT") {
    return LineStartsLike(tail, {" n = "}) &&
                   !NameAt(SkipLineSpaces(tail)).empty()
               ? kInstruction
               : kNone;
  }
  if (HasShapeAfter(tail, " =") || LineStartsLike(tail, {" = () w("})) {
    return kInstruction;
  }
  if (HasShapeAfter(tail, " ( n :") || HasShapeAfter(tail, " ( ) ->") ||
      HasShapeAfter(tail, " { n =") || LineStartsLike(tail, {" { ROOT n ="})) {
    return kComputation;
  }
  return LineStartsLike(tail, {" {$"}) ? kBrace : kNone;
}

// Up to the first space, comma or mark of prose that is outside brackets and
// strings; 0 if one of those is left open.
size_t BracketedWordSize(std::string_view text) {
  size_t depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"' && (depth > 0 || i == 0)) {
      in_string = true;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}') {
      if (depth-- == 0) return i;
    } else if (depth == 0 && std::string_view(" \t\r\n,;:|`'\"").find(c) !=
                                 std::string_view::npos) {
      return i;
    }
  }
  return depth == 0 && !in_string ? text.size() : 0;
}

// cuDNN's warnings print an instruction with no name, and with operands that
// are only shapes: `(f32[8], u8[0]) custom-call(f32[8], f32[3])`.
bool StartsWithNamelessInstruction(std::string_view text) {
  std::string_view rest = text.substr(BracketedWordSize(text));
  const size_t head = MatchLineStart(rest, " w(");
  rest.remove_prefix(head);
  return head > 0 && StartsWithShape(rest) &&
         LineStartsLike(rest.substr(BracketedWordSize(rest)), {",", ")"});
}

// Only the first shape of the line is tried, which keeps the time linear.
std::string_view NamelessInstructionIn(std::string_view line) {
  for (size_t start = 0; start < line.size();
       start = std::min(line.find(' ', start), line.size()) + 1) {
    const std::string_view text = line.substr(start);
    if (StartsWithShape(text.substr(0, text.find(' '))))
      return StartsWithNamelessInstruction(text) ? text : "";
  }
  return {};
}

}  // namespace

Landmark FindLandmark(std::string_view line) {
  std::string_view rest = TrimLine(line);
  if (rest.starts_with("//")) return {};
  // Elsewhere, two slashes before a word are a URL or a Bazel label.
  while (!rest.empty() && !rest.starts_with("// ")) {
    const std::string_view word = NameAt(rest);
    if (word.empty()) {
      rest.remove_prefix(1);
      continue;
    }
    if (word == "CHECK" || word.starts_with("CHECK-")) {
      if (LineStartsLike(rest, {"w:"})) break;
    }
    const Landmark::Kind kind = KindOfLandmark(word, rest.substr(word.size()));
    if (kind != Landmark::Kind::kNone) return {kind, rest};
    rest.remove_prefix(word.size());
  }
  const std::string_view nameless =
      rest.empty() ? NamelessInstructionIn(TrimLine(line)) : "";
  return nameless.empty() ? Landmark()
                          : Landmark{Landmark::Kind::kInstruction, nameless};
}

Landmark FindFirstLandmark(std::string_view lines) {
  for (size_t start = 0; start < lines.size();) {
    const std::string_view line = LineFrom(lines, start);
    const Landmark landmark = FindLandmark(line);
    if (landmark.kind != Landmark::Kind::kNone) return landmark;
    start += line.size() + 1;
  }
  return {};
}

size_t WholeInstructionSize(std::string_view text) {
  std::string_view rest = text;
  const auto skip = [&rest](size_t size) {
    rest.remove_prefix(size);
    return size > 0;
  };
  if (!skip(MatchLineStart(rest, "n n = ")) &&
      !skip(MatchLineStart(rest, "n = ")) && !StartsWithShape(rest)) {
    return 0;
  }
  if (!LineStartsLike(rest, {"w("}) && !skip(BracketedWordSize(rest))) return 0;
  rest = SkipLineSpaces(rest);
  if (!LineStartsLike(rest, {"w("}) || !skip(BracketedWordSize(rest))) return 0;
  while (skip(MatchLineStart(rest, " , "))) {
    if (rest.starts_with('\n')) rest.remove_prefix(1);
    if (!skip(MatchLineStart(rest, " w=")) || !skip(BracketedWordSize(rest))) {
      return 0;
    }
    // A mesh is followed by its axes, and a literal's shape by its value.
    if (LineStartsLike(rest, {" {"})) {
      rest = SkipLineSpaces(rest);
      if (!skip(BracketedWordSize(rest))) return 0;
    }
  }
  return text.size() - rest.size();
}

}  // namespace hlo::internal
