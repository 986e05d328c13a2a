// The dispatch on a value's kind, and the simple kinds.

#include "hlo/parser/internal/value_parser.h"

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/match.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/attribute.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// A string, or anything in braces.
bool ReadStringOrBraces(Reader& reader, std::string& text) {
  return reader.At('{') ? reader.ReadBracedText(text) : reader.ReadString(text);
}

bool ReadFrontendValue(Reader& reader, std::string& value) {
  const std::string_view word = reader.PeekWord();
  if (word.empty()) return ReadStringOrBraces(reader, value);
  value = word;
  reader.Consume(word);
  return reader.Tolerate(kOldSyntax, word,
                         "a frontend attribute without quotes is from 2019 to "
                         "2020; read as a string");
}

bool ReadTolerance(Reader& reader, ResultAccuracy& accuracy) {
  accuracy.mode = ResultAccuracy::Mode::kTolerance;
  return reader.ReadFields([&](std::string_view key) {
    if (key == "atol") return reader.ReadDouble(accuracy.absolute_tolerance);
    if (key == "rtol") return reader.ReadDouble(accuracy.relative_tolerance);
    if (key == "ulps") return reader.ReadInt(accuracy.ulps);
    return FailUnknownField(reader, key, {"atol", "rtol", "ulps"});
  });
}

}  // namespace

std::optional<AttributeValue> ReadValue(Reader& reader, ValueKind kind) {
  return VisitKind(
      kind,
      [&]<typename T>(std::type_identity<T>) -> std::optional<AttributeValue> {
        if constexpr (!CanHoldReferences(KindOf<T>::kKind)) {
          T value = {};
          if (Read(reader, value)) return AttributeValue(std::move(value));
        }
        return std::nullopt;
      });
}

bool Read(Reader& reader, bool& value) {
  value = reader.TryConsumeWord("true");
  return value || reader.TryConsumeWord("false") ||
         reader.Expected("'true' or 'false'");
}

bool Read(Reader& reader, float& value) {
  const char* start = reader.cursor();
  double wide = 0;
  if (!reader.ReadDouble(wide)) return false;
  value = static_cast<float>(wide);
  return std::isfinite(value) || !std::isfinite(wide) ||
         reader.Fail(kNumberOutOfRange, reader.TextFrom(start),
                     "this is too large for a 32-bit float");
}

bool Read(Reader& reader, std::string& value) {
  return reader.ReadString(value);
}

bool Read(Reader& reader, ApiVersion& version) {
  const std::string_view word = reader.PeekWord();
  return Read<ApiVersion>(reader, version) &&
         (version != ApiVersion::kUnspecified ||
          reader.Tolerate(
              kOldSyntax, word,
              "XLA prints API_VERSION_UNSPECIFIED, but does not read it"));
}

// A list of one may be written without its braces.
bool Read(Reader& reader, BoolList& values) {
  const auto read_one = [&] {
    bool value = false;
    const bool succeeded = Read(reader, value);
    values.push_back(value);
    return succeeded;
  };
  return reader.At('{') ? reader.ReadList('{', '}', read_one) : read_one();
}

bool Read(Reader& reader, ProgramShape& shape) {
  return reader.Expect('{') &&
         reader.ReadList(
             '(', ')',
             [&] { return Read(reader, shape.parameters.emplace_back()); }) &&
         reader.Expect("->") && Read(reader, shape.result) &&
         reader.Expect('}');
}

bool Read(Reader& reader, BackendConfig& config) {
  return ReadStringOrBraces(reader, config.text);
}

bool Read(Reader& reader, FrontendAttributes& attributes) {
  return reader.ReadList('{', '}', [&] {
    const std::string_view key = reader.PeekKey();
    if (key.empty()) return reader.Expected("'name='");
    reader.ConsumeKey(key);
    const auto [entry, is_new] = attributes.try_emplace(std::string(key));
    if (!is_new) {
      reader.Warn(kIgnoredText, key,
                  Cat(Quoted(key), " is given twice; the last value counts"));
    }
    return ReadFrontendValue(reader, entry->second);
  });
}

bool Read(Reader& reader, ResultAccuracy& accuracy) {
  if (!reader.Expect('{')) return false;
  const std::string_view key = reader.PeekKey();
  if (key.empty()) return reader.Expected("'mode=' or 'tolerance='");
  reader.ConsumeKey(key);
  if (key == "tolerance") {
    return ReadTolerance(reader, accuracy) && reader.Expect('}');
  }
  if (key != "mode")
    return FailUnknownField(reader, key, {"mode", "tolerance"});
  // A tolerance is given by its own key.
  const auto modes = absl::MakeSpan(kAccuracyModes).first(2);
  uint8_t mode = 0;
  if (!ReadEnumerator(reader, {modes, true}, mode)) return false;
  accuracy.mode = static_cast<ResultAccuracy::Mode>(mode);
  return reader.Expect('}');
}

bool Read(Reader& reader, Statistics& statistics) {
  if (!reader.Expect('{')) return false;
  if (reader.TryConsume('}')) return true;
  // The first entry is the index, whatever it is called.
  const std::string_view first = reader.PeekKey();
  if (first.empty()) return reader.Expected("'visualizing_index='");
  reader.ConsumeKey(first);
  if (!reader.ReadInt(statistics.visualizing_index)) return false;
  while (reader.TryConsume(',')) {
    const std::string_view key = reader.PeekKey();
    if (key.empty()) return reader.Expected("'name='");
    reader.ConsumeKey(key);
    if (!reader.ReadDouble(statistics.values.emplace_back(key, 0).second)) {
      return false;
    }
  }
  return reader.Expect('}', "to end the statistics");
}

bool ReadEnumerator(Reader& reader, EnumSpellings spellings, uint8_t& index) {
  const std::string_view word = reader.PeekWord();
  Suggestion suggestion(word);
  for (const std::string_view& known : spellings.words) {
    if (word == known ||
        (spellings.ignores_case &&
         absl::EqualsIgnoreCase(ToAbsl(word), ToAbsl(known)))) {
      index = static_cast<uint8_t>(&known - spellings.words.data());
      reader.Consume(word);
      return true;
    }
  }
  if (word.empty()) {
    return reader.Expected(
        Cat("a word such as ", Quoted(spellings.words.back())));
  }
  for (const std::string_view known : spellings.words)
    suggestion.Consider(known);
  return reader.WithFix(
      reader.FailAsForeign(
          word, Cat("unknown value ", Quoted(word), suggestion.ToClause())),
      suggestion);
}

bool FailUnknownField(Reader& reader, std::string_view key,
                      std::initializer_list<std::string_view> known) {
  Suggestion suggestion(key);
  for (const std::string_view name : known) suggestion.Consider(name);
  return reader.WithFix(
      reader.FailAsForeign(
          key, Cat("unknown field ", Quoted(key), suggestion.ToClause())),
      suggestion);
}

}  // namespace hlo::internal
