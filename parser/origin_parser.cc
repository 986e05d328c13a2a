// origin ::= '{' ('[' 'synthetic_call' ']' | [tree]) '}'
// tree   ::= '(' [tree {',' tree}] ')' | '{' [string [index]] '}'
// table  ::= '{' {array ':' array [',' string]} '}'

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/ir/values.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/parser/parser.h"

namespace hlo::internal {
namespace {

// All but the opening brace.
bool ReadOpenedArray(Reader& reader, OriginalArray& array) {
  return reader.ReadString(array.instruction) &&
         (!reader.At('{') || Read(reader, array.index)) && reader.Expect('}');
}

bool ReadTree(Reader& reader, Origin& origin) {
  if (!reader.At('(')) {
    return reader.Expect('{', "or '(' to begin an origin") &&
           (reader.TryConsume('}') ||
            ReadOpenedArray(reader, origin.array.emplace()));
  }
  origin.kind = Origin::Kind::kTuple;
  return reader.Nested(Shape::kMaxDepth, [&] {
    return reader.ReadList('(', ')', [&] {
      return ReadTree(reader, origin.elements.emplace_back());
    });
  });
}

bool ReadRecoveryModule(Reader& reader, OriginRecovery& recovery) {
  const char* start = reader.cursor();
  std::string text;
  if (!reader.ReadString(text)) return false;
  const auto fail = [&](std::string_view reason) {
    return reader.Fail(DiagnosticCode::kMalformedValue, reader.TextFrom(start),
                       Cat("cannot read this recovery module: ", reason));
  };
  if (text.find(AttributeName(attr::kOriginRecoveryTable)) !=
      std::string::npos) {
    return fail("it may not have a recovery table of its own");
  }
  // No larger than the text that holds it.
  ParseResult result = Parse(*Source::FromText(text), reader.options());
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::kError)
      return fail(diagnostic.message);
  }
  if (result.modules.size() != 1) return fail("there is more than one");
  recovery.module = std::make_shared<Module>(std::move(result.modules[0]));
  return true;
}

}  // namespace

bool Read(Reader& reader, Origin& origin) {
  if (!reader.Expect('{')) return false;
  if (reader.TryConsume('[')) {
    origin.kind = Origin::Kind::kSyntheticCall;
    if (!reader.Expect("synthetic_call") || !reader.Expect(']')) return false;
  } else if (reader.At('}')) {
    origin.kind = Origin::Kind::kTuple;
  } else if (!ReadTree(reader, origin)) {
    return false;
  }
  return reader.Expect('}', "to end the origin");
}

bool Read(Reader& reader, OriginRecoveryTable& table) {
  if (!reader.Expect('{')) return false;
  while (!reader.TryConsume('}')) {
    OriginRecovery& recovery = table.emplace_back();
    if (!reader.Expect('{') || !ReadOpenedArray(reader, recovery.original) ||
        !reader.Expect(':') || !reader.Expect('{') ||
        !ReadOpenedArray(reader, recovery.replacement) ||
        (reader.TryConsume(',') && !ReadRecoveryModule(reader, recovery))) {
      return false;
    }
  }
  std::ranges::sort(table, {}, &OriginRecovery::original);
  return true;
}

}  // namespace hlo::internal
