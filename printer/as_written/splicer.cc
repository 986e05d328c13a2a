#include "hlo/printer/as_written/internal/splicer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "hlo/parser/source_map/internal/map_data.h"

namespace hlo::internal {
namespace {

bool FirstLineEndsInCrlf(std::string_view text) {
  return text.substr(0, text.find('\n')).ends_with('\r');
}

}  // namespace

Splicer::Splicer(const SourceMap& map)
    : map_(map),
      old_(map.source().text()),
      has_crlf_(FirstLineEndsInCrlf(map.TextOf(map.extent()))),
      position_(map.extent().begin) {
  out_.reserve(map.extent().end - map.extent().begin);
}

void Splicer::CopyTo(uint32_t offset) {
  auto next = std::ranges::lower_bound(
      substitutions_, position_, {},
      [](const auto& entry) { return entry.first.begin; });
  for (; next != substitutions_.end() && next->first.begin < offset; ++next) {
    out_ += map_.TextOf({position_, next->first.begin});
    out_ += next->second;
    position_ = next->first.end;
  }
  out_ += map_.TextOf({position_, offset});
  position_ = std::max(position_, offset);
}

void Splicer::Replace(SourceRange range, std::string_view text) {
  CopyTo(range.begin);
  const std::optional<std::string_view> indent = IndentAt(range.begin);
  for (const SourceComment& comment : CommentsIn(range)) {
    const std::string_view written = map_.TextOf(comment.range);
    if (!indent) out_ += ' ';
    out_ += written;
    Write(indent || written.starts_with("//") ? "\n" : " ");
    out_ += indent.value_or("");
  }
  Write(text);
  position_ = range.end;
}

void Splicer::JumpTo(uint32_t offset) {
  if (offset != position_ && !out_.empty() &&
      !absl::ascii_isspace(out_.back()) && offset < old_.size() &&
      !absl::ascii_isspace(old_[offset])) {
    out_ += ' ';
  }
  position_ = offset;
}

void Splicer::Write(std::string_view text) {
  for (const char c : text) {
    if (c == '\n' && has_crlf_) out_ += '\r';
    out_ += c;
  }
}

std::optional<std::string_view> Splicer::IndentAt(uint32_t offset) const {
  const std::string_view parsed =
      SourceMapData::Of(map_).module->parsed_text.text();
  const size_t start = parsed.substr(0, offset).find_last_not_of(" \t") + 1;
  if (start > 0 && parsed[start - 1] != '\n') return std::nullopt;
  // The code that opens a string is no prefix, and no line may repeat it.
  const std::string_view indent = old_.substr(start, offset - start);
  if (indent.find_first_of("\"'") != indent.npos) return std::nullopt;
  return indent;
}

absl::Span<const SourceComment> Splicer::CommentsIn(SourceRange range) const {
  const absl::Span<const SourceComment> all = map_.comments();
  const auto first_from = [&](uint32_t offset) {
    return std::ranges::lower_bound(
        all, offset, {},
        [](const SourceComment& comment) { return comment.range.begin; });
  };
  return absl::MakeConstSpan(first_from(range.begin), first_from(range.end));
}

}  // namespace hlo::internal
