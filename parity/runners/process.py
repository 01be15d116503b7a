"""One runner process: its start, its private channel, its output and its end."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile

from parity.common.errors import ParityError
from parity.model.target import Target
from parity.runners.protocol import CHANNEL_VARIABLE, FORKS_VARIABLE

_OUTPUT_KEPT = 2000
# Outlives a harness that is killed outright: its input closes then, and it ends the runner's whole group.
_WATCHDOG = 'read _; kill -s KILL -- "-$1"; rm -rf -- "$2"'


def minimal_environment(home: str) -> dict[str, str]:
    """Nothing of the user's: no keys, profiles, proxies or endpoints."""
    return {
        "PATH": os.defpath,
        "HOME": home,
        "TMPDIR": home,
        "TZ": "UTC",
        "PYTHONHASHSEED": "0",
        "SSL_CERT_DIR": home,  # no server here speaks TLS, and each HTTP client would spend 20 ms on certificates
        "AWS_EC2_METADATA_DISABLED": "true",
        # Not the key and region that runners pass to an SDK, or it could ignore those unseen.
        "AWS_ACCESS_KEY_ID": "environment",
        "AWS_SECRET_ACCESS_KEY": "environment",
        "AWS_REGION": "us-west-1",
        # For any client that an SDK builds unasked: nothing listens here, and it is on this machine.
        "AWS_ENDPOINT_URL": "http://127.0.0.1:9",
    }


class RunnerProcess:
    def __init__(self, target: Target) -> None:
        self._said = b""
        with contextlib.ExitStack() as cleanup:
            try:
                home = tempfile.mkdtemp(prefix="parity-")
                cleanup.callback(shutil.rmtree, home, ignore_errors=True)
                self.channel, theirs = socket.socketpair()
                cleanup.enter_context(self.channel)
                with theirs:
                    self.output = self._start(target, home, theirs, cleanup)
            except OSError as error:
                mend = "Check that the command exists, and that the temporary folder (TMPDIR) has room."
                raise ParityError(f"The {target.sdk} runner cannot be started: {error}", mend) from None
            self._cleanup = cleanup.pop_all()
        os.set_blocking(self.output, False)
        self.channel.setblocking(False)

    def _start(self, target: Target, home: str, channel: socket.socket, cleanup: contextlib.ExitStack) -> int:
        """Returns the descriptor of its output."""
        self.forks, theirs = socket.socketpair()
        cleanup.enter_context(self.forks)
        passed = {CHANNEL_VARIABLE: channel.fileno(), FORKS_VARIABLE: theirs.fileno()}
        with theirs:
            self._process = subprocess.Popen(
                target.command,
                env={**minimal_environment(home), **{name: str(one) for name, one in passed.items()}, **target.env},
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=list(passed.values()),
                start_new_session=True,
            )
        cleanup.enter_context(self._process)
        cleanup.callback(self.kill)
        watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "parity-watchdog", str(self._process.pid), home],
            env={"PATH": os.defpath},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        cleanup.enter_context(watchdog)
        cleanup.callback(watchdog.kill)
        assert self._process.stdout
        return self._process.stdout.fileno()

    def drain_output(self) -> bool:
        """Keeps the end of what the process printed. False once it can print no more."""
        try:
            chunk = os.read(self.output, 1 << 16)
        except BlockingIOError:
            return True
        self._said = (self._said + chunk)[-_OUTPUT_KEPT:]
        return bool(chunk)

    def forget_output(self) -> None:
        self._said = b""

    def last_words(self) -> str:
        self.drain_output()
        said = self._said.decode(errors="replace").strip()
        return f" Its last output:\n{said}" if said else ""

    def how_it_ended(self) -> str:
        if (status := self._status()) is None:
            return "closed its channel"
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"

    def _status(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(timeout=1)
        return None

    def stop(self) -> None:
        self._cleanup.close()

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
