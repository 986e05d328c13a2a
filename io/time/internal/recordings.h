// Finds the files of one recording among the profiles in a folder.

#ifndef HLO_IO_TIME_INTERNAL_RECORDINGS_H_
#define HLO_IO_TIME_INTERNAL_RECORDINGS_H_

#include <cstddef>
#include <map>
#include <string>

#include "hlo/io/files.h"

namespace hlo::internal {

struct Recording {
  std::map<std::string, FileList::File> files_by_host;
  // So many files are of other recordings.
  size_t left_out = 0;
};

Recording LatestRecording(const FileList& list);

}  // namespace hlo::internal

#endif  // HLO_IO_TIME_INTERNAL_RECORDINGS_H_
