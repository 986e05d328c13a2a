#include <cstdio>
#include <cstdlib>
#include <new>

#include "absl/types/span.h"
#include "hlo/base/platform.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"

namespace {

// It must not allocate, and other threads may still be at work.
[[noreturn]] void ExitForLackOfMemory() {
  std::fputs("hlo: error: out of memory\n", stderr);
  std::_Exit(static_cast<int>(hlo::cli::ExitCode::kTrouble));
}

}  // namespace

int main(int argc, char** argv) {
  std::set_new_handler(ExitForLackOfMemory);
  // What one step frees, the next should use: fresh pages are dear.
  hlo::internal::KeepFreedBlocksUpTo(32 << 20);
  const absl::Span<char*> words = absl::MakeSpan(argv, argv + argc);
  return static_cast<int>(hlo::cli::Main(words.subspan(argc > 0 ? 1 : 0)));
}
