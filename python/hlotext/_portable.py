"""Rewrites what only a compiled module has, since jaxlib compiles StableHLO, which lacks it."""

from hlotext._core import Editor, Instruction, Module, Shape
from hlotext.errors import Error


def portable(module: Module) -> Module:
    """Returns a copy with no fusion, bitcast or asynchronous call, that computes the same."""
    copy = module.clone()
    editor = Editor(copy)
    for done in copy.find(opcode="^(async|copy)-done$"):
        _make_synchronous(editor, done)
    while fusions := copy.find(opcode="^fusion$"):
        for fusion in fusions:
            if not fusion.is_erased:
                editor.inline(fusion)
    for bitcast in copy.find(opcode="^bitcast$"):
        editor.replace(bitcast, _spelt_out(editor, bitcast))
    for name in copy.attributes:
        editor.remove_module_attribute(name)
    # The device that it was compiled for may have had layouts that this one has not.
    inputs = ", ".join(_plain(parameter.shape) for parameter in copy.entry.parameters)
    layout = f"{{({inputs})->{_plain(copy.entry.root.shape)}}}"
    editor.set_module_attribute("entry_computation_layout", layout)
    editor.remove_dead_code()
    return copy


def _make_synchronous(editor: Editor, done: Instruction) -> None:
    links = [done.operands[0]]
    while links[-1].opcode == "async-update":
        links.append(links[-1].operands[0])
    start = links[-1]
    if start.opcode == "copy-start":
        result = start.operands[0]
    else:
        callee = {"to_apply": start.callees[0]}
        result = editor.add_instruction(done.parent, "call", start.operands, callee)
    for link in (done, *links):
        editor.remove_attribute(link, "control-predecessors")
        editor.replace(link, result, allow_shape_change=True)


def _plain(shape: Shape) -> str:
    return shape.to_string(layout=False)


def _array(element_type: str, sizes: list[int | None]) -> str:
    return f"{element_type}[{','.join(map(str, sizes))}]"


def _spelt_out(editor: Editor, bitcast: Instruction) -> Instruction:
    """Transposes into the order of memory, reshapes, and transposes out of it."""
    value, shape = bitcast.operands[0], bitcast.shape
    before = value.shape
    if (before.element_count, before.byte_size) != (shape.element_count, shape.byte_size):
        raise Error(f"jaxlib cannot run '{bitcast.name}', a bitcast from {before} to {shape}")

    def add(opcode: str, result: str | None = None, **attributes: list[int]) -> Instruction:
        return editor.add_instruction(bitcast.parent, opcode, [value], attributes, shape=result)

    stored = shape.minor_to_major[::-1]
    value = add("transpose", dimensions=before.minor_to_major[::-1])
    value = add("reshape", _array(before.element_type, [shape.dimensions[i] for i in stored]))
    value = add("transpose", dimensions=[stored.index(i) for i in range(shape.rank)])
    if before.element_type == shape.element_type:
        return value
    return add("bitcast-convert", _plain(shape))
