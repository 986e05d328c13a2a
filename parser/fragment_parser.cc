// Reads less than a module: instructions with no computation around them, as a
// profiler shows them, and what is left of a module that was cut short.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/names.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"

namespace hlo::internal {
namespace {

struct LooseInstruction {
  std::string_view text;
  std::string_view name;
  // All the names in its brackets, among which are its operands.
  std::vector<std::string_view> mentions;
};

bool AtNamelessInstruction(Lexer lexer) {
  const char* end_of_previous = lexer.previous_end();
  return AtShape(lexer) &&
         std::find(end_of_previous, lexer.cursor(), '\n') != lexer.cursor();
}

LooseInstruction ScanLooseInstruction(
    Lexer& lexer, absl::FunctionRef<bool(Lexer)> at_instruction) {
  const char* start = lexer.cursor();
  lexer.TryConsumeWord("ROOT");
  LooseInstruction instruction = {.name = lexer.PeekName()};
  int64_t depth = 0;
  // An instruction with no name starts with its shape, after no `=`.
  bool follows_equals = false;
  do {
    if (depth > 0 && !lexer.PeekName().empty()) {
      instruction.mentions.push_back(lexer.PeekName());
    }
    const Token token = lexer.Next();
    if (token.Is("(") || token.Is("{")) ++depth;
    if (token.Is(")") || token.Is("}")) --depth;
    follows_equals = token.Is("=");
  } while (!lexer.AtEnd() &&
           (depth > 0 || !(at_instruction(lexer) ||
                           (!follows_equals && AtNamelessInstruction(lexer)))));
  instruction.text = lexer.TextFrom(start);
  return instruction;
}

// What is scanned as one instruction may hold more: a module that follows it,
// or all that follows a bracket which is never closed.
const char* EndOrOtherHlo(std::string_view text) {
  const Landmark other =
      FindFirstLandmark(text.substr(std::min(text.find('\n'), text.size())));
  return other.kind == Landmark::Kind::kNone ? Lexer::EndOf(text)
                                             : other.text.data();
}

// A report sorts by size or time, and may list an instruction twice. This gives
// the text of each once, after its operands.
std::vector<std::string_view> InOrderOfUse(std::vector<LooseInstruction> all) {
  absl::flat_hash_map<std::string_view, size_t> index_of;
  absl::flat_hash_set<std::string_view> texts;
  std::vector<bool> is_seen(all.size());
  for (size_t i = 0; i < all.size(); ++i) {
    index_of.emplace(all[i].name, i);
    is_seen[i] = !texts.insert(all[i].text).second;
    std::ranges::reverse(all[i].mentions);
  }
  std::vector<std::string_view> order;
  std::vector<size_t> stack;
  const auto visit = [&](size_t i) {
    if (!is_seen[i]) stack.push_back(i);
    is_seen[i] = true;
  };
  for (size_t i = 0; i < all.size(); ++i) {
    for (visit(i); !stack.empty();) {
      LooseInstruction& top = all[stack.back()];
      if (top.mentions.empty()) {
        order.push_back(top.text);
        stack.pop_back();
        continue;
      }
      const auto operand = index_of.find(top.mentions.back());
      top.mentions.pop_back();
      if (operand != index_of.end()) visit(operand->second);
    }
  }
  return order;
}

}  // namespace

std::unique_ptr<ModuleData> ModuleParser::ReadLoneInstruction() {
  OpenLoneEntry();
  if (ReadInstruction() && !reader_.AtEnd()) {
    reader_.Fail(DiagnosticCode::kSyntax, reader_.Peek().text,
                 "expected one instruction alone; several must be inside a "
                 "computation, such as 'ENTRY main { ... }'");
  }
  CloseScope();
  return Finish();
}

std::unique_ptr<ModuleData> ModuleParser::ReadLooseInstructions(
    bool is_from_report) {
  std::vector<LooseInstruction> all;
  for (Lexer lexer = reader_; !lexer.AtEnd();) {
    all.push_back(ScanLooseInstruction(lexer, AtInstruction));
  }
  OpenLoneEntry();
  may_span_programs_ = is_from_report;
  for (const std::string_view text : InOrderOfUse(std::move(all))) {
    if (reader_.has_given_up()) break;
    reader_.AdvanceTo(text.data());
    if ((TryReadAsValue(text) || ReadInstruction()) &&
        reader_.cursor() < Lexer::EndOf(text)) {
      reader_.Expected("a ',' and an attribute, or another instruction");
    }
  }
  CloseScope();
  return Finish();
}

// Whether, in the list of operands that comes next, one has no shape and is not
// defined, or is only `...`.
bool ModuleParser::HasUnknownInput() const {
  Lexer lexer = reader_;
  int64_t depth = 0;
  do {
    const Token token = lexer.Next();
    if (token.Is("(") || token.Is("{") || token.Is("[")) ++depth;
    if (token.Is(")") || token.Is("}") || token.Is("]")) --depth;
    if (depth != 1 || !(token.Is("(") || token.Is(","))) continue;
    Lexer operand = lexer;
    if (operand.At("...") || operand.At("…")) return true;
    const std::string_view name = operand.PeekName();
    if (name.empty()) continue;
    operand.Consume(name);
    if ((operand.At(',') || operand.At(')') || operand.At('#')) &&
        scope_->names.Find(Spelling(name)) == nullptr)
      return true;
  } while (depth > 0 && !lexer.AtEnd());
  return false;
}

// Today's dumps print no shapes of operands, so a line that is copied from one
// may have inputs of which nothing is known. `text` is at the cursor.
bool ModuleParser::TryReadAsValue(std::string_view text) {
  std::string_view name;
  const ShapeRecord* shape = nullptr;
  const bool is_value = reader_.Try([&] {
    reader_.TryConsumeWord("ROOT");
    name = reader_.PeekName();
    if (name.empty() || IsReservedName(name)) return false;
    reader_.Consume(name);
    if (!reader_.TryConsume('=') || !AtShape(reader_)) return false;
    shape = shapes_.Read(reader_);
    const std::string_view opcode = reader_.PeekWord();
    if (shape == nullptr || opcode.empty() || opcode == "constant")
      return false;
    reader_.Consume(opcode);
    return reader_.At('(') && HasUnknownInput();
  });
  if (!is_value) {
    reader_.AdvanceTo(text.data());
    return false;
  }
  reader_.Warn(DiagnosticCode::kIgnoredText, name,
               "this instruction is read as a parameter, since one of its "
               "operands is not in the text and has no shape");
  AddParameter(PaddedText(name), shape);
  module_->lacks_instructions = true;
  reader_.AdvanceTo(EndOrOtherHlo(text));
  return true;
}

std::unique_ptr<ModuleData> ModuleParser::ReadCutModule(const CutModule& cut) {
  lacks_callees_ = cut.lacks_callees;
  lacks_parameters_ = cut.lacks_end;
  // With no header it gets the name under which such a module reads back.
  if (cut.lacks_callees) module_->name = kLoneName;
  std::unique_ptr<ModuleData> module = ReadModule();
  if (module == nullptr || !cut.lacks_end) return module;
  module->lacks_instructions = true;
  std::erase_if(module->attributes, [&](Attribute attribute) {
    if (!DescribesEntry(attribute.id())) return false;
    reader_.Warn(
        DiagnosticCode::kUnexpectedEnd,
        reader_.text().substr(module->range.begin, kHeaderKeyword.size()),
        "what the header says of the entry's parameters and result is left "
        "out");
    return true;
  });
  return module;
}

void ModuleParser::OpenLoneEntry() {
  module_->name = kLoneName;
  module_->is_lone_instruction = true;
  module_->attributes = {module_->AddAttribute(attr::kIsScheduled, true)};
  ComputationRecord* entry = module_->entry = module_->NewComputation();
  entry->name = kLoneName;
  OpenScope(entry);
  scope_->invents_parameters = true;
  lacks_parameters_ = !reader_.strict();
}

// A profiler shows the name of a callee and not its body, and so does the
// module that is printed for such an instruction.
std::string_view ModuleParser::FindLostCallee() {
  if (reader_.strict() || (module_->name != kLoneName && !lacks_callees_))
    return {};
  Lexer lexer = reader_;
  const bool is_list = lexer.TryConsume('{');
  do {
    const std::string_view name = lexer.PeekName();
    if (name.empty() || (is_list && AtInstruction(lexer))) break;
    if (computations_.Find(Spelling(name)) == nullptr) return name;
    lexer.Consume(name);
  } while (is_list && lexer.TryConsume(','));
  return {};
}

// A profiler also shows an update or a done without its start.
bool ModuleParser::HasLostStart(const InstructionDraft& draft) const {
  return module_->name == kLoneName && !reader_.strict() &&
         (draft.opcode == Opcode::kAsyncUpdate ||
          draft.opcode == Opcode::kAsyncDone) &&
         !draft.operands.empty() &&
         draft.operands[0].opcode() == Opcode::kParameter;
}

// Returns whether the computation that is ending is the last, which alone is
// not whole.
bool ModuleParser::AtEndOfFragment() const {
  Lexer after = reader_;
  after.TryConsume('}');
  return scope_->invents_parameters || after.AtEnd() ||
         after.PeekWord() == kHeaderKeyword;
}

// A parameter keeps the number that was written, unless that would leave a gap.
// The others take those that are free.
void ModuleParser::CloseGapsInParameters() {
  auto& parameters = scope_->parameters;
  std::vector<bool> is_taken(parameters.size());
  std::vector<size_t> movers;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const auto [number, parameter] = parameters[i];
    if (parameter.source_range() && number < std::ssize(parameters) &&
        !is_taken[number]) {
      is_taken[number] = true;
    } else {
      movers.push_back(i);
    }
  }
  int64_t free = 0;
  for (const size_t i : movers) {
    while (is_taken[free]) ++free;
    InstructionRecord& record = Access::Record(parameters[i].second);
    if (record.range.end != 0) {
      reader_.Warn(DiagnosticCode::kIgnoredText,
                   reader_.text().substr(record.range.begin,
                                         record.range.end - record.range.begin),
                   "other parameters are missing, so those that are here are "
                   "numbered anew");
    }
    std::vector<Attribute> attributes(record.attributes().begin(),
                                      record.attributes().end());
    attributes[0] = ParameterNumber(parameters[i].first = free++);
    record.SetAttributes(attributes, module_->arena);
  }
}

}  // namespace hlo::internal
