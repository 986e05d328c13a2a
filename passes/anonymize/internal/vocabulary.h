// The words that XLA, JAX and their public libraries put in attributes. Text
// that is made only of these tells nothing of the user's program.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_VOCABULARY_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_VOCABULARY_H_

#include <string_view>

namespace hlo::internal {

// Whether it holds only XLA's words, decimal numbers, spaces and punctuation.
// An escape could spell anything, so a backslash is not XLA's. Nor is a list of
// more numbers than a constant may keep, unless its key is one for devices or
// positions. `key` is that of the whole text, if it has one.
bool IsXlaText(std::string_view text, std::string_view key = {});

bool IsXlaFrontendKey(std::string_view key);
bool IsXlaComposite(std::string_view name);
bool IsXlaThread(std::string_view name);
// Whether it is part of the syntax of Shardy's meshes, shardings and rules.
bool IsShardyKeyword(std::string_view word);

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_VOCABULARY_H_
