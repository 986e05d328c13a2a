#include "hlo/ide/checking.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ide/symbols.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/verifier/check.h"

namespace hlo::internal {
namespace {

// The parser gives up here, and the rest of the text has no map.
constexpr size_t kMostErrorsMapped = 10000;

// Returns null if `offset` lies past the last map.
const SourceMap* MapHolding(uint32_t offset, absl::Span<const SourceMap> maps) {
  const SourceMap* map = std::ranges::upper_bound(
      maps, offset, {},
      [](const SourceMap& each) { return each.extent().end; });
  return map == maps.end() ? nullptr : map;
}

// Whether the line starts a header or a signature as XLA prints it, which no
// log has put a prefix to.
bool StartsDeclaration(std::string_view line) {
  return line.starts_with("HloModule ") || line.starts_with("ENTRY ") ||
         (line.starts_with('%') && line.find('{') != std::string_view::npos);
}

// Whether the error lies on such a line or between the braces of a computation,
// and is no sign of a terminal's colours or of binary data.
bool IsSlip(const Diagnostic& error, const ParseResult& parsed) {
  if (!error.range) return false;
  const SourceMap* map = MapHolding(error.range->begin, parsed.source_maps);
  if (map == nullptr ||
      std::ranges::any_of(map->TextOf(*error.range),
                          [](char c) { return c == '\x1B' || c == '\0'; })) {
    return false;
  }
  const SourceNode* body =
      Enclosing(map->At(error.range->begin), SourceNode::Kind::kBody);
  if (body != nullptr && map->TextOf(body->range()).ends_with("\n}"))
    return true;
  const std::string_view line =
      map->TextOf(error.source.LineAt(error.range->begin));
  return StartsDeclaration(line) && line.find('\\') == std::string_view::npos;
}

// After any error, the parser searches the text for a log or a program around
// the module. That takes ten times as long, and finds nothing after the usual
// slip in typing.
ParseResult ParseWhileEditing(const Source& source,
                              const ParseOptions& options) {
  ParseResult plain = ParsePlainText(source, options, true);
  if (std::ranges::all_of(plain.diagnostics, [&](const Diagnostic& each) {
        return each.severity != Severity::kError || IsSlip(each, plain);
      })) {
    return plain;
  }
  plain = {};
  return ParseKeepingDamagedModules(source, options);
}

bool LacksItsStart(const ParseResult& parsed) {
  return parsed.source_maps.empty() || parsed.source_maps[0].nodes().empty() ||
         parsed.source_maps[0].nodes()[0].kind() ==
             SourceNode::Kind::kInstruction;
}

}  // namespace

CheckedText CheckWithMaps(const Source& source, const CheckOptions& options) {
  ParseOptions parse_options = options.parse();
  parse_options.max_errors = kMostErrorsMapped;
  parse_options.source_maps = true;
  ParseResult parsed = ParseWhileEditing(source, parse_options);
  // A log that starts inside a computation still has the others whole.
  if (!parsed.ok() && LacksItsStart(parsed)) {
    parse_options.partial = true;
    ParseResult whole = ParseKeepingDamagedModules(source, parse_options);
    if (!LacksItsStart(whole)) parsed = std::move(whole);
  }
  const bool is_parsed_whole = parsed.ok();
  VerifyParsed(parsed, options.verify(), options.strict);
  return {std::move(parsed), source, is_parsed_whole};
}

const SourceMap* CheckedText::MapAt(uint32_t offset) const {
  const SourceMap* map = MapHolding(offset, source_maps);
  return map != nullptr || source_maps.empty() ? map : &source_maps.back();
}

}  // namespace hlo::internal
