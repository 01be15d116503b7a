"""A release, a package or a checkout becomes an isolated, cached environment that a runner can start in.

A release that is already cached is found by `provisioning`, `spec`, `store` and `launchers` alone. The other modules
start programs and import slow libraries, so they are imported only when there is something to install or look up.
`parity.targets.history` answers questions about a checkout's commits.
"""

from parity.targets.launchers import package_dir
from parity.targets.provisioning import provision, provision_all, releases

__all__ = ["package_dir", "provision", "provision_all", "releases"]
