// The files that tests read. Paths are from the top of the checkout.

#ifndef HLO_TESTS_SUPPORT_FILES_H_
#define HLO_TESTS_SUPPORT_FILES_H_

#include <string>
#include <string_view>
#include <vector>

namespace hlo::test {

// Each fails the test if it finds nothing.
std::string ReadFile(const std::string& path);
std::vector<std::string> ListFiles(const std::string& folder,
                                   std::string_view extension);

// Expects the file to hold `text`. Under `bazel run`, writes it instead, so
// this is only for text of our own, never for XLA's answers.
void ExpectSnapshot(const std::string& path, const std::string& text);

}  // namespace hlo::test

#endif  // HLO_TESTS_SUPPORT_FILES_H_
