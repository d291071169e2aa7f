"""Runs a command in a terminal until it shows a pattern, and then types Ctrl-C.

usage: in_console.py PATTERN COMMAND...
"""

import fcntl
import os
import pty
import re
import signal
import struct
import sys
import termios


def main(pattern: str, *command: str) -> None:
    child, terminal = pty.fork()
    if not child:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        os.execvp(command[0], command)
    signal.alarm(120)
    shown, text = b"", ""
    try:
        while not re.search(pattern, text):
            shown += os.read(terminal, 4096)
            # Wine moves the cursor in place of some spaces.
            text = re.sub(r"\x1b\[\d*C", " ", shown.decode(errors="replace"))
            text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
    except OSError:
        sys.exit(f"it ended without showing /{pattern}/:\n{text}")
    os.write(terminal, b"\x03")
    os.waitpid(child, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
