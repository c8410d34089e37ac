"""Start the gateway's JVM, call it over py4j, and replace it when it hangs or dies."""

from __future__ import annotations

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from heidelneural import cancellation
from heidelneural.errors import DocumentError, SetupError

if TYPE_CHECKING:
    from py4j.java_gateway import GatewayConnection

JARS = Path(__file__).with_name("jars")
_OPTIONS = (
    *("-XX:+UseSerialGC", "-Xms32m", "-Xss16m", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError"),
    # By itself the JVM reserves 1.2 GB of addresses for these two.
    *("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m"),
    # HeidelTime reads its rules in the default encoding, and counts days in the default zone.
    *("-Dfile.encoding=UTF-8", "-Duser.timezone=UTC"),
)
# The optimizing compiler and a roomy heap pay off for the rules, but not for anchoring.
_LIGHT = ("-XX:TieredStopAtLevel=1", "-Xms12m", "-Xmn4m")
# The addresses that the JVM needs beside its heap, and the smallest heap that is of use.
_OVERHEAD_MB, _LEAST_HEAP_MB = 640, 64
_START_SECONDS = 120.0
_INSTALL_JAVA = "Install Java 11 or later, and put it on the PATH or set JAVA_HOME."


class Program(NamedTuple):
    """What a JVM serves: an object of the class `entry`, or else HeidelTime's gateway."""

    name: str
    jars: tuple[Path, ...]
    entry: str | None = None


_GATEWAY = Program("HeidelTime", (JARS / "*",))


def find_java() -> str:
    """Give the Java launcher in JAVA_HOME or on the PATH."""
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    if not java:
        raise SetupError(f"Java was not found, and HeidelTime needs it. {_INSTALL_JAVA}")
    return java


def _address_limit() -> int | None:
    """Give the MB of addresses that a process may have, as `ulimit -v` or Spark set them."""
    if sys.platform == "win32":
        return None
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if limit == resource.RLIM_INFINITY else limit >> 20


def _end(process: subprocess.Popen[bytes], log: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        process.communicate()
        log.close()


class _Process:
    """One running JVM. It ends when this object is closed or collected, or with this process."""

    def __init__(self, options: tuple[str, ...], program: Program) -> None:
        if not any(JARS.glob("heidelneural-gateway*.jar")):
            raise SetupError(f"{JARS} lacks the HeidelTime gateway. Install heidelneural again.")
        for jar in program.jars:
            if jar.name != "*" and not jar.is_file():
                raise SetupError(f"{jar} is missing. Install heidelneural again.")
        environment, self._fix = None, _INSTALL_JAVA
        if limit := _address_limit():
            usual = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4 >> 20
            heap = max(_LEAST_HEAP_MB, min(limit - _OVERHEAD_MB, limit // 2, usual))
            options = (*options, f"-Xmx{heap}m")
            # glibc would reserve 64 MB for each thread that allocates.
            environment = os.environ | {"MALLOC_ARENA_MAX": "1"}
            self._fix = (
                f"Its address space is limited to {limit} MB, by ulimit -v or "
                "spark.executor.pyspark.memory. Allow 1 GB or more."
            )
        command = [find_java(), *options, "-cp", os.pathsep.join(map(str, program.jars))]
        command += ["org.heidelneural.gateway.Main", *filter(None, [program.entry])]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self.popen = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                bufsize=0,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise SetupError(f"{command[0]} cannot run: {error}. {_INSTALL_JAVA}") from None
        self.owner = os.getpid()
        self.close = weakref.finalize(self, _end, self.popen, self._log, self.owner)
        self.timed_out = False
        self._connection: GatewayConnection | None = None
        self._token = secrets.token_urlsafe()
        assert self.popen.stdin
        with suppress(BrokenPipeError):
            self.popen.stdin.write(f"{self._token}\n".encode())

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[None]:
        def expire() -> None:
            self.timed_out = True
            self.popen.kill()

        timer = threading.Timer(seconds, expire)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _connect(self) -> GatewayConnection:
        from py4j.java_gateway import GatewayConnection, GatewayParameters

        assert self.popen.stdout
        said = b""
        with self._deadline(_START_SECONDS):
            for said in self.popen.stdout:
                if said.startswith(b"port "):
                    port = int(said.split()[1])
                    connection = GatewayConnection(
                        GatewayParameters(port=port, auth_token=self._token)
                    )
                    # py4j's finalizer would shut the socket down, in a forked child for its
                    # parent too. Closing it ends only this process's share.
                    del connection.wr
                    weakref.finalize(connection, connection.socket.close)
                    connection.start()
                    return connection
        self._log.seek(0)
        cause = " ".join((self._log.read(300) or said).decode(errors="replace").split())
        raise SetupError(f"Java did not start: {cause or 'it said nothing'}. {self._fix}")

    def send(self, method: str, argument: str, seconds: float) -> str:
        from py4j import protocol

        # JavaGateway would retry a call on a dead JVM, and log tracebacks.
        self._connection = self._connection or self._connect()
        command = (
            f"{protocol.CALL_COMMAND_NAME}{protocol.ENTRY_POINT_OBJECT_ID}\n{method}\n"
            f"{protocol.get_command_part(argument)}{protocol.END_COMMAND_PART}"
        )
        with self._deadline(seconds):
            answer = self._connection.send_command(command)
        return str(protocol.get_return_value(answer, None))


class Jvm:
    """The gateway's JVM, started at the first call and reused. Threads may share it."""

    def __init__(self, *, light: bool = False, program: Program = _GATEWAY) -> None:
        self._program = program
        self._options = (*_OPTIONS, *_LIGHT) if light else _OPTIONS
        self._process: _Process | None = None
        self._lock = threading.RLock()

    @property
    def pid(self) -> int | None:
        """The process id of the JVM, if one was started."""
        return self._process.popen.pid if self._process else None

    def start(self) -> None:
        """Start the JVM without waiting for it, unless it runs."""
        with self._lock:
            self._running()

    def call(self, method: str, request: dict[str, Any], seconds: float) -> Any:
        """Call the gateway. If it hangs or dies, only this call fails."""
        with self._lock:
            cancellation.check()
            process = self._running()
            from py4j.protocol import Py4JError  # Loads while the JVM starts.

            try:
                reply = json.loads(process.send(method, json.dumps(request), seconds))
            except Py4JError:
                self.close()
                cause = f"gave no answer in {seconds:.0f} s" if process.timed_out else "died"
                raise DocumentError(
                    f"{self._program.name}'s JVM {cause}, and a new one takes over. "
                    "Try the document again, or split it."
                ) from None
            except BaseException:
                self.close()  # An answer may still be on its way, and would go to the next call.
                raise
        if "badRule" in reply:
            raise SetupError(reply["badRule"])
        if "refusal" in reply:
            raise DocumentError(reply["refusal"])
        if "error" in reply:
            raise DocumentError(
                f"HeidelTime failed: {reply['error']}. Use --spans neural for this document."
            )
        return reply["result"]

    def _running(self) -> _Process:
        process = self._process
        if process is None or process.owner != os.getpid() or process.popen.poll() is not None:
            self.close()
            process = self._process = _Process(self._options, self._program)
        return process

    def close(self) -> None:
        """End the JVM. A later call starts a new one."""
        with self._lock:
            if self._process:
                self._process.close()
            self._process = None
