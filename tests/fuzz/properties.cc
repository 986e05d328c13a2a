#include "hlo/tests/fuzz/properties.h"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/io/read.h"
#include "hlo/io/time/measure.h"
#include "hlo/tests/editor/invariants.h"
#include "hlo/tests/fuzz/families.h"

namespace hlo::test {
namespace {

template <std::string (*Property)(Module&, Dice&)>
std::string OfEachModule(const Source& source, Dice& dice) {
  ParseResult parsed = Parse(source);
  std::string failure =
      Unless(!parsed.ok() || !parsed.modules.empty(), "no module and no error");
  for (Module& module : parsed.modules) {
    if (!IsVast(module)) failure += Property(module, dice);
  }
  return failure;
}

// The rows hold the time of every event, however they are grouped.
std::string CheckTime(const Source& profile) {
  const absl::StatusOr<MeasuredTime> time = MeasureTime(profile);
  if (!time.ok()) return Unless(!time.status().message().empty(), "no reason");
  std::string failure = Unless(time->occupied <= time->recorded, "overfull");
  ReportOf(*time).ToString();
  Quantity busy;
  for (const ModuleTime& module : time->modules) {
    busy += module.busy();
    for (const CostGrouping by :
         {CostGrouping::kSource, CostGrouping::kInstruction}) {
      const Report report = ReportOf(module, 0, {.by = by, .peak_flops = 1e12});
      failure += Unless(!report.ToString().empty() && !report.ToJson().empty(),
                        "no report");
    }
  }
  ProfileOf(*time).ToFolded();
  return failure + Unless(busy >= time->occupied, "time was dropped");
}

struct Family {
  std::string_view name;
  // Its part of the runs. Slow ones have less, so that time is spread evenly.
  size_t share;
  std::string (*check)(const Source&, Dice&);
};

constexpr Family kFamilies[] = {
    {"grammar", 6, CheckGrammar},
    {"threads", 1, CheckThreads},
    {"diagnostics", 12, CheckDiagnostics},
    {"source maps", 4, CheckSourceMaps},
    {"editor support", 4, CheckEditorSupport},
    {"minimal printing", 3, CheckMinimalPrinting},
    {"round trip", 6, OfEachModule<CheckRoundTrip>},
    {"proto", 3, OfEachModule<CheckProto>},
    {"JSON", 2, OfEachModule<CheckJson>},
    {"dot", 2, OfEachModule<CheckDot>},
    {"viewer", 1, OfEachModule<CheckViewer>},
    {"edits", 3, OfEachModule<CheckEdits>},
    {"inlining", 4, OfEachModule<CheckInlining>},
    {"watching", 2, OfEachModule<CheckWatching>},
    {"pruning", 4, OfEachModule<CheckPruning>},
    {"upgrade", 4, OfEachModule<CheckUpgrade>},
    {"extraction", 3, OfEachModule<CheckExtraction>},
    {"anonymizing", 2, OfEachModule<CheckAnonymizing>},
    {"reduction", 1, OfEachModule<CheckReduction>},
    {"cost", 4, OfEachModule<CheckCost>},
    {"memory", 4, OfEachModule<CheckMemory>},
    {"collectives", 4, OfEachModule<CheckCommunication>},
    {"advice", 3, OfEachModule<CheckAdvice>},
    {"stats", 2, OfEachModule<CheckStats>},
    {"diff", 2, OfEachModule<CheckDiff>},
    {"patterns", 4, OfEachModule<CheckPatterns>},
};

const Family& AnyFamily(Dice& dice) {
  size_t total = 0;
  for (const Family& family : kFamilies) total += family.share;
  const Family* family = kFamilies;
  for (size_t lot = dice.Below(total); lot >= family->share; ++family)
    lot -= family->share;
  return *family;
}

bool AnyInstruction(const Module& module, bool (*test)(Instruction)) {
  for (const Computation computation : module.computations()) {
    for (const Instruction instruction : computation.instructions()) {
      if (test(instruction)) return true;
    }
  }
  return false;
}

Dice DiceFor(std::string_view input) {
  return Dice(std::hash<std::string_view>()(input));
}

std::string CheckFamily(const Family& family, const Source& source, Dice dice) {
  const std::string failure = family.check(source, dice);
  return failure.empty() ? "" : internal::Cat(family.name, ": ", failure);
}

}  // namespace

bool IsVast(const Module& module) {
  return AnyInstruction(module, [](Instruction instruction) {
    const Literal* literal = instruction.Get(attr::kLiteral);
    return (literal != nullptr && literal->size() > 10'000) ||
           instruction.shape().subshape_count() > 10'000;
  });
}

bool IsOfAnotherDialect(Instruction instruction) {
  for (const Attribute attribute : instruction.attributes()) {
    if (attribute.value().As<RawText>()) return true;
  }
  return instruction.opcode() == Opcode::kUnknown;
}

bool IsAsPrinted(const Module& read, const Module& module) {
  return IsEquivalent(read, module) || HasContestedThread(module) ||
         AnyInstruction(module, IsOfAnotherDialect);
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

std::string CheckTextProperties(std::string_view text) {
  const Source source = *Source::FromText(text);
  Dice dice = DiceFor(text);
  std::string failure;
  for (const auto check : {CheckGrammar, CheckDiagnostics, CheckSourceMaps})
    failure += check(source, dice);
  return failure;
}

std::string CheckModuleProperties(std::string_view text) {
  const Source source = *Source::FromText(text);
  Dice dice = DiceFor(text);
  AnyFamily(dice);  // So that the choices that follow are the fuzzer's.
  std::string failure;
  for (const Family& family : kFamilies)
    failure += CheckFamily(family, source, dice);
  return failure;
}

std::string CheckOneModuleProperty(std::string_view text) {
  Dice dice = DiceFor(text);
  const Family& family = AnyFamily(dice);
  return CheckFamily(family, *Source::FromText(text), dice);
}

std::string CheckBinaryProperties(std::string_view bytes) {
  const Source source = *Source::FromText(bytes);
  const ModuleFile file(source, {.max_unpacked_size = 1 << 20});
  if (file.form() == ModuleFile::Form::kText) return "";
  ParseResult read = file.ReadAll();
  if (read.ok() && read.modules.empty()) return "no module and no error";
  std::string failure = CheckRanges(read.diagnostics, 0);
  if (file.form() == ModuleFile::Form::kProfile)
    failure += CheckTime(file.source());
  Dice dice = DiceFor(bytes);
  for (Module& module : read.modules) {
    failure += CheckRanges(Verify(module), 0);
    if (IsVast(module)) continue;
    failure += CheckRoundTrip(module, dice);
    failure += CheckProtoTrip(module, dice);
  }
  return failure;
}

std::string CheckStablehloProperties(std::string_view text) {
  Dice dice = DiceFor(text);
  ParseResult read =
      ParseStablehlo(*Source::FromText(text), {{.partial = dice.OneIn(4)}});
  if (read.ok() && read.modules.empty()) return "no module and no error";
  IsStablehlo(text);
  std::string failure = CheckRanges(read.diagnostics, text.size());
  for (Module& module : read.modules) {
    failure += CheckRanges(Verify(module), text.size());
    if (IsVast(module)) continue;
    failure += CheckRoundTrip(module, dice) + CheckCost(module, dice);
  }
  return failure;
}

void AbortOn(const std::string& failure) {
  if (failure.empty()) return;
  std::fprintf(stderr, "%s\n", failure.c_str());
  std::abort();
}

}  // namespace hlo::test
