#include "hlo/lsp/document.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/checking.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/uri.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

using internal::JsonWriter;

absl::Status Document::Apply(const Value& change) {
  const std::optional<std::string_view> replacement = change["text"].Text();
  if (!replacement) return absl::InvalidArgumentError("'text' is no string");
  const absl::StatusOr<SourceRange> range = change["range"].is_null()
                                                ? SourceRange{0, text_.size()}
                                                : ReadRange(change["range"]);
  if (!range.ok()) return range.status();
  const size_t kept = text_.size() - (range->end - range->begin);
  if (kept + replacement->size() > Source::kMaxSize)
    return absl::InvalidArgumentError("the text would exceed 4 GiB");
  analysis_.reset();
  text_.Replace(*range, *replacement);
  return absl::OkStatus();
}

void Document::Check(bool strict) {
  constexpr size_t kMostErrorsShown = 200;
  analysis_ = internal::CheckWithMaps(
      *Source::FromText(text_.bytes(), PathOfUri(uri_).value_or(uri_)),
      {.strict = strict, .max_errors = kMostErrorsShown});
}

absl::StatusOr<uint32_t> Document::ReadPosition(const Value& position) const {
  const int64_t line = position["line"].Integer().value_or(-1);
  const int64_t character = position["character"].Integer().value_or(-1);
  if (line < 0 || character < 0) {
    return absl::InvalidArgumentError(
        "a position needs a 'line' and a 'character', which count from 0");
  }
  return text_.OffsetOf({line, character});
}

absl::StatusOr<SourceRange> Document::ReadRange(const Value& range) const {
  const absl::StatusOr<uint32_t> start = ReadPosition(range["start"]);
  if (!start.ok()) return start.status();
  const absl::StatusOr<uint32_t> end = ReadPosition(range["end"]);
  if (!end.ok()) return end.status();
  return SourceRange{std::min(*start, *end), std::max(*start, *end)};
}

void Document::WriteRange(SourceRange range, JsonWriter& json) const {
  const Position start = text_.PositionOf(range.begin);
  lsp::WriteRange(start, text_.PositionOf(range.end), json);
}

void Document::WriteLocation(SourceRange range, JsonWriter& json) const {
  WriteRange(range, json.BeginObject().Key("uri").String(uri_).Key("range"));
  json.EndObject();
}

void WritePosition(Position position, JsonWriter& json) {
  json.BeginObject().Key("line").Int(position.line);
  json.Key("character").Int(position.character).EndObject();
}

void WriteRange(Position start, Position end, JsonWriter& json) {
  WritePosition(start, json.BeginObject().Key("start"));
  WritePosition(end, json.Key("end"));
  json.EndObject();
}

}  // namespace hlo::lsp
