#include "hlo/ide/renaming.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ide/check_lines/check_lines.h"
#include "hlo/ide/checking.h"
#include "hlo/ide/formatting.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {
namespace {

std::string_view WithoutPercent(std::string_view name) {
  return name.substr(name.starts_with('%') ? 1 : 0);
}

absl::Status CheckNewNameOf(const SourceNode& definition,
                            std::string_view name) {
  if (const std::optional<Instruction> instruction = definition.instruction())
    return CheckNewName(instruction->parent(), name);
  if (const std::optional<Computation> computation = definition.computation())
    return CheckNewName(*Access::Record(*computation).module, name);
  return CheckLegalName(name);
}

struct Candidate {
  Module* module;
  Computation computation;
  NamedPart part;
};

// Collects the parts that a query may mean.
class CandidateSearch {
 public:
  explicit CandidateSearch(const NameQuery& query)
      : query_(query),
        scope_(WithoutPercent(query.computation)),
        suggestion_(WithoutPercent(query.name)) {}

  // `map` is null for a module that has no text.
  void AddFrom(Module& module, const SourceMap* map) {
    for (const Computation computation : module.computations()) {
      if (!scope_.empty() && computation.name() != scope_) continue;
      const size_t before = found_.size();
      for (const Instruction instruction : computation.instructions()) {
        if (query_.may_be_instruction && Fits(instruction, map))
          found_.push_back({&module, computation, instruction});
      }
      const bool is_settled = !scope_.empty() && found_.size() > before;
      if (query_.may_be_computation && !is_settled && Fits(computation, map))
        found_.push_back({&module, computation, computation});
    }
  }

  absl::StatusOr<Candidate> Only() const {
    if (found_.size() == 1) return found_[0];
    const std::string name = Quoted(suggestion_.written());
    if (found_.empty()) {
      return absl::NotFoundError(
          Cat("nothing", scope_.empty() ? "" : Cat(" in ", Quoted(scope_)),
              " is named ", name, suggestion_.ToClause()));
    }
    const auto describe = [](const Candidate& each) {
      return Cat(
          each.part.index() == 0 ? "an instruction in " : "the computation ",
          Quoted(each.computation.name()));
    };
    return absl::InvalidArgumentError(Cat(
        name, " is ambiguous: ", BriefList(found_, describe, 5),
        "; choose with ",
        found_[0].module != found_.back().module ? "--module"
                                                 : "--computation or --kind"));
  }

 private:
  // Shorthand such as `op-start` makes names that stand nowhere in the text.
  template <typename Part>
  bool Fits(Part part, const SourceMap* map) {
    suggestion_.Consider(part.name());
    return part.name() == suggestion_.written() &&
           (map == nullptr || !map->UsesOf(part).empty() ||
            HasWrittenName(part, *map));
  }

  const NameQuery& query_;
  const std::string_view scope_;
  Suggestion suggestion_;
  std::vector<Candidate> found_;
};

// Minimal printing has moved the directives, but kept every comment and string.
// So each is found by how often its text has stood before.
std::string WithCheckLines(std::string_view printed,
                           absl::Span<const TextEdit> lines,
                           std::string_view original) {
  std::string text;
  size_t done = 0;
  for (const auto& [range, replacement] : lines) {
    const std::string_view line =
        original.substr(range.begin, range.end - range.begin);
    size_t at = printed.find(line);
    for (size_t twin = original.find(line, done);
         twin < range.begin && at != printed.npos;
         twin = original.find(line, twin + 1)) {
      at = printed.find(line, at + 1);
    }
    if (at == printed.npos) continue;
    Append(&text, printed.substr(0, at), replacement);
    printed.remove_prefix(at + line.size());
    done = range.end;
  }
  return text += printed;
}

}  // namespace

absl::StatusOr<std::vector<TextEdit>> RenamingOf(const CheckedText& text,
                                                 const SourceNode& definition,
                                                 std::string_view name) {
  const SourceMap& map = *text.MapAt(definition.range().begin);
  name = WithoutPercent(name);
  std::vector<TextEdit> edits;
  if (name == ParsedText(map, definition.range())) return edits;
  if (SourceMapData::Of(map).module->is_unescaped)
    return Refusal("a module in a string with escapes cannot be rewritten");
  HLO_REFUSE_UNLESS(CheckNewNameOf(definition, name));
  std::optional<NamedPart> part = definition.instruction();
  if (!part) part = definition.computation();
  if (part)
    edits = CheckLinesAfterRenaming(text.source_maps, *part, name).edits;
  for (const SourceRange range : FindOccurrences(map, definition)) {
    const bool needs_percent =
        IsKeyword(name) && !map.TextOf({0, range.begin}).ends_with('%');
    edits.push_back({range, Cat(needs_percent ? "%" : "", name)});
  }
  return edits;
}

absl::StatusOr<RenamedFile> RenameInFile(ParseResult& chosen,
                                         absl::Span<const SourceMap> all_maps,
                                         const NameQuery& query,
                                         std::string_view name) {
  name = WithoutPercent(name);
  CandidateSearch search(query);
  for (size_t i = 0; i < chosen.modules.size(); ++i)
    search.AddFrom(chosen.modules[i],
                   all_maps.empty() ? nullptr : &chosen.source_maps[i]);
  const absl::StatusOr<Candidate> only = search.Only();
  HLO_REFUSE_UNLESS(only.status());
  const CheckLines lines =
      all_maps.empty() ? CheckLines()
                       : CheckLinesAfterRenaming(all_maps, only->part, name);
  const auto rename = [&](auto part) {
    return Editor(*only->module).Rename(part, name);
  };
  HLO_REFUSE_UNLESS(std::visit(rename, only->part));
  if (all_maps.empty())
    return RenamedFile{PrintModules(chosen.modules, {.keep_order = true})};
  const absl::StatusOr<std::string> text = PrintFileMinimal(chosen, all_maps);
  HLO_REFUSE_UNLESS(text.status());
  return RenamedFile{
      WithCheckLines(*text, lines.edits, all_maps[0].source().text()),
      lines.doubts};
}

}  // namespace hlo::internal
