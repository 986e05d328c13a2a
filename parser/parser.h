// Reads HLO text.
//
// No input crashes, hangs or exhausts the parser: time and memory are linear in
// the text, and a 512 KB stack is enough. Calls share no state, so any number
// may run at once. The limits are 4 GiB of text, shapes nested 256 deep,
// instructions or computations written inline 100 deep, and 255 attributes on
// one instruction.
//
// The parser refuses what cannot be represented. What is merely wrong, such as
// operands of the wrong shape, is left to Verify().

#ifndef HLO_PARSER_PARSER_H_
#define HLO_PARSER_PARSER_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo {

struct ParseOptions {
  // Reads what XLA in jaxlib 0.10.2 reads, and nothing older, newer or wrapped
  // in other text. docs/compatibility.md has the details.
  bool strict = false;
  // Parsing stops at this many errors; 0 for no limit.
  size_t max_errors = 20;
  // Of a text that is cut short, as a log often is, reads the instructions that
  // are whole. Warnings with the code kUnexpectedEnd say what is missing. Any
  // other fault is still an error, and `strict` overrules this.
  bool partial = false;
  // Whether to also say where everything stands, in at most twice the time.
  bool source_maps = false;
  // Without `source_maps`, this gives maps only if the text has comments, and
  // only of what is near those. That is all that PrintWithComments() needs.
  bool maps_comments = false;
  // So many threads share the computations of a module, with the same result.
  // 0 is one for each core, if the module is large enough to repay that. Only
  // the first module of a text is shared, and none that is mapped.
  size_t jobs = 1;
};

struct ParseResult {
  // Whether every module was read. There may be warnings.
  bool ok() const { return diagnostics.ok(); }

  // The modules that were read without error are here, in order.
  std::vector<Module> modules;
  Diagnostics diagnostics;
  // There is a map for each module, if they were asked for.
  std::vector<SourceMap> source_maps = {};
};

// Returns every module in the source, and every diagnostic. The modules share
// the source's text.
ParseResult Parse(const Source& source, const ParseOptions& options = {});

// Returns the one module in `text`. An error is InvalidArgument, with the
// diagnostics as its message; warnings are dropped.
absl::StatusOr<Module> ParseModule(std::string_view text,
                                   const ParseOptions& options = {});

// Returns that module with its source map.
absl::StatusOr<MappedModule> ParseModuleWithMap(std::string_view text,
                                                ParseOptions options = {});

// Reads one instruction as a profiler shows it, such as
// `%sum = f32[8] add(f32[8] %x, f32[8] %y)`. It becomes the root of the entry,
// and its operands become parameters. A callee that is not written inline is
// kept as RawText.
absl::StatusOr<Module> ParseInstruction(std::string_view text,
                                        const ParseOptions& options = {});

// Each reads the whole of `text`, which is written as it is after `name=`.
absl::StatusOr<Shape> ParseShape(std::string_view text,
                                 const ParseOptions& options = {});
// Reads shapes with commas between them, in braces or not.
absl::StatusOr<ShapeList> ParseShapeList(std::string_view text);
absl::StatusOr<Layout> ParseLayout(std::string_view text);
absl::StatusOr<Sharding> ParseSharding(std::string_view text);
// Reads a window, with or without its braces.
absl::StatusOr<Window> ParseWindow(std::string_view text);
absl::StatusOr<Padding> ParsePadding(std::string_view text);
absl::StatusOr<DimensionLabels> ParseDimensionLabels(std::string_view text);
absl::StatusOr<ReplicaGroups> ParseReplicaGroups(std::string_view text);
absl::StatusOr<FrontendAttributes> ParseFrontendAttributes(
    std::string_view text);
// Reads a shape and its value: `f32[2] {1, 2}`.
absl::StatusOr<Literal> ParseLiteral(std::string_view text);
// Reads the value of any attribute that does not refer to a part of a module.
absl::StatusOr<AttributeValue> ParseAttributeValue(AttributeId id,
                                                   std::string_view text);

namespace internal {

// As Parse(), but also returns what could be read of the modules that have
// errors, so that the verifier can report the rest of what is wrong with them.
ParseResult ParseKeepingDamagedModules(const Source& source,
                                       const ParseOptions& options);

// Gives the same, but searches every line of a text that is not plain HLO.
// Tests hold the briefer search to it.
ParseResult ParseWithWholeSearch(const Source& source,
                                 const ParseOptions& options);

// As ParseKeepingDamagedModules(), but without looking for a module inside
// other text. Tests use it to hold the parser's shortcuts to its grammar.
ParseResult ParsePlainText(const Source& source, const ParseOptions& options,
                           bool takes_shortcuts);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_PARSER_PARSER_H_
