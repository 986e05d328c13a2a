#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "hlo/analysis/pattern/internal/matcher.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/ir/semantics.h"

namespace hlo::internal {

std::optional<Captures> PatternMatcher::Match(Instruction instruction) {
  const Goal top = {&tree_.nodes.front(), instruction};
  if (!Fits(top)) return std::nullopt;
  pending_ = {top};
  bound_.assign(tree_.names.size(), std::nullopt);
  latest_clash_.reset();
  if (!BindPending(0)) return std::nullopt;
  Captures captures;
  for (size_t i = 0; i < bound_.size(); ++i) {
    captures.emplace(tree_.names[i], *bound_[i]);
  }
  return captures;
}

std::optional<std::pair<Instruction, AttributeId>> PatternMatcher::Locate(
    Goal goal, const AttributePattern& attribute) {
  if (const std::optional<Opcode> wrapped = goal.node->wrapped) {
    const AttributeUse* use = SchemaOf(*wrapped).Find(attribute.name);
    if (use != nullptr && BelongsToWrapped(use->id, *wrapped)) {
      return std::pair(*goal.instruction.async_wrapped(), use->id);
    }
  }
  const AttributeUse* use =
      SchemaOf(goal.instruction.opcode()).Find(attribute.name);
  if (use == nullptr) return std::nullopt;
  return std::pair(goal.instruction, use->id);
}

bool PatternMatcher::HasAttribute(Goal goal,
                                  const AttributePattern& attribute) {
  const auto place = Locate(goal, attribute);
  if (!place) return false;
  const auto [holder, id] = *place;
  const AttributeValue* value = holder.Find(id);
  if (attribute.callee_root != nullptr) {
    return value != nullptr && value->kind() == ValueKind::kComputation;
  }
  if (!attribute.test) return holder.Has(id);
  if (value == nullptr) {
    // The one default that the tables cannot hold, as it goes by the operands.
    return id == attr::kType &&
           attribute.test(DefaultComparisonType(
               holder.operands()[0].shape().element_type()));
  }
  const auto [known, is_new] = values_.try_emplace({&attribute, value});
  if (is_new) known->second = attribute.test(*value);
  return known->second;
}

std::optional<PatternMatcher::Flaw> PatternMatcher::FindFlaw(Goal goal) {
  const auto [node, instruction] = goal;
  if (node->opcode && node->opcode != instruction.opcode())
    return Flaw{Flaw::kOpcode};
  if (node->wrapped) {
    const std::optional<Instruction> wrapped = instruction.async_wrapped();
    if (!wrapped || wrapped->opcode() != node->wrapped)
      return Flaw{Flaw::kOpcode};
  }
  if (!node->operands.AllowsSize(instruction.operands().size()))
    return Flaw{Flaw::kOperandCount};
  if (node->shape && !node->shape(instruction.shape()))
    return Flaw{Flaw::kShape};
  if (node->is_root && !instruction.is_root()) return Flaw{Flaw::kNotRoot};
  for (const AttributePattern& attribute : node->attributes) {
    if (!HasAttribute(goal, attribute))
      return Flaw{Flaw::kAttribute, &attribute};
  }
  if (node->metadata && !HasMetadataFields(instruction, *node->metadata))
    return Flaw{Flaw::kMetadata};
  return std::nullopt;
}

absl::InlinedVector<PatternMatcher::Goals, 2> PatternMatcher::OrdersOf(
    Goal goal) {
  const auto& wanted = goal.node->operands;
  const auto operands = goal.instruction.operands();
  const bool may_swap = IsCommutative(goal.instruction.opcode()) &&
                        !wanted.items.empty() && operands[0] != operands[1];
  absl::InlinedVector<Goals, 2> orders(may_swap ? 2 : 1);
  for (size_t swapped = 0; swapped < orders.size(); ++swapped) {
    for (size_t i = 0; i < wanted.items.size(); ++i) {
      orders[swapped].push_back(
          {wanted.items[i],
           operands[wanted.PositionOfItem(i, operands.size()) ^ swapped]});
    }
    for (const AttributePattern& attribute : goal.node->attributes) {
      if (attribute.callee_root == nullptr) continue;
      const auto [holder, id] = *Locate(goal, attribute);
      orders[swapped].push_back(
          {attribute.callee_root, holder.Find(id)->As<Computation>()->root()});
    }
  }
  return orders;
}

bool PatternMatcher::AllFit(const Goals& goals) {
  return std::ranges::all_of(goals, [this](Goal goal) { return Fits(goal); });
}

bool PatternMatcher::Fits(Goal goal) {
  if (FindFlaw(goal)) return false;
  const auto orders = OrdersOf(goal);
  if (orders[0].empty()) return true;
  const auto key = std::pair(goal.node, goal.instruction);
  if (const auto known = fits_.find(key); known != fits_.end())
    return known->second;
  const bool fits = std::ranges::any_of(
      orders, [this](const Goals& goals) { return AllFit(goals); });
  return fits_[key] = fits;
}

// Every pending goal fits. If this fails, it leaves all as it found it.
bool PatternMatcher::BindPending(size_t goals_met) {
  if (pending_.empty()) return true;
  const Goal goal = pending_.back();
  const std::optional<size_t> name = goal.node->name;
  const std::optional<Instruction> first = name ? bound_[*name] : std::nullopt;
  if (first && *first != goal.instruction) {
    if (!latest_clash_ || latest_clash_->goals_met < goals_met) {
      latest_clash_ = Clash{goal, *first, goals_met};
    }
    return false;
  }
  if (name) bound_[*name] = goal.instruction;
  pending_.pop_back();
  if (BindBelow(goal, goals_met + 1)) return true;
  pending_.push_back(goal);
  if (name) bound_[*name] = first;
  return false;
}

bool PatternMatcher::BindBelow(Goal goal, size_t goals_met) {
  for (const Goals& goals : OrdersOf(goal)) {
    if (!AllFit(goals)) continue;
    pending_.insert(pending_.end(), goals.rbegin(), goals.rend());
    if (BindPending(goals_met)) return true;
    pending_.erase(pending_.end() - std::ssize(goals), pending_.end());
    if (!goal.node->order_matters) break;
  }
  return false;
}

}  // namespace hlo::internal
