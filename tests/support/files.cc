#include "hlo/tests/support/files.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"

namespace hlo::test {

std::string ReadFile(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  EXPECT_TRUE(file.is_open()) << "cannot read " << path;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> ListFiles(const std::string& folder,
                                   std::string_view extension) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) paths.push_back(entry.path());
  }
  EXPECT_FALSE(paths.empty()) << "no files in " << folder;
  std::ranges::sort(paths);
  return paths;
}

void ExpectSnapshot(const std::string& path, const std::string& text) {
  if (const char* checkout = std::getenv("BUILD_WORKSPACE_DIRECTORY")) {
    std::ofstream(std::filesystem::path(checkout) / path) << text;
  } else {
    EXPECT_EQ(text, ReadFile(path))
        << path << " is out of date; `bazel run` this test to rewrite it";
  }
}

}  // namespace hlo::test
