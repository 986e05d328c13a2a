// A diagnostic as text for a person and as JSON for a program.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;
using internal::EscapeForTerminal;
using internal::JsonWriter;

constexpr std::string_view kBold = "\033[1m";
constexpr std::string_view kRed = "\033[1;31m";
constexpr std::string_view kGreen = "\033[1;32m";
constexpr std::string_view kMagenta = "\033[1;35m";
constexpr std::string_view kCyan = "\033[1;36m";

// A longer line is clipped to this many bytes around the place of interest.
constexpr uint32_t kMaxShownLine = 160;
constexpr size_t kMaxShownMessage = 500;

bool IsContinuationByte(char byte) { return (byte & 0xC0) == 0x80; }

std::string_view SeverityName(Severity severity) {
  return severity == Severity::kError ? "error" : "warning";
}

// The part of a line that is shown, which begins and ends between characters.
SourceRange ClipLine(std::string_view text, SourceRange line, uint32_t at) {
  if (line.end - line.begin <= kMaxShownLine) return line;
  const auto boundary_before = [&](uint32_t offset) {
    for (int i = 0; i < 3 && offset > line.begin; ++i) {
      if (IsContinuationByte(text[offset])) --offset;
    }
    return offset;
  };
  const uint32_t begin =
      std::min(at - std::min(at - line.begin, kMaxShownLine / 2),
               line.end - kMaxShownLine);
  const uint32_t end = begin + kMaxShownLine;
  return {boundary_before(begin), end == line.end ? end : boundary_before(end)};
}

std::string Displayed(std::string_view text) {
  return EscapeForTerminal(
      absl::StrReplaceAll(internal::ToAbsl(text), {{"\t", "  "}}));
}

size_t Width(std::string_view text) {
  return text.size() - std::ranges::count_if(text, IsContinuationByte);
}

std::string Clipped(std::string_view message) {
  if (message.size() <= kMaxShownMessage) return std::string(message);
  constexpr size_t kHalf = kMaxShownMessage / 2;
  return Cat(message.substr(0, kHalf), " ... ",
             message.substr(message.size() - kHalf));
}

class TextRenderer {
 public:
  TextRenderer(const Source& source, bool color)
      : source_(source), color_(color) {}

  std::string Render(std::optional<SourceRange> range, std::string_view label,
                     std::string_view label_color,
                     std::string_view message) const {
    std::string text =
        Cat(Paint(kBold, Place(range)), Paint(label_color, Cat(label, ": ")),
            Paint(kBold, EscapeForTerminal(message)), "\n");
    if (range) text += Excerpt(*range);
    return text;
  }

 private:
  std::string Paint(std::string_view color, std::string_view text) const {
    return color_ ? Cat(color, text, "\033[0m") : std::string(text);
  }

  std::string Place(std::optional<SourceRange> range) const {
    std::string place = EscapeForTerminal(source_.name());
    if (range) {
      const SourcePosition position = source_.PositionAt(range->begin);
      Append(&place, ":", position.line, ":", position.column);
    }
    return place.empty() ? place : Cat(place, ": ");
  }

  std::string Excerpt(SourceRange range) const {
    const std::string_view text = source_.text();
    const SourceRange line = source_.LineAt(range.begin);
    const uint32_t begin = std::clamp(range.begin, line.begin, line.end);
    const SourceRange shown = ClipLine(text, line, begin);
    const uint32_t end = std::clamp(range.end, begin, shown.end);
    const auto piece = [&](uint32_t from, uint32_t to) {
      return Displayed(text.substr(from, to - from));
    };
    const std::string before =
        Cat(shown.begin > line.begin ? "..." : "", piece(shown.begin, begin));
    const std::string marked = piece(begin, end);
    std::string underline(std::max<size_t>(Width(marked), 1), '~');
    underline[0] = '^';
    return Cat(before, marked, piece(end, shown.end),
               shown.end < line.end ? "...\n" : "\n",
               std::string(Width(before), ' '), Paint(kGreen, underline), "\n");
  }

  const Source& source_;
  bool color_;
};

void WritePlace(const Source& source, std::optional<SourceRange> range,
                JsonWriter& json) {
  json.Key("file").String(source.name());
  const SourcePosition begin = source.PositionAt(range ? range->begin : 0);
  const SourcePosition end = source.PositionAt(range ? range->end : 0);
  const auto write = [&](std::string_view key, uint32_t value) {
    range ? json.Key(key).Int(value) : json.Key(key).Null();
  };
  write("line", begin.line);
  write("column", begin.column);
  write("end_line", end.line);
  write("end_column", end.column);
}

}  // namespace

std::string Diagnostic::ToString(bool color) const {
  const TextRenderer renderer(source, color);
  std::string text = renderer.Render(
      range, SeverityName(severity),
      severity == Severity::kError ? kRed : kMagenta,
      Cat(Clipped(message), " [", DiagnosticCodeName(code), "]"));
  for (const Note& note : notes) {
    text += renderer.Render(note.range, "note", kCyan, Clipped(note.message));
  }
  return text;
}

std::string Diagnostic::ToJson() const {
  std::string text;
  JsonWriter json(&text);
  json.BeginObject();
  WritePlace(source, range, json);
  json.Key("severity").String(SeverityName(severity));
  json.Key("code").String(DiagnosticCodeName(code));
  json.Key("message").String(message);
  json.Key("notes").BeginArray();
  for (const Note& note : notes) {
    json.BeginObject();
    WritePlace(source, note.range, json);
    json.Key("message").String(note.message).EndObject();
  }
  const auto write_name = [&](std::string_view key, std::string_view name) {
    name.empty() ? json.Key(key).Null() : json.Key(key).String(name);
  };
  json.EndArray();
  write_name("computation", computation);
  write_name("instruction", instruction);
  json.Key("fixes").BeginArray();
  for (const TextEdit& fix : fixes) {
    WritePlace(source, fix.range, json.BeginObject());
    json.Key("text").String(fix.text).EndObject();
  }
  json.EndArray().EndObject();
  return text;
}

}  // namespace hlo
