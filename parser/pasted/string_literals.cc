// HLO in the strings of other languages: the raw strings of a test, the repr of
// a Python string, a value in JSON.
//
// The language is not known, and the text may be prose with stray quotes. So a
// string counts only if HLO is in it, and an ordinary one ends on its line.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "hlo/base/strings.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"

namespace hlo::internal {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// A line of a string's value, and where the file has it.
struct DecodedLine {
  const char* origin;
  std::string text;
};

// What is between the quotes; or, of several strings in a row, from the first
// quote to the last.
struct StringLiteral {
  std::string_view contents;
  // Empty if the contents stand as they are.
  std::vector<DecodedLine> lines;
  const char* end;  // Past the closing quote.
};

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != kNotFound;
}

// The offset of the first `mark` that no backslash escapes, or the size.
size_t FindUnescaped(std::string_view text, std::string_view mark) {
  size_t i = 0;
  while (i < text.size() && !text.substr(i).starts_with(mark)) {
    i += text[i] == '\\' ? 2 : 1;
  }
  return std::min(i, text.size());
}

// A line with an escape that C lacks stays as it is, for the parser to report.
std::string Unescaped(std::string_view line) {
  const std::string in_c = absl::StrReplaceAll(
      ToAbsl(line),
      {{"\\\\", "\\\\"}, {"\\/", "/"}, {"\\\n", ""}, {"\\\r\n", ""}});
  std::string value;
  return absl::CUnescape(in_c, &value) ? value : in_c;
}

// Appends to `lines`, whose last is continued unless it has its line feed.
void Decode(std::string_view contents, std::vector<DecodedLine>& lines) {
  size_t start = 0;
  for (size_t i = 0; i < contents.size();) {
    const size_t step = contents[i] == '\\' ? 2 : 1;
    const bool ends_line =
        contents[i] == '\n' || contents.substr(i, 2) == "\\n";
    i = std::min(i + step, contents.size());
    if (!ends_line && i < contents.size()) continue;
    if (lines.empty() || lines.back().text.ends_with('\n')) {
      lines.push_back({contents.data() + start, ""});
    }
    lines.back().text += Unescaped(contents.substr(start, i - start));
    start = i;
  }
}

std::string ValueOf(const StringLiteral& literal) {
  if (literal.lines.empty()) return std::string(literal.contents);
  std::string value;
  for (const DecodedLine& line : literal.lines) value += line.text;
  return value;
}

// Up to `closer`, or to the end of a text that is cut short.
StringLiteral LiteralUpTo(std::string_view rest, size_t closer, size_t size) {
  const std::string_view contents = rest.substr(0, closer);
  return {.contents = contents,
          .end = rest.data() + std::min(rest.size(), contents.size() + size)};
}

// `R"tag(...)tag"`, whose first quote is at `quote`.
std::optional<StringLiteral> RawStringAt(std::string_view text, size_t quote) {
  if (!text.substr(0, quote + 1).ends_with("R\"")) return std::nullopt;
  if (quote > 1 && absl::ascii_isupper(text[quote - 2])) return std::nullopt;
  const std::string_view rest = text.substr(quote + 1);
  const size_t tag = MatchLineStart(rest, "w");
  if (!rest.substr(tag).starts_with('(')) return std::nullopt;
  const std::string closer = Cat(")", rest.substr(0, tag), "\"");
  const std::string_view contents = rest.substr(tag + 1);
  return LiteralUpTo(contents, contents.find(closer), closer.size());
}

std::optional<StringLiteral> TripleQuotedAt(std::string_view text,
                                            size_t quote) {
  const std::string_view quotes = text.substr(quote, 3);
  if (quotes != "\"\"\"" && quotes != "'''") return std::nullopt;
  std::string_view rest = text.substr(quote + 3);
  if (LineStartsLike(rest, {"\\ \n"})) rest.remove_prefix(1);
  StringLiteral literal = LiteralUpTo(rest, FindUnescaped(rest, quotes), 3);
  const std::string_view before = text.substr(0, quote);
  const std::string_view contents = literal.contents;
  const bool is_format = before.ends_with('f') && Contains(contents, "{{");
  // Python would lose the backslash of `\"`, so a dump that has one was pasted
  // in as it is.
  const bool is_escaped =
      !before.ends_with('r') && Contains(contents, "\\") &&
      (!Contains(contents, "\\\"") || Contains(contents, "\\\\\""));
  if (is_format || is_escaped) Decode(contents, literal.lines);
  if (is_format) {
    for (DecodedLine& line : literal.lines) {
      absl::StrReplaceAll({{"{{", "{"}, {"}}", "}"}}, &line.text);
    }
  }
  return literal;
}

// The offset of the quote of a string that goes on from one that ends at the
// start of `rest`: the next in a row or a list, or the one on the next line
// that has the same `prefix`, as in a log with an object on each line.
size_t FindNextPiece(std::string_view rest, std::string_view prefix) {
  const auto if_quote = [rest](size_t at) {
    return at < rest.size() && (rest[at] == '"' || rest[at] == '\'')
               ? at
               : kNotFound;
  };
  const size_t adjacent = if_quote(rest.find_first_not_of(" \t\r\n,+\\"));
  if (prefix.empty() || !prefix.ends_with(':')) return adjacent;
  const size_t line = rest.find('\n');
  if (line == kNotFound) return kNotFound;
  const size_t size = MatchPrefix(rest.substr(line + 1), prefix);
  return size == 0 ? kNotFound
                   : if_quote(rest.find_first_not_of(' ', line + 1 + size));
}

class LiteralFinder {
 public:
  explicit LiteralFinder(const WorkingText& text)
      : text_(text.text()), finder_(text.finder()) {}

  // Those with a landmark.
  std::vector<StringLiteral> FindAll() {
    std::vector<StringLiteral> found;
    while (at_ < text_.size()) {
      if (std::optional<StringLiteral> literal = Next()) {
        at_ = literal->end - text_.data();
        if (HasHlo(*literal)) found.push_back(*std::move(literal));
      }
    }
    return found;
  }

  bool saw_unquoted_hlo() const { return saw_unquoted_hlo_; }

 private:
  static bool IsSure(const Landmark& landmark) {
    return landmark.kind != Landmark::Kind::kNone &&
           landmark.kind != Landmark::Kind::kBrace;
  }

  bool HasHlo(const StringLiteral& literal) const {
    const std::string value = ValueOf(literal);
    return std::ranges::any_of(
        SplitLines(value), [this](std::string_view line) {
          return finder_(line).kind != Landmark::Kind::kNone;
        });
  }

  void FindLineAround(size_t offset) {
    if (offset < line_end_) return;
    line_start_ = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
    line_end_ = std::min(text_.find('\n', offset), text_.size());
  }

  // The string that starts at the next quote of the line. Without one, it moves
  // on.
  std::optional<StringLiteral> Next() {
    FindLineAround(at_);
    const std::string_view rest = text_.substr(at_, line_end_ - at_);
    const std::string_view plain = rest.substr(0, rest.find_first_of("\"'"));
    const size_t quote = at_ + plain.size();
    const Landmark landmark = finder_(plain);
    if (IsSure(landmark)) return Unquoted(landmark);
    at_ = quote + 1;
    if (quote == line_end_) return std::nullopt;
    if (auto literal = RawStringAt(text_, quote)) return literal;
    if (auto literal = TripleQuotedAt(text_, quote)) return literal;
    const bool is_apostrophe = text_[quote] == '\'' && !plain.empty() &&
                               absl::ascii_isalpha(plain.back()) &&
                               !plain.ends_with('b');
    return is_apostrophe ? std::nullopt : Quoted(quote);
  }

  // The strings on a line of HLO are its own, unless the whole line is a string
  // that was copied without its quotes.
  std::optional<StringLiteral> Unquoted(const Landmark& landmark) {
    at_ = line_end_ + 1;
    const std::string_view rest(landmark.text.data(), text_.data() + line_end_);
    const size_t quote = FindUnescaped(rest, "\"");
    if (!Contains(rest.substr(0, quote), "{\\n")) {
      saw_unquoted_hlo_ = true;
      return std::nullopt;
    }
    StringLiteral literal = LiteralUpTo(rest, quote, 1);
    Decode(literal.contents, literal.lines);
    return literal;
  }

  StringLiteral PieceAt(size_t quote) {
    FindLineAround(quote);
    const std::string_view rest =
        text_.substr(quote + 1, line_end_ - quote - 1);
    return LiteralUpTo(rest, FindUnescaped(rest, text_.substr(quote, 1)), 1);
  }

  // An attribute's value or a recovery module, where a header or an instruction
  // goes on over several lines.
  bool BelongsToHlo(size_t quote) const {
    const std::string_view before = text_.substr(0, quote);
    return saw_unquoted_hlo_ &&
           (before.ends_with('=') ||
            absl::EndsWith(absl::StripTrailingAsciiWhitespace(ToAbsl(before)),
                           "},"));
  }

  std::optional<StringLiteral> Quoted(size_t quote) {
    StringLiteral literal = PieceAt(quote);
    if (BelongsToHlo(quote)) {
      at_ = literal.end - text_.data();
      return std::nullopt;
    }
    Decode(literal.contents, literal.lines);
    if (!HasHlo(literal)) return literal;
    // Only the first such string of a line looks at the next line.
    const std::string_view prefix =
        TrimLine(text_.substr(line_start_, quote - line_start_));
    const bool may_go_on =
        std::exchange(continued_line_, line_start_) != line_start_;
    while (true) {
      const std::string_view rest(literal.end, text_.data() + text_.size());
      const size_t gap = FindNextPiece(rest, may_go_on ? prefix : "");
      if (gap == kNotFound) return literal;
      const StringLiteral piece = PieceAt(rest.data() + gap - text_.data());
      // Items of a list are lines; strings in a row are joined.
      if (rest.substr(0, gap).find_first_of(",:") != kNotFound &&
          !literal.lines.back().text.ends_with('\n')) {
        literal.lines.back().text += '\n';
      }
      Decode(piece.contents, literal.lines);
      literal.contents = {literal.contents.data(),
                          piece.contents.data() + piece.contents.size()};
      literal.end = piece.end;
    }
  }

  std::string_view text_;
  LandmarkFinder finder_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  size_t line_end_ = 0;
  size_t continued_line_ = kNotFound;
  bool saw_unquoted_hlo_ = false;
};

// Unlike a fragment that a test expects, it has a start and an instruction.
bool HoldsModule(const StringLiteral& literal, LandmarkFinder finder) {
  const std::string value = ValueOf(literal);
  const std::vector<SavedLine> lines = ReadSavedLines(value, finder);
  return HasModule(lines) && Contains(value, "{") && Contains(value, " = ");
}

// Decoding only shortens. The slack goes before the lines that have a landmark,
// where spaces are harmless, which puts each back at its offset in the file.
void WriteDecoded(const StringLiteral& literal, WorkingText& text) {
  std::string value;
  for (const DecodedLine& line : literal.lines) {
    if (text.finder()(line.text).kind != Landmark::Kind::kNone) {
      value.resize(line.origin - literal.contents.data(), ' ');
    }
    value += line.text;
  }
  text.Overwrite(literal.contents, value);
}

}  // namespace

StringLiterals OpenStringLiterals(WorkingText& text) {
  LiteralFinder finder(text);
  const auto holds_module = [&](const StringLiteral& literal) {
    return HoldsModule(literal, text.finder());
  };
  std::vector<StringLiteral> literals = finder.FindAll();
  StringLiterals result = {.are_modules =
                               std::ranges::any_of(literals, holds_module)};
  if (result.are_modules) {
    std::erase_if(literals, std::not_fn(holds_module));
  } else if (finder.saw_unquoted_hlo()) {
    return {};
  }
  for (const StringLiteral& literal : literals) {
    const bool is_changed = ValueOf(literal) != literal.contents;
    if (is_changed) WriteDecoded(literal, text);
    result.contents.push_back({text.RangeOf(literal.contents), is_changed});
  }
  return result;
}

}  // namespace hlo::internal
