// A statement goes with its lines: the comments above it and the rest of its
// last line. Those of a list add up to the list, so that printing them in the
// old order gives the old text.

#include "hlo/printer/as_written/internal/minimal_printer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/names.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace internal {
namespace {

std::vector<const SourceNode*> TopNodes(const SourceMap& map) {
  std::vector<const SourceNode*> top;
  for (size_t i = 0; i < map.nodes().size();
       i += 1 + top.back()->descendants().size()) {
    top.push_back(&map.nodes()[i]);
  }
  return top;
}

bool IsErased(const SourceNode& statement) {
  return statement.instruction() ? statement.instruction()->is_erased()
                                 : statement.computation()->is_erased();
}

// What surrounds a module may not suit its new text: a quotation mark ends a
// string, and so does a line break.
bool SuitsSurroundings(const Module& module, std::string_view old,
                       std::string_view text) {
  if (!IsAmongOtherText(module) || text == old) return true;
  const absl::StatusOr<Module> read = ParseModule(text);
  return (read.ok() &&
          read->instruction_count() == module.instruction_count()) ||
         !ParseModule(old).ok();
}

}  // namespace

MinimalPrinter::MinimalPrinter(const Module& module, const SourceMap& map,
                               const MinimalPrintOptions& options)
    : module_(module),
      map_(map),
      options_(options),
      changes_(module, map, options.modernize),
      speller_(module, map, changes_),
      text_(map) {}

std::string MinimalPrinter::Print() && {
  SubstituteNames();
  if (Access::Data(module_).is_lone_instruction) {
    PrintLooseInstructions();
  } else {
    // So that what comes first has the habits of what follows it.
    for (const SourceNode& node : std::views::reverse(map_.nodes())) {
      if (node.kind() == Kind::kInstruction ||
          node.kind() == Kind::kComputation)
        Imitate(node);
    }
    std::vector<const SourceNode*> computations = TopNodes(map_);
    const uint32_t start = PrintPreamble(computations);
    PrintList(module_.computations(), computations, start);
  }
  text_.CopyTo(map_.extent().end);
  return std::move(text_).Take();
}

void MinimalPrinter::SubstituteNames() {
  for (const SourceNode& node : map_.nodes()) {
    if (node.kind() != Kind::kDefinition && node.kind() != Kind::kUse) continue;
    std::string_view name;
    if (const auto instruction = node.instruction()) {
      // A reserved name was changed when it was read, and new uses say so.
      const bool is_respelt =
          IsReservedName(map_.TextOf(node.range())) &&
          (options_.modernize || Access::Data(module_).writer != nullptr);
      if (is_respelt || changes_.IsRenamed(*instruction))
        name = instruction->name();
    } else if (const auto computation = node.computation()) {
      if (changes_.IsRenamed(*computation)) name = computation->name();
    } else if (module_.name().data() != SourceMapData::Of(map_).name) {
      name = module_.name();
    }
    if (name.empty()) continue;
    const bool lacks_percent =
        IsKeyword(name) && !map_.TextOf({0, node.range().begin}).ends_with('%');
    text_.Substitute(node.range(), Cat(lacks_percent ? "%" : "", name));
  }
}

// They have no computation to add to, so more than new names needs a module.
void MinimalPrinter::PrintLooseInstructions() {
  const SourceMapData& old = SourceMapData::Of(map_);
  const Computation entry = module_.entry();
  const auto is_untouched = [&](Computation computation) {
    return !changes_.IsNew(computation) && !changes_.IsRenamed(computation) &&
           computation.attributes() == changes_.OldAttributes(computation) &&
           computation.root() ==
               Access::Handle(old.computations[computation.id()].root) &&
           computation.instructions().size() ==
               old.computations[computation.id()].instruction_count &&
           std::ranges::all_of(computation.instructions(), [&](Instruction i) {
             return changes_.IsUntouched(i);
           });
  };
  const std::vector<const SourceNode*> top = TopNodes(map_);
  if (entry == module_.computations().back() &&
      module_.attributes() == old.attributes &&
      module_.name().data() == old.name && !options_.modernize &&
      std::ranges::all_of(module_.computations(), is_untouched)) {
    return;
  }
  const std::string text = hlo::Print(module_, {.keep_order = true});
  text_.Replace({top.front()->range().begin, top.back()->range().end},
                text.substr(0, text.find_last_not_of('\n') + 1));
}

// The header and the tables, which it takes from `nodes`. Returns where the
// lines of the computations start.
uint32_t MinimalPrinter::PrintPreamble(std::vector<const SourceNode*>& nodes) {
  const SourceMapData& old = SourceMapData::Of(map_);
  const bool has_new_frames =
      module_.stack_frame_tables().stack_frames.size() != old.frame_count;
  const std::string tables =
      has_new_frames ? Cat("\n\n", speller_.FrameTablesText()) : "";
  if (nodes[0]->kind() != Kind::kHeader) {
    // Comments above the first computation may be about the file.
    const uint32_t first = nodes[0]->range().begin;
    const auto start = static_cast<uint32_t>(
        first - text_.IndentAt(first).value_or("").size());
    text_.CopyTo(start);
    if (has_new_frames || !module_.attributes().empty() ||
        module_.name().data() != old.name) {
      text_.Write(
          Cat(computation_indent_, speller_.HeaderText(), tables, "\n\n"));
    }
    return start;
  }
  const SourceNode* last = nodes[0];
  EditHeader(*last);
  if (nodes[1]->kind() != Kind::kFrameTables) {
    text_.Insert(last->range().end, tables);
  } else if (last = nodes[1]; has_new_frames) {
    text_.Replace(last->range(), speller_.FrameTablesText());
  }
  nodes.erase(nodes.begin(), std::ranges::find(nodes, last) + 1);
  return PastRestOfLine(map_.source().text(), last->range().end);
}

template <typename Part>
void MinimalPrinter::PrintList(absl::Span<const Part> parts, Nodes statements,
                               uint32_t start) {
  std::vector<uint32_t> bounds = {start};
  for (const SourceNode* statement : statements) {
    bounds.push_back(
        PastRestOfLine(map_.source().text(), statement->range().end));
  }
  // At once, so that their comments stay above whatever replaces them.
  const auto drop_erased_from = [&](size_t i) {
    for (; i < statements.size() && IsErased(*statements[i]); ++i) {
      Imitate(*statements[i]);
      DropStatement(*statements[i], {bounds[i], bounds[i + 1]});
    }
  };
  text_.CopyTo(start);
  Imitate(*statements[0]);
  drop_erased_from(0);
  for (const Part part : parts) {
    const SourceNode* statement = changes_.StatementOf(part);
    if (statement == nullptr) {
      if (!changes_.IsImplied(part)) PrintNew(part);
      continue;
    }
    const auto i = static_cast<size_t>(
        std::ranges::lower_bound(statements, statement) - statements.begin());
    text_.JumpTo(bounds[i]);
    Imitate(*statement);
    Edit(part, *statement);
    text_.CopyTo(bounds[i + 1]);
    // The last line of a file may end in a comment, and with no break.
    if (bounds[i + 1] > statement->range().end && part != parts.back())
      text_.EndLine();
    drop_erased_from(i + 1);
  }
  text_.JumpTo(bounds.back());
}

template void MinimalPrinter::PrintList(absl::Span<const Instruction>, Nodes,
                                        uint32_t);

void MinimalPrinter::DropStatement(const SourceNode& statement,
                                   SourceRange lines) {
  const uint32_t begin = statement.range().begin;
  const std::optional<std::string_view> indent = text_.IndentAt(begin);
  const auto line_start =
      static_cast<uint32_t>(begin - indent.value_or("").size());
  // The blank line above a computation goes with it.
  if ((statement.instruction() && indent) ||
      !text_.CommentsIn({lines.begin, begin}).empty()) {
    text_.JumpTo(lines.begin);
    text_.CopyTo(line_start);
  }
  for (const SourceComment& comment : text_.CommentsIn({begin, lines.end})) {
    text_.Write(text_.at_line_start() ? indent.value_or("") : " ");
    text_.JumpTo(comment.range.begin);
    text_.Insert(comment.range.end, "\n");
  }
  if (lines.end > statement.range().end) text_.EndLine();
}

void MinimalPrinter::Imitate(const SourceNode& statement) {
  speller_.Imitate(statement);
  const std::optional<std::string_view> indent =
      text_.IndentAt(statement.range().begin);
  if (statement.kind() == Kind::kInstruction) {
    instruction_indent_ = indent;
  } else {
    computation_indent_ = indent.value_or("");
  }
}

void MinimalPrinter::PrintNew(Instruction instruction) {
  if (instruction_indent_) text_.EndLine();
  text_.Write(Cat(
      instruction_indent_.value_or(" "), instruction.is_root() ? "ROOT " : "",
      speller_.InstructionText(instruction), instruction_indent_ ? "\n" : ""));
}

void MinimalPrinter::PrintNew(Computation computation) {
  text_.EndLine();
  const bool is_after_blank = text_.ends_with_blank_line();
  text_.Write(Cat(is_after_blank ? "" : "\n", computation_indent_,
                  computation.is_entry() ? "ENTRY " : "",
                  speller_.HeadText(computation), '{'));
  for (const Instruction instruction : computation.instructions())
    PrintNew(instruction);
  text_.Write(Cat(instruction_indent_ ? computation_indent_ : " ", '}'));
  for (const Attribute attribute : computation.attributes()) {
    text_.Write(speller_.AttributeText(attribute, std::nullopt));
  }
  text_.Write(is_after_blank ? "\n\n" : "\n");
}

}  // namespace internal

absl::StatusOr<std::string> PrintMinimal(const Module& module,
                                         const SourceMap& map,
                                         const MinimalPrintOptions& options) {
  if (!map.IsOf(module))
    return absl::InvalidArgumentError("the source map is of another module");
  if (internal::SourceMapData::Of(map).is_sparse)
    return absl::InvalidArgumentError("the source map is only of comments");
  if (internal::Access::Data(module).is_unescaped) {
    return absl::InvalidArgumentError(
        "the module stands in a string with escapes, and cannot be changed in "
        "place");
  }
  std::string text = internal::MinimalPrinter(module, map, options).Print();
  if (!internal::SuitsSurroundings(module, map.TextOf(map.extent()), text)) {
    return absl::InvalidArgumentError(
        "the module stands among other text, such as in a string, where this "
        "change would not read back");
  }
  return text;
}

}  // namespace hlo
