"""Sandboxes of a user's own kind. They answer each command from the script, and start no process."""

from collections.abc import AsyncGenerator, Callable
from typing import Any

from strands import sandbox as sdk
from strands.sandbox import errors
from strands.sandbox.not_a_sandbox_local_environment import NotASandboxLocalEnvironment

from py_runner.components._callbacks import given
from py_runner.components._files import Files
from py_runner.values import Json

Answer = Callable[[str, float | None, Json], Json]


def build_sandbox(settings: Json, files: Files, answer: Answer) -> Any:
    """Each of the SDK's classes leaves the running of a command to this one method."""

    async def execute_streaming(
        _self: Any, command: str, *, timeout: float | None = None, **options: Any
    ) -> AsyncGenerator[Any, None]:
        reply = answer(command, timeout, options)
        stdout, stderr = reply.get("stdout", ""), reply.get("stderr", "")
        yield sdk.StreamChunk(stdout)
        match reply.get("ends"):
            case "timeout":
                raise errors.SandboxTimeoutError(timeout, stdout, stderr)
            case "abort":
                raise errors.SandboxAbortError()
            case None:
                yield sdk.ExecutionResult(reply.get("exitCode", 0), stdout, stderr)

    def scripted(base: type) -> Any:
        if "process" in settings:  # which is scripted in its place
            return base
        return type("Scripted", (base,), {"execute_streaming": execute_streaming})

    match settings.get("sandbox"):
        case "posix":
            return scripted(sdk.PosixShellSandbox)()
        case "docker":
            from strands.sandbox.docker import DockerSandbox

            return scripted(DockerSandbox)("box", working_dir="/work", **given(settings, user="user"))
        case "ssh":
            from strands.sandbox.ssh import SshSandbox

            options = given(settings, sshOptions="ssh_options", port="port", allowUnknownHosts="allow_unknown_hosts")
            return scripted(SshSandbox)("box.invalid", working_dir="/work", **options)
    return scripted(_Folder)(files)


class _Folder(sdk.PosixShellSandbox):
    """The SDK's own access to the host's files, kept to the scenario's folder."""

    def __init__(self, files: Files) -> None:
        self._files, self._host = files, NotASandboxLocalEnvironment()

    async def read_file(self, path: str, **_kwargs: Any) -> bytes:
        return await self._host.read_file(str(self._files.path(path)))

    async def write_file(self, path: str, content: bytes, **_kwargs: Any) -> None:
        await self._host.write_file(str(self._files.path(path)), content)

    async def remove_file(self, path: str, **_kwargs: Any) -> None:
        await self._host.remove_file(str(self._files.path(path)))

    async def list_files(self, path: str, **_kwargs: Any) -> list[Any]:
        return await self._host.list_files(str(self._files.path(path)))
