"""A dictionary in a temporary file, so that millions of names take no memory."""

import errno
import os
import sqlite3


class Index:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE entries (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID")

    def add(self, key: str, value: str = "") -> None:
        """Store a value, unless the key has one."""
        pair = os.fsencode(key), os.fsencode(value)
        try:
            self._db.execute("INSERT OR IGNORE INTO entries VALUES (?, ?)", pair)
        except sqlite3.OperationalError as error:
            raise OSError(errno.ENOSPC, str(error), "the folder for temporary files") from None

    def get(self, key: str) -> str | None:
        rows = self._db.execute("SELECT value FROM entries WHERE key = ?", [os.fsencode(key)])
        return next((os.fsdecode(value) for (value,) in rows), None)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __del__(self) -> None:
        self._db.close()
