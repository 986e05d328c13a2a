#include "hlo/ide/check_lines/internal/directives.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/symbols.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {
namespace {

using Prefixes = absl::flat_hash_set<std::string_view>;

// A backslash at the end of a `RUN:` line joins the next to it.
bool SkipToNextRunLine(std::string_view& text) {
  constexpr size_t kFarthest = 32;
  constexpr std::string_view kLabel = "RUN:";
  const size_t at = text.substr(0, kFarthest).find(kLabel);
  if (at == text.npos) return false;
  text = ToStd(absl::StripLeadingAsciiWhitespace(
      ToAbsl(text.substr(at + kLabel.size()))));
  return true;
}

Prefixes PrefixesIn(std::string_view text) {
  constexpr std::string_view kFlag = "-check-prefix";
  Prefixes prefixes = {"CHECK"};
  for (size_t at = text.find(kFlag); at != text.npos; at = text.find(kFlag)) {
    text.remove_prefix(std::min(text.find_first_of("= ", at), text.size()));
    text.remove_prefix(std::min(text.find_first_not_of("= "), text.size()));
    for (bool goes_on = true; goes_on;) {
      const std::string_view list = text.substr(0, text.find_first_of(" \r\n"));
      for (const auto prefix : absl::StrSplit(
               ToAbsl(list), absl::ByAnyChar(",\"'\\"), absl::SkipEmpty()))
        prefixes.insert(ToStd(prefix));
      text.remove_prefix(list.size());
      goes_on = list.ends_with('\\') && SkipToNextRunLine(text);
    }
  }
  return prefixes;
}

// Whether `label` is a prefix, alone or with a suffix such as `-COUNT-2`.
bool StartsWithPrefix(std::string_view label, const Prefixes& prefixes) {
  constexpr int kMostSuffixes = 4;
  for (int i = 0; i <= kMostSuffixes && !label.empty(); ++i) {
    if (prefixes.contains(label)) return true;
    label = label.substr(0, std::min(label.rfind('-'), label.size()));
  }
  return false;
}

// The first in `text`, which is one line or part of one.
std::optional<Directive> DirectiveIn(std::string_view text, SourceRange line,
                                     const Prefixes& prefixes) {
  constexpr std::string_view kLiteral = "{LITERAL}";
  const std::string_view rest = text.substr(line.begin, line.end - line.begin);
  for (size_t colon = rest.find(':'); colon != rest.npos;
       colon = rest.find(':', colon + 1)) {
    const bool is_literal = rest.substr(0, colon).ends_with(kLiteral);
    const size_t end = colon - (is_literal ? kLiteral.size() : 0);
    size_t begin = end;
    while (begin > 0 && (absl::ascii_isalnum(rest[begin - 1]) ||
                         rest[begin - 1] == '_' || rest[begin - 1] == '-'))
      --begin;
    const std::string_view label = rest.substr(begin, end - begin);
    // FileCheck passes over the rest of such a line.
    if (label == "COM" || label == "RUN") break;
    if (StartsWithPrefix(label, prefixes)) {
      return Directive{{static_cast<uint32_t>(line.begin + begin), line.end},
                       colon + 1 - begin,
                       is_literal};
    }
  }
  return std::nullopt;
}

// The comments of a module's share of the file, and the text around the module.
std::vector<SourceRange> RangesOfOtherText(const SourceMap& map) {
  std::vector<SourceRange> ranges;
  for (const SourceComment& comment : map.comments())
    ranges.push_back(comment.range);
  const std::string_view text = map.source().text();
  const std::string_view parsed = ParsedSource(map).text();
  if (parsed.data() == text.data()) return ranges;
  for (uint32_t at = map.extent().begin; at < map.extent().end; ++at) {
    if (parsed[at] == text[at]) continue;
    const uint32_t begin = at;
    while (at < map.extent().end && text[at] != '\n' &&
           (parsed[at] == ' ' || parsed[at] == '\0'))
      ++at;
    ranges.push_back({begin, at});
  }
  std::ranges::sort(ranges, {}, &SourceRange::begin);
  return ranges;
}

std::vector<Directive> AllDirectives(absl::Span<const SourceMap> maps) {
  const std::string_view text = maps[0].source().text();
  const Prefixes prefixes = PrefixesIn(text);
  std::vector<Directive> all;
  for (const SourceMap& map : maps) {
    for (auto [begin, end] : RangesOfOtherText(map)) {
      while (begin < end) {
        const std::string_view rest = text.substr(begin, end - begin);
        const auto size = static_cast<uint32_t>(
            std::min(rest.find_first_of("\r\n"), rest.size()));
        if (const auto one = DirectiveIn(text, {begin, begin + size}, prefixes))
          all.push_back(*one);
        begin += size + 1;
      }
    }
  }
  return all;
}

uint32_t StartOfModule(const SourceMap& map) {
  return map.nodes().empty() ? map.extent().end : map.nodes()[0].range().begin;
}

// Where the directives of the module of `map` begin. Those between two modules
// are parted by `// -----`, or else all go the same way as at the file's start.
uint32_t StartOfDirectives(const SourceMap& map, bool come_first) {
  const SourceRange gap = {map.extent().begin, StartOfModule(map)};
  const size_t separator = map.TextOf(gap).find(kModuleSeparator);
  if (separator != std::string_view::npos)
    return gap.begin + static_cast<uint32_t>(separator);
  return come_first ? gap.begin : gap.end;
}

}  // namespace

std::vector<Directive> FindDirectives(absl::Span<const SourceMap> maps,
                                      size_t index) {
  std::vector<Directive> all = AllDirectives(maps);
  if (all.empty()) return all;
  const bool come_first = all[0].range.begin < StartOfModule(maps[0]);
  const uint32_t begin =
      index == 0 ? 0 : StartOfDirectives(maps[index], come_first);
  const uint32_t end = index + 1 == maps.size()
                           ? maps[index].extent().end
                           : StartOfDirectives(maps[index + 1], come_first);
  std::erase_if(all, [&](const Directive& one) {
    return one.range.begin < begin || one.range.begin >= end;
  });
  return all;
}

}  // namespace hlo::internal
