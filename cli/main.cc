#include "absl/types/span.h"
#include "hlo/cli/commands.h"

int main(int argc, char** argv) {
  const absl::Span<char*> words = absl::MakeSpan(argv, argv + argc);
  return static_cast<int>(hlo::cli::Main(words.subspan(argc > 0 ? 1 : 0)));
}
