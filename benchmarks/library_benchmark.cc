// Each stage of the library, on generated modules and on any files given:
//
//   ./dev bench [--benchmark_filter=REGEX] [FILE...]

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "benchmark/benchmark.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/lexer/lexer.h"

namespace {

using hlo::internal::Append;
using hlo::internal::Cat;

std::atomic<size_t> allocation_count = 0;
std::atomic<size_t> allocated_bytes = 0;

void* Counted(void* memory, size_t size) {
  if (memory == nullptr) std::abort();
  allocation_count.fetch_add(1, std::memory_order_relaxed);
  allocated_bytes.fetch_add(size, std::memory_order_relaxed);
  return memory;
}

benchmark::Counter PerIteration(size_t total) {
  return {static_cast<double>(total), benchmark::Counter::kAvgIterations};
}

// Layers that look like a JAX dump: few shapes, long names and metadata.
std::string GeneratedModel(int64_t layers) {
  std::string text = R"(HloModule generated

%sum (a: f32[], b: f32[]) -> f32[] {
  %a = f32[] parameter(0)
  %b = f32[] parameter(1)
  ROOT %c = f32[] add(%a, %b)
}

ENTRY %main {
  %zero = f32[] constant(0)
  %weights = f32[512,512]{1,0} parameter(0)
  %multiply.0 = f32[64,512]{1,0} parameter(1)
)";
  for (int64_t i = 1; i <= layers; ++i) {
    const std::string metadata =
        Cat(R"(, metadata={op_name="jit(step)/decoder/layer_)", i,
            R"(/mlp" source_file="model.py" source_line=)", i % 500, "}\n");
    Append(&text, "  %dot.", i, " = f32[64,512]{1,0} dot(%multiply.", i - 1,
           ", %weights), lhs_contracting_dims={1}, rhs_contracting_dims={0}",
           metadata);
    Append(&text, "  %reduce.", i, " = f32[64]{0} reduce(%dot.", i,
           ", %zero), dimensions={1}, to_apply=%sum", metadata);
    Append(&text, "  %broadcast.", i, " = f32[64,512]{1,0} broadcast(%reduce.",
           i, "), dimensions={0}\n");
    Append(&text, "  %multiply.", i, " = f32[64,512]{1,0} multiply(%dot.", i,
           ", %broadcast.", i, ")", metadata);
  }
  return text + "}\n";
}

std::string GeneratedConstant(int64_t size) {
  std::string text = Cat("ENTRY main {\n  c = f32[", size, "] constant({");
  for (int64_t i = 0; i < size; ++i) {
    Append(&text, i == 0 ? "" : ", ",
           static_cast<double>(i % 2003 - 1000) / 997);
  }
  return text + "})\n}\n";
}

// Times `work`, which handles `bytes` of text.
template <typename Work>
void Measure(benchmark::State& state, size_t bytes, Work work) {
  allocation_count = allocated_bytes = 0;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(work());
  const benchmark::Counter count = PerIteration(allocation_count);
  const benchmark::Counter size = PerIteration(allocated_bytes);
  state.counters["allocations"] = count;
  state.counters["allocated_bytes"] = size;
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(bytes));
}

void Lex(benchmark::State& state, const hlo::Source& source) {
  Measure(state, source.text().size(), [&] {
    size_t count = 0;
    for (hlo::internal::Lexer lexer(source.text()); !lexer.AtEnd();
         lexer.Next()) {
      ++count;
    }
    return count;
  });
}

void Parse(benchmark::State& state, const hlo::Source& source) {
  Measure(state, source.text().size(), [&] { return hlo::Parse(source).ok(); });
}

void ParseWithMap(benchmark::State& state, const hlo::Source& source) {
  Measure(state, source.text().size(),
          [&] { return hlo::Parse(source, {.source_maps = true}).ok(); });
}

template <typename Work>
void MeasureOnModule(benchmark::State& state, const hlo::Source& source,
                     Work work) {
  const hlo::ParseResult result = hlo::Parse(source);
  if (!result.ok()) return state.SkipWithError("the text has errors");
  Measure(state, source.text().size(), [&] { return work(result.modules[0]); });
}

void Print(benchmark::State& state, const hlo::Source& source) {
  MeasureOnModule(state, source, [](const hlo::Module& module) {
    size_t size = 0;
    hlo::Print(module, {},
               [&](std::string_view piece) { size += piece.size(); });
    return size;
  });
}

void Verify(benchmark::State& state, const hlo::Source& source) {
  MeasureOnModule(state, source, [](const hlo::Module& module) {
    return hlo::Verify(module).ok();
  });
}

void Register(const hlo::Source& source) {
  for (const auto& [name, stage] : {std::pair("lex", &Lex),
                                    {"parse", &Parse},
                                    {"parse_with_map", &ParseWithMap},
                                    {"print", &Print},
                                    {"verify", &Verify}}) {
    benchmark::RegisterBenchmark(Cat(name, "/", source.name()).c_str(), stage,
                                 source)
        ->Unit(benchmark::kMillisecond);
  }
}

void ShapeText(benchmark::State& state) {
  constexpr std::string_view kText =
      "(bf16[8,4096,128]{2,1,0:T(8,128)(2,1)}, s32[])";
  Measure(state, kText.size(), [&] {
    const hlo::Shape shape = *hlo::ParseShape(kText);
    return hlo::ValidateShape(shape).ok() && !shape.ToString().empty();
  });
}
BENCHMARK(ShapeText)->Name("shapes/parse_validate_print");

// From 1 MB to 1 GB. Time and memory should grow as the size does.
void Growth(benchmark::State& state) {
  constexpr int64_t kBytesOfLayer = 640;
  Parse(state, *hlo::Source::FromText(
                   GeneratedModel(state.range(0) * 1'000'000 / kBytesOfLayer)));
  state.SetComplexityN(state.range(0));
}
BENCHMARK(Growth)
    ->Name("growth/megabytes")
    ->RangeMultiplier(10)
    ->Range(1, 1000)
    ->Unit(benchmark::kMillisecond)
    ->Complexity(benchmark::oN);

}  // namespace

// The other forms of new and delete end in these.
void* operator new(size_t size) { return Counted(std::malloc(size), size); }
void* operator new(size_t size, std::align_val_t alignment) {
  return Counted(std::aligned_alloc(static_cast<size_t>(alignment), size),
                 size);
}
[[gnu::noinline]] void operator delete(void* memory,
                                       std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept {
  std::free(memory);
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  Register(*hlo::Source::FromText(GeneratedModel(5000), "generated_model"));
  Register(
      *hlo::Source::FromText(GeneratedConstant(500'000), "generated_constant"));
  for (int i = 1; i < argc; ++i) {
    const absl::StatusOr<hlo::Source> source = hlo::Source::FromFile(argv[i]);
    if (!source.ok()) {
      std::fprintf(stderr, "%s\n", source.status().ToString().c_str());
      return 2;
    }
    Register(*source);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
