#include "hlo/cli/examples.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/cli/command.h"

namespace hlo::cli {
namespace {

constexpr Example kExamples[] = {
    {"Every module that XLA dumped", "hlo check dump/"},
    {"As XLA verifies after layout assignment",
     "hlo check --strict --layout-sensitive model.hlo"},

    {"Without metadata and signatures, for reading",
     "hlo fmt --style=short model.hlo"},
    {"Format files in place, and keep their comments",
     "hlo fmt -i before.hlo after.hlo"},
    {"In CI, fail if a file is not formatted", "hlo fmt --check tests/"},

    {"Give a value a better name, in place",
     "hlo rename -i --from=w --to=weights model.hlo"},

    {"Print an old dump as today's XLA reads it", "hlo upgrade old.hlo"},
    {"Change only what must change, in a folder of tests",
     "hlo upgrade -i tests/"},
    {"See what upgrading adds", "hlo upgrade old.hlo | hlo diff old.hlo -"},

    {"The modules of a profile, as text", "hlo convert run.xplane.pb"},
    {"For a tool that takes only a proto",
     "hlo convert --to=proto model.hlo > model.pb"},

    {"A first look at a module", "hlo stats model.hlo"},
    {"A row for each module of a dump", "hlo stats dump/"},

    {"The copies that are left after optimization",
     "hlo find --opcode='^copy$' --stage=after dump/"},
    {"The large values that one line of Python makes",
     "hlo find --source=model.py:12 --min-bytes=16MiB model.hlo"},
    {"A matrix product that waits for a collective",
     "hlo find --matmul --pattern='_(_, all-gather(_))' model.hlo"},

    {"Write model.html", "hlo view model.hlo"},
    {"One module of a dump",
     "hlo view --module=step --stage=after --output=step.html dump/"},

    {"The entry computation", "hlo dot model.hlo > graph.dot"},
    {"What is next to one instruction",
     "hlo dot --around=logits --depth=1 model.hlo > graph.dot"},

    {"For jq or a script", "hlo json model.hlo > model.json"},

    {"How much of a TPU's tiles is padding",
     "hlo shape 'bf16[1024,10]{1,0:T(8,128)(2,1)}'"},

    {"The lines of Python that spend the FLOPs", "hlo cost model.hlo"},
    {"The least time that a device with these rates needs",
     "hlo cost --peak-flops=989T --bandwidth=3.35T model.hlo"},
    {"For a flame graph", "hlo cost --profile=pprof model.hlo > cost.pb"},

    {"What is live at the peak", "hlo memory --stage=after dump/"},
    {"What is live at one instruction", "hlo memory --at=logits model.hlo"},

    {"Along the axes of the module's own mesh", "hlo collectives model.hlo"},
    {"What crosses hosts, with four chips in each",
     "hlo collectives --mesh=host=2,chip=4 model.hlo"},

    {"Where the time went, by line of Python", "hlo time trace/"},
    {"How near each kernel is to the roofline",
     "hlo time --by=instruction --peak-flops=500G --bandwidth=50G trace/"},
    {"For a flame graph", "hlo time --profile=pprof trace/ > time.pb"},

    {"What is wasted, and what to do about it", "hlo lint dump/"},
    {"One rule alone", "hlo lint --select=missed-donation model.hlo"},

    {"What a change cost", "hlo compare before.hlo after.hlo"},
    {"Save a baseline to commit", "hlo compare --save=baseline.json model.hlo"},
    {"Fail if there are more collectives",
     "hlo compare --fail-above=collectives:0 before.hlo after.hlo"},

    {"Find the module that matters", "hlo ls --largest dump/"},
    {"The modules in a profile", "hlo ls run.xplane.pb"},

    {"What each pass did to a module", "hlo history --module=step dump/"},
    {"The pass that brought in a copy",
     "hlo history --opcode='^copy$' --module=step dump/"},

    {"Two modules, change by change", "hlo diff before.hlo after.hlo"},
    {"What a flag changed, over two dumps",
     "hlo diff --summary dump/ dump_with_flag/"},

    {"An instruction and its operands, as a module",
     "hlo extract --instruction=next_h --depth=1 model.hlo"},
    {"What a loop's body costs on one trip",
     "hlo extract --computation=one_layer model.hlo | hlo cost -"},
    {"A module for many devices, to run on one",
     "hlo extract --single-device model.hlo > local.hlo"},

    {"Your script exits with 0 while the fault shows",
     "hlo reduce model.hlo -- ./shows_fault.sh"},
    {"Keep to one crash, by its message",
     "hlo reduce --matches='Check failed' model.hlo -- ./compile.sh"},

    {"Share a module, and keep the key to its names",
     "hlo anonymize --map=names.tsv model.hlo > report.hlo"},
    {"Leave only opcodes, shapes, shardings and plain scalars",
     "hlo anonymize --remove-all model.hlo > report.hlo"},
    {"For a fault in a kernel that is no secret",
     "hlo anonymize --keep=kernels model.hlo > report.hlo"},

    {"As an editor starts it, to accept only what today's XLA reads",
     "hlo lsp --strict"},

    {"In ~/.bashrc", "eval \"$(hlo completion bash)\""},
    {"For zsh, into a folder of $fpath", "hlo completion zsh > ~/.zfunc/_hlo"},
    {"For fish", "hlo completion fish > ~/.config/fish/completions/hlo.fish"},
};

}  // namespace

std::vector<Example> ExamplesOf(const Command& command) {
  const std::string call = internal::Cat("hlo ", command.name, " ");
  std::vector<Example> own;
  std::vector<Example> piped_into;
  for (const Example& example : kExamples) {
    const size_t at = example.line.find(call);
    if (at == std::string_view::npos) continue;
    (at == 0 ? own : piped_into).push_back(example);
  }
  own.insert(own.end(), piped_into.begin(), piped_into.end());
  return own;
}

}  // namespace hlo::cli
