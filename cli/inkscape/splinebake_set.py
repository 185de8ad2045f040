"""Sets or removes one data-* attribute: a role, a setting or a property for the game."""

import re
from argparse import ArgumentParser
from typing import Any, List

import inkex
from lxml import etree

import splinebake_program as program


class Set(inkex.EffectExtension):
    def add_arguments(self, pars: ArgumentParser) -> None:
        pars.add_argument("--attribute", default="data-role")
        pars.add_argument("--property", default="")
        pars.add_argument("--value", default="")
        pars.add_argument("--target", default="selection")

    def effect(self) -> None:
        attribute, value = self.attribute(), self.options.value.strip()
        if attribute == "data-role" and value == "unset":
            value = ""
        targets = self.targets()
        if value:
            self.try_out(attribute, value)
        for element in targets:
            if value:
                element.attrib[attribute] = value
            else:
                element.attrib.pop(attribute, None)

    def attribute(self) -> str:
        if self.options.attribute != "property":
            return str(self.options.attribute)
        name = self.options.property.strip()
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
            raise inkex.AbortExtension("Name the property with letters, digits, - and _, such as friction.")
        return f"data-{name}"

    def targets(self) -> List[Any]:
        if self.options.target == "drawing":
            return [self.svg]
        if self.options.target == "layer":
            layer = self.svg.get_current_layer()
            if layer is self.svg:
                raise inkex.AbortExtension("Choose a layer first.")
            return [layer]
        if not self.svg.selection:
            raise inkex.AbortExtension("Select something first.")
        return list(self.svg.selection.values())

    def try_out(self, attribute: str, value: str) -> None:
        """splinebake is the judge of a value, so it is given a square that has it."""
        drawing = etree.Element("svg")
        etree.SubElement(drawing, "path", {"d": "M0 0H200V200H0Z", "stroke": "red", attribute: value})
        for fault in program.check(etree.tostring(drawing), self.document_path())["diagnostics"]:
            if attribute in fault["message"] or fault["code"] == "unknown-key":
                self.msg(program.describe(fault))


if __name__ == "__main__":
    Set().run()
