// How the reader words and places its diagnostics.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"

namespace hlo::internal {
namespace {

// Far more kinds than any dialect has, yet few enough to read.
constexpr size_t kMaxWarnings = 100;

std::string Describe(const Token& token) {
  if (token.kind == TokenKind::kString) return "a string";
  if (token.kind != TokenKind::kStray) return Quoted(token.text);
  if (token.Is("\u201c") || token.Is("\u201d")) {
    return "a curly quote in place of '\"'";
  }
  if (token.Is("\u00a0")) return "a non-breaking space";
  if (token.Is("\ufeff")) return "a byte-order mark";
  return Cat("the stray character ", Quoted(token.text));
}

// The brackets that are still open at the end of `text`, outermost first.
std::vector<std::string_view> OpenBrackets(std::string_view text) {
  std::vector<std::string_view> open;
  for (Lexer lexer(text); !lexer.AtEnd();) {
    const Token token = lexer.Next();
    if (token.Is("{") || token.Is("(") || token.Is("[")) {
      open.push_back(token.text);
    } else if (token.Is("}") || token.Is(")") || token.Is("]")) {
      if (!open.empty()) open.pop_back();
    }
  }
  return open;
}

}  // namespace

void Reader::Report(DiagnosticCode code, Severity severity, SourceRange range,
                    std::string_view message) {
  diagnostics_.push_back({.code = code,
                          .severity = severity,
                          .source = source_,
                          .range = range,
                          .message = std::string(message)});
  if (subject_.computation == nullptr) return;
  diagnostics_.back().computation = *subject_.computation;
  diagnostics_.back().instruction = std::string_view(*subject_.instruction);
}

bool Reader::WithFix(bool result, std::string_view where,
                     std::string_view text) {
  if (diagnostics_.empty() || text.empty()) return result;
  Diagnostic& last = diagnostics_.back();
  const SourceRange range = RangeOf(where);
  // In a string with escapes, the parser's text is not that of the file.
  if (last.range && last.range->begin <= range.begin &&
      range.end <= last.range->end && last.fixes.empty() &&
      source_.text().substr(range.begin).starts_with(where)) {
    last.fixes.push_back({range, std::string(text)});
  }
  return result;
}

// The last word of a file that was cut short is not what is wrong with it.
bool Reader::IsCutShortAt(std::string_view where) const {
  Lexer after = *this;
  after.AdvanceTo(EndOf(where));
  return after.AtEnd() && where != "}" &&
         !OpenBrackets(text().substr(start_)).empty();
}

bool Reader::Fail(DiagnosticCode code, std::string_view where,
                  std::string_view message) {
  takes_notes_ = false;
  if (is_quiet_ || has_given_up_) return false;
  if (code != DiagnosticCode::kUnexpectedEnd && IsCutShortAt(where)) {
    AdvanceTo(end());
    FailAtEnd({});
    takes_notes_ = false;
    return false;
  }
  const SourceRange range = RangeOf(where);
  const bool repeats = error_count_ > 0 && diagnostics_.back().range == range &&
                       diagnostics_.back().severity == Severity::kError &&
                       code == DiagnosticCode::kSyntax;
  ++error_count_;
  if (repeats) return false;
  if (options_.max_errors != 0 && error_count_ > options_.max_errors) {
    Report(DiagnosticCode::kTooManyErrors, Severity::kError, range,
           Cat("stopping after ", Counted(options_.max_errors, "error")));
    has_given_up_ = true;
    return false;
  }
  Report(code, Severity::kError, range, message);
  takes_notes_ = true;
  return false;
}

bool Reader::FailRepeated(std::string_view key) {
  return Fail(DiagnosticCode::kRedefinition, key,
              Cat(Quoted(key), " is given twice"));
}

bool Reader::Note(SourceRange where, std::string_view message) {
  if (takes_notes_ && where.end != 0) {
    diagnostics_.back().notes.push_back({where, std::string(message)});
  }
  return false;
}

bool Reader::FailAtEnd(std::string_view expected) {
  if (is_quiet_ || has_given_up_) return false;
  const std::vector<std::string_view> open =
      OpenBrackets(text().substr(start_));
  Fail(DiagnosticCode::kUnexpectedEnd, TextFrom(previous_end()),
       Cat(open.empty() ? "the text ends" : "the text is cut short",
           expected.empty() ? "" : ": expected ", expected));
  if (!open.empty()) {
    Note(open.back(), Cat("this ", Quoted(open.back()), " is left open"));
  }
  if (open.size() > 1) Note(open.front(), "and so is this");
  has_given_up_ = true;
  return false;
}

bool Reader::FailUnclosed(const Token& token) {
  const std::string_view what =
      token.kind == TokenKind::kUnclosedString    ? "string"
      : token.kind == TokenKind::kUnclosedComment ? "comment"
                                                  : "'{'";
  Fail(DiagnosticCode::kUnexpectedEnd, token.text.substr(0, 1),
       Cat("this ", what, " is never closed; the text may be cut short"));
  has_given_up_ = has_given_up_ || !is_quiet_;
  return false;
}

bool Reader::Expected(std::string_view what) {
  if (is_quiet_) return false;
  const Token token = Peek();
  if (token.kind == TokenKind::kEnd) return FailAtEnd(what);
  if (token.kind == TokenKind::kUnclosedString ||
      token.kind == TokenKind::kUnclosedComment) {
    return FailUnclosed(token);
  }
  return Fail(DiagnosticCode::kSyntax, token.text,
              Cat("expected ", what, ", found ", Describe(token)));
}

// Punctuation that is missing from the end of a line is reported there.
bool Reader::ExpectedPunctuation(std::string_view what) {
  const TokenKind found = Peek().kind;
  if (FollowsLineBreak() && previous_end() != text().data() &&
      found >= TokenKind::kWord && found <= TokenKind::kPunctuation) {
    return Fail(DiagnosticCode::kSyntax, TextFrom(previous_end()),
                Cat("expected ", what));
  }
  return Expected(what);
}

bool Reader::ExpectedToken(std::string_view token, std::string_view purpose) {
  return ExpectedPunctuation(
      Cat(Quoted(token), purpose.empty() ? "" : " ", purpose));
}

bool Reader::ExpectedEndOfList(char close) {
  return ExpectedPunctuation(Cat("',' or '", close, "'"));
}

void Reader::Warn(DiagnosticCode code, std::string_view where,
                  std::string_view message, bool drops_text) {
  drops_text = drops_text || code == DiagnosticCode::kIgnoredText;
  // Other warnings must not crowd out a loss, for which a rewrite is refused.
  const size_t most = drops_text ? 2 * kMaxWarnings : kMaxWarnings;
  if (is_quiet_ || has_given_up_ || warnings_given_.size() >= most ||
      !warnings_given_.emplace(message).second) {
    return;
  }
  Report(code, Severity::kWarning, RangeOf(where), message);
  diagnostics_.back().drops_text = drops_text;
  takes_notes_ = false;
}

bool Reader::Tolerate(DiagnosticCode code, std::string_view where,
                      std::string_view message, bool drops_text) {
  if (strict() || IsCutShortAt(where)) return Fail(code, where, message);
  if (recorder_) recorder_->MarkDialect(where.data());
  Warn(code, where, message, drops_text);
  return true;
}

bool Reader::FailAsForeign(std::string_view where, std::string_view message) {
  is_value_foreign_ = Tolerate(DiagnosticCode::kUnknownValue, where, message);
  return false;
}

Diagnostics Reader::TakeDiagnostics() {
  Diagnostics all;
  for (Diagnostic& diagnostic : diagnostics_) all.Add(std::move(diagnostic));
  diagnostics_.clear();
  return all;
}

}  // namespace hlo::internal
