"""Runs one compiled source again and again, with new globals and new streams each time.

warm.rs has the protocol.
"""

import atexit
import builtins
import io
import os
import struct
import sys
from types import CodeType, ModuleType

BINARY = getattr(os, "O_BINARY", 0)


def text_stream(number: int, mode: str) -> io.TextIOWrapper:
    raw = io.FileIO(number, mode, closefd=False)
    buffer = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffer, encoding="utf-8", newline=None if BINARY else "\n")


def run(code: CodeType) -> int:
    """Returns the status with which a process of its own would end."""
    streams = [text_stream(0, "r"), text_stream(1, "w"), text_stream(2, "w")]
    for name, stream in zip(("stdin", "stdout", "stderr"), streams):
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    status = 0
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as end:
        status = end.code & 255 if isinstance(end.code, int) else int(end.code is not None)
    except BaseException as error:  # noqa: BLE001
        os.write(2, f"Traceback (most recent call last):\n{error!r}".encode(errors="replace"))
        status = 1
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else []:
        if threading and thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    for last in (sys.stdout, *streams[1:]):
        if not getattr(last, "closed", False):
            last.flush()
    sys.stdin, sys.stdout, sys.stderr = streams
    # Files that the program has left open write out their buffers as they go.
    vars(main).clear()
    return status


def serve(script: str) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    names = [("input.txt", os.O_RDONLY), (".stdout", os.O_WRONLY), (".stderr", os.O_WRONLY)]
    files = [os.open(name, flags | BINARY) for name, flags in names]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    sys.path[0] = os.path.dirname(script)
    depth = sys.getrecursionlimit() + 2
    while header := requests.read(4):
        words = requests.read(struct.unpack("=i", header)[0]).decode().split("\0")
        sys.argv = [script, *words[:-1]]
        sys.setrecursionlimit(depth)
        for number, file in enumerate(files):
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, number)
        status = run(code)
        lengths = [os.lseek(file, 0, os.SEEK_CUR) for file in files[1:]]
        os.write(replies, struct.pack("=iii", status, *lengths))


SERVER = sys.modules["__main__"]  # It must outlive its place in that table.
serve(sys.argv[1])
