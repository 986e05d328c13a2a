// The tables that the page's columns point into, and the diagnostics.

#include "hlo/export/viewer/internal/page_data.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// Returns the message of a diagnostic or a note, after its place in the file.
std::string Placed(const Source& source, std::optional<SourceRange> range,
                   std::string_view message) {
  std::string place(BaseName(source));
  if (range) {
    const auto [line, column] = source.PositionAt(range->begin);
    Append(&place, ":", line, ":", column);
  }
  return Cat(place, place.empty() ? "" : ": ", message, "\n");
}

// Diagnostic::ToString() quotes whole lines of the file, with the comments and
// the log on them. The page links to the instruction instead.
std::string WithoutExcerpts(const Diagnostic& diagnostic) {
  std::string text = Placed(
      diagnostic.source, diagnostic.range,
      Cat(diagnostic.message, " [", DiagnosticCodeName(diagnostic.code), "]"));
  for (const auto& [range, message] : diagnostic.notes)
    text += Placed(diagnostic.source, range, Cat("note: ", message));
  return text;
}

}  // namespace

std::string_view BaseName(const Source& source) {
  return source.name().substr(source.name().rfind('/') + 1);
}

PageData::PageData(const Module& module, std::string* out)
    : module_(module),
      json_(out),
      instruction_indices_(module.instruction_id_limit()),
      computation_indices_(module.computation_id_limit()) {
  instructions_.reserve(module.instruction_count());
  uint32_t index = 0;
  for (const Computation computation : module.computations()) {
    computation_indices_[computation.id()] = index++;
    for (const Instruction instruction : computation.instructions()) {
      instruction_indices_[instruction.id()] =
          static_cast<uint32_t>(instructions_.size());
      instructions_.push_back(instruction);
    }
  }
}

int64_t PageData::IndexOf(std::string_view text) {
  const auto known = text_indices_.find(text);
  if (known != text_indices_.end()) return known->second;
  const auto index = static_cast<uint32_t>(texts_.size());
  text_indices_.emplace(texts_.emplace_back(text), index);
  return index;
}

int64_t PageData::IndexOf(const Shape& shape) {
  const auto [index, is_new] =
      shape_indices_.try_emplace(shape.identity(), shapes_.size());
  if (is_new) shapes_.push_back(shape);
  return index->second;
}

int64_t PageData::IndexOf(const Cost& cost) {
  const auto [index, is_new] = cost_indices_.try_emplace(
      {cost.flops.value(), cost.matrix_flops.value(),
       cost.transcendentals.value(), cost.bytes_accessed.value(),
       cost.is_lower_bound},
      costs_.size());
  if (is_new) costs_.push_back(cost);
  return index->second;
}

std::optional<Instruction> PageData::Find(std::string_view computation,
                                          std::string_view instruction) const {
  const std::optional<Computation> parent =
      module_.FindComputation(computation);
  return parent ? parent->FindInstruction(instruction) : std::nullopt;
}

void PageData::WriteDiagnostics(const Diagnostics& diagnostics) {
  constexpr ptrdiff_t kMostShown = 200;
  const bool has_more =
      std::ranges::count(diagnostics, DiagnosticCode::kTooManyErrors,
                         &Diagnostic::code) > 0;
  json_.Key("has_more_errors").Bool(has_more);
  json_.Key("error_count")
      .Unsigned(diagnostics.error_count() - (has_more ? 1 : 0));
  json_.Key("warning_count")
      .Unsigned(diagnostics.size() - diagnostics.error_count());
  WriteObjects("diagnostics", std::views::take(diagnostics, kMostShown),
               [&](const Diagnostic& one) {
                 json_.Key("instruction")
                     .Int(IndexOf(Find(one.computation, one.instruction)));
                 json_.Key("is_error").Bool(one.severity == Severity::kError);
                 json_.Key("message").String(one.message);
                 json_.Key("text").String(WithoutExcerpts(one));
               });
}

void PageData::WriteSharedTables() {
  WriteObjects("shapes", shapes_, [&](const Shape& shape) {
    const absl::StatusOr<std::string> report = ExplainShape(shape);
    json_.Key("text").String(shape.ToString());
    json_.Key("brief").String(BriefShapeText(shape));
    // Its first line is the shape again.
    json_.Key("report").String(
        report.ok() ? report->substr(report->find('\n') + 1) : "");
  });
  json_.Key("costs").BeginArray();
  for (const Cost& cost : costs_) json_.Raw(cost.ToJson());
  json_.EndArray();
  json_.Key("texts").BeginArray();
  for (const std::string& text : texts_) json_.String(text);
  json_.EndArray();
}

}  // namespace hlo::internal
