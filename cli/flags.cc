#include "hlo/cli/flags.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/base/strings.h"
#include "hlo/report/figures.h"
#include "re2/re2.h"

namespace hlo::cli {
namespace {

absl::Status Takes(std::string_view what, std::string_view text) {
  return absl::InvalidArgumentError(
      internal::Cat("takes ", what, ", not ", internal::Quoted(text)));
}

}  // namespace

std::vector<std::string_view> ChoicesIn(std::string_view value) {
  std::vector<std::string_view> choices;
  if (value.find('|') == std::string_view::npos) return choices;
  for (const auto choice : absl::StrSplit(internal::ToAbsl(value), '|'))
    choices.push_back(internal::ToStd(choice));
  return choices;
}

absl::StatusOr<size_t> ParseCount(std::string_view text) {
  int64_t count = 0;
  if (absl::SimpleAtoi(internal::ToAbsl(text), &count) && count >= 0)
    return static_cast<size_t>(count);
  return Takes("a number from 0 up", text);
}

absl::StatusOr<int64_t> ParseSize(std::string_view text) {
  if (const auto count = ParseCount(text); count.ok())
    return static_cast<int64_t>(*count);
  const std::optional<double> bytes = internal::ReadByteFigure(text);
  if (bytes && *bytes < 0x1p63) return static_cast<int64_t>(*bytes);
  return Takes("a size such as 4096, 64KiB or 1.5GB", text);
}

absl::StatusOr<double> ParseSeconds(std::string_view text) {
  double seconds = 0;
  if (absl::SimpleAtod(internal::ToAbsl(text), &seconds) && seconds > 0)
    return seconds;
  return Takes("a number of seconds above 0", text);
}

absl::StatusOr<double> ParseRate(std::string_view text) {
  const size_t power =
      text.empty() ? 0 : std::string_view("kMGTPE").find(text.back()) + 1;
  const std::string_view number =
      text.substr(0, text.size() - (power > 0 ? 1 : 0));
  if (double rate = 0; absl::SimpleAtod(internal::ToAbsl(number), &rate)) {
    rate *= std::pow(1000.0, static_cast<double>(power));
    if (std::isfinite(rate) && rate >= 1) return rate;
  }
  return Takes("a number from 1 up, such as 2e12 or 2T", text);
}

absl::StatusOr<std::string> ParsePath(std::string_view text) {
  if (text.empty()) return Takes("a path", text);
  return std::string(text);
}

absl::StatusOr<Mesh> ParseMesh(std::string_view text) {
  absl::StatusOr<Mesh> mesh = ParseMeshAxes(text);
  if (mesh.ok()) return mesh;
  return absl::InvalidArgumentError(
      internal::Cat("is wrong: ", mesh.status().message()));
}

absl::StatusOr<FindOptions::TextTest> ParseRegex(std::string_view text) {
  auto pattern = std::make_shared<const RE2>(std::string(text), RE2::Quiet);
  if (!pattern->ok())
    return absl::InvalidArgumentError("is not a regular expression: " +
                                      pattern->error());
  return [pattern](std::string_view subject) {
    return RE2::PartialMatch({subject.data(), subject.size()}, *pattern);
  };
}

}  // namespace hlo::cli
