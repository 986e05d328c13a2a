// The arguments that the calls which give reports share.

#ifndef HLO_PYTHON_REPORT_OPTIONS_H_
#define HLO_PYTHON_REPORT_OPTIONS_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/python/support.h"

namespace hlo::python {

using Word = Typed<"str">;
using Path = Typed<"str | os.PathLike[str]">;

inline std::string PathBytes(nb::handle path) {
  return Bytes(Lookup("os", "fsencode")(path));
}

// Returns nothing for None. `op_name` is as good as `op-name`.
template <typename Enum>
std::optional<Enum> Chosen(const Word& word, const char* argument,
                           std::optional<Enum> (*from_name)(std::string_view)) {
  if (word.is_none()) return std::nullopt;
  std::string name = Bytes(word);
  std::ranges::replace(name, '_', '-');
  if (const std::optional<Enum> choice = from_name(name)) return choice;
  throw nb::value_error(
      internal::Cat(argument, " cannot be ", internal::Quoted(name)).c_str());
}

enum class ProfileFormat : uint8_t { kPprof, kFolded };

inline std::optional<ProfileFormat> ProfileFormatFromName(
    std::string_view name) {
  if (name == "pprof") return ProfileFormat::kPprof;
  return name == "folded" ? std::optional(ProfileFormat::kFolded)
                          : std::nullopt;
}

inline nb::bytes Serialized(const StackProfile& profile, const Word& format) {
  const bool is_folded =
      Chosen(format, "format", ProfileFormatFromName) == ProfileFormat::kFolded;
  const std::string bytes =
      is_folded ? profile.ToFolded() : PrintPprof(profile);
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace hlo::python

#endif  // HLO_PYTHON_REPORT_OPTIONS_H_
