// Numbers, strings and lists. The errors are in reader_errors.cc.

#include "hlo/parser/internal/reader.h"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/charconv.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/source_map/internal/map_data.h"

namespace hlo::internal {

Reader::Reader(const Source& text, Source source, const ParseOptions& options)
    : Lexer(text.text(), 0, !options.strict),
      source_(std::move(source)),
      options_(options) {
  if (!options.source_maps && !options.maps_comments) return;
  auto comments = options.source_maps ? std::nullopt : FindCommentStarts(text);
  if (!comments || !comments->empty())
    recorder_.emplace(text.text(), std::move(comments));
}

bool Reader::MoveTo(std::string_view text, SourceRange part) {
  static_cast<Lexer&>(*this) =
      Lexer(text.substr(0, part.end), part.begin, !strict());
  start_ = part.begin;
  has_given_up_ =
      options_.max_errors != 0 && error_count_ > options_.max_errors;
  return !has_given_up_;
}

bool Reader::ReadFields(
    absl::FunctionRef<bool(std::string_view key)> read_value) {
  if (!Expect('{')) return false;
  absl::flat_hash_set<std::string_view> seen;
  while (!TryConsume('}')) {
    if (!seen.empty()) TryConsume(',');
    const std::string_view key = PeekKey();
    if (key.empty()) return Expected("'name=' or '}'");
    if (const auto [first, is_new] = seen.insert(key); !is_new) {
      return FailRepeated(key) || Note(*first, "first given here");
    }
    ConsumeKey(key);
    if (!read_value(key)) return false;
  }
  return true;
}

bool Reader::ReadUnusualInt(int64_t& value) {
  const Token token = Peek();
  if (token.kind != TokenKind::kInteger) return Expected("an integer");
  const char* end = EndOf(token.text);
  if (std::from_chars(token.text.data(), end, value).ec != std::errc()) {
    return Fail(DiagnosticCode::kNumberOutOfRange, token.text,
                Cat(Quoted(token.text), " does not fit in 64 bits"));
  }
  AdvanceTo(end);
  return true;
}

bool Reader::FailOver32Bits(const char* start) {
  return Fail(DiagnosticCode::kNumberOutOfRange, TextFrom(start),
              Cat(Quoted(TextFrom(start)), " does not fit in 32 bits"));
}

bool Reader::ReadDouble(double& value) {
  const double sign = At('-') ? -1 : 1;
  const char* magnitude = cursor() + (sign < 0 ? 1 : 0);
  if (IsWordStart(*magnitude)) {
    const std::string_view word(magnitude, SkipNameCharacters(magnitude));
    if (word != "inf" && word != "nan") return Expected("a number");
    using Limits = std::numeric_limits<double>;
    value = std::copysign(
        word == "inf" ? Limits::infinity() : Limits::quiet_NaN(), sign);
    Consume(word);
    return true;
  }
  const auto [number_end, error] = std::from_chars(cursor(), end(), value);
  if (error == std::errc::invalid_argument || At('.')) {
    return Expected("a number");
  }
  // One that is too small to hold becomes zero. Only abseil's slower routine
  // says which way a number is out of range.
  if (error != std::errc()) absl::from_chars(cursor(), number_end, value);
  if (error != std::errc() && std::abs(value) > 1) {
    const std::string_view text(cursor(), number_end);
    return Fail(DiagnosticCode::kNumberOutOfRange, text,
                Cat(Quoted(text), " is too large for a 64-bit float"));
  }
  AdvanceTo(number_end);
  return true;
}

// A string or config may span lines, and must not depend on how they end.
void Reader::NormalizeLineBreaks(std::string& text) const {
  if (!strict() && text.find('\r') != std::string::npos) {
    absl::StrReplaceAll({{"\r\n", "\n"}}, &text);
  }
}

bool Reader::ReadString(std::string& value) {
  const Token token = Peek();
  if (token.kind != TokenKind::kString) return Expected("a string in quotes");
  value = token.text.substr(1, token.text.size() - 2);
  NormalizeLineBreaks(value);
  if (value.find('\\') != std::string::npos) {
    const std::string escaped = std::move(value);
    std::string reason;
    if (!absl::CUnescape(escaped, &value, &reason)) {
      return Fail(DiagnosticCode::kSyntax, token.text,
                  Cat("this string has a bad escape (", reason, ")"));
    }
  }
  Consume(token.text);
  return true;
}

bool Reader::ReadBracedText(std::string& value) {
  const char* close = SkipBrackets(cursor(), '}', end());
  if (close == nullptr) {
    return FailUnclosed({TokenKind::kPunctuation, {cursor(), 1}, {}});
  }
  value.assign(cursor(), close);
  NormalizeLineBreaks(value);
  AdvanceTo(close);
  return true;
}

bool Reader::Try(absl::FunctionRef<bool()> rule) {
  const char* start = previous_end();
  const bool was_quiet = std::exchange(is_quiet_, true);
  const bool succeeded = rule();
  is_quiet_ = was_quiet;
  is_value_foreign_ = false;
  if (!succeeded) AdvanceTo(start);
  return succeeded;
}

bool Reader::Nested(int limit, absl::FunctionRef<bool()> rule) {
  if (depth_ >= limit) {
    Fail(DiagnosticCode::kLimitExceeded, Peek().text,
         Cat("this is nested over the limit of ", limit, " levels"));
    // Every level above would fail in its turn.
    has_given_up_ = has_given_up_ || !is_quiet_;
    return false;
  }
  ++depth_;
  const bool succeeded = rule();
  --depth_;
  return succeeded;
}

}  // namespace hlo::internal
