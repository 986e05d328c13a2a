// Takes out of a module what tells of its authors' code and data, so that it
// can be attached to a public bug. It works from a list of what may stay, so
// whatever it does not know goes. docs/reproducers.md has that list.

#ifndef HLO_PASSES_ANONYMIZE_H_
#define HLO_PASSES_ANONYMIZE_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo {

// The kinds of text and data in a module that may be private, and yet change
// how it compiles or what it computes.
enum class ContentKind : uint8_t {
  // The configs of infeeds and outfeeds count too.
  kBackendConfig,
  kFrontendAttribute,
  kCustomCallTarget,
  kConstant,
  // The code of a Pallas, Mosaic or Triton kernel, which holds paths and names.
  kKernel,
  // The names of threads, and text of another dialect.
  kOtherText,
};

// A set of kinds, which can be a constant.
class ContentKindSet {
 public:
  constexpr ContentKindSet() = default;
  constexpr ContentKindSet(std::initializer_list<ContentKind> kinds) {
    for (const ContentKind kind : kinds) insert(kind);
  }

  constexpr void insert(ContentKind kind) { bits_ |= Bit(kind); }
  constexpr bool contains(ContentKind kind) const {
    return (bits_ & Bit(kind)) != 0;
  }

 private:
  static constexpr uint32_t Bit(ContentKind kind) {
    return uint32_t{1} << static_cast<int>(kind);
  }

  uint32_t bits_ = 0;
};

absl::Span<const ContentKind> AllContentKinds();
// Returns "backend-config", "kernel" and so on.
std::string_view KindName(ContentKind kind);
// Returns "backend-configs", "kernels" and so on, as `hlo anonymize --keep`
// takes them.
std::string_view PluralKindName(ContentKind kind);
// Takes the singular or the plural name. Any other gives InvalidArgument, with
// a list of the kinds.
absl::StatusOr<ContentKind> ContentKindFromName(std::string_view name);

// By default, what is XLA's own stays and what is the user's goes. Each
// `remove_` option takes away all of its kind, whatever `keep` says.
struct AnonymizeOptions {
  // Kernels are removed with the backend configs.
  bool remove_backend_configs = false;
  // A composite call becomes a plain one.
  bool remove_frontend_attributes = false;
  // Targets become `target_1` and so on, except for XLA's markers such as
  // `Sharding`.
  bool remove_custom_call_targets = false;
  // An array becomes `{...}`, and a floating scalar 1.
  bool remove_constants = false;
  // These kinds stay whole, with whatever is private in them.
  ContentKindSet keep = {};

  // Returns whether an option above removes all of `kind`.
  bool Removes(ContentKind kind) const;
  bool Keeps(ContentKind kind) const {
    return keep.contains(kind) && !Removes(kind);
  }
};

struct NameChange {
  enum class Kind : uint8_t {
    kModule,
    kComputation,
    kInstruction,
    kMeshAxis,
    kCustomCallTarget,
    kMesh,
    kThread,
    // The value of one of XLA's attributes, or a word of another dialect.
    kText,
  };

  Kind kind;
  std::string before;
  std::string after;
  // For an instruction, this is the old name of its computation.
  std::string computation;
};

// Returns "mesh-axis", "instruction" and so on.
std::string_view KindName(NameChange::Kind kind);

// Text or data that is still in the module. Scalars that are integers, 0, 1,
// -1, infinite or NaN do not count.
struct Leftover {
  using Kind = ContentKind;

  Kind kind;
  std::string text;  // For a large constant, this is only the shape.
  int64_t uses = 0;
};

// Says where something was taken out that may change how the module compiles.
// It holds nothing private.
struct Removal {
  ContentKind kind;
  // The new names of the instructions, computations or module that held it.
  std::vector<std::string> places;
};

struct Anonymization {
  // The new module holds nothing of the original's text, comments included.
  Module module;
  std::vector<NameChange> names;
  // Each distinct text is listed once, by kind and then the commonest first.
  std::vector<Leftover> leftovers;
  // There is at most one for each kind, in the order of the kinds.
  std::vector<Removal> removals;
};

// Renames all that has a name, and drops what only says where a value came
// from. Time is linear in the module. The result is valid if `module` is. Gives
// FailedPrecondition if an option would remove what it needs for that.
absl::StatusOr<Anonymization> Anonymize(const Module& module,
                                        const AnonymizeOptions& options = {});

}  // namespace hlo

#endif  // HLO_PASSES_ANONYMIZE_H_
