"""Gets HLO text from the objects of JAX and XLA by their methods, and so imports neither."""

import sys
from typing import Any


def _xla_module_of(source: Any) -> Any:
    """Goes from a jax.stages.Lowered or Compiled, or an XlaComputation, to an HloModule."""
    if hasattr(source, "runtime_executable"):
        executable = source.runtime_executable()
        modules = executable.hlo_modules() if hasattr(executable, "hlo_modules") else []
        return modules[0] if len(modules) == 1 else source
    if hasattr(source, "compiler_ir"):
        source = source.compiler_ir(dialect="hlo")
    return source.as_hlo_module() if hasattr(source, "as_hlo_module") else source


def text_of(source: Any) -> str:
    """Returns the HLO with its metadata and large constants, which as_text() leaves out."""
    if hasattr(source, "mlir_module"):  # A jax.export.Exported has only StableHLO.
        return str(source.mlir_module())
    module = _xla_module_of(source)
    binding = sys.modules.get(type(module).__module__)
    if hasattr(module, "to_string") and binding and hasattr(binding, "HloPrintOptions"):
        options = binding.HloPrintOptions()
        options.print_large_constants = True
        return str(module.to_string(options))
    if hasattr(source, "as_text"):
        is_lowered = hasattr(source, "compile")
        return str(source.as_text(dialect="hlo") if is_lowered else source.as_text())
    raise TypeError(
        "expected text, or what jax.jit(f).lower(...) or its compile() returns, or an Exported, "
        f"not {type(source).__name__}"
    )
