"""The `scathe` command, in a process of its own."""

import subprocess
import sys


def scathe(*words, python=(), folder=None, paste=None):
    """`python` holds options for the interpreter, and `paste` is what standard input carries."""
    command = [sys.executable, *python, "-m", "scathe", *map(str, words)]
    stdin = subprocess.DEVNULL if paste is None else None
    return subprocess.run(command, cwd=folder, stdin=stdin, input=paste, capture_output=True, encoding="utf-8")
