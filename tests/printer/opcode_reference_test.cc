// docs/opcodes.md is made from the tables.

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/tests/support/files.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kIntroduction = R"(# Opcodes and attributes

Generated from `ir/opcodes.def` and `ir/attributes.def`. To update it, run
`bazel run //tests/printer:printer_test`.

Attributes are in print order. **Bold** ones are required, `=` gives a default, and † marks
those that only XLA after jaxlib 0.10.2 reads.
)";

std::string Describe(const AttributeUse& use) {
  const std::string_view name = AttributeName(use.id);
  if (use.is_required()) return Cat("**`", name, "`**");
  return Cat("`", name,
             use.has_default() ? "=" + PrintValue(DefaultOf(use).value()) : "",
             "`", use.presence == Presence::kNewer ? "†" : "");
}

std::string Describe(const AttributeSchema& schema,
                     const AttributeSet& left_out) {
  std::string text;
  for (const AttributeUse& use : schema.uses()) {
    if (!left_out.Contains(use.id))
      Append(&text, text.empty() ? "" : ", ", Describe(use));
  }
  return text;
}

std::string OpcodeTable() {
  std::string text =
      "\n## Opcodes\n\n| Opcode | Operands | Shape may be left out | "
      "Attributes "
      "|\n|---|---|---|---|\n";
  for (const Opcode opcode : AllOpcodes()) {
    const OpcodeInfo& info = InfoOf(opcode);
    Append(&text, "| `", info.name, "` | ", int{info.arity.least},
           info.arity.is_variadic ? " or more | " : " | ",
           info.Has(kInferable) ? "yes | " : "no | ",
           Describe(SchemaOf(opcode), SchemaOf(Opcode::kUnknown).allowed()),
           " |\n");
  }
  return text;
}

std::string AttributeTable() {
  std::string text =
      "\n## Attributes\n\n| Attribute | Key in C++ | Type |\n|---|---|---|\n";
#define HLO_ATTRIBUTE(enumerator, spelling, Type) \
  text += "| `" spelling "` | `attr::" #enumerator "` | `" #Type "` |\n";
#include "hlo/ir/attributes.def"
#undef HLO_ATTRIBUTE
  return text;
}

TEST(OpcodeReferenceTest, IsCurrent) {
  test::ExpectSnapshot(
      "docs/opcodes.md",
      Cat(kIntroduction, "\n| Of | Attributes |\n|---|---|\n| A module | ",
          Describe(ModuleSchema(), {}), " |\n| A computation | ",
          Describe(ComputationSchema(), {}), " |\n| Any instruction | ",
          Describe(SchemaOf(Opcode::kUnknown), {}), ", `metadata` |\n",
          OpcodeTable(), AttributeTable()));
}

}  // namespace
}  // namespace hlo::internal
