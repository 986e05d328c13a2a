#include "hlo/cli/fusion_files.h"

#include <zconf.h>
#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ide/formatting.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {
namespace {

using internal::Cat;

// People edit a fusion to try things out. By this last line, a later run tells
// a file that it may replace from one that holds their work.
std::string ChecksumLine(std::string_view text) {
  const uLong sum =
      crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
  return Cat("// checksum: ", absl::Hex(sum, absl::kZeroPad8), "\n");
}

bool IsUneditedFusion(std::string_view text) {
  const size_t size = ChecksumLine("").size();
  return text.size() > size &&
         text.ends_with(ChecksumLine(text.substr(0, text.size() - size)));
}

// Short enough for any file system, and distinct where case is ignored.
std::string FileNameFor(Instruction fusion,
                        absl::flat_hash_set<std::string>& taken) {
  constexpr size_t kLongest = 200;
  const std::string stem(fusion.name().substr(0, kLongest));
  const bool is_free = taken.insert(absl::AsciiStrToLower(stem)).second;
  return Cat(stem, is_free ? "" : Cat("+", fusion.id()), ".hlo");
}

}  // namespace

absl::Status FusionFiles::Prepare(absl::Span<const DistinctFusion> fusions,
                                  const std::string& input) {
  if (folder_ == "-") return absl::OkStatus();
  absl::flat_hash_set<std::string> taken;
  for (const auto& [fusion, count] : fusions) {
    files_.push_back({folder_ / FileNameFor(fusion, taken),
                      {MayReplace::kOwnOutput, IsUneditedFusion}});
    if (absl::Status s = files_.back().Check(input); !s.ok()) return s;
  }
  std::error_code ignored;  // Writing will say what is wrong.
  for (auto folder = folder_;
       folder.has_relative_path() &&
       !exists(std::filesystem::symlink_status(folder, ignored));
       folder = folder.parent_path()) {
    new_folders_.push_back(folder);
  }
  std::filesystem::create_directories(folder_, ignored);
  return absl::OkStatus();
}

absl::Status FusionFiles::Write(size_t index, const Module& part,
                                int64_t count) {
  const std::string text = Cat("// count: ", count, "\n", Print(part));
  if (folder_ == "-") {
    if (std::exchange(has_printed_, true))
      console_.Write(internal::SeparatorLines());
    console_.Write(text);
    return absl::OkStatus();
  }
  const Destination& file = files_[index];
  absl::Status status = file.Write(text + ChecksumLine(text), console_);
  if (status.ok()) console_.Write(Cat(count, "\t", file.path, "\n"));
  return status;
}

void FusionFiles::RemoveEmptyFolders() const {
  std::error_code is_not_empty;
  for (const std::filesystem::path& folder : new_folders_)
    std::filesystem::remove(folder, is_not_empty);
}

}  // namespace hlo::cli
