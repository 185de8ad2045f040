"""Checks the level, and circles each fault on a layer that the bake passes over."""

import math
from argparse import ArgumentParser
from typing import List

import inkex

import splinebake_program as program

COLOURS = {"error": "#e0182d", "warning": "#e08a00", "note": "#2d6fe0"}


class Check(inkex.EffectExtension):
    def add_arguments(self, pars: ArgumentParser) -> None:
        pars.add_argument("--agent-radius", type=float, default=0)
        pars.add_argument("--require-enclosed", type=inkex.Boolean, default=False)

    def effect(self) -> None:
        for layer in self.svg.xpath('//svg:g[@data-splinebake="faults"]'):
            layer.getparent().remove(layer)
        flags = [f"--agent-radius={self.options.agent_radius}"] if self.options.agent_radius > 0 else []
        flags += ["--require-enclosed"] if self.options.require_enclosed else []
        report = program.check(self.svg.tostring(), self.document_path(), flags)
        faults: List[program.Report] = report["diagnostics"]
        for number, fault in enumerate(faults, 1):
            self.msg(f"{number}. {program.describe(fault)}")
        if not faults:
            area = report.get("playArea", {}).get("area", 0)
            self.msg(f"No faults. The play area is {area:.4g} square metres." if area else
                     "No faults. Nothing is enclosed; to look for leaks, name a layer Arena.")
        if any("position" in fault for fault in faults):
            self.mark(report)

    def mark(self, report: program.Report) -> None:
        if "toDrawing" not in report:
            self.msg("To see these marked, give the page a size in File > Document Properties.")
            return
        to_drawing = inkex.Transform(tuple(report["toDrawing"]))
        units_a_metre = math.hypot(to_drawing.a, to_drawing.b)
        least_radius = units_a_metre * max(*report["size"], 0.1) / 50
        layer = self.svg.add(inkex.Layer.new("Faults found by splinebake"))
        layer.set("data-splinebake", "faults")
        layer.set("data-role", "ignore")
        # Locked, so that a click reaches the wall beneath, and nothing is drawn here by mistake.
        layer.set("sodipodi:insensitive", "true")
        for number, fault in enumerate(report["diagnostics"], 1):
            if "position" not in fault:
                continue
            x, y = to_drawing.apply_to_point(fault["position"])
            gap = fault.get("size", 0) * units_a_metre if fault["code"] in ("leak", "pinch", "open-island") else 0
            radius = max(least_radius, 0.6 * gap)
            colour = COLOURS[fault["severity"]]
            ring = layer.add(inkex.Circle(cx=str(x), cy=str(y), r=str(radius)))
            ring.set("style", f"fill:none;stroke:{colour};stroke-width:{least_radius / 6}")
            ring.label = f"{number}. {fault['message']}"
            label = layer.add(inkex.TextElement(x=str(x + 1.2 * radius), y=str(y + least_radius / 3)))
            label.set("style", f"fill:{colour};stroke:none;font-family:sans-serif;font-size:{least_radius}px")
            label.text = f"{number}. {fault['code']}"


if __name__ == "__main__":
    Check().run()
