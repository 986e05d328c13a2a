// metadata ::= '{' {key '=' value [',']} '}'
//
// A string without escapes stays where it is.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/metadata.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

class MetadataParser {
 public:
  MetadataParser(Reader& reader, Arena& arena, MetadataEntries& entries)
      : reader_(reader), arena_(arena), entries_(entries) {}

  bool ReadAll() {
    if (!reader_.Expect('{')) return false;
    if (reader_.TryConsume('}')) return true;
    while (ReadField()) {
      if (reader_.TryConsume('}')) return true;
      reader_.TryConsume(',');
    }
    return false;
  }

 private:
  static MetadataField FieldNamed(std::string_view key) {
    size_t field = 0;
    while (field < static_cast<size_t>(MetadataField::kUnknown) &&
           key != kMetadataFields[field].name) {
      ++field;
    }
    return static_cast<MetadataField>(field);
  }

  bool ReadField() {
    const std::string_view key = reader_.PeekKey();
    if (key.empty()) return reader_.Expected("a metadata field or '}'");
    reader_.ConsumeKey(key);
    const MetadataField field = FieldNamed(key);
    if (field == MetadataField::kUnknown) return ReadForeignField(key);
    const uint32_t bit = 1U << static_cast<int>(field);
    if ((seen_ & bit) != 0) return reader_.FailRepeated(key);
    seen_ |= bit;
    const MetadataFieldInfo& info = InfoOf(field);
    if (info.number != nullptr) return ReadNumber(field);
    return info.numbers != nullptr ? ReadProfileTypes() : ReadText(field);
  }

  bool ReadNumber(MetadataField field) {
    int32_t number = 0;
    return reader_.ReadInt(number) && Add({field, number});
  }

  // Plain text is not copied, even beside a field that has an escape.
  bool ReadText(MetadataField field) {
    if (reader_.At('"')) {
      const char* start = reader_.cursor() + 1;
      const char* end = SkipPlainCharacters(start);
      if (*end == '"') {
        reader_.AdvanceTo(end + 1);
        return Add({field, std::string_view(start, end), /*is_plain=*/true});
      }
    }
    return ReadEscapedText(field);
  }

  bool ReadEscapedText(MetadataField field) {
    std::string text;
    return reader_.ReadString(text) && Add({field, arena_.CopyText(text)});
  }

  bool ReadProfileTypes() {
    constexpr int64_t kLastProfileType = 3;
    const char* start = reader_.cursor();
    IntList types;
    if (!Read(reader_, types)) return false;
    if (std::ranges::any_of(
            types,
            [](int64_t type) { return type < 0 || type > kLastProfileType; }) &&
        !reader_.Tolerate(kUnknownValue, reader_.TextFrom(start),
                          "a profile type is a number from 0 to 3")) {
      return false;
    }
    return Add({MetadataField::kProfileType, arena_.Copy<int64_t>(types)});
  }

  bool ReadForeignField(std::string_view key) {
    if (!SkipRawValue(reader_)) return false;
    if (key == "preserve_layout") {
      return reader_.Tolerate(kOldSyntax, key,
                              "'preserve_layout' is from 2023 to 2025; dropped",
                              /*drops_text=*/true);
    }
    if (entries_.size() + std::size(kMetadataFields) >= kMaxAttributes) {
      return reader_.Fail(kLimitExceeded, key, "too many metadata fields");
    }
    Suggestion suggestion(key);
    for (const auto& info : kMetadataFields) suggestion.Consider(info.name);
    return reader_.WithFix(
               reader_.Tolerate(kUnknownField, key,
                                Cat("unknown metadata field ", Quoted(key),
                                    suggestion.ToClause())),
               suggestion) &&
           Add({MetadataField::kUnknown, reader_.TextFrom(key.data())});
  }

  bool Add(const MetadataEntry& entry) {
    if (entry.is_blank()) return true;
    if (entries_.empty() || entries_.back().field() <= entry.field()) {
      entries_.push_back(entry);
    } else {
      entries_.insert(std::ranges::upper_bound(entries_, entry.field(), {},
                                               &MetadataEntry::field),
                      entry);
    }
    return true;
  }

  Reader& reader_;
  Arena& arena_;
  MetadataEntries& entries_;
  uint32_t seen_ = 0;
};

}  // namespace

bool ReadMetadata(Reader& reader, Arena& arena, MetadataEntries& entries) {
  return MetadataParser(reader, arena, entries).ReadAll();
}

bool Read(Reader& reader, Metadata& metadata) {
  Arena arena;
  MetadataEntries entries;
  if (!ReadMetadata(reader, arena, entries)) return false;
  metadata = FromEntries(entries);
  return true;
}

}  // namespace hlo::internal
