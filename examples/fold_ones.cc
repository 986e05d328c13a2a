// Rewrites x * 1 as x, and leaves the rest of the file as it was:
//
//   bazel run //examples:fold_ones -- $PWD/examples/times_one.hlo

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/hlo.h"

namespace {

absl::Status FoldOnes(const char* path) {
  const absl::StatusOr<hlo::Source> source = hlo::Source::FromFile(path);
  if (!source.ok()) return source.status();
  absl::StatusOr<hlo::MappedModule> parsed =
      hlo::ParseModuleWithMap(source->text());
  if (!parsed.ok()) return parsed.status();
  auto& [module, map] = *parsed;

  const absl::StatusOr<hlo::Pattern> times_one =
      hlo::Pattern::Parse("multiply(x, broadcast(constant(1)))");
  if (!times_one.ok()) return times_one.status();
  hlo::Editor editor(module);
  // Last first, so that no capture has been replaced when its turn comes.
  std::vector<hlo::PatternMatch> matches = times_one->FindAll(module);
  for (; !matches.empty(); matches.pop_back()) {
    const auto& [product, captures] = matches.back();
    const hlo::SourceNode* opcode =
        map.NodeOf(product)->Child(hlo::SourceNode::Kind::kOpcode);
    const hlo::SourcePosition at =
        map.source().PositionAt(opcode->range().begin);
    std::cerr << path << ':' << at.line << ':' << at.column << ": folded\n";
    const absl::Status status = editor.Replace(product, captures.at("x"));
    if (!status.ok()) return status;
  }
  editor.RemoveDeadCode();

  const absl::StatusOr<std::string> text = hlo::PrintMinimal(module, map);
  if (text.ok()) std::cout << *text;
  return text.status();
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 2 ? FoldOnes(argv[1])
                : absl::InvalidArgumentError("usage: fold_ones FILE");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
