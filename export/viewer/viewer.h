// A module as one HTML page, which needs no server and no network.
// docs/viewer.md says what it shows.

#ifndef HLO_EXPORT_VIEWER_VIEWER_H_
#define HLO_EXPORT_VIEWER_VIEWER_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/analysis/memory/assignment.h"
#include "hlo/analysis/time/time.h"
#include "hlo/base/diagnostic.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/module.h"
#include "hlo/lint/lint.h"

namespace hlo {

struct HtmlOptions {
  // For the collectives, in place of the module's own.
  std::optional<Mesh> mesh;
  // Such as the parser's warnings. They are shown with the verifier's.
  Diagnostics diagnostics;
  // These are what ComputeMemory() and CommunicationOptions take.
  std::optional<BufferAssignment> assignment;
  std::function<std::optional<Mesh>()> find_earlier_mesh;
  // It replaces Lint(module), and may have findings in the module's other
  // stage.
  std::optional<Advice> advice;
  // The page shows measured time if the module is one of those in this.
  const MeasuredTime* time = nullptr;
  // These are as in TimeView.
  double peak_flops = 0;
  double bandwidth = 0;
};

// The page holds the module, its figures and the base name of its file. It
// quotes nothing else from that file, not even under a diagnostic.
//
// The module need not be valid. Time and memory are linear in its printed text.
// InvalidArgument if the mesh does not have the module's devices, and
// ResourceExhausted if there is more data than a browser can load.
absl::StatusOr<std::string> PrintHtml(const Module& module,
                                      const HtmlOptions& options = {});

// Whether PrintHtml() wrote `html`, in this release or an earlier one.
bool IsViewerPage(std::string_view html);

}  // namespace hlo

#endif  // HLO_EXPORT_VIEWER_VIEWER_H_
