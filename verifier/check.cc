#include "hlo/verifier/check.h"

#include <bitset>
#include <cstddef>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/verifier/internal/reporter.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace internal {
namespace {

bool IsOfAnotherDialect(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::kWarning &&
         (diagnostic.code == DiagnosticCode::kUnknownOpcode ||
          diagnostic.code == DiagnosticCode::kUnknownAttribute ||
          diagnostic.code == DiagnosticCode::kUnknownValue ||
          diagnostic.code == DiagnosticCode::kUnknownField);
}

}  // namespace

ParseResult CheckKeepingModules(const Source& source,
                                const CheckOptions& options) {
  return VerifyParsed(
      ParseKeepingDamagedModules(source, {.strict = options.strict,
                                          .max_errors = options.max_errors,
                                          .partial = options.partial,
                                          .jobs = options.jobs}),
      options);
}

ParseResult VerifyParsed(ParseResult result, const CheckOptions& options) {
  const VerifyOptions verify_options = {
      .layout_sensitive = options.layout_sensitive,
      .allow_mixed_precision = options.allow_mixed_precision,
      .max_errors = options.max_errors,
      .jobs = options.jobs};

  std::vector<Diagnostic> all;
  size_t error_count = 0;
  std::bitset<256> codes_verified;
  for (const Module& module : result.modules) {
    if (options.max_errors != 0 && error_count > options.max_errors) break;
    const Diagnostics found = Verify(module, verify_options);
    error_count += found.error_count();
    for (Diagnostic diagnostic : found) {
      codes_verified.set(static_cast<size_t>(diagnostic.code));
      if (options.strict && diagnostic.code == DiagnosticCode::kNewSyntax)
        diagnostic.severity = Severity::kError;
      all.push_back(std::move(diagnostic));
    }
  }
  for (Diagnostic diagnostic : result.diagnostics) {
    if (IsOfAnotherDialect(diagnostic)) {
      // The verifier names every use, unless the module did not keep the text.
      if (codes_verified.test(static_cast<size_t>(diagnostic.code))) continue;
      diagnostic.severity = Severity::kError;
    }
    all.push_back(std::move(diagnostic));
  }
  result.diagnostics = InTextOrder(std::move(all), options.max_errors);
  return result;
}

}  // namespace internal

Diagnostics Check(const Source& source, const CheckOptions& options) {
  return internal::CheckKeepingModules(source, options).diagnostics;
}

}  // namespace hlo
