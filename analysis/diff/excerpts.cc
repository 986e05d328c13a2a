#include "hlo/analysis/diff/internal/excerpts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"

namespace hlo::internal {
namespace {

constexpr size_t kMostFramesRead = 256;
constexpr size_t kFramesAroundChange = 4;

bool IsLarge(const Shape& shape) {
  return shape.subshape_count() > kMostSubshapesShown;
}

// Its field is only the index.
FieldChange FirstDifference(const Shape* a, const Shape* b) {
  ShapeIndex index;
  while ((IsLarge(*a) || IsLarge(*b)) &&
         a->tuple_shapes().size() == b->tuple_shapes().size()) {
    const auto hash = absl::Hash<Shape>();
    const auto [in_a, in_b] = std::ranges::mismatch(
        a->tuple_shapes(), b->tuple_shapes(), {}, hash, hash);
    if (in_a == a->tuple_shapes().end()) break;
    index.push_back(in_a - a->tuple_shapes().begin());
    a = in_a;
    b = in_b;
  }
  const auto text = [](const Shape& shape) {
    return IsLarge(shape) ? BriefShapeText(shape) : shape.ToString();
  };
  return {index.empty() ? "" : Cat(" ", index.ToString()), text(*a), text(*b)};
}

std::vector<StackFrame> InnerFrames(Instruction instruction) {
  const StackFrameTables& tables =
      instruction.parent().module().stack_frame_tables();
  std::vector<StackFrame> frames;
  int32_t id = StackFrameId(instruction);
  while (const auto* frame = RowWithId(tables.stack_frames, id)) {
    frames.push_back(Resolved(tables, *frame).value_or(StackFrame()));
    if (frames.size() == kMostFramesRead || frame->parent_frame_id >= id) break;
    id = frame->parent_frame_id;
  }
  return frames;
}

std::string FramesAround(const std::vector<StackFrame>& frames, size_t middle) {
  const size_t begin = middle - std::min(middle, kFramesAroundChange);
  const size_t end = std::min(frames.size(), middle + kFramesAroundChange + 1);
  std::string text = begin > 0 ? "..." : "";
  for (size_t i = begin; i < end; ++i) {
    const StackFrame& frame = frames[i];
    Append(&text, i == 0 ? "" : " < ", frame.function, " at ", frame.file, ":",
           frame.line, ":", frame.column, "-", frame.end_line, ":",
           frame.end_column);
  }
  return end < frames.size() || end == kMostFramesRead ? Cat(text, " < ...")
                                                       : text;
}

}  // namespace

FieldChange ShapeExcerpts::Of(std::string_view field, const Shape& before,
                              const Shape& after) {
  const auto [entry, is_new] =
      known_.try_emplace({before.identity(), after.identity()});
  if (is_new) entry->second = FirstDifference(&before, &after);
  FieldChange change = entry->second;
  change.field.insert(0, field);
  return change;
}

FieldChange StackExcerpt(Instruction before, Instruction after) {
  const std::vector<StackFrame> a = InnerFrames(before);
  const std::vector<StackFrame> b = InnerFrames(after);
  const auto middle =
      static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  return {"stack", FramesAround(a, middle), FramesAround(b, middle)};
}

}  // namespace hlo::internal
