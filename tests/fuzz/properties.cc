#include "hlo/tests/fuzz/properties.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/io/read.h"

namespace hlo::test {
namespace {

std::string CheckRanges(const Diagnostics& diagnostics, size_t text_size) {
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string rendered = diagnostic.ToString() + diagnostic.ToJson();
    const SourceRange range = diagnostic.range.value_or(SourceRange());
    if (range.begin > range.end || range.end > text_size) {
      return "a range is outside the text: " + rendered;
    }
  }
  return "";
}

std::string CheckRoundTrip(const Module& module) {
  if (HasAbbreviatedConstant(module)) return "";
  for (const PrintOptions& style :
       {PrintOptions::Full(), PrintOptions::Fingerprint()}) {
    if (Print(module, style).empty()) return "nothing was printed";
  }
  const std::string printed = Print(module, {.keep_order = true});
  const absl::StatusOr<Module> reread = ParseModule(printed);
  if (!reread.ok()) return printed + reread.status().ToString();
  if (reread->instruction_count() != module.instruction_count()) {
    return "instructions were lost or added:\n" + printed;
  }
  const std::string reprinted = Print(*reread, {.keep_order = true});
  return printed == reprinted ? "" : printed + "was reprinted as\n" + reprinted;
}

// Unless something is said to be lost, nothing is.
std::string CheckProtoTrip(const Module& module) {
  const ProtoResult proto = ToProto(module);
  if (!proto.diagnostics.empty()) return "";
  const std::string printed = Print(module, {.keep_order = true});
  const ParseResult reread = Read(*Source::FromText(proto.bytes));
  if (!reread.ok()) return printed + reread.diagnostics.ToString();
  const std::string reprinted = Print(reread.modules[0], {.keep_order = true});
  return printed == reprinted
             ? ""
             : printed + "came back from a proto as\n" + reprinted;
}

// All that a parse gave, as text.
std::string Outcome(const ParseResult& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics)
    text += diagnostic.ToJson();
  for (const Module& module : result.modules) {
    for (const Computation computation : module.computations()) {
      for (const Instruction instruction : computation.instructions()) {
        const SourceRange range =
            instruction.source_range().value_or(SourceRange());
        absl::StrAppend(&text, range.begin, "-", range.end, " ");
      }
    }
    if (result.ok()) text += Print(module, {.keep_order = true});
  }
  return text;
}

}  // namespace

bool HasAbbreviatedConstant(const Module& module) {
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      const Literal* literal = instruction.Get(attr::kLiteral);
      if (literal != nullptr && literal->size() > 10'000) return true;
    }
  }
  return false;
}

std::string CheckShortcuts(std::string_view text) {
  const Source source = *Source::FromText(text);
  for (const bool strict : {false, true}) {
    const auto parse = [&](bool takes_shortcuts) {
      return Outcome(internal::ParsePlainText(source, {.strict = strict},
                                              takes_shortcuts));
    };
    const std::string with = parse(true);
    const std::string without = parse(false);
    if (with != without)
      return "shortcuts give\n" + with + "\nand the grammar\n" + without;
  }
  return "";
}

std::string CheckShapeProperties(std::string_view text) {
  const absl::StatusOr<Shape> shape = ParseShape(text);
  if (!shape.ok()) return "";
  if (ValidateShape(*shape).ok() && !ExplainShapeAsJson(*shape).ok()) {
    return "a valid shape cannot be explained: " + shape->ToString();
  }
  ExplainShape(*shape).IgnoreError();
  const absl::StatusOr<Shape> reread = ParseShape(shape->ToString());
  return reread.ok() && *reread == *shape && Compatible(*shape, *reread)
             ? ""
             : "this does not read back: " + shape->ToString();
}

std::string CheckModuleProperties(std::string_view text) {
  const Source source = *Source::FromText(text);
  const ParseResult parsed = Parse(source);
  if (parsed.ok() && parsed.modules.empty()) return "no module and no error";
  std::string failure = CheckShortcuts(text) + CheckSourceMaps(text);
  failure += CheckRanges(Check(source), text.size());
  failure += CheckRanges(
      Check(source, {.strict = true, .layout_sensitive = true}), text.size());
  for (const Module& module : parsed.modules) failure += CheckRoundTrip(module);
  return failure;
}

std::string CheckBinaryProperties(std::string_view bytes) {
  const Source source = *Source::FromText(bytes);
  const ModuleFile file(source, {.max_unpacked_size = 1 << 20});
  if (file.form() == ModuleFile::Form::kText) return "";
  const ParseResult read = file.ReadAll();
  if (read.ok() && read.modules.empty()) return "no module and no error";
  std::string failure =
      CheckRanges(internal::CheckKeepingModules(file, {}).diagnostics, 0);
  for (const Module& module : read.modules) {
    failure += CheckRoundTrip(module) + CheckProtoTrip(module);
  }
  return failure;
}

void AbortOn(const std::string& failure) {
  if (failure.empty()) return;
  std::fprintf(stderr, "%s\n", failure.c_str());
  std::abort();
}

}  // namespace hlo::test
