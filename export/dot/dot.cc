#include "hlo/export/dot/dot.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/export/dot/internal/labels.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/text_order.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/semantics.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;
using internal::DotRemark;
using InstructionSet = absl::flat_hash_set<Instruction>;

constexpr size_t kLargestCluster = 100;
// Of one node; the rest are counted.
constexpr size_t kMostScalarsShown = 4;

constexpr std::string_view kDotStyle =
    R"(  graph [fontname=Helvetica, fontsize=12, labelloc=t, nodesep=0.3, ranksep=0.35];
  node [shape=box, style="filled,rounded", color="#666666", fontname=Helvetica, fontsize=11, margin="0.12,0.05"];
  edge [color="#666666", fontcolor="#666666", fontname=Helvetica, fontsize=9, arrowsize=0.7];
)";

bool OperandOrderMatters(Instruction instruction) {
  return instruction.operands().size() > 1 &&
         !IsCommutative(instruction.opcode());
}

// Adds what `neighbours` reaches from `center` in `depth` steps.
template <typename Neighbours>
void Spread(Instruction center, size_t depth, InstructionSet& reached,
            Neighbours neighbours) {
  std::vector<Instruction> frontier = {center};
  for (; depth > 0 && !frontier.empty(); --depth) {
    for (const Instruction from : std::exchange(frontier, {})) {
      for (const absl::Span<const Instruction> list : neighbours(from)) {
        for (const Instruction next : list) {
          if (reached.insert(next).second) frontier.push_back(next);
        }
      }
    }
  }
}

// Draws instructions of one computation. A Cluster is the fusion
// that an instruction is drawn in, if any: fusions may share a computation.
class DotWriter {
 public:
  using Cluster = std::optional<Instruction>;

  explicit DotWriter(Computation computation) : computation_(computation) {}
  DotWriter(Instruction center, InstructionSet shown)
      : computation_(center.parent()),
        center_(center),
        shown_(std::move(shown)) {
    for (const Instruction user : shown_) {
      const InstructionSet operands(user.operands().begin(),
                                    user.operands().end());
      for (const Instruction operand : operands) ++shown_users_[operand];
    }
  }

  std::string Draw() && {
    Append(&nodes_, "digraph hlo {\n", kDotStyle, "  label=<<b>",
           internal::DotText(computation_.name()), "</b>>;\n");
    const std::vector<Instruction> near = internal::InOrderOfText(shown_);
    for (const Instruction instruction :
         center_ ? absl::MakeConstSpan(near) : computation_.instructions()) {
      if (const Computation* fused = Expansion(instruction)) {
        DrawCluster(instruction, *fused);
      } else {
        DrawNode(instruction, std::nullopt);
      }
    }
    return Cat(nodes_, edges_, "}\n");
  }

 private:
  struct Place {
    Instruction instruction;
    Cluster cluster;

    std::string Id() const {
      return cluster ? Cat("n", cluster->id(), "_", instruction.id())
                     : Cat("n", instruction.id());
    }
  };

  bool IsShown(Instruction instruction) const {
    return !center_ || shown_.contains(instruction);
  }

  // What a fusion that is drawn as a cluster holds; otherwise null.
  const Computation* Expansion(Instruction instruction) const {
    if (instruction.opcode() != Opcode::kFusion) return nullptr;
    const Computation* fused = instruction.Get(attr::kCalls);
    const bool fits =
        fused != nullptr && fused->root().opcode() != Opcode::kParameter &&
        fused->parameters().size() == instruction.operands().size() &&
        (fused->instructions().size() <= kLargestCluster ||
         instruction == center_);
    return fits ? fused : nullptr;
  }

  // Whether `instruction` is written in its users rather than drawn.
  std::optional<std::string> Folded(Instruction instruction) const {
    if (instruction.is_root() || instruction == center_) return std::nullopt;
    std::optional<std::string> text = internal::ScalarText(instruction);
    const bool stands_alone =
        text && (instruction.users().empty() ||
                 std::ranges::count(instruction.operands(), center_) > 0 ||
                 !instruction.control_predecessors().empty() ||
                 !instruction.control_successors().empty());
    return stands_alone ? std::nullopt : text;
  }

  // A fused parameter stands for the fusion's operand, and is not drawn.
  static Place Resolve(Place place) {
    if (!place.cluster || place.instruction.opcode() != Opcode::kParameter) {
      return place;
    }
    const int64_t number = *place.instruction.Get(attr::kParameterNumber);
    return {place.cluster->operands()[number], std::nullopt};
  }

  // The node at which edges to and from an instruction end.
  std::string EndOf(const Place& place) const {
    const Computation* fused =
        place.cluster ? nullptr : Expansion(place.instruction);
    return fused == nullptr ? place.Id()
                            : Place{fused->root(), place.instruction}.Id();
  }

  void DrawCluster(Instruction fusion, Computation fused) {
    const FusionKind* kind = fusion.Get(attr::kKind);
    Append(&nodes_, "  subgraph cluster_", fusion.id(), " {\n  label=<<b>",
           internal::DotText(fusion.name()), "</b> ",
           kind == nullptr ? "" : EnumName(*kind), HiddenNeighbours(fusion),
           ">;\n");
    Append(
        &nodes_,
        R"(  style="filled,rounded"; fillcolor="#fffbe3"; labelloc=b; labeljust=l; )",
        fusion == center_ ? "color=black; penwidth=3" : R"(color="#c9b458")",
        ";\n");
    for (const Instruction instruction : fused.instructions()) {
      if (Resolve({instruction, fusion}).cluster) DrawNode(instruction, fusion);
    }
    nodes_ += "  }\n";
    DrawControlEdges({fusion, std::nullopt});
  }

  void DrawNode(Instruction instruction, Cluster cluster) {
    if (Folded(instruction)) return;
    const Place place = {instruction, cluster};
    const std::string scalars = DrawOperands(place);
    DrawControlEdges(place);
    Append(&nodes_, "  ", place.Id(), " [label=<",
           internal::DotLabel(instruction), scalars,
           cluster ? "" : HiddenNeighbours(instruction), ">, fillcolor=\"",
           internal::DotFillColor(instruction), "\"");
    if (instruction == center_) nodes_ += ", color=black, penwidth=3";
    if (instruction.is_root() && cluster.value_or(instruction).is_root()) {
      nodes_ += ", peripheries=2";
    }
    nodes_ += "];\n";
  }

  // Draws the edges into a node, and returns label lines for its scalars.
  std::string DrawOperands(const Place& user) {
    const absl::Span<const Instruction> operands = user.instruction.operands();
    const bool numbered = OperandOrderMatters(user.instruction);
    std::string lines;
    size_t scalars = 0;
    for (size_t i = 0; i < operands.size(); ++i) {
      const Place operand = Resolve({operands[i], user.cluster});
      if (const auto value = Folded(operand.instruction)) {
        if (++scalars > kMostScalarsShown) continue;
        lines += DotRemark(Cat("operand ", i, " = ", *value));
      } else if (operand.cluster || IsShown(operand.instruction)) {
        Append(&edges_, "  ", EndOf(operand), " -> ", user.Id(),
               numbered ? Cat(" [label=\" ", i, "\"]") : "", ";\n");
      }
    }
    if (scalars <= kMostScalarsShown) return lines;
    return lines +
           DotRemark(Cat("+", scalars - kMostScalarsShown, " more constants"));
  }

  void DrawControlEdges(const Place& place) {
    for (const Instruction before : place.instruction.control_predecessors()) {
      const Place from = Resolve({before, place.cluster});
      if (Folded(from.instruction)) continue;
      if (from.cluster || IsShown(from.instruction)) {
        Append(&edges_, "  ", EndOf(from), " -> ", EndOf(place),
               " [style=dashed];\n");
      }
    }
  }

  std::string HiddenNeighbours(Instruction instruction) const {
    if (!center_) return "";
    const auto count_hidden = [&](absl::Span<const Instruction> neighbours) {
      return std::ranges::count_if(
          neighbours, [&](Instruction i) { return !IsShown(i) && !Folded(i); });
    };
    const auto remark = [](int64_t count, std::string_view noun) {
      return count == 0 ? ""
                        : DotRemark(Cat("+", internal::Counted(count, noun),
                                        " not shown"));
    };
    // Only a constant has users that are folded, so others need not be read.
    const absl::Span<const Instruction> users = instruction.users();
    const auto shown = shown_users_.find(instruction);
    const int64_t hidden_users =
        instruction.opcode() == Opcode::kConstant
            ? count_hidden(users)
            : std::ssize(users) -
                  (shown == shown_users_.end() ? 0 : shown->second);
    return remark(count_hidden(instruction.operands()), "operand") +
           remark(hidden_users, "user");
  }

  Computation computation_;
  std::optional<Instruction> center_;
  InstructionSet shown_;  // Only if there is a center.
  absl::flat_hash_map<Instruction, int64_t> shown_users_;
  // Edges come last: one inside a cluster would pull its ends into it.
  std::string nodes_;
  std::string edges_;
};

}  // namespace

std::string PrintDot(Computation computation) {
  return DotWriter(computation).Draw();
}

std::string PrintDotAround(Instruction center, size_t depth) {
  InstructionSet shown = {center};
  Spread(center, depth, shown, [](Instruction from) {
    return std::array{from.operands(), from.control_predecessors()};
  });
  Spread(center, depth, shown, [](Instruction from) {
    return std::array{from.users(), from.control_successors()};
  });
  return DotWriter(center, std::move(shown)).Draw();
}

}  // namespace hlo
