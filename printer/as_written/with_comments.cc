// Comments are printed strictly in their order, each as late as its owner
// allows. So none is lost or repeated, whatever was moved or erased.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/as_written/as_written.h"
#include "hlo/printer/internal/module_printer.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace internal {
namespace {

class CommentedPrinter {
 public:
  CommentedPrinter(const Module& module, const SourceMap& map,
                   ModulePrinter::Sink sink)
      : module_(module),
        map_(map),
        text_(SourceMapData::Of(map).module->parsed_text.text()),
        comments_(map.comments()),
        printer_(&module, Access::Data(module), kAsInText, sink),
        out_(printer_.out()) {}

  void Print() {
    const SourceNode* first =
        map_.nodes().empty() ? nullptr : map_.nodes().data();
    const bool has_header =
        first != nullptr && first->kind() == SourceNode::Kind::kHeader;
    if (has_header) {
      // XLA's recovery table ends in a line break, so nothing stands beside it.
      const uint32_t end = first->range().end;
      PrintAbove(module_.Has(attr::kOriginRecoveryTable)
                     ? PastRestOfLine(text_, end)
                     : end,
                 "");
    } else {
      PrintFileHeading();
    }
    printer_.PrintHeaderLine(module_);
    if (has_header) PrintBeside(*first);
    EndParagraph();
    printer_.PrintFrameTables();
    for (const Computation computation : module_.computations()) {
      if (!printer_.Hides(computation)) Print(computation);
    }
    PrintAbove(std::numeric_limits<uint32_t>::max(), "");
    printer_.Flush();
  }

 private:
  // One that was written inline leaves its comments to its caller.
  void Print(Computation computation) {
    const SourceNode* node = map_.NodeOf(computation);
    const SourceNode* body = node == nullptr || node->parent() != nullptr
                                 ? nullptr
                                 : node->Child(SourceNode::Kind::kBody);
    if (body != nullptr) PrintAbove(body->range().begin, "");
    printer_.PrintComputationHead(computation,
                                  computation.is_entry() ? "ENTRY " : "");
    if (body != nullptr)
      PrintBeside(body->range().begin + 1, body->range().end);
    out_ << '\n';
    may_leave_blank_ = false;
    for (const Instruction instruction : computation.instructions()) {
      Print(instruction, body != nullptr || node == nullptr
                             ? StatementOf(instruction, body)
                             : nullptr);
    }
    if (body != nullptr) PrintAbove(node->range().end, kIndent);
    printer_.PrintComputationTail(computation);
    if (body != nullptr) PrintBeside(*node);
    EndParagraph();
    printer_.Flush();
  }

  // The line of the body that it stands in, perhaps as an operand.
  const SourceNode* StatementOf(Instruction instruction,
                                const SourceNode* body) const {
    const std::optional<SourceRange> range = instruction.source_range();
    const SourceNode* node =
        range && !comments_.empty() ? map_.At(range->begin) : nullptr;
    while (node != nullptr && node->parent() != body) node = node->parent();
    return node != nullptr && node->kind() == SourceNode::Kind::kInstruction
               ? node
               : nullptr;
  }

  void Print(Instruction instruction, const SourceNode* statement) {
    const bool is_own =
        statement != nullptr && statement->instruction() == instruction;
    if (statement != nullptr) {
      PrintAbove(is_own ? statement->range().end : statement->range().begin,
                 kIndent);
    }
    out_ << kIndent;
    if (instruction.is_root()) out_ << "ROOT ";
    printer_.PrintInstruction(instruction);
    if (is_own) PrintBeside(*statement);
    out_ << '\n';
    may_leave_blank_ = true;
    printer_.FlushIfFull();
  }

  // A header is about to be made up. Comments that a blank line parts from the
  // first computation are about the file, and stay at its top.
  void PrintFileHeading() {
    uint32_t end = 0;
    for (const SourceComment& comment : comments_) {
      if (comment.placement != SourceComment::Placement::kBefore ||
          comment.owner != map_.nodes().data())
        break;
      if (BreaksAfter(comment.range.end) > 1) end = comment.range.end;
    }
    PrintAbove(end, "");
  }

  // Each on a line of its own, with the blank lines that stood around it.
  void PrintAbove(uint32_t limit, std::string_view indent) {
    for (; !comments_.empty() && comments_[0].range.begin < limit;
         comments_.remove_prefix(1)) {
      const SourceRange range = comments_[0].range;
      if (may_leave_blank_ && BreaksBefore(range.begin) > 1) out_ << '\n';
      out_ << indent << TextOf(range) << '\n';
      may_leave_blank_ = BreaksAfter(range.end) < 2;
      if (!may_leave_blank_) out_ << '\n';
    }
  }

  void PrintBeside(const SourceNode& node) {
    while (!comments_.empty() && comments_[0].owner == &node &&
           comments_[0].placement == SourceComment::Placement::kAfter) {
      PrintNextBeside();
    }
  }

  // Those that end the line at `offset`.
  void PrintBeside(uint32_t offset, uint32_t limit) {
    limit = std::min(limit, PastRestOfLine(text_, offset));
    while (!comments_.empty() && comments_[0].range.begin < limit)
      PrintNextBeside();
  }

  void PrintNextBeside() {
    out_ << "  " << TextOf(comments_[0].range);
    comments_.remove_prefix(1);
  }

  void EndParagraph() {
    out_ << "\n\n";
    may_leave_blank_ = false;
  }

  std::string_view TextOf(SourceRange range) const {
    const std::string_view text =
        text_.substr(range.begin, range.end - range.begin);
    return text.substr(0, text.find_last_not_of(" \t") + 1);
  }

  // Line breaks in the space on either side of an offset.
  int64_t BreaksBefore(uint32_t offset) const {
    const std::string_view before = text_.substr(0, offset);
    return std::ranges::count(
        before.substr(before.find_last_not_of(kSpaces) + 1), '\n');
  }
  int64_t BreaksAfter(uint32_t offset) const {
    const std::string_view after = text_.substr(offset);
    const size_t size = after.find_first_not_of(kSpaces);
    return size == after.npos ? 0
                              : std::ranges::count(after.substr(0, size), '\n');
  }

  static constexpr std::string_view kIndent = "  ";
  static constexpr std::string_view kSpaces = " \t\r\n";

  const Module& module_;
  const SourceMap& map_;
  const std::string_view text_;
  absl::Span<const SourceComment> comments_;  // Those still to print.
  ModulePrinter printer_;
  TextBuffer& out_;
  // Not at the start of the file or of a body, nor after another blank line.
  bool may_leave_blank_ = false;
};

}  // namespace
}  // namespace internal

void PrintWithComments(const Module& module, const SourceMap& map,
                       absl::FunctionRef<void(std::string_view)> sink) {
  if (!map.IsOf(module)) return Print(module, kAsInText, sink);
  internal::CommentedPrinter(module, map, sink).Print();
}

std::string PrintWithComments(const Module& module, const SourceMap& map) {
  std::string text;
  PrintWithComments(module, map,
                    [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace hlo
