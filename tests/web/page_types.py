"""Writes the page's types from the session's classes: `python -m tests.web.page_types`."""

import dataclasses
import typing
from enum import StrEnum
from types import NoneType, UnionType

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.web.feed import NEVER_SENT
from p2pdoubt.web.messages import INTENTS
from tests.processes import ROOT

PATH = ROOT / "p2pdoubt/web/page/state.d.ts"
_HEADING = "// Generated from the session's classes by `python -m tests.web.page_types`."
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_ADDED_BY_THE_FEED = ["  taps: number;", "  seat_words: string;"]


class Declarations:
    def __init__(self):
        self.texts = {}

    def name_of(self, kind):
        parts = [part for part in typing.get_args(kind) if part is not Ellipsis]
        if kind in _PLAIN:
            return _PLAIN[kind]
        if typing.get_origin(kind) in (UnionType, typing.Union):
            return " | ".join(map(self.name_of, parts))
        if typing.get_origin(kind) is tuple:
            item = self.name_of(parts[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if kind.__name__ not in self.texts:
            self.texts[kind.__name__] = self._declaration(kind)
        return kind.__name__

    def _declaration(self, kind):
        if kind is do.Intent:
            return _union("Intent", [self._intent(*each) for each in INTENTS.items()])
        if issubclass(kind, StrEnum):
            return _union(kind.__name__, [f'"{member}"' for member in kind])
        fields = dataclasses.fields(kind)
        sent = [each for each in fields if kind is not State or each.name not in NEVER_SENT]
        lines = [f"  {each.name}: {self.name_of(each.type)};" for each in sent]
        lines += _ADDED_BY_THE_FEED if kind is State else []
        return "\n".join([f"export interface {kind.__name__} {{", *lines, "}"])

    def _intent(self, name, kind):
        parts = [f'do: "{name}"']
        for each in dataclasses.fields(kind):
            mark = "" if each.default is dataclasses.MISSING else "?"
            parts.append(f"{each.name}{mark}: {self.name_of(each.type)}")
        return f"{{ {'; '.join(parts)} }}"


def _union(name, members):
    return "\n  | ".join([f"export type {name} =", *members]) + ";"


def text():
    declarations = Declarations()
    declarations.name_of(State)
    return "\n\n".join([_HEADING, *declarations.texts.values()]) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")
