// module      ::= ['HloModule' name attributes tables] computation+
// computation ::= ['ENTRY'] name [signature] body attributes
// signature   ::= '(' [name ':' shape {',' ...}] ')' '->' shape
// body        ::= '{' instruction+ '}'
// callee      ::= name | body

#include "hlo/parser/internal/module_parser.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// Estimates how often `c` is in `text`, from evenly spaced samples.
size_t EstimateCount(std::string_view text, char c) {
  constexpr size_t kSampleSize = 512;
  constexpr size_t kSampleCount = 64;
  const size_t stride = std::max(kSampleSize, text.size() / kSampleCount);
  size_t count = 0;
  for (size_t at = 0; at < text.size(); at += stride) {
    const std::string_view sample = text.substr(at, kSampleSize);
    for (size_t i = 0; (i = sample.find(c, i) + 1) != 0;) ++count;
  }
  return count * stride / kSampleSize;
}

// Returns whether `ENTRY` comes before the next separator.
bool HasEntryAhead(Lexer lexer) {
  while (!lexer.AtEnd() && !lexer.Next().Is("ENTRY")) {
    const std::string_view gap(lexer.previous_end(), lexer.cursor());
    if (lexer.AtEnd() || gap.find(kModuleSeparator) != std::string_view::npos) {
      return false;
    }
  }
  return !lexer.AtEnd();
}

}  // namespace

ModuleParser::ModuleParser(Reader& reader, const Source& text)
    : reader_(reader),
      recorder_(reader.recorder()),
      errors_before_(reader.error_count()),
      is_first_in_text_(reader.previous_end() == reader.text().data()),
      module_(std::make_unique<ModuleData>()),
      builder_(*module_),
      shapes_(*module_) {
  module_->source = reader.source();
  module_->parsed_text = text;
  reader_.set_shape_cache(&shapes_);
}

ModuleParser::~ModuleParser() { reader_.set_shape_cache(nullptr); }

// Sets memory aside for what `text` will hold.
void ModuleParser::Expect(std::string_view text) {
  constexpr size_t kShortestLine = 32;
  constexpr size_t kBytesOfLine = 72;
  constexpr size_t kBytesOfEquals = 10;  // An attribute, or metadata.
  constexpr size_t kMostReserved = 1 << 18;
  const size_t lines =
      std::min(EstimateCount(text, '\n'), text.size() / kShortestLine);
  const size_t equals = std::min(EstimateCount(text, '='), 8 * lines);
  module_->arena.Expect(lines * kBytesOfLine + equals * kBytesOfEquals);
  if (recorder_ != nullptr) recorder_->Reserve(lines);
  Scope& outermost = scopes_.emplace_back();
  outermost.names.Reserve(std::min(lines, kMostReserved));
  outermost.instructions.reserve(std::min(lines, kMostReserved));
}

std::unique_ptr<ModuleData> ModuleParser::ReadModule() {
  if (!ReadHeader()) SkipToComputation();
  const std::vector<std::string_view> chunks = PlanChunks();
  // Later modules in the file would each expect all that is left.
  if (is_first_in_text_) {
    module_->arena.Use(TakeSpareBytes(module_->parsed_text));
    Expect(chunks[0]);
  }
  chunks.size() == 1 ? ReadComputationsBefore(reader_.end())
                     : ReadChunks(chunks);
  return Finish();
}

// Reads at least one computation, even if the cursor is at `end` already.
void ModuleParser::ReadComputationsBefore(const char* end) {
  do {
    ReadTopLevelComputation();
  } while (reader_.cursor() < end && !AtEndOfModule());
}

bool ModuleParser::AtEndOfModule() const {
  return reader_.AtEnd() || reader_.has_given_up() || AtNextModule();
}

std::unique_ptr<ModuleData> ModuleParser::Finish() {
  if (module_->computations.empty()) {
    if (recorder_ != nullptr) recorder_->Finish(nullptr);
    return nullptr;
  }
  if (module_->entry == nullptr || module_->entry->root == nullptr) {
    module_->entry = &Access::Record(module_->computations.back());
  }
  if (module_->name.empty()) {
    module_->name =
        module_->arena.CopyText(Cat("module_", module_->entry->name));
  }
  module_->is_damaged = reader_.error_count() != errors_before_;
  for (const Computation moved :
       builder_.SpreadThreads(module_->computations)) {
    reader_.Warn(kIgnoredText, moved.name(),
                 Cat("this runs on the thread of its async-start, ",
                     Quoted(moved.execution_thread()),
                     ", which replaces the one written"));
  }
  if (recorder_ != nullptr) recorder_->Finish(module_.get());
  return std::move(module_);
}

// The colon after a name was required in 2017, and XLA still takes it.
bool ModuleParser::ReadDefinedName(std::string_view& name,
                                   std::string_view what) {
  name = reader_.PeekName();
  if (name.empty()) return reader_.Expected(what);
  const char* end = Lexer::EndOf(name);
  reader_.AdvanceTo(*end == ':' ? end + 1 : end);
  return true;
}

bool ModuleParser::ReadHeader() {
  const char* start = reader_.cursor();
  if (!reader_.TryConsumeWord("HloModule")) return true;
  InstructionDraft header;
  header.schema = &ModuleSchema();
  const size_t node = OpenNode(NodeKind::kHeader, start);
  const bool has_name = ReadDefinedName(module_->name, "the module's name");
  if (has_name) Record(NodeKind::kDefinition, module_->name);
  const bool succeeded = has_name && ReadAttributes(header);
  CloseNode(node);
  module_->range = reader_.RangeOf(reader_.TextFrom(start));
  module_->attributes.assign(header.attributes.begin(),
                             header.attributes.end());
  const char* tables = reader_.cursor();
  if (!succeeded || !Read(reader_, module_->stack_frame_tables)) return false;
  if (reader_.cursor() != tables)
    Record(NodeKind::kFrameTables, reader_.TextFrom(tables));
  return true;
}

// A separator alone starts a module only where XLA would refuse to go on.
bool ModuleParser::AtNextModule() const {
  if (reader_.At('H') && reader_.PeekWord() == "HloModule") return true;
  if (entry_keyword_.empty() || reader_.strict()) return false;
  const std::string_view gap(reader_.previous_end(), reader_.cursor());
  return gap.find(kModuleSeparator) != std::string_view::npos &&
         HasEntryAhead(reader_);
}

void ModuleParser::ReadTopLevelComputation() {
  reader_.MarkTopLevel();
  const char* start = reader_.cursor();
  const size_t errors = reader_.error_count();
  ComputationRecord* computation = module_->NewComputation();
  const size_t node = OpenNode(NodeKind::kComputation, start);
  if (reader_.TryConsumeWord("ENTRY")) {
    Record(NodeKind::kKeyword, reader_.TextFrom(start));
    if (!entry_keyword_.empty()) {
      reader_.Fail(kRedefinition, reader_.TextFrom(start),
                   "a module has only one ENTRY");
      reader_.Note(entry_keyword_, "the first is here");
    }
    entry_keyword_ = reader_.TextFrom(start);
    module_->entry = computation;
  }
  const ShapeRecord* result = nullptr;
  std::string_view result_text;
  const bool has_name = ReadDefinedName(computation->name, "a computation");
  if (has_name) Record(NodeKind::kDefinition, computation->name);
  const bool has_head =
      has_name && (!reader_.At('(') || ReadSignature(result, result_text)) &&
      (reader_.At('{') || reader_.Expect('{', "to begin the computation"));
  computation->range = reader_.RangeOf(computation->name);
  computation->is_damaged = reader_.error_count() != errors;
  InstructionDraft tail;
  tail.schema = &ComputationSchema();
  if (!(has_head || SkipToBody()) || !ReadBody(computation) ||
      !ReadAttributes(tail)) {
    if (reader_.cursor() == start) reader_.Next();
    SkipToComputation();
  }
  CloseNode(node, computation);
  computation->attributes = module_->arena.Copy<Attribute>(tail.attributes);
  if (result != nullptr) CheckResult(*computation, result->shape, result_text);
  DefineComputation(computation->name, computation);
}

// Only the result is checked, as in XLA: the printer makes signatures anew.
bool ModuleParser::ReadSignature(const ShapeRecord*& result,
                                 std::string_view& text) {
  const auto read_shape = [&] {
    const char* start = reader_.cursor();
    const ShapeRecord* shape = shapes_.Read(reader_);
    text = reader_.TextFrom(start);
    if (shape != nullptr) Record(NodeKind::kShape, text, shape);
    return shape;
  };
  const auto read_parameter = [&] {
    if (recorder_ == nullptr && TrySkipUsualParameter()) return true;
    std::string_view name;
    if (!ReadDefinedName(name, "a parameter's name")) return false;
    Record(NodeKind::kLabel, name);
    return read_shape() != nullptr;
  };
  const size_t node = OpenNode(NodeKind::kSignature, reader_.cursor());
  if (reader_.ReadList('(', ')', read_parameter) &&
      reader_.Expect("->", "and the result's shape")) {
    result = read_shape();
  }
  CloseNode(node);
  return result != nullptr;
}

void ModuleParser::CheckResult(const ComputationRecord& computation,
                               const Shape& declared, std::string_view text) {
  if (computation.is_damaged || computation.root == nullptr) return;
  const InstructionRecord& root = *computation.root;
  if (HasUnknownShape(root) || Compatible(declared, root.shape->shape)) return;
  reader_.WithFix(
      reader_.Fail(kWrittenShapeMismatch, text,
                   Cat(Quoted(computation.name), " says that it returns ",
                       declared.ToStringWithoutLayout(), ", but its root is ",
                       ShapeInMessage(root.shape->shape))),
      text, ShapeInPlaceOf(text, root.shape->shape));
  reader_.Note(root.range, "the root is here");
}

void ModuleParser::DefineComputation(std::string_view name,
                                     ComputationRecord* computation) {
  if (name.empty()) return;
  if (ComputationRecord** first =
          computations_.Insert(Spelling(name), computation)) {
    reader_.Fail(kRedefinition, name,
                 Cat("there is already a computation ", Quoted(name)));
    reader_.Note((*first)->range, "first defined here");
  }
}

bool ModuleParser::ReadBody(ComputationRecord* computation) {
  const size_t errors = reader_.error_count();
  const size_t node = OpenNode(NodeKind::kBody, reader_.cursor());
  reader_.TryConsume('{');
  OpenScope(computation);
  Recorder* const recorder = recorder_;
  bool goes_on = true;
  do {
    const char* start = reader_.cursor();
    if (recorder != nullptr && depth_ == 1)
      recorder_ = recorder->Wants(start) ? recorder : nullptr;
    if (!ReadInstruction()) goes_on = SkipToNextInstruction(start);
  } while (goes_on && !reader_.At('}'));
  recorder_ = recorder;
  computation->is_damaged |= reader_.error_count() != errors;
  CloseScope();
  const bool is_closed = goes_on && reader_.TryConsume('}');
  CloseNode(node);
  return is_closed;
}

void ModuleParser::OpenScope(ComputationRecord* computation) {
  if (depth_ == scopes_.size()) scopes_.emplace_back();
  scope_ = &scopes_[depth_++];
  scope_->computation = computation;
  reader_.set_subject({&computation->name, &scope_->draft.name});
}

void ModuleParser::CloseScope() {
  ComputationRecord& computation = *scope_->computation;
  if (lacks_parameters_ && depth_ == 1 && AtEndOfFragment())
    CloseGapsInParameters();
  if (scope_->instructions.empty()) {
    computation.is_damaged = true;
  } else if (!builder_.Close(*scope_) &&
             !std::exchange(computation.is_damaged, true)) {
    const Fault& fault = builder_.fault();
    const SourceRange range = Access::Record(*fault.other).range;
    scope_->draft.name = PaddedText(fault.other->name());
    reader_.Fail(fault.code,
                 reader_.text().substr(range.begin, range.end - range.begin),
                 fault.message);
    const auto number =
        static_cast<size_t>(*fault.other->Get(attr::kParameterNumber));
    const auto parameters = computation.parameters.span();
    if (number + 1 < parameters.size() &&
        parameters[number + 1] == *fault.other) {
      reader_.Note(Access::Record(parameters[number]).range, "it is here");
    }
  }
  scope_->names.Clear();
  scope_->root_keyword = {};
  scope_ = --depth_ == 0 ? nullptr : &scopes_[depth_ - 1];
  reader_.set_subject({});
  if (scope_ != nullptr)
    reader_.set_subject({&scope_->computation->name, &scope_->draft.name});
}

// Leaves `callee` absent, and the caller damaged, if it has errors.
bool ModuleParser::ReadCallee(InstructionDraft& caller,
                              std::optional<Computation>& callee) {
  if (reader_.At('{')) {
    if (!ReadInlineComputation(callee)) return false;
    caller.is_damaged |= !callee;
    return true;
  }
  const std::string_view name = reader_.PeekName();
  if (name.empty()) return reader_.Expected("a computation's name");
  reader_.Consume(name);
  if (ComputationRecord** found = computations_.Find(Spelling(name))) {
    Record(NodeKind::kUse, name, *found);
    if ((*found)->root != nullptr) callee = Access::Handle(*found);
    caller.is_damaged |= !callee;
    return true;
  }
  if (const std::optional<Computation> borrowed = BorrowCallee(name, caller)) {
    callee = borrowed;
    return true;
  }
  caller.is_damaged = true;
  if (has_skipped_text_) return true;
  Suggestion suggestion(name);
  if (WorthSuggesting()) {
    for (const auto& entry : computations_.entries()) {
      suggestion.Consider(entry.key());
    }
  }
  reader_.WithFix(
      reader_.Fail(kUndefinedName, name,
                   Cat("no computation ", Quoted(name),
                       " is defined before this", suggestion.ToClause())),
      suggestion);
  return true;
}

bool ModuleParser::ReadInlineComputation(std::optional<Computation>& callee) {
  Lexer ahead = reader_;
  ahead.TryConsume('{');
  if (const std::string_view name = ahead.PeekName(); !name.empty()) {
    ahead.Consume(name);
    if (ahead.At('}') || ahead.At(',')) {
      return reader_.Fail(kSyntax, name,
                          "expected one callee, written without braces");
    }
  }
  ComputationRecord* computation = module_->NewComputation();
  computation->name = "_";
  computation->range = reader_.RangeOf({reader_.cursor(), 1});
  const size_t node = OpenNode(NodeKind::kComputation, reader_.cursor());
  const bool succeeded =
      reader_.Nested(kMaxInlineDepth, [&] { return ReadBody(computation); });
  CloseNode(node, computation);
  if (succeeded && computation->root != nullptr)
    callee = Access::Handle(computation);
  return succeeded;
}

}  // namespace hlo::internal
