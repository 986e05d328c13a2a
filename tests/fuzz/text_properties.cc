// What holds of any text, sound or not, and of its source maps.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ide/checking.h"
#include "hlo/ide/completion.h"
#include "hlo/ide/highlight.h"
#include "hlo/ide/symbols.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/fuzz/families.h"
#include "hlo/tests/fuzz/properties.h"

namespace hlo::test {
namespace {

bool IsWithin(SourceRange range, size_t text_size) {
  return range.begin <= range.end && range.end <= text_size;
}

// All that a parse gave, as text.
std::string Outcome(const ParseResult& result, size_t jobs = 1) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics)
    text += diagnostic.ToJson();
  for (const Module& module : result.modules) {
    for (const Computation computation : module.computations()) {
      for (const Instruction instruction : computation.instructions()) {
        const SourceRange range =
            instruction.source_range().value_or(SourceRange());
        internal::Append(&text, range.begin, "-", range.end, " ");
      }
    }
    if (result.ok() && !IsVast(module))
      text += Print(module, {.keep_order = true, .jobs = jobs});
  }
  return text;
}

std::string CheckNesting(const SourceMap& map) {
  const SourceNode* previous = nullptr;
  for (const SourceNode& node : map.nodes()) {
    const SourceRange range = node.range();
    const SourceRange outer =
        node.parent() ? node.parent()->range() : map.extent();
    // The sibling before it, if there is one.
    while (previous != nullptr && previous != node.parent() &&
           previous->parent() != node.parent()) {
      previous = previous->parent();
    }
    const uint32_t least =
        previous == node.parent() ? outer.begin : previous->range().end;
    if (range.begin < least || range.begin > range.end ||
        range.end > outer.end || outer.end > map.source().text().size()) {
      return "this node is out of place: " + std::string(map.TextOf(range));
    }
    previous = &node;
  }
  uint32_t end = map.extent().begin;
  for (const SourceComment& comment : map.comments()) {
    if (comment.range.begin < end || comment.range.end > map.extent().end)
      return "a comment is out of place";
    end = comment.range.end;
  }
  return "";
}

// `whole` is what `source` gives with whole maps.
std::string CheckSparseMaps(const Source& source, const ParseResult& whole) {
  const ParseResult sparse = Parse(source, {.maps_comments = true});
  for (size_t i = 0; whole.ok() && i < whole.modules.size(); ++i) {
    if (IsVast(whole.modules[i])) continue;
    const std::string text =
        sparse.source_maps.empty()
            ? Print(sparse.modules[i], kAsInText)
            : PrintWithComments(sparse.modules[i], sparse.source_maps[i]);
    if (text != PrintWithComments(whole.modules[i], whole.source_maps[i]))
      return "a map of the comments alone gives\n" + text;
  }
  return "";
}

std::string CheckPrinting(const Module& module, const SourceMap& map) {
  const absl::StatusOr<std::string> minimal = PrintMinimal(module, map);
  if (minimal.ok() && *minimal != map.TextOf(map.extent()))
    return "with no edit, the text became\n" + *minimal;
  if (IsVast(module)) return "";
  const std::string formatted = PrintWithComments(module, map);
  const absl::StatusOr<MappedModule> reread = ParseModuleWithMap(formatted);
  if (!reread.ok()) return formatted + reread.status().ToString();
  if (reread->map.comments().size() != map.comments().size())
    return "comments were lost or added:\n" + formatted;
  const std::string again = PrintWithComments(reread->module, reread->map);
  return again == formatted ? "" : formatted + "was reformatted as\n" + again;
}

// What the language server asks about a place.
bool AnswersAreInText(const SourceMap& map, uint32_t offset) {
  const size_t size = map.source().text().size();
  bool are_within =
      IsWithin(internal::CompleteAt(map.source(), &map, offset).typed, size);
  internal::FramesAt(map, offset);
  if (const auto name = internal::FindName(map, offset)) {
    for (const SourceRange use :
         internal::FindOccurrences(map, *name->definition)) {
      are_within &= IsWithin(use, size);
    }
  }
  return are_within;
}

}  // namespace

std::string CheckRanges(const Diagnostics& diagnostics, size_t text_size) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!IsWithin(diagnostic.range.value_or(SourceRange()), text_size))
      return "a range is outside the text: " + diagnostic.message;
  }
  return CheckSafeToShow(diagnostics.ToString());
}

std::string CheckShortcuts(std::string_view text, bool strict) {
  const Source source = *Source::FromText(text);
  const auto parse = [&](bool takes_shortcuts) {
    return Outcome(
        internal::ParsePlainText(source, {.strict = strict}, takes_shortcuts));
  };
  const std::string with = parse(true);
  const std::string without = parse(false);
  if (with == without) return "";
  return "shortcuts give\n" + with + "\nand the grammar\n" + without;
}

std::string CheckGrammar(const Source& source, Dice& dice) {
  return CheckShortcuts(source.text(), /*strict=*/dice.OneIn(2));
}

std::string CheckThreads(const Source& source, Dice& dice) {
  const auto results = [&](size_t jobs) {
    return Outcome(Parse(source, {.jobs = jobs}), jobs) +
           Check(source, {.jobs = jobs}).ToString();
  };
  const std::string several = results(2 + dice.Below(2));
  const std::string one = results(1);
  if (several == one) return "";
  return "several threads give\n" + several + "\nand one\n" + one;
}

std::string CheckDiagnostics(const Source& source, Dice& dice) {
  const Diagnostics found =
      Check(source, {.strict = dice.OneIn(4),
                     .layout_sensitive = dice.OneIn(2),
                     .allow_mixed_precision = dice.OneIn(2),
                     .partial = dice.OneIn(4)});
  return CheckRanges(found, source.text().size()) +
         (found.empty() ? "" : CheckJsonSyntax(found.begin()->ToJson()));
}

std::string CheckSourceMaps(const Source& source, Dice& /*dice*/) {
  const ParseResult result =
      internal::ParseKeepingDamagedModules(source, {.source_maps = true});
  if (result.source_maps.size() != result.modules.size())
    return "a module has no map";
  if (result.diagnostics.ToString() != Parse(source).diagnostics.ToString())
    return "the map changed the diagnostics";
  std::string failure;
  for (size_t i = 0; i < result.modules.size(); ++i) {
    failure += CheckNesting(result.source_maps[i]);
    if (result.ok())
      failure += CheckPrinting(result.modules[i], result.source_maps[i]);
  }
  return failure + CheckSparseMaps(source, result);
}

std::string CheckEditorSupport(const Source& source, Dice& dice) {
  const auto size = static_cast<uint32_t>(source.text().size());
  bool are_within = true;
  uint32_t end = 0;
  internal::ForEachToken(
      source, {0, size}, [&](const internal::RoledToken& token) {
        are_within &= token.range.begin >= end && IsWithin(token.range, size);
        end = token.range.end;
      });
  const internal::CheckedText checked = internal::CheckWithMaps(source, {});
  for (const SourceMap& map : checked.source_maps) {
    are_within &= AnswersAreInText(map, dice.Below(size + 1));
  }
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    for (const TextEdit& fix : diagnostic.fixes)
      are_within &= IsWithin(fix.range, size);
  }
  return Unless(are_within, "a token, a name or a fix is out of place");
}

std::string CheckMinimalPrinting(const Source& source, Dice& dice) {
  absl::StatusOr<MappedModule> parsed = ParseModuleWithMap(source.text());
  if (!parsed.ok() || IsVast(parsed->module)) return "";
  RandomEditor editor(parsed->module, dice.Seed());
  std::string edits;
  for (int step = 0; step < 4; ++step) {
    if (editor.Edit().ok()) edits += editor.last_edit() + "\n";
  }
  const auto minimal = PrintMinimal(parsed->module, parsed->map);
  if (!minimal.ok()) return "";
  const auto read = ParseModuleWithMap(*minimal);
  if (!read.ok()) return edits + *minimal + read.status().ToString();
  if (read->map.comments().size() != parsed->map.comments().size())
    return edits + "lost or added comments:\n" + *minimal;
  if (IsAsPrinted(read->module, parsed->module)) return "";
  return edits + *minimal + Diff(parsed->module, read->module).ToString();
}

}  // namespace hlo::test
