"""A record's methods as LLVM's text.

They may use arithmetic, `min`, `max`, `if`, `while`, `for` over a `range`, their module's constants, and records'
fields and methods. A name keeps its first type. Unlike Python's, whole numbers wrap round at 64 bits, `and` and `or`
give only yes or no, and an index is neither checked nor counted from the end.
"""

import ast
import inspect
import struct
from collections.abc import Callable, Iterable
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from overseer.lab.loops.arrays import Floats, Ints
from overseer.text.parsing import ONE_AT_A_TIME

Method = Callable[..., Any]

_TYPES: dict[object, str] = {int: "i64", float: "double", bool: "i1", type(None): "void"}
_ELEMENTS: dict[object, type] = {Ints: int, Floats: float}
_ON_INTS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
    ast.Eq: "icmp eq",
    ast.NotEq: "icmp ne",
    ast.Lt: "icmp slt",
    ast.LtE: "icmp sle",
    ast.Gt: "icmp sgt",
    ast.GtE: "icmp sge",
}
_ON_FLOATS: dict[type, str] = {
    ast.Add: "fadd",
    ast.Sub: "fsub",
    ast.Mult: "fmul",
    ast.Div: "fdiv",
    ast.NotEq: "fcmp une",
    ast.Lt: "fcmp olt",
    ast.Gt: "fcmp ogt",
}
_CONVERSIONS = {"int": int, "float": float, "bool": bool}
_CASTS = {
    (bool, int): "zext i1 {} to i64",
    (bool, float): "uitofp i1 {} to double",
    (int, float): "sitofp i64 {} to double",
    (int, bool): "icmp ne i64 {}, 0",
    (float, bool): "fcmp une double {}, 0.0",
}


class _Value(NamedTuple):
    """As a place to load from or store to, `name` is its address."""

    kind: Any
    name: str

    def __str__(self) -> str:
        return f"{_type(self.kind)} {self.name}"


def lowered(entries: Iterable[Method]) -> str:
    """A module with these methods, each under its qualified name, and all that they call."""
    methods = list(entries)
    public, texts = len(methods), []
    for at, method in enumerate(methods):
        function = _Function(method)
        texts.append(function.text("" if at < public else "internal"))
        methods += [each for each in dict.fromkeys(function.calls) if each not in methods]
    return "\n".join(texts)


def _type(kind: object) -> str:
    return _TYPES.get(kind, "ptr")


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    with ONE_AT_A_TIME:
        tree = ast.parse(Path(file).read_text("utf-8"))
    return {node.lineno: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}


class _Function(ast.NodeVisitor):
    def __init__(self, method: Method) -> None:
        self.method, self.hints = method, get_type_hints(method)
        self.returns = self.hints.pop("return")
        self.calls: list[Method] = []
        self.lines: list[str] = []
        self.locals: dict[str, _Value] = {}
        self.loops: list[tuple[str, str]] = []
        self.numbers = count()

    def text(self, linkage: str) -> str:
        code, name = self.method.__code__, self.method.__qualname__
        kinds = {"self": self.method.__globals__[name.partition(".")[0]], **self.hints}
        given = [_Value(kind, f"%{parameter}.given") for parameter, kind in kinds.items()]
        for parameter, value in zip(kinds, given, strict=True):
            self.store(self.local(parameter, value.kind), value)
        self.block(_definitions(inspect.getfile(code))[code.co_firstlineno].body)
        parameters = ", ".join(["ptr noalias %self.given", *map(str, given[1:])])
        return "\n".join(
            [
                f"define {linkage} {_type(self.returns)} @{name}({parameters}) nounwind {{",
                *(f"{each.name} = alloca {_type(each.kind)}" for each in self.locals.values()),
                *self.lines,
                "ret void }" if self.returns is type(None) else "unreachable }",
            ]
        )

    def generic_visit(self, node: ast.AST) -> None:
        raise NotImplementedError(f"{self.method.__qualname__} has {ast.unparse(node)}, which cannot be lowered")

    def emit(self, kind: object, instruction: str) -> _Value:
        value = _Value(kind, f"%v{next(self.numbers)}")
        self.lines.append(instruction if kind is type(None) else f"{value.name} = {instruction}")
        return value

    def labels(self, how_many: int) -> list[str]:
        return [f"b{next(self.numbers)}" for _ in range(how_many)]

    def jump(self, to: str, then_write: str = "") -> None:
        self.lines += [f"br label %{to}", f"{then_write or self.labels(1)[0]}:"]

    def fork(self, test: _Value, yes: str, no: str) -> None:
        self.lines += [f"br {self.cast(test, bool)}, label %{yes}, label %{no}", f"{yes}:"]

    def cast(self, value: _Value, kind: Any) -> _Value:
        return value if value.kind == kind else self.emit(kind, _CASTS[value.kind, kind].format(value.name))

    def local(self, name: str, kind: object) -> _Value:
        return self.locals.setdefault(name, _Value(kind, f"%{name}.local"))

    def load(self, place: _Value) -> _Value:
        return self.emit(place.kind, f"load {_type(place.kind)}, ptr {place.name}")

    def store(self, place: _Value, value: _Value) -> None:
        self.lines.append(f"store {self.cast(value, place.kind)}, ptr {place.name}")

    def place(self, node: ast.expr, kind: object = None) -> _Value:
        """Every field and every element is 64 bits wide."""
        if isinstance(node, ast.Name):
            return self.local(node.id, kind)
        assert isinstance(node, ast.Attribute | ast.Subscript)
        whole = self.visit(node.value)
        if isinstance(node, ast.Subscript):
            return self.emit(_ELEMENTS[whole.kind], f"getelementptr i64, {whole}, {self.visit(node.slice)}")
        fields = whole.kind.__annotations__
        return self.emit(fields[node.attr], f"getelementptr i64, {whole}, i64 {list(fields).index(node.attr)}")

    def operate(self, operator: type, left: _Value, right: _Value) -> _Value:
        kind = float if float in (left.kind, right.kind) else int
        if not (instruction := (_ON_FLOATS if kind is float else _ON_INTS).get(operator)):
            raise NotImplementedError(f"{self.method.__qualname__} has {operator.__name__}, which cannot be lowered")
        operands = f"{self.cast(left, kind)}, {self.cast(right, kind).name}"
        return self.emit(bool if issubclass(operator, ast.cmpop) else kind, f"{instruction} {operands}")

    def either(self, test: _Value, then: Callable[[], _Value], otherwise: Callable[[], _Value]) -> _Value:
        yes, no, after = self.labels(3)
        self.fork(test, yes, no)
        first = then()
        result = self.local(after, first.kind)
        self.store(result, first)
        self.jump(after, no)
        self.store(result, otherwise())
        self.jump(after, after)
        return self.load(result)

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.visit(statement)

    def loop(
        self, test: Callable[[], _Value], body: list[ast.stmt], opening: Callable[[], None] = lambda: None
    ) -> None:
        start, inside, after = self.labels(3)
        self.jump(start, start)
        self.fork(test(), inside, after)
        opening()
        self.loops.append((start, after))
        self.block(body)
        self.loops.pop()
        self.jump(start, after)

    def visit_While(self, node: ast.While) -> None:
        self.loop(lambda: self.visit(node.test), node.body)

    def visit_For(self, node: ast.For) -> None:
        assert isinstance(node.iter, ast.Call)
        *_, first, end = _constant(0), *map(self.visit, node.iter.args)
        counter = self.local(self.labels(1)[0], int)
        self.store(counter, first)

        def count_on() -> None:
            self.store(self.place(node.target, int), number := self.load(counter))
            self.store(counter, self.operate(ast.Add, number, _constant(1)))

        self.loop(lambda: self.operate(ast.Lt, self.load(counter), end), node.body, count_on)

    def visit_Continue(self, _: ast.Continue) -> None:
        self.jump(self.loops[-1][0])

    def visit_Break(self, _: ast.Break) -> None:
        self.jump(self.loops[-1][1])

    def visit_If(self, node: ast.If) -> None:
        yes, no, after = self.labels(3)
        self.fork(self.visit(node.test), yes, no)
        self.block(node.body)
        self.jump(after, no)
        self.block(node.orelse)
        self.jump(after, after)

    def visit_Return(self, node: ast.Return) -> None:
        answer = self.cast(self.visit(node.value), self.returns) if node.value else "void"
        self.lines += [f"ret {answer}", f"{self.labels(1)[0]}:"]

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):  # That would be the docstring.
            self.visit(node.value)

    def visit_Assign(self, node: ast.Assign) -> None:
        values = list(map(self.visit, _parts(node.value)))
        for targets in node.targets:
            for target, value in zip(_parts(targets), values, strict=True):
                self.store(self.place(target, value.kind), value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        place = self.place(node.target)
        self.store(place, self.operate(type(node.op), self.load(place), self.visit(node.value)))

    def visit_Constant(self, node: ast.Constant) -> _Value:
        return _constant(node.value)

    def visit_Name(self, node: ast.Name) -> _Value:
        return (
            self.load(self.locals[node.id]) if node.id in self.locals else _constant(self.method.__globals__[node.id])
        )

    def visit_Attribute(self, node: ast.Attribute) -> _Value:
        return self.load(self.place(node))

    def visit_Subscript(self, node: ast.Subscript) -> _Value:
        return self.load(self.place(node))

    def visit_BinOp(self, node: ast.BinOp) -> _Value:
        return self.operate(type(node.op), self.visit(node.left), self.visit(node.right))

    def visit_Compare(self, node: ast.Compare) -> _Value:
        ((operator, right),) = zip(node.ops, node.comparators, strict=True)
        return self.operate(type(operator), self.visit(node.left), self.visit(right))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> _Value:
        operator = {ast.Not: ast.Eq, ast.USub: ast.Sub}[type(node.op)]
        return self.operate(operator, _constant(0), self.visit(node.operand))

    def visit_IfExp(self, node: ast.IfExp) -> _Value:
        return self.either(self.visit(node.test), lambda: self.visit(node.body), lambda: self.visit(node.orelse))

    def visit_BoolOp(self, node: ast.BoolOp) -> _Value:
        first, *others = node.values
        test = self.cast(self.visit(first), bool)

        def rest() -> _Value:
            return self.cast(self.visit(ast.BoolOp(node.op, others)), bool) if others else test

        return self.either(test, *((rest, lambda: test) if isinstance(node.op, ast.And) else (lambda: test, rest)))

    def visit_Call(self, node: ast.Call) -> _Value:
        arguments = list(map(self.visit, node.args))
        if isinstance(node.func, ast.Name) and node.func.id in _CONVERSIONS:
            return self.cast(arguments[0], _CONVERSIONS[node.func.id])
        if isinstance(node.func, ast.Name):
            first, second = arguments
            is_first = self.operate({"min": ast.Lt, "max": ast.Gt}[node.func.id], first, second)
            return self.emit(first.kind, f"select {is_first}, {first}, {second}")
        assert isinstance(node.func, ast.Attribute)
        record = self.visit(node.func.value)
        if node.func.attr in record.kind.__annotations__:
            return self.emit(int, f"call i64 {self.visit(node.func).name}({', '.join(map(str, arguments))})")
        self.calls.append(method := getattr(record.kind, node.func.attr))
        *kinds, returns = get_type_hints(method).values()
        given = ", ".join(map(str, [record, *map(self.cast, arguments, kinds)]))
        return self.emit(returns, f"call {_type(returns)} @{method.__qualname__}({given})")


def _parts(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _constant(number: Any) -> _Value:
    if isinstance(number, float):
        return _Value(float, f"0x{struct.pack('>d', number).hex()}")
    return _Value(bool if isinstance(number, bool) else int, str(int(number)))
