#include "hlo/ide/format_loss.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

std::string OnLine(std::string_view what, const Source& source,
                   SourceRange range) {
  return Cat(what, " on line ", source.LineNumberAt(range.begin));
}

size_t CountOf(std::string_view part, std::string_view whole) {
  size_t count = 0;
  for (size_t at = 0; (at = whole.find(part, at)) < whole.size(); ++at) ++count;
  return count;
}

// The first line of `text` that `other` does not have in the same place.
std::string_view FirstChangedLine(std::string_view text,
                                  std::string_view other) {
  const auto at = static_cast<size_t>(std::ranges::mismatch(text, other).in1 -
                                      text.begin());
  text.remove_prefix(text.substr(0, at).rfind('\n') + 1);
  text = ToStd(absl::StripLeadingAsciiWhitespace(ToAbsl(text)));
  return text.substr(0, text.find('\n'));
}

}  // namespace

std::optional<std::string> DroppedText(const Diagnostics& diagnostics) {
  const auto first = std::ranges::find_if(diagnostics, &Diagnostic::drops_text);
  if (first == diagnostics.end()) return std::nullopt;
  constexpr std::string_view kWhat = "the text that is passed over";
  return first->range ? OnLine(kWhat, first->source, *first->range)
                      : std::string(kWhat);
}

std::optional<std::string> LossOfIgnoredText(const ParseResult& file,
                                             std::string_view rewritten) {
  Diagnostics lost;
  for (const Diagnostic& warning : file.diagnostics) {
    if (warning.code != DiagnosticCode::kIgnoredText || !warning.range)
      continue;
    const std::string_view text = warning.source.text();
    const auto [begin, end] = *warning.range;
    const std::string_view ignored = text.substr(begin, end - begin);
    if (CountOf(ignored, rewritten) < CountOf(ignored, text)) lost.Add(warning);
  }
  return DroppedText(lost);
}

std::optional<std::string> LossOutsideModules(const ParseResult& file) {
  if (IsAmongOtherText(file.modules[0])) return "the text around its modules";
  return DroppedText(file.diagnostics);
}

std::optional<std::string> LossOfComments(const ParseResult& file) {
  for (const SourceMap& map : file.source_maps) {
    for (const SourceComment& comment : map.comments()) {
      if (map.TextOf(comment.range) != kModuleSeparator)
        return OnLine("the comment", map.source(), comment.range);
    }
  }
  return std::nullopt;
}

// The default style loses nothing, so two modules that print alike in it are
// the same.
std::optional<std::string> LossInModules(const ParseResult& file,
                                         std::string_view formatted) {
  const absl::StatusOr<Source> source = Source::FromText(formatted);
  const ParseResult after = source.ok() ? Parse(*source) : ParseResult();
  if (after.modules.size() != file.modules.size())
    return "a module, whose new text does not read back";
  for (size_t i = 0; i < file.modules.size(); ++i) {
    const std::string was = Print(file.modules[i]);
    const std::string is = Print(after.modules[i]);
    if (was == is) continue;
    const std::string_view line = FirstChangedLine(was, is);
    if (line == "FileNames") return "stack frames, which the style leaves out";
    return Cat("what the style leaves out or renames, first in ", Quoted(line));
  }
  return std::nullopt;
}

}  // namespace hlo::internal
