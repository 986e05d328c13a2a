#include "hlo/io/time/internal/recordings.h"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "hlo/io/choice.h"
#include "hlo/io/files.h"

namespace hlo::internal {
namespace {

// The profiler names a recording's folder for its time. Any other gives 0.
std::time_t TimeOfRecording(const FileList::File& file) {
  std::istringstream name(
      std::filesystem::path(file.path).parent_path().filename().string());
  std::tm time = {};
  return name >> std::get_time(&time, "%Y_%m_%d_%H_%M_%S") ? std::mktime(&time)
                                                           : 0;
}

std::string HostOf(const FileList::File& file) {
  std::string host(
      WithoutExtensions(std::filesystem::path(file.path).filename().native()));
  if (host.ends_with(".xplane")) host.erase(host.rfind('.'));
  return host;
}

}  // namespace

Recording LatestRecording(const FileList& list) {
  // Each host writes when it is ready, perhaps into a folder of its own.
  constexpr std::time_t kMostSecondsBetweenHosts = 300;
  std::vector<FileList::File> files = list.files;
  std::erase_if(files, [](const FileList::File& file) {
    return !IsCollection(file.path);
  });
  std::ranges::stable_sort(files, {}, TimeOfRecording);
  Recording latest;
  for (const FileList::File& file : files) {
    if (TimeOfRecording(files.back()) - TimeOfRecording(file) <=
        kMostSecondsBetweenHosts)
      latest.files_by_host.insert_or_assign(HostOf(file), file);
  }
  latest.left_out = files.size() - latest.files_by_host.size();
  return latest;
}

}  // namespace hlo::internal
