#include "hlo/passes/extract.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/fusion_files.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/selection.h"
#include "hlo/ide/formatting.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kInstructionFlag = {"instruction", "NAME",
                                   "take this instruction"};
constexpr CountFlag kOperandDepthFlag = {
    "depth", "N", "and N levels of its operands (default 0; with --from, all)"};
constexpr Flag kCutAtFlag = {
    "from", "NAME,...",
    "cut at these values, which become the first parameters"};
constexpr Flag kComputationFlag = {
    "computation", "NAME",
    "take this computation, or seek the instruction in it"};
constexpr Flag kAllFusionsFlag = {
    "all-fusions", "",
    "write each distinct fusion to a file, and list the counts"};
constexpr PathFlag kPartsFlag = {
    "output", "PATH", "write to this file; for --all-fusions, to this folder"};
constexpr Flag kSingleDeviceFlag = {
    "single-device", "",
    "replace collectives and drop shardings, to run on one device"};
constexpr const Flag* kExtractFlags[] = {
    &kInstructionFlag,  &kOperandDepthFlag, &kCutAtFlag,
    &kComputationFlag,  &kAllFusionsFlag,   &kPartsFlag,
    &kSingleDeviceFlag, &kStrictFlag,       &kPartialFlag};

bool NamesPart(const Arguments& arguments) {
  return arguments.Has(kInstructionFlag) || arguments.Has(kComputationFlag) ||
         arguments.Has(kCutAtFlag);
}

// Empty if the flags go together.
std::string_view ExtractMisuse(const Arguments& arguments) {
  const bool takes_fusions = arguments.Has(kAllFusionsFlag);
  if (takes_fusions && NamesPart(arguments))
    return "--all-fusions goes with no --instruction, --computation or --from";
  if (takes_fusions && !arguments.Has(kPartsFlag))
    return "--all-fusions needs --output=FOLDER";
  if (!takes_fusions && !NamesPart(arguments) &&
      !arguments.Has(kSingleDeviceFlag)) {
    return "extract needs --instruction, --computation, --from, --all-fusions "
           "or --single-device";
  }
  if (arguments.Has(kOperandDepthFlag) && !arguments.Has(kInstructionFlag) &&
      !arguments.Has(kCutAtFlag)) {
    return "--depth needs --instruction";
  }
  return "";
}

absl::StatusOr<Module> Localized(absl::StatusOr<Module> part,
                                 const Arguments& arguments) {
  if (!part.ok() || !arguments.Has(kSingleDeviceFlag)) return part;
  return ForSingleDevice(*part);
}

// With no --instruction, it goes on to the root.
absl::StatusOr<Module> CutAtValues(const Selection& selection,
                                   const Arguments& arguments) {
  const Computation scope = selection.computation;
  InstructionList inputs;
  for (const std::string_view name : arguments.List(kCutAtFlag)) {
    const auto found = Select({&scope.module(), 1}, scope.name(), name);
    if (!found.ok()) return found.status();
    inputs.push_back(*found->front().instruction);
  }
  return ExtractFrom(
      inputs,
      arguments.Has(kInstructionFlag) ? *selection.instruction : scope.root(),
      arguments.Get(kOperandDepthFlag)
          .value_or(std::numeric_limits<int64_t>::max()));
}

absl::StatusOr<Module> PartOf(const Selection& selection,
                              const Arguments& arguments) {
  if (!NamesPart(arguments))
    return ForSingleDevice(selection.computation.module());
  if (arguments.Has(kCutAtFlag))
    return Localized(CutAtValues(selection, arguments), arguments);
  const int64_t depth = arguments.Get(kOperandDepthFlag).value_or(0);
  return Localized(selection.instruction
                       ? ExtractInstruction(*selection.instruction, depth)
                       : ExtractComputation(selection.computation),
                   arguments);
}

ExitCode WriteParts(const std::string& file, absl::Span<const Module> modules,
                    const Arguments& arguments, Console& console) {
  std::optional<std::string_view> sought = arguments.Text(kInstructionFlag);
  if (!sought && arguments.Has(kCutAtFlag))
    sought = arguments.List(kCutAtFlag)[0];
  const auto selections =
      Select(modules, arguments.Text(kComputationFlag), sought);
  if (!selections.ok())
    return console.Fail(ExitCode::kFailure, selections.status());
  std::vector<Module> parts;
  for (const Selection& selection : *selections) {
    absl::StatusOr<Module> part = PartOf(selection, arguments);
    if (!part.ok()) return console.Fail(ExitCode::kFailure, part.status());
    parts.push_back(*std::move(part));
  }
  const Destination output = {arguments.Get(kPartsFlag).value_or("-"),
                              {MayReplace::kAnyFile}};
  absl::Status status = output.Check(file);
  if (status.ok())
    status = output.Write(internal::PrintModules(parts, {}), console);
  return status.ok() ? ExitCode::kSuccess
                     : console.Fail(ExitCode::kTrouble, status);
}

ExitCode WriteFusions(const std::string& file, const Module& module,
                      const Arguments& arguments, Console& console) {
  const std::vector<DistinctFusion> fusions = DistinctFusions(module);
  if (fusions.empty())
    console.Note("there is no fusion; a dump after optimisation has them");
  FusionFiles files(*arguments.Get(kPartsFlag), console);
  absl::Status status = files.Prepare(fusions, file);
  ExitCode code = ExitCode::kSuccess;
  for (size_t i = 0; i < fusions.size() && status.ok(); ++i) {
    const auto& [fusion, count] = fusions[i];
    const absl::StatusOr<Module> part =
        Localized(ExtractInstruction(fusion), arguments);
    if (part.ok()) {
      status = files.Write(i, *part, count);
    } else {
      code = console.Fail(ExitCode::kFailure,
                          internal::Cat(internal::Quoted(fusion.name()), ": ",
                                        part.status().message()));
    }
  }
  if (status.ok()) return code;
  files.RemoveEmptyFolders();
  return console.Fail(ExitCode::kTrouble, status);
}

ExitCode RunExtract(const Arguments& arguments, Console& console) {
  if (const std::string_view misuse = ExtractMisuse(arguments); !misuse.empty())
    return console.Fail(ExitCode::kTrouble, misuse);
  if (arguments.Has(kAllFusionsFlag)) {
    return WithOneModule(arguments, console, [&](const LoadedFile& file) {
      return WriteFusions(file.stored[0].file, file.modules[0], arguments,
                          console);
    });
  }
  return WithModules(arguments, console, [&](const LoadedFile& file) {
    return WriteParts(file.stored[0].file, file.modules, arguments, console);
  });
}

}  // namespace

constinit const Command kExtractCommand = {
    .name = "extract",
    .operands = "FILE",
    .summary = "cut a part out as a module, or fit a module to one device",
    .description =
        "Prints a module that holds one instruction or computation, with its\n"
        "callees and source frames. The operands left behind become "
        "parameters.\n"
        "--single-device alone takes the whole module.",
    .flags = kExtractFlags,
    .run = RunExtract,
};

}  // namespace hlo::cli
