// What every grammar rule is built from: tokens, lists, numbers, strings and
// errors.
//
// A rule is a function that returns false once it has reported an error, so
// rules chain with &&. It fills in its last argument.

#ifndef HLO_PARSER_INTERNAL_READER_H_
#define HLO_PARSER_INTERNAL_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/source.h"
#include "hlo/base/suggestion.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/internal/recorder.h"

namespace hlo::internal {

class ShapeCache;

class Reader : public Lexer {
 public:
  // Reads `text`, and reports against `source`, which has the same offsets.
  Reader(const Source& text, Source source, const ParseOptions& options);

  // Goes on with `part` of `text` alone, which a zero byte must follow. False
  // if there have been too many errors.
  bool MoveTo(std::string_view text, SourceRange part);

  const ParseOptions& options() const { return options_; }
  bool strict() const { return options_.strict; }
  const Source& source() const { return source_; }

  // See shortcuts.cc. Only tests go without them.
  bool takes_shortcuts() const { return takes_shortcuts_; }
  void set_takes_shortcuts(bool value) { takes_shortcuts_ = value; }

  // Null unless source maps are asked for.
  Recorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }
  std::vector<SourceMap> TakeSourceMaps() {
    return recorder_ ? recorder_->TakeMaps() : std::vector<SourceMap>();
  }

  // Null outside a module.
  ShapeCache* shape_cache() const { return shape_cache_; }
  void set_shape_cache(ShapeCache* cache) { shape_cache_ = cache; }

  // `purpose` completes "expected ')' ...".
  HLO_ALWAYS_INLINE bool Expect(char c, std::string_view purpose = {}) {
    return TryConsume(c) || ExpectedToken({&c, 1}, purpose);
  }
  bool Expect(std::string_view text, std::string_view purpose = {}) {
    return TryConsume(text) || ExpectedToken(text, purpose);
  }

  // `open`, items with commas between them, and `close`.
  template <typename ReadItem>
  HLO_ALWAYS_INLINE bool ReadList(char open, char close, ReadItem read_item) {
    if (!Expect(open)) return false;
    if (TryConsume(close)) return true;
    do {
      if (!read_item()) return false;
    } while (TryConsume(','));
    return TryConsume(close) || ExpectedEndOfList(close);
  }
  // `{key=value key=value}`, in which no key repeats. Commas are optional.
  bool ReadFields(absl::FunctionRef<bool(std::string_view key)> read_value);

  HLO_ALWAYS_INLINE bool ReadInt(int64_t& value) {
    // Up to 18 digits, and nothing that would make it another kind of number.
    const char* end = cursor();
    uint64_t digits = 0;
    for (; IsDigit(*end); ++end) digits = 10 * digits + (*end - '0');
    const auto count = static_cast<size_t>(end - cursor());
    if (count == 0 || count > 18 || *end == '.' || IsWordStart(*end)) {
      return ReadUnusualInt(value);
    }
    value = static_cast<int64_t>(digits);
    AdvanceTo(end);
    return true;
  }
  HLO_ALWAYS_INLINE bool ReadInt(int32_t& value) {
    const char* start = cursor();
    int64_t wide = 0;
    if (!ReadInt(wide)) return false;
    value = static_cast<int32_t>(wide);
    return value == wide || FailOver32Bits(start);
  }
  // One or more integers with commas between them.
  template <typename List>
  bool ReadInts(List& values) {
    do {
      if (!ReadInt(values.emplace_back())) return false;
    } while (TryConsume(','));
    return true;
  }
  // Also `inf` and `nan`.
  bool ReadDouble(double& value);
  bool ReadString(std::string& value);
  // `{...}` with balanced braces, as written.
  bool ReadBracedText(std::string& value);

  // Each reports an error and returns false. `where` is a part of the text.
  HLO_COLD bool Fail(DiagnosticCode code, std::string_view where,
                     std::string_view message);
  // "expected WHAT, found ...", at the next token.
  HLO_COLD bool Expected(std::string_view what);
  // "'key' is given twice"
  HLO_COLD bool FailRepeated(std::string_view key);
  // Adds to the last error.
  bool Note(SourceRange where, std::string_view message);
  bool Note(std::string_view where, std::string_view message) {
    return Note(RangeOf(where), message);
  }

  // Offers `text` in place of `where`, as a fix of the last diagnostic, if that
  // is about `where`. An empty text offers nothing. Returns `result`, which is
  // that of the call that made the diagnostic.
  HLO_COLD bool WithFix(bool result, std::string_view where,
                        std::string_view text);
  // The same for a word of the text that is misspelt.
  bool WithFix(bool result, const Suggestion& suggestion) {
    return WithFix(result, suggestion.written(), suggestion.meant());
  }

  // Points to the names that diagnostics are about, or to none.
  struct Subject {
    const std::string_view* computation = nullptr;
    const PaddedText* instruction = nullptr;
  };
  void set_subject(Subject subject) { subject_ = subject; }
  // Says that no bracket is open at the cursor, so that an error about one need
  // not look further back.
  void MarkTopLevel() { start_ = OffsetOf(cursor()); }

  // A message is given once in a file. kIgnoredText always drops text.
  HLO_COLD void Warn(DiagnosticCode code, std::string_view where,
                     std::string_view message, bool drops_text = false);
  // For what jaxlib 0.10.2 does not read: an error if strict, else a warning.
  HLO_COLD bool Tolerate(DiagnosticCode code, std::string_view where,
                         std::string_view message, bool drops_text = false);
  // For a word that is not known inside a value. Returns false; if it was
  // tolerated, TakeForeignValue() then says to keep the value as raw text.
  bool FailAsForeign(std::string_view where, std::string_view message);
  bool TakeForeignValue() { return std::exchange(is_value_foreign_, false); }

  // Runs `rule` with diagnostics off, and moves back if it fails.
  bool Try(absl::FunctionRef<bool()> rule);
  // Runs `rule` one level deeper, unless that is over `limit` levels.
  bool Nested(int limit, absl::FunctionRef<bool()> rule);

  // How much more memory the text may ask for beyond its own size.
  size_t& spare_bytes() { return spare_bytes_; }

  size_t error_count() const { return error_count_; }
  // After too many errors, or one at the end of the text.
  bool has_given_up() const { return has_given_up_; }
  std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
  Diagnostics TakeDiagnostics();

 private:
  HLO_COLD bool ExpectedToken(std::string_view token, std::string_view purpose);
  HLO_COLD bool ExpectedEndOfList(char close);
  bool ExpectedPunctuation(std::string_view what);
  bool IsCutShortAt(std::string_view where) const;
  HLO_OUT_OF_LINE bool ReadUnusualInt(int64_t& value);
  HLO_COLD bool FailOver32Bits(const char* start);
  bool FailUnclosed(const Token& token);
  bool FailAtEnd(std::string_view expected);
  void Report(DiagnosticCode code, Severity severity, SourceRange range,
              std::string_view message);
  void NormalizeLineBreaks(std::string& text) const;

  Source source_;
  ParseOptions options_;
  std::optional<Recorder> recorder_;
  ShapeCache* shape_cache_ = nullptr;
  Subject subject_;
  size_t spare_bytes_ = size_t{256} << 20;
  uint32_t start_ = 0;  // No bracket before it is open.
  int depth_ = 0;
  bool takes_shortcuts_ = true;
  bool is_quiet_ = false;
  bool is_value_foreign_ = false;
  bool has_given_up_ = false;
  bool takes_notes_ = false;
  size_t error_count_ = 0;
  std::vector<Diagnostic> diagnostics_;
  absl::flat_hash_set<std::string> warnings_given_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_READER_H_
