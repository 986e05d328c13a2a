#include "hlo/tests/fuzz/properties.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "hlo/hlo.h"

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

// One value can stand for millions, which XLA's styles would spell out.
bool HasAbbreviatedConstant(const Module& module) {
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      const Literal* literal = instruction.Get(attr::kLiteral);
      if (literal != nullptr && literal->size() > 10'000) return true;
    }
  }
  return false;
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

}  // namespace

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
  std::string failure = CheckRanges(Check(source), text.size());
  failure += CheckRanges(
      Check(source, {.strict = true, .layout_sensitive = true}), text.size());
  for (const Module& module : parsed.modules) failure += CheckRoundTrip(module);
  return failure;
}

void AbortOn(const std::string& failure) {
  if (failure.empty()) return;
  std::fprintf(stderr, "%s\n", failure.c_str());
  std::abort();
}

}  // namespace hlo::test
