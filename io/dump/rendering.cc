#include "hlo/io/dump/internal/rendering.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_join.h"
#include "hlo/analysis/internal/byte_counter.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"

namespace hlo::internal {

std::string IdText(const StoredModule& module) {
  return module.id ? Cat(*module.id) : "";
}

std::string IdAndName(const StoredModule& module) {
  return Cat(IdText(module), module.id ? " " : "", module.name);
}

std::string_view HomeOf(const StoredModule& module) {
  const std::string_view file = module.file;
  return ReadDumpName({module.file}) ? file.substr(0, file.rfind('/') + 1)
                                     : file;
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

void WriteStage(const StoredModule& module, JsonWriter& json) {
  constexpr std::string_view kKinds[] = {"", "before", "pass", "other",
                                         "after"};
  const auto write = [&json](std::string_view key, std::string_view text) {
    text.empty() ? json.Key(key).Null() : json.Key(key).String(text);
  };
  const Stage& stage = module.stage;
  write("file", module.file);
  write("stage", kKinds[static_cast<size_t>(stage.kind)]);
  WriteAmount("step",
              stage.kind == Stage::Kind::kPass ? std::optional(stage.step)
                                               : std::nullopt,
              json);
  write("pipeline", stage.pipeline);
  write("pass", stage.pass);
  json.Key("bytes").Int(module.bytes);
}

void WriteStored(const StoredModule& module, JsonWriter& json) {
  WriteAmount("id", module.id, json);
  json.Key("module").String(module.name);
  WriteStage(module, json);
}

std::string JsonObjectOf(absl::FunctionRef<void(JsonWriter&)> write) {
  std::string text;
  JsonWriter json(&text);
  write(json.BeginObject());
  json.EndObject();
  return text;
}

}  // namespace hlo::internal
