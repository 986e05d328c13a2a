#include "hlo/ide/completion.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ide/highlight.h"
#include "hlo/ide/in_words/in_words.h"
#include "hlo/ir/opcode.h"
#include "hlo/lsp/document.h"
#include "hlo/lsp/requests.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::lsp {
namespace {

using internal::Completion;
using internal::JsonWriter;

// Of more, only those are sent that hold what has been typed.
constexpr size_t kMostCompletions = 1000;

// The protocol's CompletionItemKind, by TokenRole.
constexpr int kCompletionKinds[] = {1, 1, 14, 24, 25, 6, 3, 10, 20, 12, 12};

std::string DetailOf(const Completion& completion) {
  if (completion.definition != nullptr)
    return internal::DefinitionInBrief(*completion.definition);
  if (completion.attribute != nullptr)
    return internal::PresenceInWords(*completion.attribute);
  return completion.role == internal::TokenRole::kOpcode
             ? internal::OpcodeInBrief(*OpcodeFromName(completion.word))
             : "";
}

void WriteCompletion(const Document& document, const Completion& completion,
                     SourceRange typed, size_t rank, JsonWriter& json) {
  const std::string_view text = document.text().bytes();
  const bool typed_percent =
      typed.begin < typed.end && text[typed.begin] == '%';
  // A name is spelt as it is where it is defined.
  const SourceNode* definition = completion.definition;
  const bool has_percent =
      definition != nullptr &&
      (typed_percent ||
       text.substr(0, definition->range().begin).ends_with('%'));
  const bool needs_equals = completion.role == internal::TokenRole::kKey &&
                            !text.substr(typed.end).starts_with('=');
  json.BeginObject().Key("label").String(completion.word);
  json.Key("kind").Int(kCompletionKinds[static_cast<size_t>(completion.role)]);
  json.Key("detail").String(DetailOf(completion));
  json.Key("sortText").String(absl::StrCat(absl::Dec(rank, absl::kZeroPad4)));
  if (has_percent && typed_percent)
    json.Key("filterText").String(internal::Cat("%", completion.word));
  document.WriteRange(typed, json.Key("textEdit").BeginObject().Key("range"));
  json.Key("newText").String(internal::Cat(
      has_percent ? "%" : "", completion.word, needs_equals ? "=" : ""));
  json.EndObject().EndObject();
}

}  // namespace

absl::Status Complete(const Request& request, JsonWriter& result) {
  const Source& source = request.document.analysis().source;
  auto [typed, candidates] =
      internal::CompleteAt(source, request.map(), request.place.begin);
  const bool is_incomplete = candidates.size() > kMostCompletions;
  if (is_incomplete) {
    std::string_view part =
        source.text().substr(typed.begin, typed.end - typed.begin);
    if (part.starts_with('%')) part.remove_prefix(1);
    std::erase_if(candidates, [&](const Completion& candidate) {
      return candidate.word.find(part) == std::string_view::npos;
    });
  }
  result.BeginObject().Key("isIncomplete").Bool(is_incomplete);
  result.Key("items").BeginArray();
  for (size_t i = 0; i < std::min(candidates.size(), kMostCompletions); ++i)
    WriteCompletion(request.document, candidates[i], typed, i, result);
  result.EndArray().EndObject();
  return absl::OkStatus();
}

}  // namespace hlo::lsp
