// The entry points for whole files.

#include "hlo/parser/parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/pasted/abridgement.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"

namespace hlo {
namespace internal {
namespace {

bool AtLoneInstruction(Lexer lexer) {
  if (AtShape(lexer) || lexer.PeekWord() == "ROOT") return true;
  const std::string_view name = lexer.PeekName();
  if (name.empty()) return false;
  lexer.Consume(name);
  return lexer.At('=');
}

void AddModule(std::unique_ptr<ModuleData> module, ParseResult& result) {
  if (module != nullptr)
    result.modules.push_back(Access::Own(std::move(module)));
}

// Reads all that `reader` has left of `text`, and takes from `cuts` those that
// it passes.
void ReadPassage(Reader& reader, const Source& text,
                 absl::Span<const CutModule>& cuts, bool is_among_other_text,
                 ParseResult& result) {
  if (AtLoneInstruction(reader)) {
    ModuleParser parser(reader, text);
    AddModule(reader.strict()
                  ? parser.ReadLoneInstruction()
                  : parser.ReadLooseInstructions(is_among_other_text),
              result);
    return;
  }
  do {
    if (reader.strict() && !result.modules.empty()) {
      reader.Fail(DiagnosticCode::kSyntax, reader.Peek().text,
                  "a second module starts here, and XLA reads only one");
      break;
    }
    const uint32_t start = reader.OffsetOf(reader.cursor());
    while (!cuts.empty() && cuts[0].range.end <= start) cuts.remove_prefix(1);
    ModuleParser parser(reader, text);
    const bool is_cut = !cuts.empty() && cuts[0].range.begin <= start;
    AddModule(is_cut ? parser.ReadCutModule(cuts[0]) : parser.ReadModule(),
              result);
  } while (!reader.AtEnd() && !reader.has_given_up());
}

// `text` stands for that of `embedded`.
ParseResult ReadEmbedded(const EmbeddedText& embedded, const Source& text,
                         const Source& source, const ParseOptions& options) {
  Reader reader(text, source, options);
  ParseResult result;
  absl::Span<const CutModule> cuts = embedded.cut_modules;
  for (const Passage& passage : embedded.passages) {
    if (!reader.MoveTo(text.text(), passage.range)) break;
    const size_t first = result.modules.size();
    ReadPassage(reader, text, cuts, /*is_among_other_text=*/true, result);
    for (size_t i = first; i < result.modules.size(); ++i) {
      ModuleData& module = Access::Data(result.modules[i]);
      module.is_unescaped = passage.is_unescaped;
      module.lacks_instructions |= embedded.lacks_lines;
    }
  }
  for (const Diagnostic& warning : embedded.warnings)
    result.diagnostics.Add(warning);
  result.source_maps = reader.TakeSourceMaps();
  for (const Diagnostic& diagnostic : reader.TakeDiagnostics())
    result.diagnostics.Add(diagnostic);
  return result;
}

// Replaces `result`, unless there is nothing to skip. Returns whether a module
// was trimmed.
bool ReadAmongOtherText(const Source& source, const ParseOptions& options,
                        CutPolicy cut_policy, ParseResult& result) {
  const std::optional<EmbeddedText> embedded =
      FindEmbeddedText(source, cut_policy);
  if (!embedded) return false;
  result = {};
  // It is no larger than `source`.
  const Source text = *Source::FromText(embedded->text);
  result = ReadEmbedded(*embedded, text, source, options);
  return !embedded->cut_modules.empty();
}

// Comments aside, it starts with a header and ends with a computation.
bool StartsAndEndsAsDumped(std::string_view text) {
  if (Lexer(text).PeekWord() != kHeaderKeyword) return false;
  while (!text.empty()) {
    const size_t start = text.rfind('\n') + 1;
    const std::string_view line = TrimLine(text.substr(start));
    if (!line.empty() && !line.starts_with("//")) return line.starts_with('}');
    text = text.substr(0, start == 0 ? 0 : start - 1);
  }
  return false;
}

std::vector<uint32_t> PlacesOfErrors(const Diagnostics& diagnostics) {
  std::vector<uint32_t> places;
  for (const Diagnostic& each : diagnostics) {
    if (each.severity == Severity::kError && each.range)
      places.push_back(each.range->begin);
  }
  return places;
}

// A gap may hide where a computation ends, so an error that no more of its
// module follows may be about text that a whole search would skip.
bool HasErrorsOnlyInModules(const Diagnostics& diagnostics) {
  std::string_view passed;  // From an error's line to the HLO that follows.
  for (const Diagnostic& each : diagnostics) {
    if (each.severity != Severity::kError || !each.computation.empty())
      continue;
    const std::string_view rest = each.source.text().substr(
        each.source.LineAt(each.range.value_or(SourceRange()).begin).begin);
    if (rest.data() >= passed.data() && rest.data() < Lexer::EndOf(passed))
      continue;
    const Landmark next = FindFirstLandmark(rest);
    if (next.kind == Landmark::Kind::kNone) return false;
    passed = {rest.data(), next.text.data()};
    const bool starts_module = next.kind == Landmark::Kind::kHeader ||
                               passed.find(kModuleSeparator) != passed.npos;
    if (starts_module && passed.find('\n') != passed.npos) return false;
  }
  return true;
}

// Searches a large text for what to skip only at its ends, at its headers and
// where the parser stumbles. So a module in a log is parsed once, and so is one
// with a typo. Returns nothing if the text needs a whole search.
std::optional<ParseResult> ParseWithBriefSearch(const Source& source,
                                                const ParseOptions& options) {
  constexpr int kMostSearches = 3;
  std::optional<ParseResult> result;
  if (StartsAndEndsAsDumped(source.text()))
    result = ParsePlainText(source, options, true);
  Source last_read = source;
  std::vector<uint32_t> troubles;
  for (int searches = 0; !result || !result->ok(); ++searches) {
    if (searches == kMostSearches) return std::nullopt;
    if (result)
      std::ranges::copy(PlacesOfErrors(result->diagnostics),
                        std::back_inserter(troubles));
    const Abridgement abridgement(source, troubles);
    if (DiagnoseForeignFile(abridgement.text())) return std::nullopt;
    std::optional<EmbeddedText> embedded = FindEmbeddedText(abridgement);
    if (embedded && embedded->is_quoted) return std::nullopt;
    const Source text =
        embedded ? abridgement.Restored(embedded->text) : source;
    if (result && text.text() == last_read.text())
      return HasErrorsOnlyInModules(result->diagnostics) ? std::move(result)
                                                         : std::nullopt;
    last_read = text;
    result.reset();
    if (embedded)
      embedded->passages[0].range.end =
          abridgement.OffsetInWhole(embedded->passages[0].range.end);
    result = embedded ? ReadEmbedded(*embedded, text, source, options)
                      : ParsePlainText(source, options, true);
  }
  return result;
}

absl::StatusOr<Module> OnlyModule(ParseResult result) {
  if (!result.ok()) return result.diagnostics.ToStatus();
  if (result.modules.size() != 1) {
    return absl::InvalidArgumentError(
        Cat("the text holds ", result.modules.size(),
            " modules; Parse() returns them all"));
  }
  return std::move(result.modules[0]);
}

}  // namespace

ParseResult ParsePlainText(const Source& source, const ParseOptions& options,
                           bool takes_shortcuts) {
  Reader reader(source, source, options);
  reader.set_takes_shortcuts(takes_shortcuts);
  ParseResult result;
  absl::Span<const CutModule> no_cuts;
  ReadPassage(reader, source, no_cuts, /*is_among_other_text=*/false, result);
  result.source_maps = reader.TakeSourceMaps();
  result.diagnostics = reader.TakeDiagnostics();
  return result;
}

// Clean text is the common case, so only a failure asks what else it might be.
ParseResult ParseWithWholeSearch(const Source& source,
                                 const ParseOptions& options) {
  ParseResult result = ParsePlainText(source, options, true);
  if (result.ok()) return result;
  if (std::optional<Diagnostic> foreign = DiagnoseForeignFile(source)) {
    result = {};
    result.diagnostics.Add(*std::move(foreign));
  } else if (!options.strict) {
    const CutPolicy policy =
        options.partial ? CutPolicy::kKeepLastLine : CutPolicy::kLeave;
    if (ReadAmongOtherText(source, options, policy, result) && !result.ok()) {
      ParseResult shorter;
      ReadAmongOtherText(source, options, CutPolicy::kDropLastLine, shorter);
      if (shorter.ok() && !shorter.modules.empty()) return shorter;
    }
  }
  return result;
}

ParseResult ParseKeepingDamagedModules(const Source& source,
                                       const ParseOptions& options) {
  if (!options.strict && !options.partial &&
      source.text().size() > Abridgement::kShortestGap) {
    if (auto result = ParseWithBriefSearch(source, options))
      return *std::move(result);
  }
  return ParseWithWholeSearch(source, options);
}

}  // namespace internal

ParseResult Parse(const Source& source, const ParseOptions& options) {
  ParseResult result = internal::ParseKeepingDamagedModules(source, options);
  std::erase_if(result.source_maps, [](const SourceMap& map) {
    return internal::SourceMapData::Of(map).module->is_damaged;
  });
  std::erase_if(result.modules, [](const Module& module) {
    return internal::Access::Data(module).is_damaged;
  });
  return result;
}

absl::StatusOr<Module> ParseModule(std::string_view text,
                                   const ParseOptions& options) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  return internal::OnlyModule(Parse(*source, options));
}

absl::StatusOr<MappedModule> ParseModuleWithMap(std::string_view text,
                                                ParseOptions options) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  options.source_maps = true;
  ParseResult result = Parse(*source, options);
  const std::vector<SourceMap> maps = result.source_maps;
  absl::StatusOr<Module> module = internal::OnlyModule(std::move(result));
  if (!module.ok()) return module.status();
  return MappedModule{*std::move(module), maps[0]};
}

absl::StatusOr<Module> ParseInstruction(std::string_view text,
                                        const ParseOptions& options) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  internal::Reader reader(*source, *source, options);
  ParseResult result;
  internal::AddModule(
      internal::ModuleParser(reader, *source).ReadLoneInstruction(), result);
  result.diagnostics = reader.TakeDiagnostics();
  return internal::OnlyModule(std::move(result));
}

}  // namespace hlo
