"""LLVM's part: turning a module's text into machine code, and loading that."""

import ctypes
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from threading import Lock
from typing import Any

import llvmlite.binding as llvm  # type: ignore[import-untyped]

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_INTRINSICS = "declare i64 @llvm.umin.i64(i64, i64)"
_LOADING = Lock()


class Effort(IntEnum):
    """How hard LLVM tries. The numbers are its levels."""

    LEAST, SOME, FULL = range(3)


class Machine:
    """It can be pickled. Its machine code goes with it, and serves on any machine that has the same processor."""

    def __init__(self, text: str, effort: Effort) -> None:
        self.text, self._effort = text, effort
        self._made_for, self._object = _processor(), _object_code(text, effort)
        self._engine: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_engine": None}

    def address(self, name: str) -> int:
        with _LOADING:
            if self._engine is None:
                if self._made_for != _processor():
                    self._made_for, self._object = _processor(), _object_code(self.text, self._effort)
                engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(0))
                engine.add_object_file(llvm.ObjectFileRef.from_data(self._object))
                engine.finalize_object()
                self._engine = engine
        return int(self._engine.get_function_address(name))

    def function(self, name: str) -> Callable[[Any, Any], int]:
        function: Any = _SIGNATURE(self.address(name))
        function.machine = self  # The code lasts only as long as its engine.
        return function  # type: ignore[no-any-return]


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if llvm.get_process_triple().startswith("x86_64"):
        llvm.set_option("", "-x86-cmov-converter=false")  # It would make branches that turn on dice.
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _target(level: int) -> Any:
    triple, cpu, features = _processor()
    return llvm.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=level, jit=True)


def _object_code(text: str, effort: Effort) -> bytes:
    target, context = _target(effort), llvm.create_context()
    with llvm.parse_assembly(f"{_INTRINSICS}\n{text}", context) as module:
        module.triple, module.data_layout = target.triple, str(target.target_data)
        module.verify()
        options = llvm.create_pipeline_tuning_options()
        options.loop_unrolling = False
        builder = llvm.create_pass_builder(target, options)
        passes = builder.getModulePassManager() if effort is Effort.FULL else _few_passes(effort)
        passes.run(module, builder)
        return bytes(target.emit_object(module))


def _few_passes(effort: Effort) -> Any:
    """A rulebook's constants are folded already, so these do as well as all of them, in a fraction of the time.

    NewGVN must not be among them. It gains nothing here, and on some code LLVM 22's aborts the process.
    """
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    if effort is Effort.SOME:
        passes.add_aggressive_dce_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_sccp_pass()
        passes.add_aggressive_dce_pass()
        passes.add_simplify_cfg_pass()
    return passes
