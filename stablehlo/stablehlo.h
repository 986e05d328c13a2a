// Reads StableHLO, as MLIR prints it, into an ordinary Module. Read() in
// io/read.h does so too, and docs/stablehlo.md says how each construct maps.
//
// No input crashes, hangs or exhausts the reader, and calls share no state.

#ifndef HLO_STABLEHLO_STABLEHLO_H_
#define HLO_STABLEHLO_STABLEHLO_H_

#include <optional>
#include <string_view>

#include "hlo/base/source.h"
#include "hlo/ir/sharding.h"
#include "hlo/parser/parser.h"

namespace hlo {

struct StablehloOptions {
  // Reading stops at the first error, and gives no source maps.
  ParseOptions parse;
  // A sharding may be written as the bytes of XLA's proto. This decodes one,
  // and without it that is an error. Read() supplies it.
  std::optional<Sharding> (*decode_sharding)(std::string_view bytes) = nullptr;
};

// Returns whether the text is MLIR, or has some among its lines and no HLO.
bool IsStablehlo(std::string_view text);

// Returns every module in the source, and every diagnostic. An instruction's
// source_range() is the first line of the operation that it came from.
ParseResult ParseStablehlo(const Source& source,
                           const StablehloOptions& options = {});

namespace internal {

// Returns whether the text is MLIR from its first line on, comments aside.
bool StartsAsStablehlo(std::string_view text);

}  // namespace internal

}  // namespace hlo

#endif  // HLO_STABLEHLO_STABLEHLO_H_
