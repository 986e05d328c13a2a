// The recursive-descent parser of one module. Its rules are spread over a file
// for each part of the grammar, as marked below.

#ifndef HLO_PARSER_INTERNAL_MODULE_PARSER_H_
#define HLO_PARSER_INTERNAL_MODULE_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/source.h"
#include "hlo/builder/builder.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/exact_cursor.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"

namespace hlo::internal {

struct CutModule;

// The deepest that instructions and computations may be written inside others.
inline constexpr int kMaxInlineDepth = 100;

// An instruction as it is read, or the attributes of a computation or header.
struct InstructionDraft : Draft {
  // An attribute that the schema does not have. Its value was only skipped.
  struct Foreign {
    std::string_view name;
    std::string_view value;
  };

  bool is_of_instruction() const {
    return schema != &ModuleSchema() && schema != &ComputationSchema();
  }
  // Readies the draft for the next instruction, while the lists keep their
  // memory.
  void Restart(const char* position) {
    seen = {};
    attributes.clear();
    foreign.clear();
    start = position;
    written_name = {};
    name = {};
    shape = nullptr;
    shape_text = {};
    opcode = wrapped = Opcode::kUnknown;
    has_metadata = is_damaged = false;
    operands.clear();
    metadata = {};
  }

  const char* start = nullptr;
  Spelling written_name;  // Empty if the name is not in the text.
  std::string_view shape_text;
  std::vector<Foreign> foreign;
  size_t node = 0;  // Its node in the recorder, if there is one.
  bool has_metadata = false;
  // It refers to something that had an error, which was reported there.
  bool is_damaged = false;
};

class ModuleParser {
 public:
  // `text` is what `reader` reads.
  ModuleParser(Reader& reader, const Source& text);
  ~ModuleParser();

  // Each is called once. After errors the module is marked as damaged, or is
  // null if nothing could be read.
  std::unique_ptr<ModuleData> ReadModule();
  std::unique_ptr<ModuleData> ReadCutModule(const CutModule& cut);
  std::unique_ptr<ModuleData> ReadLoneInstruction();
  std::unique_ptr<ModuleData> ReadLooseInstructions(bool is_from_report);
  // Reads one header or instruction, whatever follows it, only to get its map.
  std::unique_ptr<ModuleData> ReadOneStatement();

 private:
  // A computation that is being read. They are reused, with their memory.
  struct Scope : ComputationDraft {
    SpellingMap<InstructionRecord*> names;
    std::string_view root_keyword;
    InstructionDraft draft;  // The instruction that is being read.
    // An operand that is not defined becomes a parameter.
    bool invents_parameters = false;
  };

  // module_parser.cc
  void Expect(std::string_view text);
  bool ReadHeader();
  void ReadComputationsBefore(const char* end);
  bool AtEndOfModule() const;
  bool AtNextModule() const;
  void ReadTopLevelComputation();
  bool ReadSignature(const ShapeRecord*& result, std::string_view& text);
  void CheckResult(const ComputationRecord& computation, const Shape& declared,
                   std::string_view text);
  void DefineComputation(std::string_view name, ComputationRecord* computation);
  bool ReadBody(ComputationRecord* computation);
  void OpenScope(ComputationRecord* computation);
  void CloseScope();
  bool ReadCallee(InstructionDraft& caller, std::optional<Computation>& callee);
  bool ReadInlineComputation(std::optional<Computation>& callee);
  bool ReadDefinedName(std::string_view& name, std::string_view what);
  std::unique_ptr<ModuleData> Finish();

  // chunks.cc
  struct Chunk;
  std::vector<std::string_view> PlanChunks() const;
  void ReadChunks(absl::Span<const std::string_view> texts);
  std::optional<Computation> BorrowCallee(std::string_view name,
                                          const InstructionDraft& caller);
  bool CanAdopt(const ModuleParser& chunk);
  void Adopt(ModuleParser& chunk);
  void ReturnBorrowedCallees(AttributeValue& value);

  // fragment_parser.cc
  void OpenLoneEntry();
  bool TryReadAsValue(std::string_view text);
  bool HasUnknownInput() const;
  std::string_view FindLostCallee();
  bool HasLostStart(const InstructionDraft& draft) const;
  bool AtEndOfFragment() const;
  HLO_COLD void CloseGapsInParameters();

  // instruction_parser.cc
  HLO_OUT_OF_LINE bool ReadInstruction();
  HLO_OUT_OF_LINE bool ReadName(InstructionDraft& draft);
  HLO_OUT_OF_LINE void CheckReservedName(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool ReadShapeAndOpcode(InstructionDraft& draft);
  bool ReadOpcode(InstructionDraft& draft);
  bool ReadParentheses(InstructionDraft& draft);
  bool ReadParameterNumber(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool ReadConstantValue(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool ReadNewConstantValue(InstructionDraft& draft);
  bool Complete(InstructionDraft& draft);
  HLO_COLD bool ReportFault(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool RemarkOn(const InstructionDraft& draft,
                                const ShapeRecord* written);
  InstructionRecord* Commit(const InstructionDraft& draft) {
    return builder_.Add(draft, *scope_);
  }
  void Define(const Spelling& name, InstructionRecord* instruction);
  HLO_COLD InstructionRecord* Redefine(std::string_view name,
                                       const InstructionRecord& first);
  HLO_OUT_OF_LINE void SetRoot(std::string_view keyword,
                               InstructionRecord* instruction);

  // operand_parser.cc
  HLO_OUT_OF_LINE bool ReadOperands(InstructionDraft& user);
  bool ReadOperand(InstructionDraft& user);
  bool SkipEmptyOperand(const char* start);
  bool ReadInlineOperand(InstructionDraft& user);
  InstructionRecord* Resolve(std::string_view name, const ShapeRecord* shape);
  InstructionRecord* ResolveUndefined(std::string_view name,
                                      const ShapeRecord* shape);
  InstructionRecord* AddParameter(PaddedText name, const ShapeRecord* shape);
  bool ReadTupleIndices(std::string_view name, InstructionRecord*& operand);
  bool CheckOperandShape(const InstructionRecord& operand,
                         const ShapeRecord& written, std::string_view text);

  // attribute_parser.cc
  HLO_OUT_OF_LINE bool ReadAttributes(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool ReadAttribute(InstructionDraft& draft);
  bool ReadInstructionMetadata(InstructionDraft& draft, std::string_view key);
  bool ReadAttributeValue(InstructionDraft& draft, AttributeId id,
                          std::string_view key);
  bool ReadPlainValue(InstructionDraft& draft, AttributeId id,
                      std::string_view key);
  bool ReadReferences(InstructionDraft& draft, AttributeId id);
  bool ReadPredecessors(InstructionDraft& draft);
  bool ReadForeign(InstructionDraft& draft, std::string_view key);
  HLO_OUT_OF_LINE void AddCallee(InstructionDraft& draft, AttributeId id,
                                 Computation callee);
  RawText MakeRawText(std::string_view name, std::string_view text);
  Attribute ParameterNumber(int64_t number) {
    const bool is_known =
        number < std::ssize(parameter_numbers_) && parameter_numbers_[number];
    return is_known ? *parameter_numbers_[number] : NewParameterNumber(number);
  }
  HLO_OUT_OF_LINE Attribute NewParameterNumber(int64_t number);
  void AddAttribute(Draft& draft, AttributeId id, const AttributeValue& value) {
    draft.Add(module_->AddAttribute(id, value));
  }

  // shortcuts.cc
  bool TryReadUsualHead(InstructionDraft& draft);
  bool TryReadUsualOperands(InstructionDraft& draft);
  void ReadUsualAttributes(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool TryReadUsualAttribute(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool TrySkipUsualParameter();
  const ShapeRecord* TakeKnownShape(ExactCursor& cursor);
  InstructionRecord* TakeKnownOperand(ExactCursor& cursor);
  bool TakeUsualAttribute(ExactCursor& cursor, InstructionDraft& draft);
  bool TakeKnownCallee(AttributeId id, ExactCursor& cursor,
                       InstructionDraft& draft);
  bool TakeKnownAttribute(ExactCursor& cursor, InstructionDraft& draft);
  bool TakeUsualMetadata(ExactCursor& cursor, InstructionDraft& draft);

  // dialect.cc
  bool ReadForeignOpcode(InstructionDraft& draft);
  bool IsRetiredForm(const InstructionDraft& draft) const;
  bool KeepRetiredForm(InstructionDraft& draft);
  bool ResolveForeignAttributes(InstructionDraft& draft);
  bool ResolveForeign(InstructionDraft& draft,
                      InstructionDraft::Foreign foreign);
  bool ReadCustomCallee(InstructionDraft& draft,
                        InstructionDraft::Foreign foreign);
  std::optional<AttributeValue> RereadValue(ValueKind kind,
                                            InstructionDraft::Foreign foreign);
  bool Reread(InstructionDraft& draft, AttributeId id,
              InstructionDraft::Foreign foreign);
  bool ConvertOldAttribute(InstructionDraft& draft, AttributeId id,
                           InstructionDraft::Foreign foreign);
  bool KeepUnknownAttribute(InstructionDraft& draft,
                            InstructionDraft::Foreign foreign);

  // recording.cc
  HLO_OUT_OF_LINE bool ReadAndRecordRest(InstructionDraft& draft,
                                         std::string_view root_keyword,
                                         bool has_head);
  bool ReadAndRecordOperation(InstructionDraft& draft);
  HLO_OUT_OF_LINE bool ReadAndRecordAttributes(InstructionDraft& draft);
  // These do nothing without a recorder. A node closes at the last token.
  template <typename... Subject>
  void Record(NodeKind kind, std::string_view text, Subject... subject) {
    if (recorder_ != nullptr) recorder_->Add(kind, text, subject...);
  }
  size_t OpenNode(NodeKind kind, const char* start) {
    return recorder_ == nullptr ? 0 : recorder_->Open(kind, start);
  }
  template <typename... Subject>
  void CloseNode(size_t node, Subject... subject) {
    if (recorder_ == nullptr) return;
    recorder_->Close(node, reader_.previous_end());
    (recorder_->SetSubject(node, subject), ...);
  }

  // recovery.cc
  static bool AtInstruction(Lexer lexer);
  static bool AtComputation(Lexer lexer);
  bool SkipToNextInstruction(const char* start);
  bool SkipToBody();
  void SkipToComputation();
  HLO_OUT_OF_LINE InstructionRecord* CommitDamaged(PaddedText name,
                                                   const ShapeRecord* shape,
                                                   const char* start);
  bool HasUnknownShape(const InstructionRecord& instruction) const {
    return instruction.shape == unknown_shape_;
  }
  bool HasDamagedInstructions() const { return unknown_shape_ != nullptr; }
  bool WorthSuggesting() const;

  Reader& reader_;
  // It is null without maps, and within an instruction that is not mapped.
  Recorder* recorder_;
  const size_t errors_before_;
  const bool is_first_in_text_;
  std::unique_ptr<ModuleData> module_;
  Builder builder_;
  ShapeCache shapes_;
  SpellingMap<Attribute> attribute_cache_;
  Spelling last_attribute_;  // The last key sought there, with its hash.
  std::vector<std::optional<Attribute>> parameter_numbers_;
  std::string_view last_metadata_text_;
  absl::Span<const MetadataEntry> last_metadata_;
  SpellingMap<ComputationRecord*> computations_;
  std::string_view entry_keyword_;
  // These say what a fragment is known to lack.
  bool lacks_callees_ = false;
  // The loose instructions may be of several programs, so that names repeat.
  bool may_span_programs_ = false;
  bool lacks_parameters_ = false;
  // A parser of a chunk takes on trust that its callees come before it, and
  // keeps their names to check later.
  bool is_chunk_ = false;
  std::vector<std::string_view> borrowed_names_;

  std::deque<Scope> scopes_;
  size_t depth_ = 0;
  Scope* scope_ = nullptr;  // scopes_[depth_ - 1]

  absl::flat_hash_map<Opcode, int64_t> inline_operand_counts_;

  // After errors, these hold the shape of what had none, whether whole
  // computations may be missing, and the diagnostic of each undefined name by
  // its stand-in's id.
  const ShapeRecord* unknown_shape_ = nullptr;
  bool has_skipped_text_ = false;
  absl::flat_hash_map<uint32_t, size_t> undefined_names_;
};

}  // namespace hlo::internal

#endif  // HLO_PARSER_INTERNAL_MODULE_PARSER_H_
