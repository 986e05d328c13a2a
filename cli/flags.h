// A flag, and the types of value that one can take.

#ifndef HLO_CLI_FLAGS_H_
#define HLO_CLI_FLAGS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/find.h"
#include "hlo/ir/devices.h"

namespace hlo::cli {

// A switch, or a flag whose value is any text or one of some words.
struct Flag {
  const char* name;
  // Help shows this for the value. It is empty for a switch, and "a|b" for a
  // choice among words, which is then all that is accepted.
  std::string_view value;
  std::string_view help;
  // This is the short form of a switch, if it has one.
  char letter = 0;
  // A shell offers these, for a flag that accepts other values too.
  std::vector<std::string_view> (*usual_values)() = nullptr;
  // This refuses a wrong value, in words that follow the flag's name.
  absl::Status (*check)(std::string_view) = nullptr;
};

// Returns the words of "a|b", and none if `value` is not such a choice.
std::vector<std::string_view> ChoicesIn(std::string_view value);

// A flag whose value `kParse` makes into an absl::StatusOr of some type, which
// is what Arguments::Get() then gives.
template <auto kParse>
struct TypedFlag : Flag {
  constexpr TypedFlag(const char* name, std::string_view value,
                      std::string_view help,
                      std::vector<std::string_view> (*usual_values)() = nullptr)
      : Flag{name, value, help, 0, usual_values, Check} {}

  static absl::Status Check(std::string_view text) {
    return kParse(text).status();
  }
};

absl::StatusOr<size_t> ParseCount(std::string_view text);
// Reads `4096`, `1.5GiB` or `20 MB`. As in du(1), `K` alone is `KiB`.
absl::StatusOr<int64_t> ParseSize(std::string_view text);
absl::StatusOr<double> ParseSeconds(std::string_view text);
// Reads `9.89e14` or `989T`.
absl::StatusOr<double> ParseRate(std::string_view text);
absl::StatusOr<std::string> ParsePath(std::string_view text);
absl::StatusOr<Mesh> ParseMesh(std::string_view text);
// Returns a test for whether a text has a match.
absl::StatusOr<FindOptions::TextTest> ParseRegex(std::string_view text);
// Reads a word of a choice, by the library's function for it.
template <auto kFromName>
auto ParseWord(std::string_view text) {
  using Word = decltype(kFromName(text))::value_type;
  const std::optional<Word> word = kFromName(text);
  return word ? absl::StatusOr<Word>(*word)
              : absl::InvalidArgumentError("is unknown");
}

using CountFlag = TypedFlag<ParseCount>;
using SizeFlag = TypedFlag<ParseSize>;
using SecondsFlag = TypedFlag<ParseSeconds>;
using RateFlag = TypedFlag<ParseRate>;
using PathFlag = TypedFlag<ParsePath>;
using MeshFlag = TypedFlag<ParseMesh>;
using RegexFlag = TypedFlag<ParseRegex>;
template <auto kFromName>
using WordFlag = TypedFlag<ParseWord<kFromName>>;

}  // namespace hlo::cli

#endif  // HLO_CLI_FLAGS_H_
