#include "hlo/parser/internal/embedded_text.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"

namespace hlo::internal {
namespace {

// In `marked`, what stands between ‹ and › is to be skipped, and @ is a module.
void ExpectSkips(const std::string& marked) {
  const std::string expanded = absl::StrReplaceAll(
      marked, {{"@", "HloModule m\n\nENTRY e {\n  p = f32[] parameter(0)\n}\n"},
               {"‹", "\x01"},
               {"›", "\x02"}});
  std::string text;
  std::string expected;
  bool skipping = false;
  for (char c : expanded) {
    if (c == '\x01' || c == '\x02') {
      skipping = c == '\x01';
    } else {
      text += c;
      expected += skipping && c != '\n' ? ' ' : c;
    }
  }
  const std::optional<EmbeddedText> found =
      FindEmbeddedText(*Source::FromText(text));
  EXPECT_EQ(found.has_value(), text != expected) << text;
  EXPECT_EQ(found ? found->text : text, expected);
}

TEST(FindEmbeddedText, SkipsWhatSurroundsModules) {
  for (const char* marked : {
           "‹Module after optimizations:›\n@",
           "‹HloModule after fusion:›\r\n@‹Thanks›\n",
           "‹Before›\n@‹After, with layout {1,0}›\n@‹That is all.›",
           "‹Größe\n```hlo›\n@‹```›\n",
           "‹```python\nx = f(y)\nd = {\n}\n```\n```›\n@‹```›",
           "‹A title›\nENTRY e {\n  p = f32[] parameter(0)\n}\n‹the end›",
           "‹After fusion:› @",
           "‹I0102 03:04:05.678901   12345 dump.cc:42]› @",
           "‹I0000 00:00:1700000000.123456 7 a.cc:1] Module:› @",
           "‹2024-01-02 03:04:05.678901: I xla/a.cc:42]› e {\n"
           "‹INFO:absl:›  p = f32[] parameter(0)\n"
           "‹WARNING:2024-01-02 03:04:05,678:jax._src.x:12:› }\n",
           "‹[ScheduleSyncTensorsGraph]\nTensorsGraphInfo:\n"
           "  mark_step (/a/xla_model.py:10)\n  <module> (t.py:3)\n\n"
           "## BEGIN_GRAPH›\n@\n‹#OUTPUT_SHARDING_BEGIN\nf32[1] {replicated}\n"
           "#OUTPUT_SHARDING_END\nGraph Hash: 1f\n## END_GRAPH›\n",
           "‹A title›\n/* so\nHloModule old\n*/\n@",
       }) {
    ExpectSkips(marked);
  }
}

TEST(FindEmbeddedText, KeepsWhatCouldBeDamage) {
  for (const char* marked : {
           "@",
           "Only prose\n",
           "@}\n",
           "@  ROOT r = f32[] negate(p)\n",
           "@  r = negate(p)\n",
           "@fused_comp",
           "@fused (p: f3",
           "@stray words\nc {\n  p = f32[] parameter(0)\n}\n",
           "HloModul m\nENTRY e {\n}\n",
           "hlomodule m\nENTRY e {\n}\n",
           "jit_f\nENTRY e {\n}\n",
           "m, is_scheduled=true\nENTRY e {\n}\n",
           "ENTYR e {\n  p = f32[] parameter(0)\n}\n",
           "e {\n  p = f32[] parameter(0)\n  some words\n",
           "e {\n  p = c(), backend_config=\"\nwords here\nHloModule n\n\"\n}",
       }) {
    ExpectSkips(marked);
  }
}

TEST(FindEmbeddedText, SaysWhichLines) {
  const EmbeddedText found =
      FindEmbeddedText(*Source::FromText("A b\n\n```\nENTRY e {\n}\n```\n"))
          .value_or(EmbeddedText());
  ASSERT_EQ(found.warnings.size(), 1);
  EXPECT_EQ(found.warnings[0].message,
            "skipped text that is not HLO on lines 1-3, 6");
}

TEST(DiagnoseForeignFile, NamesWhatTheFileIs) {
  using std::string_view_literals::operator""sv;
  const std::string_view cases[][2] = {
      {"\xFF\xFEH\0l\0"sv, "not UTF-8 text: it is UTF-16"},
      {"H\0l\0o\0"sv, "not UTF-8 text"},
      {"\x1F\x8B\x08", "not UTF-8 text: it is compressed with gzip"},
      {"\n\x05jit_f\x12\x04main", "not UTF-8 text"},
      {"Gr\xF6sse\nHloModule m", "not UTF-8 text: it holds the byte 0xf6"},
      {"module @jit_f {\n  func.func public @main() {", "StableHLO"},
      {"name: \"m\"\nentry_computation_name: \"e\"", "text proto"},
      {"; ModuleID = 'm'\n", "LLVM IR"},
      {"module @f {\n}\nHloModule m\n", ""},
      {"p = f32[] oops(, metadata={op_name=\"\xF6\"} // \xF6", ""},
  };
  for (const auto& [text, words] : cases) {
    const std::string message = DiagnoseForeignFile(*Source::FromText(text))
                                    .value_or(Diagnostic())
                                    .message;
    EXPECT_EQ(message.empty(), words.empty()) << text;
    EXPECT_NE(message.find(words), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace hlo::internal
