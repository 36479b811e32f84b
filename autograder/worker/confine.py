"""Shutting a Linux process in: Landlock for files, seccomp for system calls, and rlimits."""

import contextlib
import ctypes
import errno
import fcntl
import os
import resource
import signal
import site
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyseccomp as seccomp

MAX_FILE_BYTES = 8_000_000
CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG = 1

# Enough to compute, import, use threads and keep files. Anything else fails with EPERM.
ALLOWED_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 ftruncate unlink
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    select pselect6 poll ppoll getpid gettid getuid geteuid getgid getegid uname sysinfo
    getrandom exit exit_group
"""


def has_landlock() -> bool:
    from py_landlock import Landlock, LandlockError

    try:
        return Landlock().abi_version > 0
    except LandlockError:
        return False


def become_user(user: int) -> None:
    """Give up root for good, which leaves the modes of files to keep the secrets."""
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def restrict_files(scratch: Path, secrets: list[Path]) -> None:
    """From now on this process and its children read only Python, NumPy and `scratch`."""
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False)
    for path in _readable(secrets):
        listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
        rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
    use = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    manage = AccessFs.READ_DIR | AccessFs.MAKE_REG | AccessFs.REMOVE_FILE
    rules.add_path_rule(scratch, access=use | manage)
    rules.add_path_rule(os.devnull, access=use)
    # Lets the parent of the workers remove the scratch folder, once it is empty.
    rules.add_path_rule(scratch.parent, access=AccessFs.REMOVE_DIR)
    rules.apply()


def _readable(secrets: list[Path]) -> Iterator[Path]:
    numpy = Path(np.__file__).resolve().parent
    yield from (path for path in (numpy, numpy.with_name("numpy.libs")) if path.exists())
    # Installed packages may lie inside the standard library's folder, this course among them.
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    packages = [numpy.parent, standard / "site-packages", *map(Path, site.getsitepackages())]
    hidden = [path.resolve() for path in (*packages, *secrets)]
    for folder in {standard, *_library_folders()}:
        yield from _all_but(folder, hidden)


def _library_folders() -> set[Path]:
    """Where the shared libraries are that a module of the standard library may yet load."""
    maps = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    files = {Path(line[line.index("/") :]) for line in maps if "/" in line}
    return {file.parent for file in files if file.name.startswith("lib") and ".so" in file.name}


def _all_but(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with a hidden part is allowed piece by piece."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _all_but(child, hidden)


def system_call_filter() -> Any:
    """No network, no new processes, no signals, and no way to raise a limit."""
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: Any) -> None:
        with contextlib.suppress(OSError):  # Not every architecture has every call.
            calls.add_rule(seccomp.ALLOW, name, *conditions)

    for name in ALLOWED_CALLS.split():
        allow(name)
    # Before Linux 6.2, Landlock lets a file that is opened read-only be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_RDWR))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("unlinkat", seccomp.Arg(2, seccomp.EQ, 0))  # Files only: no folder may be removed.
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    # These two errors make the C library and Python fall back on calls allowed above.
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    calls.add_rule(seccomp.ERRNO(errno.ENOTTY), "ioctl")
    return calls


def address_space() -> int:
    return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()


def limit_resources(memory_bytes: int) -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    for kind, limit in (
        (resource.RLIMIT_AS, memory_bytes),
        (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (limit, limit))
