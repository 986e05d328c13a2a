// Work or a large array that several devices repeat. Work shows as a line whose
// products, on all devices together, come to more than it had before
// partitioning.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/sharding.h"
#include "hlo/lint/internal/rules.h"
#include "hlo/report/amount.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {
namespace {

struct LineOfProducts {
  Quantity traced;
  Quantity on_each_device;
  std::optional<Instruction> product;
};

// The compiler's own recomputation is not the user's.
std::map<std::string, LineOfProducts> ProductsByLine(const Module& compiled,
                                                     const Module& traced) {
  std::map<std::string, LineOfProducts> lines;
  for (const Module* module : {&compiled, &traced}) {
    for (const ModuleCost::Part& part :
         ComputeCost(*module, {.by = CostGrouping::kOpcode}).parts) {
      if (part.cost.matrix_flops == 0 ||
          (module == &compiled &&
           part.instruction.name().find("remat") != std::string_view::npos))
        continue;
      LineOfProducts& line = lines[BlamedLine(part.instruction).ToString()];
      (module == &traced ? line.traced : line.on_each_device) +=
          part.cost.matrix_flops;
      if (module == &compiled) line.product = part.instruction;
    }
  }
  return lines;
}

std::vector<Finding> FindRepeatedProducts(Subject& compiled, Subject& traced,
                                          int64_t devices) {
  constexpr int64_t kLeastFlops = 100'000'000;
  const std::map<std::string, LineOfProducts> lines =
      ProductsByLine(compiled.module(), traced.module());
  // The compiler may have merged the products of a line that has none left into
  // any other.
  Quantity merged;
  Quantity total;
  for (const LineOfProducts& line : std::views::values(lines)) {
    if (!line.product) merged += line.traced;
    total += line.on_each_device * devices;
  }
  std::vector<Waste> wastes;
  for (const auto& [source, line] : lines) {
    const Quantity done = line.on_each_device * devices;
    if (source.empty() || line.traced == 0 || done < (line.traced + merged) * 2)
      continue;
    wastes.push_back(
        {*line.product, Amount(done - line.traced - merged, merged != 0),
         Cat(devices, " devices do ", CountFigure(done), " FLOPs for ",
             CountFigure(line.traced), " of work")});
  }
  return Joined(wastes, std::max<Quantity>(kLeastFlops, total / 100));
}

std::vector<Finding> FindRepeatedArguments(Subject& compiled, int64_t devices) {
  static constexpr LintRule kOfArrays = {
      "replicated-work", LintRule::Unit::kBytesHeld,
      "Shard the array with in_shardings, as FSDP does, at the price of "
      "gathers."};
  constexpr int64_t kLeastBytes = 64 * kMebibyte;
  std::vector<Waste> wastes;
  for (const Instruction parameter : compiled.module().entry().parameters()) {
    const Sharding* sharding = parameter.Get(attr::kSharding);
    const Quantity bytes = compiled.BytesOf(parameter.shape()).value();
    if (sharding != nullptr && sharding->kind == Sharding::Kind::kReplicated &&
        bytes >= kLeastBytes)
      wastes.push_back({parameter, bytes - bytes / devices, ""});
  }
  std::vector<Finding> findings = Joined(wastes, 0);
  for (Finding& finding : findings) {
    finding.rule = &kOfArrays;
    finding.message = Cat(
        "each of ", devices, " devices holds all of ", finding.label,
        finding.count > 1 ? Cat(" and of ", finding.count - 1, " more") : "");
  }
  return findings;
}

}  // namespace

std::vector<Finding> FindReplicatedWork(Subject& subject, Subject* traced) {
  const int64_t devices = PartitionCount(subject.module()).value_or(1);
  if (devices < 2) return {};
  std::vector<Finding> findings = FindRepeatedArguments(subject, devices);
  if (traced != nullptr && AwaitsPartitioning(traced->module()))
    std::ranges::move(FindRepeatedProducts(subject, *traced, devices),
                      std::back_inserter(findings));
  return findings;
}

}  // namespace hlo::internal
