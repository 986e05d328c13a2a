// The module itself: its text, its edges and where each part came from.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/calls.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/operation_family.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/internal/written_opcode.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"
#include "hlo/ir/sharding.h"
#include "hlo/printer/internal/module_printer.h"
#include "hlo/printer/internal/unique_names.h"
#include "hlo/printer/printer.h"
#include "hlo/report/amount.h"

namespace hlo::internal {
namespace {

// The module's own order, names and frame ids, and a line for each instruction.
// The page puts in the shapes and operands, so that the rest repeats.
constexpr PrintOptions kListingStyle = {
    .keep_order = true,
    .print_result_shape = false,
    .print_operand_names = false,
    .syntax_sugar_async_ops = false,
    .print_operand_index_annotation_interval = 0,
    .keep_frame_ids = true};

void IgnoreText(std::string_view) {}

bool IsHugeConstant(Instruction instruction) {
  constexpr int64_t kMostElements = 1 << 16;
  return instruction.opcode() == Opcode::kConstant &&
         ElementsIn(instruction.shape()) > kMostElements;
}

// A line for each fact.
std::string ShardingText(Instruction instruction, bool is_partitioned) {
  Facts facts;
  ExplainSharding(instruction, facts, is_partitioned);
  std::string text;
  for (const Fact& fact : facts)
    Append(&text, text.empty() ? "" : "\n", fact.text);
  return text;
}

// In its file, or 0.
template <typename Part>
uint32_t LineInFile(Part part, const Module& module) {
  const std::optional<SourceRange> range = part.source_range();
  return range ? module.source().LineNumberAt(range->begin) : 0;
}

}  // namespace

// Pieces of the module's text, each good until the next is asked for.
class PageData::Text {
 public:
  explicit Text(const Module& module)
      : module_(module),
        printer_(&module, Access::Data(module), kListingStyle, IgnoreText) {
    printer_.set_names(&no_renamings_);
  }

  std::string_view Header() {
    Cleared().PrintHeaderLine(module_);
    return printer_.out().text();
  }
  std::string_view FrameTables() {
    Cleared().PrintFrameTables();
    return printer_.out().text();
  }
  std::string_view Head(Computation computation) {
    Cleared().PrintComputationHead(computation,
                                   computation.is_entry() ? "ENTRY " : "");
    return printer_.out().text();
  }
  std::string_view Tail(Computation computation) {
    Cleared().PrintComputationTail(computation);
    return printer_.out().text();
  }

  // What follows the last operand, or else the opening parenthesis.
  std::string_view Tail(Instruction instruction) {
    if (IsHugeConstant(instruction)) {
      PrintOptions eliding = kListingStyle;
      eliding.print_large_constants = false;
      Cleared().out() << Print(instruction, eliding);
    } else {
      Cleared().PrintInstruction(instruction);
    }
    const std::string_view line = printer_.out().text();
    const size_t open = line.find('(', instruction.name().size());
    return line.substr(instruction.operands().empty() ? open + 1
                                                      : line.find(')', open));
  }

 private:
  ModulePrinter& Cleared() {
    printer_.out().Truncate(0);
    return printer_;
  }

  const Module& module_;
  const Renamings no_renamings_;
  ModulePrinter printer_;
};

void PageData::WriteListing() {
  Text text(module_);
  json_.Key("header").String(text.Header());
  json_.Key("frame_tables").String(text.FrameTables());
  json_.Key("entry").Int(IndexOf(module_.entry()));
  WriteComputations(text);
  WriteInstructions(text);
  WriteEdges();
  WriteArguments();
  WriteFrames();
  WriteShardings();
}

void PageData::WriteComputations(Text& text) {
  const CallContexts contexts = TraceCalls(module_);
  WriteObjects("computations", module_.computations(),
               [&](Computation computation) {
                 const Amount runs = contexts.of[computation.id()].executions;
                 json_.Key("name").String(computation.name());
                 json_.Key("head").String(text.Head(computation));
                 json_.Key("tail").String(text.Tail(computation));
                 json_.Key("line").Int(LineInFile(computation, module_));
                 json_.Key("first").Int(IndexOf(computation.instructions()[0]));
                 json_.Key("size").Unsigned(computation.instructions().size());
                 json_.Key("root").Int(IndexOf(computation.root()));
                 json_.Key("runs").Raw(runs.value().ToString());
                 json_.Key("knows_runs").Bool(!runs.is_lower_bound());
               });
  WriteObjects("loops", contexts.loops, [&](const auto& loop) {
    json_.Key("instruction").Int(IndexOf(loop.instruction));
    json_.Key("trips").Int(loop.trip_count.value_or(-1));
  });
}

void PageData::WriteInstructions(Text& text) {
  json_.Key("instructions").BeginObject().Key("name").BeginArray();
  for (const Instruction each : instructions_) json_.String(each.name());
  json_.EndArray();
  const auto write = [&](std::string_view key,
                         absl::FunctionRef<int64_t(Instruction)> cell) {
    WriteColumn(key, instructions_, cell);
  };
  write("opcode", [&](Instruction i) { return IndexOf(i.opcode_name()); });
  write("operation", [&](Instruction i) { return IndexOf(WrittenOpcode(i)); });
  write("family", [](Instruction i) { return static_cast<int>(FamilyOf(i)); });
  write("shape", [&](Instruction i) { return IndexOf(i.shape()); });
  write("tail", [&](Instruction i) { return IndexOf(text.Tail(i)); });
  write("op_name", [&](Instruction i) { return IndexOf(i.op_name()); });
  write("to_blamed", [&](Instruction i) {
    return IndexOf(i) - IndexOf(BlamedInstruction(i));
  });
  write("line_offset",
        [&](Instruction i) { return LineInFile(i, module_) - IndexOf(i); });
  json_.EndObject();
}

void PageData::WriteEdges() {
  std::vector<int64_t> targets;
  const auto write = [&](std::string_view key,
                         absl::FunctionRef<void(Instruction)> add_targets) {
    targets.clear();
    json_.Key(key).BeginObject();
    WriteColumn("counts", instructions_, [&](Instruction instruction) {
      const size_t before = targets.size();
      add_targets(instruction);
      return targets.size() - before;
    });
    json_.Key("targets").IntArray(targets).EndObject();
  };
  write("operands", [&](Instruction user) {
    for (const Instruction operand : user.operands())
      targets.push_back(IndexOf(user) - IndexOf(operand));
  });
  write("predecessors", [&](Instruction user) {
    ForEachReferencedInstruction(user, [&](Instruction named) {
      targets.push_back(IndexOf(user) - IndexOf(named));
    });
  });
  write("callees", [&](Instruction caller) {
    ForEachCallee(caller, [&](Computation callee) {
      targets.push_back(IndexOf(callee));
    });
  });
}

// For each callee of each caller, this is the position of the operand that its
// first parameter takes, or -1 if it takes none whole.
void PageData::WriteArguments() {
  json_.Key("first_arguments").BeginArray();
  for (const Instruction caller : instructions_) {
    const CalleeRole role = CalleeRoleOf(caller.opcode());
    const bool passes_operands =
        role != CalleeRole::kPerElement && role != CalleeRole::kOpaque;
    size_t position = 0;
    ForEachCallee(caller, [&](Computation) {
      const auto arguments = ArgumentsOf(caller, position++);
      json_.Int(passes_operands && !arguments.empty()
                    ? arguments.data() - caller.operands().data()
                    : -1);
    });
  }
  json_.EndArray();
}

// The module's table, and then the lines that metadata names by itself.
void PageData::WriteFrames() {
  const StackFrameTables& tables = module_.stack_frame_tables();
  std::vector<std::pair<StackFrame, int64_t>> frames;
  for (const StackFrameTables::Frame& row : tables.stack_frames) {
    frames.emplace_back(Resolved(tables, row).value_or(StackFrame()),
                        row.parent_frame_id - int64_t{1});
  }
  absl::flat_hash_map<std::pair<std::string_view, int32_t>, int64_t> lone;
  WriteColumn("innermost_frames", instructions_, [&](Instruction i) -> int64_t {
    const std::optional<StackFrame> frame = InnermostFrame(i);
    if (!frame) return -1;
    const auto* row = RowWithId(tables.stack_frames, StackFrameId(i));
    if (row != nullptr && Resolved(tables, *row)) return StackFrameId(i) - 1;
    const auto [index, is_new] =
        lone.try_emplace({frame->file, frame->line}, frames.size());
    if (is_new) frames.emplace_back(*frame, -1);
    return index->second;
  });
  WriteObjects("frames", frames, [&](const auto& row) {
    const auto& [frame, parent] = row;
    const bool has_parent =
        parent >= 0 && parent < std::ssize(tables.stack_frames);
    json_.Key("file").Int(IndexOf(frame.file)).Key("line").Int(frame.line);
    json_.Key("function").Int(IndexOf(frame.function));
    json_.Key("parent").Int(has_parent ? parent : -1);
  });
}

void PageData::WriteShardings() {
  const bool is_partitioned = IsPartitioned(module_);
  absl::flat_hash_map<std::pair<const Sharding*, const void*>, int64_t> known;
  WriteColumn("shardings", instructions_, [&](Instruction i) -> int64_t {
    const Sharding* sharding = i.Get(attr::kSharding);
    if (sharding == nullptr) return -1;
    const auto [index, is_new] =
        known.try_emplace({sharding, i.shape().identity()});
    if (is_new) index->second = IndexOf(ShardingText(i, is_partitioned));
    return index->second;
  });
}

}  // namespace hlo::internal
