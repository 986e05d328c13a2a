// What holds of each form in which a module is written.

#include <string>

#include "absl/strings/str_replace.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/io/read.h"
#include "hlo/tests/fuzz/families.h"

namespace hlo::test {

std::string CheckJsonSyntax(const std::string& text) {
  return internal::Json::accept(text) ? "" : "this is not JSON: " + text;
}

std::string CheckSafeToShow(const std::string& text) {
  const bool has_controls = text.find_first_of("\a\b\x1b") != std::string::npos;
  return has_controls ? "a terminal would obey this: " + text : "";
}

std::string CheckRoundTrip(Module& module, Dice& dice) {
  constexpr PrintOptions (*kStyles[])() = {
      PrintOptions::Short, PrintOptions::Canonical, PrintOptions::Full,
      PrintOptions::Fingerprint};
  if (Print(module, dice.OneOf(kStyles)()).empty())
    return "nothing was printed";
  const std::string printed = Print(module, {.keep_order = true});
  const absl::StatusOr<Module> reread = ParseModule(printed);
  if (!reread.ok()) return printed + reread.status().ToString();
  if (reread->instruction_count() != module.instruction_count())
    return "instructions were lost or added:\n" + printed;
  const std::string reprinted = Print(*reread, {.keep_order = true});
  return printed == reprinted ? "" : printed + "was reprinted as\n" + reprinted;
}

// Unless something is said to be lost, nothing is.
std::string CheckProtoTrip(Module& module, Dice& /*dice*/) {
  const ProtoResult proto = ToProto(module);
  if (!proto.diagnostics.empty()) return "";
  const std::string printed = Print(module, {.keep_order = true});
  const ParseResult reread = Read(*Source::FromText(proto.bytes));
  if (!reread.ok()) return printed + reread.diagnostics.ToString();
  const std::string reprinted = Print(reread.modules[0], {.keep_order = true});
  if (printed == reprinted) return "";
  return printed + "came back from a proto as\n" + reprinted;
}

// A proto holds a text as XLA would, so the first trip may respell it.
std::string CheckProto(Module& module, Dice& dice) {
  const ProtoResult proto = ToProto(module);
  if (!proto.ok()) return "";
  ParseResult read = Read(*Source::FromText(proto.bytes));
  if (!read.ok()) return read.diagnostics.ToString();
  if (read.modules[0].instruction_count() != module.instruction_count())
    return "instructions were lost or added";
  return CheckProtoTrip(read.modules[0], dice);
}

std::string CheckJson(Module& module, Dice& /*dice*/) {
  return CheckJsonSyntax(PrintJson(module));
}

// Text from the module opens and closes no label.
std::string CheckDot(Module& module, Dice& dice) {
  const Instruction center = dice.AnyInstruction(module);
  const std::string dot = dice.OneIn(2) ? PrintDot(center.parent())
                                        : PrintDotAround(center, dice.Below(3));
  bool is_whole = dot.starts_with("digraph") && dot.ends_with("}\n");
  int depth = 0;
  for (const char c : absl::StrReplaceAll(dot, {{" -> ", ""}})) {
    depth += (c == '<') - (c == '>');
    is_whole &= depth >= 0 && (c != '\n' || depth == 0);
  }
  return Unless(is_whole, dot) + CheckSafeToShow(dot);
}

std::string CheckViewer(Module& module, Dice& /*dice*/) {
  const absl::Status status = PrintHtml(module).status();
  return status.ok() ? "" : status.ToString();
}

}  // namespace hlo::test
