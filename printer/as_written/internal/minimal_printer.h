// PrintMinimal(). Its methods are spread over two files, as marked below.

#ifndef HLO_PRINTER_AS_WRITTEN_INTERNAL_MINIMAL_PRINTER_H_
#define HLO_PRINTER_AS_WRITTEN_INTERNAL_MINIMAL_PRINTER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/printer/as_written/as_written.h"
#include "hlo/printer/as_written/internal/changes.h"
#include "hlo/printer/as_written/internal/speller.h"
#include "hlo/printer/as_written/internal/splicer.h"

namespace hlo::internal {

class MinimalPrinter {
 public:
  MinimalPrinter(const Module& module, const SourceMap& map,
                 const MinimalPrintOptions& options);

  std::string Print() &&;

 private:
  using Kind = SourceNode::Kind;
  using Nodes = absl::Span<const SourceNode* const>;

  // minimal_printer.cc: which statements are printed, and where.
  void SubstituteNames();
  void PrintLooseInstructions();
  uint32_t PrintPreamble(std::vector<const SourceNode*>& nodes);
  template <typename Part>
  void PrintList(absl::Span<const Part> parts, Nodes statements,
                 uint32_t start);
  void DropStatement(const SourceNode& statement, SourceRange lines);
  void Imitate(const SourceNode& statement);
  void PrintNew(Instruction instruction);
  void PrintNew(Computation computation);

  // statement_edits.cc: what changes inside one.
  void EditHeader(const SourceNode& node);
  void Edit(Computation computation, const SourceNode& node);
  bool MustRewriteAttributes(Computation computation, const SourceNode& node);
  void Edit(Instruction instruction, const SourceNode& node);
  bool MustRewrite(Instruction instruction, const SourceNode& node) const;
  void EditKeyword(const SourceNode& node, std::string_view keyword, bool holds,
                   bool is_last);
  void EditShape(Instruction instruction, const SourceNode& node);
  void EditOperands(Instruction instruction, const SourceNode& node);
  void EditAttributes(const SourceNode& node,
                      absl::Span<const Attribute> before,
                      absl::Span<const Attribute> after);
  bool IsOutdated(const SourceNode& node) const {
    return options_.modernize && node.is_of_another_dialect();
  }

  const Module& module_;
  const SourceMap& map_;
  const MinimalPrintOptions options_;
  const Changes changes_;
  Speller speller_;
  Splicer text_;
  // Of the nearest statements. Absent where instructions share a line.
  std::optional<std::string_view> instruction_indent_;
  std::string_view computation_indent_;
  // By computation id; filled in on first use.
  std::vector<InstructionRecord*> async_starts_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_AS_WRITTEN_INTERNAL_MINIMAL_PRINTER_H_
