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

void VerifyParsed(ParseResult& parsed, const VerifyOptions& options,
                  bool strict) {
  std::vector<Diagnostic> all;
  size_t error_count = 0;
  std::bitset<256> codes_verified;
  for (const Module& module : parsed.modules) {
    if (options.max_errors != 0 && error_count > options.max_errors) break;
    const Diagnostics found = Verify(module, options);
    error_count += found.error_count();
    for (Diagnostic diagnostic : found) {
      codes_verified.set(static_cast<size_t>(diagnostic.code));
      if (strict && diagnostic.code == DiagnosticCode::kNewSyntax)
        diagnostic.severity = Severity::kError;
      all.push_back(std::move(diagnostic));
    }
  }
  for (Diagnostic diagnostic : parsed.diagnostics) {
    if (IsOfAnotherDialect(diagnostic)) {
      // The verifier names every use, unless the module did not keep the text.
      if (codes_verified.test(static_cast<size_t>(diagnostic.code))) continue;
      diagnostic.severity = Severity::kError;
    }
    all.push_back(std::move(diagnostic));
  }
  parsed.diagnostics = InTextOrder(std::move(all), options.max_errors);
}

}  // namespace internal

Diagnostics Check(const Source& source, const CheckOptions& options) {
  ParseResult parsed =
      internal::ParseKeepingDamagedModules(source, options.parse());
  internal::VerifyParsed(parsed, options.verify(), options.strict);
  return std::move(parsed.diagnostics);
}

}  // namespace hlo
