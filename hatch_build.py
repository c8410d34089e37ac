"""The wheel's build hook: build the Java gateway with Maven and pack its jars."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GatewayHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        maven = shutil.which("mvn")
        if maven is None:
            raise SystemExit(
                "Building heidelneural needs Maven and a JDK, 11 or later. "
                "Install them (Debian: apt install maven default-jdk-headless) or use a wheel."
            )
        root = Path(self.root)
        command = [maven, "-B", "-q", "-pl", "gateway", "-am", "package"]
        subprocess.run(command, cwd=root / "java", check=True)
        target, jars = root / "java/gateway/target", root / "heidelneural/heideltime/jars"
        shutil.rmtree(jars, ignore_errors=True)
        jars.mkdir()
        for jar in (target / "heidelneural-gateway.jar", *target.glob("dependency/*.jar")):
            shutil.copy(jar, jars)
