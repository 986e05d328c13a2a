#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "hlo/tests/cli/shell.h"

namespace hlo::cli {
namespace {

// `out` and `err` are parts of the text. An empty one means that there is none.
struct Case {
  const char* script;
  int exit_code;
  std::string_view out;
  std::string_view err;
};

bool Holds(const std::string& text, std::string_view part) {
  return part.empty() ? text.empty() : text.find(part) != std::string::npos;
}

void ExpectAll(absl::Span<const Case> cases,
               Outcome (*run)(const std::string&) = RunShell) {
  for (const Case& c : cases) {
    const Outcome got = run(c.script);
    EXPECT_TRUE(got.exit_code == c.exit_code && Holds(got.out, c.out) &&
                Holds(got.err, c.err))
        << c.script << "\nwant " << c.exit_code << ", " << c.out << ", "
        << c.err << "\nexit " << got.exit_code << "\nout: " << got.out
        << "\nerr: " << got.err;
  }
}

TEST(Command, ExplainsItself) {
  ExpectAll({
      {"hlo --version | grep -xE 'hlo ([0-9]+[.]){2}[0-9]+'", 0, "hlo ", ""},
      {"hlo --help", 0, "  extract ", ""},
      {"hlo", 2, "", "Usage: hlo COMMAND"},
      {"hlo help diff", 0, "Usage: hlo diff [FLAGS] BEFORE AFTER", ""},
      {"hlo fmt -h", 0, "--style=xla|short|canonical|full", ""},
      {"cmp <(hlo help find) <(hlo find --help)", 0, "", ""},
  });
}

TEST(Command, RefusesWrongUsage) {
  ExpectAll({
      {"hlo fnt", 2, "", "unknown command 'fnt'; did you mean 'fmt'?"},
      {"hlo help stast", 2, "", "did you mean 'stats'?"},
      {"hlo fmt --stlye=xla tiny.hlo", 2, "", "did you mean '--style'?"},
      {"hlo fmt tiny.hlo -strict", 2, "",
       "unknown flag '-strict'; did you mean '--strict'?"},
      {"hlo fmt --style=shotr tiny.hlo", 2, "", "did you mean 'short'?"},
      {"hlo fmt tiny.hlo --style", 2, "", "--style needs a value"},
      {"hlo fmt --strict=yes tiny.hlo", 2, "", "--strict takes no value"},
      {"hlo check --jobs=-1 tiny.hlo", 2, "", "--jobs takes a number"},
      {"hlo find --min-bytes=99999999999999999999 tiny.hlo", 2, "",
       "takes a size"},
      {"hlo fmt", 2, "", "fmt needs FILE"},
      {"hlo fmt tiny.hlo layer.hlo", 2, "", "only --check and -i take several"},
      {"hlo json tiny.hlo layer.hlo", 2, "", "'layer.hlo' is one too many"},
      {"hlo lsp tiny.hlo", 2, "", "lsp takes only flags"},
      {"hlo extract tiny.hlo", 2, "", "needs --instruction, --computation"},
      {"hlo extract --computation=main --depth=1 tiny.hlo", 2, "",
       "--depth needs"},
      {"hlo dot --depth=1 tiny.hlo", 2, "", "--depth needs --around"},
      {"hlo find --name='(' tiny.hlo", 2, "",
       "--name is not a regular expression"},
      {"hlo $'\\e[2J'", 2, "", "'\\x1b[2J'"},
  });
}

TEST(Command, ReadsFilesAndStandardInput) {
  ExpectAll({
      {"cat tiny.hlo | hlo fmt -", 0, "transpose(%x)", ""},
      {"hlo fmt tiny.hlo --style short", 0, "transpose(x)", ""},
      {"cp tiny.hlo ./-t; hlo check -- -t", 0, "", ""},
      {"hlo check - < fail_typos.hlo", 1, "", "<stdin>:7:"},
      {"hlo fmt fail_typos.hlo", 1, "", "fail_typos.hlo:7:31: error: "},
      {"hlo fmt absent.hlo", 2, "", "cannot read absent.hlo"},
      {"hlo fmt .", 2, "", "several modules in . fit"},
      {"truncate -s 5G huge.hlo; hlo check huge.hlo; s=$?; rm huge.hlo; exit "
       "$s",
       1, "", "limit"},
      {"hlo fmt old.hlo", 0, "direction=GT", "warning: "},
      {"hlo fmt --strict old.hlo", 1, "", "error: "},
      {"echo 'f32[2,3]' | hlo shape --json -", 0, R"("byte_size":24)", ""},
      {"hlo shape 'f32[2,'", 1, "", ":1:7: error: "},
      {"hlo shape 'f32[2,3]{0,0}'", 1, "", "error: "},
  });
}

TEST(Command, ReportsAFailedWrite) {
  for (const std::string command :
       {"--help", "--version", "fmt tiny.hlo", "fmt --check tiny.hlo",
        "shape 'f32[]'", "upgrade tiny.hlo", "stats tiny.hlo layer.hlo",
        "find tiny.hlo", "json tiny.hlo", "dot tiny.hlo",
        "extract --instruction=y tiny.hlo", "diff tiny.hlo layer.hlo",
        "check --json fail_typos.hlo"}) {
    const std::string script = "hlo " + command + " >/dev/full";
    ExpectAll({{script.c_str(), 2, "", "cannot write the output: No space"}});
  }
}

TEST(Command, FormatsAndChecks) {
  ExpectAll({
      {"hlo fmt layer.hlo >a.hlo; hlo fmt --check a.hlo", 0, "", ""},
      {"hlo fmt layer.hlo >a.hlo; hlo fmt --check a.hlo tiny.hlo | tr '\\n' ,",
       0, "tiny.hlo,", ""},
      {"hlo fmt layer.hlo >a.hlo; echo >>a.hlo; hlo fmt --check a.hlo", 1,
       "a.hlo\n", ""},
      {"hlo fmt layer.hlo | head -c -1 >a.hlo; hlo fmt --check a.hlo", 1,
       "a.hlo\n", ""},
      {"hlo check layer.hlo model.hlo", 0, "", ""},
      {"sed s/prodcut/product/ fail_typos.hlo | hlo check --syntax-only -", 0,
       "", ""},
      {"hlo check --json fail_typos.hlo | grep -c "
       "'^{.file.:.fail_typos.hlo.,.line.:7,'",
       0, "1\n", ""},
      {"sed s/f32/f33/ layer.hlo | hlo check --max-errors=2 - 2>&1 | grep -c "
       "unknown-type",
       0, "2\n", ""},
      {"hlo check --jobs=2 absent.hlo fail_typos.hlo", 2, "",
       "fail_typos.hlo:7:"},
      {"sed s/prodcut/product/ fail_typos.hlo | hlo check -", 1, "",
       "<stdin>:6:"},
      {"echo 'e { x = f32[2,3]{0,1} parameter(0) y = (f32[2,3]) tuple(x) }' "
       ">a\n"
       "hlo check a || exit 9; hlo check --layout-sensitive a",
       1, "", "a:1:"},
      {"echo 'e { x = f32[2] parameter(0) y = bf16[2] add(x, x) }' >a\n"
       "hlo check a || exit 9; hlo check --exact-precision a",
       1, "", "a:1:"},
      {"hlo upgrade old.hlo 2>/dev/null | hlo check --strict -", 0, "", ""},
      {"sed s/greater-than/frobnicate/ old.hlo | hlo upgrade -", 1, "",
       "error: "},
  });
}

TEST(Command, FindsAndDiffsWithTheExitCodesOfGrepAndDiff) {
  ExpectAll({
      {"hlo find --opcode='^dot$' layer.hlo tiny.hlo", 0,
       "layer.hlo:23: partial = ", ""},
      {"hlo find --opcode=dot --name=total layer.hlo", 1, "", ""},
      {"hlo find --op-name=matmul --json model.hlo", 0, R"("name":"next_h")",
       ""},
      {"hlo find --shape='T\\(8' model.hlo", 0, "logits", ""},
      {"hlo find --opcode=dot fail_typos.hlo layer.hlo", 2, "partial",
       "error: "},
      {"hlo diff layer.hlo <(sed s/partial/other/ layer.hlo)", 0, "", ""},
      {"hlo diff layer.hlo layer_edited.hlo", 1, "moved", ""},
      {"hlo diff model.hlo <(sed s/line=13/line=14/ model.hlo)", 0, "", ""},
      {"hlo diff --metadata model.hlo <(sed s/line=13/line=14/ model.hlo)", 1,
       "14", ""},
      {"hlo diff layer.hlo fail_typos.hlo", 2, "", "error: "},
  });
}

TEST(Command, SelectsPartsByName) {
  ExpectAll({
      {"hlo extract --instruction=%output layer.hlo | hlo check -", 0, "", ""},
      {"hlo extract --instruction=total --depth=1 layer.hlo", 0, " dot(", ""},
      {"hlo extract --computation=sum layer.hlo", 0, "ENTRY %sum", ""},
      {"hlo dot --around=h model.hlo", 0, "<b>main</b>", ""},
      {"hlo dot --around=h --computation=one_layer model.hlo", 0,
       "<b>one_layer</b>", ""},
      {"hlo dot --around=partail layer.hlo", 1, "",
       "no instruction 'partail'; did you mean 'partial'?"},
      {"hlo dot --computation=mian layer.hlo", 1, "",
       "no computation 'mian'; did you mean 'main'?"},
      {"hlo dot --computation=sum --around=bias layer.hlo", 1, "",
       "no instruction 'bias' in 'sum'"},
  });
}

TEST(Command, HandlesSeveralModulesInAFile) {
  ExpectAll({
      {"cat layer.hlo model.hlo | hlo fmt -", 0,
       "\n// -----\n\nHloModule model", ""},
      {"cat layer.hlo model.hlo | hlo fmt - | hlo fmt --check -", 0, "", ""},
      {"cat layer.hlo model.hlo | hlo json - | wc -l", 0, "2\n", ""},
      {"cat layer.hlo model.hlo | hlo stats -", 0, "\n\nModule model", ""},
      {"cat layer.hlo model.hlo | hlo find --name=layers -", 0,
       "<stdin>:32: ", ""},
      {"cat layer.hlo model.hlo | hlo dot --around=logits - | grep -c digraph",
       0, "1\n", ""},
      {"cat layer.hlo model.hlo | hlo diff layer.hlo -", 1, "modules: 1 -> 2\n",
       ""},
  });
}

TEST(Command, ReadsADumpFolder) {
  const std::string dump = R"(
      rm -r dump
      mkdir -p dump/module_0001 dump/rank1 empty
      cp layer.hlo dump/module_0001.before_optimizations.txt
      cp model.hlo dump/module_0001.0003.after_fusion.txt
      cp tiny.hlo dump/rank1/tiny.hlo
      echo 'BufferAssignment:' >dump/module_0001.cpu_after_optimizations-buffer-assignment.txt
      echo '; ModuleID' >dump/module_0001.ir-no-opt.ll
      echo 'HloModule, as a proto' >dump/module_0001.before_optimizations.hlo.pb
      echo 'module {}' >dump/module_0001/module.mlir
      ln -s .. dump/cycle
  )";
  const Case cases[] = {
      {"hlo check dump", 0, "", "note: skipped dump/cycle, which may hold HLO"},
      {"rm dump/*.pb; hlo check dump", 0, "", "skipped dump/cycle"},
      {"rm dump/*.pb dump/cycle; ln -s rank1 dump/again; hlo check dump", 0, "",
       ""},
      {"cp tiny.hlo dump/a.bak; hlo fmt -i dump", 0, "", "skipped dump/a.bak"},
      {"{ echo 'A log'; cat layer.hlo; } >dump/a.txt; hlo check dump", 0, "",
       "skipped dump/a.txt"},
      {"ln -s absent dump/a.hlo; hlo check dump", 0, "", "skipped dump/a.hlo"},
      {"touch dump/{1..8}.hlo.old; hlo check dump", 0, "", "skipped 4 more"},
      {"hlo check empty", 2, "", "empty holds no HLO text"},
      {"hlo stats --json dump/ | cut -d'\"' -f4 | tr '\\n' ,", 0,
       "dump/module_0001.0003.after_fusion.txt,dump/"
       "module_0001.before_optimizations.txt,dump/rank1/tiny.hlo,",
       "skipped"},
      {": >dump/cut.after_optimizations.txt; hlo find --opcode=transpose dump",
       2, "dump/rank1/tiny.hlo:3: ",
       "dump/cut.after_optimizations.txt:1:1: error"},
      {"for i in {10..40}; do sed s/HloModule.layer/\\&$i/ layer.hlo "
       ">dump/$i.hlo; cp fail_typos.hlo dump/${i}b.hlo; done\n"
       "cmp <(hlo stats --jobs=1 dump 2>&1) <(hlo stats --jobs=8 dump 2>&1)",
       0, "", ""},
  };
  for (Case c : cases) {
    const std::string script = dump + c.script;
    c.script = script.c_str();
    ExpectAll({c});
  }
}

TEST(Command, TakesSizesWithUnits) {
  // The weights are 131,072 bytes.
  ExpectAll({
      {"hlo find --min-bytes=128KiB layer.hlo", 0, "weights", ""},
      {"hlo find --min-bytes=0.125m layer.hlo", 0, "weights", ""},
      {"hlo find --min-bytes='131 kB' layer.hlo", 0, "weights", ""},
      {"hlo find --min-bytes=129K layer.hlo", 1, "", ""},
      {"hlo find --min-bytes=132KB layer.hlo", 1, "", ""},
      {"hlo find --min-bytes=1XB layer.hlo", 2, "", "takes a size such as"},
      {"hlo find --min-bytes=99999PiB layer.hlo", 2, "", "takes a size"},
  });
}

TEST(Command, DiffSaysWhatItLeftOut) {
  const std::string files = R"(
      echo 'HloModule m, is_scheduled=true e { a = f32[9] constant({...}) b = f32[9] parameter(0) r = add(a, b) }' >a
      echo 'HloModule m, is_scheduled=true e { b = f32[9] parameter(0) a = f32[9] constant({...}) r = add(a, b) }' >b
  )";
  const Case cases[] = {
      {"hlo diff a a", 0, "", "could not compare 1 constant "},
      {"hlo diff a b", 0, "",
       "1 instruction moved in the schedule; --schedule"},
      {"hlo diff --schedule a b", 1, "schedule: step 2, after %a -> first",
       "constant"},
      {"hlo diff --schedule tiny.hlo tiny.hlo", 0, "", "neither module has a"},
  };
  for (Case c : cases) {
    const std::string script = files + c.script;
    c.script = script.c_str();
    ExpectAll({c});
  }
}

TEST(Command, SaysWhenMemoryRunsOut) {
  if (RunShell("ulimit -d 200000; hlo --version").exit_code != 0) {
    GTEST_SKIP() << "a sanitizer cannot start under a limit";
  }
  ExpectAll({
      {"ulimit -d 200000; hlo check /dev/zero", 2, "", "error: out of memory"},
      // There is room for the stacks of only a few threads.
      {"ulimit -d 200000 -s 65536; hlo check --jobs=8 tiny.hlo{,,,,,,,}", 0, "",
       ""},
  });
}

TEST(Command, ColoursOnlyWhereItIsWanted) {
  ExpectAll({
      {"hlo check fail_typos.hlo", 1, "", ": error: "},
      {"NO_COLOR=1 hlo check --color=always fail_typos.hlo", 1, "",
       "\033[1;31merror"},
      {"hlo diff --color=always layer.hlo layer_edited.hlo", 1,
       "\033[1;34mcopy\033[0m(", ""},
      {"hlo fmt --color=always layer.hlo | sed 's/\033[[0-9;]*m//g' |"
       " cmp - <(hlo fmt layer.hlo)",
       0, "", ""},
  });
  ExpectAll(
      {
          {"hlo check fail_typos.hlo", 1, "\033[1;31merror", ""},
          {"hlo diff layer.hlo layer_edited.hlo", 1, "\033[", ""},
          {"hlo fmt layer.hlo", 0, "\033[1;34madd\033[0m(", ""},
          {"hlo find --opcode=add layer.hlo", 0, "\033[1;34madd\033[0m(", ""},
          {"hlo find --json --opcode=add layer.hlo", 0, " add(a", ""},
          {"NO_COLOR=1 hlo fmt layer.hlo", 0, " add(%a", ""},
          {"NO_COLOR=1 hlo find --opcode=add layer.hlo", 0, " add(a", ""},
          {"NO_COLOR=1 hlo check fail_typos.hlo", 1, ": error: ", ""},
          {"TERM=dumb hlo check fail_typos.hlo", 1, ": error: ", ""},
          {"hlo check --color=never fail_typos.hlo", 1, ": error: ", ""},
      },
      RunShellOnTerminal);
}

TEST(Command, ShowsProgressAndEscapesTextOnATerminal) {
  ExpectAll(
      {
          {"hlo check tiny.hlo layer.hlo", 0, "2 of 2 files\033[K\r\033[K", ""},
          {"sed $'s/head/\\e[2J/' model.hlo | hlo find --name=logits -", 0,
           "\"\\x1b[2J\"", ""},
          {"cp tiny.hlo $'\\e[2J'; hlo fmt --check $'\\e[2J'", 1, "\\x1b[2J",
           ""},
      },
      RunShellOnTerminal);
}

}  // namespace
}  // namespace hlo::cli
