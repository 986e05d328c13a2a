#include "hlo/ide/completion.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/base/source.h"
#include "hlo/ide/highlight.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/value_words.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/element_type.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kMetadataKey = "metadata";

// Follows the tokens of a statement, to tell how far it has come.
struct Progress {
  enum class Stage : uint8_t { kNone, kHead, kParentheses, kAttributes };

  void Take(const RoledToken& token) {
    if (token.role == TokenRole::kComment) return;
    if (token.text == "=" && last.role == TokenRole::kInstruction) {
      *this = {.stage = Stage::kHead};
    } else if (token.text == "HloModule") {
      *this = {.stage = Stage::kAttributes, .schemas = {&ModuleSchema()}};
    } else if (OpensBody(token)) {
      *this = {.in_body = true};
    } else if (token.role == TokenRole::kKey && depth == 0) {
      keys.push_back(token.text);
    } else if (token.role == TokenRole::kPlain) {
      TakeBracket(token.text[0]);
    }
    last = token;
  }

  // Rather than the layout of a signature's result.
  bool OpensBody(const RoledToken& token) const {
    return token.text == "{" && depth == 0 &&
           (last.role == TokenRole::kComputation ||
            (stage == Stage::kNone && last.range.end != token.range.begin));
  }

  void TakeBracket(char c) {
    if (c == '(' && stage == Stage::kHead && depth == 0 && last.text != "=") {
      stage = Stage::kParentheses;
      TakeOpcode(last.text);
    }
    if (c == '(' || c == '[' || c == '{') {
      ++depth;
      in_tuple = c == '(';
    } else if (c == '}' && depth == 0) {
      *this = {.stage = Stage::kAttributes, .schemas = {&ComputationSchema()}};
    } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
      in_tuple = true;
      if (--depth == 0 && stage == Stage::kParentheses)
        stage = Stage::kAttributes;
    }
  }

  void TakeOpcode(std::string_view word) {
    const std::optional<Opcode> opcode = OpcodeFromName(word);
    const auto sugar = opcode ? std::nullopt : FindAsyncSugar(word);
    if (sugar && sugar->link == Opcode::kAsyncStart)
      schemas.push_back(&SchemaOf(sugar->wrapped));
    schemas.push_back(
        &SchemaOf(sugar ? sugar->link : opcode.value_or(Opcode::kUnknown)));
    in_body = true;
  }

  Stage stage = Stage::kNone;
  std::vector<const AttributeSchema*> schemas = {};
  bool in_body = false;
  size_t depth = 0;       // Of brackets.
  bool in_tuple = false;  // Rather than in dimensions or a layout.
  std::vector<std::string_view> keys = {};
  RoledToken last = {};
};

class Completer {
 public:
  Completer(const SourceMap* map, uint32_t offset, Progress progress)
      : map_(map), offset_(offset), progress_(std::move(progress)) {}

  std::vector<Completion> Complete() && {
    const std::string_view last = progress_.last.text;
    if (progress_.stage == Progress::Stage::kHead) {
      if (progress_.depth == 0) AddOpcodes();
      if (last == "=" || last == "(" || (last == "," && progress_.in_tuple))
        AddTypes();
    } else if (progress_.stage == Progress::Stage::kParentheses) {
      if (progress_.schemas[0]->in_parentheses().empty())
        AddNames(TokenRole::kInstruction);
    } else if (progress_.depth == 0 && last == ",") {
      AddKeys();
    } else if (progress_.last.role == TokenRole::kKey || progress_.depth > 0) {
      if (!progress_.keys.empty()) AddValues(progress_.keys.back());
    } else if (progress_.last.role != TokenRole::kKeyword) {
      AddKeywords();
    }
    return std::move(found_);
  }

 private:
  void AddKeywords() {
    if (progress_.in_body) {
      found_.push_back({TokenRole::kKeyword, "ROOT"});
      return;
    }
    found_.push_back({TokenRole::kKeyword, "ENTRY"});
    found_.push_back({TokenRole::kKeyword, "HloModule"});
  }

  void AddOpcodes() {
    for (const Opcode opcode : AllOpcodes())
      found_.push_back({TokenRole::kOpcode, OpcodeName(opcode)});
  }

  void AddTypes() {
    for (const ElementType type : AllElementTypes()) {
      if (type != ElementType::kTuple && type != ElementType::kBuffer)
        found_.push_back({TokenRole::kType, ElementTypeName(type)});
    }
  }

  void AddNames(TokenRole role) {
    if (map_ == nullptr) return;
    for (const SourceNode* definition :
         role == TokenRole::kInstruction
             ? InstructionsInScope(*map_, offset_)
             : ComputationsInScope(*map_, offset_)) {
      found_.push_back(
          {role, ParsedText(*map_, definition->range()), definition});
    }
  }

  void AddKey(std::string_view key, const AttributeUse* use) {
    if (std::ranges::count(progress_.keys, key) == 0 &&
        std::ranges::count(found_, key, &Completion::word) == 0) {
      found_.push_back({TokenRole::kKey, key, nullptr, use});
    }
  }

  void AddKeys() {
    for (const AttributeSchema* schema : progress_.schemas) {
      for (const AttributeUse& use : schema->uses()) {
        const bool is_implied = progress_.schemas.size() > 1 &&
                                use.id == attr::kCalls &&
                                schema != progress_.schemas[0];
        if (use.presence != Presence::kInParentheses && !is_implied)
          AddKey(AttributeName(use.id), &use);
      }
    }
    std::ranges::stable_partition(found_, [](const Completion& key) {
      return key.attribute->is_required();
    });
    if (progress_.in_body) AddKey(kMetadataKey, nullptr);
  }

  void AddValues(std::string_view key) {
    if (key == kMetadataKey && progress_.last.role != TokenRole::kKey) {
      for (const MetadataFieldInfo& field : kMetadataFields) {
        if (!field.name.empty()) AddKey(field.name, nullptr);
      }
    }
    for (const AttributeSchema* schema : progress_.schemas) {
      if (const AttributeUse* use = schema->Find(key))
        return AddValues(AttributeKind(use->id));
    }
  }

  void AddValues(ValueKind kind) {
    const TokenRole role = RoleOfWords(kind);
    if (role != TokenRole::kValue) return AddNames(role);
    for (const std::string_view word : WordsOf(kind))
      found_.push_back({role, word});
  }

  const SourceMap* const map_;
  const uint32_t offset_;
  const Progress progress_;
  std::vector<Completion> found_;
};

uint32_t StartOfWord(std::string_view text, uint32_t offset) {
  const auto is_in_name = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
  };
  while (offset > 0 && is_in_name(text[offset - 1])) --offset;
  return offset > 0 && text[offset - 1] == '%' ? offset - 1 : offset;
}

}  // namespace

Completions CompleteAt(const Source& source, const SourceMap* map,
                       uint32_t offset) {
  const Source& text = map == nullptr ? source : ParsedSource(*map);
  const uint32_t start = StartOfWord(text.text(), offset);
  const SourceNode* statement =
      map == nullptr ? nullptr : StatementBefore(*map, start);
  Progress progress;
  bool is_in_prose = false;
  ForEachToken(text, {statement ? statement->range().begin : 0, start},
               [&](const RoledToken& token) {
                 is_in_prose =
                     token.range.end > start ||
                     (token.range.end == start && token.text.starts_with("//"));
                 progress.Take(token);
               });
  if (is_in_prose) return {{start, offset}};
  return {{start, offset},
          Completer(map, start, std::move(progress)).Complete()};
}

}  // namespace hlo::internal
