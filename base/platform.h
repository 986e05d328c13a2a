// All that we ask of Linux and glibc beyond POSIX. It is only advice about
// memory, so elsewhere these do nothing, and the results are the same.

#ifndef HLO_BASE_PLATFORM_H_
#define HLO_BASE_PLATFORM_H_

#include <cstddef>

namespace hlo::internal {

// Each takes memory that starts on a page.
void PreferHugePages(char* data, size_t size);
// Has the kernel supply it all at once. Otherwise pages arrive on first use.
void Prefault(char* data, size_t size);

// Tells malloc to keep freed blocks of up to `size` bytes for later use, and to
// give larger ones back. It affects the whole process, so only the command
// calls it, before it has any threads.
void KeepFreedBlocksUpTo(int size);

}  // namespace hlo::internal

#endif  // HLO_BASE_PLATFORM_H_
