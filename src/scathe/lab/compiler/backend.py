"""Has LLVM turn IR into machine code, and loads that code into this process. It needs llvmlite, but not numba."""

import ctypes
from typing import Any

from llvmlite import binding as llvm

from scathe.lab.compiler.features import FEATURES, Features
from scathe.lab.compiler.job import play_many

_ARGUMENTS = 14
"""Those of `play_many`, with two for each list, after the two in which numba returns a result or an error."""
_PlayMany = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_uint64] * _ARGUMENTS)


def _machine(optimisation: int) -> Any:
    """For any processor of this architecture, so that computers can share a cache folder."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(opt=optimisation, codemodel="jitdefault", jit=True)


def _pass_builder(machine: Any, optimisation: int) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=optimisation)
    # The rules' loops run once or twice, so vector code would only slow them.
    options.loop_vectorization = options.slp_vectorization = False
    return llvm.create_pass_builder(machine, options)


def tidied(ir: str) -> str:
    """With variables in registers and without what nothing reaches, which makes it a third as long."""
    module, passes, machine = llvm.parse_assembly(ir), llvm.create_new_module_pass_manager(), _machine(0)
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, _pass_builder(machine, 0))
    return str(module)


def _with_features(ir: str, features: Features) -> Any:
    module = llvm.parse_assembly(ir)
    lines = (f'@"{name}" = constant i64 {features.get(name, -1)}' for name in FEATURES)
    definitions = llvm.parse_assembly("\n".join(lines))
    definitions.data_layout, definitions.triple = module.data_layout, module.triple
    module.link_in(definitions)
    return module


def optimised(ir: str, features: Features) -> bytes:
    """An object file that plays only rules with these features."""
    module, machine = _with_features(ir, features), _machine(3)
    builder = _pass_builder(machine, 3)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def unoptimised(ir: str) -> bytes:
    """An object file that is quick to make, and that plays any fight."""
    return bytes(_machine(0).emit_object(_with_features(ir, {})))


class Kernel:
    """A loaded object file. ctypes lets other threads run while it plays."""

    def __init__(self, code: bytes) -> None:
        machine = _machine(0)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.play_many = _PlayMany(self._engine.get_function_address(play_many.__name__))

    def numbers(self, symbol: str, count: int) -> Any:
        """The array of 64-bit numbers that a global holds."""
        return (ctypes.c_int64 * count).from_address(self._engine.get_global_value_address(symbol))
