#include "hlo/analysis/find.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/analysis/pattern/internal/matcher.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/printer/printer.h"
#include "hlo/report/report.h"
#include "hlo/shape/shape.h"

namespace hlo {
namespace {

using internal::IsImplied;

// Tries each row of the module's stack frames once, however many share it.
class SourceFilter {
 public:
  SourceFilter(const Module& module, std::string_view source)
      : tables_(module.stack_frame_tables()), file_(source) {
    const size_t colon = source.rfind(':');
    int32_t line = 0;
    if (colon != std::string_view::npos &&
        absl::SimpleAtoi(internal::ToAbsl(source.substr(colon + 1)), &line)) {
      file_ = source.substr(0, colon);
      line_ = line;
    }
    if (file_.starts_with("./")) file_.remove_prefix(2);
  }

  bool Accepts(Instruction instruction) {
    const Instruction blamed = internal::BlamedInstruction(instruction);
    const std::optional<StackFrame> frame = internal::InnermostFrame(blamed);
    return frame &&
           (Matches(*frame) || StackMatches(internal::StackFrameId(blamed)));
  }

 private:
  bool Matches(const StackFrame& frame) const {
    if (!frame.file.ends_with(file_) ||
        frame.line != line_.value_or(frame.line))
      return false;
    const std::string_view before =
        frame.file.substr(0, frame.file.size() - file_.size());
    return before.empty() || before.ends_with('/') || before.ends_with('\\');
  }

  bool StackMatches(int32_t id) {
    std::vector<int32_t> inner;
    bool matches = false;
    while (const auto* row = internal::RowWithId(tables_.stack_frames, id)) {
      const auto [known, is_new] = stacks_.try_emplace(id, false);
      if (is_new) inner.push_back(id);
      const std::optional<StackFrame> frame = internal::Resolved(tables_, *row);
      matches = known->second || (frame && Matches(*frame));
      if (matches || !is_new) break;
      id = row->parent_frame_id;
    }
    for (const int32_t callee : inner) stacks_[callee] = matches;
    return matches;
  }

  const StackFrameTables& tables_;
  std::string_view file_;
  std::optional<int32_t> line_;
  absl::flat_hash_map<int32_t, bool> stacks_;
};

class InstructionFilter {
 public:
  InstructionFilter(const Module& module, const FindOptions& options)
      : options_(options), sources_(module, options.source) {}

  // The cheapest tests come first.
  bool Accepts(Instruction instruction) {
    return (!options_.matrix_products || IsMatrixProduct(instruction)) &&
           AcceptsOpcode(instruction) && AcceptsShape(instruction.shape()) &&
           (options_.source.empty() || sources_.Accepts(instruction)) &&
           (!options_.name || options_.name(instruction.name())) &&
           (!options_.op_name || options_.op_name(instruction.op_name()));
  }

  std::optional<int64_t> BytesOf(const Shape& shape) {
    return bytes_.Of(shape).Exactly();
  }

 private:
  bool AcceptsOpcode(Instruction instruction) {
    if (!options_.opcode) return true;
    const auto [entry, is_new] =
        opcodes_.try_emplace(instruction.opcode_name());
    if (is_new) entry->second = options_.opcode(entry->first);
    if (entry->second) return true;
    const std::optional<Instruction> wrapped = instruction.async_wrapped();
    return wrapped && (options_.opcode(internal::WrittenOpcode(instruction)) ||
                       (instruction.opcode() == Opcode::kAsyncStart &&
                        IsImplied(wrapped->parent()) &&
                        options_.opcode(wrapped->opcode_name())));
  }

  bool AcceptsShape(const Shape& shape) {
    if (!options_.shape && options_.min_bytes <= 0) return true;
    const auto [entry, is_new] = shapes_.try_emplace(shape.identity());
    if (is_new) {
      const std::optional<int64_t> bytes = BytesOf(shape);
      entry->second = (!bytes || *bytes >= options_.min_bytes) &&
                      (!options_.shape || options_.shape(shape.ToString()));
    }
    return entry->second;
  }

  const FindOptions& options_;
  SourceFilter sources_;
  internal::ByteCounter bytes_;
  absl::flat_hash_map<std::string_view, bool> opcodes_;
  absl::flat_hash_map<const void*, bool> shapes_;
};

}  // namespace

std::vector<FoundInstruction> FindInstructions(const Module& module,
                                               const FindOptions& options) {
  InstructionFilter filter(module, options);
  std::optional<internal::PatternMatcher> matcher;
  if (options.pattern) matcher.emplace(*options.pattern);
  std::vector<FoundInstruction> found;
  for (const Computation computation : module.computations()) {
    if (IsImplied(computation)) continue;
    for (const Instruction instruction : computation.instructions()) {
      if (!filter.Accepts(instruction)) continue;
      std::optional<Captures> captures;
      if (matcher) captures = matcher->Match(instruction);
      if (matcher && !captures) continue;
      const std::optional<SourceRange> range = instruction.source_range();
      found.push_back(
          {instruction,
           range ? std::optional(module.source().LineNumberAt(range->begin))
                 : std::nullopt,
           filter.BytesOf(instruction.shape()), std::move(captures)});
    }
  }
  return found;
}

void KeepMatches(const FindOptions& options,
                 std::vector<FoundInstruction>& found) {
  if (found.empty()) return;
  InstructionFilter filter(found[0].instruction.parent().module(), options);
  std::erase_if(found, [&](const FoundInstruction& each) {
    return !filter.Accepts(each.instruction);
  });
}

std::string FoundInstruction::Text() const {
  const Module& module = instruction.parent().module();
  const std::optional<SourceRange> range = instruction.source_range();
  // In a string with escapes, a range ends short of the instruction's text.
  if (range && !internal::Access::Data(module).is_unescaped) {
    const std::string_view written =
        module.source().text().substr(range->begin, range->end - range->begin);
    // The other commands know it by a name that StableHLO's text lacks.
    if (internal::Access::Data(module).is_translated)
      return internal::Cat(written, "  // ", instruction.name());
    if (written.find('\n') == std::string_view::npos)
      return std::string(written);
  }
  return Print(instruction);
}

std::string FoundInstruction::ToString() const {
  return internal::Cat(instruction.parent().module().source().name(), ":",
                       line.value_or(0), ": ", Text());
}

std::string FoundInstruction::ToJson() const {
  const Module& module = instruction.parent().module();
  Record fields = {{"file", module.source().name()},
                   {"line", line},
                   {"module", module.name()},
                   {"computation", instruction.parent().name()},
                   {"name", instruction.name()},
                   {"opcode", instruction.opcode_name()},
                   {"shape", instruction.shape().ToString()},
                   {"bytes", bytes},
                   {"op_name", instruction.op_name()},
                   {"source", internal::BlamedLine(instruction)},
                   {"text", Text()}};
  if (captures) {
    Record names;
    for (const auto& [name, captured] : *captures)
      names.emplace_back(name, captured.name());
    fields.emplace_back("captures", std::move(names));
  }
  return Value(std::move(fields)).ToJson();
}

}  // namespace hlo
