// A pattern, once it has been read. Each Read function is a rule of the grammar
// in the manner of parser/internal/reader.h.

#ifndef HLO_ANALYSIS_PATTERN_INTERNAL_TREE_H_
#define HLO_ANALYSIS_PATTERN_INTERNAL_TREE_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// A list with at most one `...`, so each item has just one place to match.
template <typename Item>
struct ListPattern {
  bool AllowsSize(size_t size) const {
    return gap ? size >= items.size() : size == items.size();
  }
  // Returns which element item `i` matches, in a list of an allowed `size`.
  size_t PositionOfItem(size_t i, size_t size) const {
    return gap && i >= *gap ? i + size - items.size() : i;
  }
  // Calls `matches(item, place)`.
  template <typename Matches>
  bool MatchesList(size_t size, Matches matches) const {
    if (!AllowsSize(size)) return false;
    for (size_t i = 0; i < items.size(); ++i) {
      if (!matches(items[i], PositionOfItem(i, size))) return false;
    }
    return true;
  }

  template <typename ReadItem>
  bool Read(Reader& reader, char open, char close, ReadItem read_item) {
    return reader.ReadList(open, close, [&] {
      const char* start = reader.cursor();
      if (!reader.TryConsume("...")) return read_item(items.emplace_back());
      if (gap) {
        return reader.Fail(DiagnosticCode::kSyntax, reader.TextFrom(start),
                           "a list may have only one '...'");
      }
      gap = items.size();
      return true;
    });
  }

  std::vector<Item> items;
  std::optional<size_t> gap;  // How many items come before the `...`.
};

using ShapeTest = std::function<bool(const Shape&)>;
using ValueTest = std::function<bool(const AttributeValue&)>;

struct PatternNode;

struct AttributePattern {
  std::string_view name;
  ValueTest test;  // Null for `_`, which asks only that it was written.
  const PatternNode* callee_root = nullptr;  // Of `to_apply={add(_, _)}`.
};

// What one instruction must be like. What is absent is free.
struct PatternNode {
  std::string_view text;
  std::optional<size_t> name;  // In PatternTree::names.
  bool is_root = false;
  ShapeTest shape;
  std::optional<Opcode> opcode;
  std::optional<Opcode> wrapped;  // The `add` of `add-start`.
  ListPattern<const PatternNode*> operands = {.gap = 0};
  std::vector<AttributePattern> attributes;
  std::optional<Metadata> metadata;
  bool holds_recurring_name = false;  // In itself or below.
  // Whether an operand does, so that the order in which they are taken may
  // decide whether another part of the pattern matches.
  bool order_matters = false;
};

struct PatternTree {
  Source source;                  // All views are of its text.
  std::deque<PatternNode> nodes;  // Each comes before those below it.
  std::vector<std::string_view> names;
};

// pattern_parser.cc
bool ReadPattern(Reader& reader, PatternTree& tree);

// shape_patterns.cc
bool ReadShapePattern(Reader& reader, ShapeTest& test);

// value_patterns.cc. `ids` are the attributes that the name may stand for.
bool ReadValuePattern(Reader& reader, absl::Span<const AttributeId> ids,
                      ValueTest& test);
// What stands between the parentheses of a `constant`.
bool ReadLiteralPattern(Reader& reader, ValueTest& test);
bool HasMetadataFields(Instruction instruction, const Metadata& wanted);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_PATTERN_INTERNAL_TREE_H_
