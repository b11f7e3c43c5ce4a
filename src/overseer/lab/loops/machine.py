"""Turning a record's methods into machine code."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int64
from functools import cache

import llvmlite.binding as llvm  # type: ignore[import-untyped]

from overseer.lab.loops.lowering import Method, lowered


@cache
def machine_code(method: Method) -> Callable[..., int]:
    """It takes the record's address, and lets other threads run meanwhile."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine(
        llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), opt=2, jit=True
    )
    module = llvm.parse_assembly(lowered([method]), llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    function = CFUNCTYPE(c_int64, c_int64)(engine.get_function_address(method.__qualname__))
    function.engine = engine  # type: ignore[attr-defined]
    return function
