// The header and the computations.

#include "hlo/printer/internal/module_printer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/batches.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/print_plan.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

constexpr ShortText kPercent("%");

// Whether it is within the limits of PrintOptions::Callees::kBodies.
bool CanPrintBodies(const ModuleData& module) {
  constexpr int kMaxDepth = 64;
  struct Expansion {
    double size = 0;  // It can be exponential.
    int depth = 0;
  };
  std::vector<Expansion> expansions(module.computation_id_limit);
  double total = 0;
  for (const Computation computation : module.computations) {
    Expansion& own = expansions[computation.id()];
    for (const Instruction instruction : computation.instructions()) {
      ++own.size;
      ForEachCallee(instruction, [&](Computation callee) {
        own.size += expansions[callee.id()].size;
        own.depth = std::max(own.depth, expansions[callee.id()].depth + 1);
      });
    }
    if (own.depth > kMaxDepth) return false;
    total += own.size;
  }
  return total <= std::max(0x1p22, 256.0 * module.instruction_id_limit);
}

PrintOptions WithinLimits(PrintOptions options, const ModuleData& module) {
  if (options.print_subcomputation_mode == PrintOptions::Callees::kBodies &&
      !CanPrintBodies(module)) {
    options.print_subcomputation_mode = PrintOptions::Callees::kNames;
  }
  return options;
}

}  // namespace

ModulePrinter::ModulePrinter(const Module* module, const ModuleData& data,
                             const PrintOptions& options, Sink sink)
    : ModulePrinter(std::make_shared<PrintPlan>(module, options),
                    WithinLimits(options, data), sink) {
  if (module != nullptr) MakeCaches(data);
}

ModulePrinter::ModulePrinter(std::shared_ptr<const PrintPlan> plan,
                             const PrintOptions& options, Sink sink)
    : options_(options),
      percent_(options.print_percent ? PaddedText(kPercent) : PaddedText()),
      sink_(sink),
      values_(options_, out_),
      plan_(std::move(plan)) {}

void ModulePrinter::MakeCaches(const ModuleData& data) {
  shape_texts_.resize(4 * data.shapes.size());
  attribute_texts_.resize(data.attribute_records.size());
  constant_texts_.resize(data.attribute_records.size());
}

void ModulePrinter::PrintWhole(const Module& module,
                               const PrintOptions& options, Sink sink) {
  ModulePrinter printer(&module, Access::Data(module), options, sink);
  printer.PrintHeaderLine(module);
  printer.out_ << "\n\n";
  printer.PrintFrameTables();
  const size_t threads = ThreadsFor(module, options.jobs);
  if (threads == 1)
    return printer.PrintComputations(printer.plan_->order.computations());
  printer.Flush();
  printer.PrintOnThreads(module, threads);
}

void ModulePrinter::PrintComputations(
    absl::Span<const Computation> computations) {
  for (const Computation computation : computations) {
    if (Hides(computation)) continue;
    PrintComputation(computation, computation.is_entry() ? "ENTRY " : "");
    out_ << "\n\n";
  }
  Flush();
}

void ModulePrinter::PrintPart(Computation computation,
                              const PrintOptions& options, Sink sink) {
  ModulePrinter printer(nullptr, *Access::Record(computation).module, options,
                        sink);
  printer.PrintComputation(computation);
  printer.Flush();
}

void ModulePrinter::PrintPart(Instruction instruction,
                              const PrintOptions& options, Sink sink) {
  PrintOptions own = options;
  // Then there is no need to measure the module.
  if (!Access::Record(instruction).has_references) {
    own.print_subcomputation_mode = PrintOptions::Callees::kNames;
  }
  ModulePrinter printer(nullptr, *Access::Record(instruction).parent->module,
                        own, sink);
  printer.PrintInstruction(instruction);
  printer.Flush();
}

void ModulePrinter::PrintHeaderLine(const Module& module) {
  PrintIndent();
  out_ << "HloModule ";
  if (options_.print_ids) out_ << SanitizeName(module.name());
  AttributeList written(module.attributes().begin(), module.attributes().end());
  const bool has_layout = module.Has(attr::kEntryComputationLayout);
  const AttributeRecord implied = {
      has_layout             ? ProgramShape()
      : losses_.entry_layout ? XlaEntryLayout(module)
                             : ImpliedEntryLayout(module),
      attr::kEntryComputationLayout, kDefaultRecordId};
  if (!has_layout) written.push_back(Access::Handle(&implied));
  for (const Attribute attribute :
       EffectiveAttributes(written, ModuleSchema())) {
    PrintAttribute(attribute);
  }
}

void ModulePrinter::PrintComputation(Computation computation,
                                     std::string_view keyword) {
  PrintComputationHead(computation, keyword);
  out_ << '\n';
  PrintBody(computation);
  PrintComputationTail(computation);
}

void ModulePrinter::PrintComputationHead(Computation computation,
                                         std::string_view keyword) {
  PrintIndent();
  out_ << keyword;
  if (!is_in_computation_) {
    out_ << percent_;
    if (options_.print_ids) out_ << names_->Of(computation) << ' ';
  }
  if (options_.print_program_shape) PrintSignature(computation);
  out_ << '{';
}

void ModulePrinter::PrintComputationTail(Computation computation) {
  PrintIndent();
  out_ << '}';
  if (!options_.print_ids || computation.attributes().empty()) return;
  for (const Attribute attribute :
       EffectiveAttributes(computation.attributes(), ComputationSchema())) {
    PrintAttribute(attribute);
  }
}

HLO_FLATTEN void ModulePrinter::PrintSignature(Computation computation) {
  out_ << '(';
  out_.Join(computation.parameters(), ", ", [this](Instruction parameter) {
    out_.Append(NameOf(parameter), ": ");
    PrintShape(parameter, /*with_layout=*/false);
  });
  out_ << ") -> ";
  PrintShape(computation.root(), /*with_layout=*/false);
  out_ << ' ';
}

void ModulePrinter::PrintBody(Computation computation) {
  // A part, and a callee that is printed in place, have no schedule.
  const bool is_ordered = !plan_->order.empty() && !is_in_computation_;
  const std::vector<Instruction> post_order = is_ordered || options_.keep_order
                                                  ? std::vector<Instruction>()
                                                  : computation.PostOrder();
  const absl::Span<const Instruction> order =
      is_ordered            ? plan_->order.Of(computation)
      : options_.keep_order ? computation.instructions()
                            : post_order;
  const bool was_in_computation = std::exchange(is_in_computation_, true);
  const Instruction root = computation.root();
  ++options_.indent_amount;
  for (size_t i = 0; i < order.size(); ++i) {
    const Instruction instruction = order[i];
    if (options_.canonicalize_instruction_names) {
      canonical_numbers_[instruction.id()] = static_cast<int64_t>(i);
    }
    PrintIndent();
    if (instruction == root) out_ << "ROOT ";
    PrintInstruction(instruction);
    out_ << '\n';
    FlushIfFull();
  }
  --options_.indent_amount;
  is_in_computation_ = was_in_computation;
}

HLO_ALWAYS_INLINE void ModulePrinter::PrintIndent() {
  for (int32_t i = 0; i < options_.indent_amount; ++i) out_ << "  ";
}

void ModulePrinter::PrintAndCache(std::vector<PaddedText>& cache, size_t index,
                                  absl::FunctionRef<void()> print) {
  constexpr size_t kLongestCached = 1 << 16;
  const size_t start = out_.size();
  print();
  if (index < cache.size() && out_.size() - start <= kLongestCached) {
    cache[index] = arena_.CopyText(out_.text().substr(start));
  }
}

void ModulePrinter::Flush() {
  sink_(out_.text());
  out_.Truncate(0);
}

}  // namespace hlo::internal
