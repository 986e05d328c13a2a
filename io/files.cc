#include "hlo/io/files.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

namespace fs = std::filesystem;
using internal::WithoutExtensions;

constexpr size_t kStartSize = size_t{8} << 10;

// Absent if it cannot be opened.
std::optional<std::string> StartOfFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return std::nullopt;
  std::string start(kStartSize, '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file));
  std::fclose(file);
  return start;
}

enum class Content : uint8_t { kHlo, kBinary, kPerhapsHlo, kOther };

bool HasBinaryName(std::string_view name) {
  const std::string_view stem = WithoutExtensions(name);
  const std::string_view rest = name.substr(stem.size());
  if (!rest.ends_with(".pb") && !rest.ends_with(".gz") &&
      !rest.ends_with(".zst"))
    return false;
  const bool is_of_pass = stem.find("module_") != std::string_view::npos &&
                          stem.find(".after_") != std::string_view::npos &&
                          rest.starts_with(".txt");
  return rest.starts_with(".hlo") || is_of_pass ||
         stem.ends_with("_optimizations") || stem.ends_with(".xplane") ||
         stem.ends_with(".hlo_module");
}

void DropSecondForms(std::vector<FileList::File>& files) {
  std::set<std::string> stems;
  for (const FileList::File& file : files) {
    if (!file.is_binary) stems.emplace(WithoutExtensions(file.path));
  }
  std::erase_if(files, [&stems](const FileList::File& file) {
    return file.is_binary &&
           !stems.emplace(WithoutExtensions(file.path)).second;
  });
}

bool Contains(std::string_view whole, std::string_view part) {
  return whole.find(part) != std::string_view::npos;
}

bool MentionsModule(std::string start) {
  std::erase(start, '\0');  // As in UTF-16.
  return Contains(start, "HloModule ") || Contains(start, "\nENTRY ") ||
         start.starts_with("ENTRY ");
}

// Any word can be taken for the start of a computation.
bool HasWholeInstruction(const Module& module) {
  return std::ranges::any_of(module.computations(), [](Computation each) {
    return std::ranges::any_of(each.instructions(), [](Instruction i) {
      return i.opcode() != Opcode::kUnknown;
    });
  });
}

// Searching prose for a module is slow, so only a window of it is parsed.
bool HasInstructionNear(size_t offset, std::string_view text) {
  constexpr size_t kWindowSize = size_t{256} << 10;
  if (offset >= text.size()) return false;
  const absl::StatusOr<Source> window = Source::FromText(
      text.substr(offset - std::min(offset, kStartSize), kWindowSize));
  return std::ranges::any_of(
      internal::ParseKeepingDamagedModules(*window, {.partial = true}).modules,
      HasWholeInstruction);
}

// XLA writes modules, buffer assignments and other reports all as `.txt`. Where
// the name leaves no doubt, a file counts even if its start is damaged; and one
// that cannot be opened counts, so that reading it reports why.
Content GuessContent(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  const bool has_our_name =
      name.ends_with(".hlo") || name.ends_with("_optimizations.txt");
  std::error_code ignored;
  if (!entry.is_regular_file(ignored))
    return has_our_name ? Content::kPerhapsHlo : Content::kOther;
  if (has_our_name) return Content::kHlo;
  if (HasBinaryName(name)) return Content::kBinary;
  std::optional<std::string> start = StartOfFile(entry.path());
  if (name.ends_with(".txt") &&
      (!start || start->find("HloModule") ==
                     std::min(start->find_first_not_of("\ufeff \t\r\n"),
                              start->size()))) {
    return Content::kHlo;
  }
  return MentionsModule(std::move(start).value_or("")) ||
                 Contains(name, ".hlo.") ||
                 Contains(name, "_optimizations.txt.")
             ? Content::kPerhapsHlo
             : Content::kOther;
}

// Whether a link leads out of `top`, whose own files are listed anyway.
bool LeadsOutOf(const std::string& top, const std::string& link) {
  std::error_code ignored;
  return fs::relative(link, top, ignored).native().starts_with("..");
}

FileList::File Measured(const std::string& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  return {path, error ? 0 : size};
}

// Links to folders are not followed, since they could make a cycle.
FileList ListFolder(const std::string& top) {
  FileList list;
  std::vector<std::string> folders = {top};
  while (!folders.empty()) {
    const std::string folder = folders.back();
    folders.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      const std::string& path = entry->path().native();
      if (!entry->is_directory(ignored)) {
        const Content content = GuessContent(*entry);
        if (content <= Content::kBinary) {
          list.files.push_back(Measured(path));
          list.files.back().is_binary = content == Content::kBinary;
        }
        if (content == Content::kPerhapsHlo) list.skipped.push_back(path);
      } else if (!entry->is_symlink(ignored)) {
        folders.push_back(path);
      } else if (LeadsOutOf(top, path)) {
        list.skipped.push_back(path);
      }
    }
    if (error) {
      list.errors.push_back(absl::UnavailableError(
          internal::Cat("cannot read ", folder, ": ", error.message())));
    }
  }
  return list;
}

}  // namespace

bool internal::HoldsModule(const Source& file) {
  const ModuleFile unpacked(file);
  const std::string_view text = unpacked.source().text();
  return !unpacked.diagnostics().ok() ||
         unpacked.form() != ModuleFile::Form::kText ||
         MentionsModule(std::string(text.substr(0, kStartSize))) ||
         HasInstructionNear(0, text) ||
         HasInstructionNear(text.find("HloModule "), text) ||
         HasInstructionNear(text.find("ENTRY "), text) ||
         HasInstructionNear(text.find(" parameter("), text);
}

std::string_view internal::WithoutExtensions(std::string_view path) {
  for (const std::string_view extension :
       {".gz", ".zst", ".txt", ".pb", ".hlo"}) {
    if (path.ends_with(extension)) path.remove_suffix(extension.size());
  }
  return path;
}

FileList ListFiles(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !fs::is_directory(path, ignored))
    return {{Measured(path)}};
  FileList list = ListFolder(path);
  if (list.files.empty() && list.errors.empty()) {
    list.errors.push_back(absl::NotFoundError(internal::Cat(
        path,
        " holds no HLO text; XLA writes it with --xla_dump_hlo_as_text")));
  }
  std::ranges::sort(list.files, {}, &FileList::File::path);
  DropSecondForms(list.files);
  std::ranges::sort(list.skipped);
  return list;
}

}  // namespace hlo
