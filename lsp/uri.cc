#include "hlo/lsp/uri.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"

namespace hlo::lsp {
namespace {

namespace fs = std::filesystem;

std::string UriOfPath(const fs::path& path) {
  std::string uri = "file://";
  for (const char c : path.lexically_normal().string()) {
    if (absl::ascii_isalnum(c) ||
        std::string_view("/-._~").find(c) != std::string_view::npos) {
      uri += c;
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", static_cast<uint8_t>(c));
    }
  }
  return uri;
}

bool IsFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

}  // namespace

std::optional<std::string> PathOfUri(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::nullopt;
  uri.remove_prefix(uri.find(':') + 1);
  if (uri.starts_with("//"))
    uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return path;
}

std::optional<std::string> UriOfSourceFile(
    std::string_view file, std::string_view document_uri,
    absl::Span<const std::string> folders) {
  if (file.empty() || file.starts_with('<') || file.size() > PATH_MAX)
    return std::nullopt;
  if (file.starts_with('/') && IsFile(file)) return UriOfPath(file);
  std::vector<fs::path> bases(folders.begin(), folders.end());
  if (const std::optional<std::string> document = PathOfUri(document_uri))
    bases.insert(bases.begin(), fs::path(*document).parent_path());
  for (size_t start = 0; start != file.npos; start = file.find('/', start)) {
    start = std::min(file.find_first_not_of('/', start), file.size());
    for (const fs::path& base : bases) {
      const fs::path candidate = base / file.substr(start);
      if (IsFile(candidate)) return UriOfPath(candidate);
    }
  }
  // The editor can then say which file is missing.
  return UriOfPath((bases.empty() ? fs::path("/") : bases[0]) / file);
}

}  // namespace hlo::lsp
