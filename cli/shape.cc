#include "hlo/shape/shape.h"

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/parser/parser.h"
#include "hlo/shape/explain.h"

namespace hlo::cli {
namespace {

constexpr Flag kJsonShapeFlag = {"json", "", "write one JSON object"};
constexpr const Flag* kShapeFlags[] = {&kJsonShapeFlag, &kStrictFlag};

ExitCode Explain(std::string_view text, const Arguments& arguments,
                 Console& console) {
  const absl::StatusOr<Shape> shape =
      ParseShape(text, {.strict = arguments.Has(kStrictFlag)});
  if (!shape.ok()) {
    // The message is a rendered diagnostic.
    console.WriteError(internal::Cat(shape.status().message(), "\n"));
    return ExitCode::kFailure;
  }
  const bool json = arguments.Has(kJsonShapeFlag);
  const absl::StatusOr<std::string> explanation =
      json ? ExplainShapeAsJson(*shape) : ExplainShape(*shape);
  if (!explanation.ok()) {
    return console.Fail(ExitCode::kFailure, explanation.status());
  }
  console.Write(json ? *explanation + "\n" : *explanation);
  return ExitCode::kSuccess;
}

ExitCode RunShape(const Arguments& arguments, Console& console) {
  const std::string& operand = arguments.operands()[0];
  if (operand != "-") return Explain(operand, arguments, console);
  const absl::StatusOr<Source> source = Source::FromStandardInput();
  return source.ok() ? Explain(source->text(), arguments, console)
                     : console.Fail(ExitCode::kTrouble, source.status());
}

}  // namespace

constinit const Command kShapeCommand = {
    .name = "shape",
    .operands = "SHAPE",
    .reads_modules = false,
    .summary = "explain a shape: order in memory, strides, bytes, padding",
    .description =
        "Explains a shape such as 'f32[5,130]{1,0:T(8,128)}'. A SHAPE of - is\n"
        "read from standard input.",
    .flags = kShapeFlags,
    .run = RunShape,
};

}  // namespace hlo::cli
