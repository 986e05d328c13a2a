// alias ::= index ':' '(' integer ',' index [',' kind] ')'
// donor ::= '(' integer ',' index ')'

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "hlo/base/diagnostic.h"
#include "hlo/ir/values.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

// All but the closing parenthesis.
bool ReadBuffer(Reader& reader, int64_t& number, IntList& index) {
  return reader.Expect('(') && reader.ReadInt(number) && reader.Expect(',') &&
         Read(reader, index);
}

bool ReadOpenAlias(Reader& reader, Alias& alias) {
  return Read(reader, alias.output_index) && reader.Expect(':') &&
         ReadBuffer(reader, alias.operand, alias.operand_index);
}

bool ReadAliasKind(Reader& reader, Alias& alias) {
  const std::string_view word = reader.PeekWord();
  if (word == "USER" || word == "SYSTEM") {
    reader.Consume(word);
    return reader.Tolerate(DiagnosticCode::kOldSyntax, word,
                           "the alias kinds USER and SYSTEM are from 2020; "
                           "read as may-alias");
  }
  static constexpr std::string_view kKinds[] = {"may-alias", "must-alias"};
  uint8_t kind = 0;
  if (!ReadEnumerator(reader, {kKinds}, kind)) return false;
  alias.must_alias = kind == 1;
  return true;
}

}  // namespace

bool Read(Reader& reader, Alias& alias) {
  return ReadOpenAlias(reader, alias) && reader.Expect(')');
}

// The header's two lists are sets, which XLA keeps sorted.

bool Read(Reader& reader, ParameterAliases& aliases) {
  const bool succeeded = reader.ReadList('{', '}', [&] {
    Alias& alias = aliases.aliases.emplace_back();
    return ReadOpenAlias(reader, alias) &&
           (!reader.TryConsume(',') || ReadAliasKind(reader, alias)) &&
           reader.Expect(')');
  });
  const auto order = [](const Alias& alias) {
    return std::tie(alias.output_index, alias.operand, alias.operand_index,
                    alias.must_alias);
  };
  if (!std::ranges::is_sorted(aliases.aliases, {}, order))
    std::ranges::sort(aliases.aliases, {}, order);
  return succeeded;
}

bool Read(Reader& reader, BufferDonors& donors) {
  const bool succeeded = reader.ReadList('{', '}', [&] {
    BufferDonor& donor = donors.emplace_back();
    return ReadBuffer(reader, donor.parameter, donor.index) &&
           reader.Expect(')');
  });
  std::ranges::sort(donors, {}, [](const BufferDonor& donor) {
    return std::tie(donor.parameter, donor.index);
  });
  donors.erase(std::unique(donors.begin(), donors.end()), donors.end());
  return succeeded;
}

}  // namespace hlo::internal
