// usage: seeds FOLDER FILE...
// Cuts the files into small inputs, in FOLDER/NAME_fuzzer/seeds for each
// fuzzer, and writes FOLDER/dictionary. The files are test data, or tests with
// HLO in their strings.

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ide/highlight.h"
#include "hlo/io/proto/proto.h"
#include "hlo/io/read.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/value_words.h"
#include "hlo/tests/fuzz/families.h"
#include "hlo/tests/support/module_text.h"

namespace hlo::test {
namespace {

using internal::Cat;
using Texts = std::set<std::string>;

// The time of a run grows with its input, and few faults need a long one.
constexpr size_t kLongestSeed = 900;
// libFuzzer takes none longer.
constexpr size_t kLongestWord = 64;

Texts WordsOfTheTables() {
  Texts words;
  for (const Opcode opcode : AllOpcodes())
    words.insert(Cat(" ", OpcodeName(opcode), "("));
  for (const ElementType type : AllElementTypes())
    words.insert(Cat(ElementTypeName(type), "["));
  for (const AttributeId id : AllAttributeIds()) {
    words.insert(Cat(", ", AttributeName(id), "="));
    for (const std::string_view word : internal::WordsOf(AttributeKind(id)))
      words.emplace(word);
  }
  for (const internal::MetadataFieldInfo& field : internal::kMetadataFields)
    words.insert(Cat(field.name, "="));
  return words;
}

// Takes out what a case left unused of the module that it was put in.
std::string WithoutScaffolding(const std::string& text) {
  absl::StatusOr<MappedModule> parsed = ParseModuleWithMap(text);
  if (!parsed.ok()) return "";
  Module& module = parsed->module;
  Editor editor(module);
  const auto parameters = module.entry().parameters();
  for (const Instruction at :
       InstructionList(parameters.begin(), parameters.end())) {
    editor.EraseParameters({at}).IgnoreError();
  }
  const auto all = module.computations();
  for (const Computation computation :
       ComputationList(all.rbegin(), all.rend())) {
    editor.Erase(computation).IgnoreError();
  }
  return PrintMinimal(module, parsed->map).value_or("");
}

class Seeds {
 public:
  void AddFile(const std::filesystem::path& path, const Source& source) {
    const std::string bytes(source.text());
    const ModuleFile::Form form = ModuleFile(source).form();
    if (path.extension() == ".mlir") {
      AddStablehlo(bytes);
    } else if (path.extension() == ".cc") {
      AddStrings(bytes);
    } else if (form != ModuleFile::Form::kText) {
      by_fuzzer_[form == ModuleFile::Form::kProfile ? "profile" : "proto"]
          .insert(bytes);
    } else if (const auto prelude =
                   Source::FromFile(path.parent_path() / "prelude.hlo");
               prelude.ok()) {
      AddCases(bytes, Cat(prelude->text()));
    } else if (path.extension() == ".hlo") {
      AddText(bytes);
    }
  }

  void Write(const std::filesystem::path& folder) const {
    for (const auto& [fuzzer, seeds] : by_fuzzer_) {
      const std::filesystem::path to = folder / (fuzzer + "_fuzzer") / "seeds";
      std::filesystem::remove_all(to);
      std::filesystem::create_directories(to);
      size_t count = 0;
      for (const std::string& seed : seeds)
        std::ofstream(to / Cat(++count), std::ios::binary) << seed;
    }
    std::ofstream dictionary(folder / "dictionary");
    for (const std::string& word : words_) {
      dictionary << '"';
      for (const unsigned char c : word)
        dictionary << absl::StrFormat("\\x%02x", c);
      dictionary << "\"\n";
    }
  }

 private:
  void AddStrings(const std::string& code) {
    for (const auto raw : absl::StrSplit(code, "R\"(")) {
      const std::string text(raw.substr(0, raw.find(")\"")));
      if (text.find(" = ") == std::string::npos) continue;
      if (IsStablehlo(text)) {
        AddStablehlo(text);
        continue;
      }
      AddText(text);
      if (!ParseModule(text).ok())
        AddText(WithoutScaffolding(ModuleWith(text)));
    }
    for (const auto quoted : absl::StrSplit(code, '"')) {
      if (ParseShape(internal::ToStd(quoted)).ok())
        by_fuzzer_["shape"].emplace(quoted);
    }
  }

  // A line is a seed by itself, since loose operations are read.
  void AddStablehlo(const std::string& text) {
    Texts& seeds = by_fuzzer_["stablehlo"];
    if (text.size() <= 2 * kLongestSeed) seeds.insert(text);
    for (const auto line : absl::StrSplit(text, '\n')) {
      if (line.size() <= kLongestSeed &&
          ParseStablehlo(*Source::FromText(internal::ToStd(line))).ok())
        seeds.emplace(line);
    }
  }

  // As testdata/verifier has them.
  void AddCases(const std::string& cases, const std::string& prelude) {
    for (const auto example : absl::StrSplit(cases, "\n\n")) {
      const std::string text(example.substr(0, example.find("\n// ")));
      AddText(text.starts_with("HloModule")
                  ? text
                  : WithoutScaffolding(absl::StrReplaceAll(
                        prelude.substr(prelude.find('\n')), {{"...", text}})));
    }
  }

  // One that is too long gives a seed for each of its operations.
  void AddText(const std::string& text) {
    if (text.size() <= kLongestSeed) return AddSeed(text);
    const absl::StatusOr<Module> module = ParseModule(text);
    if (!module.ok() || IsVast(*module)) return;
    for (const Computation computation : module->computations()) {
      for (const Instruction at : computation.instructions()) {
        if (at.operands().empty() && at.opcode() != Opcode::kConstant) continue;
        const absl::StatusOr<Module> part = ExtractInstruction(at);
        if (!part.ok()) continue;
        AddSeed(Print(*part,
                      {.print_program_shape = false, .print_percent = false}));
      }
    }
  }

  void AddSeed(const std::string& text) {
    if (text.size() > kLongestSeed || !by_fuzzer_["module"].insert(text).second)
      return;
    const absl::StatusOr<Module> module = ParseModule(text);
    if (!module.ok() || IsVast(*module)) return;
    AddWords(module->source());
    by_fuzzer_["shape"].insert(module->entry().root().shape().ToString());
    if (const ProtoResult proto = ToProto(*module); proto.ok())
      by_fuzzer_["proto"].insert(proto.bytes);
  }

  // Those that no table has: old spellings, the fields of values, and strings.
  void AddWords(const Source& source) {
    using Role = internal::TokenRole;
    const SourceRange all = {0, static_cast<uint32_t>(source.text().size())};
    internal::ForEachToken(source, all, [&](const internal::RoledToken& token) {
      const bool is_word =
          token.role == Role::kKey || token.role == Role::kKeyword ||
          token.role == Role::kOpcode || token.role == Role::kString;
      if (is_word && token.text.size() <= kLongestWord)
        words_.emplace(token.text);
    });
  }

  std::map<std::string, Texts> by_fuzzer_;
  Texts words_ = WordsOfTheTables();
};

}  // namespace
}  // namespace hlo::test

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: seeds FOLDER FILE...\n";
    return 2;
  }
  hlo::test::Seeds seeds;
  for (int i = 2; i < argc; ++i) {
    const absl::StatusOr<hlo::Source> source = hlo::Source::FromFile(argv[i]);
    if (!source.ok()) {
      std::cerr << source.status() << "\n";
      return 1;
    }
    seeds.AddFile(argv[i], *source);
  }
  seeds.Write(argv[1]);
}
