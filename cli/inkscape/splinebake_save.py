"""File > Save a Copy, as .glb."""

import re
from argparse import ArgumentParser
from typing import IO

import inkex

import splinebake_program as program

CHOICES = ("engine", "colliders", "plane")


class Save(inkex.OutputExtension):
    def add_arguments(self, pars: ArgumentParser) -> None:
        for name in CHOICES:
            pars.add_argument(f"--{name}", default="usual")

    def save(self, stream: IO[bytes]) -> None:
        chosen = {name: getattr(self.options, name) for name in CHOICES}
        flags = [f"--{name}={value}" for name, value in chosen.items() if value != "usual"]
        ran = program.run(["bake", "--output=-", "--format=text", "--quiet", *flags], self.svg.tostring(),
                          self.document_path())
        if ran.returncode != 0:
            said = re.sub(r"^<stdin>[:\d]* ", "", ran.stderr.decode(errors="replace"), flags=re.MULTILINE)
            advice = "" if ran.returncode == program.CANNOT_READ else "Extensions > splinebake > Check shows where."
            raise inkex.AbortExtension(f"The level was not saved.\n{said}{advice}")
        stream.write(ran.stdout)


if __name__ == "__main__":
    Save().run()
