// Prints a module, or a part of one. Its methods are spread over four files,
// as marked below.

#ifndef HLO_PRINTER_INTERNAL_MODULE_PRINTER_H_
#define HLO_PRINTER_INTERNAL_MODULE_PRINTER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/async_plan.h"
#include "hlo/printer/internal/print_plan.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/unique_names.h"
#include "hlo/printer/internal/value_printer.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

class ModulePrinter {
 public:
  using Sink = absl::FunctionRef<void(std::string_view)>;

  // Each prints all that it is given, and flushes.
  static void PrintWhole(const Module& module, const PrintOptions& options,
                         Sink sink);
  static void PrintPart(Computation computation, const PrintOptions& options,
                        Sink sink);
  static void PrintPart(Instruction instruction, const PrintOptions& options,
                        Sink sink);

  // The rest serves as_written/, which puts the parts together itself.

  // For a part, with `module` null: names and frame ids then stay as they are.
  ModulePrinter(const Module* module, const ModuleData& data,
                const PrintOptions& options, Sink sink);

  TextBuffer& out() { return out_; }
  // They must outlive this.
  void set_names(const Renamings* names) { names_ = names; }
  bool Hides(Computation computation) const {
    return plan_->async.Hides(computation);
  }

  // Each leaves its line open, and an attribute starts with its comma.
  void PrintHeaderLine(const Module& module);
  void PrintFrameTables() { plan_->frames.PrintTables(options_, out_); }
  void PrintComputationHead(Computation computation, std::string_view keyword);
  void PrintSignature(Computation computation);
  void PrintComputationTail(Computation computation);
  HLO_OUT_OF_LINE void PrintInstruction(Instruction instruction);
  void PrintAttributeOf(Instruction instruction, Attribute attribute);
  void PrintAttribute(Attribute attribute);
  HLO_OUT_OF_LINE void PrintMetadata(absl::Span<const MetadataEntry> entries);
  HLO_OUT_OF_LINE void Flush();
  void FlushIfFull() {
    if (out_.size() >= flush_size_) Flush();
  }

 private:
  // module_printer.cc
  ModulePrinter(std::shared_ptr<const PrintPlan> plan,
                const PrintOptions& options, Sink sink);
  void MakeCaches(const ModuleData& data);
  // Those that the plan shows, and then flushes.
  void PrintComputations(absl::Span<const Computation> computations);
  HLO_OUT_OF_LINE void PrintComputation(Computation computation,
                                        std::string_view keyword = {});
  void PrintBody(Computation computation);
  void PrintIndent();

  // threaded_printing.cc
  void PrintOnThreads(const Module& module, size_t threads) const;

  // instruction_printer.cc
  HLO_OUT_OF_LINE void PrintUnusualOpcode(Instruction instruction);
  void PrintParentheses(Instruction instruction);
  void PrintOperands(absl::Span<const Instruction> operands);
  void PrintOperand(Instruction operand);
  void PrintShape(Instruction instruction, bool with_layout);
  PaddedText NameOf(Instruction instruction) const {
    return PaddedText(Shortened(names_->Of(instruction)));
  }
  HLO_OUT_OF_LINE void PrintCanonicalName(Instruction instruction);
  // Without what follows a dot, if the options leave out ids.
  std::string_view Shortened(std::string_view name) const {
    return options_.print_ids ? name : name.substr(0, name.find('.'));
  }

  // attribute_printer.cc
  HLO_OUT_OF_LINE void PrintAnnotations(Instruction instruction);
  HLO_OUT_OF_LINE void PrintAnyAnnotations(Instruction instruction);
  void PrintInOrder(Instruction instruction,
                    absl::Span<const Attribute> attributes,
                    absl::Span<const MetadataEntry> metadata,
                    std::optional<Instruction> wrapped);
  HLO_OUT_OF_LINE void PrintWrapped(Instruction start, Instruction wrapped);
  bool PrintsBodies() const {
    return options_.print_subcomputation_mode == PrintOptions::Callees::kBodies;
  }
  bool IsShown(Attribute attribute, const AttributeSchema& schema) const;
  HLO_OUT_OF_LINE void PrintAttributeWithReferences(Attribute attribute);
  HLO_OUT_OF_LINE void PrintReferences(const AttributeValue& value);
  void PrintCallee(Computation callee);
  void PrintRawText(const RawText& raw);
  AsyncPlan::Annotations AnnotationsOf(Instruction instruction) const;

  // Prints `cache[index]`, which `print` fills in the first time. An index past
  // the end is not cached.
  template <typename Print>
  HLO_ALWAYS_INLINE void PrintCached(std::vector<PaddedText>& cache,
                                     size_t index, Print print) {
    if (index < cache.size() && !cache[index].empty()) {
      out_ << cache[index];
    } else {
      PrintAndCache(cache, index, print);
    }
  }
  HLO_OUT_OF_LINE void PrintAndCache(std::vector<PaddedText>& cache,
                                     size_t index,
                                     absl::FunctionRef<void()> print);

  PrintOptions options_;
  const Losses losses_{options_};
  const PaddedText percent_;  // What comes before a name.
  Sink sink_;
  TextBuffer out_;
  ValuePrinter values_;
  const std::shared_ptr<const PrintPlan> plan_;
  const Renamings* names_ = &plan_->names;
  // Small enough to stay in the processor's cache.
  size_t flush_size_ = size_t{64} << 10;
  bool is_in_computation_ = false;
  bool shows_frontend_attributes_ = true;
  absl::flat_hash_map<uint32_t, int64_t> canonical_numbers_;

  // Most shapes and values are shared, so each is formatted once.
  Arena arena_;
  // Four each: with layout or not, and as that of a constant or not.
  std::vector<PaddedText> shape_texts_;
  std::vector<PaddedText> attribute_texts_;
  std::vector<PaddedText> constant_texts_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_MODULE_PRINTER_H_
