"""Finds the validation checks in a C++ source, and gives each a switch that removes it.

A check is one of these:

- each alternative of an `if` that throws, calls fail...() or refuse(), or returns false, nothing,
  malformed(), rejected(), or a certificate's fault;
- the statement under such an `if`, where its condition is a declaration;
- any other throw or return of a Fault, and any statement that calls require...();
- each term of the condition that a core gives to require() or verdict();
- each term of a verdict: what a function of ct::Mask, a verify...() or a finish() returns, what is
  assigned to `valid` or declassified, and a comparison of two strings.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["refuses", "accepts", "statement"]

NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])+'""", re.S)
THROW = r"(?:throw\s+\w|(?:\w+::)*(?:fail\w*|refuse)\()"
FAULT = r"return Fault\{"
FAILURE = rf"return (?:(?:false|\{{\}}|std::nullopt|fault);|(?:malformed|rejected|note)\()|{FAULT}"
DECLARATION = re.compile(r"(?:const )?auto \w+ =")
REFUSAL = re.compile(rf"\s*\{{?\s*({THROW}|{FAILURE})")
GIVES_STATUS = re.compile(r"(?<![\w.>])(?<!Status )(?:require|verdict)\(")
STATEMENT = re.compile(rf"(?<=[;{{}})])\s*({THROW}|{FAULT}|(?:\w+(?:::|\.|->))*require\w*\()")
FUNCTION = r"\([^;{}]*\)(?: const)?(?: override)? \{"
GIVES_VERDICT = re.compile(rf"(?:ct::Mask [\w:]+|bool [\w:]*verify\w*|bool finish){FUNCTION}")
ONLY_THROWS = re.compile(rf"(?:void [\w:]*fail\w*|refuse = \[&\]){FUNCTION}")
LAMBDA = re.compile(r"\[&?\]\([^;{}]*\{")
COMPARISON = re.compile(r"(?:ct::Mask::ifEqual|std::ranges::equal)\(")


class Check(NamedTuple):
    start: int
    end: int
    kind: Kind


def outermost(code: str, start: int) -> Iterator[int]:
    """The positions from `start` on that lie in no bracket opened since, and the closing one."""
    depth = 0
    for position in range(start, len(code)):
        if depth == 0:
            yield position
        depth += (code[position] in "([{") - (code[position] in ")]}")
        if depth < 0:
            return


def closing(code: str, after_opening: int) -> int:
    return max(outermost(code, after_opening))


def semicolon(code: str, start: int) -> int:
    return next(position for position in outermost(code, start) if code[position] == ";")


def terms(code: str, start: int, end: int, operator: str, kind: Kind) -> Iterator[Check]:
    """Splits an expression at an operator, unless it has one that binds less tightly."""
    outer = [position for position in outermost(code, start) if position < end]
    looser = ("? ",) if kind == "refuses" else ("? ", "|| ")
    cuts = []
    if not any(code.startswith(looser, position) for position in outer):
        cuts = [match for at in outer if (match := re.compile(operator).match(code, at))]
    starts = [start, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), end]
    for first, last in zip(starts, ends, strict=True):
        if code[first:last] not in {"valid", "false", "ct::Mask::ifZero(0)"}:
            yield Check(first, last, kind)


def bodies(code: str, head: re.Pattern[str]) -> list[range]:
    return [range(match.end(), closing(code, match.end())) for match in head.finditer(code)]


def lies_in(parts: list[range], position: int) -> bool:
    return any(position in part for part in parts)


def refusals(code: str) -> Iterator[Check]:
    guarded = set()
    for match in re.finditer(r"\bif \((?:const auto [^;]*; )?", code):
        end = closing(code, match.end())
        if refusal := REFUSAL.match(code, end + 1):
            guarded.add(refusal.start(1))
            if DECLARATION.match(code, match.end()):
                yield Check(refusal.start(1), semicolon(code, refusal.start(1)) + 1, "statement")
            else:
                yield from terms(code, match.end(), end, r" \|\|\s+", "refuses")
    helpers = bodies(code, ONLY_THROWS)
    for match in STATEMENT.finditer(code):
        start = match.start(1)
        if start not in guarded and not lies_in(helpers, start):
            yield Check(start, semicolon(code, start) + 1, "statement")


def verdicts(code: str) -> Iterator[Check]:
    functions = bodies(code, GIVES_VERDICT)
    lambdas = bodies(code, LAMBDA)
    for match in re.finditer(r"\b(return|valid =) ", code):
        is_result = lies_in(functions, match.start()) and not lies_in(lambdas, match.start())
        if is_result or match[1] != "return":
            end = semicolon(code, match.end())
            yield from terms(code, match.end(), end, r" &&?\s+", "accepts")
    for match in re.finditer(r"!\(", code):
        end = closing(code, match.end())
        if code.startswith(").declassify", end):
            yield from terms(code, match.end(), end, r" &\s+", "accepts")
    for match in GIVES_STATUS.finditer(code):
        end = next(at for at in outermost(code, match.end()) if code[at] in ",)")
        yield from terms(code, match.end(), end, r" &&\s+", "accepts")
    for match in COMPARISON.finditer(code):
        yield Check(match.start(), closing(code, match.end()) + 1, "accepts")


def find(source: str) -> list[Check]:
    """In their order, with a check before those inside it."""
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), source)
    return sorted({*refusals(code), *verdicts(code)}, key=lambda check: (check.start, -check.end))


def with_switches(source: str, numbered: dict[int, Check]) -> str:
    """Every line stays one line, so that coverage counts as it would without them."""
    before = {0: '#include "test/strength/hooks.h"\n'} if numbered else {}
    after: dict[int, str] = {}
    for number, (start, end, kind) in numbered.items():
        if kind == "statement":
            opening = f"{{ if (::strength::Statement hook{{{number}}}; !hook.returned) {{ "
            ending = " hook.returned = true; } }"
        else:
            cast = "static_cast<bool>" if kind == "refuses" else ""
            opening, ending = f"::strength::{kind}({number}, {cast}(", "))"
        before[start] = before.get(start, "") + opening
        after[end] = ending + after.get(end, "")
    return "".join(after.get(i, "") + before.get(i, "") + c for i, c in enumerate(source))
