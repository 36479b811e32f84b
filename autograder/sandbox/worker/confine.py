"""Shutting a Linux process in: Landlock for files, and seccomp for system calls."""

import contextlib
import ctypes
import errno
import fcntl
import os
import signal
import site
import socket
import sysconfig
import tempfile
import termios
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock, LandlockError

from autograder.sandbox.worker.limits import WORK_FOLDER, address_space, limit_resources

CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
INSTRUCTION_BYTES = 8
SOCKET_TYPE_MASK = 0xF

# Enough to compute, import, keep files, and use threads and asyncio. Anything else gives EPERM.
ALLOWED_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 ftruncate unlink
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    select pselect6 poll ppoll getpid gettid getuid geteuid getgid getegid uname sysinfo
    getrandom exit exit_group getppid alarm setitimer getitimer pause umask msync statfs fstatfs
    unlinkat mkdir mkdirat rmdir rename renameat chdir fchdir pipe pipe2 getsockname recvfrom
    epoll_create1 epoll_ctl epoll_wait epoll_pwait
"""
# Landlock does not govern these, so they report success and do nothing. shutil.copy needs some.
IGNORED_CALLS = "chmod fchmod fchmodat fchmodat2 utimensat flock fsync fdatasync"
ALLOWED_FCNTL = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_GETLK, fcntl.F_DUPFD_CLOEXEC)


_prctl = ctypes.CDLL(None, use_errno=True).prctl
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class FilterProgram(ctypes.Structure):
    """A seccomp filter as the kernel takes it, which Linux calls `sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def confine_parent(memory_mb: float, spare_user: int, secrets: list[Path]) -> Callable[[], None]:
    """Confine the parent of the workers, and return the function that confines each one further.

    `spare_user`, unless 0, is whom workers run as where the kernel has no Landlock. The modes of
    files must then keep the secrets.
    """
    call_filter = _compiled(_system_call_filter())
    reserved_bytes = address_space()  # A worker cannot read /proc to find this out.
    changes_user = spare_user != 0 and not _has_landlock()
    if changes_user:
        Path.cwd().chmod(0o711)
    else:
        own_folder_only = _workers_rules()
        _restrict_files(Path.cwd(), secrets)

    def confine_worker() -> None:
        os.chdir(WORK_FOLDER)
        if changes_user:
            os.chown(os.curdir, spare_user, spare_user)
            os.setgroups([])
            os.setgid(spare_user)
            os.setuid(spare_user)
        else:
            own_folder_only.apply()
        _set_option(PR_SET_PDEATHSIG, signal.SIGKILL)  # Die with the parent.
        limit_resources(memory_mb, reserved_bytes)
        _set_option(PR_SET_NO_NEW_PRIVS, 1)
        _set_option(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(call_filter))

    return confine_worker


def _set_option(option: int, value: int, address: int = 0) -> None:
    if _prctl(option, value, address, 0, 0) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _compiled(calls: Any) -> FilterProgram:
    """libseccomp's own `load` would compile the filter anew in every worker."""
    with tempfile.TemporaryFile(dir=os.curdir) as file:
        calls.export_bpf(file)
        file.seek(0)
        instructions = file.read()
    return FilterProgram(len(instructions) // INSTRUCTION_BYTES, instructions)


def _has_landlock() -> bool:
    try:
        return Landlock().abi_version > 0
    except LandlockError:
        return False


def _restrict_files(scratch: Path, secrets: list[Path]) -> None:
    """From now on this process and its children read only Python, NumPy and `scratch`."""
    rules = Landlock(strict=False)
    for path in _readable(secrets):
        listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
        rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
    _allow_writing(rules, scratch)
    # Lets the parent of the workers remove the scratch folder, once it is empty.
    rules.add_path_rule(scratch.parent, access=AccessFs.REMOVE_DIR)
    rules.apply()


def _workers_rules() -> Landlock:
    """Rules narrower than the parent's, under which a worker changes only its own folder."""
    rules = Landlock(strict=False)
    # A right is held only if both sets of rules give it, so this opens nothing new.
    rules.add_path_rule("/", access=AccessFs.READ_FILE | AccessFs.READ_DIR)
    WORK_FOLDER.mkdir()  # A rule's path must exist. It is opened anew when the rules are applied.
    _allow_writing(rules, WORK_FOLDER)
    WORK_FOLDER.rmdir()
    return rules


def _allow_writing(rules: Landlock, folder: Path) -> None:
    use = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    make = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REFER
    remove = AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
    rules.add_path_rule(folder, access=use | make | remove | AccessFs.READ_DIR)
    rules.add_path_rule(os.devnull, access=use)


def _readable(secrets: list[Path]) -> Iterator[Path]:
    """NumPy, the standard library and the shared libraries, less any secret among them."""
    numpy = Path(np.__file__).resolve().parent
    yield from (path for path in (numpy, numpy.with_name("numpy.libs")) if path.exists())
    # Installed packages may lie inside the standard library's folder, this course among them.
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    packages = [numpy.parent, standard / "site-packages", *map(Path, site.getsitepackages())]
    hidden = {path.resolve() for path in (*packages, *secrets)}
    above = {parent for path in hidden for parent in path.parents}
    for folder in {standard, *_library_folders()}:
        yield from _all_but(folder, hidden, above)


def _library_folders() -> set[Path]:
    """Where the shared libraries are that a module of the standard library may yet load."""
    maps = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    files = {Path(line[line.index("/") :]) for line in maps if "/" in line}
    return {file.parent for file in files if file.name.startswith("lib") and ".so" in file.name}


def _all_but(path: Path, hidden: set[Path], above: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder `above` something hidden is allowed piece by piece."""
    if path in hidden:
        return
    if path not in above:
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _all_but(child, hidden, above)


def _system_call_filter() -> Any:
    """The filter leaves no network, no new processes, no signals, and no way to raise a limit."""
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def answer(action: int, name: str, *conditions: Any) -> None:
        with contextlib.suppress(OSError):  # Not every architecture has every call.
            calls.add_rule(action, name, *conditions)

    allow, ignore = partial(answer, seccomp.ALLOW), partial(answer, seccomp.ERRNO(0))
    for name in ALLOWED_CALLS.split():
        allow(name)
    for name in IGNORED_CALLS.split():
        ignore(name)
    # Before Linux 6.2, Landlock lets a file that is opened read-only be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_RDWR))
    for command in ALLOWED_FCNTL:
        allow("fcntl", _equal(1, command))
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW):
        ignore("fcntl", _equal(1, command))
    allow("renameat2", _equal(4, 0))  # With no flags.
    allow("prlimit64", _equal(2, 0))  # To read a limit, not to set one.
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    # asyncio wakes itself through a pair of stream sockets, which can reach only each other.
    stream = seccomp.Arg(1, seccomp.MASKED_EQ, SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    allow("socketpair", _equal(0, socket.AF_UNIX), stream)
    allow("sendto", _equal(4, 0))  # With no address.
    allow("ioctl", _equal(1, termios.FIONBIO))
    # These errors make the C library and Python do without, or use a call allowed above.
    answer(seccomp.ERRNO(errno.ENOSYS), "clone3")
    answer(seccomp.ERRNO(errno.ENOTTY), "ioctl", seccomp.Arg(1, seccomp.NE, termios.FIONBIO))
    for name in ("listxattr", "llistxattr", "flistxattr"):
        answer(seccomp.ERRNO(errno.ENOTSUP), name)
    return calls


def _equal(position: int, value: int) -> Any:
    """The condition that a system call's argument, counted from 0, has this value."""
    return seccomp.Arg(position, seccomp.EQ, value)
