// A source map says where everything stands in a module's text:
//
//   absl::StatusOr<MappedModule> parsed = ParseModuleWithMap(text);
//   for (const SourceNode* use : parsed->map.UsesOf(instruction)) ...
//
// A map is made on request, lives beside its module and must not outlive it. It
// describes the text, so it stays as it is when the module is edited. Copies
// share it, and all access is thread-safe.

#ifndef HLO_PARSER_SOURCE_MAP_SOURCE_MAP_H_
#define HLO_PARSER_SOURCE_MAP_SOURCE_MAP_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
class Recorder;
struct SourceMapData;
}  // namespace internal

// A piece of the text. Nodes form a tree: the range of each holds those of its
// children, which do not overlap. They are used by pointer or reference.
class SourceNode {
 public:
  enum class Kind : uint8_t {
    kHeader,       // `HloModule m, is_scheduled=true`
    kFrameTables,  // From `FileNames` to the last stack frame.
    kComputation,  // From `ENTRY` or its name to its last attribute.
    kSignature,    // `(x: f32[]) -> f32[]`
    kBody,         // `{ ... }`
    kInstruction,  // From `ROOT` or its name to its last attribute.
    kKeyword,      // `ENTRY` or `ROOT`
    kDefinition,   // The name of its parent, without `%`.
    kUse,          // A name that refers to a definition, without `%`.
    kLabel,        // A name in a signature that is not its parameter's.
    kShape,
    kOpcode,
    kOperand,    // With its shape, if that is written.
    kLiteral,    // A constant's value or a parameter's number, in parentheses.
    kAttribute,  // `key=value`
    kMetadata,   // `metadata={...}`
  };

  Kind kind() const { return kind_; }
  SourceRange range() const { return range_; }

  // Returns the enclosing node, or null for a header, the tables and the
  // module's own computations.
  const SourceNode* parent() const {
    return parent_distance_ == 0 ? nullptr : this - parent_distance_;
  }
  std::vector<const SourceNode*> children() const;
  // Returns the first child of a kind, or null.
  const SourceNode* Child(Kind kind) const;
  // Returns all nodes inside this one, in the order of the text.
  absl::Span<const SourceNode> descendants() const {
    return {this + 1, descendant_count_};
  }

  // These return what the node is, defines, names or holds. Each is absent if
  // that is something else. An attribute is also absent if it is of another
  // year and was converted.
  std::optional<Instruction> instruction() const;
  std::optional<Computation> computation() const;
  std::optional<Attribute> attribute() const;

  // Returns whether the node holds text that strict mode refuses.
  bool is_of_another_dialect() const { return is_of_another_dialect_; }

 private:
  friend class internal::Recorder;

  enum class Subject : uint8_t {
    kNone,
    kInstruction,
    kComputation,
    kAttribute,
    kShape
  };

  SourceRange range_;
  union {
    const void* record_ = nullptr;
    internal::InstructionRecord* instruction_;
    internal::ComputationRecord* computation_;
  };
  uint32_t parent_distance_ = 0;
  uint32_t descendant_count_ = 0;
  Kind kind_ = Kind::kHeader;
  Subject subject_ = Subject::kNone;
  bool is_of_another_dialect_ = false;
};

// Returns a name such as "frame_tables".
std::string_view SourceNodeKindName(SourceNode::Kind kind);

// A comment in the text. The `/*index=5*/` and `/*i0=0*/` that the printer
// writes by itself do not count.
struct SourceComment {
  enum class Placement : uint8_t { kBefore, kInside, kAfter };

  SourceRange range;
  // The header, computation or instruction that the comment belongs to. The
  // comment is after one that ends on its line, or else before the next. The
  // owner is null at the end of the file.
  const SourceNode* owner = nullptr;
  Placement placement = Placement::kInside;
};

class SourceMap {
 public:
  const Source& source() const;
  std::string_view TextOf(SourceRange range) const;
  // Returns the module's part of the source. The extents of a file's modules
  // add up to the whole file.
  SourceRange extent() const;
  bool IsOf(const Module& module) const;

  // These lists are in the order of the text, with each node before its
  // children.
  absl::Span<const SourceNode> nodes() const;
  absl::Span<const SourceComment> comments() const;

  // Returns the innermost node at an offset, or null.
  const SourceNode* At(uint32_t offset) const;

  // These return null for what has no text of its own: what an Editor made, and
  // what stands behind `op-start` or `tuple#0`.
  const SourceNode* NodeOf(Instruction instruction) const;
  const SourceNode* NodeOf(Computation computation) const;
  // These return the uses in the order of the text. A parameter's name in a
  // signature is a use.
  std::vector<const SourceNode*> UsesOf(Instruction instruction) const;
  std::vector<const SourceNode*> UsesOf(Computation computation) const;
  std::vector<SourceComment> CommentsOf(const SourceNode& owner) const;

 private:
  friend struct internal::SourceMapData;

  explicit SourceMap(std::shared_ptr<const internal::SourceMapData> data)
      : data_(std::move(data)) {}

  std::shared_ptr<const internal::SourceMapData> data_;
};

struct MappedModule {
  Module module;
  SourceMap map;
};

}  // namespace hlo

#endif  // HLO_PARSER_SOURCE_MAP_SOURCE_MAP_H_
