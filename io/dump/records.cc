#include "hlo/io/dump/internal/records.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/base/strings.h"
#include "hlo/report/report.h"

namespace hlo::internal {

std::string IdAndName(const StoredModule& module) {
  return Cat(IdOf(module).ToString(), module.id ? " " : "", module.name);
}

std::string DescribeStages(const std::vector<StoredModule>& stages) {
  const auto is_pass = [](const StoredModule& m) {
    return m.stage.kind == Stage::Kind::kPass;
  };
  const auto passes = std::ranges::count_if(stages, is_pass);
  std::vector<std::string> words;
  for (const StoredModule& module : stages) {
    std::string word = is_pass(module) && passes > 1 ? Cat(passes, " passes")
                                                     : module.stage.ToString();
    if (!word.empty() && (words.empty() || words.back() != word))
      words.push_back(std::move(word));
  }
  return absl::StrJoin(words, ", ");
}

Record StageFields(const StoredModule& module) {
  constexpr std::string_view kKinds[] = {"",     "stablehlo", "before",
                                         "pass", "other",     "after"};
  const auto unless_empty = [](std::string_view text) {
    return text.empty() ? Value() : text;
  };
  const Stage& stage = module.stage;
  return {{"file", unless_empty(module.file)},
          {"stage", unless_empty(kKinds[static_cast<size_t>(stage.kind)])},
          {"step", stage.kind == Stage::Kind::kPass ? stage.step : Value()},
          {"pipeline", unless_empty(stage.pipeline)},
          {"pass", unless_empty(stage.pass)},
          {"bytes", module.bytes}};
}

Record StoredFields(const StoredModule& module) {
  return Record{{"id", module.id}, {"module", module.name}} +
         StageFields(module);
}

}  // namespace hlo::internal
