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
#include "hlo/io/choice.h"
#include "hlo/io/internal/compression.h"
#include "hlo/io/internal/forms.h"
#include "hlo/io/internal/profile.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/stablehlo/stablehlo.h"

namespace hlo {
namespace {

namespace fs = std::filesystem;
using internal::WithoutExtensions;

constexpr size_t kStartSize = size_t{8} << 10;

struct FileStart {
  // These are unpacked, if the file is compressed.
  std::string bytes;
  bool is_compressed = false;
};

// Returns nothing if it cannot be opened.
std::optional<FileStart> StartOfFile(const std::string& path) {
  // zstd gives nothing until it has a whole block.
  constexpr size_t kLongStartSize = size_t{136} << 10;
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return std::nullopt;
  std::string start;
  const auto read_up_to = [&](size_t size) {
    const size_t old = start.size();
    start.resize(size);
    start.resize(old + std::fread(start.data() + old, 1, size - old, file));
  };
  read_up_to(kStartSize);
  // A test's header may follow any number of comments.
  if (start.starts_with("//")) read_up_to(kLongStartSize);
  const bool is_compressed = internal::IsCompressed(start);
  if (is_compressed) read_up_to(kLongStartSize);
  std::fclose(file);
  return FileStart{is_compressed ? internal::UnpackStart(start) : start,
                   is_compressed};
}

bool StartsWithInstruction(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  const auto [kind, found] =
      internal::FindLandmark(text.substr(0, text.find('\n')));
  return kind == internal::Landmark::Kind::kInstruction &&
         found.data() == text.data();
}

// Returns the name in the header if a text starts as a module does, and an
// empty one if it starts with a computation.
std::optional<std::string> NameInStartOfText(std::string_view start) {
  const Source padded = *Source::FromText(start);
  internal::Lexer lexer(padded.text());
  if (lexer.AtEnd()) return std::nullopt;
  std::string_view line =
      padded.text().substr(lexer.cursor() - padded.text().data());
  line = line.substr(0, line.find('\n'));
  const auto [kind, text] = internal::FindLandmark(line);
  if (text.data() != line.data()) return std::nullopt;
  if (kind == internal::Landmark::Kind::kComputation) return "";
  if (kind == internal::Landmark::Kind::kBrace &&
      StartsWithInstruction(padded.text().substr(
          line.data() - padded.text().data() + line.size())))
    return "";
  if (!lexer.TryConsumeWord("HloModule")) return std::nullopt;
  return std::string(lexer.PeekName());
}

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

// Only XLA's own names show that two files hold one module.
void DropSecondForms(std::vector<FileList::File>& files) {
  std::set<std::string> stems;
  for (const FileList::File& file : files) {
    if (!file.is_binary) stems.emplace(WithoutExtensions(file.path));
  }
  std::erase_if(files, [&stems](const FileList::File& file) {
    return file.is_binary && internal::ReadDumpName(file) &&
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

// A dump has much other MLIR, of kernels and of Shardy's passes.
bool IsFileOfStablehlo(const FileList::File& file, const std::string& start) {
  if (internal::ReadDumpName(file)) return internal::IsDumpedStablehlo(file);
  const fs::path path = file.path;
  if (path.parent_path().filename() == "shardy" ||
      !internal::StartsAsStablehlo(start))
    return false;
  // Locations and arguments may fill all of the start.
  return Contains(start, "stablehlo.") || Contains(start, "mhlo.") ||
         (file.size > start.size() &&
          Contains(path.filename().native(), ".mlir"));
}

// XLA writes modules, buffer assignments and other reports all as `.txt`. Where
// the name leaves no doubt, a file counts even if its start is damaged; and one
// that cannot be opened counts, so that reading it reports why.
void AddFile(const fs::directory_entry& entry, FileList& list) {
  const std::string name = entry.path().filename();
  const bool has_our_name =
      name.ends_with(".hlo") || name.ends_with("_optimizations.txt");
  std::error_code ignored;
  if (!entry.is_regular_file(ignored)) {
    if (has_our_name) list.skipped.push_back(entry.path());
    return;
  }
  const std::optional<FileStart> start = StartOfFile(entry.path());
  const auto [bytes, is_compressed] = start.value_or(FileStart());
  const std::optional<std::string> in_text = NameInStartOfText(bytes);
  const std::optional<std::string_view> in_proto =
      internal::NameInStartOfProto(bytes);
  FileList::File file = Measured(entry.path());
  file.module_name = in_text.value_or(std::string(in_proto.value_or("")));
  const bool is_proto_or_dump =
      in_proto || internal::IsProfile(bytes) || HasBinaryName(name);
  file.is_binary = is_compressed || is_proto_or_dump;
  const size_t first =
      std::min(bytes.find_first_not_of("\ufeff \t\r\n"), bytes.size());
  file.is_named_as_text =
      has_our_name ||
      (name.ends_with(".txt") && (!start || bytes.find("HloModule") == first));
  if (file.is_named_as_text || in_text || is_proto_or_dump ||
      IsFileOfStablehlo(file, bytes)) {
    list.files.push_back(std::move(file));
  } else if (MentionsModule(bytes) || Contains(name, ".hlo.") ||
             Contains(name, "_optimizations.txt.")) {
    list.skipped.push_back(file.path);
  }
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
        AddFile(*entry, list);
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

bool internal::IsCollection(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !fs::is_regular_file(path, ignored)) return IsFolder(path);
  return WithoutExtensions(path).ends_with(".xplane") ||
         IsProfile(StartOfFile(path).value_or(FileStart()).bytes);
}

std::string_view internal::WithoutExtensions(std::string_view path) {
  for (const std::string_view extension :
       {".gz", ".zst", ".txt", ".pb", ".hlo"}) {
    if (path.ends_with(extension)) path.remove_suffix(extension.size());
  }
  return path;
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

bool IsProfileFolder(const std::string& path) {
  if (!IsFolder(path)) return false;
  const std::vector<FileList::File> files = ListFiles(path).files;
  return !files.empty() &&
         std::ranges::all_of(files, [](const FileList::File& file) {
           return internal::WithoutExtensions(file.path).ends_with(".xplane");
         });
}

FileList ListFiles(const std::string& path) {
  if (!IsFolder(path)) return {{Measured(path)}};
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
