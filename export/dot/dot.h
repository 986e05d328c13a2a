// Draws HLO as a Graphviz graph, for a person to read.
//
// A node shows an instruction's name, operation and shape, and its colour the
// kind of operation. A scalar constant, or a broadcast of one, is written in
// the nodes that use it. A fusion is a cluster around its instructions, unless
// it has over 100 or lies in another fusion; then it is one node, like any
// other caller. The look may change between releases.

#ifndef HLO_EXPORT_DOT_DOT_H_
#define HLO_EXPORT_DOT_DOT_H_

#include <cstddef>
#include <string>

#include "hlo/ir/module.h"

namespace hlo {

std::string PrintDot(Computation computation);

// Draws `center`, what it depends on and what depends on it, up to `depth`
// edges away. A node whose neighbours are left out says how many.
std::string PrintDotAround(Instruction center, size_t depth);

}  // namespace hlo

#endif  // HLO_EXPORT_DOT_DOT_H_
