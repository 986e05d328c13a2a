// One function compiled again and again, and what differed each time.

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/analysis/diff/pairing.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/grouping.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/printer/printer.h"
#include "hlo/report/amount.h"
#include "hlo/shape/brief_text.h"

namespace hlo::internal {
namespace {

using Compilations = std::vector<const Compilation*>;

// Returns nothing if all have the same arguments.
std::string DescribeArguments(const Compilations& all) {
  const auto differs_in = [&](auto part) {
    return std::ranges::any_of(all, [&](const Compilation* each) {
      return part(*each) != part(*all[0]);
    });
  };
  if (differs_in([](const Compilation& each) { return each.arguments.size(); }))
    return "the number of arguments differs";
  for (size_t i = 0; i < all[0]->arguments.size(); ++i) {
    if (!differs_in([i](const Compilation& each) {
          return std::string_view(each.arguments[i].second);
        }))
      continue;
    std::vector<std::string> shapes;
    for (const auto& alike : GroupAlike(all, [i](const Compilation* each) {
           return each->arguments[i].second;
         }))
      shapes.push_back((*alike[0])->arguments[i].second);
    constexpr size_t kMostShown = 3;
    return Cat(
        all[0]->arguments[i].first, " is ",
        absl::StrJoin(absl::MakeConstSpan(shapes).subspan(0, kMostShown), ", "),
        shapes.size() > kMostShown ? ", ..." : "");
  }
  return "";
}

std::string DescribeDifference(const Compilations& all) {
  if (std::string arguments = DescribeArguments(all); !arguments.empty())
    return arguments;
  if (std::ranges::any_of(all, [&](const Compilation* each) {
        return each->outline != all[0]->outline;
      }))
    return "its operations differ, as with a static argument";
  if (std::ranges::any_of(all, [&](const Compilation* each) {
        return each->fingerprint != all[0]->fingerprint;
      }))
    return "a constant differs";
  return "nothing that HLO shows differs";
}

}  // namespace

Compilation CompilationOf(const Module& module) {
  Compilation compilation = {
      .file = std::string(module.source().name()),
      .name = std::string(StemOfModuleName(module.name())),
      .function = PlaceOfFunction(module),
      .instructions = static_cast<int64_t>(module.instruction_count()),
      .fingerprint = Fingerprint(module)};
  for (const Instruction parameter : module.entry().parameters()) {
    const Sharding* sharding = parameter.Get(attr::kSharding);
    compilation.arguments.emplace_back(
        ArgumentName(parameter),
        Cat(ShapeInMessage(parameter.shape()),
            sharding == nullptr ? "" : PrintValue(*sharding)));
  }
  for (const Instruction each : module.entry().instructions()) {
    // XLA shares equal constants, so their number varies with their values.
    if (each.opcode() == Opcode::kConstant ||
        each.opcode() == Opcode::kBroadcast)
      continue;
    compilation.outline.AddText(each.opcode_name())
        .Add(ElementsIn(each.shape()).value());
    if (!compilation.source.empty() || !InnermostFrame(each)) continue;
    compilation.source = BlamedLine(each).ToString();
    compilation.label = SourceLabel(each);
  }
  return compilation;
}

std::vector<Finding> FindRecompiled(
    const std::vector<Compilation>& compilations) {
  constexpr size_t kLeastOfUsers = 3;
  // A few shapes are what padding to buckets leaves.
  constexpr size_t kLeastShapes = 4;
  // Eager code compiles each of JAX's functions once for each shape, as a
  // matter of course.
  constexpr size_t kLeastOfOthers = 16;
  const auto function_of = [](const Compilation& each) {
    return std::tuple(each.run, each.name,
                      each.function.empty() ? each.source : each.function);
  };
  std::vector<Finding> findings;
  for (const Compilations& all : GroupAlike(compilations, function_of)) {
    const Compilation& first = *all[0];
    const bool is_of_jax = first.name.starts_with("jit_") ||
                           first.name.starts_with("pjit_") ||
                           first.name.starts_with("pmap_");
    if (!is_of_jax ||
        all.size() < (first.function.empty() ? kLeastOfOthers : kLeastOfUsers))
      continue;
    if (all.size() < kLeastShapes && !DescribeArguments(all).empty()) continue;
    Amount again;
    for (const Compilation* each : absl::MakeConstSpan(all).subspan(1))
      again += each->instructions;
    findings.push_back({.rule = &RecompiledRule(),
                        .file = first.file,
                        .module = first.name,
                        .source = first.source,
                        .label = first.label,
                        .message = Cat("compiled ", all.size(),
                                       " times: ", DescribeDifference(all)),
                        .amount = again,
                        .count = std::ssize(all)});
  }
  return findings;
}

}  // namespace hlo::internal
