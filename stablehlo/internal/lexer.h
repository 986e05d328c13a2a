// The tokens of MLIR. The parser asks for just what it expects next.

#ifndef HLO_STABLEHLO_INTERNAL_LEXER_H_
#define HLO_STABLEHLO_INTERNAL_LEXER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"

namespace hlo::internal::stablehlo {

// Holds the first error of a text, after which all reading winds down.
class Faults {
 public:
  // `text` is `source`, or a copy of it with other text blanked.
  Faults(Source source, const Source& text)
      : source_(std::move(source)), text_(text.text()) {}

  bool ok() const { return !error_; }
  std::string_view text() const { return text_; }
  // `part` is a view of the text, here and below.
  SourceRange RangeOf(std::string_view part) const;

  HLO_COLD void Fail(DiagnosticCode code, std::string_view part,
                     std::string message);
  // Gives each message once.
  HLO_COLD void Warn(DiagnosticCode code, std::string_view part,
                     std::string message);
  // Forgets an error on the last line, and returns whether there was one.
  bool ForgiveCut();

  Diagnostics Take() &&;

 private:
  Source source_;
  std::string_view text_;
  std::optional<Diagnostic> error_;
  Diagnostics warnings_;
  absl::flat_hash_set<std::string> warned_;
};

// It always stands at the start of a token. A copy looks ahead.
class Lexer {
 public:
  // `start` points into the text of `faults`, which ends in zero bytes.
  Lexer(const char* start, Faults& faults) : at_(start), faults_(&faults) {
    Advance(0);
  }

  Faults& faults() const { return *faults_; }
  bool ok() const { return faults_->ok(); }
  bool AtEnd() const {
    return at_ == faults_->text().data() + faults_->text().size();
  }
  char Peek() const { return *at_; }
  const char* cursor() const { return at_; }
  // Returns the text from `start` to the end of the last token.
  std::string_view Since(const char* start) const {
    return {start, std::max(start, last_end_)};
  }
  // Whether a line `// -----` stands between the last token and the next.
  bool FollowsSeparator() const;

  bool Try(char mark) { return AdvanceIf(*at_ == mark, 1); }
  bool Try(std::string_view marks);
  bool TryWord(std::string_view word) {
    return AdvanceIf(PeekWord() == word, word.size());
  }
  bool Expect(char mark) {
    if (Try(mark)) return true;
    FailExpected(Quoted({&mark, 1}));
    return false;
  }
  bool ExpectWord(std::string_view word) {
    if (TryWord(word)) return true;
    FailExpected(Quoted(word));
    return false;
  }

  // It is empty if no word is next.
  std::string_view PeekWord() const;
  // Each of these takes its token, or fails and returns nothing.
  std::string_view Word();
  // Takes a name with its `%`, `^`, `@`, `#` or `!`.
  std::string_view Name(char sigil);
  std::string_view Number();
  int64_t Integer();
  // Returns what is between the quotes, with its escapes.
  std::string_view String();
  // Takes an opening bracket of any kind, and all up to its partner.
  std::string_view Bracketed();
  // Takes a token that was scanned from cursor() by other means.
  std::string_view Advance(size_t size) {
    const std::string_view token(at_, size);
    last_end_ = at_ += size;
    if (*at_ == ' ') ++at_;
    if (static_cast<signed char>(*at_) <= '/') SkipSpace();
    return token;
  }

  // Reads items with commas between them, up to `close`.
  template <typename ReadItem>
  void ListUntil(char close, ReadItem read_item) {
    while (ok() && !Try(close)) {
      read_item();
      if (!Try(',') && Peek() != close)
        FailExpected(Cat("',' or ", Quoted({&close, 1})));
    }
  }
  template <typename ReadItem>
  void List(char open, char close, ReadItem read_item) {
    if (Expect(open)) ListUntil(close, read_item);
  }

  // These move to the end of the text.
  HLO_COLD void Fail(DiagnosticCode code, std::string_view part,
                     std::string message);
  HLO_COLD void FailExpected(std::string_view what);

 private:
  bool AdvanceIf(bool matches, size_t size) {
    if (matches) Advance(size);
    return matches;
  }
  void SkipSpace();
  // Fails, and returns an empty token.
  std::string_view Missing(std::string_view what);

  const char* at_;
  const char* last_end_ = nullptr;
  Faults* faults_;
};

// `digits` must be hexadecimal, two for each byte.
std::string BytesOfHex(std::string_view digits);

// Decodes the escapes of what String() returned.
std::string Unescaped(std::string_view contents);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_LEXER_H_
