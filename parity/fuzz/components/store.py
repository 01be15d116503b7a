"""Nothing generates `store`: its damage needs a scenario built around it."""

from parity.model.components.store import Damage, RepositoryCall, Store

LEFT_OUT = {
    "Agent.store",
    *(f"{owner.__name__}.{word}" for owner in (Store, Damage, RepositoryCall) for word in owner.__struct_fields__),
}
