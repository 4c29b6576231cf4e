"""What breakpoint() calls under --pilot-debug: pdb on the terminal, since a pilot's own streams carry the protocol."""
import functools
import inspect
import pdb
import sys


@functools.cache
def debugger() -> pdb.Pdb:
    try:
        return pdb.Pdb(stdin=open("/dev/tty"), stdout=open("/dev/tty", "w", buffering=1), nosigint=True)
    except OSError:
        sys.exit("breakpoint() needs a terminal, and the simulator was not started from one")


def stop() -> None:
    here = inspect.currentframe()
    debugger().set_trace(here and here.f_back)
