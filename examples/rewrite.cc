// Rewrites each `x / sqrt(y)` in a module as `x * rsqrt(y)`:
//
//   bazel run //examples:rewrite -- $PWD/examples/normalize.hlo

#include <iostream>

#include "hlo/hlo.h"

namespace {

absl::Status UseRsqrt(hlo::Editor& editor, hlo::Instruction divide) {
  const hlo::Instruction x = divide.operands()[0];
  const hlo::Instruction y = divide.operands()[1].operands()[0];
  const auto rsqrt =
      editor.AddInstruction(x.parent(), hlo::Opcode::kRsqrt, {y});
  if (!rsqrt.ok()) return rsqrt.status();
  const auto product =
      editor.AddInstruction(x.parent(), hlo::Opcode::kMultiply, {x, *rsqrt},
                            {.metadata = divide.metadata()});
  if (!product.ok()) return product.status();
  return editor.Replace(divide, *product);
}

absl::Status RewriteFile(const char* path) {
  const absl::StatusOr<hlo::Source> source = hlo::Source::FromFile(path);
  if (!source.ok()) return source.status();
  hlo::ParseResult parsed = hlo::Parse(*source);
  if (!parsed.ok()) return parsed.diagnostics.ToStatus();

  for (hlo::Module& module : parsed.modules) {
    hlo::Editor editor(module);
    for (const hlo::Computation computation : module.computations()) {
      // PostOrder() is a copy, so it is safe to edit while walking it.
      for (const hlo::Instruction instruction : computation.PostOrder()) {
        if (instruction.opcode() != hlo::Opcode::kDivide ||
            instruction.operands()[1].opcode() != hlo::Opcode::kSqrt) {
          continue;
        }
        absl::Status status = UseRsqrt(editor, instruction);
        if (!status.ok()) return status;
      }
    }
    editor.RemoveDeadCode();
    std::cout << module;
  }
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 2 ? RewriteFile(argv[1])
                : absl::InvalidArgumentError("usage: rewrite FILE");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
