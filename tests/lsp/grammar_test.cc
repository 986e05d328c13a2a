// The TextMate grammar's lists of words are made from the tables.

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/element_type.h"
#include "hlo/tests/support/files.h"

namespace hlo::internal {
namespace {

// Without those for which `spell` gives nothing.
template <typename Items, typename Spell>
std::string OneOf(const Items& items, Spell spell) {
  std::string choices;
  for (const auto& item : items) {
    const std::string_view word = spell(item);
    if (!word.empty()) Append(&choices, choices.empty() ? "" : "|", word);
  }
  return Cat("(?:", choices, ")");
}

std::string GrammarRepository() {
  const auto callee_key = [](AttributeId id) {
    return AttributeKind(id) == ValueKind::kComputation ? AttributeName(id)
                                                        : "";
  };
  const auto sugared = [](Opcode opcode) {
    return HasAsyncSugar(opcode) ? OpcodeName(opcode) : "";
  };
  return Cat(R"json(  "repository": {
    "callees": {
      "match": "()json",
             OneOf(AllAttributeIds(), callee_key),
             R"json()=(%?[A-Za-z_][\\w.-]*)",
      "captures": {
        "1": { "name": "entity.other.attribute-name.hlo" },
        "2": { "name": "entity.name.function.hlo" }
      }
    },
    "keywords": {
      "name": "keyword.other.hlo",
      "match": ")json",
             OneOf(kKeywords, [](std::string_view word) { return word; }),
             R"json((?![\\w.-])"
    },
    "types": {
      "name": "support.type.hlo",
      "match": ")json",
             OneOf(AllElementTypes(), ElementTypeName), R"json((?=\\[)"
    },
    "opcodes": {
      "name": "keyword.control.opcode.hlo",
      "match": "(?:)json",
             OneOf(AllOpcodes(), OpcodeName), "|", OneOf(AllOpcodes(), sugared),
             R"json(-(?:start|update|done))(?=\\s*\\()"
    }
  }
}
)json");
}

TEST(GrammarTest, HasTheWordsOfTheTables) {
  const std::string path = "editors/vscode/syntaxes/hlo.tmLanguage.json";
  const std::string grammar = test::ReadFile(path);
  test::ExpectSnapshot(path,
                       grammar.substr(0, grammar.find(R"(  "repository")")) +
                           GrammarRepository());
}

}  // namespace
}  // namespace hlo::internal
