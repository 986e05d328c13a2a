#include "hlo/analysis/memory/internal/entry.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/facts/versions.h"
#include "hlo/analysis/memory/internal/arrays.h"
#include "hlo/analysis/memory/internal/plan.h"
#include "hlo/analysis/memory/memory.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/values.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

using BufferKind = MemoryUse::Buffer::Kind;

class EntryInterface {
 public:
  EntryInterface(const Module& module, ArrayTable& arrays, Plan& plan)
      : module_(module),
        arrays_(arrays),
        plan_(plan),
        is_donated_(plan.parameter_starts.back()),
        is_aliased_(plan.results.size()) {}

  // Each output needs a buffer of its own, so XLA copies an argument, a
  // constant or a value that is returned twice.
  void SeparateOutputs() {
    const Instruction root = module_.entry().root();
    const StepId last = plan_.end() - 1;
    size_t leaf = 0;
    arrays_.ForEach(root.shape(), [&](const Array& array) {
      BufferId& result = plan_.results[leaf++];
      PlannedBuffer& source = plan_.buffers[result];
      if (source.is_counted && source.kind == BufferKind::kTemporary) {
        source.kind = BufferKind::kOutput;
        return;
      }
      const auto copy = static_cast<BufferId>(plan_.buffers.size());
      if (plan_.IsParameter(result)) source.last_used = last;
      plan_.offers.push_back(
          {Offer::Kind::kInPlace, result, last, last, copy, 1});
      plan_.buffers.push_back(
          {.array = source.array->bytes == array.bytes &&
                            arrays_.spaces()[source.array->space] == kHostSpace
                        ? source.array
                        : &array,
           .origin = source.origin,
           .born = last,
           .last_used = plan_.end(),
           .kind = BufferKind::kOutput});
      result = copy;
    });
  }

  void ReadHeader() {
    if (const auto* aliases = module_.Get(attr::kInputOutputAlias)) {
      for (const Alias& alias : aliases->aliases) {
        const LeafRange argument = Argument(alias.operand, alias.operand_index);
        const LeafRange output =
            arrays_.Under(module_.entry().root().shape(), alias.output_index);
        if (argument.count != output.count || !arrays_.Spend(output.count))
          continue;
        for (uint32_t i = 0; i < output.count; ++i) {
          Pair(argument.first + i, output.first + i);
        }
      }
    }
    if (const auto* donors = module_.Get(attr::kBufferDonor)) {
      std::vector<bool> is_donor(is_donated_.size());
      for (const BufferDonor& donor : *donors) {
        const auto [first, count] = Argument(donor.parameter, donor.index);
        if (arrays_.Spend(count))
          std::fill_n(is_donor.begin() + first, count, true);
      }
      PairByShape([&](BufferId argument) { return is_donor[argument]; });
    }
  }

  // Donates each such argument for which an output of its shape is left, and
  // returns those.
  std::vector<BufferId> PairByShape(
      const std::function<bool(BufferId)>& may_give) {
    using Key =
        std::tuple<ElementType, absl::Span<const int64_t>, int64_t, size_t>;
    const auto key_of = [&](BufferId id) {
      const Array& array = *plan_.buffers[id].array;
      return Key(array.shape->element_type(), array.shape->dimensions(),
                 array.bytes, array.space);
    };
    absl::flat_hash_map<Key, std::vector<size_t>> outputs;
    for (size_t leaf = plan_.results.size(); leaf-- > 0;) {
      if (!is_aliased_[leaf])
        outputs[key_of(plan_.results[leaf])].push_back(leaf);
    }
    std::vector<BufferId> paired;
    for (BufferId argument = 0; argument < is_donated_.size(); ++argument) {
      if (is_donated_[argument] || !may_give(argument)) continue;
      const auto alike = outputs.find(key_of(argument));
      if (alike == outputs.end() || alike->second.empty()) continue;
      Pair(argument, alike->second.back());
      alike->second.pop_back();
      paired.push_back(argument);
    }
    return paired;
  }

  // Only a donated argument is the entry's to give away.
  void MarkDonations() {
    for (BufferId id = 0; id < is_donated_.size(); ++id) {
      plan_.buffers[id].is_counted = is_donated_[id];
      plan_.buffers[id].kind = BufferKind::kDonated;
    }
  }

  // An argument that is not donated stays to the end.
  void SettleWithDonations(Plan& plan) const {
    for (BufferId id = 0; id < is_donated_.size(); ++id) {
      PlannedBuffer& argument = plan.buffers[id];
      argument.is_counted = true;
      argument.kind =
          is_donated_[id] ? BufferKind::kDonated : BufferKind::kArgument;
      if (!is_donated_[id]) argument.last_used = plan.end();
    }
    Settle(arrays_.spaces().size(), plan);
  }

  void CountBytes(std::vector<MemoryUse::Space>& spaces) const {
    for (const int64_t id : arrays_.spaces()) spaces.push_back({id});
    for (BufferId id = 0; id < is_donated_.size(); ++id) {
      const Array& array = *plan_.buffers[id].array;
      spaces[array.space].argument_bytes += array.bytes;
      if (is_donated_[id]) spaces[array.space].aliased_bytes += array.bytes;
    }
    for (const BufferId id : plan_.results) {
      const Array& array = *plan_.buffers[id].array;
      spaces[array.space].output_bytes += array.bytes;
    }
  }

 private:
  LeafRange Argument(int64_t number, absl::Span<const int64_t> index) {
    const absl::Span<const Instruction> parameters =
        module_.entry().parameters();
    if (static_cast<size_t>(number) >= parameters.size()) return {};
    const LeafRange part = arrays_.Under(parameters[number].shape(), index);
    return {plan_.parameter_starts[number] + part.first, part.count};
  }

  void Pair(BufferId argument, size_t output) {
    const Array& given = *plan_.buffers[argument].array;
    const Array& wanted = *plan_.buffers[plan_.results[output]].array;
    if (is_donated_[argument] || is_aliased_[output] ||
        given.bytes != wanted.bytes || given.space != wanted.space) {
      return;
    }
    is_donated_[argument] = true;
    is_aliased_[output] = true;
  }

  const Module& module_;
  ArrayTable& arrays_;
  Plan& plan_;
  std::vector<bool> is_donated_;  // By the argument's buffer.
  std::vector<bool> is_aliased_;  // By the output's leaf.
};

// XLA copies an argument that it may not overwrite, and would not if that were
// among `donated`.
std::vector<Offer> OffersWithoutCopies(const Plan& plan,
                                       absl::Span<const BufferId> donated) {
  std::vector<Offer> offers = plan.offers;
  for (BufferId id = 0; id < plan.buffers.size(); ++id) {
    const PlannedBuffer& copy = plan.buffers[id];
    if (copy.origin.opcode() != Opcode::kCopy ||
        !copy.origin.parent().is_entry() ||
        copy.origin.shape() != copy.origin.operands()[0].shape())
      continue;
    const std::optional<size_t> number =
        ParameterBehind(copy.origin.operands()[0]);
    if (number && *number < plan.parameter_starts.size() &&
        std::ranges::binary_search(donated, plan.parameter_starts[*number]))
      offers.push_back({Offer::Kind::kInPlace, plan.parameter_starts[*number],
                        copy.born, copy.born, id, 1});
  }
  std::ranges::stable_sort(offers, {}, &Offer::step);
  return offers;
}

// `arguments` are in ascending order.
std::vector<MemoryUse::Donation> DonationsOf(
    absl::Span<const BufferId> arguments, Computation entry, const Plan& plan) {
  std::vector<MemoryUse::Donation> donations;
  BufferId id = 0;
  for (const Instruction parameter : entry.parameters()) {
    ForEachLeaf(parameter.shape(),
                [&](const Shape& leaf, ShapeIndexView index) {
                  if (std::ranges::binary_search(arguments, id)) {
                    donations.push_back({parameter, ShapeIndex(index), leaf,
                                         plan.buffers[id].array->bytes});
                  }
                  ++id;
                });
  }
  std::ranges::stable_sort(donations, std::greater<>(),
                           &MemoryUse::Donation::bytes);
  return donations;
}

}  // namespace

void SettleEntry(const Module& module, ArrayTable& arrays,
                 const std::vector<Plan*>& plans, Donors donors,
                 MemoryUse& memory) {
  Plan& plan = *plans.back();
  EntryInterface actual(module, arrays, plan);
  actual.SeparateOutputs();
  actual.ReadHeader();
  if (!arrays.status().ok()) return;
  actual.CountBytes(memory.spaces);
  actual.MarkDonations();
  HandOverDyingArguments(plans);
  for (Plan* callee : absl::MakeConstSpan(plans).first(plans.size() - 1))
    Settle(arrays.spaces().size(), *callee);

  const std::vector<bool> is_updated = donors == Donors::kUpdated
                                           ? FindUpdatedArguments(module)
                                           : std::vector<bool>();
  EntryInterface generous = actual;
  const std::vector<BufferId> donations =
      generous.PairByShape([&](BufferId argument) {
        const Array& array = *plan.buffers[argument].array;
        const auto next =
            std::ranges::upper_bound(plan.parameter_starts, argument);
        return array.bytes > 0 && array.space == 0 &&
               (is_updated.empty() ||
                is_updated[next - plan.parameter_starts.begin() - 1]);
      });
  // Donating more only shortens lives, so that plan can be settled first.
  if (!donations.empty()) {
    std::vector<Offer> actual_offers =
        std::exchange(plan.offers, OffersWithoutCopies(plan, donations));
    generous.SettleWithDonations(plan);
    plan.offers = std::move(actual_offers);
  }
  const int64_t generous_peak = plan.PeakIn(0);
  actual.SettleWithDonations(plan);
  if (donations.empty()) return;
  memory.donations = DonationsOf(donations, module.entry(), plan);
  memory.donation_saving_bytes =
      std::max<int64_t>(plan.PeakIn(0) - generous_peak, 0);
}

}  // namespace hlo::internal
