#include "hlo/io/companions.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/analysis/facts/meshes.h"
#include "hlo/analysis/memory/assignment.h"
#include "hlo/base/source.h"
#include "hlo/io/choice.h"
#include "hlo/io/files.h"
#include "hlo/io/load.h"
#include "hlo/io/memory_reports.h"
#include "hlo/io/read.h"

namespace hlo {
namespace {

// Returns the first file that is there, of the forms that XLA writes.
std::optional<Source> ReadAnyFormOf(const std::string& stem) {
  for (const char* extension :
       {".txt", ".txt.gz", ".txt.zst", ".hlo.pb", ".hlo.pb.gz"}) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(stem + extension, ignored)) continue;
    absl::StatusOr<Source> bytes = Source::FromFile(stem + extension);
    if (bytes.ok()) return *std::move(bytes);
  }
  return std::nullopt;
}

}  // namespace

Companions::Companions(std::string file, std::string_view assignment_proto)
    : file_(std::move(file)),
      in_proto_(internal::DecodeBufferAssignment(assignment_proto)) {}

std::optional<BufferAssignment> Companions::FindAssignment() const {
  if (in_proto_ || file_.empty()) return in_proto_;
  const std::string stem(internal::WithoutExtensions(file_));
  // A TPU's compiler writes it at a last stage of its own.
  for (const char* stage : {"", "_after_buffer_assignment"}) {
    if (const std::optional<Source> text =
            ReadAnyFormOf(stem + stage + "-buffer-assignment"))
      return ReadBufferAssignment(ModuleFile(*text).source().text());
  }
  // Only XLA's own names show that a proto is of the same module.
  const absl::StatusOr<Source> bytes = Source::FromFile(stem + ".hlo.pb");
  if (!bytes.ok() || !internal::ReadDumpName({file_})) return std::nullopt;
  const ModuleFile proto(*bytes);
  if (proto.entries().empty()) return std::nullopt;
  return internal::DecodeBufferAssignment(proto.entries()[0].buffer_assignment);
}

std::optional<Mesh> Companions::FindEarlierMesh() const {
  const std::optional<internal::DumpName> name =
      internal::ReadDumpName({file_});
  if (!name || name->module.stage.kind == Stage::Kind::kBefore ||
      name->module.stage.kind == Stage::Kind::kStablehlo)
    return std::nullopt;
  const std::optional<Source> bytes =
      ReadAnyFormOf(name->stem + ".before_optimizations");
  if (!bytes) return std::nullopt;
  const LoadedFile earlier = Load(*bytes);
  if (earlier.modules.size() != 1) return std::nullopt;
  const std::optional<Mesh> mesh = internal::MeshOf(earlier.modules[0]);
  return mesh && internal::HasUsersNames(*mesh) ? mesh : std::nullopt;
}

}  // namespace hlo
