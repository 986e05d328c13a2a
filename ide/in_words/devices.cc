// Sizes, shardings and groups of devices.

#include "hlo/ir/devices.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/analysis/facts/byte_counter.h"
#include "hlo/analysis/facts/device_groups.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/partitioning.h"
#include "hlo/base/strings.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/module.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/sharding_words.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal {
namespace {

// A few bytes of text can stand for millions of devices or of tuple elements.
constexpr int64_t kMostGroupMembersListed = 1 << 14;
constexpr int64_t kMostSubshapesWalked = 1 << 14;

constexpr std::string_view kReplicatedInWords = "replicated on every device";

std::string AxesInWords(const std::vector<AxisRef>& axes) {
  return BriefList(axes, [](const AxisRef& axis) {
    return Cat(axis.sub_axis ? "part of " : "", Quoted(axis.name));
  });
}

std::string JoinedOr(const std::vector<std::string>& clauses,
                     std::string_view otherwise) {
  if (clauses.empty()) return std::string(otherwise);
  return BriefList(clauses, [](const std::string& clause) { return clause; });
}

std::string TilesInWords(const Sharding& sharding) {
  const IntList& counts = sharding.tile_counts;
  const size_t rank =
      counts.size() - std::min(counts.size(), sharding.subgroups.size());
  std::vector<std::string> clauses;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 1) continue;
    clauses.push_back(i < rank
                          ? Cat("dimension ", i, " split ", counts[i], " ways")
                          : Cat(kShardingKindNames[static_cast<size_t>(
                                    sharding.subgroups[i - rank])],
                                " ", counts[i], " ways"));
  }
  const std::optional<int64_t> devices = sharding.devices.size();
  return Cat(JoinedOr(clauses, "not split"),
             devices ? Cat(", over ", Counted(*devices, "device")) : "");
}

std::string NamedInWords(const NamedSharding& named) {
  if (named.mesh.maximal_device)
    return Cat("all on device ", *named.mesh.maximal_device);
  std::vector<std::string> clauses;
  const auto add = [&](const std::string& what, const auto& axes) {
    if (!axes.empty())
      clauses.push_back(Cat(what, " along ", AxesInWords(axes)));
  };
  for (size_t i = 0; i < named.dimensions.size(); ++i)
    add(Cat("dimension ", i, " split"), named.dimensions[i].axes);
  add("replicated", named.replicated);
  add("unreduced", named.unreduced);
  add("manual", named.manual);
  return JoinedOr(clauses, kReplicatedInWords);
}

std::string ShardingInWords(const Sharding& sharding) {
  switch (sharding.kind) {
    case Sharding::Kind::kReplicated:
      return std::string(kReplicatedInWords);
    case Sharding::Kind::kMaximal:
      return Cat("all on device ", sharding.device);
    case Sharding::Kind::kManual:
      return "manual: the shape is already that on one device";
    case Sharding::Kind::kUnreduced:
      return "unreduced: each device holds a partial result";
    case Sharding::Kind::kUnknown:
      return "unknown: left to propagation";
    case Sharding::Kind::kTiled:
      return TilesInWords(sharding);
    case Sharding::Kind::kNamed:
      return NamedInWords(sharding.named);
    case Sharding::Kind::kTuple:
      break;
  }
  return Cat("one for each of ", std::ssize(sharding.elements), " leaves");
}

// A row for each run of leaves that are alike.
void ExplainLeaves(const std::vector<Sharding>& leaves, Facts& facts) {
  constexpr size_t kMostRuns = 8;
  size_t first = 0;
  for (size_t runs = 0; first < leaves.size() && runs < kMostRuns; ++runs) {
    size_t last = first;
    while (last + 1 < leaves.size() && leaves[last + 1] == leaves[first])
      ++last;
    facts.push_back({"", Cat(first, last > first ? Cat(" to ", last) : "", ": ",
                             ShardingInWords(leaves[first]))});
    first = last + 1;
  }
  if (first < leaves.size())
    facts.push_back({"", Cat("and ", leaves.size() - first, " more")});
}

// What the ids in a collective's groups or pairs stand for.
std::string_view NounOfIds(Instruction collective) {
  const GroupMode mode = GroupModeOf(collective);
  if (mode == GroupMode::kFlattenedId) return "device";
  return mode == GroupMode::kCrossPartition ? "partition" : "replica";
}

std::string IdsInWords(const IntList& ids) {
  return Cat("{", BriefList(ids, [](int64_t id) { return id; }, 8), "}");
}

void ExplainReplicaGroups(Instruction collective, const ReplicaGroups& groups,
                          Facts& facts) {
  const std::string_view noun = NounOfIds(collective);
  const int64_t count = groups.group_count().value_or(0);
  const std::optional<int64_t> size = groups.group_size();
  std::string text = Cat("one group of all ", noun, "s");
  if (groups.form != ReplicaGroups::Form::kList || !groups.groups.empty()) {
    if (count <= 0) return;
    text = Cat(Counted(count, "group"), " of ",
               size ? Counted(*size, noun) : "uneven size");
  }
  if (GroupModeOf(collective) == GroupMode::kCrossReplicaAndPartition)
    text += ", with all their partitions";
  if (!groups.axes.empty()) Append(&text, ", along ", AxesInWords(groups.axes));
  facts.push_back({"groups", text});
  if (count == 0 || size.value_or(0) > kMostGroupMembersListed / count) return;
  if (const absl::StatusOr<IntLists> lists = groups.Expand(); lists.ok())
    facts.push_back({"", BriefList(*lists, IdsInWords, 4)});
}

}  // namespace

void ExplainSize(const Shape& shape, Facts& facts) {
  const std::optional<int64_t> size = ByteCounter().Of(shape).Exactly();
  if (!size) return;
  std::string text = BriefByteText(*size);
  if (*size >= 1024) Append(&text, " (", *size, " bytes)");
  facts.push_back({"size", text});
  if (shape.subshape_count() > kMostSubshapesWalked) return;
  const absl::StatusOr<int64_t> allocated = TotalAllocatedSize(shape);
  if (!allocated.ok() || *allocated <= *size) return;
  facts.push_back(
      {"padding",
       Cat(BriefByteText(*allocated - *size), ", ",
           Value::Share(Quantity(*allocated - *size), *allocated).ToString(),
           " of the ", BriefByteText(*allocated), " allocated")});
}

void ExplainSharding(Instruction instruction, Facts& facts,
                     std::optional<bool> is_partitioned) {
  const Sharding* sharding = instruction.Get(attr::kSharding);
  if (sharding == nullptr) return;
  const Sharding* common = CommonSharding(*instruction.Find(attr::kSharding));
  facts.push_back({"sharding", ShardingInWords(common ? *common : *sharding)});
  if (common == nullptr) ExplainLeaves(sharding->elements, facts);
  if (!is_partitioned)
    is_partitioned = IsPartitioned(instruction.parent().module());
  if (*is_partitioned)
    return facts.push_back({"", "the shape is that on one device"});
  if (instruction.shape().subshape_count() > kMostSubshapesWalked) return;
  const absl::StatusOr<Shape> shard = sharding->ShardShape(instruction.shape());
  if (shard.ok() && *shard != instruction.shape())
    facts.push_back({"", Cat("each device holds ", BriefShapeText(*shard))});
}

void ExplainGroups(Instruction instruction, Facts& facts) {
  const Instruction collective =
      instruction.async_wrapped().value_or(instruction);
  if (const ReplicaGroups* groups = collective.Get(attr::kReplicaGroups))
    ExplainReplicaGroups(collective, *groups, facts);
  if (const IntLists* pairs = collective.Get(attr::kSourceTargetPairs)) {
    const auto show = [](const IntList& pair) {
      return pair.size() == 2 ? Cat(pair[0], " to ", pair[1])
                              : IdsInWords(pair);
    };
    facts.push_back({"sends", Cat("from ", NounOfIds(collective), " ",
                                  BriefList(*pairs, show))});
  }
}

}  // namespace hlo::internal
