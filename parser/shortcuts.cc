// Nearly all of a dump is spaced exactly as XLA prints it, and is made of
// shapes, names and attributes that were seen before. These read just that, in
// a few machine instructions a part.
//
// A shortcut reports nothing. At anything else it leaves the reader where the
// grammar's own rule can take over, so it never changes a result. The tests
// parse each input with and without them. element_shortcut.cc has one more.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/types/span.h"
#include "hlo/base/internal/block.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/exact_cursor.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/spelling_extents.h"

namespace hlo::internal {
namespace {

// The `/*index=5*/` that precedes every fifth item of a list, if it is there.
bool SkipAnyIndexComment(ExactCursor& cursor) {
  return !cursor.At('/') || (cursor.Skip("/*index=") &&
                             cursor.TakeSmallNumber() && cursor.Skip("*/"));
}

// Whether the attribute can be added with nothing to say about it.
bool Awaits(const InstructionDraft& draft, AttributeId id) {
  const AttributeUse* use = draft.schema->Find(id);
  return use != nullptr && use->presence != Presence::kNewer &&
         !draft.Has(id) && draft.wrapped == Opcode::kUnknown;
}

// Metadata whose fields are in print order, with no escapes and no blanks.
class UsualMetadata {
 public:
  // Reads from the first field, and past the closing brace.
  bool Read(ExactCursor& cursor) {
    constexpr auto kCount = static_cast<size_t>(MetadataField::kUnknown);
    [&]<size_t... kFields>(std::index_sequence<kFields...>) {
      (TryReadField<static_cast<MetadataField>(kFields)>(cursor) && ...);
    }(std::make_index_sequence<kCount>());
    return is_closed_;
  }

  absl::Span<const MetadataEntry> entries() const { return {entries_, size_}; }

 private:
  // Returns whether to go on to the next field.
  template <MetadataField kField>
  bool TryReadField(ExactCursor& cursor) {
    constexpr const MetadataFieldInfo& kInfo = InfoOf(kField);
    static_assert(kInfo.name.size() <= 24);
    if (!cursor.Skip(kInfo.name)) return true;
    if (!cursor.Skip('=')) return false;
    if constexpr (kInfo.number != nullptr) {
      const int32_t number = cursor.TakeSmallNumber().value_or(0);
      if (number == 0) return false;
      entries_[size_++] = {kField, number};
    } else {
      if (kInfo.text == nullptr || !cursor.Skip('"')) return false;
      const std::string_view text =
          cursor.TakeUpTo(SkipPlainCharacters(cursor.position()));
      if (text.empty() || !cursor.Skip('"')) return false;
      entries_[size_++] = {kField, text, /*is_plain=*/true};
    }
    is_closed_ = cursor.Skip('}');
    return !is_closed_ && cursor.Skip(' ');
  }

  MetadataEntry entries_[std::size(kMetadataFields)];
  size_t size_ = 0;
  bool is_closed_ = false;
};

}  // namespace

// A shape that was seen before, and the space after it.
HLO_ALWAYS_INLINE const ShapeRecord* ModuleParser::TakeKnownShape(
    ExactCursor& cursor) {
  const std::string_view text =
      cursor.TakeUpTo(GuessEndOfShape(cursor.position(), reader_.end()));
  return cursor.Skip(' ') ? shapes_.Find(text) : nullptr;
}

// `%name = f32[8]{0} add`, before a parenthesis.
HLO_FLATTEN bool ModuleParser::TryReadUsualHead(InstructionDraft& draft) {
  if (!reader_.takes_shortcuts()) return false;
  ExactCursor cursor(reader_.cursor());
  cursor.Skip('%');
  // All that follows waits for the name's end, and a space is quickest to find.
  const std::string_view name = cursor.TakeUpTo(FindSpace(cursor.position()));
  if (name.empty() || WordAt(name.data()).size() != name.size() ||
      !cursor.Skip(" = "))
    return false;
  const char* shape_start = cursor.position();
  const ShapeRecord* shape = TakeKnownShape(cursor);
  if (shape == nullptr) return false;
  const std::string_view word =
      cursor.TakeUpTo(FindNear(cursor.position(), '('));
  const Opcode opcode = FindOpcode(PaddedText(word));
  if (opcode == Opcode::kUnknown || !cursor.At('(')) return false;

  draft.written_name = Spelling(name);
  scope_->names.Prefetch(draft.written_name);
  draft.name = PaddedText(name);
  draft.shape = shape;
  draft.shape_text = {shape_start, word.data() - 1};
  draft.opcode = opcode;
  draft.opcode_text = word;
  draft.schema = &SchemaOf(opcode);
  reader_.AdvanceToUnspaced(cursor.position());
  return true;
}

// A name that is defined, perhaps after its very shape.
HLO_ALWAYS_INLINE InstructionRecord* ModuleParser::TakeKnownOperand(
    ExactCursor& cursor) {
  const auto take_name = [&cursor] {
    return cursor.TakeUpTo(FindFirst(cursor.position(), [](Block block) {
      return IsAtMost(block, ',') | (block == '[');
    }));
  };
  const ExactCursor start = cursor;
  const ShapeRecord* shape = nullptr;
  cursor.Skip('%');
  std::string_view name = take_name();
  if (cursor.At('[') || cursor.At('(')) {
    cursor = start;
    shape = TakeKnownShape(cursor);
    if (shape == nullptr) return nullptr;
    cursor.Skip('%');
    name = take_name();
  }
  InstructionRecord** found = scope_->names.Find(Spelling(name));
  if (found == nullptr) return nullptr;
  return shape == nullptr || shape == (*found)->shape ? *found : nullptr;
}

// `(%a, %b)`
HLO_FLATTEN bool ModuleParser::TryReadUsualOperands(InstructionDraft& draft) {
  if (!reader_.takes_shortcuts() || HasDamagedInstructions()) return false;
  ExactCursor cursor(reader_.cursor() + 1);
  while (SkipAnyIndexComment(cursor)) {
    InstructionRecord* record = TakeKnownOperand(cursor);
    if (record == nullptr) break;
    draft.operands.push_back(Access::Handle(record));
    if (cursor.Skip(')')) {
      reader_.AdvanceToUnspaced(cursor.position());
      return true;
    }
    if (!cursor.Skip(", ")) break;
  }
  draft.operands.clear();
  return false;
}

// What follows `metadata={`. Neighbours often have the same, and then share it.
HLO_ALWAYS_INLINE bool ModuleParser::TakeUsualMetadata(
    ExactCursor& cursor, InstructionDraft& draft) {
  if (draft.has_metadata || !draft.is_of_instruction()) return false;
  const std::string_view rest(cursor.position(), reader_.end());
  if (!last_metadata_.empty() && rest.starts_with(last_metadata_text_)) {
    cursor.TakeUpTo(rest.data() + last_metadata_text_.size());
  } else {
    UsualMetadata metadata;
    if (!metadata.Read(cursor)) return false;
    last_metadata_ = module_->arena.Copy(metadata.entries());
    last_metadata_text_ = {rest.data(), cursor.position()};
  }
  draft.metadata = last_metadata_;
  draft.has_metadata = true;
  return true;
}

// The name after `to_apply=` or `calls=`. Most are called once, so a cache of
// their spellings would only grow.
HLO_ALWAYS_INLINE bool ModuleParser::TakeKnownCallee(AttributeId id,
                                                     ExactCursor& cursor,
                                                     InstructionDraft& draft) {
  cursor.Skip('%');
  ComputationRecord** callee = computations_.Find(Spelling(cursor.TakeWord()));
  if (callee == nullptr || (*callee)->root == nullptr || !Awaits(draft, id))
    return false;
  AddCallee(draft, id, Access::Handle(*callee));
  return true;
}

// `key=value`, spelt as it was on an earlier instruction.
HLO_ALWAYS_INLINE bool ModuleParser::TakeKnownAttribute(
    ExactCursor& cursor, InstructionDraft& draft) {
  last_attribute_ = Spelling(
      cursor.TakeUpTo(GuessEndOfAttribute(cursor.position(), reader_.end())));
  const Attribute* known = attribute_cache_.Find(last_attribute_);
  if (known == nullptr || !Awaits(draft, Access::Record(*known).attribute))
    return false;
  draft.Add(*known);
  return true;
}

HLO_ALWAYS_INLINE bool ModuleParser::TakeUsualAttribute(
    ExactCursor& cursor, InstructionDraft& draft) {
  if (cursor.Skip("metadata={")) return TakeUsualMetadata(cursor, draft);
  if (cursor.Skip("to_apply="))
    return TakeKnownCallee(attr::kToApply, cursor, draft);
  if (cursor.Skip("calls="))
    return TakeKnownCallee(attr::kCalls, cursor, draft);
  return TakeKnownAttribute(cursor, draft);
}

// `, key=value`, for as long as they are usual.
HLO_FLATTEN void ModuleParser::ReadUsualAttributes(InstructionDraft& draft) {
  if (!reader_.takes_shortcuts()) return;
  ExactCursor cursor(reader_.cursor());
  const char* end = reader_.previous_end();
  while (cursor.Skip(", ") && TakeUsualAttribute(cursor, draft)) {
    end = cursor.position();
  }
  reader_.AdvanceToUnspaced(end);
}

// One of them, for a recorder. It must hear of a callee's name from the rule.
HLO_FLATTEN bool ModuleParser::TryReadUsualAttribute(InstructionDraft& draft) {
  ExactCursor cursor(reader_.cursor());
  const bool is_read =
      reader_.takes_shortcuts() && cursor.Skip(", ") &&
      (cursor.Skip("metadata={") ? TakeUsualMetadata(cursor, draft)
                                 : TakeKnownAttribute(cursor, draft));
  if (is_read) reader_.AdvanceToUnspaced(cursor.position());
  return is_read;
}

// `name: f32[8]` in a signature.
HLO_FLATTEN bool ModuleParser::TrySkipUsualParameter() {
  if (!reader_.takes_shortcuts()) return false;
  ExactCursor cursor(reader_.cursor());
  if (cursor.TakeWord().empty() || !cursor.Skip(": ")) return false;
  const std::string_view shape =
      cursor.TakeUpTo(GuessEndOfShape(cursor.position(), reader_.end()));
  if (!(cursor.At(',') || cursor.At(')')) || shapes_.Find(shape) == nullptr)
    return false;
  reader_.Consume(shape);
  return true;
}

}  // namespace hlo::internal
