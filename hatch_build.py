"""The wheel's build hook: build the Java modules with Maven, and pack their jars."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JavaHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        maven = shutil.which("mvn")
        if maven is None:
            raise SystemExit(
                "Building heidelneural needs Maven and a JDK, 11 or later. "
                "Install them (Debian: apt install maven default-jdk-headless) or use a wheel."
            )
        java, package = Path(self.root, "java"), Path(self.root, "heidelneural")
        subprocess.run([maven, "-B", "-q", "-Dwheel", "package"], cwd=java, check=True)

        def jar(module: str) -> Path:
            return java / module / "target" / f"heidelneural-{module}.jar"

        # HeidelTime's UIMA 2 must never share a classpath with the others.
        libraries = java.glob("gateway/target/dependency/*.jar")
        _fill(package / "heideltime/jars", [jar("gateway"), *libraries])
        descriptors = java.glob("uima/src/main/resources/org/heidelneural/uima/*.xml")
        _fill(
            package / "jars", [*map(jar, ("uima", "types", "standalone", "bincas")), *descriptors]
        )


def _fill(folder: Path, files: Iterable[Path]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in files:
        shutil.copy(file, folder)
