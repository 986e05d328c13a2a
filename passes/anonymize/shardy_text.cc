// Shardy keeps meshes and shardings in frontend attributes, as MLIR prints
// them:
//
//   {mesh = #sdy.mesh<["x"=2]>}    #sdy.sharding<@mesh, [{"x", ?}p1]>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "hlo/base/strings.h"
#include "hlo/passes/anonymize.h"
#include "hlo/passes/anonymize/internal/free_text.h"
#include "hlo/passes/anonymize/internal/names.h"
#include "hlo/passes/anonymize/internal/vocabulary.h"

namespace hlo::internal {
namespace {

class ShardyRenamer {
 public:
  ShardyRenamer(std::string_view text, Pseudonyms& names)
      : rest_(text),
        is_rule_(text.starts_with("#sdy.op_sharding_rule")),
        names_(names) {}

  std::optional<std::string> Rename() && {
    while (!rest_.empty()) {
      if (!TakeString() && !TakeWord() && !TakePunctuation())
        return std::nullopt;
    }
    return std::move(renamed_);
  }

 private:
  // Older releases escape the quotes once more.
  bool TakeString() {
    const std::string_view quote = rest_.starts_with('"') ? "\"" : "\\\"";
    if (!rest_.starts_with(quote)) return false;
    const size_t close = rest_.find(quote, quote.size());
    if (close == std::string_view::npos) return false;
    const std::string_view name =
        rest_.substr(quote.size(), close - quote.size());
    rest_.remove_prefix(close + quote.size());
    renamed_ +=
        IsAtMeshName(rest_)
            ? names_.Of(NameChange::Kind::kMesh, name)
            : Cat(quote, names_.Of(NameChange::Kind::kMeshAxis, name), quote);
    return true;
  }

  bool TakeWord() {
    const std::string_view word(
        rest_.begin(), std::ranges::find_if_not(rest_, [](char c) {
          return absl::ascii_isalnum(c) || c == '_' || c == '$' || c == '.';
        }));
    if (word.empty()) return false;
    if (IsAtMeshName(rest_.substr(word.size()))) {
      renamed_ += names_.Of(NameChange::Kind::kMesh, word);
    } else if (IsShardyKeyword(word) || IsNumbered(word)) {
      renamed_ += word;
    } else {
      return false;
    }
    rest_.remove_prefix(word.size());
    return true;
  }

  bool TakePunctuation() {
    constexpr std::string_view kPunctuation = " \t\r\n#@<>[]{}(),:=?-";
    if (kPunctuation.find(rest_[0]) == std::string_view::npos) return false;
    if (rest_[0] == '[' || rest_[0] == '{') ++depth_;
    if (rest_[0] == ']' || rest_[0] == '}') --depth_;
    renamed_ += rest_[0];
    rest_.remove_prefix(1);
    return true;
  }

  // Whether the name that `after` follows uses or defines a mesh.
  bool IsAtMeshName(std::string_view after) const {
    after.remove_prefix(std::min(after.find_first_not_of(" ="), after.size()));
    return renamed_.ends_with('@') || after.starts_with("#sdy.mesh");
  }

  // A size, a priority such as `p1`, or the factors of a rule, which run from
  // `i` to `z` and then from `z_1`.
  bool IsNumbered(std::string_view word) const {
    constexpr size_t kMostCharacters = 20;
    return depth_ > 0 && word.size() <= kMostCharacters &&
           word.find_first_not_of(is_rule_ ? "ijklmnopqrstuvwxyz_0123456789"
                                           : "p0123456789") ==
               std::string_view::npos;
  }

  std::string_view rest_;
  const bool is_rule_;
  Pseudonyms& names_;
  int64_t depth_ = 0;  // In brackets and braces.
  std::string renamed_;
};

}  // namespace

std::optional<std::string> RenamedShardyText(std::string_view text,
                                             Pseudonyms& names) {
  return ShardyRenamer(text, names).Rename();
}

}  // namespace hlo::internal
