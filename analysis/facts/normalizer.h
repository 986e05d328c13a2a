// Says when two attributes are the same, for diffs, equivalence and
// fingerprints alike.

#ifndef HLO_ANALYSIS_FACTS_NORMALIZER_H_
#define HLO_ANALYSIS_FACTS_NORMALIZER_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "hlo/analysis/facts/digest.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// By default values are compared by what they mean, and debug information is
// left out.
struct Sameness {
  // Metadata in shardings, `origin` and their like count.
  bool counts_debug_information = false;
  // The spacing of a backend config's JSON counts, and the order of its keys.
  bool takes_configs_as_spelt = false;
  // A list of devices differs from an iota or a mesh of the same ones.
  bool takes_devices_as_spelt = false;
  // What only repeats an operand counts: an outfeed's shape, and the callee and
  // the thread on an async update or done.
  bool counts_repetitions = false;
  // The layout of a custom call's literal does not count.
  bool ignores_literal_layouts = false;
  // How an unreduced value is reduced, which a sharding keeps in its metadata,
  // does not count.
  bool ignores_reductions = false;
};

// Fingerprints are stored, so they keep the rules that they began with.
inline constexpr Sameness kFingerprintSameness = {
    .takes_configs_as_spelt = true,
    .takes_devices_as_spelt = true,
    .counts_repetitions = true,
    .ignores_literal_layouts = true,
    .ignores_reductions = true};

// It remembers what it has seen, so the modules must outlive it.
class Normalizer {
 public:
  using CalleeDigest = absl::FunctionRef<Digest(Computation)>;

  explicit Normalizer(Sameness sameness) : sameness_(sameness) {}

  // Each returns the attributes that count, with no default that is only spelt
  // out. Control predecessors and the entry's layout are left to the caller.
  AttributeList AttributesOf(const Module& module) const;
  AttributeList AttributesOf(Computation computation) const;
  AttributeList AttributesOf(Instruction instruction) const;

  // Returns a digest that is equal for attributes that are the same. `owner` is
  // the opcode of their instruction, if they have one. An instruction that is
  // named adds nothing, and a callee what `callee` gives for it.
  Digest Of(Attribute attribute, Opcode owner, CalleeDigest callee);
  // The same for a list, whose order makes no difference.
  Digest Of(const AttributeList& attributes, Opcode owner, CalleeDigest callee);
  Digest Of(const Shape& shape);

 private:
  AttributeList Counted(AttributeList attributes) const;
  Digest OfValue(const AttributeValue& value, CalleeDigest callee) const;
  Digest OfSharding(Sharding sharding) const;

  const Sameness sameness_;
  absl::flat_hash_map<const void*, Digest> shapes_and_values_;
};

// Returns the `sdy::reduction_op` of each leaf that has one, in order.
std::vector<std::string_view> ReductionsIn(const Sharding& sharding);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_NORMALIZER_H_
