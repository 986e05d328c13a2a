// A short way to write down long lists of names that are much alike.

#ifndef HLO_ANALYSIS_FACTS_WORD_LIST_H_
#define HLO_ANALYSIS_FACTS_WORD_LIST_H_

#include <string>
#include <string_view>
#include <vector>

namespace hlo::internal {

// Splits `list` at spaces, and expands braces as a shell does: "{s,d}trsm qr"
// gives `strsm`, `dtrsm` and `qr`. Braces do not nest.
std::vector<std::string> ExpandWords(std::string_view list);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_FACTS_WORD_LIST_H_
