#include "hlo/analysis/stack_profile.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/facts/blame.h"
#include "hlo/analysis/internal/profile_builder.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/internal/stack_frames.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo {
namespace internal {

uint32_t ProfileBuilder::IndexOf(const StackFrame& frame) {
  const auto [place, is_new] =
      frames_.try_emplace({frame.function, frame.file, frame.line},
                          static_cast<uint32_t>(profile_.frames.size()));
  if (is_new) {
    profile_.frames.push_back(
        {std::string(frame.function), std::string(frame.file), frame.line});
  }
  return place->second;
}

void ProfileBuilder::AppendPythonFrames(Instruction source,
                                        std::vector<uint32_t>& stack) {
  const StackFrameTables& tables = module_.stack_frame_tables();
  const size_t before = stack.size();
  int32_t id = StackFrameId(source);
  for (size_t depth = before; depth < StackProfile::kMaxDepth; ++depth) {
    const StackFrameTables::Frame* row = RowWithId(tables.stack_frames, id);
    if (row == nullptr) break;
    if (const auto frame = Resolved(tables, *row))
      stack.push_back(IndexOf(*frame));
    id = row->parent_frame_id;
  }
  if (stack.size() > before) return;
  if (const auto frame = InnermostFrame(source))
    stack.push_back(IndexOf(*frame));
}

void ProfileBuilder::AppendScopes(std::string_view op_name,
                                  std::vector<uint32_t>& stack) {
  // A slash in brackets, as in `jvp(a/b)`, ends no scope.
  int64_t depth = 0;
  size_t end = op_name.size();
  for (size_t at = end; stack.size() < StackProfile::kMaxDepth; --at) {
    const char before = at == 0 ? '/' : op_name[at - 1];
    if (before == ')' || before == ']') ++depth;
    if (before == '(' || before == '[') --depth;
    if (at > 0 && (before != '/' || depth > 0)) continue;
    if (at < end) {
      stack.push_back(IndexOf({.function = op_name.substr(at, end - at)}));
    }
    if (at == 0) return;
    end = at - 1;
  }
}

size_t ProfileBuilder::Add(Instruction instruction, std::string_view leaf,
                           absl::Span<const Quantity> values) {
  const Instruction source = BlamedInstruction(instruction);
  std::vector<uint32_t> stack = {IndexOf({.function = leaf})};
  if (kind_ == StackKind::kPython) {
    AppendPythonFrames(source, stack);
  } else {
    AppendScopes(source.op_name(), stack);
  }
  std::ranges::reverse(stack);
  const auto [place, is_new] =
      samples_.try_emplace(stack, profile_.samples.size());
  if (is_new) {
    profile_.samples.push_back({stack, std::vector<Quantity>(values.size())});
  }
  std::vector<Quantity>& sums = profile_.samples[place->second].values;
  for (size_t i = 0; i < values.size(); ++i) sums[i] += values[i];
  return place->second;
}

}  // namespace internal

std::optional<StackKind> StackKindFromName(std::string_view name) {
  if (name == "python") return StackKind::kPython;
  return name == "op-name" ? std::optional(StackKind::kOpName) : std::nullopt;
}

std::string StackProfile::ToFolded() const {
  std::vector<std::string> labels;
  for (const auto& [name, file, line] : frames) {
    const std::string place =
        internal::BriefSourceText({.file = file, .line = line});
    std::string label = name;
    if (!file.empty()) {
      label = name.empty() ? place : internal::Cat(name, " (", place, ")");
    }
    // The format has no escape for its separator.
    std::ranges::replace(label, ';', ',');
    labels.push_back(internal::EscapeForTerminal(label));
  }
  std::string text;
  for (const auto& [stack, values] : samples) {
    if (values[main_metric] == 0) continue;
    for (size_t i = 0; i < stack.size(); ++i) {
      internal::Append(&text, i == 0 ? "" : ";", labels[stack[i]]);
    }
    internal::Append(&text, " ", values[main_metric].ToString(), "\n");
  }
  return text;
}

}  // namespace hlo
