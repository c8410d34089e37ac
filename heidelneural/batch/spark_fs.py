"""Reach files through Hadoop's `FileSystem`, as Spark does: HDFS, S3, a shared disk and others.

The driver uses Spark's own JVM. An executor's Python cannot call into its executor, so it starts a
JVM with the same jars and settings. Files are copied inside the JVM, and never pass through py4j.
"""

import errno
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway
from py4j.protocol import Py4JJavaError

from heidelneural.errors import SetupError
from heidelneural.heideltime.jvm import JARS, find_java

UPLOAD = ".upload"
_BUFFER = 2**16
_FULL = ("No space left", "QuotaExceeded", "quota exceeded")
_NOT_SET_UP = ("UnsupportedFileSystemException", "ClassNotFoundException", "NoClassDefFoundError")


class Listed(NamedTuple):
    name: str
    is_folder: bool
    size: int


@dataclass(frozen=True)
class Access:
    """What an executor needs to see the files as the driver does."""

    configuration: bytes
    java_options: tuple[str, ...]
    class_path: str

    @classmethod
    def of(cls, context: Any) -> Self:
        java, settings = context._jvm, context.getConf()
        written = java.java.io.ByteArrayOutputStream()
        context._jsc.hadoopConfiguration().write(java.java.io.DataOutputStream(written))
        options = java.org.apache.spark.launcher.JavaModuleOptions.defaultModuleOptions().split()
        extra = settings.get("spark.executor.extraClassPath", "")
        return cls(bytes(written.toByteArray()), tuple(options), extra)


class FileSystem:
    """Takes whole URIs. What fails for one file is an `OSError`."""

    def __init__(self, java: Any, configuration: Any) -> None:
        self._java, self._configuration = java, configuration
        self._path = java.org.apache.hadoop.fs.Path
        self._copy = java.org.apache.hadoop.io.IOUtils.copyBytes
        self._reader, self._writer = java.java.io.FileInputStream, java.java.io.FileOutputStream
        self._systems: dict[str, Any] = {}

    @classmethod
    def of_driver(cls, context: Any) -> Self:
        return cls(context._jvm, context._jsc.hadoopConfiguration())

    def qualified(self, given: str) -> str:
        """Give the whole URI. A plain path is on Spark's default file system."""
        with _explained(given):
            path = self._path(given)
            return str(path.getFileSystem(self._configuration).makeQualified(path).toString())

    def status(self, uri: str) -> Listed | None:
        with _explained(uri):
            system, path = self._find(uri)
            if not system.exists(path):
                return None
            status = system.getFileStatus(path)
            return Listed(path.getName(), status.isDirectory(), status.getLen())

    def entries(self, folder: str) -> list[Listed]:
        """List a folder by name, in a few calls however large it is."""
        commons = self._java.org.apache.commons

        def column(objects: Any, method: str) -> Any:
            return commons.collections4.CollectionUtils.collect(objects, self._getters[method])

        with _explained(folder):
            system, path = self._find(folder)
            iterators = commons.collections4.IteratorUtils
            found = iterators.toList(iterators.getIterator(system.listStatus(path)))
            if found.isEmpty():
                return []
            names = column(column(found, "getPath"), "getName")
            columns = (
                commons.lang3.StringUtils.join(each, "/").split("/")
                for each in (names, column(found, "isDirectory"), column(found, "getLen"))
            )
            rows = zip(*columns, strict=True)
            return sorted(Listed(name, flag == "true", int(size)) for name, flag, size in rows)

    def download(self, uri: str, local: Path) -> None:
        local.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _explained(uri):
                system, path = self._find(uri)
                self._copy(system.open(path), self._writer(str(local)), _BUFFER, True)
        except OSError:
            local.unlink(missing_ok=True)
            raise

    def upload(self, local: Path, uri: str, scratch: str) -> None:
        """Write a file that appears whole or not at all, by way of the folder `scratch`."""
        with _explained(uri):
            (system, path), part = self._find(uri), self._path(f"{scratch}/{uuid.uuid4()}{UPLOAD}")
            if system.isDirectory(path):
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), uri)
            self._copy(self._reader(str(local)), system.create(part), _BUFFER, True)
            system.mkdirs(path.getParent())
            # HDFS and S3 rename onto no file that exists.
            if not system.rename(part, path):
                system.delete(path, False)
                if not system.rename(part, path):
                    raise OSError(errno.EIO, "the file system refused to rename it", uri)

    def delete(self, uri: str) -> None:
        with _explained(uri):
            system, path = self._find(uri)
            system.delete(path, False)

    def make_folder(self, uri: str) -> None:
        with _explained(uri):
            system, path = self._find(uri)
            if not system.mkdirs(path):
                raise OSError(errno.EACCES, "the folder cannot be made", uri)

    @cached_property
    def _getters(self) -> dict[str, Any]:
        """Make Java's `FileStatus::getPath` and the like, which py4j has no syntax for."""
        lang, apache = self._java.java.lang, self._java.org.apache
        transformer = apache.commons.collections4.Transformer._java_lang_class
        no_arguments = lang.reflect.Array.newInstance(lang.Class._java_lang_class, 0)
        owners = dict.fromkeys(("getPath", "isDirectory", "getLen"), apache.hadoop.fs.FileStatus)
        getters = {}
        for name, owner in (owners | {"getName": self._path}).items():
            method = owner._java_lang_class.getMethod(name, no_arguments)
            handle = lang.invoke.MethodHandles.publicLookup().unreflect(method)
            getters[name] = lang.invoke.MethodHandleProxies.asInterfaceInstance(transformer, handle)
        return getters

    def _find(self, uri: str) -> tuple[Any, Any]:
        path = self._path(uri)
        scheme, _, rest = uri.partition(":")
        root = f"{scheme}:{rest.split('/')[2] if rest.startswith('//') else ''}"
        if root not in self._systems:
            system = path.getFileSystem(self._configuration)
            # The local one would write a checksum beside each file, and refuse files that changed.
            self._systems[root] = system.getRawFileSystem() if scheme == "file" else system
        return self._systems[root], path


@cache
def of_executor(access: Access) -> FileSystem:
    """The JVM serves all tasks of this process, and ends with it."""
    from pyspark.find_spark_home import _find_spark_home

    # Spark puts the jars of --jars and --packages into the working directory.
    folders = (Path(_find_spark_home(), "jars"), Path.cwd())
    inherited = (os.environ.get(name) for name in ("CLASSPATH", "SPARK_DIST_CLASSPATH"))
    class_path = filter(None, (access.class_path, *inherited, *(str(f / "*") for f in folders)))
    port, token = launch_gateway(
        jarpath=str(JARS / "py4j.jar"),
        classpath=os.pathsep.join(class_path),
        javaopts=[*access.java_options, "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"],
        java_path=find_java(),
        die_on_exit=True,
        enable_auth=True,
    )
    java = JavaGateway(gateway_parameters=GatewayParameters(port=port, auth_token=token)).jvm
    configuration = java.org.apache.hadoop.conf.Configuration(False)
    written = java.java.io.ByteArrayInputStream(access.configuration)
    configuration.readFields(java.java.io.DataInputStream(written))
    return FileSystem(java, configuration)


@contextmanager
def _explained(uri: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # PySpark gives some of Java's exceptions classes of its own.
        thrown = (
            error.java_exception
            if isinstance(error, Py4JJavaError)
            else getattr(error, "_origin", None)
        )
        if thrown is None:
            raise
        whole = str(thrown.toString()).partition("\n")[0]
        cause = whole.partition(": ")[2].rstrip(".") or whole
        if any(name in whole for name in _NOT_SET_UP):
            fix = "Check the address, and give Spark that file system's jars"
            raise SetupError(f"{uri}: {cause}. {fix}.") from None
        number = errno.ENOSPC if any(words in whole for words in _FULL) else errno.EIO
        raise OSError(errno.ENOENT if "FileNotFound" in whole else number, cause, uri) from None
