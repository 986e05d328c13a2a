// Puts the data, compressed, into the page.

#include "hlo/export/viewer/viewer.h"

#include <zconf.h>
#include <zlib.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "hlo/analysis/collectives/collectives.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/version.h"
#include "hlo/export/viewer/internal/page_data.h"
#include "hlo/export/viewer/internal/page_template.h"
#include "hlo/ir/module.h"
#include "hlo/report/figures.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace internal {
namespace {

// Chromium's longest string is just under 512 MiB.
constexpr size_t kMostPageData = size_t{500} << 20;
constexpr size_t kUsualBytesPerInstruction = 128;
constexpr std::string_view kDataMarker = "@DATA@";

// Errors first, so that none is crowded out.
Diagnostics VerifiedWith(const Module& module, const Diagnostics& others) {
  const Diagnostics own = Verify(module, {.max_errors = 100});
  Diagnostics all;
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    for (const Diagnostics* list : {&own, &others}) {
      for (const Diagnostic& diagnostic : *list) {
        if (diagnostic.severity == severity) all.Add(diagnostic);
      }
    }
  }
  return all;
}

std::string PageJson(const Module& module, const Communication& communication,
                     const HtmlOptions& options) {
  std::string text;
  text.reserve(kUsualBytesPerInstruction * module.instruction_count());
  PageData data(module, &text);
  JsonWriter& json = data.json();
  json.BeginObject().Key("version").String(kVersion);
  json.Key("module").String(module.name());
  json.Key("file").String(BaseName(module.source()));
  data.WriteListing();
  data.WriteSize();
  data.WriteCosts();
  data.WriteMemory(options.assignment);
  data.WriteCommunication(communication);
  if (options.time != nullptr)
    data.WriteTime(*options.time, {.peak_flops = options.peak_flops,
                                   .bandwidth = options.bandwidth});
  data.WriteAdvice(options.advice ? *options.advice : Lint(module));
  data.WriteDiagnostics(VerifiedWith(module, options.diagnostics));
  data.WriteSharedTables();
  json.EndObject();
  return text;
}

absl::StatusOr<std::string> Deflated(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                reinterpret_cast<const Bytef*>(text.data()), text.size(),
                Z_BEST_SPEED) != Z_OK) {
    return absl::ResourceExhaustedError("out of memory");
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace
}  // namespace internal

absl::StatusOr<std::string> PrintHtml(const Module& module,
                                      const HtmlOptions& options) {
  const absl::StatusOr<Communication> communication =
      ComputeCommunication(module, {options.mesh, options.find_earlier_mesh});
  if (!communication.ok()) return communication.status();
  const std::string json = internal::PageJson(module, *communication, options);
  if (json.size() > internal::kMostPageData) {
    return absl::ResourceExhaustedError(internal::Cat(
        "the page would hold ", internal::ByteFigure(std::ssize(json)),
        " of data, and a browser loads at most 500 MiB; extract a part"));
  }
  const absl::StatusOr<std::string> bytes = internal::Deflated(json);
  if (!bytes.ok()) return bytes.status();
  // In base64, nothing from the module can be taken for markup.
  const std::string_view page = internal::PageTemplate();
  const size_t marker = page.rfind(internal::kDataMarker);
  return internal::Cat(page.substr(0, marker), absl::Base64Escape(*bytes),
                       page.substr(marker + internal::kDataMarker.size()));
}

bool IsViewerPage(std::string_view html) {
  constexpr size_t kMostHeadSize = 1024;
  return html.starts_with("<!DOCTYPE html>") &&
         html.substr(0, kMostHeadSize).find("<title>hlo view</title>") !=
             std::string_view::npos;
}

}  // namespace hlo
