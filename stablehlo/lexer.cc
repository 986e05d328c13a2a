#include "hlo/stablehlo/internal/lexer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "absl/base/config.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/parser/pasted/line_forms.h"

namespace hlo::internal::stablehlo {
namespace {

bool IsWordPart(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '$';
}

// Returns the closing quote, or else the end of the line.
const char* EndOfString(const char* contents) {
  for (const char* at = contents;; at += 2) {
    at += std::strcspn(at, "\"\\\n");
    if (*at != '\\' || at[1] == '\0') return at;
  }
}

}  // namespace

SourceRange Faults::RangeOf(std::string_view part) const {
  const auto begin = static_cast<uint32_t>(part.data() - text_.data());
  return {begin, static_cast<uint32_t>(begin + part.size())};
}

void Faults::Fail(DiagnosticCode code, std::string_view part,
                  std::string message) {
  if (ok())
    error_ = {.code = code,
              .source = source_,
              .range = RangeOf(part.substr(0, part.find('\n'))),
              .message = std::move(message)};
}

void Faults::Warn(DiagnosticCode code, std::string_view part,
                  std::string message) {
  constexpr size_t kMostWarnings = 1000;
  if (!ok() || warned_.size() >= kMostWarnings ||
      !warned_.insert(message).second)
    return;
  warnings_.Add({.code = code,
                 .severity = Severity::kWarning,
                 .source = source_,
                 .range = RangeOf(part),
                 .message = std::move(message)});
}

bool Faults::ForgiveCut() {
  if (ok() || absl::StrContains(absl::StripTrailingAsciiWhitespace(
                                    ToAbsl(text_.substr(error_->range->begin))),
                                '\n'))
    return false;
  error_.reset();
  return true;
}

Diagnostics Faults::Take() && {
  if (error_) warnings_.Add(*std::move(error_));
  return std::move(warnings_);
}

void Lexer::SkipSpace() {
  while (true) {
    while (*at_ == ' ' || absl::ascii_isspace(*at_)) ++at_;
    if (at_[0] == '/' && at_[1] == '/') {
      at_ += std::strcspn(at_, "\n");
    } else if (const std::string_view next(at_, 3);
               !absl::ascii_isascii(*at_) && SkipLineSpaces(next) != next) {
      at_ = SkipLineSpaces(next).data();
    } else {
      return;
    }
  }
}

bool Lexer::FollowsSeparator() const {
  return std::string_view(last_end_, at_).find(kModuleSeparator) !=
         std::string_view::npos;
}

bool Lexer::Try(std::string_view marks) {
  return AdvanceIf(std::string_view(at_, marks.size()) == marks, marks.size());
}

std::string_view Lexer::PeekWord() const {
  const char* end = at_;
  if (absl::ascii_isalpha(*end) || *end == '_') {
    while (IsWordPart(*end)) ++end;
  }
  return {at_, end};
}

std::string_view Lexer::Word() {
  const size_t size = PeekWord().size();
  return size == 0 ? Missing("a word") : Advance(size);
}

std::string_view Lexer::Name(char sigil) {
  size_t size = 0;
  if (*at_ == sigil) {
    for (size = 1;
         IsWordPart(at_[size]) || (at_[size] == '-' && at_[size + 1] != '>');)
      ++size;
  }
  return size > 1 ? Advance(size)
                  : Missing(Cat("a name with ", Quoted({&sigil, 1})));
}

// What it spells is checked when its type is known.
std::string_view Lexer::Number() {
  const char* end = at_ + (*at_ == '-' || *at_ == '+' ? 1 : 0);
  if (!absl::ascii_isdigit(*end)) return Missing("a number");
  const bool is_hexadecimal = end[1] == 'x';
  while (absl::ascii_isalnum(*end) || *end == '.' ||
         (!is_hexadecimal && (*end == '-' || *end == '+') &&
          absl::ascii_tolower(end[-1]) == 'e'))
    ++end;
  return Advance(end - at_);
}

int64_t Lexer::Integer() {
  const std::string_view digits = Number();
  int64_t value = 0;
  if (!absl::SimpleAtoi(ToAbsl(digits), &value))
    Fail(DiagnosticCode::kNumberOutOfRange, digits,
         "this is no integer of 64 bits");
  return value;
}

std::string_view Lexer::String() {
  if (*at_ != '"') return Missing("a string");
  const char* end = EndOfString(at_ + 1);
  if (*end != '"') {
    Fail(DiagnosticCode::kSyntax, {at_, 1},
         "this string does not end on its line");
    return Advance(0);
  }
  const std::string_view quoted = Advance(end + 1 - at_);
  return quoted.substr(1, quoted.size() - 2);
}

std::string_view Lexer::Bracketed() {
  size_t depth = 0;
  for (const char* end = at_; *end != '\0'; ++end) {
    const char c = *end;
    if (c == '"') {
      end = EndOfString(end + 1);
      if (*end != '"') break;
    } else if (c == '/' && end[1] == '/') {
      end += std::strcspn(end, "\n") - 1;
    } else if (c == '<' || c == '[' || c == '(' || c == '{') {
      ++depth;
    } else if (depth == 0) {
      return Missing("a bracket");
    } else if ((c == ']' || c == ')' || c == '}' ||
                (c == '>' && end[-1] != '-')) &&
               --depth == 0) {
      return Advance(end + 1 - at_);
    }
  }
  Fail(DiagnosticCode::kUnexpectedEnd, {at_, AtEnd() ? 0U : 1U},
       "this bracket is never closed");
  return Advance(0);
}

void Lexer::Fail(DiagnosticCode code, std::string_view part,
                 std::string message) {
  at_ = faults_->text().data() + faults_->text().size();
  faults_->Fail(code, part, std::move(message));
}

std::string_view Lexer::Missing(std::string_view what) {
  FailExpected(what);
  return Advance(0);
}

void Lexer::FailExpected(std::string_view what) {
  if (AtEnd())
    return Fail(DiagnosticCode::kUnexpectedEnd, {last_end_, last_end_},
                Cat("expected ", what,
                    ", but the text ends; --partial reads what is whole"));
  const std::string_view token(
      at_,
      std::max({PeekWord().size(), Utf8CharacterSize({at_, 4}), size_t{1}}));
  Fail(DiagnosticCode::kSyntax, token,
       Cat("expected ", what, ", but found ", Quoted(token)));
}

std::string BytesOfHex(std::string_view digits) {
  // The release that brought the second form deprecated the first.
#if defined(ABSL_LTS_RELEASE_VERSION) && ABSL_LTS_RELEASE_VERSION < 20240722
  return absl::HexStringToBytes(ToAbsl(digits));
#else
  std::string bytes;
  return absl::HexStringToBytes(ToAbsl(digits), &bytes) ? bytes : "";
#endif
}

std::string Unescaped(std::string_view contents) {
  std::string value;
  for (size_t at; (at = contents.find('\\')) != std::string_view::npos;) {
    value += contents.substr(0, at);
    const std::string_view escape = contents.substr(at + 1, 2);
    const bool is_byte =
        escape.size() == 2 && std::ranges::all_of(escape, absl::ascii_isxdigit);
    if (is_byte) {
      value += BytesOfHex(escape);
    } else {
      value += escape.starts_with('n')   ? "\n"
               : escape.starts_with('t') ? "\t"
                                         : escape.substr(0, 1);
    }
    contents.remove_prefix(std::min(contents.size(), at + (is_byte ? 3 : 2)));
  }
  return value += contents;
}

}  // namespace hlo::internal::stablehlo
