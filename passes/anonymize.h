// Takes out of a module what tells of its authors' code, so that it can be
// attached to a public bug. What changes how it compiles stays, and is listed.

#ifndef HLO_PASSES_ANONYMIZE_H_
#define HLO_PASSES_ANONYMIZE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo {

// Each of these may change how the module compiles, or what it computes.
struct AnonymizeOptions {
  // Those of infeeds and outfeeds too.
  bool remove_backend_configs = false;
  // A composite call becomes a plain one.
  bool remove_frontend_attributes = false;
  // They become `target_1` and so on, but for XLA's markers such as `Sharding`.
  bool remove_custom_call_targets = false;
  // An array becomes `{...}`, and a floating scalar 1.
  bool remove_constants = false;
};

struct NameChange {
  enum class Kind : uint8_t {
    kModule,
    kComputation,
    kInstruction,
    kMeshAxis,
    kCustomCallTarget,
  };

  Kind kind;
  std::string before;
  std::string after;
  // An instruction's computation, by its old name.
  std::string computation;
};

// Text or data that is still in the module.
struct Leftover {
  enum class Kind : uint8_t {
    kBackendConfig,
    kFrontendAttribute,
    kCustomCallTarget,
    // Not a scalar that is an integer, 0, 1, -1, infinite or NaN.
    kConstant,
    // The name of a thread, or text of another dialect.
    kOtherText,
  };

  Kind kind;
  std::string text;  // Of a large constant, only the shape.
  int64_t uses = 0;
};

// "mesh-axis", "backend-config" and so on.
std::string_view KindName(NameChange::Kind kind);
std::string_view KindName(Leftover::Kind kind);

struct Anonymization {
  // It holds nothing of the original's text, comments included.
  Module module;
  std::vector<NameChange> names;
  // Each distinct text once, by kind and then the commonest first.
  std::vector<Leftover> leftovers;
};

// Renames the module, computations, instructions and mesh axes, and drops
// metadata, stack frames, origins and statistics. Time is linear in the module.
// The result is valid if `module` is: FailedPrecondition if an option would
// remove what it needs for that.
absl::StatusOr<Anonymization> Anonymize(const Module& module,
                                        const AnonymizeOptions& options = {});

}  // namespace hlo

#endif  // HLO_PASSES_ANONYMIZE_H_
